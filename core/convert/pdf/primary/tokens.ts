import { TALLEST_GLYPH_EMS } from './font-program.ts'
import { settleFonts } from './font-usage.ts'
import type { Font } from '../../page/font.ts'
import type { Frame } from './frame.ts'
import {
  centreY,
  extend,
  height,
  mapRect,
  overlapX,
  type Rect,
  width,
} from '../../page/geometry.ts'
import { type Glyph, spell } from '../../page/glyph.ts'
import { readGlyphs } from './glyphs.ts'
import { isAccent, RIGHT_TO_LEFT, type Token } from '../../page/token.ts'
import type { Records } from './records.ts'
import type { GlyphRun } from './runs.ts'

/** Wider than any kerning, and narrower than a space. */
const WORD_GAP_EMS = 0.17
/** Letters that are spaced out on purpose stay one word up to here, unless PDFium sees a space. */
const TRACKING_EMS = 0.45
const SAME_BASELINE_EMS = 0.08
/** Maths fonts hang their large symbols from the baseline, and centre them this far above the line's. */
const MATH_AXIS_EMS = 0.25
const HANGING_ASCENT_EMS = 0.15

export function readTokens(
  records: Records,
  runs: GlyphRun[],
  frame: Frame,
  angle: number,
): Token[] {
  const tokens: Token[] = []
  const bitmapFonts = new Map<Font, Token[]>()
  let last: Token | undefined
  let next = 0

  for (const run of runs) {
    const { font } = run.font
    const [x, y] = run.origin
    const baseline = mapRect(frame.fromPage, x, y, x, y).y0
    const turned = run.angle !== angle
    let spaced = run.first > next
    let sameRun = false
    next = run.end

    readGlyphs(records, run, frame, baseline, turned, (glyph, box, isMapped) => {
      const follows = sameRun
      sameRun = true
      if (glyph === null) spaced = true
      if (!glyph?.text) return

      noteUsage(run, glyph, box, isMapped)
      if (last && !spaced && carriesOn(last, run, baseline, box, glyph, follows)) {
        append(last, box, glyph)
        return
      }

      last = startToken(run, box, glyph, baseline, tokens.length, spaced, turned)
      if (turned) last.turn = run.angle === null ? null : (run.angle - angle + 4) % 4
      tokens.push(last)
      if (font.name === '')
        (bitmapFonts.get(font) ?? bitmapFonts.set(font, []).get(font)!).push(last)
      spaced = false
    })
    if (spaced) next = -1
  }

  settleFonts([...new Set(runs.map((run) => run.font))])
  for (const inFont of bitmapFonts.values()) correctSize(inFont)
  for (const token of tokens) {
    token.bold ||= token.font.bold
    token.italic ||= token.font.italic
    if (!token.font.garbled) continue
    token.unsure = true
    for (const glyph of token.glyphs) glyph.known = false
  }
  return tokens
}

function noteUsage(
  run: GlyphRun,
  { text, dispute, known }: Glyph,
  box: Rect,
  isMapped: boolean,
): void {
  const usage = run.font
  const code = text.charCodeAt(0)
  usage.glyphs++
  // A bitmap font has no map, but each of its glyphs has been held against its shape.
  const isBareCode = !isMapped && !usage.drawings.isBitmap
  if (dispute ? !known && usage.byShape.size === 0 : isBareCode) usage.unmapped += text
  if (code < 127 && !usage.advances.has(code)) usage.advances.set(code, width(box) / run.size)
}

function carriesOn(
  token: Token,
  run: GlyphRun,
  baseline: number,
  box: Rect,
  { text }: Glyph,
  sameRun: boolean,
): boolean {
  if (token.font !== run.font.font || token.font.symbols) return false
  if (token.turned) return sameRun
  if (!token.font.mono && (isAccent(text) || isAccent(token.text))) return false

  const gap = -overlapX(token, box) / run.size
  if (sameRun) return gap < TRACKING_EMS
  return (
    gap < WORD_GAP_EMS &&
    (box.x1 >= token.x1 || RIGHT_TO_LEFT.test(text)) &&
    Math.abs(baseline - token.baseline) < SAME_BASELINE_EMS * run.size &&
    Math.abs(run.size - token.size) < SAME_BASELINE_EMS * run.size &&
    run.outlined === token.bold &&
    run.invisible === token.invisible &&
    run.colour === token.colour
  )
}

function append(token: Token, box: Rect, glyph: Glyph): void {
  const text = spell(glyph)
  // Files store right-to-left words in either order, so position decides.
  const comesFirst =
    text >= '\u05D0' && RIGHT_TO_LEFT.test(text) && box.x0 > token.x1 - width(box) / 2
  token.text = comesFirst ? text + token.text : token.text + text
  token.unsure ||= isUnsure(glyph)
  token.glyphs.push(glyph)
  extend(token, box)
}

function startToken(
  run: GlyphRun,
  box: Rect,
  glyph: Glyph,
  baseline: number,
  order: number,
  spaced: boolean,
  turned: boolean,
): Token {
  const { font } = run.font
  const hangs =
    font.symbols && baseline - box.y0 < HANGING_ASCENT_EMS * run.size && height(box) > run.size / 2
  return {
    x0: box.x0,
    y0: box.y0,
    x1: box.x1,
    y1: box.y1,
    text: spell(glyph),
    glyphs: [glyph],
    baseline: hangs ? hangingBaseline(box, run.size) : baseline,
    size: run.size,
    font,
    bold: run.outlined,
    italic: run.sheared,
    colour: run.colour,
    order,
    spaced,
    turned,
    turn: 0,
    tag: run.tag,
    invisible: run.invisible,
    unsure: isUnsure(glyph),
    formula: undefined,
  }
}

export function hangingBaseline(ink: Rect, size: number): number {
  return centreY(ink) + MATH_AXIS_EMS * size
}

/** Plain text cannot show the limits or the rows that go with a large sign. */
function isUnsure({ enlarged, piece }: Glyph): boolean {
  return enlarged || piece !== null
}

function correctSize(tokens: Token[]): void {
  const upright = tokens.filter((token) => !token.turned && /\w/.test(token.text))
  const tallest = upright.reduce((most, token) => Math.max(most, height(token) / token.size), 0)
  if (!tallest || (tallest > TALLEST_GLYPH_EMS.least && tallest < TALLEST_GLYPH_EMS.most)) return
  for (const token of tokens) {
    token.size *= tallest / TALLEST_GLYPH_EMS.usual
    for (const glyph of token.glyphs) glyph.size = token.size
  }
}
