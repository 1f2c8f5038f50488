import { type Atom, hasScripts, textOf } from '../atom.ts'
import { RELATION } from '../signs.ts'
import { GAP_EMS, isAmongItalics, type Item } from './items.ts'
import { isMaths, isMathsSign, isVariable } from './roles.ts'
import { isForeign, type Typography } from './typography.ts'

/** Whether some linked items are a formula, and not a date, a page range or a piece of code. */
export function isFormula(span: Item[], typography: Typography): boolean {
  const { hasMathsFont } = typography
  const atoms = span.map(({ atom }) => atom)
  if (isQuantity(atoms)) return false
  if (atoms.some(isMaths)) return true
  if (span.length < 2) return false

  const operands = atoms.filter(({ kind }) => kind !== 'sign')
  const fontOf = ({ glyphs }: Atom): unknown => glyphs[0]?.font
  if (operands.length > 0 && operands.every(({ glyphs }) => glyphs[0]?.font.mono)) return false
  if (atoms.some(isMathsSign)) return true

  const hasOperator = span.some(
    ({ role, atom }) => role === 'operator' && !/[:/]/.test(textOf(atom)),
  )
  const isOneFont = atoms.every((atom) => fontOf(atom) === fontOf(atoms[0]!))
  // Upright signs that touch, in a font of the text, spell a name such as C++.
  const isName = span.every(
    ({ atom, gap }, at) => !atom.glyphs[0]?.italic && (at === 0 || gap < GAP_EMS.none),
  )
  if (isOneFont && isName) return false
  const hasNotation = span.some(
    ({ role }, at) =>
      role === 'bar' || role === 'postfix' || (role === 'open' && (at > 0 || span.length > 4)),
  )
  if (atoms.some((atom) => isVariable(atom) && (hasMathsFont || atom.glyphs[0]?.italic)))
    return hasOperator || (!isOneFont && (hasNotation || (hasMathsFont && operands.length > 1)))

  // Numbers alone are maths where their signs come from a font that the text does not use.
  if (!hasMathsFont || isOneFont || operands.length < 2) return false
  const isOwnSign = ({ kind, glyphs: [glyph] }: Atom): boolean =>
    kind === 'sign' && !!glyph && isForeign(glyph.font, typography)
  return (
    atoms.some((atom) => RELATION.test(textOf(atom))) ||
    (atoms.some(isOwnSign) && (hasOperator || hasNotation))
  )
}

/** Such as "20 μL" or "∼7B", which plain text says as well. */
function isQuantity(atoms: Atom[]): boolean {
  const unit = atoms.at(-1)!
  if (unit.kind !== 'word' || isVariable(unit) || unit.glyphs[0]!.italic || atoms.some(hasScripts))
    return false
  return /^[∼≈<>≤≥±−]?[\d.,]*μ?$/.test(
    atoms
      .slice(0, -1)
      .map((atom) => textOf(atom) || '?')
      .join(''),
  )
}

/** An italic letter among upright words, on a page whose variables are such letters. */
export function isLoneVariable(
  items: Item[],
  at: number,
  { hasTextVariables }: Typography,
): boolean {
  const { atom } = items[at]!
  const [glyph] = atom.glyphs
  if (!hasTextVariables || !isVariable(atom) || !glyph?.italic || glyph.bold) return false
  // The letters of "i.e." have italic stops, and those of an acronym touch other letters.
  const isItalicSign = (item: Item | undefined): boolean =>
    item?.atom.kind === 'sign' && item.atom.glyphs[0]?.italic === true && item.atom.text !== ','
  return !isAmongItalics(items, at) && ![items[at - 1], items[at + 1]].some(isItalicSign)
}
