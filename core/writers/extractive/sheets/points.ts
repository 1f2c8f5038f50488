import type { Language } from '../../inventory/language.ts'
import { lacksAntecedent } from '../../inventory/text/footing.ts'
import { excerptOf, marksIn } from '../../inventory/text/paragraphs.ts'
import type { Excerpt, Paragraph } from '../../inventory/text/paragraphs.ts'
import { leansBack, readsWell, type Passage } from '../../inventory/text/passages.ts'
import { endsSentence, wordCount } from '../../inventory/text/sentences.ts'
import { lengthOf } from './chapters.ts'
import type { Cues } from './cues.ts'

/** A sentence of fewer words is a heading for the next, or an afterthought to the last. */
const MIN_WORDS = 6
/** In characters. Longer code is a worked example, and is folded. */
const SHORT_CODE = 120
const QUESTION = /[?？]\W*$/

/** The least that a sheet can show: a sentence, with the formulas, code or table that complete it. */
export interface Point {
  passage: Passage
  /** The long code that it leads into. */
  folded: Paragraph[]
  /** The `order` of the heading that it stands under. */
  section: number
  /** It is shown only together with these: what it leans on, and what it announces. */
  needs: Point[]
  /** False for a fragment, and for a sentence that needs something which cannot be shown. */
  isSound: boolean
}

export interface Wording {
  language: Language
  cues: Cues
}

/** Running text as points, each tied to those that it cannot be read without. */
export function pointsOf(paragraphs: Paragraph[], wording: Wording): Point[] {
  const own = new Set(paragraphs)
  // A sidebar interrupts the text around it, so each is read by itself.
  const headings = new Map<string | undefined, number>()
  const points = paragraphs.flatMap((paragraph) => {
    const role = paragraph.block.aside?.role
    if (paragraph.type === 'heading' || !headings.has(role)) headings.set(role, paragraph.order)
    return paragraph.sentences.map((sentence) => pointAt(sentence, headings.get(role)!, own))
  })
  for (const thread of Map.groupBy(points, ({ section }) => section).values()) {
    for (const [at, point] of thread.entries()) {
      const [before, after] = [thread[at - 1], thread[at + 1]]
      tieBack(point, before && adjoins(before, point, own) ? before : undefined, wording)
      tieOn(point, after && adjoins(point, after, own) ? after : undefined, wording)
    }
    for (const series of [...listsIn(thread), ...countsIn(thread, wording.cues)])
      for (const member of series) member.needs.push(...series.filter((other) => other !== member))
  }
  return points
}

function pointAt(sentence: Excerpt, section: number, own: Set<Paragraph>): Point {
  const { paragraph } = sentence
  const isOpen = !endsSentence(sentence.text)
  const displays: Paragraph[] = []
  let next = sentence === paragraph.sentences.at(-1) ? paragraph.next : null
  for (; next && own.has(next); next = next.next) {
    if (next.type !== 'formula' && !(isOpen && ['code', 'table'].includes(next.type))) break
    displays.push(next)
  }

  const code = displays.filter(({ type }) => type === 'code')
  const folded = lengthOf(code) > SHORT_CODE ? displays : []
  const shown = folded.length > 0 ? [] : displays.map((display) => excerptOf(display))
  const passage: Passage = [sentence, ...shown]
  const isItem =
    paragraph.type === 'list' &&
    [paragraph.previous, paragraph.next].some((other) => other?.type === 'list')
  const isWhole = !isOpen || displays.length > 0 || isItem || /[:：]$/.test(sentence.text)
  const hasWords = /\p{Ll}|\p{Lo}/u.test(sentence.text)
  const isSound = isWhole && hasWords && readsWell(passage)
  return { passage, folded, section, needs: [], isSound }
}

/** Whether no unit stands between them, which the later might be speaking of. */
function adjoins(earlier: Point, later: Point, own: Set<Paragraph>): boolean {
  const [{ paragraph: from }, { paragraph: to }] = [earlier.passage[0], later.passage[0]]
  for (let at: Paragraph | null = from; at !== to; at = at.next)
    if (!at || !own.has(at)) return false
  return true
}

/** Whether a sentence cannot be read without the text before it. */
export function leans(sentence: Excerpt, { language, cues }: Wording): boolean {
  const { text, paragraph, start } = sentence
  return (
    cues.dependent.test(text) ||
    (start === 0 && paragraph.previous?.type === 'formula' && cues.legend.test(text)) ||
    (leansBack(sentence, language) && !cues.alone.test(text.replace(language.connective, '')))
  )
}

function tieBack(point: Point, before: Point | undefined, wording: Wording): void {
  const [sentence] = point.passage
  const { text, paragraph, start } = sentence
  const { language, cues } = wording
  const previous = start === 0 ? paragraph.previous : null
  if (paragraph.type === 'list' && start === 0) return
  if (previous?.type === 'heading' && /^\P{Ll}/u.test(text)) return

  const needsBefore =
    (start > 0 && before && QUESTION.test(before.passage[0].text)) ||
    leans(sentence, wording) ||
    cues.tied.test(text) ||
    ([paragraph.previous, paragraph.previous?.previous].some((own) => own?.type === 'code') &&
      hasCode(sentence)) ||
    (!cues.alone.test(text) && lacksAntecedent(text, '', language))
  if (!needsBefore) return
  // After code that is not shown, "This function…" speaks of nothing on the sheet.
  const isOfCode = previous?.type === 'code' && !(before && endsIn(before, previous))
  if (before && !isOfCode) point.needs.push(before)
  else point.isSound = false
}

function tieOn(point: Point, after: Point | undefined, { cues }: Wording): void {
  const [{ text, paragraph }] = point.passage
  const next = after?.passage[0]
  const last = point.passage.at(-1)!
  const hasDisplay = point.passage.length > 1 || point.folded.length > 0
  const inParagraph = next?.paragraph === paragraph

  const announces =
    !hasDisplay && (/[:：]$/.test(text) || cues.promises.test(text) || QUESTION.test(text))
  const goesOn =
    next?.paragraph.type === 'text' &&
    last.paragraph.type === 'formula' &&
    (cues.legend.test(next.text) || (/^\p{Ll}/u.test(next.text) && after!.passage.length === 1))
  const isHeadword = inParagraph && point.passage[0].start === 0 && wordCount(text) < MIN_WORDS
  if (!announces && !goesOn && !isHeadword && !(next && cues.denies.test(next.text))) return

  // What follows a picture or a listing is not what was announced.
  const isDirect = inParagraph || last.paragraph.next === next?.paragraph
  if (after && isDirect) point.needs.push(after)
  else point.isSound = false
}

/** Each list's lead-in, with the first sentence of every item. */
function listsIn(thread: Point[]): Point[][] {
  const lists: Point[][] = []
  for (const [at, point] of thread.entries()) {
    const [{ paragraph, start }] = point.passage
    if (paragraph.type !== 'list' || start > 0) continue
    const before = thread[at - 1]
    const above = before?.passage[0]
    const opens = above?.paragraph.type !== 'list' && !goesOnFrom(lists.at(-1), paragraph, above)
    if (opens) lists.push(before && above?.paragraph === paragraph.previous ? [before] : [])
    lists.at(-1)?.push(point)
  }
  return lists
}

/** An item may have a second paragraph, after which its list goes on. */
function goesOnFrom(list: Point[] | undefined, item: Paragraph, above?: Excerpt): boolean {
  const last = list?.at(-1)?.passage[0].paragraph
  return (
    last !== undefined &&
    above?.paragraph.previous === last &&
    endsSentence(above.text) &&
    !/^\W*[1a]\W*$/.test(item.block.marker ?? '')
  )
}

/** "First…", "Second…" and the rest, with the sentence before them that says what is counted. */
function countsIn(thread: Point[], { ordinal, first }: Cues): Point[][] {
  const counts: { lead: Point | undefined; counted: Point[] }[] = []
  for (const [at, point] of thread.entries()) {
    const [{ text, paragraph }] = point.passage
    if (paragraph.type === 'list' || !ordinal.test(text)) continue
    if (first.test(text)) counts.push({ lead: thread[at - 1], counted: [] })
    counts.at(-1)?.counted.push(point)
  }
  return counts
    .filter(({ counted }) => counted.length > 1)
    .map(({ lead, counted }) => {
      // What they lean on is each other, and not whatever sentence ends the last point.
      for (const point of counted) point.needs = laterNeeds(point, thread)
      return lead?.isSound ? [lead, ...counted] : counted
    })
}

function laterNeeds(point: Point, thread: Point[]): Point[] {
  return point.needs.filter((other) => thread.indexOf(other) > thread.indexOf(point))
}

function endsIn({ passage, folded }: Point, paragraph: Paragraph): boolean {
  return (folded.at(-1) ?? passage.at(-1)!.paragraph) === paragraph
}

export function hasCode(excerpt: Excerpt): boolean {
  return marksIn(excerpt, 'code').length > 0
}

export function hasFormula(point: Point | undefined): boolean {
  return point?.passage[1]?.paragraph.type === 'formula'
}
