import { height, width, type Rect } from '../page/geometry.ts'
import type { Glyph } from '../page/glyph.ts'
import { commonest } from '../page/lines.ts'
import { isSameSize } from '../page/paragraphs.ts'
import type { Shape } from '../page/print.ts'
import type { Token } from '../page/token.ts'
import { LARGEST_MATHS } from './atom.ts'
import { FormulaCheck } from './check/check.ts'
import { nearMaths, showsMaths } from './find/candidates.ts'
import { findFormulas } from './find/formulas.ts'
import { powersOrNoteNumbers } from './find/notes.ts'
import { typographyOf } from './find/typography.ts'
import { type Part, rulesOf } from './formula.ts'
import { replaced } from './tokens.ts'

/** In points. */
const THICKEST_BAR = 2.5
/** A dense page of maths has a third as many. More are a plot that is drawn with type. */
const MOST_GLYPHS = 12_000
/** Of the size of the text. */
const SCALE = { same: 0.9, larger: 1.1 }
/** A heading may have fewer, which are large for its sake. */
const FEWEST_VARIABLES = 6
/** Fewer words in the size of the maths are its own, or a heading. */
const FEWEST_WORDS = 20

export interface PageWithFormulas {
  tokens: Token[]
  shapes: Shape[]
  passes: (part: Part) => boolean
  extentOf: (ink: Rect) => Rect
}

/**
 * A page with the tokens of each formula, line by line, made into one token, and without the
 * formulas' bars. Layout then treats a formula as it would a word.
 */
export function withFormulas(tokens: Token[], shapes: Shape[], commonEm: number): PageWithFormulas {
  let check: FormulaCheck | undefined
  const checker = (): FormulaCheck =>
    (check ??= new FormulaCheck({
      glyphs: glyphsIn(tokens),
      rules: shapes.filter(isRule),
      curves: shapes.filter(({ kind }) => kind === 'curve'),
      signs: drawnSigns(tokens, shapes),
    }))
  let mayBeNotes: Glyph[] | undefined
  const passes = (part: Part): boolean =>
    !endsInPower(part, (mayBeNotes ??= powersOrNoteNumbers(tokens))) &&
    checker().faultOf(part) === null
  const extentOf = (ink: Rect): Rect => checker().extentOf(ink)
  if (!showsMaths(tokens)) return { tokens, shapes, passes, extentOf }
  const bars = shapes.filter((shape) => isRule(shape) && height(shape) < THICKEST_BAR)
  const mathsEm = emOfMaths(tokens, commonEm)
  // Where footnotes fill most of a page, the commonest size is not the body's.
  const em = hasProseAt(mathsEm, tokens) ? mathsEm : commonEm
  // Beside maths that is larger, the text's words would be taken for scripts and limits.
  const isText = ({ font, size }: Token): boolean => mathsEm > em && !font.math && size < mathsEm
  const near = nearMaths(tokens, bars, em).filter((token) => !token.turned && !isText(token))
  const glyphs = glyphsIn(near)
  const formulas =
    glyphs.length > MOST_GLYPHS
      ? []
      : findFormulas(glyphs, bars, { em: mathsEm, textEm: em }, typographyOf(tokens))
  if (formulas.length === 0) return { tokens, shapes, passes, extentOf }

  const taken = new Set(formulas.flatMap(({ row }) => rulesOf(row)))
  return {
    tokens: replaced(tokens, near, formulas),
    shapes: shapes.filter((shape) => !taken.has(shape)),
    passes,
    extentOf,
  }
}

/** The size of the page's variables, where that is a little more than its text's, as in a browser. */
function emOfMaths(tokens: Token[], em: number): number {
  const variables = tokens.filter(({ font, size }) => font.mathItalic && size > em * SCALE.same)
  if (variables.length < FEWEST_VARIABLES) return em
  const size = commonest(variables, (token) => token.size)
  return size > em * SCALE.larger && size < em * LARGEST_MATHS ? size : em
}

function hasProseAt(em: number, tokens: Token[]): boolean {
  const words = tokens.filter(
    ({ font, bold, size, text }) =>
      !font.math && !bold && isSameSize({ size }, { size: em }) && /^\p{Ll}{4}/u.test(text),
  )
  return words.length >= FEWEST_WORDS
}

/** A shape that is filled with the ink of the maths is no ground for it, and may be one of its signs. */
function drawnSigns(tokens: Token[], shapes: Shape[]): Shape[] {
  const filled = shapes.filter(({ kind }) => kind === 'solid' || kind === 'fill')
  if (filled.length === 0) return []
  const inks = new Set(
    tokens.filter((each) => each.font.math || each.italic).map(({ colour }) => colour),
  )
  return filled.filter(({ colour }) => inks.has(colour))
}

function endsInPower({ latex, glyphs }: Part, among: Glyph[]): boolean {
  return among.includes(glyphs.at(-1)!) && /\^(?:\d|\{[^{}]*\d\})$/.test(latex)
}

/** What went through PostScript has its rules as images of one pixel, stretched. */
function isRule(shape: Shape): boolean {
  return (
    shape.kind === 'rule' ||
    (shape.kind === 'image' && Math.min(width(shape), height(shape)) < THICKEST_BAR)
  )
}

function glyphsIn(tokens: Token[]): Glyph[] {
  const all: Glyph[] = []
  for (const { glyphs } of tokens) for (const glyph of glyphs) all.push(glyph)
  return all
}
