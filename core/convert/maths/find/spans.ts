import { hasScripts, isTall, textOf } from '../atom.ts'
import { RELATION } from '../signs.ts'
import { isFormula, isLoneVariable } from './evidence.ts'
import { takeHyphens } from './hyphens.ts'
import { GAP_EMS, isProse, type Item } from './items.ts'
import { areLinked } from './links.ts'
import { isIdentifier } from './names.ts'
import { isMaths, isMathsSign, isVariable } from './roles.ts'
import { isForeign, type Typography } from './typography.ts'

/** As many atoms of plain words as may stand between a formula's brackets. */
const LONGEST_PHRASE = 24
const WIDEST_GAP_EMS = 2.2

/** The stretches of a stream that are formulas. */
export function findSpans(items: Item[], typography: Typography): Item[][] {
  takeHyphens(items, typography)
  items.forEach((item, at) => {
    if (item.role === 'name' && isIdentifier(items, at, typography)) item.role = 'operand'
  })
  const isMathematical = (span: Item[]): boolean =>
    isFormula(span, typography) ||
    (span.length === 1 && isLoneVariable(items, items.indexOf(span[0]!), typography))

  const spans: Item[][] = []
  for (let first = 0; first < items.length; first++) {
    if (isProse(items[first])) continue
    const end = endOfSpan(items, first, typography)
    spans.push(...withoutProse(items.slice(first, end), typography).filter(isMathematical))
    first = end - 1
  }
  return spans
}

function endOfSpan(items: Item[], first: number, typography: Typography): number {
  const open: number[] = []
  let end = first
  for (;;) {
    const { role } = items[end]!
    if (role === 'open') open.push(end)
    if (role === 'close') open.pop()
    if (++end === items.length) return end
    if (areLinked(items, end, open.length > 0, typography)) continue

    const bracket = open.at(-1)
    const close = bracket === undefined ? -1 : closingOf(items, end)
    if (
      close < 0 ||
      !holdsPhrase(items.slice(first, bracket), items.slice(bracket, close), typography)
    )
      return end
    end = close
  }
}

function closingOf(items: Item[], from: number): number {
  let depth = 0
  for (let at = from; at < Math.min(items.length, from + LONGEST_PHRASE); at++) {
    const { role, gap } = items[at]!
    if (gap > WIDEST_GAP_EMS) break
    if (role === 'open') depth++
    if (role === 'close' && depth-- === 0) return at
  }
  return -1
}

/** Words between brackets are a formula's when the brackets are: a function's, or a maths font's. */
function holdsPhrase(
  before: Item[],
  [bracket, ...inside]: Item[],
  typography: Typography,
): boolean {
  if (isMathsSign(bracket!.atom)) return true
  const head = before.at(-1)?.atom
  if (!head || bracket!.gap > GAP_EMS.thin) return false
  if (isMaths(head) || isVariable(head) || isFormula(before, typography)) return true

  const [isOwnBracket, isOwnName] = [bracket!.atom, head].map(
    ({ glyphs: [glyph] }) => !!glyph && isForeign(glyph.font, typography),
  )
  const hasRelation = inside.some(({ atom }) => RELATION.test(textOf(atom)))
  return isOwnBracket !== isOwnName && (hasRelation || !isOwnName)
}

/** Parts a span at the sentence's own brackets, and takes its punctuation off the ends. */
function withoutProse(span: Item[], typography: Typography): Item[][] {
  const isPunctuation = ({ role, atom }: Item): boolean =>
    role === 'comma' || /^[:/]$/.test(textOf(atom))
  const first = span.findIndex((item) => !isPunctuation(item) && item.role !== 'postfix')
  if (first < 0) return []
  const items = span.slice(first, span.findLastIndex((item) => !isPunctuation(item)) + 1)

  const stray = strayBracket(items)
  if (stray >= 0)
    return [items.slice(0, stray), items.slice(stray + 1)].flatMap((part) =>
      withoutProse(part, typography),
    )
  return isAside(items, typography) ? withoutProse(items.slice(1, -1), typography) : [items]
}

/** The first bracket of the text's own that has no partner in a span, or -1. */
function strayBracket(items: Item[]): number {
  const isOwn = ({ atom }: Item): boolean => isMathsSign(atom) || hasScripts(atom)
  const open: number[] = []
  for (const [at, item] of items.entries()) {
    if (item.role === 'open') open.push(at)
    else if (item.role === 'close' && open.pop() === undefined && !isOwn(item)) return at
  }
  const isApart = (at: number): boolean =>
    at === 0 || at === items.length - 1 || items[at]!.gap > GAP_EMS.thin
  return open.find((at) => !isOwn(items[at]!) && isApart(at)) ?? -1
}

/** A formula in the sentence's parentheses, as opposed to a pair or an interval. */
function isAside(items: Item[], { prose }: Typography): boolean {
  const [open, close] = [items[0]!.atom, items.at(-1)!.atom]
  if (textOf(open) !== '(' || textOf(close) !== ')' || isTall(open) || hasScripts(close))
    return false
  if (!prose.has(open.glyphs[0]!.font)) return false

  const outermost: Item[] = []
  let depth = 0
  for (const item of items.slice(1, -1)) {
    if (item.role === 'open') depth++
    if (item.role === 'close' && --depth < 0) return false
    if (depth === 0) outermost.push(item)
  }
  return (
    outermost.some(({ atom }) => RELATION.test(textOf(atom))) ||
    outermost.every(({ role }) => role !== 'comma')
  )
}
