import { type Block, type Mark, overlaps, type Span } from '../contract/document.ts'
import { withoutComments } from '../convert/markup/runs.ts'
import { escapeMarkdown } from '../markdown/escape.ts'
import { FIGURE_EMBED } from '../markdown/figures.ts'
import type { Layout } from '../vault/layout.ts'
import { boxesOf, cropEmbeds } from './crops.ts'
import type { SourceDocument } from './document.ts'
import { OMISSION, unquotable, withWholeFormulas, type Marked } from './evidence/quotable.ts'

/** A block, or several that were joined into one paragraph. */
export interface Joined extends Marked {
  /** Where in `text` each of its blocks starts. */
  pieces: { start: number; block: Block }[]
}

export function alone(block: Block): Joined {
  return { ...block, pieces: [{ start: 0, block }] }
}

export function blockAt({ pieces }: Pick<Joined, 'pieces'>, offset: number): Block {
  return (pieces.findLast(({ start }) => start <= offset) ?? pieces[0]!).block
}

/** The crops that stand for a stretch that may not be quoted. Empty when its place is not known. */
export function cropsFor(
  layout: Layout,
  document: SourceDocument,
  joined: Joined,
  gap: Mark,
): string {
  const block = blockAt(joined, gap.start)
  const boxes = boxesOf(document, block, gap)
  return boxes.length > 0 ? cropEmbeds(layout, document, block.page, boxes) : ''
}

/**
 * A span as the words of a quotation, without the marks of footnotes. What may not be quoted is
 * its crop, or else `[…]`.
 */
export function quoteOf(
  layout: Layout,
  document: SourceDocument,
  joined: Joined,
  wanted: Span,
): string {
  const span = withWholeFormulas(joined, wanted)
  const notes = joined.marks?.filter(({ kind }) => kind === 'note') ?? []
  const cuts = [...unquotable(joined), ...notes].filter(
    // A formula that is only drawn is a gap of no length.
    (cut) => overlaps(cut, span) || joined.text === '',
  )
  let quote = ''
  let at = span.start
  for (const cut of cuts.sort((a, b) => a.start - b.start)) {
    quote += joined.text.slice(at, Math.max(at, cut.start))
    if (cut.kind !== 'note') quote += cropsFor(layout, document, joined, cut) || OMISSION
    at = Math.max(at, cut.end)
  }
  quote += joined.text.slice(at, Math.max(at, span.end))
  return quote.replace(/\[…\](\s*\[…\])+/g, OMISSION)
}

/** A quotation's words as one line of Markdown, in which its formulas are typeset and its crops show. */
export function quoteMarkdown(document: SourceDocument, place: number, words: string): string {
  const blocks = words.includes('$')
    ? [place, place + 1].flatMap((at) => document.blocksAt(at))
    : []
  const formulas = blocks.flatMap(({ text, marks = [] }) =>
    marks.flatMap(({ kind, start, end }) => (kind === 'latex' ? text.slice(start, end) : [])),
  )
  const written = [...new Set(formulas)].filter((formula) => words.includes(formula))
  const kept = [...written.map(asPattern), FIGURE_EMBED.source].join('|')

  let markdown = ''
  let at = 0
  for (const { 0: whole, index } of words.matchAll(new RegExp(kept, 'g'))) {
    markdown += escapeMarkdown(oneLine(words.slice(at, index))) + oneLine(withoutComments(whole))
    at = index + whole.length
  }
  return (markdown + escapeMarkdown(oneLine(words.slice(at)))).trim()
}

function asPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ')
}
