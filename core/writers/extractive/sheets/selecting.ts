import type { Reading } from '../../inventory/reading.ts'
import { excerptOf, type Excerpt, type Paragraph } from '../../inventory/text/paragraphs.ts'
import { References } from '../../inventory/units/references.ts'
import { isPractice, type Unit } from '../../inventory/units/unit.ts'
import { unitsOf } from '../../inventory/units/units.ts'
import { Quoter } from '../compose/quoter.ts'
import { lengthOf, runningTextOf, type Chapter } from './chapters.ts'
import { cuesOf } from './cues.ts'
import { pointsOf, type Point, type Wording } from './points.ts'
import type { Sheeting } from './sheeting.ts'
import { Vocabulary } from './vocabulary.ts'
import { worthOf, type Setting } from './worth.ts'

/** A sentence that is printed more often is a running head, or a deck's outline. */
const MAX_COPIES = 2
/** In characters. A longer exercise is about its own story, and a shorter one about the chapter. */
const A_QUESTION = 200
const FORMULA_NUMBER = /(?<=\(|\bEq\p{L}*\.? )\d+\.\d+/gu

/** A chapter's running text, with the chance that a student needs each point. */
export interface Weighed {
  points: Point[]
  worthOf: (sentence: Excerpt) => number
}

/** What the choice for each chapter needs to know of the whole source. */
export interface Selecting extends Wording, Omit<Setting, 'ideas' | 'questions'> {
  reading: Reading
  references: References
  /** How often the source's text refers to a unit. */
  mentionsOf(unit: Unit): number
  /** Whether all of it can be quoted, or shown as a crop. */
  canShow: (excerpt: Excerpt) => boolean
  isRefrain(sentence: Excerpt): boolean
  weighed(chapter: Chapter): Weighed
}

export function selectingFor(sheeting: Sheeting): Selecting {
  const references = new References(unitsOf(sheeting.reading))
  const { paragraphs, language } = sheeting.reading
  const mentions = Map.groupBy(
    paragraphs.flatMap((own) =>
      references.in(excerptOf(own)).filter(({ unit }) => unit.head !== own),
    ),
    ({ unit }) => unit,
  )
  const prose = paragraphs.filter(({ sentences }) => sentences.length > 0)
  const copies = Map.groupBy(
    prose.flatMap(({ sentences }) => sentences),
    ({ text }) => text,
  )
  const quoter = new Quoter(sheeting.round)
  const vocabulary = new Vocabulary(paragraphs, language)
  const weighed = new Map<Paragraph | undefined, Weighed>()
  const selecting: Selecting = {
    reading: sheeting.reading,
    references,
    language,
    cues: cuesOf(language),
    vocabulary,
    terms: vocabulary.stemsOf([...sheeting.paths.keys()].map(({ name }) => name).join(' ')),
    citedFormulas: new Set(prose.flatMap(({ text }) => text.match(FORMULA_NUMBER) ?? [])),
    mentionsOf: (unit) => mentions.get(unit)?.length ?? 0,
    canShow: (excerpt) => excerpt.paragraph.type === 'table' || !quoter.leavesOut(excerpt),
    isRefrain: ({ text }) => copies.get(text)!.length > MAX_COPIES,
    weighed(chapter) {
      const [first] = chapter.paragraphs
      if (!weighed.has(first)) weighed.set(first, weigh(chapter, selecting))
      return weighed.get(first)!
    },
  }
  return selecting
}

function weigh(chapter: Chapter, selecting: Selecting): Weighed {
  const { ideas, units } = chapter
  const points = pointsOf(runningTextOf(chapter), selecting)
  const questions = units
    .filter((unit) => isPractice(unit) && lengthOf(unit.paragraphs) <= A_QUESTION)
    .map(({ head }) => head.text)
  const worth = worthOf(points, { ...selecting, ideas, questions })
  const bySentence = new Map(points.map(({ passage }, at) => [passage[0], worth[at]!]))
  return { points, worthOf: (sentence) => bySentence.get(sentence)! }
}
