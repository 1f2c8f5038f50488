import type { Token } from '../../page/token.ts'
import { statesWeight } from './fonts.ts'
import type { PageFont } from './runs.ts'

/** A family's bold is half as thick again as its regular, and its smallest sizes a fifth. */
const THICKER = { doubtful: 1.22, bold: 1.35 }
/** Fonts of one family have names that start with as many letters alike. */
const FAMILY_LETTERS = 4

const familyOf = ({ font }: PageFont): string => font.name.slice(0, FAMILY_LETTERS)
const mostUsed = (fonts: PageFont[]): PageFont =>
  fonts.reduce((most, each) => (each.glyphs > most.glyphs ? each : most))

/**
 * Weight is meaning in maths, and a font's name may not state it. Such a font is bold when its strokes
 * are much thicker than its family's. When they are thick and that does not settle it, it is unproven.
 */
export function weighByStrokes(fonts: PageFont[], tokens: Token[]): void {
  if (!fonts.some(({ font }) => font.math)) return
  const text = mostUsed(fonts)

  for (const each of fonts) {
    const { font, drawings } = each
    if (each === text || font.bold || font.mono || font.alphabet) continue
    if (statesWeight(font.name) || drawings.statesStyles()) continue
    const stroke = drawings.stroke()
    const kin = fonts.filter(
      (other) => familyOf(other) === familyOf(each) && other.drawings.stroke() < stroke,
    )
    // A font of text that stands alone is regular by the custom of its name.
    if (kin.length === 0 && !font.math) continue

    const thicker = stroke / (kin.length > 0 ? mostUsed(kin) : text).drawings.stroke()
    if (!(thicker > THICKER.doubtful && stroke > THICKER.doubtful * text.drawings.stroke()))
      continue
    const isBold = kin.length > 0 && thicker > THICKER.bold
    for (const glyph of tokens.flatMap((token) => (token.font === font ? token.glyphs : []))) {
      if (isBold) glyph.bold = true
      else glyph.unproven ||= !glyph.alphabet && /^[\p{L}\p{N}]/u.test(glyph.text)
    }
  }
}
