import type { Definition, Image, Link } from 'mdast'
import { plainText, rangeOf, type Range, type WikiLink } from './nodes.ts'
import { readWikiLink } from './syntax/to-phrasing.ts'

const EXTERNAL = /^(?:[a-z][a-z\d+.-]*:|\/\/|www\.)/i
const PICTURE = /\.(?:png|jpe?g|gif|webp|avif|bmp|svg)$/i

/** A link or embed that points into the vault. */
export interface NoteLink extends Range {
  kind: 'wikilink' | 'markdown' | 'definition'
  embed: boolean
  /** Decoded, and without the anchor. Empty for a link within the note. */
  target: string
  /** After the first `#`: a heading, `^block` or `page=3`. */
  anchor: string | null
  label: string | null
  /** Where the target and anchor are written. */
  destination: Range
  within: 'body' | 'table' | 'frontmatter'
}

export function fromWikiLink(
  text: string,
  node: WikiLink,
  range: Range,
  within: NoteLink['within'],
): NoteLink {
  const { target, anchor, label, embed } = node
  const start = range.start + (embed ? 3 : 2)
  const inner = text.slice(start, range.end - 2)
  const destination = { start, end: start + inner.search(/\\?\||$/) }
  return {
    start: range.start,
    end: range.end,
    kind: 'wikilink',
    embed,
    target,
    anchor,
    label,
    destination,
    within,
  }
}

/** A property whose value is a wikilink. `value` covers its quotes. */
export function fromProperty(text: string, value: Range): NoteLink | null {
  const range = { start: value.start + 1, end: value.end - 1 }
  const written = text.slice(range.start, range.end)
  if (!/^\[\[[^[\]\n]+\]\]$/.test(written)) return null

  const unquoted = text[value.start] === "'" ? written.replaceAll("''", "'") : written
  return fromWikiLink(text, readWikiLink(unquoted), range, 'frontmatter')
}

export function fromMarkdownLink(
  node: Link | Image | Definition,
  within: NoteLink['within'],
): NoteLink | null {
  const destination = node.data?.destination
  if (!destination || node.url === '' || isExternal(node.url)) return null

  const [target = '', ...anchors] = node.url.split('#').map(percentDecode)
  return {
    ...rangeOf(node),
    kind: node.type === 'definition' ? 'definition' : 'markdown',
    embed: node.type === 'image',
    target,
    anchor: anchors.join('#') || null,
    label: (node.type === 'image' ? node.alt : plainText(node)) || null,
    destination,
    within,
  }
}

export function isPicture(target: string): boolean {
  return PICTURE.test(target)
}

/** The picture in the vault that the `src` of an `<img>` tag names, if it names one. */
export function pictureNamedBy(src: string): string | null {
  const target = percentDecode(src.trim()).replaceAll('\\', '/')
  return isPicture(target) && !isExternal(target) ? target : null
}

export function isExternal(url: string): boolean {
  return EXTERNAL.test(url)
}

/** A `%` that starts no valid sequence, as in `100%.md`, stands for itself. */
function percentDecode(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (encoded) =>
    new TextDecoder().decode(
      Uint8Array.from(encoded.slice(1).split('%'), (byte) => Number.parseInt(byte, 16)),
    ),
  )
}
