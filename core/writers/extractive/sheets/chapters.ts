import { eventOf } from '../../../proposals/store/events.ts'
import type { Idea } from '../../inventory/idea.ts'
import type { Language } from '../../inventory/language.ts'
import type { Reading } from '../../inventory/reading.ts'
import { withoutNumber, type Paragraph } from '../../inventory/text/paragraphs.ts'
import { isPicture, wholeOf, type Unit } from '../../inventory/units/unit.ts'
import { unitsOf } from '../../inventory/units/units.ts'
import type { WritingRound } from '../../round.ts'

/** In characters: about a printed page. */
export const A_PAGE = 2500
const MIN_IDEAS = 2
/** With short chapters that have fewer ideas than this, the source as a whole gets one sheet. */
const MIN_IDEAS_A_CHAPTER = 2.5

/** What one sheet is made from. */
export interface Chapter<Taught extends Idea = Idea> {
  title: string
  /** Null when it is the whole source. */
  id: string | null
  paragraphs: Paragraph[]
  ideas: Taught[]
  units: Unit[]
}

export function lengthOf(texts: { text: string }[]): number {
  return texts.reduce((sum, { text }) => sum + text.length, 0)
}

export function isConversation({ staging, order }: WritingRound): boolean {
  return Boolean(eventOf(staging.vault, order.source))
}

/** A conversation's turns are no chapters. */
export function chaptersOf<Taught extends Idea>(
  ideas: Taught[],
  reading: Reading,
  isTalk: boolean,
): Chapter<Taught>[] {
  const { document, isDeck, paragraphs } = reading
  const units = unitsOf(reading)
  const titleOf = ({ window }: Pick<Paragraph, 'window'>): string =>
    withoutNumber(window.chapter_title)

  const chapters = [...Map.groupBy(paragraphs, titleOf)].map(([title, own]) => ({
    title,
    id: own[0]!.window.chapter,
    paragraphs: own,
    ideas: ideas.filter(({ home }) => titleOf(home) === title),
    units: units.filter((unit) => titleOf(unit) === title),
  }))
  const taught = chapters.filter((chapter) => chapter.ideas.length > 0)
  const isSlight =
    ideas.length < taught.length * MIN_IDEAS_A_CHAPTER &&
    lengthOf(paragraphs) < chapters.length * A_PAGE
  const whole = { title: document.source.title, id: null, paragraphs, ideas, units }
  return isDeck || isTalk || isSlight ? [whole] : chapters
}

/** What a chapter does not set apart as a definition, a result, an example or an exercise. */
export function runningTextOf({ paragraphs, units }: Chapter): Paragraph[] {
  const inUnits = new Set(units.filter((unit) => !isPicture(unit)).flatMap(wholeOf))
  return paragraphs.filter((own) => own.zone === 'body' && !inUnits.has(own))
}

export function isInSummary({ type, block }: Paragraph, { closings }: Language): boolean {
  const { heading_path: path } = block
  return type !== 'heading' && path.length > 1 && closings.summary.test(withoutNumber(path.at(-1)!))
}

export function isWorthASheet({ ideas, units, paragraphs }: Chapter): boolean {
  return (
    ideas.length >= MIN_IDEAS ||
    !units.every(isPicture) ||
    lengthOf(paragraphs.filter(({ zone }) => zone === 'body')) > 2 * A_PAGE
  )
}
