import { isUtf8 } from 'node:buffer'
import type { Sha256, VaultPath } from '../contract/brands.ts'
import type { PageEntry } from '../contract/library.ts'
import type { Citation } from '../markdown/citations.ts'
import { stringsOf, type Properties } from '../markdown/frontmatter.ts'
import type { NoteLink } from '../markdown/links.ts'
import { isDiagram, parseNote, type ParsedNote } from '../markdown/parse.ts'
import { quotedPassages, type QuotedPassage } from '../markdown/passages.ts'
import { withoutMd } from '../markdown/rewrite-links.ts'
import { plainHash, sha256 } from '../store/hash.ts'
import { isRecordPath, type Layout } from './layout.ts'

export const MAX_NOTE_BYTES = 16 * 2 ** 20

const LIST_MARKER = /(?:^|\n)[ \t>]*(?:[-*+]|\d+[.)]) +[*_]*$/
const LONGEST_LIST_MARKER = 24

export interface LinkFact extends Pick<NoteLink, 'kind' | 'target' | 'anchor' | 'start'> {
  /** It opens an item of a list. */
  isListed?: true
}

/** What the rest of the vault needs to know of a note, without reading it again. */
export interface Note extends PageEntry {
  sha256: Sha256
  /** Its `plainHash`, if that is another. */
  plainSha256?: Sha256
  /** Empty when there is none, or it does not parse. */
  frontmatter: Properties
  /** When false, its text has replacement characters, and must not be written back. */
  isUtf8: boolean
  links: LinkFact[]
  headings: string[]
  blockIds: string[]
  citations: Citation[]
  /** The footnotes that the text refers to. */
  footnotesUsed: string[]
  /** What the body presents as quoted, where that is not just its footnote's words again. */
  passages: QuotedPassage[]
  hasDiagram: boolean
}

export function isHidden(path: string): boolean {
  return path.startsWith('.') || path.includes('/.')
}

/** A source's own file, which is only ever created. `.raw/` is where claude-obsidian keeps them. */
export function isOriginalPath(layout: Layout, path: string): boolean {
  if (path.startsWith('.raw/')) return path !== '.raw/.manifest.json'
  const prefix = `${layout.originals}/`
  return path.startsWith(prefix) && !/^[^/]+\.decisions\.json$/.test(path.slice(prefix.length))
}

/** Originals and generated files can be linked to, but are not notes. */
export function isNotePath(layout: Layout, path: string): boolean {
  const isGenerated = /\.generated\.[^/]+$/.test(path)
  const isOurs = isGenerated || isOriginalPath(layout, path) || isRecordPath(layout, path)
  return /\.md$/i.test(path) && !isOurs && !isHidden(path)
}

export function isPipelinePage({ frontmatter }: Pick<Note, 'frontmatter'>): boolean {
  return frontmatter.managed_by === 'pipeline'
}

export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1)
}

/** Keeps a byte-order mark, so that offsets and edits refer to the file as it is. */
export function decode(bytes: Uint8Array): string {
  return new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes)
}

export function readNote(
  path: VaultPath,
  bytes: Uint8Array,
  parsed = parseNote(decode(bytes)),
): { note: Note; parsed: ParsedNote } {
  const frontmatter = parsed.frontmatter.data
  const names = [...stringsOf(frontmatter.canonical_name), ...stringsOf(frontmatter.title)]
  const [hash, plain] = [sha256(bytes), plainHash(bytes)]
  const note: Note = {
    path,
    sha256: hash,
    ...(plain !== hash && { plainSha256: plain }),
    title: names[0] ?? withoutMd(fileNameOf(path)).normalize(),
    type: stringsOf(frontmatter.type)[0] ?? 'note',
    domain:
      stringsOf(frontmatter.domain)[0] ?? /(?:^|\/)domains\/([^/]+)\//.exec(path)?.[1] ?? null,
    aliases: stringsOf(frontmatter.aliases ?? frontmatter.Aliases ?? frontmatter.alias),
    frontmatter,
    isUtf8: isUtf8(bytes),
    links: linkFactsOf(parsed),
    headings: parsed.headings.map(({ text }) => text),
    blockIds: parsed.blockIds.map(({ id }) => id),
    citations: parsed.citations,
    footnotesUsed: [...new Set(parsed.footnoteReferences.map(({ id }) => id))],
    passages: quotedPassages(parsed),
    hasDiagram: parsed.codeBlocks.some(isDiagram),
  }
  return { note, parsed }
}

export function linkFactsOf({ text, links }: ParsedNote): LinkFact[] {
  const opensItem = (at: number): boolean =>
    LIST_MARKER.test(text.slice(Math.max(0, at - LONGEST_LIST_MARKER), at))
  return links.map(({ kind, target, anchor, start }) => ({
    kind,
    target,
    anchor,
    start,
    ...(opensItem(start) && { isListed: true }),
  }))
}

export function entryOf({ path, title, type, domain, aliases }: Note): PageEntry {
  return { path, title, type, domain, aliases }
}

/** The ids of the sources that a page is about, or lists in `source_refs`. */
export function sourcesOf({ frontmatter }: Pick<Note, 'frontmatter'>): string[] {
  const listed = [frontmatter.source_refs]
    .flat()
    .map((row) => (row && typeof row === 'object' && 'source' in row ? row.source : row))
  return stringsOf([frontmatter.source_id, ...listed])
}
