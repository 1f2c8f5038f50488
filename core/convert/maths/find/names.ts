import { hasScripts, isTall, textOf } from '../atom.ts'
import { GAP_EMS, isAmongItalics, isProse, type Item } from './items.ts'
import { isMaths, type Role } from './roles.ts'
import { isForeign, isSansAmongSerif, type Typography } from './typography.ts'

/** More letters than this are seldom a product of variables. */
const LONGEST_PRODUCT = 3
const THIN_SPACE_EMS = 1 / 6
/** As in "the nth term". */
const SUFFIX = /^(?:th|st|nd|rd|s)$/

/** One side of a word: what stands there, how far off, and how far off what comes after that. */
interface Side {
  item: Item | undefined
  gap: number
  nextGap: number
}

/** Whether a word is set as maths sets a name: tight against a symbol, or as an operator's side. */
export function isIdentifier(items: Item[], at: number, typography: Typography): boolean {
  const { atom } = items[at]!
  if (hasScripts(atom) && isMaths(atom)) return true

  const gapAt = (index: number): number => items[index]?.gap ?? Infinity
  const left = { item: items[at - 1], gap: gapAt(at), nextGap: gapAt(at - 1) }
  const right = { item: items[at + 1], gap: gapAt(at + 1), nextGap: gapAt(at + 2) }
  if (isProse(left.item) && isProse(right.item)) return false

  const text = textOf(atom)
  const { font, italic, bold } = atom.glyphs[0]!
  const isShort = text.length <= LONGEST_PRODUCT && (italic || !SUFFIX.test(text))
  const isProduct = isShort && (italic || bold)
  // In a tight line a space is as narrow as a thin one, so a word of the text's own must touch.
  const isTextWord =
    /^[a-z]{2,}$/.test(text) && (italic ? isAmongItalics(items, at) : !isForeign(font, typography))
  const touches = ({ item, gap }: Side, mayBeThin: boolean, bracket: Role): boolean =>
    gap < (mayBeThin ? GAP_EMS.thin : GAP_EMS.none) &&
    (['operand', 'bar', bracket].includes(item!.role) || isTall(item!.atom))
  if (touches(right, !isTextWord || Math.abs(right.gap - THIN_SPACE_EMS) < GAP_EMS.same, 'open'))
    return true
  if (touches(left, !isTextWord, 'close') && (isShort || font.mono)) return true
  if ([left, right].some((side) => isQuotient(side, isShort))) return true
  if (isProduct && [left, right].every(({ item, gap }) => !isProse(item) && gap < GAP_EMS.loose))
    return true

  const isSetApart =
    font.mono ||
    font.math ||
    (italic
      ? isShort && !isAmongItalics(items, at)
      : !bold &&
        (isForeign(font, typography) ||
          (/^\p{Lu}/u.test(text) && isSansAmongSerif(font, typography))))
  const isOperand = (near: Side, far: Side): boolean =>
    isOperator(near) &&
    (isSetApart ||
      (bold && isShort && near.gap > GAP_EMS.none && near.item!.atom.glyphs[0]!.font !== font) ||
      (typography.hasMathsFont && isSpacedAsMaths(near, far) && !isInPhrase(text, far)))
  return isOperand(left, right) || isOperand(right, left)
}

/** A slash of the text also parts words, as in "and/or". */
function isQuotient({ item, gap }: Side, isShort: boolean): boolean {
  return (
    textOf(item?.atom) === '/' && gap < GAP_EMS.thin && (isShort || item!.atom.glyphs[0]!.font.math)
  )
}

function isOperator({ item, gap }: Side): boolean {
  return item?.role === 'operator' && !/[:/]/.test(textOf(item.atom)) && gap < GAP_EMS.operator
}

/** Maths puts the same space on both sides of an operator, and it is not the space of the words. */
function isSpacedAsMaths(near: Side, far: Side): boolean {
  return (
    Math.abs(near.gap - near.nextGap) < GAP_EMS.same &&
    Math.abs(near.gap - far.gap) > GAP_EMS.same &&
    !near.item!.isWordSpace
  )
}

/** In "p = the share of voters" the formula ends at the sign. */
function isInPhrase(text: string, far: Side): boolean {
  return /^\p{Ll}{2,}$/u.test(text) && far.item?.role === 'name' && far.gap < GAP_EMS.operator
}
