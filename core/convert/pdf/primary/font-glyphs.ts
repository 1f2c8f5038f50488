import { createHash } from 'node:crypto'
import { type Dispute, type Identity, spell, UNKNOWN } from '../../page/glyph.ts'
import { nameOfLargeSign } from '../identify/bitmaps.ts'
import { featuresOf, type Ink } from '../identify/features.ts'
import { type GlyphFacts, identify } from '../identify/identify.ts'
import { arePlain, type Lettering } from '../identify/lettering.ts'
import { type FontProgram, once } from './font-program.ts'

/** Scripts that have no specimens, and whose fonts have thousands of glyphs. */
const UNCHECKED = /^[\u2E80-\uD7FF\uFF00-\uFFEF\u{20000}-\u{3FFFF}]/u
const SQUARE = /^[\u3400-\u9FFF\uAC00-\uD7A3]+$/
const NARROWEST_SQUARE_EMS = 0.6
const DINGBAT = /^[\u2190-\u27BF]$/
/** So many of a font's letters show whether it is a plain one. */
const TELLING_LETTERS = 8

export interface FontGlyph {
  identity: Identity
  claimed: string
  advanceEms: number
  ink: Ink | null
  byShape: boolean
  dispute: Dispute | undefined
  lettering: Lettering | undefined
}

const remembered = new Map<string, Map<string, FontGlyph>>()

/** The glyphs that a page has of one of its fonts. */
export class FontGlyphs {
  readonly #program: FontProgram
  readonly #remembered: Map<string, FontGlyph>
  readonly #byCode = new Map<number, FontGlyph>()

  constructor(program: FontProgram) {
    this.#program = program
    this.#remembered = once(remembered, program.key, () => new Map<string, FontGlyph>())
  }

  get isBitmap(): boolean {
    return this.#program.source === 'bitmaps'
  }

  /** `claimed` is the text that the file gives the code. */
  at(code: number, claimed: string, isMapped: boolean): FontGlyph {
    let glyph = this.#byCode.get(code)
    if (glyph?.claimed === claimed) return glyph

    const advanceEms = this.#program.advanceOf(code)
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
    if (asked.length >= TELLING_LETTERS || this.#program.source !== 'outlines')
      return arePlain(asked)
    return this.#program.hasPlainLetters()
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
    if (this.#program.isMisnamed()) return { name: '', claimed, isMapped: false }
    const name = this.#program.nameOf(code)
    if (this.#isTooNarrow(code, claimed)) return { name, claimed: UNKNOWN, isMapped }
    if (this.#program.source !== 'bitmaps') return { name, claimed, isMapped }

    // Ghostscript takes a name such as `a65` for that of a dingbat.
    const isCode = this.#program.font.math || (name === `a${code}` && DINGBAT.test(claimed))
    return isCode
      ? {
          name: nameOfLargeSign(this.#program.font, code) ?? '',
          claimed: String.fromCharCode(code),
          isMapped: false,
        }
      : { name, claimed, isMapped }
  }

  /** A map whose bytes are swapped gives ideographs for the letters of a ligature. */
  #isTooNarrow(code: number, claimed: string): boolean {
    if (!this.#program.source || !SQUARE.test(claimed)) return false
    const advance = this.#program.advanceOf(code)
    return advance > 0 && advance < claimed.length * NARROWEST_SQUARE_EMS
  }

  #identify(
    code: number,
    claimed: string,
    isMapped: boolean,
  ): Omit<FontGlyph, 'claimed' | 'advanceEms'> {
    const font = this.#program.font
    const isUnchecked = isMapped && UNCHECKED.test(claimed) && !this.#isTooNarrow(code, claimed)
    const edges = isUnchecked ? [] : this.#program.edgesOf(code)
    const features = featuresOf(edges)
    const { identity, byShape, guess, denied, lettering } = identify({
      ...{ font, code, features, isEmbedded: this.#program.isEmbedded },
      ...this.#saidOf(code, claimed, isMapped),
      oddness: () => this.#program.oddness(),
    })
    const found = { identity, ink: features?.ink ?? null, byShape, lettering }
    if (identity.known && spell(identity) === claimed) return { ...found, dispute: undefined }

    // Subsets of one font number their glyphs differently, but draw them alike.
    const drawn = features ? edges.map((ems) => Math.round(ems * 100)) : [code]
    const hash = createHash('sha256').update(drawn.join()).digest('hex').slice(0, 8)
    return { ...found, dispute: { glyph: `${font.name} ${hash}`.trim(), claimed, guess, denied } }
  }
}
