import { cardId, type Card } from './card.ts'
import { wordCount } from './fairness.ts'
import { LEAST_WORDS_OF_A_MEANING } from './idea-cards.ts'

const GREATEST_SHARE = 0.6
/** Of a source's exercises, the share that may be left to practice tests. A book of problems keeps the rest. */
const MOST_EXERCISES_GIVEN = 0.2

/** Keeps each kind to its share of a source's cards, as far as it can while every idea keeps a card. */
export function varied(cards: Card[]): Card[] {
  const offered = cards.filter(({ isWithheld }) => !isWithheld)
  const changed = new Map(
    [...Map.groupBy(offered, ({ source }) => source).values()].flatMap(evened),
  )
  return cards.map((card) => changed.get(card) ?? card)
}

type Change = [card: Card, changed: Card]

function evened(cards: Card[]): Change[] {
  const [largest, ...others] = [...Map.groupBy(cards, ({ kind }) => kind).values()].sort(
    (a, b) => b.length - a.length,
  )
  let [own, rest] = [largest!.length, others.flat().length]
  const made: Change[] = []
  for (const [card, changed] of waysToGive(largest!, cards)) {
    if (own / (own + rest) <= GREATEST_SHARE) break
    own--
    if (!changed.isWithheld) rest++
    made.push([card, changed])
  }
  return made
}

/** Those that lose least come first. The fullest blanks are kept, since they fit the fewest other answers. */
function waysToGive(cards: Card[], all: Card[]): Change[] {
  const offered = new Set(all.map(({ id }) => id))
  const withFormula = new Set(all.flatMap(({ kind, idea }) => (kind === 'formula' ? idea : [])))
  const lengthOf = ({ passage, question, answer }: Card): number =>
    (passage ?? question + answer).length
  const shortestFirst = cards.toSorted((a, b) => lengthOf(a) - lengthOf(b))
  const untouched = shortestFirst.filter(({ isReworded }) => !isReworded)
  const withheld = (card: Card): Change => [card, { ...card, isWithheld: true }]
  // The chapter's own sentence asks for the same term, or for its formula.
  const twinned = untouched.filter(
    ({ id, idea, isEntry }) =>
      isEntry && (offered.has(cardId(id, 'term')) || withFormula.has(idea)),
  )
  const exercises = untouched.filter(({ kind }) => kind === 'exercise')
  const isThin = ({ answer }: Card): boolean => wordCount(answer) < LEAST_WORDS_OF_A_MEANING
  return [
    ...twinned.filter(isThin).map(withheld),
    ...untouched.filter(({ isSpare }) => isSpare).map(withheld),
    ...shortestFirst.flatMap((card): Change[] =>
      card.otherForm ? [[card, { ...card, ...card.otherForm }]] : [],
    ),
    ...twinned.filter((card) => !isThin(card)).map(withheld),
    ...exercises.slice(0, exercises.length * MOST_EXERCISES_GIVEN).map(withheld),
  ]
}
