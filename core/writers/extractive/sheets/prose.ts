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
import { startOfSection } from './outline.ts'
import { hasFormula } from './points.ts'
import { MAX_PICTURES, shownLengthOf, type Room } from './room.ts'
import type { Selecting } from './selecting.ts'
import { sheetsShare } from './stretches.ts'

/** In characters. */
const A_GIST = 300
/** A chapter's best formulas get this much, even where its definitions have filled the sheet. */
const KEY_FORMULAS = 500
/** Of the room that is left, the most that each of these takes in its turn. Passages get the rest. */
const SHARES = { summary: 0.35, pictures: 0.08, formulas: 0.4, gists: 0.4 }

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
  const share = sheetsShare(chapter, stretches, room, selecting)

  const stated = [...units.filter(isStatement).flatMap(wholeOf), ...summary]
    .map((own) => excerptOf(own))
    .concat(share.shown)
  const keyPassages = keyPassagesOf(chapter, share.onPages, selecting)
  keyPassages.show(stated)
  room.spend(SHARES.formulas, (left) => keyPassages.fill(Math.max(left, KEY_FORMULAS), hasFormula))
  const lacking = (said: Excerpt[]): Concept[] =>
    unexplained(ideas, said).filter((own) => lengthOf(gistOf(own, language)) <= A_GIST)
  // Room is kept for definitions, but passages are picked first, since they may give some in context.
  const wanted = shownLengthOf(lacking(stated).flatMap((own) => gistOf(own, language)))
  let { forPassages } = share
  const fill = (offered: number): number => {
    const used = keyPassages.fill(Math.min(offered, forPassages))
    forPassages -= used
    return used
  }
  room.spend(1, (left) => fill(left - Math.min(wanted, left * SHARES.gists)))
  const said = [...stated, ...keyPassages.picked.map(({ passage }) => passage[0])]
  const gists = room.afford(lacking(said), 1, (own) => gistOf(own, language))
  keyPassages.show(gists.flatMap((idea) => gistOf(idea, language)))
  room.spend(1, fill)

  const entries: Entry[] = [
    ...ideas.map((idea): Entry => {
      const concept = gists.find((own) => own === idea)
      const gist = concept ? gistOf(concept, language) : null
      return { kind: 'idea', at: startOfSection(idea.home, paragraphs), idea, gist }
    }),
    ...share.entries,
    ...pictures.map((unit): Entry => ({
      kind: 'unit',
      at: excerptOf(unit.head, Infinity),
      unit,
      isFolded: false,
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

function keyPassagesOf(
  chapter: Chapter,
  onPages: Set<Paragraph>,
  selecting: Selecting,
): KeyPassages {
  const weighed = selecting.weighed(chapter)
  for (const point of weighed.points) {
    const { passage } = point
    const isRefrain = passage.length === 1 && selecting.isRefrain(passage[0])
    const pointsBack = !hasFormula(point) && refersBack(passage, selecting.language)
    point.isSound &&= !isRefrain && !pointsBack && passage.every(selecting.canShow)
  }
  const openings = chapter.ideas.flatMap(({ definition }) => definition?.passage ?? [])
  return new KeyPassages(weighed, selecting.vocabulary, (sentence) => {
    if (sharesWords([sentence], openings)) return 'opening'
    return onPages.has(sentence.paragraph) ? 'explanation' : null
  })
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
    last.skipped = entry.skipped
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
