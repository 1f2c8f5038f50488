import type { VaultPath } from '../../../contract/brands.ts'
import type { Span } from '../../../contract/document.ts'
import { codeFence, escapeMarkdown } from '../../../markdown/escape.ts'
import type { Footnote } from '../../../sources/citations.ts'
import { cropEmbeds } from '../../../sources/crops.ts'
import { OMISSION } from '../../../sources/evidence/quotable.ts'
import { blockAt, quoteMarkdown } from '../../../sources/quoting.ts'
import { inlineMarkdown } from '../../../convert/inline-markdown.ts'
import { linkTo } from '../../../contributions/pages/markup.ts'
import type { WritingRound } from '../../round.ts'
import { marksIn, unquotableIn, type Excerpt } from '../../inventory/text/paragraphs.ts'
import { covers, gapsIn, type Passage } from '../../inventory/text/passages.ts'
import type { Linker } from './linker.ts'
import { shownAsBlock } from './printed.ts'
import { omissionsIn, quotationOf, rewrite, type Quoting, type Replacement } from './quotation.ts'

const LIST_INDENT = '    '

export function quotingOf({ document, staging }: WritingRound): Quoting {
  return { document, layout: staging.vault.layout }
}

/** What a page's quotations may link to, and the page itself. */
export interface Links {
  linker: Pick<Linker, 'mentionsIn'>
  from: VaultPath | null
}

export interface Quoted {
  /** The source's words with their citation mark, not yet set in a blockquote. */
  markdown: string
  citation: Footnote
  place: number
  gapPlace: number | null
  /** As Markdown, what a model read in its crops. */
  unchecked: string[]
}

/** Quotes passages for one page, linking each other concept where it is first mentioned. */
export class Quoter {
  readonly #round: WritingRound
  readonly #quoting: Quoting
  readonly #linker: Links['linker'] | null
  readonly #linked: Set<VaultPath>

  /** With no `links`, nothing is linked. */
  constructor(round: WritingRound, links?: Links) {
    this.#round = round
    this.#quoting = quotingOf(round)
    this.#linker = links?.linker ?? null
    this.#linked = new Set(links?.from && [links.from])
  }

  /** `term` is highlighted. */
  quote(passage: Passage, term: Excerpt | null = null): Quoted {
    const { place, words, gapPlace } = quotationOf(passage, this.#quoting)
    if (gapPlace !== null && passage.some(hasUnplacedReading)) return this.#picture(passage, place)

    const isDisplay = (excerpt: Excerpt): boolean => this.#isDisplay(excerpt)
    const citation = this.#round.cite(place, words)
    const marked = Math.max(
      0,
      passage.findLastIndex((excerpt) => !isDisplay(excerpt)),
    )
    const levels = passage.map(levelOf)

    const blocks = passage.map((excerpt, index) => {
      const mark = index === marked ? `[^${citation.id}]` : ''
      if (isDisplay(excerpt)) return this.#display(excerpt) + (mark && `\n\n${mark}`)

      const isMarked = term !== null && covers([excerpt], term)
      const words = this.#inline(excerpt, isMarked ? term : null) + mark
      const text = excerpt.followsGap ? `${escapeMarkdown(OMISSION)} ${words}` : words
      if (excerpt.paragraph.type !== 'list' || passage.length === 1) return text
      // A list starts afresh after other text, where an indented item would be read as code.
      const topLevel = levels[levels.slice(0, index).lastIndexOf(0) + 1]!
      return `${levelOf(excerpt) > topLevel ? LIST_INDENT : ''}- ${text}`
    })
    const markdown = blocks.reduce(
      (all, block, index) => all + jointBefore(passage, index, isDisplay) + block,
    )
    const unchecked = passage.flatMap((excerpt) =>
      unquotableIn(excerpt).flatMap(({ formula }) =>
        formula?.state === 'unchecked' && formula.latex ? `$$${formula.latex}$$` : [],
      ),
    )
    return { markdown, citation, place, gapPlace, unchecked }
  }

  /** One excerpt as Markdown, for a caller that cites it. */
  show(excerpt: Excerpt): string {
    return this.#isDisplay(excerpt) ? this.#display(excerpt) : this.#inline(excerpt, null)
  }

  /** Whether some of it can be neither quoted nor shown. */
  leavesOut(excerpt: Excerpt): boolean {
    return omissionsIn(excerpt, this.#quoting).some(({ text }) => text === OMISSION)
  }

  /** MinerU does not say where in a paragraph its formulas are, so the paragraph is the crop. */
  #picture(passage: Passage, place: number): Quoted {
    const { layout, document } = this.#quoting
    const blocks = passage.flatMap(({ paragraph, start, end }) =>
      [start, end - 1].map((offset) => blockAt(paragraph, offset)),
    )
    const crops = [...new Set(blocks)].flatMap(({ page, bbox }) =>
      bbox ? cropEmbeds(layout, document, page, [bbox]) : [],
    )
    const citation = this.#round.cite(place, null)
    const readings = passage.map(({ paragraph, start, end }) => {
      const marks = paragraph.marks.flatMap(({ formula, start, end }) =>
        formula ? { kind: 'latex' as const, start, end } : [],
      )
      return inlineMarkdown({ text: paragraph.text, marks }, start, end)
    })
    const markdown = `${crops.join(' ')}[^${citation.id}]`
    return { markdown, citation, place, gapPlace: null, unchecked: readings }
  }

  /** Code, a drawing, or a formula that can be shown. One that cannot reads on as a gap in the sentence. */
  #isDisplay(excerpt: Excerpt): boolean {
    const { type } = excerpt.paragraph
    return (
      type === 'code' ||
      type === 'figure' ||
      (type === 'formula' && omissionsIn(excerpt, this.#quoting)[0]?.text !== OMISSION)
    )
  }

  #display(excerpt: Excerpt): string {
    const { paragraph, text } = excerpt
    if (paragraph.type === 'figure') return shownAsBlock(this.#round, paragraph)!
    if (paragraph.type === 'code') return codeFence(text, paragraph.block.marker)
    if (gapsIn(excerpt).length > 0) return this.#inline(excerpt, null)
    return `$$\n${text.replace(/^\$+|\$+$/g, '').trim()}\n$$`
  }

  #inline(excerpt: Excerpt, term: Span | null): string {
    const { text } = excerpt.paragraph
    // The source's own emphasis is left out: on a page it would compete with the highlight.
    const marks = marksIn(excerpt, 'code', 'latex')
    // Before a link or a citation mark, an exclamation mark would make an embed of it.
    const between = (start: number, end: number): string =>
      inlineMarkdown({ text, marks }, start, end).replace(/!$/, '\\!')

    const highlight = term ? [{ ...term, text: `==${between(term.start, term.end)}==` }] : []
    const { document } = this.#quoting
    const omissions = omissionsIn(excerpt, this.#quoting).map((omission) => {
      const place = document.placeOf(blockAt(excerpt.paragraph, omission.start))
      return { ...omission, text: quoteMarkdown(document, place, omission.text) }
    })
    return rewrite(excerpt, [...omissions, ...highlight, ...this.#links(excerpt)], between)
  }

  #links(excerpt: Excerpt): Replacement[] {
    return (this.#linker?.mentionsIn(excerpt) ?? []).flatMap(
      ({ start, end, text, value: path }) => {
        if (this.#linked.has(path)) return []
        this.#linked.add(path)
        return { start, end, text: linkTo({ path, title: text }) }
      },
    )
  }
}

function levelOf({ paragraph }: Excerpt): number {
  return paragraph.type === 'list' ? (paragraph.block.level ?? 1) : 0
}

function hasUnplacedReading(excerpt: Excerpt): boolean {
  return unquotableIn(excerpt).some(
    ({ formula, boxes }) => formula?.state === 'unchecked' && !boxes,
  )
}

function jointBefore(
  passage: Passage,
  index: number,
  isDisplay: (excerpt: Excerpt) => boolean,
): string {
  const pair = passage.slice(index - 1, index + 1)
  const types = pair.map(({ paragraph }) => paragraph.type)
  if (pair.some(isDisplay)) return '\n\n'
  if (types.every((type) => type === 'list')) return '\n'
  return types.includes('formula') && types[1] !== 'list' ? ' ' : '\n\n'
}
