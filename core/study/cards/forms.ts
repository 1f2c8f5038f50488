import { withoutClaimant, withoutTerm, type Blanked } from './blanks.ts'
import type { Form, PageCard } from './card.ts'
import { wordCount } from './fairness.ts'
import { isNothingToRecall } from './formulas.ts'
import type { Idea } from './ideas.ts'
import { sentencesOf } from './sentences.ts'

/** Around a blank. Fewer fit other terms as well. */
const LEAST_WORDS_OF_A_CLUE = 10
/** One Chinese word, such as "length" or "complete", has a sense for each thing that it is said of. */
const BARE_TERM = /^\p{sc=Han}{1,2}$/u

/**
 * A blank asks for one sure thing, so it is taken unless it would lose some of the definition. A term
 * that means little by itself always takes it, since a blank has its setting.
 */
export function inItsBestForm(
  asked: PageCard,
  { definition, names }: Idea,
  formula: Blanked | null,
): PageCard {
  const { text, sentence } = definition!
  const runUp = text.slice(0, Math.max(0, text.indexOf(sentence!)))
  const term = (runUp && withoutTerm(runUp + sentence!, names)) || withoutTerm(sentence!, names)
  const blank: Form | null =
    formula && !isNothingToRecall(formula)
      ? { ...formula, kind: 'formula' }
      : term && { ...term, kind: 'cloze' }
  if (!blank) {
    const claim = withoutClaimant(sentence!, names)
    return claim ? { ...asked, otherForm: { ...claim, kind: 'cloze' } } : asked
  }
  if (BARE_TERM.test(names[0])) return { ...asked, ...blank }

  const { kind, question, answer } = asked
  const isWhole = sentencesOf(blank.question).length >= sentencesOf(text).length
  const isSure = blank.kind === 'formula' || wordCount(blank.question) >= LEAST_WORDS_OF_A_CLUE
  return isWhole && isSure
    ? { ...asked, ...blank, otherForm: { kind, question, answer } }
    : { ...asked, otherForm: blank }
}
