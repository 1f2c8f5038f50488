import {
  centreX,
  centreY,
  holdsCentre,
  isNear,
  overlapX,
  overlapY,
  union,
  width,
  type Rect,
} from '../../page/geometry.ts'
import type { Glyph } from '../../page/glyph.ts'
import { expect, type Placed } from './placed.ts'
import { isAccent, isAlphanumeric, isBigOperator } from './signs.ts'

/** In ems. A thin space joins, a word space may part, and a relation's space reaches furthest. */
const GAP = { touching: 0.1, thin: 0.19, operator: 0.4, relation: 0.5, implication: 0.8 }
/** Scripts are under this share of an em, and the words around a browser's maths just over it. */
const SMALL = 0.82
const OPERATOR = /^[\u0338\p{Sm}←-⇿·*]/u
const PUNCTUATION = /^[.,;:!?]$/
const ARROW = /^[\u2190-\u21ff]$/
const NOTE_MARK = /^[*∗†‡§¶]$/
const BULLET = /^[∘◦⋄•∙·∗⋆▷▶]$/
const ORDINAL_ENDING = /^(?:th|st|nd|rd|s)$/

/** A formula as it was found, with the glyphs that it was given and those around it. */
export interface Found {
  placed: Placed
  own: Glyph[]
  others: Glyph[]
  em: number
}

/** A formula that is right as far as it goes is still wrong when the page's goes further. */
export function expectWhole(found: Found, strayRules: Rect[]): void {
  const { placed, others } = found
  const inside = others.find((glyph) => holdsCentre(placed, glyph))
  expect(!inside, `${inside?.text} is left out of its middle`)
  expect(leftOff(found).length === 0, 'an accent or a limit is left out')
  expect(!strayRules.some((rule) => isOwnBar(rule, found)), 'it is a part of a fraction or a root')
  expect(!isLabel(found), 'it is a label or a script of something larger')
  expect(!goesOn(found, 1), 'it goes on to the right')
  expect(!goesOn(found, -1), 'it goes on to the left')
}

/** The accents and limits over and under a formula that are not among its own glyphs, each whole. */
export function leftOff(found: Omit<Found, 'placed'>): Glyph[] {
  const { others, em } = found
  const stacked = new Set(others.filter((glyph) => isStackedOn(glyph, found)))
  for (const glyph of stacked) {
    for (const other of others)
      if (other.size < SMALL * em && isNear(other, glyph, em / 4, 0)) stacked.add(other)
  }
  return [...stacked]
}

function isStackedOn(glyph: Glyph, { own, others, em }: Omit<Found, 'placed'>): boolean {
  const isSmall = glyph.size < SMALL * em
  const isArrow = ARROW.test(glyph.text)
  if (!isSmall && !isArrow && !isAccent(glyph.text)) return false
  return own.some((base) => {
    if (overlapX(glyph, base) <= 0) return false
    const gap = -overlapY(glyph, base)
    if (isArrow && !isSmall) return overlapX(glyph, base) > em / 8 && gap < 0.2 * em
    if (isAccent(glyph.text)) return centreY(glyph) < base.y0 && gap < 0.3 * em
    // A script of the next line has its own base beside it.
    const hasBase = others.some(
      (other) =>
        other.size > glyph.size && overlapY(other, glyph) > 0 && overlapX(other, glyph) > -em,
    )
    const isName = !base.italic && /^\p{L}/u.test(base.text)
    const takesLimits = isBigOperator(base.text) || OPERATOR.test(base.text) || isName
    return takesLimits && gap < 0.35 * em && !hasBase
  })
}

/** Small type that stands alone on its line, close to larger. */
function isLabel({ placed, others, em }: Found): boolean {
  // Signs show no size, since office programs stretch them by it.
  const isLarger = ({ text, size }: Glyph): boolean => em < SMALL * size && isAlphanumeric(text)
  return (
    others.some((glyph) => isLarger(glyph) && isNear(glyph, placed, 1.4 * em)) &&
    !others.some(({ baseline, size }) => Math.abs(baseline - size / 4 - placed.axis) < em / 5)
  )
}

/** A fraction's bar ends where its longer half does, and a root's starts at its sign. */
function isOwnBar(rule: Rect, { placed, own, others, em }: Found): boolean {
  if (overlapX(rule, placed) < width(placed) - em / 4) return false
  const isRoot = others.some(
    (glyph) => glyph.text === '√' && Math.hypot(glyph.x1 - rule.x0, glyph.y0 - rule.y0) < em / 3,
  )
  if (isRoot) return rule.y0 < placed.y0 && placed.y0 - rule.y0 < 0.6 * em

  const along = [...own, ...others].filter((glyph) => overlapX(glyph, rule) > 0)
  const halves = [-1, 1].map((side) =>
    along.filter(
      (glyph) => (centreY(glyph) - rule.y0) * side > 0 && -overlapY(glyph, rule) < 0.7 * em,
    ),
  )
  const inks = halves.map((half) => union(half))
  return (
    halves.every((half) => half.length > 0) &&
    inks.every((ink) => Math.abs(centreX(ink) - centreX(rule)) < em / 4) &&
    inks.some((ink) => Math.abs(ink.x0 - rule.x0) < em / 4) &&
    halves.flat().some((glyph) => own.includes(glyph))
  )
}

/** `side` is 1 for the right and -1 for the left. */
function goesOn({ placed, own, others, em }: Found, side: 1 | -1): boolean {
  const outwards = (first: Glyph, second: Glyph): number =>
    (centreX(first) - centreX(second)) * side
  const edge = own.toSorted(outwards).at(-1)!
  const band = union([
    edge,
    { x0: edge.x0, y0: placed.axis - 0.4 * em, x1: edge.x1, y1: placed.axis + 0.35 * em },
  ])
  const beside = others
    .filter((glyph) => outwards(glyph, edge) > 0 && overlapY(glyph, band) > 0)
    .sort(outwards)

  let reached = side > 0 ? Math.max(placed.right, placed.x1) : Math.min(placed.left, placed.x0)
  let last = edge
  for (const [at, glyph] of beside.entries()) {
    const gap = (side > 0 ? glyph.x - reached : reached - glyph.x - glyph.advance) / em
    const isEnclosing = side > 0 ? /\p{Pe}/u.test(glyph.text) : /\p{Ps}/u.test(glyph.text)
    // Prose has stops and brackets too, so what stands beyond them decides.
    const isPassed = !glyph.enlarged && (isEnclosing || PUNCTUATION.test(glyph.text))
    if (glyph.text === '-' && gap < GAP.touching && isHyphenated(glyph, beside[at + 1], em))
      return true
    if (!isPassed) return joins(last, glyph, gap, wordFrom(beside.slice(at), side, em), em)
    if (gap > GAP.thin) return false
    reached = side > 0 ? glyph.x + glyph.advance : glyph.x
    last = glyph
  }
  return false
}

/** Whether more maths, and not a word, is on the other side of a hyphen. */
function isHyphenated(hyphen: Glyph, next: Glyph | undefined, em: number): boolean {
  return !!next?.font.math && -overlapX(hyphen, next) < GAP.thin * em
}

/** The letters that follow on from the first of these glyphs. */
function wordFrom(glyphs: Glyph[], side: 1 | -1, em: number): string {
  const end = glyphs.findIndex(
    (glyph, at) =>
      !/^\p{L}/u.test(glyph.text) ||
      glyph.size !== glyphs[0]!.size ||
      (at > 0 && -overlapX(glyph, glyphs[at - 1]!) > 0.2 * em),
  )
  const letters = glyphs.slice(0, end < 0 ? undefined : end).map(({ text }) => text)
  return (side > 0 ? letters : letters.reverse()).join('')
}

function joins(edge: Glyph, next: Glyph, gap: number, word: string, em: number): boolean {
  // It may be anything, the formula's next term included.
  if (!next.known) return gap < GAP.implication
  if (gap > GAP.relation || /^[\p{Script=Han}\u3000-\u30ff\uff00-\uffef]/u.test(next.text))
    return false
  if (NOTE_MARK.test(next.text) && !next.font.math) return false
  if (BULLET.test(next.text) && gap > GAP.operator) return false
  const isEnded = PUNCTUATION.test(edge.text)
  if (OPERATOR.test(next.text) || next.enlarged || next.piece) return !isEnded || gap < GAP.thin

  const isVariable = word.length === 1 && next.italic
  const isTerm = isVariable || /^\d/.test(next.text) || (next.font.math && word !== '')
  if (OPERATOR.test(edge.text) && edge.size > SMALL * em) return isTerm
  if (gap > GAP.thin) return false
  // After a stop, small type is a footnote's mark.
  if (next.size < SMALL * em) return !isEnded
  if (isTerm) return !ORDINAL_ENDING.test(word) || next.font.math
  if (gap > GAP.touching || isEnded) return false
  return /^[\p{Ps}\p{Pe}′]/u.test(next.text) || (word !== '' && !ORDINAL_ENDING.test(word))
}
