import type { Language } from '../language.ts'
import { stepBefore, stepsOf, withOneMore } from './context.ts'
import { byReadingOrder, type Excerpt } from './paragraphs.ts'
import { passageFrom, textOf, type Passage } from './passages.ts'

/** What a passage's symbols stand for is looked for this many sentences and formulas before it. */
const SET_UP_STEPS = 4
const STEM = 5
const FORMULA = /\$+([^$]+)\$+/g
export const FORMULA_NUMBER = /\((\d+\.\d+)\)/g
/** Words and operators in a formula, and the indices of its symbols. */
const NO_SYMBOL =
  /\\(?:text|operatorname|math(?:rm|sf|tt|bb)|tag|begin|end)\{[^}]*\}|_(?:\{[^}]*\}|\w)/g
const SYMBOL =
  /\\(?:var)?(?:alpha|beta|gamma|delta|epsilon|zeta|eta|theta|kappa|lambda|mu|nu|xi|rho|sigma|tau|phi|chi|psi|omega)|(?<!\\[a-z]*)[a-z]/gi

/** Whether it speaks of something that the reader is taken to have read: "as above", "in Example 2". */
export function refersBack(passage: Passage, language: Language): boolean {
  const whole = textOf(passage)
  const citesFormula = (text: string): boolean =>
    [...text.replace(FORMULA, '').matchAll(FORMULA_NUMBER)].some(
      ([, number]) => !whole.includes(`\\tag{${number}}`),
    )
  return passage
    .filter(isWords)
    .some(({ text }) => language.refersBack.test(withoutBrackets(text)) || citesFormula(text))
}

/** Whether a sentence has "such policies" or "this system" with none named in it or in `earlier`. */
export function lacksAntecedent(text: string, earlier: string, language: Language): boolean {
  return [...text.matchAll(language.demonstrative)].some(({ index, groups }) => {
    const before = `${earlier} ${text.slice(0, index)}`.toLowerCase()
    return groups!.words!.split(' ').every((word) => !before.includes(word.slice(0, STEM)))
  })
}

/** Whether two texts speak of something in common, by a word or a formula. */
export function sharesWord(text: string, other: string, { functionWords }: Language): boolean {
  const stemsIn = (each: string): Set<string> =>
    new Set(
      (each.toLowerCase().match(/\$[^$]+\$|\p{sc=Han}{2}|\p{L}{3,}/gu) ?? [])
        .filter((word) => !functionWords.has(word))
        .map((word) => word.slice(0, STEM)),
    )
  return !stemsIn(text).isDisjointFrom(stemsIn(other))
}

/** Whether a sentence sends the reader elsewhere. Its own list or formula is not elsewhere. */
export function pointsAway(sentence: Excerpt, language: Language): boolean {
  const words = withoutBrackets(sentence.text)
  const isFollowed = passageFrom(sentence).length > 1
  return language.pointsAway.test(isFollowed ? words.replace(language.leadsIn, '') : words)
}

/** A passage from the "Let…" or "Suppose…" before it that says what its symbols are. */
export function withItsSetUp(passage: Passage, language: Language): Passage {
  const isSetUp = (step: Excerpt): boolean => language.setsUp.test(step.text)
  const given = symbolsIn(stepsOf(passage).filter(isSetUp))
  const wanted = symbolsIn(passage).difference(given)

  let step = stepBefore(passage[0])
  for (let count = 0; step && count < SET_UP_STEPS; count++, step = stepBefore(step)) {
    if (!isSetUp(step) || symbolsIn([step]).isDisjointFrom(wanted)) continue
    const whole = reaching(passage, step, language)
    return whole && !refersBack(whole, language) ? withItsSetUp(whole, language) : passage
  }
  return passage
}

/** Whether a symbol before the term is only ever taken as known, as in "supports like that of $Z$". */
export function hasStraySymbol(passage: Passage, term: Excerpt, language: Language): boolean {
  const formulas = stepsOf(passage).flatMap(({ paragraph, text, start }) =>
    [...text.matchAll(FORMULA)].map(({ 1: latex, index }) => ({
      symbols: symbolsOf(latex!),
      isEarlier: (paragraph.order - term.paragraph.order || start + index - term.start) < 0,
      isTaken: paragraph.type !== 'formula' && language.takesSymbol.test(text.slice(0, index)),
    })),
  )
  const given = new Set(formulas.flatMap(({ symbols, isTaken }) => (isTaken ? [] : symbols)))
  return formulas.some(({ symbols: [first], isEarlier }) => isEarlier && first && !given.has(first))
}

export function symbolsIn(excerpts: Excerpt[]): Set<string> {
  return new Set(
    excerpts.flatMap(({ text }) =>
      [...text.matchAll(FORMULA)].flatMap(([, latex]) => symbolsOf(latex!)),
    ),
  )
}

/** Without formulas and brackets, where a number or a pointer does the sentence no harm. */
export function withoutBrackets(text: string): string {
  return text.replace(/\([^()]*\)|\[[^\]]*\]|\$[^$]+\$/g, '')
}

function symbolsOf(latex: string): string[] {
  return latex.replace(NO_SYMBOL, ' ').match(SYMBOL) ?? []
}

function reaching(passage: Passage, step: Excerpt, language: Language): Passage | null {
  if (byReadingOrder(passage[0], step) <= 0) return passage
  const longer = withOneMore(passage, language)
  return longer && reaching(longer, step, language)
}

function isWords({ paragraph: { type } }: Excerpt): boolean {
  return type !== 'formula' && type !== 'code'
}
