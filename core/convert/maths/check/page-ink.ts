import {
  centreY,
  encloses,
  grow,
  height,
  holdsCentre,
  isNear,
  overlapX,
  overlapY,
  union,
  width,
  type Rect,
} from '../../page/geometry.ts'
import type { Glyph } from '../../page/glyph.ts'

/** In points. Glyphs are filed by the band of the page that their centre is in. */
const BAND = 12
/** In points. A glyph may be within reach though its centre is this far out of it. */
const HALF_GLYPH = 4
/** In ems: how far a formula's own rules stand out from its glyphs. */
const RULE_REACH = { across: 0.7, down: 0.45 }
/** In points: rules this near each other meet. */
const CORNER = 1

/** In ems: how far a diagram's arrows stop short of what they join. */
const ARROW_REACH = 0.7
/** In ems: how near a drawn sign is to what it belongs to. A bullet stands further off. */
const SIGN_REACH = { across: 0.25, down: 0.35 }
/** In ems: the tips of a bracket that lies on its side are shorter. */
const BRACKET_TIP = 0.8
/** In ems: what is so much taller than a formula is its ground. */
const TALLER_SIGN = 2
/** In ems: a drawn bracket is this tall and narrow, and holds what is this near beside it. */
const BRACKET = { height: 1.5, width: 1, reach: 12 }

/** All that a page draws, its prose included. */
export interface Drawn {
  glyphs: Glyph[]
  rules: Rect[]
  /** Strokes that are not level or upright. */
  curves?: Rect[]
  /** Filled shapes that may be signs, as a browser draws roots, tall brackets and wide accents. */
  signs?: Rect[]
}

/** A page's glyphs and rules, to look around a formula. */
export class PageInk {
  readonly #bands: Map<number, Glyph[]>
  readonly #rules: Rect[]
  readonly #curves: Rect[]
  readonly #signs: Rect[]

  constructor({ glyphs, rules, curves = [], signs = [] }: Drawn) {
    this.#bands = Map.groupBy(glyphs, ({ y0, y1 }) => Math.floor((y0 + y1) / 2 / BAND))
    this.#rules = rules
    this.#curves = curves
    this.#signs = signs
  }

  within(ink: Rect): Glyph[] {
    return this.#near(ink, 0).filter((glyph) => holdsCentre(ink, glyph))
  }

  /** The glyphs, other than `own`, that are within reach of their ink. */
  others(own: Glyph[], reach: number): Glyph[] {
    const owned = new Set(own)
    return this.#near(union(own), reach).filter((glyph) => !owned.has(glyph) && glyph.text.trim())
  }

  #near(ink: Rect, reach: number): Glyph[] {
    const near: Glyph[] = []
    const { x0, y0, x1, y1 } = grow(ink, reach)
    for (
      let band = Math.floor((y0 - HALF_GLYPH) / BAND);
      band <= (y1 + HALF_GLYPH) / BAND;
      band++
    ) {
      for (const glyph of this.#bands.get(band) ?? [])
        if (glyph.x1 >= x0 && glyph.x0 <= x1 && glyph.y1 >= y0 && glyph.y0 <= y1) near.push(glyph)
    }
    return near
  }

  /** The rules that are drawn among these glyphs: not a table's, a frame's or the next line's. */
  rulesAmong(own: Glyph[], others: Glyph[], em: number): Rect[] {
    const ink = union(own)
    const { across, down } = RULE_REACH
    const near = this.#rules.filter((rule) => isNear(rule, ink, em))
    return near.filter((rule) => {
      const isWithin =
        Math.max(ink.x0 - rule.x0, rule.x1 - ink.x1) < across * em &&
        Math.max(ink.y0 - rule.y0, rule.y1 - ink.y1) < down * em
      if (!isWithin || near.some((other) => makesCorner(rule, other))) return false
      if (!isLevel(rule)) return holdsCentre(ink, rule) || distanceTo(rule, own) < em / 4
      if (rule.y0 < ink.y1) return distanceTo(rule, own) < Infinity
      // Under a formula, it may be the bar over a letter of the next line.
      const below = others.filter((glyph) => centreY(glyph) > rule.y0)
      return distanceTo(rule, own) < distanceTo(rule, below) - em / 8
    })
  }

  /** Whether a stroke that is not its own starts or ends by this ink, as in a diagram. */
  hasArrow(ink: Rect, axis: number, own: Rect[], em: number): boolean {
    const isBy = (stroke: Rect): boolean => isNear(stroke, ink, ARROW_REACH * em)
    const isShaft = (rule: Rect): boolean =>
      isLevel(rule) &&
      (Math.abs(rule.y0 - axis) < em / 8 || this.#curves.some((head) => isHeadOf(head, rule, em)))
    return (
      this.#curves.some((curve) => isBy(curve) && !encloses(curve, ink)) ||
      this.#rules.some((rule) => isBy(rule) && !own.includes(rule) && isShaft(rule))
    )
  }

  /** Whether a bracket of rules gathers a part of this ink from above or below. A frame is taller. */
  hasBracket(ink: Rect, em: number): boolean {
    const isTip = (rule: Rect): boolean =>
      !isLevel(rule) &&
      height(rule) < BRACKET_TIP * em &&
      isNear(rule, ink, 0, SIGN_REACH.down * em) &&
      !holdsCentre(ink, rule)
    return this.#rules.some(
      (rule) => isTip(rule) && this.#rules.some((other) => makesCorner(rule, other)),
    )
  }

  /** The drawn signs that are over, under or around some ink. */
  signsOn(ink: Rect, em: number): Rect[] {
    const isBracket = (sign: Rect): boolean =>
      height(sign) > BRACKET.height * em && width(sign) < BRACKET.width * em
    return this.#signs.filter((sign) =>
      isBracket(sign)
        ? overlapY(sign, ink) > 0 && isNear(sign, ink, BRACKET.reach * em, 0)
        : isNear(sign, ink, SIGN_REACH.across * em, SIGN_REACH.down * em) &&
          height(sign) < height(ink) + TALLER_SIGN * em,
    )
  }

  /** The level rules within reach that are no side of a frame or a grid. */
  barsNear(ink: Rect, reach: number): Rect[] {
    return this.#rules.filter(
      (rule) =>
        isLevel(rule) &&
        isNear(rule, ink, reach) &&
        !this.#rules.some((other) => makesCorner(rule, other)),
    )
  }
}

function isLevel(rule: Rect): boolean {
  return width(rule) >= height(rule)
}

function isHeadOf(head: Rect, shaft: Rect, em: number): boolean {
  return Math.max(width(head), height(head)) < 1.5 * em && isNear(head, shaft, CORNER)
}

function makesCorner(rule: Rect, other: Rect): boolean {
  return isLevel(rule) !== isLevel(other) && isNear(rule, other, CORNER)
}

/** To the nearest glyph that a level rule is over or under, or that an upright one is beside. */
function distanceTo(rule: Rect, glyphs: Glyph[]): number {
  const distances = isLevel(rule)
    ? glyphs
        .filter((glyph) => overlapX(rule, glyph) > 0)
        .map((glyph) => Math.max(glyph.y0 - rule.y1, rule.y0 - glyph.y1))
    : glyphs.map((glyph) => -overlapX(rule, glyph))
  return Math.min(...distances)
}
