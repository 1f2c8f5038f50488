import { foldName } from '../../../concepts/fold.ts'
import type { Concept } from '../../inventory/idea.ts'
import type { Reading } from '../../inventory/reading.ts'
import type { UnitKind } from '../../inventory/text/labels.ts'
import { NameMatcher } from '../../inventory/text/mentions.ts'
import { excerptOf, withoutNumber } from '../../inventory/text/paragraphs.ts'
import { wordCount } from '../../inventory/text/sentences.ts'
import { References } from '../../inventory/units/references.ts'
import { wholeOf, type Unit } from '../../inventory/units/unit.ts'
import { unitsOf } from '../../inventory/units/units.ts'
import { weigh } from '../../inventory/weigh.ts'
import { isDistinctive } from './linker.ts'

/** The source's units that belong on a concept's page, in reading order. */
export interface Illustrations {
  results: Unit[]
  displays: Unit[]
  examples: Unit[]
}

/** The kinds that each part takes, how many of them, and of how many words. Its sheet has the rest. */
const PARTS: Record<keyof Illustrations, { kinds: UnitKind[]; most: number; words: number }> = {
  results: { kinds: ['result'], most: 3, words: 150 },
  displays: { kinds: ['figure', 'table', 'listing'], most: 1, words: 300 },
  examples: { kinds: ['example'], most: 1, words: 350 },
}

/** What shows that a unit is about a concept. */
const TIES = {
  inItsTitle: 1.5,
  inItsText: 1,
  isDistinctive: 0.5,
  /** The paragraph that brings the concept in mentions it by its label. */
  isPointedTo: 3,
  inSection: 1.5,
  underItsHeading: 1.5,
  /** A result in any part of the section that bears the concept's name. */
  isItsResult: 2.5,
  inChapter: 1,
  comesBefore: -1,
}
const LEAST_TIE = 3.5

export function illustrationsOf(
  concepts: Concept[],
  reading: Reading,
): Map<Concept, Illustrations> {
  const units = unitsOf(reading)
  const references = new References(units)
  const matcher = new NameMatcher<Concept>()
  for (const concept of concepts) matcher.add(concept.name, concept)
  for (const concept of concepts)
    for (const alias of concept.aliases.filter(isDistinctive)) matcher.add(alias, concept)

  const read = units
    .filter(({ head }) => head.zone === 'body')
    .map((unit) => {
      const named = unit.paragraphs.flatMap((paragraph) => matcher.find(excerptOf(paragraph)))
      const titleEnd = unit.head.type === 'caption' ? Infinity : unit.start
      const titled = matcher.find(excerptOf(unit.head)).filter(({ end }) => end <= titleEnd)
      const shown = unit.kind === 'result' ? unit.paragraphs : wholeOf(unit)
      return {
        unit,
        words: wordCount(shown.map(({ text }) => text).join(' ')),
        heading: foldName(unit.head.block.heading_path.at(-1) ?? ''),
        sections: unit.head.block.heading_path.slice(1).map((own) => foldName(withoutNumber(own))),
        named: new Set(named.map(({ value }) => value)),
        titled: new Set(titled.map(({ value }) => value)),
      }
    })

  return new Map(
    concepts.map((concept) => {
      const { home, name, definition, signs } = concept
      const pointed = references.in(excerptOf(home)).map(({ unit }) => unit)
      const key = foldName(name)
      const tied = read
        .filter(
          ({ unit, named }) => named.has(concept) || unit.window.chapter === home.window.chapter,
        )
        .filter(({ unit }) => !unit.paragraphs.includes(definition.passage[0].paragraph))
        .map(({ unit, words, heading, sections, named, titled }) => {
          const isNamed = named.has(concept)
          const tie = weigh(TIES, {
            inItsTitle: titled.has(concept),
            inItsText: isNamed,
            isDistinctive: isNamed && isDistinctive(name),
            isPointedTo:
              unit.kind !== 'result' && unit.order >= home.order && pointed.includes(unit),
            inSection: unit.head.block.section === home.block.section,
            underItsHeading: signs.includes('heading') && heading.endsWith(key),
            isItsResult: unit.kind === 'result' && sections.includes(key),
            inChapter: unit.window.chapter === home.window.chapter,
            comesBefore: unit.order < home.order && unit.head.type !== 'caption',
          })
          return { unit, words, tie, distance: Math.abs(unit.order - home.order) }
        })
        .filter(({ tie }) => tie >= LEAST_TIE)
        .sort((first, second) => second.tie - first.tie || first.distance - second.distance)

      const best = ({ kinds, most, words }: (typeof PARTS)['results']): Unit[] =>
        tied
          .filter((each) => kinds.includes(each.unit.kind) && each.words <= words)
          .slice(0, most)
          .map(({ unit }) => unit)
          .sort((first, second) => first.order - second.order)
      const { results, displays, examples } = PARTS
      const worked = best(examples)
      const isNew = ({ head }: Unit): boolean =>
        !worked.some(({ paragraphs }) => paragraphs.includes(head))
      return [
        concept,
        { results: best(results), displays: best(displays).filter(isNew), examples: worked },
      ]
    }),
  )
}
