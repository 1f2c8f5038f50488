import type { VaultPath } from '../contract/brands.ts'
import { withoutMd } from '../markdown/rewrite-links.ts'
import type { Layout } from './layout.ts'
import { isPipelinePage, sourcesOf, type Note } from './note.ts'
import type { Notes } from './notes.ts'

/** What Dropbox, Nextcloud, Obsidian Sync and Syncthing add to a name, which no person would. */
const CONFLICT_MARK = /(?: \([^()/]*conflict[^()/]*\)|\.sync-conflict-[^/]*)(?=\.md$)/i

/** A second version of a page, which a sync service saved beside it. It is not a page of its own. */
export interface Copy {
  note: Note
  of: VaultPath
}

/**
 * iCloud's `x 2.md` and OneDrive's `x-LAPTOP.md` could be any note, so the name is not enough: a
 * copy also says inside that it is the page whose name it extends.
 */
export function findCopies(layout: Layout, notes: Notes): Map<VaultPath, Copy> {
  const copies = new Map<VaultPath, Copy>()
  const books = [layout.index, layout.log, layout.hot]
  for (const path of notes.keys()) {
    const marked = path.replace(CONFLICT_MARK, '') as VaultPath
    const of =
      marked !== path && notes.has(marked)
        ? marked
        : shorterNames(path).find((shorter) => {
            const other = notes.get(shorter)
            return (
              other && (books.includes(shorter) ? isSameBook : isSamePage)(notes.get(path)!, other)
            )
          })
    if (of) copies.set(path, { note: notes.get(path)!, of })
  }
  return copies
}

/** Shortest first, so that a copy of a copy leads to the page itself. */
function shorterNames(path: VaultPath): VaultPath[] {
  const stem = withoutMd(path)
  const names: VaultPath[] = []
  for (let at = stem.lastIndexOf('/') + 2; at < stem.length; at++)
    if (' -_('.includes(stem[at]!)) names.push(`${stem.slice(0, at)}.md` as VaultPath)
  return names
}

function isSamePage(first: Note, second: Note): boolean {
  if (first.type !== second.type || !isPipelinePage(first)) return false
  const { canonical_id } = first.frontmatter
  if (canonical_id !== undefined) return canonical_id === second.frontmatter.canonical_id
  const hasSameSource = first.type === 'overview' || sourcesOf(first)[0] === sourcesOf(second)[0]
  return first.title === second.title && hasSameSource
}

/** The books have no properties, and are known by their first heading. */
function isSameBook(first: Note, second: Note): boolean {
  return first.headings.length > 0 && first.headings[0] === second.headings[0]
}
