import { foldName } from '../../concepts/fold.ts'
import {
  holds,
  INTRODUCES,
  isCutShort,
  PLAIN,
  pronounStrength,
  WITH_FORMULA,
  type Found,
} from './definitions.ts'
import { formOf } from './grammar/phrases.ts'
import type { Use } from './idea.ts'
import type { Language } from './language.ts'
import type { Reading } from './reading.ts'
import {
  continued,
  isProse,
  passageAfter,
  stepsOf,
  substanceOf,
  withoutConnective,
} from './text/context.ts'
import { emphasesIn } from './text/emphasis.ts'
import { pointsAway, refersBack } from './text/footing.ts'
import { excerptOf, withoutNumber, type Excerpt, type Paragraph } from './text/paragraphs.ts'
import { leansBack, passageFrom, readsWell, textOf, type Passage } from './text/passages.ts'
import { wordCount } from './text/sentences.ts'
import { ENOUGH_WORDS, filledOut } from './text/sequel.ts'

const SECTION_WORDS = 70
/** A section brings in its subject within this many words. */
const REACH_WORDS = 90
/** It may spend this many sentences on what went before, or on what is to come. */
const MAX_ASIDES = 3
/** A section's start that has the name first of all. */
const LEADS = 1.25
/** A section's start that does not use the name. */
const UNNAMED = 0.75
/** With fewer words of meaning than this, it only announces its subject. */
const LEAST_SUBSTANCE = 5
/** A start that does not say outright what its subject is needs this many words. */
const LEAST_WORDS = 20
/** A section that is about a name has at least one in this many of the uses that its fullest has. */
const MAIN_SHARE = 3
const ASIDE = -0.5

/** How a section starts. Its heading is what "This is a distribution for…" speaks of. */
export function sectionOpening(heading: Paragraph, uses: Use[], reading: Reading): Found | null {
  const { language } = reading
  const start = startOf(heading)
  if (!start) return null

  const said = pronounStrength(start, language)
  const own = said > 0 ? passageFrom(start) : pastAsides(passageFrom(start), language)
  const [first, display] = own ?? passageFrom(start)
  const reach = continued(passageFrom(first), (_, sofar) => wordCount(textOf(sofar)) < REACH_WORDS)
  const use = uses.find(
    (each) =>
      holds(reach, each) &&
      (wordCount(each.text) > 1 ||
        !language.isTagged ||
        formOf(each, each.sentence) !== 'modifier'),
  )
  const lead = continued(
    passageFrom(first),
    (_, sofar) => said === 0 && !!use && !holds(sofar, use),
  )
  const words = said < PLAIN ? SECTION_WORDS : ENOUGH_WORDS
  const passage = withoutConnective(filledOut(lead, use?.text, words, language), language)
  const saysLittle =
    passage.length === 1 && substanceOf(passage[0].text, language) < LEAST_SUBSTANCE
  if (saysLittle || isCutShort(passage, reading) || !readsWell(passage)) return null

  const before = use?.sentence === first && first.paragraph.text.slice(first.start, use.start)
  const leads = before !== false && wordCount(before) <= 2 && wordCount(use.text) > 1
  const givesFormula =
    first === start &&
    display?.paragraph.type === 'formula' &&
    emphasesIn(first).every(({ start, end }) =>
      foldName(heading.text).includes(foldName(first.paragraph.text.slice(start, end))),
    )
  const strength = Math.max(
    said,
    givesFormula ? WITH_FORMULA : 0,
    leads ? LEADS : use ? INTRODUCES : UNNAMED,
  )
  const bringsInAnother =
    use !== undefined && use.sentence !== first && emphasesIn(first).length > 0
  const isClean = own !== null && !bringsInAnother && !refersBack(passage, language)
  return {
    kind: 'section',
    passage,
    term: use && holds(passage, use) ? excerptOf(use.sentence.paragraph, use.start, use.end) : null,
    score: strength + (isClean ? 0 : ASIDE),
    hasRunUp: false,
    leans: !isClean,
    isClean,
    isAboutIt: strength >= LEADS && !(use && language.opinion.test(textAfter(use))),
    strength,
  }
}

/** The uses under each heading that has the name, in the first chapter that does more than touch on it. */
export function mainSections(headings: Paragraph[], uses: Use[]): Map<Paragraph, Use[]> {
  const sections = headings.map(
    (heading) => [heading, uses.filter((use) => isUnder(heading, use))] as const,
  )
  const most = Math.max(...sections.map(([, under]) => under.length))
  const main = sections.filter(([, under]) => under.length * MAIN_SHARE >= most)
  return new Map(main.filter(([{ window }]) => window.chapter === main[0]![0].window.chapter))
}

export function isChapterTitle({ window, text }: Paragraph): boolean {
  return window.chapter_title.includes(withoutNumber(text))
}

/** A section's paragraphs, with those of its subsections. */
export function paragraphsUnder(heading: Paragraph): Paragraph[] {
  const paragraphs: Paragraph[] = []
  for (let at = heading.next; at?.block.heading_path.includes(heading.text); at = at.next)
    paragraphs.push(at)
  return paragraphs
}

function isUnder(heading: Paragraph, { sentence: { paragraph } }: Use): boolean {
  if (heading.type !== 'heading') return heading === paragraph
  return paragraph.order > heading.order && paragraph.block.heading_path.includes(heading.text)
}

/** Whether a passage starts its paragraph with a sentence that has the name, and keeps to its subject. */
export function leadsWithName(
  { passage, term, isClean, score }: Found,
  language: Language,
): boolean {
  const [{ paragraph, start }] = passage
  const [first] = paragraph.sentences
  const prose = stepsOf(passage).filter((step) => step.paragraph.sentences.length > 0)
  return (
    isClean &&
    first !== undefined &&
    start < first.end &&
    term?.paragraph === paragraph &&
    term.end <= first.end &&
    (score >= WITH_FORMULA || wordCount(textOf(passage)) >= LEAST_WORDS) &&
    !language.narrates.test(first.text) &&
    !prose.some((step) => pointsAway(step, language))
  )
}

function startOf(heading: Paragraph): Excerpt | undefined {
  if (heading.type !== 'heading')
    return heading.type === 'text' && !heading.label ? heading.sentences[1] : undefined
  // A chapter's author, or a notebook's first cell, may stand between its title and its text.
  const { next } = heading
  const isSkipped = next?.type === 'code' || (next?.type === 'text' && !isProse(next))
  const paragraph = isSkipped ? next.next : next
  return paragraph?.type === 'text' && !paragraph.label ? paragraph.sentences[0] : undefined
}

/** The first sentence that is neither about the book nor in need of one that is. */
function pastAsides(start: Passage, language: Language): Passage | null {
  let passage: Passage | null = start
  for (let count = 0; passage && count <= MAX_ASIDES; count++, passage = passageAfter(passage)) {
    const [sentence] = passage
    const isAside = pointsAway(sentence, language) || refersBack(passage, language)
    if (!isAside && (count === 0 || !leansBack(sentence, language))) return passage
  }
  return null
}

function textAfter({ sentence, end }: Use): string {
  return sentence.paragraph.text.slice(end, sentence.end)
}
