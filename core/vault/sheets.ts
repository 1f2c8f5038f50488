import type { VaultPath } from '../contract/brands.ts'
import type { SheetEntry } from '../contract/library.ts'
import { stringsOf } from '../markdown/frontmatter.ts'
import { sourcesOf, type LinkFact, type Note } from './note.ts'
import type { VaultView } from './view.ts'

/** Where a page stands in its book, if it is a chapter's sheet or the exercises beside one. */
export function sheetOf(note: Pick<Note, 'frontmatter'>): SheetEntry | undefined {
  const { chapter, chapter_order: order, part, role } = note.frontmatter
  const [[source], [title]] = [sourcesOf(note), stringsOf(chapter)]
  if (source === undefined || title === undefined || typeof order !== 'number') return undefined
  return { source, title, order, part: stringsOf(part)[0], exercises: role === 'exercises' }
}

/** The concepts that a topic lists, and not those that it builds on. One in prose has all that it links to. */
export function taughtAmong<Path>(
  links: LinkFact[],
  conceptsIn: (some: LinkFact[]) => Path[],
): Path[] {
  return listedOrAll(conceptsIn(links.filter(({ isListed }) => isListed)), () => conceptsIn(links))
}

export function listedOrAll<Concept>(listed: Concept[], all: () => Concept[]): Concept[] {
  return [...new Set(listed.length > 0 ? listed : all())]
}

export function taughtBy(view: VaultView, { path, links }: Note): VaultPath[] {
  return taughtAmong(links, (some) =>
    some
      .flatMap((link) => view.resolve(path, link) ?? [])
      .filter((target) => view.notes.get(target)?.type === 'concept'),
  )
}
