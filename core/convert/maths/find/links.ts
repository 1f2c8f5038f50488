import { isLeaf, isTall, textOf } from '../atom.ts'
import { BIG_OPERATOR, INTEGRAL, isFunctionName } from '../signs.ts'
import { GAP_EMS, isProse, type Item } from './items.ts'
import { isMaths, isMathsSign, isVariable } from './roles.ts'
import { isForeign, type Typography } from './typography.ts'

const MAPS_TO = /^[→⟶↦⟼↪↠]$/
const IMPLICATION = /^[⟹⟸⟺]$/

/** Whether an item and the one before it are in the same formula, if either is in one. */
export function areLinked(
  items: Item[],
  at: number,
  isBracketed: boolean,
  typography: Typography,
): boolean {
  const [left, right] = [items[at - 1]!, items[at]!]
  if (isProse(left) || isProse(right) || right.gap === Infinity) return false
  if (right.opensLine) {
    return left.role === 'operator'
      ? textOf(left.atom) !== ':'
      : left.role === 'comma' && isBracketed
  }
  // A colon that follows closely is the sentence's.
  if (textOf(right.atom) === ':' && right.gap < GAP_EMS.thin && !isDefining(items, at))
    return isBracketed || namesMap(items, at)
  return right.gap < widestGap(items, at, isBracketed, typography)
}

function widestGap(
  items: Item[],
  at: number,
  isBracketed: boolean,
  typography: Typography,
): number {
  const [left, right] = [items[at - 1]!, items[at]!]
  if (right.role === 'comma' || right.role === 'postfix') return GAP_EMS.bullet
  if (left.role === 'comma') {
    const { font, italic } = left.atom.glyphs[0]!
    const isOwn = !italic && (font.math || isForeign(font, typography) || isBracketed)
    return isOwn ? GAP_EMS.quad : GAP_EMS.loose
  }
  // An implication and a modulus are set off by more than any other sign is.
  if ([left, right].some(({ atom }) => IMPLICATION.test(textOf(atom)))) return GAP_EMS.quad
  if (right.role === 'open' && textOf(items[at + 1]?.atom) === 'mod') return GAP_EMS.quad
  if (left.role === 'operator' || BIG_OPERATOR.test(textOf(left.atom))) return GAP_EMS.operator
  if (right.role === 'operator') {
    // A sign that is spaced before and not after starts a new formula, as in "at 5 −x".
    const next = items[at + 1]
    const isPrefix = !!next && next.gap < GAP_EMS.none / 2 && !isDefining(items, at)
    return isPrefix && !isSure(left) ? GAP_EMS.loose : GAP_EMS.operator
  }
  if (left.role === 'open' || right.role === 'close' || left.role === 'bar' || right.role === 'bar')
    return GAP_EMS.wide
  if (right.role === 'open' && !isTall(right.atom) && !isTall(left.atom)) return GAP_EMS.loose

  const isBuilt = isTall(left.atom) || !isLeaf(left.atom)
  const isApplied = isFunctionName(textOf(left.atom)) && !isProse(items[at - 2])
  const isArticle = /^[aAI]$/.test(textOf(left.atom)) && !isMaths(left.atom)
  const isParted = isArticle || (right.isWordSpace && !isFunctionName(textOf(left.atom)))
  const areSymbols = (isApplied || isSure(left)) && isSure(right) && !isParted
  const isWithin = isBracketed || isBuilt || areSymbols || isDifferential(items, at)
  return isWithin ? GAP_EMS.wide : GAP_EMS.loose
}

/** Whether an item is the d that ends an integral, whose space may be as wide as a word's. */
function isDifferential(items: Item[], at: number): boolean {
  if (!/^d[a-z]?$/.test(textOf(items[at]!.atom))) return false
  const start = items
    .slice(0, at)
    .findLast((item) => isProse(item) || INTEGRAL.test(textOf(item.atom)))
  return start !== undefined && !isProse(start)
}

/** Whether a colon stands between a map's name and its arrow, where it is set as close as a sentence's. */
function namesMap(items: Item[], colon: number): boolean {
  const end = items.findIndex(
    (item, at) => at > colon && (isProse(item) || item.gap > GAP_EMS.quad),
  )
  const after = items.slice(colon + 1, end < 0 ? undefined : end)
  return isSure(items[colon - 1]!) && after.some(({ atom }) => MAPS_TO.test(textOf(atom)))
}

/** Whether an item is a half of `:=` or `=:`. */
function isDefining(items: Item[], at: number): boolean {
  return [at, at + 1].some(
    (second) =>
      /^(?::=|=:)$/.test(textOf(items[second - 1]?.atom) + textOf(items[second]?.atom)) &&
      items[second]!.gap < GAP_EMS.none,
  )
}

/** As opposed to a number, which a sentence may hold too. */
function isSure({ atom, role }: Item): boolean {
  return isMaths(atom) || isVariable(atom) || isMathsSign(atom) || role === 'close'
}
