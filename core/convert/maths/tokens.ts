import { union } from '../page/geometry.ts'
import { type Glyph, spell } from '../page/glyph.ts'
import type { Token } from '../page/token.ts'
import { AXIS_EMS, LARGEST_MATHS, leadOf } from './atom.ts'
import { type Found, symbolsOf } from './formula.ts'

/** Tokens with each formula as one, in the place of its first. Only those in `near` hold any of one. */
export function replaced(tokens: Token[], near: Token[], formulas: Found[]): Token[] {
  const owners = new Map<Glyph, Found>()
  for (const formula of formulas) for (const glyph of formula.glyphs) owners.set(glyph, formula)
  const touched = new Set(near.filter(({ glyphs }) => glyphs.some((glyph) => owners.has(glyph))))
  const unplaced = new Set(formulas)

  const result: Token[] = []
  for (const token of tokens) {
    if (!touched.has(token)) {
      result.push(token)
      continue
    }
    stretchesOf(token, owners).forEach(({ owner, glyphs }, at) => {
      if (owner && !unplaced.delete(owner)) return
      const part = owner ? formulaToken(token, owner) : remainderOf(token, glyphs)
      part.spaced &&= at === 0
      result.push(part)
    })
  }
  return result
}

function stretchesOf(
  token: Token,
  owners: Map<Glyph, Found>,
): { owner?: Found; glyphs: Glyph[] }[] {
  const stretches: { owner?: Found; glyphs: Glyph[] }[] = []
  for (const glyph of token.glyphs) {
    const [last, owner] = [stretches.at(-1), owners.get(glyph)]
    if (last && last.owner === owner) last.glyphs.push(glyph)
    else stretches.push({ owner, glyphs: [glyph] })
  }
  return stretches
}

/** What a formula leaves of a token, such as the full stop after it. */
function remainderOf(token: Token, glyphs: Glyph[]): Token {
  const last = glyphs.at(-1)!
  const outline = { ...union(glyphs), x0: glyphs[0]!.x, x1: last.x + last.advance }
  return { ...token, ...outline, glyphs, text: glyphs.map(spell).join('') }
}

function formulaToken(first: Token, formula: Found): Token {
  const { row } = formula
  const lead = leadOf(row)
  const ownSize = Math.max(lead.size, formula.textSize)
  const size = formula.textSize * LARGEST_MATHS > ownSize ? formula.textSize : ownSize
  return {
    ...first,
    ...union(row),
    text: symbolsOf(row),
    glyphs: formula.glyphs,
    baseline: lead.axis + AXIS_EMS * ownSize,
    size,
    font: { ...first.font, math: true, mono: false, symbols: false, dingbats: false },
    bold: false,
    italic: false,
    unsure: false,
    formula,
  }
}
