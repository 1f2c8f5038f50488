import { excerptOf } from '../../inventory/text/paragraphs.ts'
import { isPicture, isPractice, isStatement, type Unit } from '../../inventory/units/unit.ts'
import type { Stretch } from '../explaining/owners.ts'
import type { Chapter } from './chapters.ts'
import { inOrder, type Entry } from './entry.ts'
import { proseEntries } from './prose.ts'
import { Room } from './room.ts'
import type { Selecting } from './selecting.ts'
import { slideEntries } from './slides.ts'

/** Of the room, the most that open definitions and results take. */
const STATEMENTS_SHARE = 0.8

/**
 * What a chapter's sheet shows, in the chapter's order. Every idea and every labelled unit is on
 * it: the room decides only what is open, and how much of the rest is added.
 */
export function entriesOf(chapter: Chapter, selecting: Selecting, stretches: Stretch[]): Entry[] {
  const texts = chapter.units.filter((unit) => !isPractice(unit) && !isPicture(unit))
  const room = new Room(chapter, texts)

  const rank = (unit: Unit): number =>
    (unit.name === null ? 0 : 3) + (unit.kind === 'definition' ? 2 : 0) + selecting.mentionsOf(unit)
  const byRank = texts.filter(isStatement).sort((first, second) => rank(second) - rank(first))
  const open = room.afford(byRank, STATEMENTS_SHARE, (unit) => unit.paragraphs)

  return [
    ...(selecting.reading.isDeck
      ? slideEntries(chapter, room, selecting)
      : proseEntries(chapter, room, selecting, stretches)),
    ...texts.map((unit): Entry => ({
      kind: 'unit',
      at: excerptOf(unit.head),
      unit,
      isFolded: !open.includes(unit),
    })),
  ].sort(inOrder)
}
