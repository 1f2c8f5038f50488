import { foldName } from '../../../concepts/fold.ts'
import { overlaps } from '../../../contract/document.ts'
import { environmentOf } from '../../inventory/environments.ts'
import type { Concept, Definition, Use } from '../../inventory/idea.ts'
import { continued } from '../../inventory/text/context.ts'
import {
  byReadingOrder,
  excerptOf,
  type Excerpt,
  type Paragraph,
} from '../../inventory/text/paragraphs.ts'
import {
  carriedOn,
  dangles,
  gapCount,
  hasFormula,
  inContext,
  passageFrom,
  readsWell,
  textOf,
  type Passage,
} from '../../inventory/text/passages.ts'
import { endsSentence, wordCount } from '../../inventory/text/sentences.ts'
import { weigh } from '../../inventory/weigh.ts'
import { isDistinctive, isUsedAsTerm } from './linker.ts'
import { isQuotable, type QuotedReading } from './quotation.ts'

const FORMAL: Definition['kind'][] = ['glossary', 'environment']
const MAX_PASSAGES = 3
const MIN_WORDS = 8
const MAX_WORDS = 110
const MAX_GAPS = 1
/** Passages that share more of their words than this say the same thing. */
const MAX_SHARED_WORDS = 0.7
const LEAST_SCORE = 3
const DEFINING_SCORE = 6
/** An instance is given within this many paragraphs of where the concept is brought in. */
const NEAR = 3

const WEIGHTS = {
  introduces: 3,
  isSubject: 2,
  nearHome: 1.5,
  underItsHeading: 1,
  explains: 1.5,
  givesFormula: 1.5,
  distinctive: 0.5,
  everydayWordFarAway: -1.5,
  needsContext: -1,
  hasGaps: -1,
  isParticular: -1.5,
}

interface Candidate {
  passage: Passage
  score: number
}

/**
 * A few more passages on a concept, in reading order. Where it `isExplained` at length, on its page
 * or another, there is one at most: a formal definition, or the sentence that brings it in.
 */
export function remarksOn(
  concept: Concept,
  reading: QuotedReading,
  taken: Passage[],
  isExplained: boolean,
): Passage[] {
  const isWanted = (paragraph: Paragraph): boolean => !isExplained || paragraph === concept.home
  const others = concept.others.filter(
    ({ kind, passage }) => FORMAL.includes(kind) || isWanted(passage[0].paragraph),
  )
  const uses = concept.uses.filter(({ sentence }) => isWanted(sentence.paragraph))
  const candidates = [
    ...others.map(({ passage }) => ({ passage, score: DEFINING_SCORE })),
    ...speakerNotes(concept),
    ...uses.flatMap((use) => candidateAt(use, concept, reading) ?? []),
  ].filter(({ passage, score }) => score >= LEAST_SCORE && readsWell(passage))

  const chosen: Passage[] = []
  for (const { passage } of candidates.sort((first, second) => second.score - first.score)) {
    const isNew = [concept.definition.passage, ...taken, ...chosen].every(
      (other) => !repeats(passage, other),
    )
    if (isNew && isQuotable(passage, reading)) chosen.push(passage)
    if (chosen.length === (isExplained ? 1 : MAX_PASSAGES)) break
  }
  return chosen.sort(([first], [second]) => byReadingOrder(first, second))
}

/** The example that running text gives when it brings a concept in: "For example…", or some code. */
export function instanceOf({ home, definition, uses }: Concept, reading: QuotedReading): Passage[] {
  const near = [home]
  for (let next = home.next; next?.block.section === home.block.section; next = next.next)
    if (near.push(next) > NEAR) break
  const from = uses.find(({ sentence }) => sentence.paragraph === home)?.sentence.start ?? 0
  const isOnIt = (sentence: Excerpt): boolean =>
    sentence.paragraph === home
      ? sentence.start >= from
      : uses.some((use) => use.sentence.paragraph === sentence.paragraph)

  const instance = near
    .flatMap(({ sentences }) => sentences.filter(isOnIt))
    .map(passageFrom)
    .filter(
      ([lead, next]) =>
        reading.language.exemplifies.test(lead.text) || next?.paragraph.type === 'code',
    )
    .map((passage) =>
      continued(
        passage,
        ([next], sofar) => sofar.length === 1 && next.paragraph === sofar[0].paragraph,
      ),
    )
    .find(
      (passage) =>
        !dangles(passage) && !repeats(passage, definition.passage) && isQuotable(passage, reading),
    )
  return instance && readsWell(instance) ? [instance] : []
}

function speakerNotes({ definition, others }: Concept): Candidate[] {
  return [definition, ...others].flatMap(({ kind, passage: [{ paragraph }] }) => {
    let note: Paragraph | null = paragraph
    while (note?.block.page === paragraph.block.page && !note.block.speaker_note) note = note.next
    const isOwn = kind === 'slide' && note?.block.page === paragraph.block.page
    return isOwn && note ? { passage: passageFrom(excerptOf(note)), score: DEFINING_SCORE } : []
  })
}

function candidateAt(use: Use, concept: Concept, reading: QuotedReading): Candidate | null {
  const { language, isDeck } = reading
  const { sentence } = use
  const { paragraph } = sentence
  const lead = inContext(sentence, language)
  const isSetApart = (environmentOf(paragraph, reading)?.kind ?? 'definition') !== 'definition'
  if (!lead || paragraph.zone !== 'body' || isSetApart) return null

  const passage = passageFrom(carriedOn(lead, language))
  const text = passage[0].text
  const words = wordCount(textOf(passage))
  const isWhole = passage.length > 1 || isDeck || endsSentence(text)
  if (
    words < MIN_WORDS ||
    words > MAX_WORDS ||
    !isWhole ||
    dangles(passage) ||
    gapCount(passage) > MAX_GAPS
  )
    return null
  if (language.pointsAway.test(text) || /[?？]/.test(text)) return null

  const isSubject =
    language.subjectFollows.test(paragraph.text.slice(sentence.start, use.start)) &&
    language.subjectEnds.test(paragraph.text.slice(use.end, sentence.end))
  if (!isSubject && !isUsedAsTerm(use, sentence, language)) return null

  const nearHome = paragraph.block.section === concept.home.block.section
  const underItsHeading = isUnderHeading(sentence, concept.name)
  const signs: Record<keyof typeof WEIGHTS, boolean> = {
    introduces:
      paragraph === concept.home &&
      concept.uses.find((other) => other.sentence.paragraph === paragraph) === use,
    isSubject,
    nearHome,
    underItsHeading,
    explains: language.explains.test(sentence.text),
    givesFormula: nearHome && hasFormula(passage),
    distinctive: isDistinctive(use.text),
    everydayWordFarAway:
      !isDistinctive(use.text) &&
      !underItsHeading &&
      paragraph.window.chapter !== concept.home.window.chapter,
    needsContext: lead.start < sentence.start,
    hasGaps: gapCount(passage) > 0,
    isParticular: language.instance.test(text),
  }
  return { passage, score: weigh(WEIGHTS, signs) }
}

function isUnderHeading({ paragraph }: Excerpt, name: string): boolean {
  return foldName(paragraph.block.heading_path.at(-1) ?? '').includes(foldName(name))
}

function repeats(passage: Passage, other: Passage): boolean {
  const isShared = passage.some((excerpt) =>
    other.some((taken) => taken.paragraph === excerpt.paragraph && overlaps(taken, excerpt)),
  )
  const own = wordsOf(passage)
  return isShared || own.intersection(wordsOf(other)).size > own.size * MAX_SHARED_WORDS
}

function wordsOf(passage: Passage): Set<string> {
  return new Set(
    textOf(passage)
      .toLowerCase()
      .match(/\p{Script=Han}{2}|\p{L}+/gu),
  )
}
