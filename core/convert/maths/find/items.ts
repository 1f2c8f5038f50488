import { BULLET } from '../../page/cues.ts'
import { median } from '../../page/lines.ts'
import { type Atom, gapBetween, type Row, textOf } from '../atom.ts'
import { type Role, roleOf } from './roles.ts'

/** An atom in the stream of a page's lines. */
export interface Item {
  atom: Atom
  role: Role
  /** Before it, in ems. */
  gap: number
  /** It starts a line. Its gap is then infinite unless the line carries on from the one before. */
  opensLine: boolean
  /** Its gap is the same as those between the line's words. */
  isWordSpace: boolean
}

export const GAP_EMS = {
  /** Gaps that differ by less are the same. */
  same: 0.02,
  /** A space is narrower by this beside a letter of another font. */
  kern: 0.03,
  /** And by this before a letter that its font sets off to the left. */
  overhang: 0.06,
  none: 0.1,
  /** A thin space, but not a space between words. */
  thin: 0.185,
  /** The same after a kern or a script. */
  loose: 0.23,
  space: 0.25,
  /** Wider than the space after an operator that opens a line. */
  bullet: 0.33,
  /** Between things that can only be maths. */
  wide: 0.5,
  operator: 0.8,
  quad: 1.3,
}

export const isProse = (item: Item | undefined): boolean =>
  item?.role === 'name' || item?.role === 'prose'

export function itemsOf(row: Row, carriesOn: boolean): Item[] {
  const items = row.map((atom, at) => ({
    atom,
    role: roleOf(atom),
    gap: at > 0 ? gapBetween(row[at - 1]!, atom) : carriesOn ? GAP_EMS.wide : Infinity,
    opensLine: at === 0,
    isWordSpace: false,
  }))
  const [first, second] = items
  if (second && second.gap > GAP_EMS.bullet && BULLET.test(textOf(first!.atom)))
    first!.role = 'prose'
  for (const at of items.keys()) if (endsLabel(items, at)) items[at]!.role = 'prose'
  markWordSpaces(items)
  return items
}

/** The number of a label such as "Ax.3" is no term of the formula that follows it. */
function endsLabel(items: Item[], at: number): boolean {
  const [number, stop] = [items[at]!, items[at - 1]]
  return (
    number.atom.kind === 'number' &&
    items[at - 2]?.role === 'name' &&
    textOf(stop!.atom) === '.' &&
    Math.max(number.gap, stop!.gap) < GAP_EMS.none
  )
}

/** A tight line's spaces may be as narrow as a thin space, and are spaces all the same. */
function markWordSpaces(items: Item[]): void {
  const isName = (at: number): boolean => items[at]?.role === 'name'
  const isWordBy = (word: number, other: number): boolean =>
    isName(word) &&
    (isName(other) ||
      (items[other]?.atom.kind === 'number' && textOf(items[word]!.atom).length > 3))
  const spaces = items.filter(
    ({ gap }, at) => (isWordBy(at, at - 1) || isWordBy(at - 1, at)) && gap > GAP_EMS.none / 2,
  )
  if (spaces.length === 0) return

  const space = median(spaces.map(({ gap }) => gap))
  items.forEach((item, at) => {
    item.isWordSpace = Math.abs(item.gap - space) < GAP_EMS.same / 2
    const followsWord = item.role === 'operand' && textOf(items[at - 1]?.atom).length > 1
    const slack = followsWord ? GAP_EMS.overhang : GAP_EMS.kern
    const isByWord = item.gap > space - slack && (isName(at) || isName(at - 1))
    if (item.isWordSpace || isByWord) item.gap = Math.max(item.gap, GAP_EMS.space)
  })
}

export function isAmongItalics(items: Item[], at: number): boolean {
  return [items[at - 1], items[at + 1], items[at + 2]].some(
    (item) =>
      item?.atom.kind === 'word' && item.atom.text.length > 1 && item.atom.glyphs[0]!.italic,
  )
}
