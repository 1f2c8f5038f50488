import { foldName } from '../../concepts/fold.ts'
import { BLANK } from './blanks.ts'
import type { Card } from './card.ts'
import { stemsIn } from './fairness.ts'
import { symbolsOf } from './formulas.ts'

/** A cloze with this share of its words in one earlier card of its idea says nothing new. */
const MOST_WORDS_REPEATED = 0.5
/** A word that would fill more blanks is the subject's common coin, and is soon guessed. */
const MOST_OF_ONE_ANSWER = 2

/** Withholds each card that asks again what another of its source does. */
export function withoutRepeats(cards: Card[]): Card[] {
  const offered = cards.filter(({ isWithheld }) => !isWithheld)
  const repeats = new Set(
    [...Map.groupBy(offered, ({ source }) => source).values()].flatMap(repeatsAmong),
  )
  return cards.map((card) => (repeats.has(card) ? { ...card, isWithheld: true } : card))
}

function repeatsAmong(cards: Card[]): Card[] {
  const derived = cards.filter(({ written }) => !written)
  const definitions = cards.filter(({ passage }) => passage !== undefined)
  const quoted = symbolsOf(definitions.map(({ passage }) => passage).join('\0'))

  const alike = Map.groupBy(derived, ({ kind, question, answer }) =>
    kind === 'formula' ? answer : `${question}\n${answer}`,
  )
  const byAnswer = Map.groupBy(
    derived.filter(({ kind, isSpare }) => kind === 'cloze' && isSpare),
    ({ answer }) => foldName(answer),
  )
  const clozes = derived.filter(({ kind, isFromProse }) => kind === 'cloze' && isFromProse)
  return [
    ...[...alike.values()].flatMap((same) => same.slice(1)),
    ...[...byAnswer.values()].flatMap((same) => (same.length > MOST_OF_ONE_ANSWER ? same : [])),
    ...clozes.filter((card) => quoted.includes(symbolsOf(filled(card)).slice(1))),
    ...derived.filter(({ kind, answer }) => kind === 'formula' && isStated(answer, quoted)),
    ...[...Map.groupBy([...definitions, ...clozes], ({ idea }) => idea).values()].flatMap(reworded),
  ]
}

function filled({ question, answer }: Card): string {
  return question.replace(BLANK, () => answer)
}

/** As a whole equation or a right side, and not as a part of a longer one. */
function isStated(formula: string, quoted: string): boolean {
  const symbols = symbolsOf(formula).replace(/^\$\$|\$\$$/g, '')
  return ['=', '$'].some((before) =>
    ['$', '.', ','].some((after) => quoted.includes(before + symbols + after)),
  )
}

/** Of one idea's cards, the clozes that say in other words what an earlier one does. */
function reworded(cards: Card[]): Card[] {
  const said = cards.map((card) => stemsIn(card.passage ?? card.question))
  const isIn = (own: Set<string>, earlier: Set<string>): boolean =>
    own.intersection(earlier).size >= Math.max(1, own.size * MOST_WORDS_REPEATED)
  return cards.filter(
    (card, at) => !card.written && said.slice(0, at).some((earlier) => isIn(said[at]!, earlier)),
  )
}
