import type { Disagreement } from '../../../contract/arbitration.ts'
import type { ReadBlock } from '../../../contract/document.ts'
import { blockId } from '../../structure/blocks.ts'
import type { Stretch } from './census.ts'
import { foldText } from './matching.ts'

/** A stretch is looked for in so many blocks after the last that was found. */
const REACH = 40

/**
 * The block after which each missing stretch belongs: the one that has the stretch before it. It has
 * none when that is not found in its turn, as the text of a note or a header is not.
 */
export function placesOf(
  missing: Set<Stretch>,
  stretches: Stretch[],
  blocks: ReadBlock[],
): Map<Stretch, Disagreement['follows']> {
  const places = new Map<Stretch, Disagreement['follows']>()
  if (missing.size === 0) return places

  const texts = blocks.map(({ text }) => foldText(text))
  let [at, offset, isFound] = [0, 0, false]
  for (const stretch of stretches) {
    if (missing.has(stretch)) {
      if (isFound) places.set(stretch, { block: blockId(1, at), words: blocks[at]!.text })
      continue
    }
    const key = foldText(stretch.text)
    const placeIn = (text: string, step: number): number => text.indexOf(key, step ? 0 : offset)
    const step = texts.slice(at, at + REACH).findIndex((text, step) => placeIn(text, step) >= 0)
    isFound = step >= 0
    if (!isFound) continue
    offset = placeIn(texts[at + step]!, step) + key.length
    at += step
  }
  return places
}
