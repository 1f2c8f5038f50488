import type { Span } from '../../../contract/document.ts'
import type { SourceDocument } from '../../../sources/document.ts'
import { OMISSION } from '../../../sources/evidence/quotable.ts'
import { findQuotation } from '../../../sources/evidence/quotation.ts'
import { blockAt, quoteOf } from '../../../sources/quoting.ts'
import type { Layout } from '../../../vault/layout.ts'
import type { Reading } from '../../inventory/reading.ts'
import { marksIn, type Excerpt } from '../../inventory/text/paragraphs.ts'
import { gapsIn, type Passage } from '../../inventory/text/passages.ts'

/** The source that is quoted, and the vault that its crops go to. */
export interface Quoting {
  document: SourceDocument
  layout: Layout
}

export type QuotedReading = Reading & Quoting

/** A stretch of a paragraph, and what is written in its place. */
export interface Replacement extends Span {
  text: string
}

/** A passage as a footnote quotes it. */
export interface Quotation {
  place: number
  words: string
  /** The place of the first notation that it can neither quote nor show, if any. */
  gapPlace: number | null
}

export function quotationOf(passage: Passage, quoting: Quoting): Quotation {
  const placeAt = ({ paragraph }: Excerpt, offset: number): number =>
    quoting.document.placeOf(blockAt(paragraph, offset))
  const plain = (excerpt: Excerpt): string =>
    rewrite(excerpt, omissionsIn(excerpt, quoting), (start, end) =>
      excerpt.paragraph.text.slice(start, end),
    )

  const [lead] = passage
  const opening = gapsIn(lead).find(({ start }) => start === lead.start)
  const gaps = passage.flatMap((excerpt) =>
    omissionsIn(excerpt, quoting).flatMap(({ start, text }) =>
      text === OMISSION ? placeAt(excerpt, start) : [],
    ),
  )
  return {
    place: placeAt(lead, opening ? opening.end + 1 : lead.start),
    words: passage
      .filter(({ paragraph }) => paragraph.type !== 'figure')
      .map((each, at) => (at > 0 && each.followsGap ? `${OMISSION} ` : '') + plain(each))
      .join(' '),
    gapPlace: gaps[0] ?? null,
  }
}

/** Whether the gate will find it: a passage may run over more pages than a citation can. */
export function isQuotable(passage: Passage, quoting: Quoting): boolean {
  const { place, words } = quotationOf(passage, quoting)
  return findQuotation(quoting.document, place, words) !== null
}

/** What may not be quoted becomes its crop or `[…]`, and the marks of the source's own footnotes go. */
export function omissionsIn(excerpt: Excerpt, { layout, document }: Quoting): Replacement[] {
  const gaps = gapsIn(excerpt).map((gap) => {
    const shown = quoteOf(layout, document, excerpt.paragraph, gap)
    return { ...gap, text: shown.includes(OMISSION) ? OMISSION : shown }
  })
  return [...gaps, ...marksIn(excerpt, 'note').map((mark) => ({ ...mark, text: '' }))]
}

/** The excerpt with its replacements made. Of two that overlap, the one listed first stands. */
export function rewrite(
  excerpt: Excerpt,
  replacements: Replacement[],
  between: (start: number, end: number) => string,
): string {
  const standing = replacements.filter(({ start, end }, index) =>
    replacements.slice(0, index).every((other) => other.end <= start || end <= other.start),
  )

  let text = ''
  let at = excerpt.start
  for (const replacement of standing.sort((first, second) => first.start - second.start)) {
    text += between(at, replacement.start) + replacement.text
    at = replacement.end
  }
  return text + between(at, excerpt.end)
}
