// TeX's bitmap fonts have no names, of their own or for their glyphs. They keep TeX's codes, though.
import type { Font } from '../../page/font.ts'
import { spell } from '../../page/glyph.ts'
import { meaningsInTexText, TEX_LETTERS, TEX_SIGNS } from './encodings.ts'
import type { Features } from './features.ts'
import tables from './names.json' with { type: 'json' }
import { areAlike, Shape } from './shape.ts'

/** A font's glyphs, by their codes. */
type Drawn = [code: number, features: Features][]

const LETTERS: Partial<Font> = { math: true, mathItalic: true }
const SIGNS: Partial<Font> = { math: true, symbols: true, alphabet: 'script' }
const LARGE: Partial<Font> = { math: true, symbols: true }
/** In ems. Large signs hang from the baseline, and brackets come in four heights. */
const HANGING = { top: 0.15, bottom: -0.5 }
const BRACKET_EMS: Record<string, number> = { big: 1.2, Big: 1.8, bigg: 2.4, Bigg: 3 }
const BRACKET_SLACK_EMS = 0.2
/** TeX's fonts of text have the Greek capitals too, in their first codes. */
const GREEK_CAPITALS = 11
/** How far a stem leans, for each unit of its height. Italics lean twice as far. */
const LEAST_SLANT = 0.11
const STEEPEST_SLANT = 0.6

/** What a bitmap font's shapes show of it: its part in maths, or else whether it is italic. */
export function traitsDrawn(drawn: Drawn): Partial<Font> {
  if (areLargeSigns(drawn)) return LARGE
  const shapes = drawn.map(([code, features]) => ({ code, shape: new Shape(features) }))
  const [letters, signs] = [TEX_LETTERS, TEX_SIGNS].map((encoding) =>
    shapes.reduce((sum, { code, shape }) => sum + voteFor(encoding, code, shape), 0),
  )
  if (Math.max(letters!, signs!) > 0) return letters! > signs! ? LETTERS : SIGNS
  const latin = drawn.filter(([code]) => /[A-Za-z]/.test(String.fromCharCode(code)))
  return { italic: slantOf(latin) > LEAST_SLANT }
}

/** The name that a glyph of a bitmap font of large signs would have in an outline font. */
export function nameOfLargeSign(font: Font, code: number): string | undefined {
  return font.symbols && !font.alphabet ? tables.large[code] : undefined
}

function areLargeSigns(drawn: Drawn): boolean {
  const hanging = drawn.filter(
    ([, { ink }]) => ink.top < HANGING.top && ink.bottom < HANGING.bottom,
  )
  const isInPlace = ([code, { ink }]: Drawn[number]): boolean => {
    const ems = BRACKET_EMS[/[bB]igg?$/.exec(tables.large[code]!)?.[0] ?? '']
    return ems === undefined || Math.abs(ink.top - ink.bottom - ems) < BRACKET_SLACK_EMS
  }
  return hanging.length * 2 > drawn.length && hanging.every(isInPlace)
}

/** 1 when a shape is what an encoding of maths has at its code, and -1 when it is what a text has. */
function voteFor(encoding: string, code: number, shape: Shape): number {
  const alphabet = encoding === TEX_SIGNS ? 'script' : null
  const own = spell({ text: encoding.charAt(code), alphabet, piece: null })
  const inText = meaningsInTexText(code)
  const isShared = encoding === TEX_LETTERS && code < GREEK_CAPITALS
  if (isShared || inText.some((text) => areAlike(text, own))) return 0

  const rivals = [...inText, ...(encoding === TEX_SIGNS ? TEX_LETTERS.charAt(code) : '')]
  const rival = Math.min(...rivals.map((text) => shape.distanceFrom(text)))
  if (shape.distanceFrom(own) < rival) return Number(shape.isUsualFor(own))
  return -Number(rivals.some((text) => shape.isUsualFor(text)))
}

/** Of the edges that are near to upright. Those of a V or an x lean both ways, and cancel. */
function slantOf(letters: Drawn): number {
  let [across, up] = [0, 0]
  for (const [, { outline }] of letters) {
    for (let at = 0; at < outline.length; at += 4) {
      const [dx, dy] = [outline[at + 2]! - outline[at]!, outline[at + 3]! - outline[at + 1]!]
      if (Math.abs(dx) > STEEPEST_SLANT * Math.abs(dy)) continue
      across += dx * Math.sign(dy)
      up += Math.abs(dy)
    }
  }
  return across / up
}
