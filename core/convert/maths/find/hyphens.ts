import { textOf } from '../atom.ts'
import { HYPHEN } from '../signs.ts'
import { GAP_EMS, type Item } from './items.ts'
import { isMaths } from './roles.ts'
import { isSansAmongSerif, type Typography } from './typography.ts'

/**
 * Takes into a formula each hyphen that has notation on both sides, as the name of the category of
 * R-modules does. One that has a word of the sentence after it, as in "n-dimensional", is left out.
 */
export function takeHyphens(items: Item[], typography: Typography): void {
  if (!typography.hasMathsFont) return
  items.forEach((item, at) => {
    const [left, right] = [items[at - 1], items[at + 1]]
    if (!left || !right || item.role !== 'prose' || textOf(item.atom) !== '-') return
    if (item.gap > GAP_EMS.none || right.gap > GAP_EMS.none || item.atom.kind !== 'sign') return
    const sides = [left, right]
    const isNotation = (side: Item): boolean =>
      isMaths(side.atom) || side.role === 'close' || isSansName(side, typography)
    if (!sides.every(isNotation) || !sides.some(({ atom }) => isMaths(atom))) return

    item.atom.text = HYPHEN
    for (const each of [item, ...sides.filter(({ role }) => role === 'name')]) each.role = 'operand'
  })
}

function isSansName({ atom, role }: Item, typography: Typography): boolean {
  return (
    role !== 'prose' && atom.kind === 'word' && isSansAmongSerif(atom.glyphs[0]!.font, typography)
  )
}
