import { excerptOf, type Excerpt, type Paragraph } from '../../inventory/text/paragraphs.ts'
import type { Stretch } from '../explaining/owners.ts'
import type { Step } from '../explaining/steps.ts'
import { lengthOf, runningTextOf, type Chapter } from './chapters.ts'
import type { Entry } from './entry.ts'
import { startOfSection } from './outline.ts'
import { roomToExplain, shownLengthOf, type Room } from './room.ts'
import type { Selecting } from './selecting.ts'

/** In characters, without its names. */
const A_POINTER = 15
/** Of the room that is left, the most that whole stretches take. */
const STRETCHES_SHARE = 0.75
/** Of the chapter's length, what key passages take once the explanations have all that they may. */
const LINE_OF_THOUGHT = 0.1

/** What a sheet has of its chapter's explanations. */
export interface SheetsShare {
  /** The stretches that are about no concept, and links to the pages that have the others. */
  entries: Entry[]
  shown: Excerpt[]
  onPages: Set<Paragraph>
  /** The room that the explanations leave for key passages. */
  forPassages: number
}

export function sheetsShare(
  chapter: Chapter,
  all: Stretch[],
  room: Room,
  selecting: Selecting,
): SheetsShare {
  const body = runningTextOf(chapter)
  const inChapter = new Set(body)
  const stretches = all.filter(({ steps }) => inChapter.has(steps[0]!.paragraphs[0]))

  const pointers = pointersTo(stretches, chapter.paragraphs)
  const names = pointers.flatMap(({ ideas }) => ideas.map(({ name }) => ({ text: name })))
  room.spend(1, () => shownLengthOf(names) + pointers.length * A_POINTER)

  const { worthOf } = selecting.weighed(chapter)
  const densityOf = (steps: Step[]): number => {
    const sentences = steps.flatMap(({ paragraphs }) => paragraphs.flatMap((own) => own.sentences))
    return (
      sentences.reduce((sum, own) => sum + worthOf(own) * own.text.length, 0) / lengthOf(sentences)
    )
  }
  const unowned = stretches
    .flatMap(({ owner, steps }) => (owner ? [] : [steps]))
    .sort((first, second) => densityOf(second) - densityOf(first))
  const loose = room
    .afford(unowned, STRETCHES_SHARE, (steps) => steps.flatMap(({ excerpts }) => excerpts))
    .flat()

  const owned = stretches.flatMap(({ owner, steps }) => (owner ? steps : []))
  const passages = loose.map(({ excerpts, folded, skipped }): Entry => ({
    kind: 'passage',
    at: excerpts[0],
    excerpts,
    folded,
    skipped,
  }))
  return {
    entries: [...pointers, ...passages],
    shown: loose.flatMap(shownIn),
    onPages: new Set(owned.flatMap(({ paragraphs }) => paragraphs)),
    forPassages: Math.max(
      roomToExplain(chapter, body) - shownLengthOf([...loose, ...owned].flatMap(shownIn)),
      shownLengthOf(chapter.paragraphs) * LINE_OF_THOUGHT,
    ),
  }
}

function shownIn({ excerpts, folded }: Step): Excerpt[] {
  return [...excerpts, ...folded.map((own) => excerptOf(own))]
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
