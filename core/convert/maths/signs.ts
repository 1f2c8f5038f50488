import { FUNCTION_NAMES } from '../markup/math/latex.ts'

export const OPENING = /^[([{⟨⌊⌈⟦]$/
export const CLOSING = /^[)\]}⟩⌋⌉⟧]$/
/** These open and close alike. */
export const UPRIGHT_BAR = /^[|‖]$/
export const BIG_OPERATOR = /^[∑∏∐∫∬∭∮∯⋃⋂⋁⋀⨁⨂⨀⨄⨆]+$/
export const TAKES_LIMITS =
  /^(?:lim|varinjlim|varprojlim|liminf|limsup|max|min|sup|inf|det|gcd|Pr|argmax|argmin|colim|ess)$/
export const INTEGRAL = /^[∫∬∭∮∯]$/
export const ARROW = /^[←-⇿⟵-⟿]$/
export const RELATION = /^(?:[=<>∈-∍∝∤∦∼-≋≍-⊋⊏-⊒⊢⊣⊨-⊵⋐⋑⩽-⫌←-⇿⟵-⟿]\u0338?)$/
/** Signs that stand where a letter could. */
export const ORDINARY = /^[∞∂∇∅∀∃∄¬√∠△□⊤ℵ℘#…⋯⋮⋱]$/
/** Unicode counts only some arrows as mathematical signs. */
export const OPERATOR = /^(?:[\p{Sm}←-⇿·∗⋆\\]\u0338?)$/u
/** A hyphen that is known to be no minus. */
export const HYPHEN = '\u2010'
export const PRIMES = /^[′″‴]+$/

/** Signs that fonts map in more than one way. */
export const USUAL_FORM: Record<string, string> = {
  '∣': '|',
  '∥': '‖',
  '〈': '⟨',
  '〉': '⟩',
  '\u2329': '⟨',
  '\u232A': '⟩',
  '⋅': '·',
  '∶': ':',
  '∕': '/',
  '⧵': '∖',
  '⁄': '/',
  '∆': 'Δ',
  '\u2126': 'Ω',
  µ: 'μ',
  ϒ: 'Υ',
  ƒ: 'f',
  '◦': '∘',
}

/** The large forms of these are other characters. */
export const ENLARGED_FORM: Record<string, string> = {
  '∪': '⋃',
  '∩': '⋂',
  '∨': '⋁',
  '∧': '⋀',
  '⊕': '⨁',
  '⊗': '⨂',
  '⊙': '⨀',
  '⊎': '⨄',
  '⊔': '⨆',
}

export const ACCENTS = new Map(
  Object.entries({
    hat: '\u0302ˆ^',
    tilde: '\u0303˜~',
    bar: '\u0304\u0305¯ˉ‾',
    dot: '\u0307˙',
    ddot: '\u0308¨',
    dddot: '\u20DB',
    acute: '\u0301´',
    grave: '\u0300`',
    breve: '\u0306˘',
    check: '\u030Cˇ',
    mathring: '\u030A˚',
    vec: '\u20D7\u20D1',
    overleftarrow: '\u20D6\u20D0',
  }).flatMap(([command, signs]) => [...signs].map((sign) => [sign, command] as const)),
)

export const isFunctionName = (text: string): boolean =>
  FUNCTION_NAMES.has(text) || text === 'varinjlim' || text === 'varprojlim'
