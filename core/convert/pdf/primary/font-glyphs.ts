import { createHash } from 'node:crypto'
import type { Font } from '../../page/font.ts'
import { type Dispute, type Identity, spell, UNKNOWN } from '../../page/glyph.ts'
import { median } from '../../page/lines.ts'
import { PATTERN } from '../../page/measures.ts'
import { nameOfLargeSign, traitsDrawn } from '../identify/bitmaps.ts'
import { type Edges, type Features, featuresOf, type Ink } from '../identify/features.ts'
import { type GlyphFacts, identify } from '../identify/identify.ts'
import { arePlain, type Lettering, letteringOf } from '../identify/lettering.ts'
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

/** Scripts that have no specimens, and whose fonts have thousands of glyphs. */
const UNCHECKED = /^[\u2E80-\uD7FF\uFF00-\uFFEF\u{20000}-\u{3FFFF}]/u
const SQUARE = /^[\u3400-\u9FFF\uAC00-\uD7A3]+$/
const NARROWEST_SQUARE_EMS = 0.6
const THINNEST_BOLD_EMS = { serif: 0.074, sans: 0.095 }
const DINGBAT = /^[\u2190-\u27BF]$/
const COMMON_LETTERS = [...'eatnsrhdEATNSRHD']
const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz']
/** So many of a font's letters show whether it is a plain one. */
const TELLING_LETTERS = 8
const CODES = Array.from({ length: 256 }, (_, code) => code)
const TEX_CODES = CODES.slice(0, 128)
/** One program may serve as several fonts, whose widths at these codes tell them apart. */
const TELLING_CODES = [0, 48, 61, 80, 97]
/** A bitmap font may state any size. Its tallest glyph gives the true one. */
export const TALLEST_GLYPH_EMS = { least: 0.25, usual: 0.85, most: 4 }
/** A book has some dozens. The rest of a long batch of files need not be kept. */
const MOST_REMEMBERED = 1000

export interface FontGlyph {
  identity: Identity
  claimed: string
  advanceEms: number
  ink: Ink | null
  byShape: boolean
  dispute: Dispute | undefined
  lettering: Lettering | undefined
}

/** PDFium loads a font again for a later page, but each of its glyphs is identified once. */
const remembered = new Map<string, Map<string, FontGlyph>>()
const width = new Float32Array(new ArrayBuffer(4))
const byteCount = new Uint32Array(new ArrayBuffer(8))

const roles = new Map<string, Partial<Font> | null>()
const verdicts = new Map<string, boolean>()

/** What takes all of a font's glyphs to tell is found once. */
function once<Found>(known: Map<string, Found>, key: string, find: () => Found): Found {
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
  const role = once(roles, key, () => {
    const names = TEX_CODES.map((code) => nameOf(handle, code))
    return mathsRoleOf(font, names, (code) => featuresOf(outlineOfCode(handle, code)))
  })
  // The width of stem that a maths font states is that of any of its signs, and shows no weight.
  return role ? { ...font, ...role, bold: isNamedBold(font.name) } : font
}

/** The glyphs of one of a page's fonts. */
export class FontGlyphs {
  /** What only its shapes say of it. */
  readonly traits: Partial<Font> | null = null
  readonly #handle: Handle
  readonly #font: Font
  readonly #key: string
  readonly #isEmbedded: boolean
  readonly #isMirrored: boolean
  /** Where its shapes are to be had. For any other font, PDFium offers the outlines of a stand-in. */
  readonly #source: 'outlines' | 'bitmaps' | null
  readonly #remembered: Map<string, FontGlyph>
  readonly #byCode = new Map<number, FontGlyph>()
  #oddness: number | undefined
  #em: number | undefined

  /** `isMirrored` is true where the page turns the font over, as it does one whose bitmaps are upside down. */
  constructor(handle: Handle, font: Font, fullName: string, isMirrored: boolean) {
    this.#isMirrored = isMirrored
    this.#handle = handle
    this.#font = { ...font }
    this.#isEmbedded = fonts.isEmbedded(handle) === 1
    fonts.data(handle, null, 0, byteCount.fill(0))
    const hasProgram = this.#isEmbedded && byteCount[0]! > 0
    const isBitmap =
      this.#isEmbedded &&
      !hasProgram &&
      fullName === '' &&
      (!fonts.hasMap(handle) || isNamedByTex(handle, font))
    this.#source = hasProgram ? 'outlines' : isBitmap ? 'bitmaps' : null
    // A Type 3 font has no program and often no name, so only its widths tell it from another.
    const body =
      hasProgram || !this.#isEmbedded
        ? byteCount[0]
        : TEX_CODES.map((code) => advanceOf(this.#handle, code))
    this.#key = `${fullName} ${String(body)} ${font.bold} ${font.italic} ${font.math}`
    this.#remembered = once(remembered, this.#key, () => new Map())
    if (isBitmap) this.traits = once(roles, this.#key, () => traitsDrawn(this.#drawn()))
    else if (hasProgram && font.bold && !isNamedBold(font.name))
      this.traits = once(roles, this.#key, () => ({ bold: !this.#isThin() }))
    Object.assign(this.#font, this.traits)
  }

  get isBitmap(): boolean {
    return this.#source === 'bitmaps'
  }

  /** `claimed` is the text that the file gives the code. */
  at(code: number, claimed: string, isMapped: boolean): FontGlyph {
    let glyph = this.#byCode.get(code)
    if (glyph?.claimed === claimed) return glyph

    const advanceEms = advanceOf(this.#handle, code)
    const key = `${code} ${claimed} ${isMapped} ${advanceEms}`
    glyph = this.#remembered.get(key)
    if (!glyph) {
      glyph = { claimed, advanceEms, ...this.#identify(code, claimed, isMapped) }
      this.#remembered.set(key, glyph)
    }
    this.#byCode.set(code, glyph)
    return glyph
  }

  /** The usual thickness, in ems, of the letters and digits asked for. NaN when there are none. */
  stroke(): number {
    const strokes = [...this.#byCode.values()].flatMap(({ identity, ink }) =>
      ink && /^[\p{L}\p{N}]/u.test(identity.text) ? ink.stroke : [],
    )
    return strokes.sort((a, b) => a - b)[strokes.length >> 1] ?? NaN
  }

  /** Whether its letters are of the plain alphabet, by those asked for, or by all where those are few. */
  hasPlainLetters(): boolean {
    const asked = [...this.#byCode.values()].flatMap(({ lettering }) => lettering ?? [])
    if (asked.every(({ isPlain }) => isPlain)) return true
    if (asked.length >= TELLING_LETTERS || this.#source !== 'outlines') return arePlain(asked)
    return once(verdicts, `plain ${this.#key}`, () => {
      const own = this.#outlinesOf(LETTERS)
      return arePlain(own.flatMap(([text, each]) => letteringOf({ text }, new Shape(each)) ?? []))
    })
  }

  /** How each of the letters that have been asked for is drawn. */
  letterings(): Map<string, Lettering> {
    const letters = [...this.#byCode.values()].filter(({ lettering }) => lettering)
    return new Map(letters.map(({ identity, lettering }) => [identity.text, lettering!]))
  }

  /** Whether the file's characters say which of its letters are italic or bold, as in OpenType maths. */
  statesStyles(): boolean {
    return this.#byCode.values().some(({ claimed }) => /^[\u{1D400}-\u{1D7FF}]/u.test(claimed))
  }

  /** What the file says of a glyph, less what is known to say nothing. */
  #saidOf(
    code: number,
    claimed: string,
    isMapped: boolean,
  ): Pick<GlyphFacts, 'name' | 'claimed' | 'isMapped'> {
    if (this.#isMisnamed()) return { name: '', claimed, isMapped: false }
    const name = nameOf(this.#handle, code)
    if (this.#isTooNarrow(code, claimed)) return { name, claimed: UNKNOWN, isMapped }
    if (this.#source !== 'bitmaps') return { name, claimed, isMapped }

    // Ghostscript takes a name such as `a65` for that of a dingbat.
    const isCode = this.#font.math || (name === `a${code}` && DINGBAT.test(claimed))
    return isCode
      ? {
          name: nameOfLargeSign(this.#font, code) ?? '',
          claimed: String.fromCharCode(code),
          isMapped: false,
        }
      : { name, claimed, isMapped }
  }

  /** A map whose bytes are swapped gives ideographs for the letters of a ligature. */
  #isTooNarrow(code: number, claimed: string): boolean {
    if (!this.#source || !SQUARE.test(claimed)) return false
    const advance = advanceOf(this.#handle, code)
    return advance > 0 && advance < claimed.length * NARROWEST_SQUARE_EMS
  }

  /** Ghostscript guesses the width of stem that it states, so a weight that no name gives is measured. */
  #isThin(): boolean {
    const strokes = this.#outlinesOf(COMMON_LETTERS).map(([, { ink }]) => ink.stroke)
    const least = this.#font.sans ? THINNEST_BOLD_EMS.sans : THINNEST_BOLD_EMS.serif
    return strokes.length > 0 && median(strokes) < least
  }

  #drawn(): [number, Features][] {
    return TEX_CODES.flatMap((code): [number, Features][] => {
      const features = heightOfCode(this.#handle, code) > 0 && featuresOf(this.#edgesOf(code))
      return features ? [[code, features]] : []
    })
  }

  #isMisnamed(): boolean {
    if (!this.#font.math || this.#source !== 'outlines') return false
    return once(verdicts, `misnamed ${this.#key}`, () => {
      const names = CODES.map((code) => nameOf(this.#handle, code))
      return isMisnamed(this.#font, names, (code) => featuresOf(this.#edgesOf(code)))
    })
  }

  #identify(
    code: number,
    claimed: string,
    isMapped: boolean,
  ): Omit<FontGlyph, 'claimed' | 'advanceEms'> {
    const font = this.#font
    const isUnchecked = isMapped && UNCHECKED.test(claimed) && !this.#isTooNarrow(code, claimed)
    const edges = isUnchecked ? [] : this.#edgesOf(code)
    const features = featuresOf(edges)
    const { identity, byShape, guess, denied, lettering } = identify({
      ...{ font, code, features, isEmbedded: this.#isEmbedded },
      ...this.#saidOf(code, claimed, isMapped),
      oddness: () => (this.#oddness ??= this.#measureOddness()),
    })
    const found = { identity, ink: features?.ink ?? null, byShape, lettering }
    if (identity.known && spell(identity) === claimed) return { ...found, dispute: undefined }

    // Subsets of one font number their glyphs differently, but draw them alike.
    const drawn = features ? edges.map((ems) => Math.round(ems * 100)) : [code]
    const hash = createHash('sha256').update(drawn.join()).digest('hex').slice(0, 8)
    return { ...found, dispute: { glyph: `${font.name} ${hash}`.trim(), claimed, guess, denied } }
  }

  #edgesOf(code: number): Edges {
    if (this.#source === 'outlines') return outlineOfCode(this.#handle, code)
    if (!this.#source) return []
    const edges = tracedCode(this.#handle, code, (this.#em ??= this.#measureEm()))
    return this.#isMirrored ? edges.map((ems, at) => (at % 2 ? -ems : ems)) : edges
  }

  #measureEm(): number {
    const { least, usual, most } = TALLEST_GLYPH_EMS
    const heights = TEX_CODES.map((code) => heightOfCode(this.#handle, code)).filter(Boolean)
    const tallest = Math.max(0, ...heights)
    // A font that is there for a quotation mark or two has nothing tall.
    const isPlausible = tallest < most && (tallest > least || heights.length < PATTERN)
    return isPlausible ? 1 : tallest / usual
  }

  /** Handwriting and blackletter are like no specimen. Wrongly mapped letters are still like some. */
  #measureOddness(): number {
    // These may have signs where the letters would be.
    if (this.#font.math || this.#source === 'bitmaps') return 0
    const own = this.#outlinesOf(COMMON_LETTERS).map(
      ([, each]) => new Shape(each).nearest().distance,
    )
    return own.sort((a, b) => a - b)[(own.length - 1) >> 1] ?? 0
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
