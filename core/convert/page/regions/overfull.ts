import { overlapY } from '../geometry.ts'
import { median, type Segment, splitWhere } from '../lines.ts'

/** In ems. No gutter is narrower. */
const GUTTER = 0.75
const FEWEST_LINES = 5
/** In ems: a line is beside a column while one of that column's lines is this near. */
const REACH = 4

const drawnAt = ({ tokens }: Segment): number => tokens[0]!.order

/**
 * A formula or a line of code may run out of its column, across the gutter or into the next. The file
 * still draws it with its own column, and then goes back up for the next. Gives each such line with
 * the place where its column ends.
 */
export function overfullLines(lines: Segment[], em: number): Map<Segment, number> {
  const runs = splitWhere(
    lines.toSorted((a, b) => drawnAt(a) - drawnAt(b)),
    (run, line) => line.y1 < run.at(-1)!.y0 - REACH * em,
  )
  const ends = new Map<Segment, number>()
  runs.slice(1).forEach((right, at) => {
    const edge = edgeOf(right)
    const end = edge - GUTTER * em
    const column = right.filter(({ x0 }) => x0 > edge - 1)
    const isBeside = (line: Segment): boolean =>
      line.x0 < end &&
      column.some((other) => overlapY(other, line) > -REACH * em) &&
      column[0]!.y0 < line.y1
    const beside = runs[at]!.filter(isBeside)
    const overfull = beside.filter(({ x1 }) => x1 > end)
    const held = beside.length - overfull.length
    if (column.length >= FEWEST_LINES && held >= Math.max(FEWEST_LINES, 2 * overfull.length))
      for (const line of overfull) ends.set(line, end)
  })
  return ends
}

/** Where a column's lines start: the leftmost place that several share. */
function edgeOf(lines: Segment[]): number {
  const starts = [...Map.groupBy(lines, ({ x0 }) => Math.round(x0)).values()]
  const shared = starts.filter(({ length }) => length >= FEWEST_LINES)
  return Math.min(...shared.map((flush) => median(flush.map(({ x0 }) => x0))))
}
