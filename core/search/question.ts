import { languageOfText, type TextLanguage } from '../markdown/language.ts'
import { foldForSearch, wordsOf } from '../markdown/words.ts'
import framing from './framing.json' with { type: 'json' }
import { formsOf } from './query.ts'

const SEGMENTS = new Intl.Segmenter(undefined, { granularity: 'word' })
const FRAMING = new Set(Object.values(framing).join(' ').split(' ').map(foldForSearch))
/** In other questions these words are what is asked about, as a mean is. */
const ASKS_MEANING = /(?<=^\s*what (?:do|does) .+) (?:mean|stand for)\W*$/i
/** Each is looked up in the index, so a pasted page is cut short. */
const MOST_TERMS = 40

/** The ways in which the index may have a word. A Chinese word is its characters, between spaces. */
export type Term = string[]

export interface Question {
  text: string
  language: TextLanguage | null
  /** What it is about, without the words that only make it a question. */
  terms: Term[]
  /** Its neighbouring terms, which say more where they stand together. */
  pairs: Term[]
}

export function parseQuestion(text: string): Question {
  const language = languageOfText(text)
  const words = wordsIn(text.replace(ASKS_MEANING, '')).slice(0, MOST_TERMS * 2)
  const termOf = (word: string): Term => formsOf(wordsOf(word), language)
  const pairs = words.flatMap((word, at) => {
    const next = words[at + 1]
    return next && !FRAMING.has(word) && !FRAMING.has(next) ? `${word} ${next}` : []
  })
  const distinct = (all: string[]): Term[] => [...new Set(all)].slice(0, MOST_TERMS).map(termOf)
  const terms = distinct(words.filter((word) => !FRAMING.has(word)))
  return { text, language, terms, pairs: distinct(pairs) }
}

function wordsIn(text: string): string[] {
  const runs = text.match(/[^\s\p{Script=Han}]+|\p{Script=Han}+/gu) ?? []
  return runs.flatMap((run) =>
    /\p{Script=Han}/u.test(run)
      ? Array.from(SEGMENTS.segment(run), ({ segment }) => segment)
      : wordsOf(run),
  )
}

/** For FTS5. Only letters, digits, `+` and `#` reach it, so nothing typed is an operator. */
export function matchAny(terms: Term[]): string {
  return Array.from(new Set(terms.flat()), (form) => `"${form}"`).join(' OR ')
}

/** Whether a text, as `stemmed` gives it, has the term. */
export function hasTerm(stems: string, term: Term): boolean {
  return term.some((form) => ` ${stems} `.includes(` ${form} `))
}
