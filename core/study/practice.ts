import type { ParsedInput } from '../contract/operations.ts'
import type { ShownCard } from '../contract/review.ts'
import type { Card } from './cards/card.ts'
import { covers, type StudyState } from './state.ts'
import { chaptersNamed } from './exams.ts'
import { seededChance } from './plan/chance.ts'
import { recallOn } from './review/memory.ts'

const EXERCISE_SHARE = 1 / 3
/** So that a card which is well known can still be drawn. */
const LEAST_WEIGHT = 0.02
/** Whatever was reviewed today is known today, so weakness is judged this many days on. */
const DAYS_ON = 7

/** Cards and then exercises, no two of one idea, each drawn by its chance of being forgotten. */
export function practiceTest(
  studying: StudyState,
  { chapters, count, seed }: ParsedInput<'study.practice'>,
): ShownCard[] {
  const { memories, suspended } = studying.student
  const scope = { sources: [], chapters: chaptersNamed(studying, chapters) }
  const chance = seededChance(seed)
  const weightOf = ({ id }: Card): number =>
    LEAST_WEIGHT + 1 - recallOn(memories.get(id), studying.now.day + DAYS_ON)

  const drawn = studying.deck.cards
    .filter(({ id, kind, isWithheld }) => !isWithheld || kind === 'exercise' || memories.has(id))
    .filter((card) => covers(scope, card) && !suspended.has(card.id))
    .map((card) => ({ card, turn: -Math.log(1 - chance()) / weightOf(card) }))
    .sort((a, b) => a.turn - b.turn)
  const distinct = [...Map.groupBy(drawn, ({ card }) => card.idea).values()].map(
    ([first]) => first!.card,
  )
  const cards = distinct.filter(({ kind }) => kind !== 'exercise')
  const exercises = distinct
    .filter(({ kind }) => kind === 'exercise')
    .slice(0, Math.max(Math.floor(count * EXERCISE_SHARE), count - cards.length))
  return [...cards.slice(0, count - exercises.length), ...exercises].map((card) =>
    studying.shown(card),
  )
}
