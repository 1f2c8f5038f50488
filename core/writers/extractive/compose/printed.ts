import { blockMarkdown } from '../../../convert/block-markdown.ts'
import { escapeMarkdown } from '../../../markdown/escape.ts'
import { boxesOf, cropEmbeds } from '../../../sources/crops.ts'
import { OMISSION, unquotable } from '../../../sources/evidence/quotable.ts'
import { picturePath } from '../../../sources/pictures.ts'
import type { Paragraph } from '../../inventory/text/paragraphs.ts'
import type { WritingRound } from '../../round.ts'

/** Figures, printed tables and doubtful code are shown as printed, since no check proves their layout. */
export function shownAsBlock(
  { document, staging: { vault } }: WritingRound,
  paragraph: Paragraph,
): string | null {
  const { type, pieces } = paragraph
  const isDoubtful = unquotable(paragraph).length > 0
  if (type !== 'figure' && type !== 'table' && !(type === 'code' && isDoubtful)) return null

  const shown = pieces.map(({ block }) => {
    const whole = { kind: 'math' as const, start: 0, end: 0, boxes: block.bbox ? [block.bbox] : [] }
    const boxes = boxesOf(document, block, whole)
    if (boxes.length > 0) return cropEmbeds(vault.layout, document, block.page, boxes)
    const picture = picturePath(vault, document, block)
    if (picture) return `![[${picture}]]`
    if (type === 'table' && !isDoubtful) return blockMarkdown(block)
    return escapeMarkdown(OMISSION)
  })
  return shown.join('\n\n')
}
