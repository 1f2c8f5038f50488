import type { Block } from '../../../contract/document.ts'
import type { Language } from '../language.ts'
import { PROSE } from './paragraphs.ts'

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
      if (!before || !PROSE.includes(before.type) || !showsPicture.test(before.text)) return false
      const after = flow.slice(at).find((block) => block.type !== 'figure')
      return after?.type !== 'caption' && !after?.continues
    }),
  )
}
