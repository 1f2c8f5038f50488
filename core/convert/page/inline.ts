import type { Line, Mark } from '../../contract/document.ts'
import {
  type FormulaContext,
  type FormulaMark,
  writeDisplay,
  writeInlineFormulas,
} from './formula-text.ts'
import { displayedBox, enclose } from './frame.ts'
import { union, type Rect } from './geometry.ts'
import { OPEN_ADDRESS, UNSPACED_SCRIPT } from './cues.ts'
import { characterCount, type Segment } from './lines.ts'
import { isMathLike, piecesOf, type Piece, type LineContext } from './pieces.ts'
import { unknownGlyphMarks } from './unknown-glyphs.ts'

export interface PageContext extends LineContext, FormulaContext {
  /** The size of most of the page's text. */
  em: number
}

/** A word broken at a hyphen, dash or slash goes on with no space. */
const BREAKS_WITHIN_WORD = /[\p{L}\d)$][-‐–—/]$/u
const CROPPED: Mark['kind'][] = ['math', 'doubtful']

/** Builds a block's text with its marks and line boxes. */
export class BlockText {
  text = ''
  readonly marks: Mark[] = []
  readonly lines: Line[] = []
  readonly #page: PageContext
  readonly #open = new Map<Mark['kind'], Mark>()

  constructor(page: PageContext) {
    this.#page = page
  }

  /** Adds lines that read on from one another. */
  addProse(lines: Segment[]): this {
    const isKaiPlain = lines.some(hasKai) && isMostlyKai(lines)
    const linePieces = lines.map((line) => piecesOf(line, this.#page))
    writeInlineFormulas(([] as Piece[]).concat(...linePieces), this.#page)
    let previous = ''
    linePieces.forEach((pieces, at) => {
      const isInFormula = linePieces[at - 1]?.at(-1)?.formula && pieces[0]!.formula
      if (previous && (isInFormula || needsSpace(previous, pieces[0]!.text))) this.text += ' '
      const start = this.text.length
      previous = this.#addPieces(pieces, isKaiPlain)
      this.#addLine(lines[at]!, start)
    })
    return this
  }

  /** Adds a displayed formula, as the block's only text. */
  addFormula(lines: Segment[]): this {
    const written = writeDisplay(lines, this.#page)
    if (written) this.addVerbatim(union(lines), written.text)
    else this.addProse(lines)
    const mark: FormulaMark = written?.mark ?? {
      kind: 'math',
      boxes: [displayedBox(this.#page.frame, union(lines))],
      formula: { state: 'failed' },
    }
    this.marks.splice(0, Infinity, { ...mark, start: 0, end: this.text.length })
    return this
  }

  /** Adds a line whose text is settled already. */
  addVerbatim(line: Rect, text: string): void {
    const start = this.text.length
    this.text += text
    this.#addLine(line, start)
  }

  /** Adds what parts cells or lines. No mark runs across it. */
  addBreak(separator: string): void {
    this.text += separator
    this.#open.clear()
  }

  #addLine(line: Rect | Segment, start: number): void {
    const tokens = 'tokens' in line ? line.tokens : []
    this.marks.push(...unknownGlyphMarks(tokens, this.text, start, this.#page.frame))
    this.lines.push({ start, end: this.text.length, bbox: displayedBox(this.#page.frame, line) })
  }

  #addPieces(pieces: Piece[], isKaiPlain: boolean): string {
    spreadMangling(pieces)
    let text = ''
    for (const piece of pieces) {
      if (piece.spaced && !piece.note) text += ' '
      const start = this.text.length + text.length
      const end = start + piece.text.length
      text += piece.text

      const { token } = piece
      const isProse = !token.font.mono && !piece.note
      this.#mark('bold', isProse && token.bold, start, end)
      const isItalic = token.italic && !(isKaiPlain && token.font.face === 'kai')
      this.#mark('italic', isProse && isItalic, start, end)
      this.#mark('code', token.font.mono && !piece.note, start, end)
      this.#mark('math', piece.mangled && !token.font.garbled, start, end)
      this.#mark('doubtful', token.doubtful || token.font.garbled, start, end)
      for (const kind of CROPPED) {
        const unsure = this.#open.get(kind)
        if (unsure) this.#addBox(unsure, token, piece === pieces[0])
      }
      this.#mark('note', piece.note, start, end)
      if (piece.formula) this.#markFormula(piece.formula, start, end)
    }
    this.text += text
    return text
  }

  /** A crop stands in for what is unsure, a line at a time. */
  #addBox(mark: Mark, rect: Rect, opensLine: boolean): void {
    const boxes = (mark.boxes ??= [])
    const before = opensLine ? [] : boxes.splice(-1)
    boxes.push(enclose([...before, displayedBox(this.#page.frame, rect)]))
  }

  #markFormula(formula: FormulaMark, start: number, end: number): void {
    const firstHalf = this.marks.findLast((mark) => mark.formula === formula.formula)
    if (firstHalf) firstHalf.end = end
    else this.marks.push({ ...formula, start, end })
  }

  #mark(kind: Mark['kind'], applies: boolean, start: number, end: number): void {
    if (!applies) {
      if (this.#open.size > 0) this.#open.delete(kind)
      return
    }
    const open = this.#open.get(kind)
    if (open) open.end = end
    else {
      const mark = { kind, start, end }
      this.marks.push(mark)
      this.#open.set(kind, mark)
    }
  }
}

function hasKai({ tokens }: Segment): boolean {
  return tokens.some(({ font }) => font.face === 'kai')
}

/** Kai stresses words among Song. A whole definition or quotation in it stresses none. */
function isMostlyKai(lines: Segment[]): boolean {
  const tokens = lines.flatMap((line) => line.tokens)
  const setIn = (face: string): number => characterCount(tokens, ({ font }) => font.face === face)
  return setIn('kai') > setIn('song')
}

function needsSpace(before: string, after: string): boolean {
  if (UNSPACED_SCRIPT.test(before.at(-1)!) && UNSPACED_SCRIPT.test(after[0]!)) return false
  const lastWord = before.slice(before.lastIndexOf(' ') + 1)
  if (OPEN_ADDRESS.test(lastWord)) return /^\p{Lu}/u.test(after) && lastWord.endsWith('.')
  return !BREAKS_WITHIN_WORD.test(lastWord) && !/[，。、；：）]$/.test(lastWord)
}

/** One symbol that was misread spoils the whole expression that holds it. */
function spreadMangling(pieces: Piece[]): void {
  for (let at = 0; at < pieces.length; at++) {
    if (!pieces[at]!.mangled) continue
    for (let back = at - 1; back >= 0 && !pieces[back]!.mangled; back--) {
      if (!isMathLike(pieces[back]!) && pieces[back + 1]!.spaced) break
      if (UNSPACED_SCRIPT.test(pieces[back]!.text) || pieces[back]!.formula) break
      pieces[back]!.mangled = true
    }
    const next = pieces[at + 1]
    if (next && !next.formula && isMathLike(next)) next.mangled = true
  }
}
