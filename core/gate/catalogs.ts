import { posix } from 'node:path'
import type { VaultPath } from '../contract/brands.ts'
import { rangeOf, walk } from '../markdown/nodes.ts'
import type { ParsedNote } from '../markdown/parse.ts'
import { isFullPath } from '../vault/link-targets.ts'
import type { LinkFact } from '../vault/note.ts'
import type { Trial } from './trial.ts'

export function listedCatalogs({ change, layout }: Trial): VaultPath[] {
  return change.catalogs?.length ? (change.catalogs as VaultPath[]) : [layout.index]
}

/** The listed catalogs that a reader knows of, or is led to from one that they do. */
export function activeCatalogs(trial: Trial): VaultPath[] {
  const { before, after, layout } = trial
  const present = listedCatalogs(trial).filter((path) => after.notes.has(path))
  const known = present.filter((path) => path === layout.index || before.notes.has(path))
  if (known.length === present.length) return known

  const introduced = new Set(known.flatMap((catalog) => entriesOf(trial, catalog)))
  return present.filter((path) => known.includes(path) || introduced.has(path))
}

/** The files that a catalog leads a reader to, by links that say where they are. */
export function entriesOf(trial: Trial, catalog: VaultPath): VaultPath[] {
  return visibleLinks(trial, catalog).flatMap((link) => {
    const path = trial.after.resolve(catalog, link)
    return path && givesPath(catalog, link, path) ? path : []
  })
}

function givesPath(catalog: VaultPath, { kind, target }: LinkFact, path: VaultPath): boolean {
  if (isFullPath(target, path)) return true
  if (kind === 'wikilink' && !target.includes('/')) return false
  return isFullPath(posix.join(posix.dirname(catalog), target), path)
}

function visibleLinks({ after, written }: Trial, catalog: VaultPath): LinkFact[] {
  const checked = written.get(catalog)
  if (checked) return without(checked.note.links, checked.unseenLinks)
  const parsed = after.parsed(catalog)
  return parsed ? without(parsed.links, unseenLinksOf(parsed)) : []
}

function without(links: LinkFact[], starts: number[]): LinkFact[] {
  const unseen = new Set(starts)
  return links.filter(({ start }) => !unseen.has(start))
}

/** Embeds, links in properties, and definitions that nothing refers to. */
export function unseenLinksOf({ links, tree }: ParsedNote): number[] {
  const referred = new Set<string>()
  const labelAt = new Map<number, string>()
  if (links.some(({ kind }) => kind === 'definition')) {
    walk(tree, (node) => {
      if (node.type === 'linkReference') referred.add(node.identifier)
      if (node.type === 'definition') labelAt.set(rangeOf(node).start, node.identifier)
    })
  }
  return links
    .filter(
      ({ kind, start, within, embed }) =>
        embed ||
        within === 'frontmatter' ||
        (kind === 'definition' && !referred.has(labelAt.get(start) ?? '')),
    )
    .map(({ start }) => start)
}
