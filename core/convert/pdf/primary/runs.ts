import { FontGlyphs } from './font-glyphs.ts'
import { FontProgram, withMathsRole } from './font-program.ts'
import type { FontUsage } from './font-usage.ts'
import { describeFont } from './fonts.ts'
import { type Records, RecordType } from './records.ts'
import type { Tag } from '../../page/token.ts'
import { fillColourOf, type Handle, pdfium, readString } from './pdfium.ts'

/** One of a page's fonts. */
export interface PageFont extends FontUsage {
  drawings: FontGlyphs
}

/** Consecutive glyphs that one text object draws, and so share a font, a size and a baseline. */
export interface GlyphRun {
  object: Handle
  first: number
  end: number
  font: PageFont
  size: number
  /** The em along its baseline, which differs from `size` in stretched type. */
  emWidth: number
  colour: number
  /** A point of its baseline, in PDF's page space. */
  origin: [number, number]
  /** Its direction in quarter turns anticlockwise, or null when it runs diagonally. */
  angle: number | null
  tag?: Tag
  invisible: boolean
  /** Bold and italics that are imitated, by outlining or shearing the plain font. */
  outlined: boolean
  sheared: boolean
}

const RENDER_MODE = { fillAndStroke: 2, invisible: 3, clipOnly: 7 }
const MOST_TILT_QUARTERS = 0.1
const LEAST_SHEAR = 0.12

const matrix = new Float32Array(new ArrayBuffer(24))

export function readRuns(textPage: Handle, records: Records): GlyphRun[] {
  const fonts = new Map<Handle, PageFont>()
  const runs: GlyphRun[] = []
  let run: GlyphRun | undefined

  for (let index = 0; index < records.count; index++) {
    const object = records.object(index)
    if (!object || records.type(index) === RecordType.generated) continue

    if (object !== run?.object) {
      const handle = pdfium.fontOf(object)
      pdfium.charMatrix(textPage, index, matrix)
      const isMirrored = matrix[0]! * matrix[3]! < matrix[1]! * matrix[2]!
      if (!fonts.has(handle)) fonts.set(handle, loadFont(handle, isMirrored))
      run = startRun(records, index, fonts.get(handle)!)
      runs.push(run)
    }
    run.end = index + 1
  }
  return runs
}

function startRun(records: Records, index: number, font: PageFont): GlyphRun {
  const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = matrix
  const object = records.object(index)
  const mode = records.renderMode(index)
  const fontSize = records.fontSize(index)
  const spread = Math.abs(a * d - b * c)
  const quarters = Math.atan2(b, a) / (Math.PI / 2) + (fontSize < 0 ? 2 : 0)
  const isSquare = Math.abs(quarters - Math.round(quarters)) <= MOST_TILT_QUARTERS

  return {
    object,
    first: index,
    end: index,
    font,
    size: (Math.abs(fontSize) * spread) / (Math.hypot(a, b) || 1),
    emWidth: Math.abs(fontSize) * Math.hypot(a, b),
    colour: fillColourOf(object),
    origin: [x, y],
    angle: isSquare ? (Math.round(quarters) + 4) % 4 : null,
    invisible: mode === RENDER_MODE.invisible || mode === RENDER_MODE.clipOnly,
    outlined: mode === RENDER_MODE.fillAndStroke,
    sheared: Math.abs(a * c + b * d) > LEAST_SHEAR * spread,
  }
}

function loadFont(handle: Handle, isMirrored: boolean): PageFont {
  const name = readString('latin1', (...out) => pdfium.fontName(handle, ...out))
  const named = describeFont(name, Math.max(0, pdfium.fontFlags(handle)), pdfium.fontWeight(handle))
  const program = new FontProgram(handle, withMathsRole(handle, named, name), name, isMirrored)
  // What the page shows of the font is added to its own copy.
  const [font, drawings] = [{ ...program.font }, new FontGlyphs(program)]
  return { font, glyphs: 0, unmapped: '', byShape: new Set(), advances: new Map(), drawings }
}

/** The direction of most of the text, or null when there is none. */
export function mainAngle(runs: GlyphRun[]): number | null {
  const glyphsAt = [0, 0, 0, 0]
  for (const { angle, first, end } of runs) if (angle !== null) glyphsAt[angle]! += end - first
  const most = Math.max(...glyphsAt)
  return most > 0 ? glyphsAt.indexOf(most) : null
}
