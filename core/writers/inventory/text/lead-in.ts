import { hasKnownSubject, opensWithGiven } from '../grammar/phrases.ts'
import type { Language } from '../language.ts'
import { joined, stepBefore } from './context.ts'
import { lacksAntecedent, pointsAway, refersBack, symbolsIn, withoutBrackets } from './footing.ts'
import type { Excerpt } from './paragraphs.ts'
import { covers, leansBack, textOf, type Passage } from './passages.ts'
import { wordCount } from './sentences.ts'

const MAX_WORDS = 130
/** A name that comes within this many words is what its sentence is about. */
const SUBJECT_WORDS = 2

/**
 * A passage from as far back in its paragraph as a reader needs: one that starts at "The fix…" or
 * "It also…", or has symbols that the sentence before it brought in, is in the middle of a thought.
 */
export function withItsLeadIn(passage: Passage, term: Excerpt, language: Language): Passage {
  if (!isInMidThought(passage, term, language)) return passage

  const longer: Passage[] = []
  let sofar = passage
  for (let earlier = sentenceBefore(sofar); earlier; earlier = sentenceBefore(sofar)) {
    sofar = joined([earlier, ...sofar])
    const fits = wordCount(textOf(sofar)) <= MAX_WORDS
    if (!fits || pointsAway(earlier, language) || refersBack([earlier], language)) break
    if (!needsEarlierWords(earlier, language)) longer.push(sofar)
  }
  const fromItsStart = longer.find((each) => !sentenceBefore(each))
  const nearest = longer.find((each) => !isInMidThought(each, term, language))
  // A run-up is a story, and its start says what it is about.
  const best = hasRunUp(passage, term) ? (fromItsStart ?? nearest) : (nearest ?? fromItsStart)
  return best ?? passage
}

/** Whether it takes its subject as known, and that is not the name which it brings in. */
export function takesItsSubjectAsKnown(
  passage: Passage,
  term: Excerpt,
  { isTagged }: Language,
): boolean {
  const first = firstSentenceOf(passage)
  return isTagged && first !== undefined && !opensWith(term, first) && opensWithGiven(first)
}

function isInMidThought(passage: Passage, term: Excerpt, language: Language): boolean {
  const first = firstSentenceOf(passage)
  if (!first) return false
  return (
    needsEarlierWords(first, language) ||
    language.turns.test(first.text) ||
    (!opensWith(term, first) && language.adds.test(withoutBrackets(first.text))) ||
    takesItsSubjectAsKnown(passage, term, language) ||
    (hasRunUp(passage, term) && language.isTagged && hasKnownSubject(first)) ||
    borrowsSymbols(passage)
  )
}

function hasRunUp(passage: Passage, term: Excerpt): boolean {
  return !covers([firstSentenceOf(passage) ?? passage[0]], term)
}

function needsEarlierWords(sentence: Excerpt, language: Language): boolean {
  return leansBack(sentence, language) || lacksAntecedent(sentence.text, '', language)
}

/** Whether the sentence before it has symbols that its displays and lists use, and its own words do not bring in. */
function borrowsSymbols(passage: Passage): boolean {
  const earlier = sentenceBefore(passage)
  const shown = passage.filter(({ paragraph }) => paragraph.type !== 'text')
  const unexplained = symbolsIn(shown).difference(symbolsIn([passage[0]]))
  return earlier !== undefined && !symbolsIn([earlier]).isDisjointFrom(unexplained)
}

export function opensWith(term: Excerpt, { paragraph, start, end }: Excerpt): boolean {
  return (
    term.paragraph === paragraph &&
    term.end <= end &&
    wordCount(paragraph.text.slice(start, term.start)) <= SUBJECT_WORDS
  )
}

/** Whole, with any connective that the passage leaves out. */
function firstSentenceOf([{ paragraph, start }]: Passage): Excerpt | undefined {
  return paragraph.sentences.find(({ end }) => end > start)
}

function sentenceBefore(passage: Passage): Excerpt | undefined {
  const first = firstSentenceOf(passage)
  const earlier = first && stepBefore(first)
  return earlier?.paragraph === first?.paragraph ? earlier : undefined
}
