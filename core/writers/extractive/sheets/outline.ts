import type { PagePart } from '../../../concepts/splice.ts'
import type { Block } from '../../../contract/document.ts'
import { quoteMarkdown } from '../../../sources/quoting.ts'
import { unquotable } from '../../../sources/evidence/quotable.ts'
import type { Reading } from '../../inventory/reading.ts'
import { excerptOf, type Excerpt, type Paragraph } from '../../inventory/text/paragraphs.ts'
import type { Chapter } from './chapters.ts'

export type Body = Omit<PagePart, 'heading'>

interface Placed {
  order: number
  bodies: Body[]
}

/** Sets a page's parts under the source's own headings, of which it shows two levels. */
export function underHeadings(
  { document, isDeck }: Reading,
  { paragraphs }: Chapter,
  placed: Placed[],
): PagePart[] {
  if (isDeck) return underChapters(paragraphs, placed)
  const headings = withoutTitle(
    paragraphs.filter(({ type, block }) => type === 'heading' && !block.aside),
  )
  const [top = 0, second = top] = [...new Set(headings.map(({ block }) => levelOf(block)))].sort()

  let shown: Block | undefined
  return placed.flatMap(({ order, bodies }) => {
    const above = headings.filter((heading) => heading.order <= order).map(({ block }) => block)
    const section = above.findLast((block) => levelOf(block) <= top)
    const heading = section && levelOf(section) === top ? plainTitle(section) : null

    const nearest = above.findLast((block) => levelOf(block) <= second)
    const isNew = nearest && nearest !== section && nearest.text !== shown?.text
    shown = nearest
    const title = isNew && quoteMarkdown(document, document.placeOf(nearest), plainTitle(nearest))
    const opening = title ? [{ markdown: `### ${title}`, citations: [] }] : []
    return [...opening, ...bodies].map((body) => ({ heading, ...body }))
  })
}

/** Ideas are listed there, so that they do not break up a passage. */
export function startOfSection(paragraph: Paragraph, all: Paragraph[]): Excerpt {
  const heading = all.findLast(
    ({ type, block, order }) => type === 'heading' && !block.aside && order <= paragraph.order,
  )
  return excerptOf(heading ?? all[0]!)
}

/** A slide is shown under its own title, so a deck has only its parts for headings. */
function underChapters(paragraphs: Paragraph[], placed: Placed[]): PagePart[] {
  const titles = new Map(paragraphs.map(({ order, window }) => [order, window.chapter_title]))
  const hasParts = new Set(placed.map(({ order }) => titles.get(order))).size > 1
  return placed.flatMap(({ order, bodies }) =>
    bodies.map((body) => ({ heading: hasParts ? titles.get(order)! : null, ...body })),
  )
}

/** A first heading with none beside it is the chapter's title, or that of the part that it opens. */
function withoutTitle(headings: Paragraph[]): Paragraph[] {
  const [first, ...rest] = headings
  const isTitle = first && rest.every(({ block }) => levelOf(block) > levelOf(first.block))
  const isOnly = first && rest.length === 0 && levelOf(first.block) > 1
  return isTitle && !isOnly ? withoutTitle(rest) : headings
}

function levelOf({ level = 1 }: Block): number {
  return level
}

/** A section's heading is plain text, so it has neither LaTeX's signs nor what may be misread. */
export function plainTitle(block: Block): string {
  const sure = unquotable(block).reduceRight(
    (text, { start, end }) => `${text.slice(0, start)}…${text.slice(end)}`,
    block.text,
  )
  const hasLatex = block.marks?.some(({ kind }) => kind === 'latex')
  return (hasLatex ? sure.replace(/\\[a-z]+(?=\{)|[$\\{}]/g, '') : sure).replace(/\s+/g, ' ').trim()
}
