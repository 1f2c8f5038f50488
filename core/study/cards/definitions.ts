import { figuresIn } from '../../markdown/figures.ts'
import {
  givesAway,
  hasGap,
  hasSubstance,
  pointsAway,
  standsAlone,
  stemsIn,
  wordCount,
} from './fairness.ts'
import { leadsIntoFormula } from './formulas.ts'
import { Names } from './mentions.ts'
import { capitalised, detached, proseOnly, sentencesOf } from './sentences.ts'
import { CUES } from './wording.ts'

const GLOSS = /^(?<term>(?:\([^()\n]*\)|[^:：|(\n]){1,80})[:：|]\s*(?<meaning>\S[^]*)$/
/** What follows the defining sentence is kept up to the first. Past the second, nobody recalls it. */
const WORDS = { enough: 60, most: 90 }
const LEAST_WORDS_BESIDE_ITS_TERM = 5
const LEAST_WORDS_BESIDE_ITS_PARTS = 3
const LEAST_WORDS_OF_A_DESCRIPTION = 10
const LEAST_WORDS_OF_A_REMARK = 4
/** In letters: how near a cue is to the term that it was written for. */
const REACH = 20
const MOST_PICTURES = 2
/** Cells that were read as a line of prose. */
const ROW_OF_A_TABLE = /^[^\0\n]{0,20}(?:\0+ ){2,}\0+$/m
const NEXT_ENTRY = /\n+\p{Ll}[\p{L} ]{0,30}: [^]*/u

/** As much of a quoted passage as says what its term means. */
export interface Definition {
  text: string
  /** The sentence of it that defines the term, or null if it is a glossary's entry or the like. */
  sentence: string | null
}

/** Null when the passage only speaks of the term, or cannot be read away from its page. */
export function definitionIn(passage: string, names: string[]): Definition | null {
  const own = namesOf(names)
  const meaning = glossedIn(passage, own)
  if (meaning) {
    const kept = sentencesOf(meaning.replace(NEXT_ENTRY, '')).filter(
      (one, at) => at === 0 || !CUES.refers.test(one),
    )
    const text = detached(kept.join(''))
    return isEmptyGloss(text, names) ? null : { text, sentence: null }
  }
  // The cues cannot judge another language.
  if (!CUES.common.test(passage)) return { text: passage, sentence: passage }

  const sentences = sentencesOf(detached(withoutBullets(passage)))
  const at = definingSentence(sentences, names)
  if (at < 0) return null
  const sentence = capitalised(detached(sentences[at]!))
  const appositive = appositiveIn(sentence, own)
  if (appositive && standsAlone(capitalised(appositive)) && hasSubstance(appositive, names))
    return { text: capitalised(appositive), sentence: null }
  const runUp = withItsRunUp(sentences.slice(0, at + 1))
  const needsRunUp = runUp.length > 1
  const kept = runUp.some(pointsAway) ? runUp.slice(-1) : runUp

  for (const next of sentences.slice(at + 1)) {
    // After a sentence that only gives the name, the next may say what it stands for.
    const isOnTopic =
      CUES.carries_on.test(next) ||
      (CUES.pronoun.test(next) && !isSubject(sentence, own)) ||
      next.includes('$$') ||
      (isSubject(next, own) && !CUES.remarks.test(afterName(next, own)))
    const fits = wordCount(kept.join('') + next) <= WORDS.enough || next === sentences[at + 1]
    if (!isOnTopic || !fits || pointsAway(next) || hasGap(next) || isDerivation(next)) break
    kept.push(next)
  }
  const text = capitalised(detached(kept.join('')))
  const opening = proseOnly(sentencesOf(text)[0]!)
  const isFair =
    !CUES.leans_back.test(text) &&
    !(needsRunUp && CUES.derives.test(opening)) &&
    !CUES.leans.test(opening.slice(0, own.in(opening)[0]?.start)) &&
    !pointsAway(text) &&
    !hasGap(text) &&
    wordCount(text) <= WORDS.most &&
    hasSubstance(text, names)
  return isFair ? { text, sentence } : null
}

/** Which of them it is. Once the name is in use, a sentence that merely has it for a subject is a remark. */
function definingSentence(sentences: string[], names: string[]): number {
  const own = namesOf(names)
  const first = sentences.findIndex((sentence) => own.in(sentence).length > 0)
  const pinned = sentences
    .map(detached)
    .findIndex((sentence) => defines(sentence, own) && pinsDown(sentence, names))
  const opensWell = first >= 0 && isSubject(detached(sentences[first]!), own)
  const isDefined = first >= 0 && defines(detached(sentences[first]!), own)
  if (isDefined && (opensWell || pinned < 0)) return first
  if (pinned >= 0) return pinned
  return sentences.findIndex(
    (sentence, at) => at > 0 && definesByPronoun(sentence) && isSubject(sentences[at - 1]!, own),
  )
}

/** Null when a result's passage stops before its conclusion. */
export function statementIn(passage: string): Definition | null {
  const isCut = CUES.supposes.test(sentencesOf(passage).at(-1) ?? '')
  return isCut ? null : { text: passage, sentence: passage }
}

/** What a glossary's entry says after its term, which may have a short form and how it is said. */
function glossedIn(passage: string, own: Names<true>): string | null {
  const { term = '', meaning = null } = GLOSS.exec(passage)?.groups ?? {}
  const forms = term.replace(/ \([^()]*\)/g, '').split(/, | or /)
  return forms.some((form) => own.get(form)) ? meaning : null
}

/** Whether it explains a word by that word, and little else. */
function isEmptyGloss(meaning: string, names: string[]): boolean {
  const main = namesOf(names.slice(0, 1))
  const others = stemsIn(meaning).difference(stemsIn(names.join(' ')))
  const after = afterName(meaning, main)
  const isCircular =
    main.in(meaning).length > 0
      ? !CUES.explains_next.test(after) && !CUES.copula.test(after)
      : names[0]!.includes(' ') &&
        givesAway(meaning, names[0]!) &&
        others.size < LEAST_WORDS_BESIDE_ITS_PARTS
  return isCircular && others.size < LEAST_WORDS_BESIDE_ITS_TERM && !/[$`\d]/.test(meaning)
}

/** Whether a passage that was taken for a definition only restates its term, is garbled, or derives something. */
export function teachesLittle({ text, sentence }: Definition, names: string[]): boolean {
  const prose = proseOnly(text)
  const isInPieces = ROW_OF_A_TABLE.test(prose) || figuresIn(text).length > MOST_PICTURES
  if (isInPieces || isDerivation(text)) return true
  if (sentence === null || prose !== text || !isSubject(sentence, namesOf(names))) return false

  const said = afterName(text, namesOf(names))
  const news = stemsIn(said).difference(stemsIn(names.join(' '))).size
  return namesOf(names).in(said).length > 0
    ? news < LEAST_WORDS_BESIDE_ITS_TERM
    : news < LEAST_WORDS_OF_A_REMARK && !CUES.copula.test(said)
}

/** Of a passage that its page does not call a definition: it must say what its term is for, or say much of it. */
export function isOnlyRemark({ text, sentence }: Definition, names: string[]): boolean {
  if (sentence === null || definesByPronoun(sentence) || pinsDown(sentence, names)) return false
  const said = afterName(sentence, namesOf(names))
  const news = stemsIn(sentence.replace(/\([^()]*\)/g, '')).difference(stemsIn(names.join(' ')))
  const isShown = /\$\$|\n- |!\[\[/.test(text)
  const saysWhat = CUES.claims.test(said) || CUES.says_what.test(said)
  return !isShown && !saysWhat && news.size < LEAST_WORDS_OF_A_DESCRIPTION
}

/** "A stack is a list in which…", and not "…, which is called a stack". */
export function opensByDefining(sentence: string, names: string[]): boolean {
  return isSubject(sentence, namesOf(names)) && pinsDown(sentence, names)
}

/** Of the terms that one sentence has, those that it pins down, or else the one that it is about. */
export function ownersOf<Term extends { names: string[] }>(
  sentence: string,
  terms: Term[],
): Term[] {
  const pinned = terms.filter(({ names }) => pinsDown(sentence, names))
  const subjects = terms.filter(({ names }) => isSubject(sentence, namesOf(names)))
  return [pinned, subjects].find((owners) => owners.length > 0) ?? terms
}

/** Whether a sentence was written to define this term, and not another that it has. */
export function pinsDown(sentence: string, names: string[]): boolean {
  const prose = proseOnly(sentence)
  const short = (words: string): string => words.replace(/\0+/g, '\0')
  return namesOf(names)
    .in(sentence)
    .some(({ start, end }) => {
      const [before, after] = [short(prose.slice(0, start)), short(prose.slice(end))]
      return (
        CUES.names_next.test(before) ||
        CUES.explains_next.test(after) ||
        CUES.term_follows.test(before.slice(-REACH)) ||
        CUES.meaning_follows.test(after.slice(0, REACH)) ||
        (CUES.opens.test(before) && CUES.defines.test(after))
      )
    })
}

/** Items with no words that lead into them are only sentences. */
function withoutBullets(passage: string): string {
  return passage.startsWith('- ') ? passage.replace(/^-(?: |$)/gm, '\n') : passage
}

function isDerivation(passage: string): boolean {
  return passage.includes('$$') && CUES.derives.test(proseOnly(passage))
}

function namesOf(names: string[]): Names<true> {
  return new Names<true>().add(names, true)
}

/** From the last sentence before it that leans on none. Symbols need all that sets them up. */
function withItsRunUp(sentences: string[]): string[] {
  if (setsUpSymbols(sentences.slice(0, -1).join(''))) return sentences
  const from = sentences.findLastIndex((one) => !CUES.leans_back.test(detached(one)))
  return sentences.slice(Math.max(0, from))
}

/** Code in it would make it a worked example. */
function setsUpSymbols(runUp: string): boolean {
  return /\$|!\[\[/.test(runUp) && !runUp.includes('`')
}

function defines(sentence: string, own: Names<true>): boolean {
  const prose = proseOnly(sentence)
  return own.in(sentence).some(({ start, end }) => {
    const [before, after] = [prose.slice(0, start), prose.slice(end)]
    if (CUES.explains_next.test(after)) return true
    if (CUES.names_only.test(before)) return false
    if (leadsIntoFormula(sentence.slice(end))) return true
    const isRemark = CUES.remarks.test(after)
    if (CUES.before_subject.test(before)) return !isRemark
    // A cue that faces the other way defines another term of the sentence.
    const isBesideCue = CUES.term_follows.test(before) || CUES.meaning_follows.test(after)
    return isBesideCue && !(isRemark && after.startsWith(','))
  })
}

/** What follows "…Werner syndrome, " to the sentence's end, in a sentence that is about something else. */
function appositiveIn(sentence: string, own: Names<true>): string | null {
  const [{ start, end } = { start: 0, end: 0 }] = own.in(sentence)
  const isInPassing = !CUES.before_subject.test(sentence.slice(0, start))
  return (isInPassing && CUES.appositive.exec(sentence.slice(end))?.[1]) || null
}

function isSubject(sentence: string, own: Names<true>): boolean {
  return own
    .in(sentence)
    .some(
      ({ start, end }) =>
        CUES.opens.test(sentence.slice(0, start)) && !/['’]s$/.test(sentence.slice(0, end)),
    )
}

function afterName(sentence: string, own: Names<true>): string {
  return proseOnly(sentence).slice(own.in(sentence)[0]?.end ?? 0)
}

/** "It asserts that…", after a sentence that only brings its term in. */
function definesByPronoun(sentence: string): boolean {
  const rest = sentence.replace(CUES.pronoun, '')
  return (
    rest !== sentence && [CUES.defines, CUES.claims, CUES.defining].some((cue) => cue.test(rest))
  )
}
