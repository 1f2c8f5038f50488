import { foldName } from '../../concepts/fold.ts'
import type { Card } from './card.ts'

const GREATEST_SHARE = 0.6
const MOST_OF_ONE_ANSWER = 2

/** Withholds a card that another repeats, and spare ones of a kind that has too many. */
export function varied(cards: Card[]): Card[] {
  const offered = cards.filter(({ isWithheld }) => !isWithheld)
  const derived = offered.filter(({ written }) => !written)
  const alike = Map.groupBy(derived, ({ kind, question, answer, source }) =>
    kind === 'formula' ? `${source}\n${answer}` : `${question}\n${answer}`,
  )
  const twins = new Set([...alike.values()].flatMap((same) => same.slice(1)))

  // A word that fills many blanks is soon guessed.
  const byAnswer = Map.groupBy(
    derived.filter(({ kind, isSpare }) => kind === 'cloze' && isSpare),
    ({ source, answer }) => `${source}\n${foldName(answer)}`,
  )
  for (const same of byAnswer.values())
    for (const card of same.slice(MOST_OF_ONE_ANSWER)) twins.add(card)

  const bySource = Map.groupBy(
    offered.filter((card) => !twins.has(card)),
    ({ source }) => source,
  )
  const left = new Set([...twins, ...[...bySource.values()].flatMap(beyondTheirShare)])
  return cards.map((card) => (left.has(card) ? { ...card, isWithheld: true } : card))
}

/** Of spare cards, the fullest are kept, since they fit the fewest other answers. */
function beyondTheirShare(cards: Card[]): Card[] {
  return [...Map.groupBy(cards, ({ kind }) => kind).values()].flatMap((own) => {
    const others = cards.length - own.length
    const excess = own.length - Math.floor((others * GREATEST_SHARE) / (1 - GREATEST_SHARE))
    return own
      .filter(({ isSpare, isReworded }) => isSpare && !isReworded)
      .sort((a, b) => a.question.length - b.question.length)
      .slice(0, Math.max(0, excess))
  })
}
