import { givesAway, hasSubstance, standsAlone, wordCount } from './fairness.ts'
import { Names } from './mentions.ts'
import { proseOnly } from './sentences.ts'
import { CUES } from './wording.ts'

/** What stands for the answer among words. */
export const BLANK = '_____'

/** A claim needs more words than a definition, for only one person to fit it. */
const WORDS = { least: 7, leastOfAClaim: 14, most: 50 }
/** In a longer sentence, another idea's name is in passing. */
const MOST_WORDS_AROUND_A_KEY_TERM = 26
const MOST_WORDS_OF_A_LIST = 14
const NUMBER = /(?<![\w.,–-])\d+(?:[.,]\d+)*(?![\w–-]|[.,]\d)/g
const SHORT_FORM = /^ \(\p{Ll}?\p{Lu}{2,}s?\)/u
const CODE = /`[^`\s]+`/g

export interface Blanked {
  question: string
  answer: string
}

interface Span {
  start: number
  end: number
}

/** Null unless the sentence stands alone, and the rest of it has none of these names. */
function blanked(sentence: string, { start, end }: Span, names: string[] = []): Blanked | null {
  const [before, answer, after] = [
    sentence.slice(0, start),
    sentence.slice(start, end),
    sentence.slice(end),
  ]
  const length = wordCount(sentence)
  const isFair =
    WORDS.least <= length &&
    length <= WORDS.most &&
    standsAlone(sentence) &&
    hasSubstance(sentence, [answer, ...names]) &&
    !/[’”] /.test(answer) &&
    /[‘“]$/.test(before) === /^[.,]?[’”]/.test(after) &&
    !/[\p{sc=Latin}*_/-]$/u.test(before) &&
    !/^[\p{sc=Latin}*_/-]/u.test(after) &&
    ![answer, ...names].some((name) => givesAway(`${before} ${after}`, name))
  return isFair ? { question: before + BLANK + after, answer } : null
}

function around(sentence: string, { start, end }: Span): [before: string, after: string] {
  const prose = proseOnly(sentence)
  return [prose.slice(0, start), prose.slice(end)]
}

function withShortForm(sentence: string, { start, end }: Span): Span {
  const [shortForm = ''] = SHORT_FORM.exec(sentence.slice(end)) ?? []
  return { start, end: end + shortForm.length }
}

/** Whether it is a whole phrase, and not one of several that would do as well. */
function isOnlyFit(sentence: string, span: Span): boolean {
  const [before, after] = around(sentence, span)
  return (
    CUES.ends_phrase.test(after) && !CUES.lists_before.test(before) && !CUES.lists_after.test(after)
  )
}

/**
 * A sentence that says what a term is, with the term left out. `names` are the idea's own. Unless it
 * is the definition or like it, it must give the term as a name.
 */
export function withoutTerm(sentence: string, names: string[], isAlike = true): Blanked | null {
  const [found] = new Names<true>().add(names, true).in(sentence)
  if (!found) return null
  const span = withShortForm(sentence, found)
  const [before, after] = around(sentence, span)

  const isNamed = CUES.names_next.test(before) && isOnlyFit(sentence, span)
  const isSubject = CUES.opens.test(before) && CUES.defines.test(after) && !CUES.remarks.test(after)
  return isNamed || (isAlike && isSubject) ? blanked(sentence, span, names) : null
}

/** "Realism holds that…", without its subject. A rival may hold the same, so it is a second choice. */
export function withoutClaimant(sentence: string, names: string[]): Blanked | null {
  const [found] = new Names<true>().add(names, true).in(sentence)
  if (!found) return null
  const [before, after] = around(sentence, found)
  return CUES.opens.test(before) && CUES.claims.test(after) ? blanked(sentence, found, names) : null
}

/** A definition with another idea's name left out, if only that would fit. */
export function withoutKeyTerm(sentence: string, term: Span): Blanked | null {
  const isFair =
    wordCount(sentence) <= MOST_WORDS_AROUND_A_KEY_TERM &&
    isOnlyFit(sentence, term) &&
    CUES.starts_phrase.test(around(sentence, term)[0])
  return isFair ? blanked(sentence, term) : null
}

/** A sentence that says of one idea that it is another: "Tuples are immutable." */
export function withoutPredicate(sentence: string, term: Span): Blanked | null {
  const [before, after] = around(sentence, term)
  const isStated = CUES.predicates.test(before) && /^[.,;]/.test(after)
  const isGeneral = !/[\0\d]/.test(before + after)
  return isStated && isGeneral ? withoutKeyTerm(sentence, term) : null
}

/** Whether a sentence is about a term, or about "the goal of" it. */
export function isTopic(sentence: string, term: Span): boolean {
  const [before, after] = around(sentence, term)
  const isPlural = /[^isu’']s$/.test(sentence.slice(0, term.end))
  return (
    (CUES.before_subject.test(before) || CUES.of_next.test(before)) &&
    (isPlural ? CUES.plural_verb : CUES.singular_verb).test(after)
  )
}

/** A statement without a name that is its subject, or a whole phrase of it. */
export function withoutPhrase(sentence: string, term: Span, names: string[]): Blanked | null {
  const [before, after] = around(sentence, term)
  const isSubject = isTopic(sentence, term) && !CUES.remarks.test(after)
  const isObject = CUES.starts_phrase.test(before) && isOnlyFit(sentence, term)
  const isListed = CUES.lists_before.test(before) || /,[^,]{0,25}, (?:an? |the )?$/.test(before)
  const isWhole =
    (isSubject || isObject) && !isListed && !/['’]s$/.test(sentence.slice(0, term.end))
  return isWhole ? blanked(sentence, term, names) : null
}

/** A sentence that counts some things and then lists them, without the list. */
export function withoutList(sentence: string): Blanked | null {
  const span = groupIn(sentence, CUES.counts_and_lists)
  const sides = span && blanked(sentence, span)
  return sides && wordCount(sides.answer) <= MOST_WORDS_OF_A_LIST ? sides : null
}

/** A definition that has one quantity in it, with that left out. */
export function withoutNumber(sentence: string): Blanked | null {
  const [only, ...others] = proseOnly(sentence).matchAll(NUMBER)
  if (!only || others.length > 0 || CUES.for_example.test(sentence)) return null
  const span = { start: only.index, end: only.index + only[0].length }
  const isQuantity =
    /^(?: ?%| \p{Ll})/u.test(sentence.slice(span.end)) &&
    !/^(?:1[5-9]|20)\d\d$|^[01]$/.test(only[0])
  return isQuantity ? blanked(sentence, span) : null
}

/** A sentence that brings in a term which has no page: "…tubes called ring canals". */
export function withoutNewTerm(sentence: string): Blanked | null {
  const span = groupIn(proseOnly(sentence), CUES.new_term)
  return span && isOnlyFit(sentence, span) ? blanked(sentence, withShortForm(sentence, span)) : null
}

/** A sentence that says what a named module, function or command does. */
export function withoutCode(sentence: string): Blanked | null {
  const [first] = sentence.matchAll(CODE)
  if (!first) return null
  const span = { start: first.index, end: first.index + first[0].length }
  const isDescribed = CUES.describes_code.test(around(sentence, span).join('@'))
  const isRepeated = sentence.includes(first[0].slice(1, -1), span.end)
  const isVague = CUES.vague.test(sentence) || sentence.includes('\n')
  return isDescribed && !isRepeated && !isVague ? blanked(sentence, span) : null
}

/** A sentence that says what someone argued or found. */
export function withoutPerson(
  sentence: string,
  isProminent: (person: string) => boolean,
): Blanked | null {
  const span = groupIn(sentence, CUES.attributes)
  if (!span || wordCount(sentence) < WORDS.leastOfAClaim) return null
  const [before, after] = around(sentence, span)
  const isOneOfSeveral =
    CUES.lists_before.test(before) ||
    /\d\), $/.test(before) ||
    CUES.lists_after.test(after.replace(/^ \([^()]*\)/, ''))
  const sides = !isOneOfSeveral && blanked(sentence, span)
  return sides && isProminent(sides.answer) ? sides : null
}

/** Where a cue's group matched. It has one in each language. */
function groupIn(text: string, cue: RegExp): Span | null {
  const [start, end] = cue.exec(text)?.indices?.slice(1).find(Boolean) ?? []
  return start === undefined || end === undefined ? null : { start, end }
}
