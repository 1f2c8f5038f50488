import { blockAt } from '../../../sources/quoting.ts'
import type { UnitKind } from '../text/labels.ts'
import { excerptOf, marksIn, type Paragraph } from '../text/paragraphs.ts'
import { endsSentence } from '../text/sentences.ts'
import type { Spacing } from './spacing.ts'

const END_MARK = /(?:[□∎■◻◼▢⬜◊♢◇]|\\(?:square|blacksquare|Box)\$*|Q\.?E\.?D\.?|证毕\.?。?)$/u
const WORKING = ['formula', 'figure', 'code', 'table', 'list']
const STATEMENTS: UnitKind[] = ['definition', 'result', 'remark']
/** A result is taken to run up to its proof when no more paragraphs than this lie between. */
const MAX_BEFORE_PROOF = 3
const MAX_BEFORE_WORKING = 5

/** A labelled paragraph and those after it, up to the next label or heading. */
export interface LabelledStretch {
  kind: UnitKind
  paragraphs: [Paragraph, ...Paragraph[]]
  /** The label is a paragraph of its own. */
  standsAlone: boolean
  isBeforeProof: boolean
}

/** The paragraphs of a run that are the unit's own, and not the text that resumes after it. */
export function extentOf(run: LabelledStretch, spacing: Spacing): LabelledStretch['paragraphs'] {
  const [head, ...rest] = run.paragraphs
  const isStatement = STATEMENTS.includes(run.kind)
  // A formula straight after a boxed statement has no other sentence to belong to.
  const endsBox = (next: Paragraph): boolean =>
    leavesBox(next) && !(isStatement && next.type === 'formula')
  if (head.block.aside) return [head, ...upTo(rest, endsBox)]

  const flow = rest.filter(({ block }) => block.aside?.role !== 'margin')
  const marked = [head, ...flow].findIndex(({ text }) => END_MARK.test(text))
  if (marked >= 0 && !isStatement) return [head, ...flow.slice(0, marked)]
  // Nothing resumes under a heading, or among the exercises at a chapter's end.
  if (head.type === 'heading' || head.zone === 'skipped') return [head, ...flow]

  const ends = isStatement || run.kind === 'listing' ? endsStatement : endsWorking
  const least = Math.max(run.standsAlone ? 1 : 0, run.kind === 'example' ? setting(flow) : 0)
  const own = upTo(flow, (next, at) => at >= least && ends(next, head, spacing))
  const runsToProof = run.isBeforeProof && flow.length - own.length <= MAX_BEFORE_PROOF
  return [head, ...(runsToProof && run.kind === 'result' ? flow : own)]
}

/** How many paragraphs pose an example. It does not end before its working, however it is spaced. */
function setting(flow: Paragraph[]): number {
  const working = flow.findIndex(({ type }) => type === 'formula' || type === 'code')
  return working > MAX_BEFORE_WORKING ? 0 : working
}

function upTo(all: Paragraph[], ends: (next: Paragraph, at: number) => boolean): Paragraph[] {
  const end = all.findIndex(ends)
  return end < 0 ? all : all.slice(0, end)
}

/** A box goes on in one that opens the next page. */
function leavesBox({ block, previous }: Paragraph): boolean {
  const before = previous && blockAt(previous, Infinity)
  if (!block.aside || !before?.aside) return true
  return before.page === block.page && String(before.aside.bbox) !== String(block.aside.bbox)
}

/** A statement is short: it ends with its sentence, unless the print shows that it goes on. */
function endsStatement(next: Paragraph, head: Paragraph, spacing: Spacing): boolean {
  if (!startsAfresh(next) || (isItalic(head) && isItalic(next))) return false
  if (next.previous?.type === 'formula') return !spacing.isFlush(next)
  return !spacing.setsUnitsOff || spacing.isSetOff(next) !== false
}

/** An example or a proof has paragraphs of its own, so it goes on until the print shows its end. */
function endsWorking(next: Paragraph, head: Paragraph, spacing: Spacing): boolean {
  const isAsked = /[?？]$/.test(next.previous?.text ?? '') || /^[^.。]*[?？]/.test(next.text)
  if (!startsAfresh(next) || isAsked) return false
  if (isItalic(head) && !isItalic(next)) return true
  const leadsIntoWork = WORKING.includes(next.next?.type ?? '')
  return spacing.isSetOff(next) === true && !leadsIntoWork
}

function startsAfresh({ type, text, previous }: Paragraph): boolean {
  if (WORKING.includes(type) || /^\(?\p{Ll}/u.test(text)) return false
  // A sentence may run through a drawing.
  const before = previous?.type === 'figure' ? previous.previous : previous
  if (before?.type === 'text')
    return !/[:：,，;；\p{L}]$/u.test(before.text) || endsSentence(before.text)
  return previous?.type !== 'formula' || !/[,，](?:\s|\\tag\{[^}]*\}|\$)*$/.test(previous.text)
}

function isItalic(paragraph: Paragraph): boolean {
  const whole = excerptOf(paragraph)
  const lengthOf = (...kinds: Parameters<typeof marksIn>[1][]): number =>
    marksIn(whole, ...kinds).reduce((sum, { start, end }) => sum + end - start, 0)
  return lengthOf('italic') * 2 > paragraph.text.length - lengthOf('latex', 'math', 'bold', 'code')
}
