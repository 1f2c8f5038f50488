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
import { continued, isProse, passageAfter, substanceOf, withoutConnective } from './text/context.ts'
import { emphasesIn } from './text/emphasis.ts'
import { pointsAway, refersBack } from './text/footing.ts'
import { excerptOf, type Excerpt, type Paragraph } from './text/paragraphs.ts'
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
  const isClean = own !== null && !refersBack(passage, language)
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
