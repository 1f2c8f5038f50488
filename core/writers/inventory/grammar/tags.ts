import { createRequire } from 'node:module'
import type { Model, PartOfSpeech, WinkMethods } from 'wink-nlp'
import type { Span } from '../../../contract/document.ts'
import { marksIn, type Excerpt } from '../text/paragraphs.ts'
import { withoutNoteNumbers } from '../text/sentences.ts'

/** A word of an English sentence with its part of speech, in offsets of the paragraph. */
export interface Token extends Span {
  /** In small letters. */
  word: string
  /** A formula or a lone letter is a `SYM`, and a proper noun is a `NOUN`. */
  tag: PartOfSpeech
}

const OBJECT = /^(?:an?|the|how|whether|us|you)$/
const ARTICLE = /^(?:an?|the)$/

const tagged = new WeakMap<Excerpt, Token[]>()
let tagger: WinkMethods | undefined

export function tokensOf(sentence: Excerpt): Token[] {
  const tokens = tagged.get(sentence) ?? mended(joinHyphens(tag(sentence)))
  tagged.set(sentence, tokens)
  return tokens
}

export function isPlural(token: Token | undefined): boolean {
  return token?.tag === 'NOUN' && /[^isu’']s$/.test(token.word)
}

function tag(sentence: Excerpt): Token[] {
  const text = masked(sentence)
  tagger ??= loadTagger()
  const read = tagger.readDoc(text).tokens()
  // eslint-disable-next-line @typescript-eslint/unbound-method -- wink knows its helpers by identity
  const tags = read.out(tagger.its.pos) as PartOfSpeech[]

  let at = 0
  return read.out().flatMap((word, index): Token[] => {
    const start = text.indexOf(word, at)
    if (start < 0 || word.trim() === '') return []
    at = start + word.length
    const isSymbol =
      /^[^\p{P}aAI\d]$/u.test(word) || (word === 'A' && /[\p{L},] $/u.test(text.slice(0, start)))
    const found = isSymbol ? 'SYM' : tags[index] === 'PROPN' ? 'NOUN' : tags[index]!
    return [
      {
        start: sentence.start + start,
        end: sentence.start + at,
        word: word.toLowerCase(),
        tag: found,
      },
    ]
  })
}

/** Loaded on first use, since most commands never need it. */
function loadTagger(): WinkMethods {
  const require = createRequire(import.meta.url)
  const wink = require('wink-nlp') as (model: Model, pipe: string[]) => WinkMethods
  return wink(require('wink-eng-lite-web-model') as Model, ['pos'])
}

/** Each formula as one letter, and no footnote marks, with every offset as it was. */
function masked(sentence: Excerpt): string {
  return marksIn(sentence, 'latex', 'math', 'note').reduce((text, { kind, start, end }) => {
    const stand = (kind === 'note' ? '' : 'X').padEnd(end - start)
    return text.slice(0, start - sentence.start) + stand + text.slice(end - sentence.start)
  }, withoutNoteNumbers(sentence.text))
}

/** "Finite-volume" and "Bayes’s" are one word each. */
function joinHyphens(tokens: Token[]): Token[] {
  const joined: Token[] = []
  for (const token of tokens) {
    const last = joined.at(-1)
    const isPart =
      /^(?:[-–/]|['’]s)$/.test(token.word) ||
      (token.word === '’' && isPlural(last) && !tokens.some(({ word }) => word === '‘')) ||
      /[-–/]$/.test(last?.word ?? '')
    if (last?.end !== token.start || !isPart) joined.push(token)
    else {
      const tag = token.tag === 'ADJ' || token.word.endsWith('ed') ? 'ADJ' : 'NOUN'
      Object.assign(last, { end: token.end, word: last.word + token.word, tag })
    }
  }
  return joined
}

/** The tagger learnt from everyday prose, where "sorts" is a noun and "limiting" a verb. */
function mended(tokens: Token[]): Token[] {
  return tokens.map((token, at) => {
    const [last, next] = [tokens[at - 1], tokens[at + 1]]
    if (isVerbOfSubject(tokens, at)) return { ...token, tag: 'VERB' }
    const takesObject = OBJECT.test(next?.word ?? '')
    const followsPlural =
      isPlural(last) && next !== undefined && next.tag !== 'PUNCT' && next.tag !== 'AUX'
    if (token.tag === 'NOUN' && last?.tag === 'NOUN' && (takesObject || followsPlural))
      return { ...token, tag: 'VERB' }
    const endsPhrase =
      (/^(?:AUX|SYM|ADP)$/.test(next?.tag ?? '') || isVerbOfSubject(tokens, at + 1)) &&
      !token.word.endsWith('ed')
    if (token.tag === 'ADJ' && endsPhrase && isAfterArticle(tokens, at))
      return { ...token, tag: 'NOUN' }
    if (token.tag !== 'VERB') return token

    const followsArticle = ARTICLE.test(last?.word ?? '')
    if (token.word.endsWith('ed')) return followsArticle ? { ...token, tag: 'ADJ' } : token
    const isSubject = /^(?:is|are)$/.test(next?.word ?? '') && (!last || token.word.endsWith('ing'))
    const precedesVerb =
      last?.tag === 'NOUN' &&
      token.word.endsWith('s') &&
      next?.tag === 'VERB' &&
      !/(?:ed|ing)$/.test(next.word)
    const isComplement = last?.word === 'are' && token.word.endsWith('s')
    return followsArticle || isSubject || precedesVerb || isComplement
      ? { ...token, tag: 'NOUN' }
      : token
  })
}

/** The first verb of "the median measures the…" or "the second law states that the…". */
function isVerbOfSubject(tokens: Token[], at: number): boolean {
  const [last, next, second] = [tokens[at - 1], tokens[at + 1], tokens[at + 2]]
  if (!isPlural(tokens[at]) || !/^(?:NOUN|ADJ)$/.test(last?.tag ?? '')) return false
  const takesClause =
    next?.word === 'that' && !/^(?:VERB|AUX|ADV)$/.test(second?.tag ?? '') && last!.tag === 'NOUN'
  return (
    (takesClause || OBJECT.test(next?.word ?? '')) &&
    !tokens.slice(0, at).some(({ tag }) => tag === 'VERB' || tag === 'AUX')
  )
}

function isAfterArticle(tokens: Token[], at: number): boolean {
  return ARTICLE.test(tokens.slice(0, at).findLast(({ tag }) => tag !== 'ADJ')?.word ?? '')
}
