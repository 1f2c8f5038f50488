import type { Font } from '../../page/font.ts'
import { median } from '../../page/lines.ts'
import { PATTERN } from '../../page/measures.ts'
import { traitsDrawn } from '../identify/bitmaps.ts'
import { type Edges, type Features, featuresOf } from '../identify/features.ts'
import { arePlain, letteringOf } from '../identify/lettering.ts'
import { meaningOfName } from '../identify/names.ts'
import { isMisnamed, mathsRoleOf } from '../identify/roles.ts'
import { Shape } from '../identify/shape.ts'
import { isNamedBold } from './fonts.ts'
import { heightOfCode, outlineOfCode, outlineOfLetter, tracedCode } from './outlines.ts'
import { bind, type Handle, readString } from './pdfium.ts'

type Out = ArrayBufferView
const fonts = {
  isEmbedded: bind<[Handle]>('int FPDFFont_GetIsEmbedded(H)'),
  hasMap: bind<[Handle]>('int FPDFFont_HasToUnicode(H)'),
  data: bind<[Handle, null, number, Out]>('int FPDFFont_GetFontData(H, void *, size_t, void *)'),
  glyphName: bind<[Handle, number, Out, number]>(
    'size_t FPDFFont_GetCharGlyphName(H, uint32_t, void *, size_t)',
  ),
  glyphWidth: bind<[Handle, number, number, Out]>(
    'int FPDFFont_GetGlyphWidthFromCharCode(H, uint32_t, float, void *)',
  ),
}

const COMMON_LETTERS = [...'eatnsrhdEATNSRHD']
const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz']
const CODES = Array.from({ length: 256 }, (_, code) => code)
const TEX_CODES = CODES.slice(0, 128)
/** One program may serve as several fonts, whose widths at these codes tell them apart. */
const TELLING_CODES = [0, 48, 61, 80, 97]
/** A bitmap font may state any size. Its tallest glyph gives the true one. */
export const TALLEST_GLYPH_EMS = { least: 0.25, usual: 0.85, most: 4 }
const THINNEST_BOLD_EMS = { serif: 0.074, sans: 0.095 }
/** A book has some dozens of fonts. The rest of a long batch of files need not be kept. */
const MOST_REMEMBERED = 1000

const width = new Float32Array(new ArrayBuffer(4))
const byteCount = new Uint32Array(new ArrayBuffer(8))
const traits = new Map<string, Partial<Font> | null>()
const verdicts = new Map<string, boolean>()

/** PDFium loads a font again for a later page, but what is found of it is found once. */
export function once<Found>(known: Map<string, Found>, key: string, find: () => Found): Found {
  if (known.size >= MOST_REMEMBERED) known.clear()
  if (!known.has(key)) known.set(key, find())
  return known.get(key)!
}

function advanceOf(handle: Handle, code: number): number {
  return fonts.glyphWidth(handle, code, 1, width) ? width[0]! : 0
}

function nameOf(handle: Handle, code: number): string {
  return readString('latin1', (...out) => fonts.glyphName(handle, code, ...out))
}

/** dvips gives bitmaps the usual names, and pdfTeX their codes, as in `a65`. A browser numbers them. */
function isNamedByTex(handle: Handle, font: Font): boolean {
  return TEX_CODES.some((code) => {
    const name = nameOf(handle, code)
    return name === `a${code}` || (name !== '' && meaningOfName(name, font) !== null)
  })
}

/** A font with the part in maths that its glyphs show, where its name shows none. */
export function withMathsRole(handle: Handle, font: Font, fullName: string): Font {
  if (font.math || font.dingbats || fullName === '') return font
  const key = `${fullName} ${TELLING_CODES.map((code) => advanceOf(handle, code)).join()}`
  const role = once(traits, key, () => {
    const names = TEX_CODES.map((code) => nameOf(handle, code))
    return mathsRoleOf(font, names, (code) => featuresOf(outlineOfCode(handle, code)))
  })
  // The width of stem that a maths font states is that of any of its signs, and shows no weight.
  return role ? { ...font, ...role, bold: isNamedBold(font.name) } : font
}

/** A font as the file holds it: its names, widths and shapes, and what they show of it as a whole. */
export class FontProgram {
  /** As it was described, and put right by what its shapes show. */
  readonly font: Font
  /** The same on every page. */
  readonly key: string
  readonly isEmbedded: boolean
  /** Where its shapes are to be had. For any other font, PDFium offers the outlines of a stand-in. */
  readonly source: 'outlines' | 'bitmaps' | null
  readonly #handle: Handle
  readonly #isMirrored: boolean
  #oddness: number | undefined
  #em: number | undefined

  /** `isMirrored` is true where the page turns the font over, as it does one whose bitmaps are upside down. */
  constructor(handle: Handle, font: Font, fullName: string, isMirrored: boolean) {
    this.#handle = handle
    this.#isMirrored = isMirrored
    this.isEmbedded = fonts.isEmbedded(handle) === 1
    fonts.data(handle, null, 0, byteCount.fill(0))
    const hasProgram = this.isEmbedded && byteCount[0]! > 0
    const isBitmap =
      this.isEmbedded &&
      !hasProgram &&
      fullName === '' &&
      (!fonts.hasMap(handle) || isNamedByTex(handle, font))
    this.source = hasProgram ? 'outlines' : isBitmap ? 'bitmaps' : null
    // A Type 3 font has no program and often no name, so only its widths tell it from another.
    const body =
      hasProgram || !this.isEmbedded
        ? byteCount[0]
        : TEX_CODES.map((code) => advanceOf(handle, code))
    this.key = `${fullName} ${String(body)} ${font.bold} ${font.italic} ${font.math}`
    this.font = { ...font, ...once(traits, this.key, () => this.#traitsDrawn(font)) }
  }

  advanceOf(code: number): number {
    return advanceOf(this.#handle, code)
  }

  nameOf(code: number): string {
    return nameOf(this.#handle, code)
  }

  edgesOf(code: number): Edges {
    if (this.source === 'outlines') return outlineOfCode(this.#handle, code)
    if (!this.source) return []
    const edges = tracedCode(this.#handle, code, (this.#em ??= this.#measureEm()))
    return this.#isMirrored ? edges.map((ems, at) => (at % 2 ? -ems : ems)) : edges
  }

  isMisnamed(): boolean {
    if (!this.font.math || this.source !== 'outlines') return false
    return once(verdicts, `misnamed ${this.key}`, () => {
      const names = CODES.map((code) => this.nameOf(code))
      return isMisnamed(this.font, names, (code) => featuresOf(this.edgesOf(code)))
    })
  }

  hasPlainLetters(): boolean {
    return once(verdicts, `plain ${this.key}`, () => {
      const own = this.#outlinesOf(LETTERS)
      return arePlain(own.flatMap(([text, each]) => letteringOf({ text }, new Shape(each)) ?? []))
    })
  }

  /** Handwriting and blackletter are like no specimen. Wrongly mapped letters are still like some. */
  oddness(): number {
    // These may have signs where the letters would be.
    if (this.font.math || this.source === 'bitmaps') return 0
    if (this.#oddness !== undefined) return this.#oddness
    const own = this.#outlinesOf(COMMON_LETTERS).map(
      ([, each]) => new Shape(each).nearest().distance,
    )
    return (this.#oddness = own.sort((a, b) => a - b)[(own.length - 1) >> 1] ?? 0)
  }

  #traitsDrawn({ name, bold, sans }: Font): Partial<Font> | null {
    if (this.source === 'bitmaps') return traitsDrawn(this.#bitmaps())
    if (!this.source || !bold || isNamedBold(name)) return null
    // Ghostscript guesses the width of stem that it states, so a weight that no name gives is measured.
    const strokes = this.#outlinesOf(COMMON_LETTERS).map(([, { ink }]) => ink.stroke)
    const least = sans ? THINNEST_BOLD_EMS.sans : THINNEST_BOLD_EMS.serif
    return { bold: strokes.length === 0 || median(strokes) >= least }
  }

  #bitmaps(): [number, Features][] {
    return TEX_CODES.flatMap((code): [number, Features][] => {
      const features = heightOfCode(this.#handle, code) > 0 && featuresOf(this.edgesOf(code))
      return features ? [[code, features]] : []
    })
  }

  #measureEm(): number {
    const { least, usual, most } = TALLEST_GLYPH_EMS
    const heights = TEX_CODES.map((code) => heightOfCode(this.#handle, code)).filter(Boolean)
    const tallest = Math.max(0, ...heights)
    // A font that is there for a quotation mark or two has nothing tall.
    const isPlausible = tallest < most && (tallest > least || heights.length < PATTERN)
    return isPlausible ? 1 : tallest / usual
  }

  /** Those of some letters that the font has. For each that a subset lacks, PDFium gives one stand-in. */
  #outlinesOf(letters: string[]): [string, Features][] {
    const drawn = letters.map((letter) => ({
      letter,
      edges: outlineOfLetter(this.#handle, letter),
    }))
    const alike = Map.groupBy(drawn, ({ edges }) => edges.slice(0, 16).join() + edges.length)
    return [...alike.values()].flatMap(([only, other]): [string, Features][] => {
      const features = other ? null : featuresOf(only!.edges)
      return features ? [[only!.letter, features]] : []
    })
  }
}
