import { height, union, width, type Rect } from '../geometry.ts'
import type { Segment } from '../lines.ts'
import { PATTERN } from '../measures.ts'
import { overfullLines } from './overfull.ts'
import { wordCount } from './prose.ts'
import type { Inset } from './region.ts'

export type Item = Segment | Inset

export const isSegment = (item: Item): item is Segment => 'tokens' in item

interface Band extends Rect {
  items: Item[]
  /** The rules between it and the band above. */
  rules: Rect[]
}

interface Gutter {
  x0: number
  x1: number
}

/** The bands from `first` up to `end`, which a gutter parts. */
interface Split {
  first: number
  end: number
  left: Item[]
  right: Item[]
}

const LEAST_GUTTER_EMS = 0.7
/** Space right across the page, of this height, ends a set of columns. */
const SECTION_GAP_EMS = 2.5
const LEAST_PROSE_LINES = 5
/** Cells and labels are drawn a row at a time, so the drawing crosses their gutter on every row. */
const MOST_CROSSINGS_A_LINE = 0.4
const LEAST_COLUMN_EMS = 4

/** Parts a page into columns, in reading order. Each is then read from top to bottom. */
export function findColumns(items: Item[], em: number, rules: Rect[]): Item[][] {
  const ends = overfullLines(items.filter(isSegment), em)
  if (ends.size === 0) return partAtGutters(items, em, rules)

  const whole = new Map<Item, Item>()
  for (const item of items) whole.set({ ...item, x1: ends.get(item as Segment) ?? item.x1 }, item)
  return partAtGutters([...whole.keys()], em, rules).map((column) =>
    column.map((item) => whole.get(item)!),
  )
}

function partAtGutters(items: Item[], em: number, rules: Rect[]): Item[][] {
  const bands = bandsOf(items, rules)
  const columns: Item[][] = []
  let done = 0

  for (let at = 0; at < bands.length; at++) {
    const split = bestSplit(bands, at, done, em)
    if (!split) continue

    columns.push(itemsOf(bands.slice(done, split.first)))
    columns.push(...partAtGutters(split.left, em, rules), ...partAtGutters(split.right, em, rules))
    done = split.end
    at = done - 1
  }
  columns.push(itemsOf(bands.slice(done)))
  return columns.filter((column) => column.length > 0)
}

function itemsOf(bands: Band[]): Item[] {
  return bands.flatMap((band) => band.items)
}

/** Strips of the page with clear space between them. */
function bandsOf(items: Item[], rules: Rect[]): Band[] {
  const bands: Band[] = []
  for (const item of items.toSorted((a, b) => a.y0 - b.y0)) {
    const band = bands.at(-1)
    if (band && item.y0 < band.y1 - 1) {
      band.items.push(item)
      band.y1 = Math.max(band.y1, item.y1)
    } else {
      const between = rules.filter(({ y0 }) => band && y0 > band.y1 && y0 < item.y0)
      bands.push({
        x0: item.x0,
        y0: item.y0,
        x1: item.x1,
        y1: item.y1,
        items: [item],
        rules: between,
      })
    }
  }
  for (const band of bands) band.items.sort((a, b) => a.x0 - b.x0)
  return bands
}

/** The clear stretches of a band that lie within a gutter. */
function clearings({ items }: Band, within: Gutter, em: number): Gutter[] {
  const found: Gutter[] = []
  let x0 = within.x0
  for (const item of items) {
    const x1 = Math.min(item.x0, within.x1)
    if (x1 - x0 >= LEAST_GUTTER_EMS * em) found.push({ x0, x1 })
    x0 = Math.max(x0, item.x1)
  }
  if (within.x1 - x0 >= LEAST_GUTTER_EMS * em) found.push({ x0, x1: within.x1 })
  return found
}

function bestSplit(bands: Band[], at: number, floor: number, em: number): Split | null {
  const { items } = bands[at]!
  const next = bands[at + 1]
  // Columns whose lines do not line up may alternate from band to band.
  const seen = next && next.y0 - bands[at]!.y1 < em ? [...items, ...next.items] : items
  if (seen.length < 2) return null

  let best: Split | null = null
  for (const gutter of clearings(bands[at]!, union(seen), em)) {
    if (!seen.some((item) => item.x0 >= gutter.x0) || !seen.some((item) => item.x1 <= gutter.x1)) {
      continue
    }
    const split = follow(bands, at, floor, gutter, em)
    if ((!best || split.end > best.end) && !isRiver(split, bands, em) && areColumns(split, em))
      best = split
  }
  return best
}

/** Follows a gutter down the page, and up it past the head of a column that starts higher. */
function follow(bands: Band[], at: number, floor: number, start: Gutter, em: number): Split {
  let gutter = start
  const passes = (band: Band): boolean => {
    const clear = clearings(band, gutter, em).at(band.items[0]!.x0 > gutter.x0 ? 0 : -1)
    if (clear) gutter = clear
    return clear !== undefined
  }
  const isLeft = (item: Item): boolean => item.x1 <= gutter.x0
  const gapAbove = (index: number): number => bands[index]!.y0 - bands[index - 1]!.y1
  const reach = LEAST_COLUMN_EMS * em
  const isRuledOff = (index: number): boolean =>
    gapAbove(index) > em &&
    bands[index]!.rules.some(({ x0, x1 }) => x0 < gutter.x0 - reach && x1 > gutter.x1 + reach)

  let end = at + 1
  while (end < bands.length && !isRuledOff(end) && passes(bands[end]!)) end++
  let first = at
  while (
    first > floor &&
    gapAbove(first) < SECTION_GAP_EMS * em &&
    !isRuledOff(first) &&
    passes(bands[first - 1]!)
  )
    first--

  // What stands above or below on the left alone may belong to the full-width text beside it.
  while (first < at && bands[first]!.items.every(isLeft)) first++
  let tail = end
  while (tail > at + 1 && bands[tail - 1]!.items.every(isLeft)) tail--
  const rightEnds = lastDrawn(itemsOf(bands.slice(first, tail)).filter((item) => !isLeft(item)))
  while (tail < end && gapAbove(tail) < SECTION_GAP_EMS * em) {
    if (gapAbove(tail) > em && lastDrawn(bands[tail]!.items) > rightEnds) break
    tail++
  }

  // A heading goes with what is under it.
  const isHeading = (item: Item): boolean =>
    isLeft(item) && isSegment(item) && item.tokens.every(({ bold }) => bold)
  if (tail > at + 1 && tail < bands.length && bands[tail - 1]!.items.every(isHeading)) tail--

  const items = itemsOf(bands.slice(first, tail))
  return { first, end: tail, left: items.filter(isLeft), right: items.filter((i) => !isLeft(i)) }
}

/** The spaces of a few loose lines may line up, inside a paragraph that runs across them. */
function isRiver({ first, end, left, right }: Split, bands: Band[], em: number): boolean {
  const [above, below] = [bands[first - 1], bands[end]]
  if (!above || !below || end - first >= LEAST_PROSE_LINES || ![...left, ...right].every(isSegment))
    return false
  const isClose = bands[first]!.y0 - above.y1 < em * 0.6 && below.y0 - bands[end - 1]!.y1 < em * 0.6
  return isClose && union(right).x0 - union(left).x1 < SECTION_GAP_EMS * em
}

function drawnAt(segment: Segment): number {
  return segment.tokens[0]!.order
}

function lastDrawn(items: Item[]): number {
  return items.filter(isSegment).reduce((last, item) => Math.max(last, drawnAt(item)), -1)
}

function areColumns({ left, right }: Split, em: number): boolean {
  if (left.length === 0 || right.length === 0) return false
  const sides = [union(left), union(right)]
  if (sides.some((side) => width(side) < LEAST_COLUMN_EMS * em || height(side) < 1.5 * em)) {
    return false
  }

  const [leftText, rightText] = [left.filter(isSegment), right.filter(isSegment)]
  if (leftText.length < left.length || rightText.length < right.length) return true
  if (isProse(leftText) && isProse(rightText)) return true
  if (isOneFormula(leftText) || isOneFormula(rightText)) return false

  const onLeft = new Set(leftText)
  const drawn = [...leftText, ...rightText].sort((a, b) => drawnAt(a) - drawnAt(b))
  const crossings = drawn.filter(
    (each, at) => at && onLeft.has(each) !== onLeft.has(drawn[at - 1]!),
  )
  const lines = Math.min(lineCount(leftText), lineCount(rightText))
  return crossings.length <= Math.max(1, lines * MOST_CROSSINGS_A_LINE)
}

/** A matrix or a sum makes one line as tall as a column of several. */
function isOneFormula(segments: Segment[]): boolean {
  const isLevel = ({ baseline, size }: Segment): boolean =>
    Math.abs(baseline - segments[0]!.baseline) < size / 2
  return (
    segments.every(isLevel) && segments.some(({ tokens }) => tokens.some(({ formula }) => formula))
  )
}

function lineCount(segments: Segment[]): number {
  return new Set(segments.map((segment) => Math.round(segment.baseline))).size
}

function isProse(segments: Segment[]): boolean {
  const full = width(union(segments)) * 0.8
  const lines = segments.filter(
    (segment) =>
      width(segment) > full && !segment.tokens[0]!.font.mono && wordCount(segment) > PATTERN,
  )
  return lines.length >= Math.max(LEAST_PROSE_LINES, segments.length / 2)
}
