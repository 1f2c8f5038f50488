import {
  type Block,
  type BlockType,
  type Mark,
  overlaps,
  type Span,
  type Window,
} from '../../../contract/document.ts'
import { flowOf, jointAfter } from '../../../convert/structure/paragraphs.ts'
import { unquotable } from '../../../sources/evidence/quotable.ts'
import { blockAt, type Joined } from '../../../sources/quoting.ts'
import type { ServedWindow } from '../../round.ts'
import type { Language } from '../language.ts'
import { labelOf, type Label } from './labels.ts'
import { commonWordsIn, sentenceSpans } from './sentences.ts'

/** A block, joined with those that carry it on after a page or column break. */
export interface Paragraph extends Joined {
  marks: Mark[]
  /** Its first block. */
  block: Block
  window: Window
  zone: 'body' | 'glossary' | 'index' | 'skipped'
  label: Label | null
  /** The label of the definition, theorem or exercise that it is the opening text of. */
  environment: Label | null
  sentences: Excerpt[]
  /** Its position in reading order. */
  order: number
  /** The paragraph that is read next. Footnotes, captions and floating figures are stepped over. */
  next: Paragraph | null
  previous: Paragraph | null
}

export interface Excerpt extends Span {
  paragraph: Paragraph
  text: string
  /** In a passage, some text before it was left out. */
  followsGap?: boolean
}

const FLOATING: BlockType[] = ['footnote', 'figure', 'caption']
const SOFT_HYPHEN_AT_END = /\u00ad$/
/** "3.3.1 References" is a topic, since a bibliography is neither a first section nor a subsection. */
const IN_MID_CHAPTER = /^\d+\.(?:1\s|\d+\.\d)/
export const PROSE: BlockType[] = ['text', 'list']

/** `drawings` are the figures that do not float. */
export function paragraphsOf(
  served: ServedWindow[],
  language: Language,
  drawings = new Set<Block>(),
): Paragraph[] {
  const paragraphs: Paragraph[] = []
  const lastOfType = new Map<string, Paragraph>()
  const pages = new Set(served.flatMap(({ blocks }) => blocks.map(({ page }) => page)))

  for (const { window, blocks } of served) {
    for (const block of blocks.filter((own) => drawings.has(own) || !FLOATING.includes(own.type))) {
      const begun = block.continues ? lastOfType.get(flowOf(block)) : undefined
      if (begun && isAdjacent(begun, block)) {
        carryOn(begun, block)
        continue
      }

      const paragraph = paragraphOf(block, window, paragraphs.length, language)
      const previous = paragraphs.at(-1)
      if (previous && follows(previous, block, pages)) {
        previous.next = paragraph
        paragraph.previous = previous
      }
      paragraphs.push(paragraph)
      lastOfType.set(flowOf(block), paragraph)
    }
  }

  const commonWords = commonWordsIn(paragraphs)
  for (const paragraph of paragraphs) readProse(paragraph, language, commonWords)
  return paragraphs
}

export function excerptOf(paragraph: Paragraph, start = 0, end = paragraph.text.length): Excerpt {
  return { paragraph, start, end, text: paragraph.text.slice(start, end) }
}

export function byReadingOrder(first: Excerpt, second: Excerpt): number {
  return first.paragraph.order - second.paragraph.order || first.start - second.start
}

/** The sentence that some words of running text are in. */
export function sentenceOf(words: Excerpt): Excerpt {
  return words.paragraph.sentences.find(({ end }) => end >= words.end) ?? words
}

/** The marks of these kinds that touch an excerpt, cut to fit it. */
export function marksIn(excerpt: Excerpt, ...kinds: Mark['kind'][]): Mark[] {
  const marks = excerpt.paragraph.marks.filter(({ kind }) => kinds.includes(kind))
  return cutToFit(marks, excerpt).sort((first, second) => first.start - second.start)
}

export function unquotableIn(excerpt: Excerpt): Mark[] {
  const gaps = unquotable(excerpt.paragraph)
  // A formula that is only drawn is a gap of no length.
  return excerpt.paragraph.type === 'formula' ? gaps : cutToFit(gaps, excerpt)
}

function cutToFit(marks: Mark[], span: Span): Mark[] {
  return marks
    .filter((mark) => overlaps(mark, span))
    .map((mark) => ({
      ...mark,
      start: Math.max(mark.start, span.start),
      end: Math.min(mark.end, span.end),
    }))
}

/** A heading without its number: `2.1 Sets`, `Chapter 3: Sets` and `第三章 集合` name the same. */
export function withoutNumber(heading: string): string {
  const number =
    /^(?:第\s*\S{1,4}\s*[章节讲部]分?|(?:\p{L}+ |\p{Lu}\p{Ll}{3,}|§\s*)?\d+(?:\.\d+)*[.:]?(?=\s)|(?:\p{L}+ )?(?:[A-Z]|[IVX]+)(?:(?:\.\d+)+|[.:])(?=\s))[\s:：–—-]*/u
  return heading.replace(number, '').trim() || heading
}

function paragraphOf(block: Block, window: Window, order: number, language: Language): Paragraph {
  return {
    type: block.type,
    text: block.text,
    marks: [...(block.marks ?? [])],
    block,
    pieces: [{ start: 0, block }],
    window,
    zone: zoneOf(block, window, language),
    label: null,
    environment: null,
    sentences: [],
    order,
    next: null,
    previous: null,
  }
}

/** A scope may leave out the pages between two blocks. */
function isAdjacent(paragraph: Paragraph, block: Block): boolean {
  return block.page - blockAt(paragraph, Infinity).page <= 1
}

/** The text goes on after pages that hold only figures, but not after any that were left out. */
function follows(previous: Paragraph, block: Block, pages: Set<number>): boolean {
  let page = blockAt(previous, Infinity).page + 1
  while (page < block.page && pages.has(page)) page++
  return page >= block.page
}

function carryOn(paragraph: Paragraph, block: Block): void {
  const joint = jointAfter(blockAt(paragraph, Infinity))
  const head = paragraph.text.replace(SOFT_HYPHEN_AT_END, '') + joint
  const start = head.length
  paragraph.text = head + block.text
  paragraph.pieces.push({ start, block })
  for (const mark of block.marks ?? []) {
    paragraph.marks.push({ ...mark, start: mark.start + start, end: mark.end + start })
  }
}

function zoneOf(block: Block, window: Window, { sections }: Language): Paragraph['zone'] {
  if (window.matter === 'index') return 'index'

  const path = block.type === 'heading' ? [...block.heading_path, block.text] : block.heading_path
  const headings = path.map(withoutNumber)
  if (headings.slice(-2).some((heading) => sections.glossary.test(heading))) return 'glossary'

  const isAside = headings.some(
    (heading, at) =>
      sections.exercises.test(heading) ||
      (sections.aside.test(heading) && !IN_MID_CHAPTER.test(path[at]!)),
  )
  return isAside || window.matter !== 'body' ? 'skipped' : 'body'
}

function readProse(paragraph: Paragraph, language: Language, commonWords: Set<string>): void {
  if (paragraph.zone === 'skipped' || paragraph.zone === 'index') return

  const isProse = PROSE.includes(paragraph.type)
  if (isProse || paragraph.type === 'heading') paragraph.label = labelOf(paragraph, language)
  paragraph.environment = paragraph.label ?? paragraph.environment

  const { label, next } = paragraph
  const standsAlone = label?.end === paragraph.text.length
  if (standsAlone && next) next.environment = label
  if (!isProse || paragraph.environment?.kind === 'exercise') return

  paragraph.sentences = sentenceSpans(
    paragraph,
    paragraph.label?.end ?? 0,
    language,
    commonWords,
  ).map(({ start, end }) => excerptOf(paragraph, start, end))
}
