import { codePoint } from 'dingbat-to-unicode'
import type { Font } from '../../page/font.ts'
import { type Meaning, meaningOf } from './meaning.ts'

const SYMBOL = /^(?:symbol(?:mt|ps|std)?|standardsym\w*)(?:$|[-,])/i
/** Office keeps a symbol font's codes here, in the private use area. */
const PRIVATE_CODES = 0xf000
/** The signs that Word's autocorrection and its users take from Wingdings. The rest are bullets. */
const WINGDINGS: Record<number, string> = {
  0x4a: '☺',
  0x4c: '☹',
  0xdf: '←',
  0xe0: '→',
  0xe1: '↑',
  0xe2: '↓',
  0xe7: '←',
  0xe8: '→',
  0xf3: '⇔',
  0xfb: '✗',
  0xfc: '✓',
}
const LATIN = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ'
/** The encodings that TeX calls OML and OMS, from code 0. */
export const TEX_LETTERS = `ΓΔΘΛΞΠΣΥΦΨΩαβγδϵζηθικλμνξπρστυϕχψωεϑϖϱςφ↼↽⇀⇁↪↩⊳⊲0123456789.,</>⋆∂${LATIN}♭♮♯⌣⌢ℓ${LATIN.toLowerCase()}ıȷ℘\u20D7`
export const TEX_SIGNS = `−·×∗÷⋄±∓⊕⊖⊗⊘⊙◯∘•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻←→↑↓↔↗↘≃⇐⇒⇑⇓⇔↖↙∝′∞∈∋△▽\u0338↦∀∃¬∅ℜℑ⊤⊥ℵ${LATIN}∪∩⊎∧∨⊢⊣⌊⌋⌈⌉{}⟨⟩|‖↕⇕\\≀√∐∇∫⊔⊓⊑⊒§†‡¶♣♢♡♠`
const TEX_MATHS: [RegExp, string][] = [
  [/^cmmib?\d/i, TEX_LETTERS],
  [/^cmb?sy\d/i, TEX_SIGNS],
]
/** Where TeX's bitmap text fonts depart from ASCII. */
const TEX_TEXT: Record<number, string> = {
  16: '“',
  17: '”',
  18: '„',
  19: '«',
  20: '»',
  21: '–',
  22: '—',
  27: 'ff',
  28: 'fi',
  29: 'fl',
  30: 'ffi',
  31: 'ffl',
  136: '•',
  255: 'ß',
}

/**
 * What a code stands for by the custom of its font's family. Exporters often state the code itself
 * as the character, so `claimed` is read as one.
 */
export function meaningByCustom(
  font: Font,
  ownCode: number,
  claimed: string,
  isMapped: boolean,
): Meaning | null {
  const letter = String.fromCharCode(ownCode)
  if (font.alphabet && /^[A-Z]$/.test(letter) && /\p{Co}/u.test(claimed)) return { text: letter }

  const given = claimed.charCodeAt(0)
  const isPrivate = given >> 8 === PRIVATE_CODES >> 8
  const code = isPrivate ? given - PRIVATE_CODES : given
  if (font.dingbats && (!isMapped || /^[\0-\xFF\p{Co}]/u.test(claimed))) {
    return { text: (/^wingdings(?:-regular)?$/i.test(font.name) && WINGDINGS[code]) || '•' }
  }

  const text = claimed.length === 1 && code <= 0xff && characterAt(font, code, ownCode, isMapped)
  return text ? meaningOf(text, font.math) : null
}

function characterAt(
  { name, mathItalic, alphabet }: Font,
  code: number,
  ownCode: number,
  isMapped: boolean,
): string | undefined {
  if (SYMBOL.test(name)) return codePoint('Symbol', code)?.string
  if (name === '' && (mathItalic || alphabet)) return (mathItalic ? TEX_LETTERS : TEX_SIGNS)[code]
  if (name === '') return isMapped ? undefined : TEX_TEXT[code]
  return code === ownCode ? TEX_MATHS.find(([fonts]) => fonts.test(name))?.[1][code] : undefined
}

/** A font that stands in for Symbol keeps its private codes, under a name of its own. */
export function meaningInSymbol(font: Font, claimed: string): Meaning | null {
  const code = claimed.charCodeAt(0) - PRIVATE_CODES
  const text = code >= 0 && code <= 0xff && codePoint('Symbol', code)?.string
  return text ? meaningOf(text, font.math) : null
}

/** Where the encoding that TeX calls OT1 departs from ASCII. */
const OLD_TEX_TEXT = new Map([
  ...[...'ΓΔΘΛΞΠΣΥΦΨΩ', 'ff', 'fi', 'fl', 'ffi', 'ffl', ...'ıȷ`´ˇ˘¯˚¸ßæœøÆŒØ'].entries(),
  ...[...'"<>\\^_{|}~'].map((code, at): [number, string] => [
    code.charCodeAt(0),
    '”¡¿“ˆ˙–—˝˜'[at]!,
  ]),
])

/** What TeX's fonts of text may have at a code. */
export function meaningsInTexText(code: number): string[] {
  const ascii = code > 32 && code < 127 ? String.fromCharCode(code) : undefined
  return [ascii, OLD_TEX_TEXT.get(code), TEX_TEXT[code]].filter((text) => text !== undefined)
}

/** A bitmap font does not say which of TeX's encodings it has, so its shapes must choose. */
export function meaningsInTex(code: number): Meaning[] {
  return [OLD_TEX_TEXT.get(code), ...TEX_MATHS.map(([, signs]) => signs[code])].flatMap(
    (text) => (text && meaningOf(text, true)) || [],
  )
}
