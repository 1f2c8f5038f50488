import { Cite } from '../../contract/content.ts'
import type { Block, Mark, Span } from '../../contract/document.ts'
import { shown } from '../../gate/rule.ts'
import { splitSentences } from '../../markdown/sentence-breaks.ts'
import { foldForSearch } from '../../markdown/words.ts'
import { cite, type Footnote } from '../../sources/citations.ts'
import type { SourceDocument } from '../../sources/document.ts'
import { OMISSION, unquotable, withWholeFormulas } from '../../sources/evidence/quotable.ts'
import { findQuotation } from '../../sources/evidence/quotation.ts'
import { alone, cropsFor, quoteOf, type Joined } from '../../sources/quoting.ts'
import { joinContinued, jointAfter } from '../../convert/structure/paragraphs.ts'
import type { Vault } from '../../vault/vault.ts'

const WORDS = new Intl.Segmenter(undefined, { granularity: 'word' })
const LONGEST_QUOTATION = 500
const HINT_CHARACTERS = 160
/** Fewer words than this could be anywhere, so they are looked for only in the cited block. */
const WORDS_TO_LOOK_ELSEWHERE = 4

/** A citation that core has made or checked. */
export interface Cited {
  footnote: Footnote
  document: SourceDocument
  place: number
  /** The block that it starts in, unless it was taken over from a page. */
  block?: string
  /** For a formula that was not read exactly: the embeds of its crop. */
  crop?: string
}

export interface Objection {
  code: string
  message: string
}

/** A block's text with that of the blocks that continue it. */
interface Paragraph extends Joined {
  marks: Mark[]
}

export interface CiterOptions {
  /** The blocks that the writer was shown. */
  blocks: Block[]
  /** Whether it was shown this place as it looks. */
  hasSeen(place: number): boolean
  /** Citations that pages already have, by their ids. */
  existing?: Map<string, Cited>
}

/** Turns a writer's pointer into a citation. The writer's own words never become the quotation. */
export class Citer {
  readonly #vault: Vault
  readonly #document: SourceDocument
  readonly #options: CiterOptions
  readonly #paragraphs = new Map<string, Paragraph>()

  constructor(vault: Vault, document: SourceDocument, options: CiterOptions) {
    this.#vault = vault
    this.#document = document
    this.#options = options
    for (const blocks of joinContinued(options.blocks)) {
      const paragraph = paragraphOf(blocks)
      for (const { id } of blocks) this.#paragraphs.set(id, paragraph)
    }
  }

  /** What a citation may name. */
  get ids(): string[] {
    const { blocks, existing = new Map<string, Cited>() } = this.#options
    return [
      ...blocks.filter((block) => !this.#isLabel(block)).map(({ id }) => id),
      ...existing.keys(),
    ]
  }

  cite({ block: named, words }: Cite): Cited | Objection {
    const id = named.replace(/[[\]^\s]/g, '')
    const existing = this.#options.existing?.get(id)
    if (existing) return existing

    const paragraph = this.#paragraphs.get(id)
    const part = paragraph?.pieces.find(({ block }) => block.id === id)
    if (part && this.#isLabel(part.block)) {
      const message = `Block ${id} is a heading, which supports no claim. Cite a sentence under it.`
      return { code: 'citation-invalid', message }
    }
    const sought = tokensOf(words.replace(/(…|\.\.\.).*/s, '')).map(({ word }) => word)
    if (part && isPictorial(part.block)) {
      const visual = this.#visual(part.block)
      if ('footnote' in visual || part.block.type !== 'table') return visual
    }

    const whole = part && { start: part.start, end: part.start + part.block.text.length }
    const span = paragraph && (sought.length > 0 ? findWords(paragraph.text, sought) : whole)
    if (paragraph && part && span) return this.#quote(paragraph, span) ?? this.#visual(part.block)
    const [elsewhere] = sought.length >= WORDS_TO_LOOK_ELSEWHERE ? this.find(words) : []
    if (elsewhere) return elsewhere
    return paragraph
      ? {
          code: 'quote-not-in-source',
          message: `${shown(words)} is not in block ${id}. Copy its words exactly. Its nearest sentence is: ${nearestSentence(paragraph.text, sought)}`,
        }
      : {
          code: 'citation-invalid',
          message: `${shown(id)} is not a block that was shown. Cite one by its id.`,
        }
  }

  /** The citations that these words would give, in any block. */
  find(words: string): Cited[] {
    const sought = tokensOf(words).map(({ word }) => word)
    return [...new Set(this.#paragraphs.values())].flatMap((paragraph) => {
      if (this.#isLabel(paragraph.pieces[0]!.block)) return []
      const folded = foldForSearch(paragraph.text)
      const span =
        sought.every((word) => folded.includes(word)) && findWords(paragraph.text, sought)
      return (span && this.#quote(paragraph, span)) || []
    })
  }

  /** A slide's title often is its claim. Other headings only name a subject. */
  #isLabel({ type }: Block): boolean {
    return type === 'heading' && this.#document.source.unit !== 'slide'
  }

  #visual(block: Block): Cited | Objection {
    const document = this.#document
    const place = document.placeOf(block)
    if (this.#options.hasSeen(place))
      return {
        footnote: cite(this.#vault, document, place, null),
        document,
        place,
        block: block.id,
        crop: this.#cropOf(block),
      }
    const message = `Block ${block.id} cannot be quoted, and its image was not seen. Cite text instead.`
    return { code: 'citation-invalid', message }
  }

  #cropOf(block: Block): string | undefined {
    const [gap] = block.type === 'formula' ? unquotable(block) : []
    return gap && cropsFor(this.#vault.layout, this.#document, alone(block), gap)
  }

  /** What may be quoted of a span, less what is past the length of a quotation. */
  #shortened(paragraph: Paragraph, { start, end }: Span): string {
    const isLong = end - start > LONGEST_QUOTATION
    const cut = isLong
      ? WORDS.segment(paragraph.text).containing(start + LONGEST_QUOTATION)!.index
      : end
    const kept = withWholeFormulas(paragraph, { start, end: cut })
    const quote = quoteOf(this.#vault.layout, this.#document, paragraph, kept)
    return kept.end >= end || quote.trimEnd().endsWith(OMISSION) ? quote : `${quote} ${OMISSION}`
  }

  /** The sentences that the span touches or, where the gate would not find those, the span alone. */
  #quote(paragraph: Paragraph, span: Span): Cited | null {
    const document = this.#document
    const isProse = !['code', 'table', 'formula'].includes(paragraph.pieces[0]!.block.type)
    for (const { start, end } of [around(paragraph.text, span, isProse), span]) {
      const quote = this.#shortened(paragraph, { start, end })
      const first = paragraph.pieces.findLastIndex((part) => part.start <= start)
      // After notation at the foot of a page, the words that can be quoted begin on the next.
      for (const { block } of paragraph.pieces.slice(first, first + 2)) {
        const place = document.placeOf(block)
        if (findQuotation(document, place, quote))
          return {
            footnote: cite(this.#vault, document, place, quote),
            document,
            place,
            block: block.id,
          }
      }
    }
    return null
  }
}

function isPictorial(block: Block): boolean {
  const { type } = block
  return (
    type === 'figure' || type === 'table' || (type === 'formula' && unquotable(block).length > 0)
  )
}

function paragraphOf(blocks: Block[]): Paragraph {
  const paragraph: Paragraph = { type: blocks[0]!.type, text: '', marks: [], pieces: [] }
  for (const [index, block] of blocks.entries()) {
    if (index > 0) paragraph.text += jointAfter(blocks[index - 1]!)
    const start = paragraph.text.length
    paragraph.pieces.push({ block, start })
    paragraph.text += block.text
    for (const mark of block.marks ?? [])
      paragraph.marks.push({ ...mark, start: mark.start + start, end: mark.end + start })
  }
  return paragraph
}

function tokensOf(text: string): (Span & { word: string })[] {
  return Array.from(
    text.matchAll(/\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}\p{M}\u00AD])+/gu),
    (found) => ({
      word: foldForSearch(found[0]).replaceAll('\u00AD', ''),
      start: found.index,
      end: found.index + found[0].length,
    }),
  )
}

/** Case and punctuation may differ, since the words only point. */
function findWords(text: string, sought: string[]): Span | null {
  const tokens = tokensOf(text)
  const at = tokens.findIndex((_, from) =>
    sought.every((word, step) => tokens[from + step]?.word === word),
  )
  return at < 0 || sought.length === 0
    ? null
    : { start: tokens[at]!.start, end: tokens[at + sought.length - 1]!.end }
}

function nearestSentence(text: string, sought: string[]): string {
  const shared = (sentence: string): number =>
    new Set(tokensOf(sentence).map(({ word }) => word)).intersection(new Set(sought)).size
  const [nearest = ''] = splitSentences(text)
    .map((sentence) => sentence.text.trim())
    .sort((first, second) => shared(second) - shared(first))
  return nearest.slice(0, HINT_CHARACTERS).toWellFormed()
}

/** The whole sentences, or lines, that a span touches. */
function around(text: string, { start, end }: Span, isProse: boolean): Span {
  if (!isProse) {
    const lineEnd = text.indexOf('\n', end)
    return { start: text.lastIndexOf('\n', start) + 1, end: lineEnd < 0 ? text.length : lineEnd }
  }
  const sentences = splitSentences(text)
  const whole = {
    start: sentences.find((sentence) => start < sentence.end)?.start ?? start,
    end: sentences.find((sentence) => end <= sentence.end)?.end ?? end,
  }
  return whole.end - whole.start > LONGEST_QUOTATION ? { start, end: whole.end } : whole
}
