import type { Concept } from '../../inventory/idea.ts'
import { isInSummary, lengthOf, runningTextOf, type Chapter } from '../sheets/chapters.ts'
import { roomToExplain } from '../sheets/room.ts'
import type { Selecting } from '../sheets/selecting.ts'
import type { Stems } from '../sheets/vocabulary.ts'
import { condensed } from './condensing.ts'
import { stretchesOf, type Stretch } from './owners.ts'
import { sectionsOf } from './steps.ts'
import { teachingIn } from './teaching.ts'

/** In characters that are not folded: about four printed pages. */
const A_LONG_PAGE = 10_000
/** Of a chapter's length, the most that its sheet is asked to show of what is about no concept. */
const SHEET_SHARE = 0.15
/** A page takes in a stretch that is not about its concept only if their words are this much alike. */
const LEAST_LIKENESS = 0.1
/** By these the likeness is multiplied. */
const HOSTS = { goesBefore: 1.4, namesChapter: 2 }

/**
 * Gives each stretch of a chapter's teaching to the one of its concepts that it is most about. What
 * is about none is left to the sheet, with no owner, or else joins the page that it is most like.
 */
export function allot(chapter: Chapter<Concept>, selecting: Selecting): Stretch[] {
  const { ideas, paragraphs } = chapter
  const body = runningTextOf(chapter).filter((own) => !isInSummary(own, selecting.language))
  const teaching = teachingIn(sectionsOf(body, selecting), chapter, selecting)
  const sections = condensed(
    teaching,
    roomToExplain(chapter, body),
    selecting.weighed(chapter),
    selecting.vocabulary,
  )
  const pages = new Pages(selecting)
  const stretches = stretchesOf(sections, ideas, paragraphs).flatMap(cutToFit)

  for (const stretch of stretches.toSorted((first, second) => second.tie - first.tie))
    pages.give(stretch, stretch.owner)
  const strays = stretches
    .filter(({ owner }) => owner === null)
    .map((stretch) => ({ stretch, hosts: hostsFor(stretch, stretches, chapter, pages) }))
    .sort((first, second) => (first.hosts[0]?.likeness ?? 0) - (second.hosts[0]?.likeness ?? 0))

  let room = lengthOf(paragraphs) * SHEET_SHARE
  for (const { stretch, hosts } of strays) {
    const length = openLengthOf(stretch)
    if (length <= room) room -= length
    else hosts.some(({ concept }) => pages.give(stretch, concept))
  }
  return stretches
}

function openLengthOf({ steps }: Stretch): number {
  return lengthOf(steps.flatMap(({ excerpts }) => excerpts))
}

/** In pieces that a page could hold. Only the first is sure to be about its concept. */
function cutToFit(stretch: Stretch): Stretch[] {
  const { steps } = stretch
  let length = 0
  const end = steps.findIndex((step) => (length += lengthOf(step.excerpts)) > A_LONG_PAGE)
  if (end <= 0) return [stretch]
  const rest = { ...stretch, steps: steps.slice(end), owner: null }
  return [{ ...stretch, steps: steps.slice(0, end) }, ...cutToFit(rest)]
}

/** The likest first. */
function hostsFor(
  stretch: Stretch,
  all: Stretch[],
  { ideas, title }: Chapter<Concept>,
  pages: Pages,
): { concept: Concept; likeness: number }[] {
  const before = all.slice(0, all.indexOf(stretch)).findLast(({ owner }) => owner)?.owner
  const likenessTo = pages.comparing(stretch)
  return ideas
    .map((concept) => ({
      concept,
      likeness:
        likenessTo(concept) *
        (concept === before ? HOSTS.goesBefore : 1) *
        (title.toLowerCase().includes(concept.name.toLowerCase()) ? HOSTS.namesChapter : 1),
    }))
    .filter(({ likeness }) => likeness >= LEAST_LIKENESS)
    .sort((first, second) => second.likeness - first.likeness)
}

/** How long each concept's explanation is so far, and which words it has. */
class Pages {
  readonly #selecting: Selecting
  readonly #lengths = new Map<Concept, number>()
  readonly #stems = new Map<Concept, Stems>()

  constructor(selecting: Selecting) {
    this.#selecting = selecting
  }

  /** The stretch has no owner unless that page has room. Gives whether it has. */
  give(stretch: Stretch, concept: Concept | null): boolean {
    const length = (this.#lengths.get(concept!) ?? 0) + openLengthOf(stretch)
    stretch.owner = length <= A_LONG_PAGE ? concept : null
    if (!stretch.owner) return false
    this.#lengths.set(stretch.owner, length)
    this.#stems.set(stretch.owner, this.#stemsIn(stretch).union(this.#stemsOn(stretch.owner)))
    return true
  }

  comparing(stretch: Stretch): (concept: Concept) => number {
    const { vocabulary } = this.#selecting
    const own = this.#stemsIn(stretch)
    return (concept) => {
      const other = this.#stemsOn(concept)
      return Math.sqrt(vocabulary.shareIn(own, other) * vocabulary.shareIn(other, own))
    }
  }

  #stemsOn(concept: Concept): Stems {
    const opening = concept.definition.passage.map(({ text }) => text).join(' ')
    return this.#stems.get(concept) ?? this.#selecting.vocabulary.stemsOf(opening)
  }

  #stemsIn({ steps }: Stretch): Stems {
    const prose = steps.flatMap(({ paragraphs }) => paragraphs.flatMap((own) => own.sentences))
    return this.#selecting.vocabulary.stemsOf(prose.map(({ text }) => text).join(' '))
  }
}
