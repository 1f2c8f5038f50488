import type { Font } from '../../page/font.ts'
import type { Token } from '../../page/token.ts'

/** What a page's own type says about its maths. */
export interface Typography {
  /** The fonts of its running text. */
  prose: Set<Font>
  /** Without one, its maths was typed in the fonts of the text. */
  hasMathsFont: boolean
  /** It has a maths font, and its variables are the italics of a text font all the same. */
  hasTextVariables: boolean
}

/** A font of the running text sets at least this share of the page's words. */
const LEAST_PROSE_SHARE = 0.1

/** Office's Symbol font also supplies the µ and ± of ordinary sentences. */
export const isMathsFont = ({ math, name }: Font): boolean => math && !/^symbol/i.test(name)

/** A font that the text does not use shows maths, but not where every word may have a style of its own. */
export function isForeign(font: Font, { prose, hasMathsFont }: Typography): boolean {
  return hasMathsFont && !prose.has(font)
}

/** Among serif text, a word without serifs may name a category or a distribution. */
export function isSansAmongSerif(font: Font, { prose, hasMathsFont }: Typography): boolean {
  return hasMathsFont && font.sans && prose.values().some(({ sans }) => !sans)
}

export function typographyOf(tokens: Token[]): Typography {
  const counts = new Map<Font, number>()
  let words = 0
  let hasMathsFont = false
  let hasMathsItalics = false
  for (const { font, text, glyphs } of tokens) {
    if (font.math) {
      hasMathsFont ||= isMathsFont(font)
      // Some packages take all their italics from the text but a few, whose shapes differ in maths.
      hasMathsItalics ||= glyphs.some((each) => each.italic && /[a-fh-uxzA-Z]/.test(each.text))
    } else if (text.length > 2 && !font.mono && /\p{L}{3}/u.test(text)) {
      counts.set(font, (counts.get(font) ?? 0) + 1)
      words++
    }
  }
  const prose = [...counts].filter(([, count]) => count >= words * LEAST_PROSE_SHARE)
  return {
    prose: new Set(prose.map(([font]) => font)),
    hasMathsFont,
    hasTextVariables: hasMathsFont && !hasMathsItalics,
  }
}
