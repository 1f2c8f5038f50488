import type { Block } from '../../../contract/document.ts'
import type { Language } from '../language.ts'

const PROSE: Block['type'][] = ['text', 'list']

/**
 * The pictures that are part of a sentence, as a displayed formula is: "…such that the diagram
 * commutes". They have no caption, and the words just before them lead into them.
 */
export function drawingsIn(blocks: Block[], { showsPicture }: Language): Set<Block> {
  const flow = blocks.filter(({ type }) => type !== 'footnote')
  return new Set(
    flow.filter(({ type, bbox, asset }, at) => {
      if (type !== 'figure' || !(bbox || asset)) return false
      const before = flow[at - 1]
      const after = flow.slice(at).find((block) => block.type !== 'figure')
      const isLedInto = before && PROSE.includes(before.type) && showsPicture.test(before.text)
      return isLedInto && after?.type !== 'caption' && !after?.continues
    }),
  )
}
