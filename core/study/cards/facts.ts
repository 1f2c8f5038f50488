import { isTopic } from './blanks.ts'
import { standsAlone, wordCount } from './fairness.ts'
import type { Idea } from './ideas.ts'
import type { Mention, Names } from './mentions.ts'
import { proseOnly } from './sentences.ts'
import { CUES } from './wording.ts'

const WORDS = { least: 8, most: 36 }
/** A capital within a sentence, in a word that is no short form. */
const PROPER_NAME = /(?<=[\p{Ll},] [‘“]?)\p{Lu}\p{Ll}/u
/** A measurement, a year or a symbol belongs to the case at hand. */
const PARTICULAR = /\d[.x]\d|\d{4}|[$=|]|!\[\[/
const CODE_NAME = /`[^`]*\w[^`]*`/g
const ONE_STATEMENT = /^\p{Lu}[^\n?!]*[.。][’”]?$|^\p{Lo}[^\n]*[.。]$/u

/** Whether it is free of hedges, praise, examples, and particular people, things or events. */
export function isPlainlyTold(sentence: string, known: Names<Idea>): boolean {
  const prose = known
    .in(sentence)
    .reduce(
      (text, { start, end }) => text.slice(0, start) + 'x'.repeat(end - start) + text.slice(end),
      proseOnly(sentence),
    )
  return (
    ![CUES.narrates, CUES.comments, CUES.for_example].some((cue) => cue.test(prose)) &&
    !PROPER_NAME.test(prose.replace(/\([^()]*\)/g, '')) &&
    [...sentence.matchAll(CODE_NAME)].every((code) => isOfTheLanguage(sentence, code))
  )
}

/** Whether it says what holds of an idea in general. */
export function statesAFact(sentence: string, known: Names<Idea>): boolean {
  const topic = known.in(sentence).find((mention) => isTopic(sentence, mention))
  return topic !== undefined && !isOneInHand(sentence, topic) && isGeneral(sentence, known)
}

/** Whether it is one short statement that is true away from its page. */
export function isGeneral(sentence: string, known: Names<Idea>): boolean {
  const length = wordCount(sentence)
  return (
    WORDS.least <= length &&
    length <= WORDS.most &&
    ONE_STATEMENT.test(sentence) &&
    !PARTICULAR.test(sentence.replace(/`[^`]*`/g, '')) &&
    standsAlone(sentence) &&
    isPlainlyTold(sentence, known)
  )
}

/** "A `for` loop" is, and an example's own `total` is not. */
function isOfTheLanguage(sentence: string, { 0: code, index }: RegExpExecArray): boolean {
  return CUES.code_kind.test(sentence.slice(index + code.length))
}

/** "The test statistic is the difference" speaks of the one that an earlier sentence brought in. */
function isOneInHand(sentence: string, { start, end }: Mention<Idea>): boolean {
  return CUES.definite.test(sentence.slice(0, start)) && CUES.copula.test(sentence.slice(end))
}
