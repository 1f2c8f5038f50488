import { FIGURE_EMBED } from '../markdown/figures.ts'
import { splitSentences } from '../markdown/sentence-breaks.ts'
import type { SourceDocument } from '../sources/document.ts'
import { findQuotation } from '../sources/evidence/quotation.ts'
import type { Premises } from './support.ts'

/** On each side of the quotation. */
const CONTEXT_CHARACTERS = 300

export interface Quotation {
  document: SourceDocument
  place: number
  quote: string
}

export function premisesOf(quotations: Quotation[]): Premises {
  return {
    quotation: quotations.map(({ quote }) => quote.replace(FIGURE_EMBED, '[…]')).join(' '),
    inContext: [...new Set(quotations.map(inContext))].join(' '),
  }
}

function inContext({ document, place, quote }: Quotation): string {
  const spans = findQuotation(document, place, quote)
  if (!spans) return quote
  const paragraphs = [...Map.groupBy(spans, ({ block }) => block)].map(([{ text }, own]) => {
    const [from, to] = [own[0]!.start - CONTEXT_CHARACTERS, own.at(-1)!.end + CONTEXT_CHARACTERS]
    return splitSentences(text)
      .filter(({ start, end }) => end > from && start < to)
      .map((sentence) => sentence.text)
      .join('')
  })
  const heading = spans[0]!.block.heading_path.at(-1)
  return [...(heading ? [`${heading}.`] : []), ...paragraphs].join(' ')
}
