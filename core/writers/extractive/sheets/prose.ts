import { joined as joinedExcerpts } from '../../inventory/text/context.ts'
import { refersBack } from '../../inventory/text/footing.ts'
import type { Concept } from '../../inventory/idea.ts'
import { excerptOf } from '../../inventory/text/paragraphs.ts'
import type { Excerpt, Paragraph } from '../../inventory/text/paragraphs.ts'
import type { Passage } from '../../inventory/text/passages.ts'
import { isPicture, isStatement, wholeOf, type Unit } from '../../inventory/units/unit.ts'
import type { Stretch } from '../explaining/owners.ts'
import { isInSummary, lengthOf, runningTextOf, type Chapter } from './chapters.ts'
import { inOrder, type Entry } from './entry.ts'
import { gistOf, sharesWords, unexplained } from './ideas.ts'
import { KeyPassages } from './key-passages.ts'
import { hasFormula } from './points.ts'
import { shownLengthOf, type Room } from './room.ts'
import type { Selecting } from './selecting.ts'

const MAX_PICTURES = 6
/** In characters. */
const A_POINTER = 15
const A_GIST = 300
/** A chapter's best formulas get this much, even where its definitions have filled the sheet. */
const KEY_FORMULAS = 500
/** Of the room that is left, the most that each of these takes in its turn. Passages get the rest. */
const SHARES = { summary: 0.35, pictures: 0.08, loose: 0.75, formulas: 0.4, gists: 0.4 }

/** What a sheet shows of a chapter's running text, and of its pictures. */
export function proseEntries(
  chapter: Chapter,
  room: Room,
  selecting: Selecting,
  stretches: Stretch[],
): Entry[] {
  const { paragraphs, ideas, units } = chapter
  const { language } = selecting
  const body = runningTextOf(chapter)
  const summary = body.filter((paragraph) => isInSummary(paragraph, language))
  const isSummaryOpen = room.afford([summary], SHARES.summary, (all) => all).length > 0
  const pictures = room.afford(mainPictures(chapter, selecting), SHARES.pictures, ({ head }) => [
    head,
  ])

  const inChapter = new Set(body)
  const shared = stretches.filter(({ steps }) => inChapter.has(steps[0]!.paragraphs[0]))
  const pointers = pointersTo(shared, paragraphs)
  const pointed = pointers.flatMap(({ ideas }) => ideas.map(({ name }) => ({ text: name })))
  room.spend(1, () => shownLengthOf(pointed) + pointers.length * A_POINTER)
  const unowned = shared.filter(({ owner }) => owner === null).map(({ steps }) => steps)
  const loose = room
    .afford(unowned, SHARES.loose, (all) => all.flatMap(({ excerpts }) => excerpts))
    .flat()

  const stated = [...units.filter(isStatement).flatMap(wholeOf), ...summary]
    .map((own) => excerptOf(own))
    .concat(
      loose.flatMap(({ excerpts, folded }) => [
        ...excerpts,
        ...folded.map((own) => excerptOf(own)),
      ]),
    )
  const keyPassages = keyPassagesOf(chapter, shared, selecting)
  keyPassages.show(stated)
  room.spend(SHARES.formulas, (left) => keyPassages.fill(Math.max(left, KEY_FORMULAS), hasFormula))
  const lacking = (said: Excerpt[]): Concept[] =>
    unexplained(ideas, said).filter((own) => lengthOf(gistOf(own, language)) <= A_GIST)
  // Room is kept for definitions, but passages are picked first, since they may give some in context.
  const wanted = shownLengthOf(lacking(stated).flatMap((own) => gistOf(own, language)))
  room.spend(1, (left) => keyPassages.fill(left - Math.min(wanted, left * SHARES.gists)))
  const said = [...stated, ...keyPassages.picked.map(({ passage }) => passage[0])]
  const gists = room.afford(lacking(said), 1, (own) => gistOf(own, language))
  keyPassages.show(gists.flatMap((idea) => gistOf(idea, language)))
  room.spend(1, (left) => keyPassages.fill(left))

  const entries: Entry[] = [
    ...ideas.map((idea): Entry => {
      const concept = gists.find((own) => own === idea)
      const gist = concept ? gistOf(concept, language) : null
      return { kind: 'idea', at: startOfSection(idea.home, paragraphs), idea, gist }
    }),
    ...pointers,
    ...pictures.map((unit): Entry => ({
      kind: 'unit',
      at: excerptOf(unit.head, Infinity),
      unit,
      isFolded: false,
    })),
    ...loose.map(({ excerpts, folded }): Entry => ({
      kind: 'passage',
      at: excerpts[0],
      excerpts,
      folded,
    })),
    ...keyPassages.picked.map(({ passage, folded }): Entry => ({
      kind: 'passage',
      at: passage[0],
      excerpts: passage,
      folded,
    })),
    ...[...Map.groupBy(summary, ({ block }) => block.section).values()].map((own): Entry => {
      const excerpts = own.map((paragraph) => excerptOf(paragraph))
      return { kind: 'summary', at: excerpts[0]!, excerpts, isFolded: !isSummaryOpen }
    }),
  ]
  return withRunsJoined(entries.sort(inOrder))
}

/** First those that the text refers to, or whose captions name ideas. An example shows its own. */
function mainPictures({ ideas, units }: Chapter, selecting: Selecting): Unit[] {
  const inUnits = new Set(units.filter((unit) => !isPicture(unit)).flatMap(wholeOf))
  const shows = (unit: Unit): number =>
    selecting.mentionsOf(unit) +
    ideas.filter(({ name }) => unit.head.text.toLowerCase().includes(name.toLowerCase())).length
  return units
    .filter((unit) => isPicture(unit) && !inUnits.has(unit.head))
    .sort((first, second) => shows(second) - shows(first))
    .slice(0, MAX_PICTURES)
}

function keyPassagesOf(chapter: Chapter, stretches: Stretch[], selecting: Selecting): KeyPassages {
  const weighed = selecting.weighed(chapter)
  for (const point of weighed.points) {
    const { passage } = point
    const isRefrain = passage.length === 1 && selecting.isRefrain(passage[0])
    const pointsBack = !hasFormula(point) && refersBack(passage, selecting.language)
    point.isSound &&=
      !isRefrain && !pointsBack && passage.every((excerpt) => selecting.canShow(excerpt))
  }
  const openings = chapter.ideas.flatMap(({ definition }) => definition?.passage ?? [])
  const owned = stretches.flatMap(({ owner, steps }) => (owner ? steps : []))
  const explained = new Set(owned.flatMap(({ paragraphs }) => paragraphs))
  return new KeyPassages(weighed, selecting.vocabulary, (sentence) => {
    if (sharesWords([sentence], openings)) return 'opening'
    return explained.has(sentence.paragraph) ? 'explanation' : null
  })
}

/** For each section, the pages that have its text, but for those of the ideas that it lists. */
function pointersTo(stretches: Stretch[], all: Paragraph[]): (Entry & { kind: 'pointer' })[] {
  const sectionOf = (paragraph: Paragraph): Paragraph => startOfSection(paragraph, all).paragraph
  const bySection = Map.groupBy(stretches, ({ steps }) => sectionOf(steps[0]!.paragraphs[0]))
  return [...bySection].flatMap(([section, own]) => {
    const owners = new Set(own.flatMap(({ owner }) => owner ?? []))
    const ideas = [...owners].filter(({ home }) => sectionOf(home) !== section)
    return ideas.length > 0 ? { kind: 'pointer', at: excerptOf(section), ideas } : []
  })
}

/** Ideas are listed there, so that they do not break up a passage. */
function startOfSection(paragraph: Paragraph, all: Paragraph[]): Excerpt {
  const heading = all.findLast(
    ({ type, block, order }) => type === 'heading' && !block.aside && order <= paragraph.order,
  )
  return excerptOf(heading ?? all[0]!)
}

/** What follows on in the source is one quotation, and so is a list. What skips anything else starts another. */
function withRunsJoined(entries: Entry[]): Entry[] {
  const joined: Entry[] = []
  for (const entry of entries) {
    const last = joined.at(-1)
    if (entry.kind !== 'passage' || last?.kind !== 'passage' || !goesOn(last, entry.at)) {
      joined.push(entry)
      continue
    }
    last.excerpts = joinedExcerpts([...last.excerpts, ...entry.excerpts] as Passage)
    last.folded = entry.folded
  }
  return joined
}

function goesOn({ excerpts, folded }: Entry & { kind: 'passage' }, next: Excerpt): boolean {
  const { paragraph, end } = excerpts.at(-1)!
  if (folded.length > 0) return false
  if (paragraph === next.paragraph) return paragraph.text.slice(end, next.start).trim() === ''
  const isWhole = paragraph.text.slice(end).trim() === ''
  return (
    paragraph.next === next.paragraph &&
    next.start === 0 &&
    (isWhole || next.paragraph.type === 'list')
  )
}
