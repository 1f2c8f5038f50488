import type { Span } from '../../../contract/document.ts'
import type { Excerpt } from '../text/paragraphs.ts'
import { isPlural, tokensOf, type Token } from './tags.ts'

/** What a stretch of a sentence is: a `modifier` only describes the noun after it. */
export type Form = 'noun' | 'modifier' | 'adjective' | 'other'

/** Each noun with the words that describe it, without its article. */
export function nounPhrasesIn(sentence: Excerpt): Span[] {
  const tokens = tokensOf(sentence)
  const phrases: Span[] = []
  for (let at = 0; at < tokens.length; at++) {
    const head = headFrom(tokens, at)
    if (head < at) continue
    phrases.push({ start: tokens[at]!.start, end: tokens[head]!.end })
    at = head
  }
  return phrases
}

export function formOf(span: Span, sentence: Excerpt): Form {
  const tokens = tokensOf(sentence)
  const last = tokens.findLastIndex(({ start }) => start < span.end)
  const { tag, word = '', end = 0 } = tokens[last] ?? {}
  if (end > span.end + 1 || nounAfter(span, sentence)) return 'modifier'
  if (tag === 'NOUN' || tag === 'SYM' || tag === 'NUM' || word.endsWith('ing')) return 'noun'
  return tag === 'ADJ' ? 'adjective' : 'other'
}

/** The noun that a stretch describes: "realists", in "‘classical’ realists". */
export function nounAfter(span: Span, sentence: Excerpt): Token | undefined {
  const tokens = tokensOf(sentence)
  const next = tokens.findIndex(({ start, word }) => start >= span.end && !isQuote(word))
  const head = next < 0 ? -1 : headFrom(tokens, next)
  // Nothing is described by a plural, so what follows one is its verb.
  const last = tokens.findLast(({ start }) => start < span.end)
  return head >= next && !isPlural(last) ? tokens[head] : undefined
}

/** The noun that an adjective is said of: "matrix", in "a matrix is called square". */
export function nounDescribedBy(adjective: Span, sentence: Excerpt): string | undefined {
  const before = tokensOf(sentence).filter(
    ({ end, tag }) => end <= adjective.start && tag !== 'SYM',
  )
  const words = before.map(({ word }) => word).join(' ')
  const article = before.findIndex(({ word }) => /^(?:an?|the)$/.test(word))
  const head = headFrom(before, article + 1)
  const isSubject = article === 0 || /^(?:that|say|,)$/.test(before[article - 1]?.word ?? '')
  const isAdjective = formOf(adjective, sentence) === 'adjective' || /\b(?:say|said)\b/.test(words)
  const isSaid = /\bis(?: called| said to be)?$/.test(words)
  return isSaid && isSubject && isAdjective && head > article ? before[head]!.word : undefined
}

/** Whether its subject is "the fix" or "our choice", with nothing to say which. */
export function opensWithGiven(sentence: Excerpt): boolean {
  const tokens = tokensOf(sentence)
  const head = headFrom(tokens, 1)
  const isBare = head > 0 && /^(?:VERB|AUX|PRON)$/.test(tokens[head + 1]?.tag ?? '')
  return /^(?:the|our)$/.test(tokens[0]?.word ?? '') && isBare && !isPlural(tokens[head])
}

/** Whether what comes before its verb speaks of something as known: "the rows", "each row", "they". */
export function hasKnownSubject(sentence: Excerpt): boolean {
  const tokens = tokensOf(sentence)
  const verb = tokens.findIndex(({ tag }) => tag === 'VERB' || tag === 'AUX')
  return tokens.slice(0, verb).some(({ word }) => /^(?:the|our|each|they|its?)$/.test(word))
}

export function isNominal(token: Token | undefined): boolean {
  return token?.tag === 'NOUN' || token?.tag === 'ADJ'
}

export function isQuote(word: string): boolean {
  return /^[‘’“”"']$/.test(word)
}

/** The last noun of the phrase that starts here. Before `from` when there is none. */
export function headFrom(tokens: Token[], from: number): number {
  let head = from - 1
  for (let at = from; isNominal(tokens[at]); at++) {
    if (tokens[at]!.tag === 'NOUN') head = at
    else if (head >= from) break
    if (isPlural(tokens[at])) break
  }
  return head
}
