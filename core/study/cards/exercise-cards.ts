import type { Quotation } from '../../markdown/study.ts'
import type { PageCard } from './card.ts'
import { hasGap, standsAlone, stemsIn, wordCount } from './fairness.ts'
import { inFull } from './idea-cards.ts'
import type { Idea } from './ideas.ts'
import type { Names } from './mentions.ts'
import { detached } from './sentences.ts'
import { CUES } from './wording.ts'

const WORDS = { least: 5, most: 120 }
/** A longer task, or a longer answer, takes paper and time. It is for a practice test, and no card. */
const MOST_LETTERS_A_SIDE = 400
const MOST_LINES_A_SIDE = 12
/** With more besides the names of ideas, an exercise asks for more than their definitions. */
const MOST_OTHER_WORDS = 1

type Sides = Pick<PageCard, 'question' | 'answer' | 'hint' | 'isWithheld'>

/** Null if it cannot be read away from its page. With nothing for its back, it is withheld. */
export function sidesOfExercise(
  { text, sequel, isFolded }: Quotation,
  known: Names<Idea>,
): Sides | null {
  const whole = detached(text)
  const length = wordCount(whole)
  // An answer that stands by itself is folded.
  if (isFolded || !standsAlone(whole) || length < WORDS.least || length > WORDS.most) return null

  const answer = hasGap(sequel) || CUES.refers.exec(sequel)?.index === 0 ? '' : detached(sequel)
  const { question, hint } = answer ? { question: whole } : withHint(whole, known)
  // A hint or a trial run helps with the work, and gives nothing to check a recollection against.
  const isExplained = question === whole && wordsBesideNames(question, known) <= MOST_OTHER_WORDS
  const back = answer || (isExplained && hint)
  const isCard =
    !!back &&
    !CUES.no_answer.test(back) &&
    [question, back].every(isShort) &&
    (question.includes('```') || !CUES.shown_elsewhere.test(question)) &&
    !asksOnlyMeaning(question, known)
  return { question, answer, hint, isWithheld: !isCard }
}

/** The idea's own card asks that. */
function asksOnlyMeaning(exercise: string, known: Names<Idea>): boolean {
  const [only, ...others] = known.in(exercise)
  if (!only?.named.definition || only.named.isIllDefined || others.length > 0) return false
  return wordsBesideNames(exercise, known) === 0
}

/** Telling words, other than those that ask what a thing is or how two differ. */
function wordsBesideNames(exercise: string, known: Names<Idea>): number {
  const names = known.in(exercise).map(({ start, end }) => exercise.slice(start, end))
  const rest = exercise.replace(CUES.asks_meaning, '').replace(CUES.compares, '')
  return stemsIn(rest).difference(stemsIn(names.join(' '))).size
}

function isShort(side: string): boolean {
  const lines = side.split(/\n+/).length
  return side.replace(/\\[a-z]+/gi, 'x').length <= MOST_LETTERS_A_SIDE && lines <= MOST_LINES_A_SIDE
}

/** The hint or the trial run that ends it, or else the definitions of the ideas that it asks for. */
function withHint(exercise: string, known: Names<Idea>): Pick<Sides, 'question' | 'hint'> {
  const at = exercise.search(CUES.hints)
  if (at > 0) return { question: exercise.slice(0, at).trim(), hint: exercise.slice(at) }

  const named = [...new Set(known.in(exercise).map(({ named }) => named))].filter(
    ({ definition, isTelling }) => definition && isTelling,
  )
  // Half of a comparison is no answer to it.
  const wanted = CUES.compares.test(exercise) ? 2 : 1
  const isAnswered = CUES.asks_meaning.test(exercise) && named.length === wanted
  return { question: exercise, hint: isAnswered ? named.map(inFull).join('\n\n') : undefined }
}
