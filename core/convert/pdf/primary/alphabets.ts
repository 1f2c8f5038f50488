import { spell } from '../../page/glyph.ts'
import type { Token } from '../../page/token.ts'
import type { PageFont } from './runs.ts'

/**
 * A font of script, Fraktur or blackboard letters may have any name, and maps them to the plain ones.
 * So a letter counts as plain only in a font whose letters look it. Among maths, any other font that
 * spells no word is a maths font: a letter is of the alphabet that it clearly shows, or is unproven.
 */
export function settleAlphabets(fonts: PageFont[], tokens: Token[]): void {
  const hasMaths = fonts.some(({ font }) => font.math)
  for (const { font, drawings } of fonts) {
    if (drawings.hasPlainLetters()) continue
    const own = tokens.filter((token) => token.font === font)
    if (hasMaths && own.every(({ text }) => !/\p{L}{3}/u.test(text))) font.math = true

    const letterings = drawings.letterings()
    for (const token of own) {
      for (const glyph of token.glyphs) {
        const lettering = letterings.get(glyph.text)
        if (!lettering || (glyph.alphabet && glyph.alphabet !== lettering.alphabet)) continue
        if (font.math && lettering.alphabet && lettering.isClear)
          glyph.alphabet = lettering.alphabet
        else glyph.unproven = true
      }
      if (font.math) token.text = token.glyphs.map(spell).join('')
    }
  }
}
