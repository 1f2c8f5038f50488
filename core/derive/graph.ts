import type { PageEntry } from '../contract/library.ts'
import type { GraphData, LinkType } from '../contract/study.ts'
import type { Destination } from '../vault/link-targets.ts'
import { entryOf, sourcesOf, type LinkFact } from '../vault/note.ts'
import { listedOrAll } from '../vault/sheets.ts'
import type { VaultView } from '../vault/view.ts'
import { communitiesOf } from './communities.ts'
import type { FileGenerator } from './generated.ts'
import type { Library } from './library.ts'
import { standalonePage } from './standalone.ts'

const SCHEMA = 'studykb.graph.v1'

/** A wikilink is its target alone. */
type Link = string | Destination

/** A page's links as they are written. Where they lead depends on the other files. */
interface Outline {
  page: PageEntry
  links: Link[]
  /** Those that open an item of a topic's list. */
  listed?: Link[]
  sourcePages: string[]
}

export const graphFiles: FileGenerator<Outline> = {
  name: 'the graph',
  rows: (library) => outlinesOf(library).map((row) => ({ page: row.page, row })),
  files(outlines, vault) {
    const graph = joined(vault.view, outlines)
    const isEmpty = graph.links.length === 0 && graph.nodes.every(({ type }) => type === 'note')
    const data = { schema: SCHEMA, obsidian: vault.obsidianUrl(''), ...graph }
    return {
      'meta/graph.generated.json': isEmpty ? null : `${JSON.stringify(data)}\n`,
      'graph.generated.html': isEmpty ? null : standalonePage('graph', 'Graph', data),
    }
  },
}

export function graphOf(library: Library): GraphData {
  return joined(library.view, outlinesOf(library))
}

function outlinesOf({ pages, view }: Library): Outline[] {
  const written = (links: LinkFact[]): Link[] => [
    ...new Set(links.map(({ kind, target }) => (kind === 'wikilink' ? target : { kind, target }))),
  ]
  // The overview links to everything, and so says nothing of what belongs together.
  return pages
    .filter(({ type }) => type !== 'overview')
    .map((note) => ({
      page: entryOf(note),
      links: written(note.links),
      ...(note.type === 'topic' && { listed: written(note.links.filter((link) => link.isListed)) }),
      sourcePages: sourcesOf(note).map((source) => view.layout.sourcePage(slugSafe(source))),
    }))
}

function joined(view: VaultView, outlines: Outline[]): GraphData {
  const pages = outlines.map(({ page }) => page)
  const indexes = new Map<string | null, number>()
  /** Nearly every link spells out a page's path, and needs no search. */
  const spelledOut = new Map<Link, number>()
  pages.forEach(({ path }, index) => {
    indexes.set(path, index)
    if (path.endsWith('.md')) spelledOut.set(path.slice(0, -'.md'.length), index)
  })
  const opened = ({ path }: PageEntry, link: Link): number | undefined =>
    spelledOut.get(link) ??
    indexes.get(view.resolve(path, typeof link === 'string' ? { target: link } : link))

  const links: GraphData['links'] = []
  outlines.forEach(({ page, links: written, listed, sourcePages }, from) => {
    const targets = new Set<number | undefined>()
    for (const link of written) targets.add(opened(page, link))
    for (const path of sourcePages) targets.add(indexes.get(path))

    const conceptsIn = (some: Link[]): number[] =>
      some.flatMap((link) => opened(page, link) ?? []).filter((to) => pages[to]!.type === 'concept')
    const members = listed && listedOrAll(conceptsIn(listed), () => conceptsIn(written))
    for (const to of targets) {
      if (to !== undefined && to !== from)
        links.push([from, to, typeOf(page, pages[to]!, members?.includes(to))])
    }
  })
  const communities = rankedCommunities(pages, links)
  return { nodes: pages.map((page, at) => ({ ...page, community: communities[at]! })), links }
}

/** A person may have typed anything as a source's id. */
function slugSafe(source: string): string {
  return source.replace(/[/\\\p{Cc}]/gu, '-')
}

function typeOf(from: PageEntry, to: PageEntry, isMember?: boolean): LinkType {
  if (to.type === 'source') return 'cites'
  if (from.type === 'comparison') return 'compares'
  return from.type === 'source' || isMember ? 'contains' : 'mentions'
}

/** The largest is 0. A source links to all its pages alike, so its links are left out. */
function rankedCommunities(notes: PageEntry[], links: GraphData['links']): number[] {
  const isSource = notes.map(({ type }) => type === 'source')
  const binding = links.filter((link) => !isSource[link[0]] && !isSource[link[1]])
  const found = communitiesOf(notes.length, {
    from: binding.map((link) => link[0]),
    to: binding.map((link) => link[1]),
  })

  const groups = [...Map.groupBy(notes.keys(), (index) => found[index]).values()].sort(
    (a, b) => b.length - a.length,
  )
  const ranks = new Map(groups.flatMap((members, rank) => members.map((index) => [index, rank])))
  return notes.map((_, index) => ranks.get(index)!)
}
