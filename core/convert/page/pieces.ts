import { centreX, overlapX, width, type Rect } from './geometry.ts'
import { isAccent, RIGHT_TO_LEFT, type Token } from './token.ts'
import { OPERATOR_NAME, UNSPACED_SCRIPT } from './cues.ts'
import type { FormulaMark } from './formula-text.ts'
import { isScript, type Segment } from './lines.ts'
import { shifted, spelled, type Level } from './scripts.ts'
import { RAISED_EMS } from './measures.ts'

/** A token, or a whole script, as it will be written. */
export interface Piece {
  text: string
  token: Token
  spaced: boolean
  /** The text does not say all that the page shows. */
  mangled: boolean
  note: boolean
  level: Level
  /** Set on a formula's token once it has been written. */
  formula?: FormulaMark
}

/** What a line's reading depends on beyond its own tokens. */
export interface LineContext {
  /** Short horizontal rules: fraction bars, overlines and the tops of roots. */
  bars: Rect[]
  /** The marks of the page's footnotes. */
  notes: Set<string>
}

const SPACE_EMS = 0.16
/** A space that the file itself has counts even when the line is set tight. */
const STATED_SPACE_EMS = 0.04
/** Between ideographs only a deliberate blank is a space. */
const IDEOGRAPH_SPACE_EMS = 0.8
/** Scripts have a little room on each side, which PDFium often takes for a space. */
const SCRIPT_SPACE_EMS = 0.2
const LOWERED_EMS = 0.08
const FULL_WIDTH_PUNCTUATION = /[\u3001-\u303F\uFF01-\uFF0F\uFF1A-\uFF1F]/
const ORDINAL_SUFFIX = /^(?:st|nd|rd|th)$/
const CITATION_NUMBERS = /^\[?\d+(?:[,–-]\d+)*\]?$/
const COMBINING = new Map(
  [...'¨´`ˆ˜¯˘˙˚˝ˇ¸'].map((accent, at) => [
    accent,
    '\u0308\u0301\u0300\u0302\u0303\u0304\u0306\u0307\u030A\u030B\u030C\u0327'[at]!,
  ]),
)

export function piecesOf(line: Segment, { bars, notes }: LineContext): Piece[] {
  const pieces: Piece[] = []
  const crossing = bars.filter((bar) => bar.y1 > line.y0 - 3 && bar.y0 < line.baseline)
  let previous: Token | undefined
  let end = -Infinity

  for (const token of inReadingOrder(withAccents(line.tokens))) {
    const level = levelOf(token, line, end)
    const last = pieces.at(-1)
    const isByScript =
      level !== 'base' || (last?.level !== 'base' && !/^\p{L}{2}/u.test(token.text))
    const spaced =
      previous !== undefined &&
      ((previous.formula !== undefined && token.formula !== undefined) ||
        (isSpaced(previous, token, end) &&
          !(isByScript && token.x0 - end < SCRIPT_SPACE_EMS * line.size)))
    const mangled =
      !token.formula && (token.unsure || crossing.some((bar) => isUnderOrOver(bar, token)))
    if (last && level !== 'base' && level === last.level && token.x0 - end < token.size / 2) {
      last.text += token.text
      last.mangled ||= mangled || Math.abs(token.baseline - last.token.baseline) > token.size / 8
    } else pieces.push({ text: token.text, token, spaced, mangled, note: false, level })
    previous = token
    end = Math.max(end, token.x1)
  }

  pieces.forEach((piece, at) => writeScript(piece, pieces[at - 1], notes))
  return pieces
}

function isUnderOrOver(bar: Rect, token: Token): boolean {
  return overlapX(bar, token) > width(token) / 2 && token.y0 > bar.y0 - 1
}

/** `end` is where the tokens before it end. */
function levelOf(token: Token, line: Segment, end: number): Level {
  if (token.turned || token.formula || !isScript(token, line)) return 'base'
  const isWord = /\p{L}{4}/u.test(token.text) && token.x0 - end > SCRIPT_SPACE_EMS * token.size
  if (isWord) return 'base'
  const rise = (line.baseline - token.baseline) / line.size
  return rise > RAISED_EMS ? 'super' : rise < -LOWERED_EMS ? 'sub' : 'base'
}

function writeScript(piece: Piece, base: Piece | undefined, notes: Set<string>): void {
  const { level, text } = piece
  if (level === 'base') return

  const onMaths = base !== undefined && !piece.spaced && isVariable(base)
  if (level === 'super' && !onMaths) {
    piece.note = notes.has(text)
    if (ORDINAL_SUFFIX.test(text)) return
    if (CITATION_NUMBERS.test(text)) {
      piece.text = [...text].map((each) => shifted(each, level) ?? each).join('')
      return
    }
  }

  const exact = shifted(text, level)
  piece.text = exact ?? (piece.note ? text : spelled(text, level))
  piece.mangled ||= exact === null && !piece.note
  // One script over another is a fraction or a pair of limits as often as not.
  if (base && base.level !== 'base' && !piece.spaced) piece.mangled = true
}

function isVariable({ token, text }: Piece): boolean {
  return token.font.math ? !/[.,]$/.test(text) : /^[\p{L}\d]$/u.test(text) && text < '\u2E80'
}

/** Whether a piece could be part of a formula, as opposed to a word of the sentence around it. */
export function isMathLike({ token, text, level, note }: Piece): boolean {
  if (note || UNSPACED_SCRIPT.test(text)) return false
  if (token.font.math || level !== 'base' || OPERATOR_NAME.test(text)) return true
  return !/\p{L}{2}|^a$/u.test(text) || (token.italic && text.length <= 1)
}

function isSpaced(previous: Token, token: Token, end: number): boolean {
  if (token.turned) return token.spaced
  const em = Math.max(previous.size, token.size)
  const isBackwards = token.x1 <= previous.x0 && RIGHT_TO_LEFT.test(previous.text + token.text)
  const gap = (isBackwards ? previous.x0 - token.x1 : token.x0 - end) / em
  const before = previous.text.at(-1)!
  const after = token.text[0]!

  if (before >= '\u2E80' || after >= '\u2E80') {
    const isTight =
      FULL_WIDTH_PUNCTUATION.test(before + after) ||
      (UNSPACED_SCRIPT.test(before) && UNSPACED_SCRIPT.test(after))
    if (isTight) return gap > IDEOGRAPH_SPACE_EMS
  }
  // A formula's italic correction and script space are no space before a comma.
  if (previous.formula)
    return (
      gap > (/^[,.;:)]/.test(after) ? 2 * SPACE_EMS : SPACE_EMS / 2) &&
      (token.spaced || gap > SPACE_EMS)
    )
  if (gap > SPACE_EMS) return true
  // Italic letters overhang the space beside them.
  const overhangs = previous.italic || token.italic || before === 'f' || after === 'j'
  return token.spaced && gap > (overhangs ? -SPACE_EMS : STATED_SPACE_EMS)
}

/** Puts each accent that is drawn by itself on the letter under it. */
function withAccents(tokens: Token[]): Token[] {
  if (!tokens.some(isLooseAccent)) return tokens

  const merged: (Token | null)[] = [...tokens]
  tokens.forEach((accent, at) => {
    if (!isLooseAccent(accent)) return
    const x = centreX(accent)
    const place = [at + 1, at - 1].find((near) => {
      const letter = merged[near]
      return letter && !isAccent(letter.text) && x >= letter.x0 - 1 && x <= letter.x1 + 1
    })
    if (place === undefined) return

    const letter = merged[place]!
    const characters = [...letter.text]
    const under = place > at ? 0 : characters.length - 1
    const mark = COMBINING.get(accent.text) ?? accent.text
    characters[under] = (characters[under]!.replace('ı', 'i') + mark).normalize('NFC')
    const spaced = place > at ? accent.spaced : letter.spaced
    merged[place] = { ...letter, text: characters.join(''), spaced }
    merged[at] = null
  })
  return merged.filter((token) => token !== null)
}

function isLooseAccent(token: Token): boolean {
  return isAccent(token.text) && !token.font.mono
}

/** A right-to-left line is read from its right end, except for the numbers and Latin within it. */
function inReadingOrder(tokens: Token[]): Token[] {
  const isBackwards = (token: Token): boolean =>
    token.text >= '\u05D0' && RIGHT_TO_LEFT.test(token.text)
  if (tokens.filter(isBackwards).length * 2 <= tokens.length) return tokens

  const ordered: Token[] = []
  let runStart = 0
  for (const token of tokens.toSorted((a, b) => b.x0 - a.x0)) {
    if (isBackwards(token) || !/[\p{L}\d]/u.test(token.text)) runStart = ordered.push(token)
    else ordered.splice(runStart, 0, token)
  }
  return ordered
}
