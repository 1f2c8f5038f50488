import { union, type Rect } from '../../page/geometry.ts'
import type { Glyph } from '../../page/glyph.ts'
import { placeRow } from './arrangement.ts'
import { countOf, expect, Mismatch } from './placed.ts'
import { emOf, printsOf } from './prints.ts'
import { PageInk, type Drawn } from './page-ink.ts'
import { typeset } from './typeset.ts'
import { expectWhole, leftOff } from './whole.ts'

/** What a parser says that some glyphs of one printed line mean. */
export interface Claim {
  latex: string
  glyphs: Glyph[]
}

/** Joining pieces compares every two signs. */
const MOST_GLYPHS = 2000
/** In ems: how far around a formula its lost parts are looked for. */
const REACH = 1.5

/**
 * Proves formulas against their page. It knows nothing of how they were parsed: it typesets the
 * LaTeX, and finds each of its signs and rules in its place, with nothing left over.
 */
export class FormulaCheck {
  readonly #pageInk: PageInk

  constructor(page: Drawn) {
    this.#pageInk = new PageInk(page)
  }

  /** Null when the formula passes. */
  faultOf(claim: Claim): string | null {
    try {
      this.#prove(claim)
      return null
    } catch (error) {
      if (error instanceof Mismatch) return error.message
      throw error
    }
  }

  /** What the crop of a failed formula must show: its ink, and the limits and signs left off it. */
  extentOf(ink: Rect): Rect {
    const own = this.#pageInk.within(ink)
    if (own.length === 0) return ink
    const em = emOf(own)
    const others = this.#pageInk.others(own, REACH * em)
    return union([ink, ...leftOff({ own, others, em }), ...this.#pageInk.signsOn(ink, em)])
  }

  #prove({ latex, glyphs: own }: Claim): void {
    expect(own.length > 0 && own.length <= MOST_GLYPHS, 'it has no glyphs, or too many')
    expect(
      own.every(({ known }) => known),
      'it holds an unknown glyph',
    )
    expect(!own.some(({ unproven }) => unproven), 'what one of its glyphs is, is only likely')
    const row = typeset(latex)
    expect(row !== null, 'its LaTeX cannot be typeset')

    const em = emOf(own)
    const others = this.#pageInk.others(own, REACH * em)
    const rules = this.#pageInk.rulesAmong(own, others, em)
    const prints = printsOf(own, rules, em)
    const count = countOf(row)
    expect(prints.length === count, `the page has ${prints.length} signs for its ${count}`)

    const placed = placeRow(row, prints, 0)
    expect(
      !this.#pageInk.hasArrow(placed, placed.axis, rules, em),
      'an arrow or a bar is drawn by it',
    )
    expect(this.#pageInk.signsOn(placed, em).length === 0, 'one of its signs is a drawing')
    expect(!this.#pageInk.hasBracket(placed, em), 'a bracket is drawn over or under it')
    const strayRules = this.#pageInk.barsNear(placed, em).filter((rule) => !rules.includes(rule))
    expectWhole({ placed, own, others, em }, strayRules)
  }
}
