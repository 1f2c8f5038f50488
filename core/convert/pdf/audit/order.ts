// Two witnesses that owe nothing to the layout: where the lines stand, and the order in which the
// file draws them. Either alone is often wrong, so an order is disputed when both are against it.
import type { BlockType, Box, Line, ReadBlock, Span } from '../../../contract/document.ts'
import { holdsCentreOf } from '../../page/frame.ts'
import type { Strip } from '../primary/drawing.ts'
import { sharedHeight, sharedWidth } from './boxes.ts'

const PROSE: BlockType[] = ['text', 'list', 'caption', 'footnote', 'heading']
/** Captions and footnotes float, and may rightly be read early or late. */
const FLOWING: BlockType[] = ['text', 'list', 'code', 'heading']
const LETTERS = { word: 3, phrase: 12 }
/** A gap in so many lines, each under the last, is a gutter. */
const GUTTER_LINES = 3
/** The widest gap between two lines of a paragraph, in their heights. */
const MOST_LEADING = 1.5
const ENDS_SENTENCE = /[.!?:。！？：][)”’"]*$/

export interface OrderDispute extends Span {
  block: number
  boxes: Box[]
  /** Text of two places runs together. Otherwise whole blocks are out of turn. */
  isSplice: boolean
}

interface Drawn {
  bbox: Box
  letters: number
  /** Its turn among the strips that have words, and among all. */
  order: number
  place: number
}

interface DrawnLine extends Line {
  /** Its strips that have words, from left to right. */
  strips: Drawn[]
}

interface DrawnBlock {
  index: number
  block: ReadBlock & { bbox: Box }
  lines: DrawnLine[]
}

/** `aspect` is the page's width over its height. */
export function disputeOrder(blocks: ReadBlock[], strips: Strip[], aspect: number): OrderDispute[] {
  const worded: Drawn[] = []
  strips.forEach(([x0, y0, x1, y1, letters], place) => {
    if (letters >= LETTERS.word)
      worded.push({ bbox: [x0, y0, x1, y1], letters, order: worded.length, place })
  })
  const drawn = blocks.flatMap((block, index) => {
    const lines = linesOf(block, worded)
    return lines.length > 0 ? [{ index, block, lines } as DrawnBlock] : []
  })

  const flowing = drawn.filter(({ block }) => FLOWING.includes(block.type))
  const outOfTurn = new Set([
    ...misplaced(blocks, flowing, strips),
    ...interrupted(flowing, blocks, worded).map(({ block }) => block),
  ])
  const linesAt = new Map(drawn.map(({ index, lines }) => [index, lines]))
  return blocks.flatMap((block, index): OrderDispute[] => {
    const lines = linesAt.get(index) ?? []
    const spliced = PROSE.includes(block.type) ? splicedLines(lines, worded, aspect) : []
    if (outOfTurn.has(block)) {
      const whole = { start: 0, end: block.text.length, boxes: [block.bbox!] }
      return [{ ...whole, block: index, isSplice: spliced.length > 0 }]
    }
    if (spliced.length === 0) return []
    const [{ start }, { end }] = [spliced[0]!, spliced.at(-1)!]
    const boxes = block
      .lines!.filter((line) => line.start >= start && line.end <= end)
      .map(({ bbox }) => bbox)
    return [{ block: index, start, end, boxes, isSplice: true }]
  })
}

/** The level lines that have words. */
function linesOf({ type, lines = [] }: ReadBlock, worded: Drawn[]): DrawnLine[] {
  if (!PROSE.includes(type) && !FLOWING.includes(type)) return []
  return lines
    .filter(({ bbox: [x0, y0, x1, y1] }) => x1 - x0 > y1 - y0)
    .map((line) => ({
      ...line,
      strips: worded
        .filter(({ bbox }) => holdsCentreOf(line.bbox, bbox))
        .sort((a, b) => a.bbox[0] - b.bbox[0]),
    }))
    .filter(({ strips }) => strips.length > 0)
}

function splicedLines(lines: DrawnLine[], worded: Drawn[], aspect: number): DrawnLine[] {
  const isApart = (a: Drawn, b: Drawn): boolean =>
    worded
      .slice(Math.min(a.order, b.order) + 1, Math.max(a.order, b.order))
      .some(({ bbox }) => sharedHeight(bbox, a.bbox) <= 0 && sharedHeight(bbox, b.bbox) <= 0)
  const gaps = lines.map((line) => gapsIn(line, aspect))

  return lines.filter((line, at) => {
    const jumps = (other?: DrawnLine): boolean =>
      other !== undefined &&
      sharedWidth(line.bbox, other.bbox) <= 0 &&
      hasPhrase(line) &&
      hasPhrase(other)
    const isGutter = ({ room }: Gap): boolean =>
      gaps
        .slice(Math.max(0, at - GUTTER_LINES + 1), at + GUTTER_LINES)
        .filter((others) =>
          others.some((gap) => gap.partsPhrases && sharedWidth(gap.room, room) > 0),
        ).length >= GUTTER_LINES
    return (
      jumps(lines[at - 1]) ||
      jumps(lines[at + 1]) ||
      gaps[at]!.some((gap) => isApart(gap.left, gap.right) || isGutter(gap))
    )
  })
}

interface Gap {
  left: Drawn
  right: Drawn
  room: Box
  partsPhrases: boolean
}

/** The gaps in a line that are wider than it is high. */
function gapsIn({ strips }: DrawnLine, aspect: number): Gap[] {
  return strips.slice(1).flatMap((right, at) => {
    const left = strips[at]!
    const room: Box = [left.bbox[2], left.bbox[1], right.bbox[0], left.bbox[3]]
    const height = Math.min(room[3] - room[1], right.bbox[3] - right.bbox[1])
    const partsPhrases = Math.min(left.letters, right.letters) >= LETTERS.phrase
    return (room[2] - room[0]) * aspect > height * 0.7 ? [{ left, right, room, partsPhrases }] : []
  })
}

function hasPhrase({ strips }: Pick<DrawnLine, 'strips'>): boolean {
  return strips.reduce((sum, { letters }) => sum + letters, 0) >= LETTERS.phrase
}

/** A note in the margin may be read before its paragraph or after it. */
function shareFlow(
  { block: a }: { block: ReadBlock },
  { block: b }: { block: ReadBlock },
): boolean {
  return (a.aside?.role === 'margin') === (b.aside?.role === 'margin')
}

/** The blocks that are read after one that they stand above or left of, and are drawn before. */
function misplaced(blocks: ReadBlock[], drawn: DrawnBlock[], strips: Strip[]): ReadBlock[] {
  const worded = new Map(drawn.map(({ block, lines }) => [block as ReadBlock, lines]))
  const placed = blocks.flatMap((block) => {
    const { type, text, bbox } = block
    if (!bbox || !FLOWING.includes(type)) return []
    const lines = worded.get(block)
    if (lines && hasPhrase({ strips: lines.flatMap((line) => line.strips) }))
      return { block, bbox, order: lines[0]!.strips[0]!.place }
    // A run of numbers has no words, and has its place all the same.
    if (lines || type !== 'text' || (text.match(/\d/g)?.length ?? 0) < 2 * LETTERS.phrase) return []
    const order = strips.findIndex(([x0, y0, x1, y1]) => holdsCentreOf(bbox, [x0, y0, x1, y1]))
    return order < 0 ? [] : { block, bbox, order }
  })
  return placed.flatMap((later, at) =>
    placed
      .slice(0, at)
      .filter(
        (earlier) =>
          later.order < earlier.order &&
          shareFlow(earlier, later) &&
          (standsBefore(later.bbox, earlier.bbox) ||
            isColumnBefore(later.block, earlier.block, blocks)),
      )
      .flatMap(({ block }) => [block, later.block]),
  )
}

function standsBefore(a: Box, b: Box): boolean {
  return sharedWidth(a, b) > 0 ? a[3] <= b[1] : a[2] <= b[0] && sharedHeight(a, b) > 0
}

/** A paragraph low in one column comes before one high in the next, unless something parts the page there. */
function isColumnBefore(a: ReadBlock, b: ReadBlock, blocks: ReadBlock[]): boolean {
  const isParagraph = ({ type, aside, lines = [] }: ReadBlock): boolean =>
    type === 'text' && !aside && lines.length > GUTTER_LINES
  const [left, right] = [a.bbox!, b.bbox!]
  if (!isParagraph(a) || !isParagraph(b) || left[2] > right[0] || left[1] < right[1]) return false
  const isBeside = blocks.some(
    ({ bbox }) => bbox && sharedWidth(bbox, right) > 0 && sharedHeight(bbox, left) > 0,
  )
  const isParted = blocks.some(
    ({ bbox }) =>
      bbox &&
      bbox[1] > right[1] &&
      bbox[1] < left[1] &&
      [left, right].every((side) => sharedWidth(bbox, side) > 0),
  )
  return isBeside && !isParted
}

/**
 * A line breaks off in mid-sentence, the file goes on to the line under it, and the reading goes
 * elsewhere. Gives the blocks on both sides of each false join that this makes.
 */
function interrupted(flowing: DrawnBlock[], blocks: ReadBlock[], worded: Drawn[]): DrawnBlock[] {
  return flowing.flatMap((cut, at) => {
    const { block, index, lines } = cut
    if (block.type === 'code' || block.type === 'heading') return []
    const next = flowing.slice(at + 1).find((other) => shareFlow(cut, other))
    const isReadOn = (other: ReadBlock, place: number): boolean =>
      place >= index && place <= (next?.index ?? Infinity) && other.type !== 'figure'

    return lines.flatMap((line) => {
      const under = worded[line.strips.at(-1)!.order + 1]
      if (
        !under ||
        !isNextLine(line, under) ||
        ENDS_SENTENCE.test(block.text.slice(line.start, line.end))
      )
        return []
      const holds = ({ lines: own, bbox }: ReadBlock): boolean =>
        (own ?? (bbox ? [{ bbox }] : [])).some((part) => holdsCentreOf(part.bbox, under.bbox))
      // A line that is nowhere is the comparison's to find and put back.
      if (
        !blocks.some(holds) ||
        blocks.some((other, place) => isReadOn(other, place) && holds(other))
      )
        return []

      const rest = flowing.findIndex((other) => holds(other.block))
      const joined = [
        line === lines.at(-1) && next,
        flowing[rest],
        flowing[rest]?.block.continues && flowing[rest - 1],
      ]
      return [cut, ...joined.filter((each) => !!each)]
    })
  })
}

function isNextLine(line: DrawnLine, { bbox, letters }: Drawn): boolean {
  const [left, top, , bottom] = line.bbox
  const height = bottom - top
  const isFlush = Math.abs(bbox[0] - left) < height / 2
  return (
    isFlush &&
    letters >= LETTERS.phrase &&
    hasPhrase(line) &&
    bbox[1] > top &&
    bbox[1] - bottom < height * MOST_LEADING
  )
}
