import { type Mark, overlaps, type ReadBlock, type Span } from '../../contract/document.ts'
import { enclose } from '../../convert/page/frame.ts'

/** A block, or several that were joined into one paragraph. */
export type Marked = Pick<ReadBlock, 'type' | 'text' | 'marks'>

export const OMISSION = '[…]'

/**
 * The stretches that may not say what the page shows, in order and apart. The gate refuses a
 * quotation that holds any of their characters, and every writer leaves them out.
 */
export function unquotable({ type, text, marks = [] }: Marked): Mark[] {
  const unsure = marks.filter(({ kind }) => kind === 'math' || kind === 'doubtful')
  const formulas = marks.filter(({ kind }) => kind === 'latex')
  const isWhole = ({ start, end }: Span): boolean => start === 0 && end === text.length
  if (type === 'formula' && (unsure.length > 0 || !formulas.some(isWhole))) {
    const own = marks.find((mark) => isWhole(mark) && (mark.formula ?? mark.boxes))
    return [{ ...own, kind: 'math', start: 0, end: text.length }]
  }

  // Half of a formula is not LaTeX, so a doubt about any of it takes it whole.
  const spoiled = formulas
    .filter((formula) => unsure.some((mark) => overlaps(mark, formula)))
    .map((formula): Mark => ({ ...formula, kind: 'math' }))
  const gaps: Mark[] = []
  for (const mark of [...spoiled, ...unsure].sort((a, b) => a.start - b.start || b.end - a.end)) {
    const last = gaps.at(-1)
    const touches = last && (mark.start < last.end || areNeighbours(text, last, mark))
    if (!touches) gaps.push(mark)
    else if (mark.end > last.end) gaps[gaps.length - 1] = joined(last, mark)
  }
  return gaps
}

/** What is drawn between two parts of a formula, such as an arrow, belongs in their crop. */
function areNeighbours(text: string, first: Mark, second: Mark): boolean {
  return !!first.boxes && !!second.boxes && text.slice(first.end, second.start).trim() === ''
}

function joined(first: Mark, second: Mark): Mark {
  const span = { kind: first.kind, start: first.start, end: second.end }
  const [before, after] = [first.boxes?.at(-1), second.boxes?.[0]]
  if (!before || !after) return span

  const tallest = Math.max(before[3] - before[1], after[3] - after[1])
  const isOneLine =
    after[2] > before[0] && Math.max(after[1] - before[3], before[1] - after[3]) < tallest / 2
  const middle = isOneLine ? [enclose([before, after])] : [before, after]
  return { ...span, boxes: [...first.boxes!.slice(0, -1), ...middle, ...second.boxes!.slice(1)] }
}

/** A span, grown so that it cuts no formula in two. */
export function withWholeFormulas({ marks = [] }: Marked, span: Span): Span {
  const spans = [span, ...marks.filter((mark) => mark.kind === 'latex' && overlaps(mark, span))]
  return {
    start: Math.min(...spans.map(({ start }) => start)),
    end: Math.max(...spans.map(({ end }) => end)),
  }
}
