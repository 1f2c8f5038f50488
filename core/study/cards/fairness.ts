import { FIGURE_EMBED } from '../../markdown/figures.ts'
import { foldForSearch, wordsOf } from '../../markdown/words.ts'
import { NOT_PROSE, sentencesOf } from './sentences.ts'
import { CUES } from './wording.ts'

/** Words that were left out, or that are elsewhere. */
const INCOMPLETE = /\[…\]|\bin \\\[\d|(?<!!)\[\[|[:：,，;；]$/
const ADDRESS = /https?:|www\./
const STEM_LETTERS = 5
const LEAST_SUBSTANCE = 3
const FORMULA_LETTERS_A_WORD = 8

/** A formula, a listing or a picture counts as one. */
export function wordCount(markdown: string): number {
  return wordsOf(markdown.replace(NOT_PROSE, ' x ')).length
}

function inWords(markdown: string): string {
  return markdown.replace(NOT_PROSE, 'x').trim()
}

export function hasGap(markdown: string): boolean {
  return INCOMPLETE.test(inWords(markdown)) || ADDRESS.test(markdown) || breaksPromise(markdown)
}

/** Whether it announces a list, a formula or a diagram that it does not have. */
function breaksPromise(markdown: string): boolean {
  if (CUES.promises_picture.test(markdown)) return !markdown.includes('![[')
  const promise = CUES.promises.exec(markdown)
  return promise !== null && !/[:：\n]/.test(markdown.slice(promise.index).trim())
}

/** Whether it sends its reader to another part of the book, or speaks in the author's own person. */
export function pointsAway(markdown: string): boolean {
  return CUES.points_away.test(inWords(markdown))
}

/** Whether it can be read with nothing before or after it. */
export function standsAlone(markdown: string): boolean {
  const opensWell = !/^[\p{Ll}\p{Pe}(]/u.test(markdown)
  // A later sentence may lean on the first.
  const opening = inWords(sentencesOf(markdown)[0] ?? '')
  const leans = CUES.leans_back.test(opening) || CUES.leans.test(opening)
  return opensWell && !leans && !hasGap(markdown) && !pointsAway(markdown)
}

/** Whether it says more than a name: "The principle is called parsimony" does not. */
export function hasSubstance(markdown: string, names: string[]): boolean {
  const own = new Set(wordsOf(names.join(' ')).map(stemOf))
  const telling = wordsOf(inWords(markdown)).filter(
    (word) => isLong(word) && !own.has(stemOf(word)) && !CUES.filler.test(word),
  )
  const formulas = (markdown.match(NOT_PROSE) ?? []).join('')
  return new Set(telling).size + formulas.length / FORMULA_LETTERS_A_WORD >= LEAST_SUBSTANCE
}

function isLong(word: string): boolean {
  return word.length > 2 || /\p{sc=Han}/u.test(word)
}

/** How many longer words a passage has in common with a definition, besides the term's own. */
export function wordsShared(passage: string, definition: string, names: string[]): number {
  const stemsOf = (text: string): Set<string> =>
    new Set(
      wordsOf(text)
        .filter((word) => word.length > 4 || /\p{sc=Han}/u.test(word))
        .map(stemOf),
    )
  const shared = stemsOf(passage)
    .intersection(stemsOf(definition))
    .difference(stemsOf(names.join(' ')))
  return shared.size
}

/** Of its telling words. */
export function stemsIn(markdown: string): Set<string> {
  const words = wordsOf(inWords(markdown))
  return new Set(words.filter((word) => isLong(word) && !CUES.filler.test(word)).map(stemOf))
}

function stemOf(word: string): string {
  return word.replace(/(?<=...)e?s$/, '').slice(0, STEM_LETTERS)
}

/** Whether a text has the telling words of a name, in any of their forms. */
export function givesAway(markdown: string, name: string): boolean {
  const text = foldForSearch(markdown.replace(FIGURE_EMBED, ''))
  // Most Chinese words are of two characters, and a name is a few of them.
  if (/\p{sc=Han}/u.test(name))
    return foldForSearch(name)
      .match(/.{1,2}/gu)!
      .every((part) => text.includes(part))

  const stems = wordsOf(text).map(stemOf)
  const isThere = (word: string): boolean =>
    stems.some((stem) => (word.length > 3 ? stem.startsWith(stemOf(word)) : stem === word))
  const words = wordsOf(name)
  if (words.length === 0) return false
  // "A sample that…" is a fair way to ask for "stratified sample": its last word is only its kind.
  return (words.length > 1 ? words.slice(0, -1) : words).every(isThere)
}
