import type { VaultPath } from '../contract/brands.ts'
import { rangeOf, walk } from '../markdown/nodes.ts'
import type { ParsedNote } from '../markdown/parse.ts'
import type { Layout } from '../vault/layout.ts'
import type { Note } from '../vault/note.ts'
import type { Answers } from './evidence.ts'
import { checkText, type Found } from './run.ts'

/** All that the gate takes from a written note's own text. It holds for as long as the bytes do. */
export interface CheckedText {
  note: Note
  found: Found[]
  /** Where those of its links start that lead no reader anywhere. */
  unseenLinks: number[]
}

/** What need not be worked out again. Each part is used only for the very bytes that it came from. */
export interface Known {
  texts: ReadonlyMap<VaultPath, CheckedText>
  /** The gate adds to them. */
  answers: Answers
}

export function checkedText(note: Note, parsed: ParsedNote, layout: Layout): CheckedText {
  return { note, found: checkText(note, parsed, layout), unseenLinks: unseenLinksOf(parsed) }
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
