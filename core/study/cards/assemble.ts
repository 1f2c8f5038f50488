import type { CardCitation, NamedPage } from '../../contract/review.ts'
import { Library } from '../../derive/library.ts'
import type { NoteStudy } from '../../markdown/study.ts'
import { sourcesOf, type Note } from '../../vault/note.ts'
import type { Vault } from '../../vault/vault.ts'
import type { VaultView } from '../../vault/view.ts'
import type { Card } from './card.ts'
import { Chapters, type Chapter, type Spot } from './chapters.ts'
import { sourceCited } from './ideas.ts'
import { varied } from './variety.ts'
import { prerequisitesFirst } from './order.ts'
import { pageCards } from './page-cards.ts'
import { withoutRepeats } from './repeats.ts'

/** Every card that the published pages give. It is the same for all students. */
export interface AssembledDeck {
  /** In the order in which they are first shown, with those that are withheld. */
  cards: Card[]
  chapters: Chapter[]
  sourceTitles: Map<string, string>
}

export function assembleDeck(vault: Vault, view: VaultView): AssembledDeck {
  const library = new Library(vault, view)
  const chapters = new Chapters(library)
  const cardsOfPage = pageCards(library)
  const sourceTitles = new Map(
    library.pages
      .filter(({ type }) => type === 'source')
      .flatMap((note) => sourcesOf(note).map((id) => [id, note.title])),
  )

  const placed = library.studied.flatMap(([note, study]) => {
    const page = { path: note.path, title: note.title }
    const prerequisites = prerequisitesOf(view, note, study)
    return cardsOfPage.get(note)!.map((found) => {
      const named = found.names && view.notes.get(found.names)
      const restsOn = named ? [{ path: named.path, title: named.title }] : prerequisites
      const citation = citationOf(note, found.footnote)
      const source = sourceCited(view, note, found.footnote)
      const pageAt = chapters.spotOf(note, found.start, source)
      const citedAt = citation && chapters.spotOfPlace(source, citation.place)
      const isLater =
        found.isFromProse && note.type === 'concept' && orderOf(citedAt) > orderOf(pageAt)
      const shownAt = isLater ? citedAt : (pageAt ?? citedAt)
      // A card comes just after the idea that it asks for, unless an earlier chapter taught that.
      const taughtAt = named && chapters.spotOf(named, 0, source)
      const isTaught = taughtAt && orderOf(taughtAt) >= orderOf(shownAt)
      const spot = isTaught ? { ...taughtAt, offset: taughtAt.offset + 1 } : shownAt
      const card = { ...found, page, source, chapter: spot?.chapter ?? null, citation, restsOn }
      return { card, chapter: spot?.chapter.order ?? Infinity, offset: spot?.offset ?? 0 }
    })
  })
  placed.sort((a, b) => a.chapter - b.chapter || a.offset - b.offset || 0)

  const cards = prerequisitesFirst(varied(withoutRepeats(placed.map(({ card }) => card))))
  return { cards, chapters: chapters.all, sourceTitles }
}

function orderOf(spot: Spot | null): number {
  return spot?.chapter.order ?? -1
}

function citationOf({ citations }: Note, footnote: string | null): CardCitation | null {
  const cited = citations.find(({ id }) => id === footnote) ?? null
  if (!cited) return null
  const { target, unit, place, label, quote } = cited
  return { target, unit, place, label, quote }
}

/** The concepts that a concept's opening, which is its definition, links to. */
function prerequisitesOf(view: VaultView, note: Note, { openingEnd }: NoteStudy): NamedPage[] {
  if (note.type !== 'concept') return []
  const linked = note.links
    .filter(({ start }) => start < openingEnd)
    .flatMap((link) => view.resolve(note.path, link) ?? [])
  return [...new Set(linked)]
    .flatMap((path) => view.notes.get(path) ?? [])
    .filter((other) => other.type === 'concept' && other !== note)
    .map(({ path, title }) => ({ path, title }))
}
