import { extend, overlapX, type Rect, width } from './geometry.ts'
import type { Token } from './token.ts'
import { isCaption } from './cues.ts'
import { DROP_CAP_SIZE } from './initials.ts'

/** Tokens that read along one baseline with no wide gap: a line of a column, a cell or a label. */
export interface Segment extends Rect {
  tokens: Token[]
  /** Those of most of its text, so that scripts do not count. */
  baseline: number
  size: number
}

/** All the segments that share a baseline within one column. */
export interface Row extends Segment {
  segments: Segment[]
}

/** The rows from `first` up to `end`. */
export interface Stretch {
  first: number
  end: number
}

/** Wider than the spaces of all but the loosest line, and no wider than a gutter. */
const SEGMENT_GAP_EMS = 0.95
/** Text that the file draws apart must be closer, since it may be the next column. */
const REJOIN_GAP_EMS = 0.5
const MONO_GAP_EMS = 1.3
/** Scripts and inline fractions stay this close to their line's baseline. */
const BASELINE_REACH_EMS = 0.55
/** A script or a denominator may step back this far. */
const BACKSTEP_EMS = 3
const SCRIPT_SIZE = 0.86
const LEAST_COLUMN_EMS = 8
const COLUMN_LINES = 5

export function findSegments(tokens: Token[]): Segment[] {
  const pieces: Segment[] = []
  let open: Segment | undefined
  for (const token of tokens) {
    if (open && carriesOn(open, token)) {
      open.tokens.push(token)
      extend(open, token)
      if (token.size * SCRIPT_SIZE > open.size) {
        open.size = token.size
        open.baseline = token.baseline
      }
    } else pieces.push((open = segmentOf([token])))
  }
  return rejoin(closeLooseLines(pieces.map((piece) => segmentOf(piece.tokens))))
}

/** Justification may stretch a line's spaces past a gutter's width. It still ends where its neighbour does. */
function closeLooseLines(pieces: Segment[]): Segment[] {
  const lines = splitWhere(pieces, (open, piece) => {
    const last = open.at(-1)!
    const gap = (piece.x0 - last.x1) / last.size
    return Math.abs(piece.baseline - last.baseline) > 1 || gap < 0 || gap > BACKSTEP_EMS * 2
  })
  return lines.flatMap((parts, at) => {
    if (parts.length === 1 || parts[0]!.tokens[0]!.font.mono) return parts
    const isJustifiedWith = (other?: Segment[]): boolean =>
      other?.length === 1 &&
      Math.abs(other[0]!.x0 - parts[0]!.x0) < 1 &&
      Math.abs(other[0]!.x1 - parts.at(-1)!.x1) < 1 &&
      Math.abs(other[0]!.baseline - parts[0]!.baseline) < parts[0]!.size * 4
    const isLoose = [-2, -1, 1, 2].some((step) => isJustifiedWith(lines[at + step]))
    return isLoose ? segmentOf(parts.flatMap(({ tokens }) => tokens)) : parts
  })
}

function carriesOn(segment: Segment, token: Token): boolean {
  const last = segment.tokens.at(-1)!
  if (token.turned || last.turned) return token.turned && last.turned && isBeside(last, token)

  const em = Math.max(segment.size, token.size)
  const gap = token.x0 - segment.x1
  // A large numeral set beside several lines is no part of any of them.
  if (
    segment.tokens.length === 1 &&
    last.size > token.size * DROP_CAP_SIZE &&
    token.text.length > 3
  )
    return false
  const shift = Math.abs(token.baseline - segment.baseline)
  if (shift > BASELINE_REACH_EMS * em || isDropCap(segment, token)) return false
  if (gap < -BACKSTEP_EMS * em || token.x1 < segment.x0 - em) return false
  return gap < (token.font.mono && last.font.mono ? MONO_GAP_EMS : SEGMENT_GAP_EMS) * em
}

function isDropCap(segment: Segment, next: Token): boolean {
  return (
    segment.size > next.size * DROP_CAP_SIZE && segment.baseline - next.baseline > next.size / 2
  )
}

function isBeside(a: Token, b: Token): boolean {
  return overlapX(a, b) > 0 && Math.max(a.y0 - b.y1, b.y0 - a.y1) < a.size
}

export function segmentOf(tokens: Token[]): Segment {
  const first = tokens[0]!
  const { x0, y0, x1, y1 } = first
  const segment = { x0, y0, x1, y1, tokens, baseline: first.baseline, size: first.size }
  if (tokens.length === 1) return segment

  // The longest word in the largest type that is not a mere ornament speaks for the line.
  let best = 0
  for (const token of tokens) {
    extend(segment, token)
    const weight =
      token.size * token.size * token.size * Math.sqrt(token.font.symbols ? 0.1 : token.text.length)
    if (weight <= best) continue
    best = weight
    segment.size = token.size
    segment.baseline = token.baseline
  }
  return segment
}

/** Joins neighbours that the file draws at different times. */
function rejoin(pieces: Segment[]): Segment[] {
  const level = pieces.filter((piece) => !piece.tokens[0]!.turned)
  const joined = byBaseline(level).flatMap((row) => {
    const segments: Segment[] = []
    for (const piece of row) {
      const last = segments.at(-1)
      const isNear = last && piece.x0 - last.x1 < reachOf(last) * Math.min(last.size, piece.size)
      if (isNear && !isOfNextColumn(piece, last, level)) {
        const tokens = [...last.tokens, ...piece.tokens]
        if (piece.x0 < last.x1 - piece.size) tokens.sort((a, b) => a.x0 - b.x0)
        segments[segments.length - 1] = segmentOf(tokens)
      } else segments.push(piece)
    }
    return segments
  })
  return [...joined, ...pieces.filter((piece) => piece.tokens[0]!.turned)]
}

/**
 * A line that runs out of its column meets a line of the next. That one is drawn after the rest of
 * the first column, among lines that start where it does.
 */
function isOfNextColumn(piece: Segment, left: Segment, drawn: Segment[]): boolean {
  const [from, to] = [left.tokens.at(-1)!.order, piece.tokens[0]!.order]
  const isOfFirst = (line: Segment): boolean =>
    line.tokens[0]!.order < to &&
    line.y0 > left.y1 &&
    line.x1 < piece.x0 &&
    width(line) > LEAST_COLUMN_EMS * piece.size
  const later = drawn.filter(({ tokens }) => tokens[0]!.order > from)
  return (
    later.filter(({ x0 }) => Math.abs(x0 - piece.x0) < 1).length >= COLUMN_LINES &&
    later.some(isOfFirst)
  )
}

/** A caption's number may be set well apart from its text. */
function reachOf(segment: Segment): number {
  const isLabel = segment.tokens.length === 2 && isCaption(roughText(segment))
  return isLabel ? BACKSTEP_EMS : REJOIN_GAP_EMS
}

/** Top to bottom, and left to right within each. */
function byBaseline(segments: Segment[]): Segment[][] {
  const rows: Segment[][] = []
  let lead: Segment | undefined
  for (const segment of segments.toSorted((a, b) => a.baseline - b.baseline)) {
    if (lead && sharesLine(lead, segment, rows.at(-1)!)) {
      rows.at(-1)!.push(segment)
      if (segment.size * SCRIPT_SIZE > lead.size) lead = segment
    } else rows.push([(lead = segment)])
  }
  for (const row of rows) row.sort((a, b) => a.x0 - b.x0)
  return rows
}

function sharesLine(lead: Segment, segment: Segment, row: Segment[]): boolean {
  const smaller = Math.min(lead.size, segment.size)
  const em = Math.min(Math.max(lead.size, segment.size), smaller / BASELINE_REACH_EMS)
  if (segment.baseline - lead.baseline > BASELINE_REACH_EMS * em) return false
  const isStacked = (other: Segment): boolean =>
    segment.baseline - other.baseline > Math.max(segment.size, other.size)
      ? overlapX(other, segment) > 0
      : overlapX(other, segment) > BACKSTEP_EMS * em && segment.baseline - other.baseline > em / 3
  return !row.some(isStacked)
}

export function rowsOf(segments: Segment[]): Row[] {
  return byBaseline(segments).map(rowOf)
}

export function rowOf(segments: Segment[]): Row {
  const { x0, y0, x1, y1, tokens, baseline, size } =
    segments.length === 1 ? segments[0]! : segmentOf(tokensOf(segments))
  return { x0, y0, x1, y1, tokens, baseline, size, segments }
}

/** Whether the file's tags put two lines in one paragraph. */
export function isSameParagraph(above: Segment, line: Segment): boolean {
  const { tag } = line.tokens[0]!
  return tag !== undefined && tag === above.tokens.at(-1)!.tag
}

/** `flatMap` is several times slower, and this runs for every line and paragraph. */
export function tokensOf(lines: Segment[]): Token[] {
  const tokens: Token[] = []
  for (const line of lines) for (const token of line.tokens) tokens.push(token)
  return tokens
}

export function isScript(token: Token, line: Segment): boolean {
  return token.size < line.size * SCRIPT_SIZE
}

export function characterCount(tokens: Token[], counts?: (token: Token) => boolean): number {
  let sum = 0
  for (const token of tokens) if (!counts || counts(token)) sum += token.text.length
  return sum
}

/** Near enough to the printed text to test its wording. */
export function roughText({ tokens }: Segment): string {
  let text = ''
  let end = Infinity
  for (const token of tokens) {
    const isSpaced = token.turned ? token.spaced && text : token.x0 - end > token.size / 8
    text += isSpaced ? ` ${token.text}` : token.text
    end = token.x1
  }
  return text
}

/** The value that most of the characters have. */
export function commonest<Value>(tokens: Token[], valueOf: (token: Token) => Value): Value {
  let best = valueOf(tokens[0]!)
  // Neighbours are mostly alike, so each run of them is counted at once.
  const counts = new Map<Value, number>()
  let most = 0
  for (let at = 0; at < tokens.length;) {
    const value = valueOf(tokens[at]!)
    let count = counts.get(value) ?? 0
    do count += tokens[at++]!.text.length
    while (at < tokens.length && valueOf(tokens[at]!) === value)
    counts.set(value, count)
    if (count <= most) continue
    best = value
    most = count
  }
  return best
}

/** Cuts a sequence before each item that starts a new group. */
export function splitWhere<T>(items: T[], starts: (open: T[], item: T) => boolean): T[][] {
  const groups: T[][] = []
  for (const item of items) {
    const open = groups.at(-1)
    if (open && !starts(open, item)) open.push(item)
    else groups.push([item])
  }
  return groups
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0
}
