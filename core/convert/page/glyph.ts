import type { Alphabet, Font } from './font.ts'
import type { Rect } from './geometry.ts'

/**
 * A part of a sign that is built up: a tall delimiter or root from `top` to `bottom`, a long brace
 * or arrow from `left` to `right`. An `extender` is repeated as needed, and `middle` is a brace's point.
 */
export type Piece = 'top' | 'bottom' | 'left' | 'right' | 'middle' | 'extender'

export const UNKNOWN = '\uFFFD'

/** What a glyph of a font draws, wherever it stands. */
export interface Identity {
  /**
   * The plain character, without its style: `R` for ℝ and `x` for 𝑥. A ligature has its letters, an
   * enlarged sign is that sign, and a piece is the sign that it is a part of.
   */
  text: string
  /** When false, `text` is U+FFFD, or a garbled font's claim, and may not be quoted. */
  known: boolean
  /** True of the letters of a maths italic font too, but not of its digits and signs. */
  italic: boolean
  bold: boolean
  alphabet: Alphabet | null
  /** A big operator, or a larger form of a delimiter, root or accent. */
  enlarged: boolean
  piece: Piece | null
  /** Its sign, its alphabet or its weight is only likely. That serves in a word, and fails a formula. */
  unproven: boolean
}

/** Why other readers will not have a glyph as it is had here. */
export interface Dispute {
  /** The same wherever a book draws it. */
  glyph: string
  /** What the file gives for it. */
  claimed: string
  /** For an unknown glyph, what it most looks like. */
  guess: string | null
  /** For an unknown glyph, what the file says that it is, if that is any character. */
  denied?: string | undefined
}

/** One glyph on a page. Its rectangle is the tight box of its ink. */
export interface Glyph extends Identity, Rect {
  font: Font
  /** The em, in points. */
  size: number
  /** Its origin. TeX's large signs and roots hang below theirs, so go by the ink for those. */
  x: number
  baseline: number
  /** From its origin to where the next glyph would start. Accents and overlays may have none. */
  advance: number
  /** Set when it is unknown, or is not what the file claims. */
  dispute?: Dispute | undefined
}

/** The letters that Unicode had before its mathematical alphabets, which leave gaps for them. */
export const LETTERLIKE: Record<Alphabet, Record<string, string>> = {
  script: {
    B: 'ℬ',
    E: 'ℰ',
    F: 'ℱ',
    H: 'ℋ',
    I: 'ℐ',
    L: 'ℒ',
    M: 'ℳ',
    R: 'ℛ',
    e: 'ℯ',
    g: 'ℊ',
    o: 'ℴ',
  },
  blackboard: { C: 'ℂ', H: 'ℍ', N: 'ℕ', P: 'ℙ', Q: 'ℚ', R: 'ℝ', Z: 'ℤ' },
  fraktur: { C: 'ℭ', H: 'ℌ', I: 'ℑ', R: 'ℜ', Z: 'ℨ' },
}

export const UNICODE_PIECES: Record<string, Partial<Record<Piece, string>>> = {
  '(': { top: '⎛', extender: '⎜', bottom: '⎝' },
  ')': { top: '⎞', extender: '⎟', bottom: '⎠' },
  '[': { top: '⎡', extender: '⎢', bottom: '⎣' },
  ']': { top: '⎤', extender: '⎥', bottom: '⎦' },
  '{': { top: '⎧', middle: '⎨', bottom: '⎩', extender: '⎪' },
  '}': { top: '⎫', middle: '⎬', bottom: '⎭' },
  '√': { bottom: '⎷' },
  '∫': { top: '⌠', extender: '⎮', bottom: '⌡' },
  '|': { extender: '⏐' },
}

/** Where each alphabet's capital A is in Unicode; its small letters follow the capitals. */
const ALPHABET_START: Record<Alphabet, number> = {
  script: 0x1d49c,
  fraktur: 0x1d504,
  blackboard: 0x1d538,
}

/** A glyph as plain text has it: in its alphabet, or as the piece that it is. */
export function spell({
  text,
  alphabet,
  piece,
}: Pick<Identity, 'text' | 'alphabet' | 'piece'>): string {
  if (piece) return UNICODE_PIECES[text]?.[piece] ?? text
  if (!alphabet || !/^[A-Za-z]$/.test(text)) return text

  const code = text.charCodeAt(0)
  const place = code >= 97 ? code - 97 + 26 : code - 65
  return LETTERLIKE[alphabet][text] ?? String.fromCodePoint(ALPHABET_START[alphabet] + place)
}
