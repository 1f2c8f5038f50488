export const NEGATION = '\u0338'
/** Stands for a horizontal rule among a formula's signs. */
export const RULE = '─'

export const BRACES = '⏞⏟⎴⎵'

/** Characters that fonts and LaTeX use for one sign, or for a row of the same sign. */
const SAME: Record<string, string> = {
  '-': '−',
  '–': '−',
  '∣': '|',
  '∥': '||',
  '‖': '||',
  '∗': '*',
  '⋅': '·',
  '∙': '•',
  '∘': '◦',
  '⋯': '···',
  '…': '...',
  '″': '′′',
  '‴': '′′′',
  '’': "'",
  '∬': '∫∫',
  '∭': '∫∫∫',
  '∶': ':',
  '≔': ':=',
  '∖': '\\',
  '⧵': '\\',
  '∆': 'Δ',
  µ: 'μ',
  ϒ: 'Υ',
  ƒ: 'f',
  '⋃': '∪',
  '⋂': '∩',
  '⋁': '∨',
  '⋀': '∧',
  '⨁': '⊕',
  '⨂': '⊗',
  '⨀': '⊙',
  '⨄': '⊎',
  '⨆': '⊔',
  '★': '⋆',
  '⁄': '/',
  '∕': '/',
  '⊥': '⟂',
  '⟶': '→',
  '⟵': '←',
  '⟷': '↔',
  '⟹': '⇒',
  '⟸': '⇐',
  '⟺': '⇔',
  '⟼': '↦',
  '〈': '⟨',
  '〉': '⟩',
}

/** The characters that draw each accent, by its combining form. */
const ACCENTS: Record<string, string> = {
  '\u0300': '`ˋ',
  '\u0301': '´ˊ',
  '\u0302': '^ˆ',
  '\u0303': '~˜',
  '\u0304': `ˉ¯‾\u0305${RULE}`,
  '\u0306': '˘',
  '\u0307': '˙',
  '\u0308': '¨',
  '\u030a': '˚',
  '\u030c': 'ˇ',
  '\u20d6': '←',
  '\u20d7': '→',
}
const COMBINING = new Map(
  Object.entries(ACCENTS).flatMap(([mark, forms]) => [...forms].map((form) => [form, mark])),
)

const signsOfCharacter = new Map<string, string[]>()

/** A text's signs, each in one agreed form. A negated relation is one sign. */
export function signsIn(text: string): readonly string[] {
  if (text.length > 1) return splitSigns(text)
  if (!signsOfCharacter.has(text)) signsOfCharacter.set(text, splitSigns(text))
  return signsOfCharacter.get(text)!
}

function splitSigns(text: string): string[] {
  const plain = Array.from(text.normalize('NFD'), (character) => SAME[character] ?? character)
  return plain.join('').match(/[^\s\u2061-\u2064\u200b]\u0338?/gu) ?? []
}

/** What a sign is when it stands over or under another. */
export function asAccent(sign: string): string {
  return COMBINING.get(sign) ?? sign
}

export const isAccent = (sign: string): boolean => /^[\p{Mn}\p{Sk}ˆˇˉˊˋ]$/u.test(sign)
export const isBigOperator = (sign: string): boolean => /^[∑∏∐∫∮∪∩∨∧⊕⊗⊙⊎⊔]$/u.test(sign)
export const isDelimiter = (sign: string): boolean => /^[\p{Ps}\p{Pe}|/\\]$/u.test(sign)
export const isAlphanumeric = (sign: string): boolean => /^[\p{L}\p{N}]/u.test(sign)
