import { symbolsOf, typeset } from './typeset.ts'

const RELATION = '[=<>∈-∍∝∼-≋≍-⊋←-⇿]\u0338?'
const OPENS_WITH_RELATION = new RegExp(`^:?${RELATION}`, 'u')
const ENDS_WITH_RELATION = new RegExp(`${RELATION}$`, 'u')
/** After a slash it is no relation, but what a quotient is taken by. */
const STOPS_SHORT = new RegExp(`[^/]${RELATION}$`, 'u')
const BINARY = /^[+−±∓×÷·∪∩⊕⊗]$/
/** A word that opens a phrase. One with a capital, or with a stop after it, may be the other side. */
const WORD = /^\P{L}?(?:\p{Ll}[\p{L}'’-]+$|\p{Script=Han}|a$)/u

/** What stands next to a formula in its sentence. */
export interface Neighbour {
  text: string
  isFormula: boolean
}

/**
 * Whether a formula within a sentence, over all its lines, is more than a part of one. Its brackets
 * must pair off, and it does not end in an operator. A relation at either end needs its other side in words, as in "$p =$ the share".
 */
export function isComplete(latex: string, before?: Neighbour, after?: Neighbour): boolean {
  const symbols = symbolsOf(latex)
  const hasOddBracket = (symbols.match(/[\p{Ps}\p{Pe}]/gu)?.length ?? 0) % 2 === 1
  // Cases have one brace, and a bra or a ket has a bar for its other bracket.
  if (hasOddBracket && !/\\begin\{cases\}/.test(latex) && !/⟨.*\||\|.*⟩/.test(symbols)) return false

  if (lacksLastTerm(latex)) return false
  if (STOPS_SHORT.test(symbols) && !(after && !after.isFormula && WORD.test(after.text)))
    return false
  return !areParted(symbols, after, before)
}

/** Two such signs in a row are dots, or an operator and a blank. */
function lacksLastTerm(latex: string): boolean {
  const [before, last] = (typeset(latex) ?? [])
    .slice(-2)
    .map((item) => item.kind === 'sign' && BINARY.test(item.character))
  return last === true && !before
}

function areParted(symbols: string, after?: Neighbour, before?: Neighbour): boolean {
  const meet = (left: string, right: string): boolean =>
    ENDS_WITH_RELATION.test(left) || /[+−±×]$/.test(left) || OPENS_WITH_RELATION.test(right)
  return (
    (!!before?.isFormula && meet(before.text, symbols)) ||
    (!!after?.isFormula && meet(symbols, after.text))
  )
}
