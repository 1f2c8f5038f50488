import { isProse } from '../../inventory/text/context.ts'
import { excerptOf, type Paragraph } from '../../inventory/text/paragraphs.ts'
import type { Passage } from '../../inventory/text/passages.ts'
import { endsSentence } from '../../inventory/text/sentences.ts'
import { hasCode, leans, type Wording } from '../sheets/points.ts'

/** Longer code is a worked example. */
const SHORT_CODE_LINES = 6

/** Some text as it is quoted. */
export interface Shown {
  excerpts: Passage
  /** The long code that it leads into, with the words that walk through that. */
  folded: Paragraph[]
  /** The start of such code, when there was no room for it. */
  skipped?: Paragraph
}

/** The least of an explanation: a paragraph, with the formulas, list or code that it runs through. */
export interface Step extends Shown {
  paragraphs: [Paragraph, ...Paragraph[]]
  /** It takes up the text before it: "For example…", "However…". */
  goesOn: boolean
}

/** The running text under one heading, or in one sidebar. */
export interface Section {
  heading: Paragraph | null
  steps: Step[]
}

/** A sidebar interrupts the text around it, so each is read by itself. */
export function sectionsOf(body: Paragraph[], wording: Wording): Section[] {
  const own = new Set(body)
  const sections: Section[] = []
  const threads = new Map<string | undefined, { section: Section; last: Paragraph }>()

  for (const paragraph of body) {
    const { type, block } = paragraph
    const thread = threads.get(block.aside?.role)
    const goesOn = thread && type !== 'heading' && isSameThread(thread.last, paragraph)
    const section = goesOn
      ? thread.section
      : { heading: type === 'heading' ? paragraph : null, steps: [] }
    if (!goesOn) sections.push(section)
    threads.set(block.aside?.role, { section, last: paragraph })
    if (type === 'heading') continue

    const step = section.steps.at(-1)
    const last = step?.paragraphs.at(-1)
    if (last && adjoins(last, paragraph, own) && carriesOn(last, paragraph, wording))
      extend(step!, paragraph)
    else if (opensAStep(paragraph))
      section.steps.push({
        paragraphs: [paragraph],
        excerpts: [excerptOf(paragraph)],
        folded: [],
        goesOn: takesUp(paragraph, step, wording),
      })
  }
  return sections.filter(({ steps }) => steps.length > 0)
}

function extend({ paragraphs, excerpts, folded }: Step, paragraph: Paragraph): void {
  const isLong = paragraph.type === 'code' && paragraph.text.split('\n').length > SHORT_CODE_LINES
  paragraphs.push(paragraph)
  if (isLong || folded.length > 0) folded.push(paragraph)
  else excerpts.push(excerptOf(paragraph))
}

/** A sidebar may run on to the next page, but no further without a word. */
function isSameThread(last: Paragraph, { block }: Paragraph): boolean {
  return !block.aside || block.page - last.pieces.at(-1)!.block.page <= 1
}

/** Whether nothing but a sidebar stands between them. */
function adjoins(earlier: Paragraph, later: Paragraph, own: Set<Paragraph>): boolean {
  let at = earlier.next
  while (at && at !== later && own.has(at) && at.block.aside?.role !== later.block.aside?.role)
    at = at.next
  return at === later
}

/** Not a display with no words before it, nor a stray label. */
function opensAStep(paragraph: Paragraph): boolean {
  const { length } = paragraph.sentences
  return length > 1 || (length === 1 && (paragraph.type === 'list' || isProse(paragraph)))
}

function carriesOn(last: Paragraph, next: Paragraph, wording: Wording): boolean {
  const [opening] = next.sentences
  const isOpen = !endsSentence(last.text)
  if (!opening) return ['formula', 'figure', 'code', 'table'].includes(next.type)
  if (next.type === 'list') return last.type === 'list' || isOpen || next.next?.type === 'list'
  if (!opensAStep(next)) return false
  switch (last.type) {
    case 'code':
    case 'table':
      return hasCode(opening) || wording.cues.walks.test(opening.text) || leans(opening, wording)
    case 'figure':
    case 'formula':
      return leans(opening, wording)
    default:
      return /^\p{Ll}/u.test(next.text) || (last.type === 'text' && isOpen)
  }
}

function takesUp(
  { sentences: [opening] }: Paragraph,
  before: Step | undefined,
  wording: Wording,
): boolean {
  const walksOn = before !== undefined && before.folded.length > 0 && hasCode(opening!)
  const { ordinal, first } = wording.cues
  const countsOn = ordinal.test(opening!.text) && !first.test(opening!.text)
  return walksOn || countsOn || leans(opening!, wording) || wording.cues.tied.test(opening!.text)
}
