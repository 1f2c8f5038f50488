import { centreX, isNear, overlapX, union, width, type Rect } from './geometry.ts'
import type { Token } from './token.ts'
import {
  BULLET,
  ENUMERATOR,
  isCaption,
  LEADER,
  PAGE_REFERENCES,
  SENTENCE_END,
  STATEMENT,
  UNSPACED_SCRIPT,
} from './cues.ts'
import { DROP_CAP_SIZE } from './initials.ts'
import { isSameParagraph, isScript, median, roughText, splitWhere, type Row } from './lines.ts'
import { INDENT_EMS, LEADING_EMS, PATTERN } from './measures.ts'

/** A column's measure, and how its lines are usually spaced. */
export interface Measure extends Rect {
  /** From baseline to baseline within a paragraph, in ems. */
  leading: number
  /** Pictures and notes that some of its lines may be shortened to pass. */
  obstacles: Rect[]
}

const DEFAULT_LEADING_EMS = 1.25
/** More than the usual leading by this much is space between paragraphs. */
const PARAGRAPH_SPACE_EMS = 0.22
const DISPLAY_LEADING_EMS = 1.45
const SAME_SIZE = 0.06
/** A ragged line may stop this far short of where the next word would just have fitted. */
const RAGGED_EMS = 1.5
const LEAST_RUNNING_LINE = 30
const INDEX_COLUMN_EMS = 21
const TAB_EMS = 3
/** A sentence that runs on is followed across this much more than the usual leading. */
const LOOSE_LEADING_EMS = 0.9

/** The margins of justified text are where its lines end, whatever sticks out past them. */
export function measureOf(rows: Row[], leading: number, obstacles: Rect[]): Measure {
  const outline = union(rows)
  const long = rows.filter((row) => width(row) > width(outline) * 0.6 && !row.tokens[0]!.font.mono)
  const edge = median(long.map((row) => row.x1))
  const flush = long.filter((row) => Math.abs(row.x1 - edge) < 1)
  const isJustified = flush.length >= Math.max(PATTERN, long.length * 0.4)
  return { ...outline, x1: isJustified ? edge : outline.x1, leading, obstacles }
}

/** The commonest spacing below lines that fill their column, which are inside paragraphs. */
export function usualLeading(columns: Row[][], otherwise = DEFAULT_LEADING_EMS): number {
  const spacings = columns.flatMap((rows) =>
    rows.slice(1).flatMap((next, at) => {
      const row = rows[at]!
      const least = /^\p{Ll}{2}/u.test(next.tokens[0]!.text) ? 0 : row.size * 12
      if (!isSameSize(row, next) || width(row) < Math.max(width(next) * 0.9, least)) return []
      const spacing = (next.baseline - row.baseline) / row.size
      const isInside =
        /[\p{Ll}\p{Lo}][\p{L}][-,，]?$|\p{Lo}$/u.test(row.tokens.at(-1)!.text) && !hasTab(row)
      return isInside && spacing > LEADING_EMS.least && spacing < LEADING_EMS.most ? spacing : []
    }),
  )
  return spacings.length < 2 ? otherwise : median(spacings)
}

/** Parts consecutive lines of prose into paragraphs, list items and headings. */
export function findParagraphs(rows: Row[], measure: Measure): Row[][] {
  const passages = splitWhere(rows, (open, row) => standsApart(open.at(-1)!, row, measure))
  return passages.flatMap((passage) => {
    const margin = rightMargin(passage, measure)
    return splitWhere(
      passage,
      (open, row) =>
        (hasInitial(row) &&
          /^\P{L}?\p{Lu}/u.test(row.tokens[0]!.text) &&
          !row.tokens[0]!.formula) ||
        (startsParagraph(open, row, margin) &&
          !isWrapped(open, row, passage, { ...measure, x1: margin })),
    )
  })
}

/** Whether a line that looks like a new start is only where the one above had to end. */
function isWrapped(open: Row[], row: Row, passage: Row[], measure: Measure): boolean {
  const above = open.at(-1)!
  const isOpen = !SENTENCE_END.test(roughText(above)) && isBold(above) === isBold(row)
  if (!markerOf(row)) {
    if (LEADER.test(roughText(above)) || hasTab(above) || hasTab(row)) return false
    if (open.length === 1 && hasInitial(above) && row.x0 > above.x0) return true
    const isByInitial = open.length < 5 && above.x0 > row.x0 && hasInitial(open[0]!)
    if (isByInitial || [above, row].some((line) => isObstructed(line, measure))) {
      return isOpen || (row.x0 - above.x0 < 1 && row.x1 - above.x1 < row.size && !isBold(above))
    }
    const share = width(above) / (measure.x1 - above.x0)
    if (
      isOpen &&
      share > 0.6 &&
      above.tokens.length > 4 &&
      /^\p{Ll}/u.test(row.tokens[0]!.text) &&
      Math.abs(row.x0 - above.x0) < 1
    )
      return true
    // A ragged line may be broken early, to even out its paragraph.
    const isNearlyFull = share > 0.75 && above.tokens.length > 4
    if (!isNearlyFull || row.x0 - above.x0 > 1) return false
    if (isSameParagraph(above, row)) return isBold(above) === isBold(row)
    const isFlush = above.x0 - row.x0 < 1 || open.length === 1
    return (
      isOpen &&
      isFlush &&
      /\p{Ll}[,;—-]?$/u.test(above.tokens.at(-1)!.text) &&
      !isBold(above) &&
      (open.length > 1 || above.x0 - row.x0 > 1)
    )
  }
  // A list has other items, or stands in from the text.
  const isAlone = passage.every((other) => [null, markerOf(row)].includes(markerOf(other)))
  const below = passage[passage.indexOf(row) + 1] ?? row
  const isFlush = [above, below].every(({ x0 }) => Math.abs(x0 - row.x0) < 1)
  const isInSentence = !/[.!?]$/.test(roughText(above)) && /\w/.test(markerOf(row)!)
  const isFull = fillsLine(above, row, measure.x1) || isObstructed(above, measure)
  return isAlone && isFlush && isInSentence && isFull
}

function hasInitial({ tokens: [first], size }: Row): boolean {
  return (first!.glyphs[0]?.size ?? 0) > size * DROP_CAP_SIZE
}

/** Whether something within the column stands where the line would otherwise reach. */
function isObstructed(line: Row, measure: Measure): boolean {
  return measure.obstacles.some(
    (rect) =>
      overlapX(rect, measure) > line.size && isNear(rect, line, line.size * 8, line.size / 2),
  )
}

export function isSameSize(a: { size: number }, b: { size: number }): boolean {
  return Math.abs(a.size - b.size) <= SAME_SIZE * Math.max(a.size, b.size)
}

export function standsApart(above: Row, row: Row, { leading, x1 }: Measure): boolean {
  const isMixed = above.tokens.some((token) => isSameSize(token, row) && token.text.length > 2)
  if (!isSameSize(above, row) && !(isMixed && !isBold(above))) return true

  const em = Math.max(above.size, row.size)
  const usual = isBold(above) && isBold(row) ? Math.max(leading, DISPLAY_LEADING_EMS) : leading
  const extra = (row.baseline - above.baseline) / em - usual
  // Tall maths pushes lines apart without leaving space between them.
  const isPushed = row.y0 - above.y1 < (usual - 0.9) * em
  if (extra <= PARAGRAPH_SPACE_EMS || isPushed) return false
  const runsOn =
    Math.abs(row.x0 - above.x0) < 1 &&
    /^\p{Ll}{2}/u.test(row.tokens[0]!.text) &&
    /\p{Ll},?$/u.test(above.tokens.at(-1)!.text) &&
    above.tokens.length > 4 &&
    !hasTab(above) &&
    !row.tokens[0]!.bold &&
    !row.tokens[0]!.font.mono
  return !(extra < LOOSE_LEADING_EMS && runsOn && fillsLine(above, row, x1))
}

/** A passage may be set narrower than its column, as a quotation or a box is. */
function rightMargin(passage: Row[], measure: Measure): number {
  const edge = passage.reduce((most, row) => Math.max(most, row.x1), 0)
  const reaching = passage.filter(
    (row) => edge - row.x1 < 3 * row.size && roughText(row).length >= LEAST_RUNNING_LINE,
  )
  return reaching.length >= 2 ? edge : measure.x1
}

function startsParagraph(open: Row[], row: Row, margin: number): boolean {
  const above = open.at(-1)!
  const [before, text] = [roughText(above), roughText(row)]
  const isClosed = SENTENCE_END.test(before)
  const isFull = fillsLine(above, row, margin)
  const marker = markerOf(row)

  if (LEADER.test(before) || row.x0 > above.x1 || row.x1 < above.x0) return true
  if (marker && (!/^[–—−*∗·∘⊳⋄→-]|\w/.test(marker) || isClosed || !isFull || markerOf(open[0]!))) {
    if (!isHungUnder(open[0]!, row) || !isFull || isClosed) return true
  }
  if (isClosed && (isCaption(text) || (STATEMENT.test(text) && isEmphasised(row.tokens[0]!))))
    return true
  if (isBold(row) !== isBold(above) && changesVoice(open, row, isFull && !isClosed)) return true
  if (hasTab(row) && hasTab(above)) return true
  const shift = (row.x0 - above.x0) / row.size
  if (PAGE_REFERENCES.test(before) && width(above) < INDEX_COLUMN_EMS * row.size) return true
  if (isClosed && markerOf(open[0]!) && shift < -INDENT_EMS && /^\p{Lu}/u.test(text)) return true
  if (Math.abs(shift) > INDENT_EMS && Math.abs(centreX(row) - centreX(above)) < row.size / 3) {
    if (open.length === 1 ? !isClosed : Math.abs(above.x0 - open.at(-2)!.x0) > 1) return isClosed
  }
  const runsOn = !isClosed && /^\p{Ll}/u.test(text) && !/\d$/.test(before)
  if (open.length > 1 && Math.abs(shift) > INDENT_EMS) return !(runsOn && isFull)
  if (isFull) return shift > INDENT_EMS && isClosed && !hangs(above, row)
  if (isBold(row) && isBold(above) && !isClosed && !/^\d/.test(text) && shift > -INDENT_EMS) {
    return before.length < LEAST_RUNNING_LINE / 2
  }
  return !(/\p{L}-$/u.test(before) || (runsOn && before.length >= LEAST_RUNNING_LINE))
}

/** Whether the line below had to start where it did, its first word having no room above. */
export function fillsLine(line: Row, below: Row, margin: number): boolean {
  const first = below.tokens[0]!
  let wordEnd = first.x1
  for (const token of below.tokens) if (token.x0 - wordEnd < token.size / 8) wordEnd = token.x1
  const word = UNSPACED_SCRIPT.test(first.text) ? first.size : wordEnd - first.x0
  return line.x1 + word + RAGGED_EMS * line.size > margin
}

/** A change between bold and plain lines is a heading's edge, unless a sentence runs across it. */
function changesVoice(open: Row[], row: Row, runsOn: boolean): boolean {
  if (isBold(row)) return !runsOn
  return (
    open.every(isBold) && !(runsOn && (row.tokens[0]!.bold || /^\p{Ll}/u.test(row.tokens[0]!.text)))
  )
}

/** An indented second line continues an entry that opens with a term or a marker. */
function hangs(first: Row, second: Row): boolean {
  const [head] = first.tokens
  return (
    first.tokens.some((token, at) => at > 0 && at < 4 && Math.abs(token.x0 - second.x0) < 1) ||
    (head!.bold && !second.tokens[0]!.bold)
  )
}

function isHungUnder(first: Row, row: Row): boolean {
  return markerOf(first) !== null && row.x0 > first.x0 + INDENT_EMS * row.size
}

export function hasTab({ segments, size }: Row): boolean {
  return segments.some((each, at) => at > 0 && each.x0 - segments[at - 1]!.x1 > TAB_EMS * size)
}

function isEmphasised(token: Token): boolean {
  return token.bold || token.italic
}

export function isBold(row: Row): boolean {
  const counts = (token: Token): boolean =>
    !token.font.math && !token.font.mono && !isScript(token, row) && /\p{L}/u.test(token.text)
  return row.tokens.some((token) => token.bold) && row.tokens.every((t) => t.bold || !counts(t))
}

/** The bullet or number that opens a line, with space after it. */
export function markerOf({ tokens }: Row): string | null {
  const [first, second] = tokens
  if (!first || !second || first.text.length > 7) return null
  const gap = (second.x0 - first.x1) / second.size
  if (BULLET.test(first.text)) return gap > 0.2 || first.text === '•' ? first.text : null
  // Word draws its second-level bullet as the letter o in a typewriter font.
  if (first.text === 'o' && first.font !== second.font && gap > 0.5) return '◦'
  // A second digit takes up most of the space that a word processor leaves before an item's text.
  const least = /\d\d/.test(first.text) ? 0.1 : 0.2
  return gap > least && ENUMERATOR.test(first.text) ? first.text : null
}
