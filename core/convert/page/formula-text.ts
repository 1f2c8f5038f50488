import type { Formula, Mark } from '../../contract/document.ts'
import { isComplete, type Neighbour } from '../maths/check/complete.ts'
import { readDisplay } from '../maths/display.ts'
import { type Found, inkOf, type Part, readInline } from '../maths/formula.ts'
import { displayedBox, type Frame } from './frame.ts'
import { splitNumber } from './equation-numbers.ts'
import type { Rect } from './geometry.ts'
import { roughText, type Segment, segmentOf } from './lines.ts'
import type { Piece } from './pieces.ts'

export interface FormulaContext {
  frame: Frame
  /** Whether a line of a formula, typeset again, is what the page shows. */
  passes: (part: Part) => boolean
  /** All that the crop of a formula that failed must show. */
  extentOf: (ink: Rect) => Rect
  inTable?: boolean
}

/** A formula's mark, before its place in the text is known. */
export type FormulaMark = Omit<Mark, 'start' | 'end'>

function markOf(
  page: FormulaContext,
  latex: string,
  passed: boolean,
  inks: Rect[],
  number?: string,
): FormulaMark {
  const boxes = inks.map((ink) => displayedBox(page.frame, passed ? ink : page.extentOf(ink)))

  const formula: Formula = passed ? { state: 'passed' } : { state: 'failed', latex }
  return {
    kind: passed ? 'latex' : 'math',
    boxes,
    formula: { ...formula, ...(number && { number }) },
  }
}

/** Writes the formulas among a paragraph's pieces. The halves of a broken one share a mark. */
export function writeInlineFormulas(pieces: Piece[], page: FormulaContext): void {
  const formulas: Piece[][] = []
  pieces.forEach((piece, at) => {
    const { formula } = piece.token
    if (!formula) return
    const before = pieces[at - 1]?.token.formula
    if (before && formula.previous === before) formulas.at(-1)!.push(piece)
    else formulas.push([piece])
  })

  for (const halves of formulas) {
    const found = halves.map(({ token }) => token.formula as Found)
    const parts = found.map(readInline).map((part) => (page.inTable ? withoutPipes(part) : part))
    const latex = parts.map((part) => part.latex).join(' ')
    const first = pieces.indexOf(halves[0]!)
    const [before, after] = [pieces[first - 1], pieces[first + halves.length]].map(neighbourOf)
    const mark = markOf(
      page,
      latex,
      parts.every(page.passes) && isComplete(latex, before, after),
      found.map(({ row }) => inkOf(row)),
    )
    halves.forEach((half, at) => {
      half.formula = mark
      if (mark.kind !== 'latex') return
      half.text = `${at === 0 ? '$' : ''}${parts[at]!.latex}${at === halves.length - 1 ? '$' : ''}`
    })
  }
}

function neighbourOf(piece: Piece | undefined): Neighbour | undefined {
  return piece && { text: piece.token.text, isFormula: piece.token.formula !== undefined }
}

/** In a Markdown table a bar would end its cell, and an escaped one is LaTeX's double bar. */
function withoutPipes(part: Part): Part {
  const latex = part.latex.replaceAll('\\|', '\\Vert ').replaceAll('|', '\\vert ')
  return { ...part, latex: latex.replace(/(?<=ert) (?![a-zA-Z\d])/g, '') }
}

/** A display's text and mark, or null when its lines hold no formula that was read. */
export function writeDisplay(
  lines: Segment[],
  page: FormulaContext,
): { text: string; mark: FormulaMark } | null {
  const split = lines.map(splitNumber)
  const bodies = split.map(({ body }) => body).filter((body) => body.length > 0)
  if (!bodies.flat().some(({ formula }) => formula)) return null

  const number = split.find((line) => line.number)?.number
  const { parts, ink, isTangled, ...reading } = readDisplay(bodies)
  const latex = number ? `${reading.latex} \\tag{${number}}` : reading.latex
  const mark = markOf(page, latex, !isTangled && parts.every(page.passes), [ink], number)
  const symbols = bodies.map((body) => roughText(segmentOf(body))).join(' ')
  return { text: mark.kind === 'latex' ? `$$${latex}$$` : symbols, mark }
}
