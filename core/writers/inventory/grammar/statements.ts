import type { Span } from '../../../contract/document.ts'
import type { Excerpt } from '../text/paragraphs.ts'
import { headFrom, isNominal, isQuote } from './phrases.ts'
import { isPlural, tokensOf, type Token } from './tags.ts'

/** How plainly each thing that a sentence can say of a term tells what it is. */
const SAYS = {
  /** "A stack is a list in which…" */
  kind: 2.5,
  /** "The depth is $n - 1$", which may be of one case only. */
  value: 2.25,
  /** "…a stack, a list in which…" */
  apposition: 2,
  /** "A stack is used to…", "Overflow occurs when…" */
  purpose: 2,
  /** "The structure that does so is a stack." */
  identity: 1.5,
  /** "A stack keeps…" */
  action: 1.5,
  /** "A stack is built by…" */
  making: 1.25,
  /** "A stack is small", "A stack can…" */
  property: 0.5,
}
/** What is said in a later clause, as an addition or of one instance is worth less. */
const IN_PASSING = 0.5
const LONGEST_INSERTION = 14
const LEAST_DESCRIPTION = 5

const COPULA = /^(?:is|are)$/
const CLAUSE_OPENER = /^(?:that|when|whenever|if|how|where|what|whether)$/
const LIKENS =
  /^(?:is|are|(?:can|may) be) (?:thought of|regarded|viewed|seen|described|interpreted) as /
const COMPOSES =
  /^(?:consists? of|comprises?|(?:takes?|has|have|is of|are of) the form|arises? from)\b/
const BREAK = /^(?:[,;:–—]|that|whereas|while|and|but|then)$/

/** How plainly an English sentence's grammar says what a term is. Zero when it is about something else. */
export function statementAbout(term: Span, sentence: Excerpt, isStressed = false): number {
  const tokens = tokensOf(sentence).filter(({ word }) => !isQuote(word))
  const lead = tokens.filter(({ end }) => end <= term.start)
  // "The function *prologue* is…" still speaks of the prologue.
  const before = withoutDeterminer(
    isStressed && lead.at(-1)?.tag === 'NOUN' ? lead.slice(0, -1) : lead,
  )
  const after = withoutBrackets(tokens.filter(({ start }) => start >= term.end))
  if (isNominal(before.at(-1))) return 0
  // Stress on capitals is as often for a title.
  const isCapitals = !/\p{Ll}/u.test(sentence.paragraph.text.slice(term.start, term.end))
  return Math.max(
    asSubject(before, after, isStressed && !isCapitals),
    inApposition(before, after, isStressed),
    asComplement(before, after, isStressed),
    isStressed ? inBrackets(tokens.filter(({ start }) => start >= term.end)) : 0,
  )
}

/** Whether the words from here on say something of "the…", where a meaning would only name a kind. */
export function isClause(sentence: Excerpt, from: number): boolean {
  const tokens = tokensOf(sentence).filter(({ start }) => start >= from)
  const verb = tokens.findIndex(isFinite)
  const isRelative = tokens
    .slice(0, verb)
    .some(({ word }) => /^(?:that|wh\w+|how|to|[,;])$/.test(word))
  return tokens[0]?.word === 'the' && verb > 0 && !isRelative
}

/** Without the term's article, or "the concept of". */
function withoutDeterminer(before: Token[]): Token[] {
  const words = before.map(({ word }) => word).join(' ')
  const [lead = ''] =
    /(?:^| )(?:the (?:term|word)|(?:\S+ ){1,3}(?:concept|idea|notion) of(?: an?| the)?|an?|the|its|their)$/.exec(
      words,
    ) ?? []
  return lead === '' ? before : before.slice(0, -lead.trim().split(' ').length)
}

function withoutBrackets(tokens: Token[]): Token[] {
  let depth = 0
  return tokens.filter(({ word }) => {
    if (word === '(' || word === '[') depth++
    const isOutside = depth === 0
    if (word === ')' || word === ']') depth = Math.max(0, depth - 1)
    return isOutside
  })
}

function asSubject(before: Token[], after: Token[], isStressed: boolean): number {
  const last = before.at(-1)
  const isLater = before.some(isFinite)
  if (last && !BREAK.test(last.word) && last.tag !== 'ADV') return 0
  if (
    (last?.word === 'and' && !isLater) ||
    (last?.word === 'that' && (before.length === 1 || before.at(-2)?.tag === 'ADP')) ||
    /^(?:when|while|once|where|how|why)$/.test(last?.word ?? '')
  )
    return 0

  // What a thing was is its history, unless the source brings in a thing of the past.
  if (isStressed && !isLater && /^(?:was|were)$/.test(after[0]?.word ?? '')) {
    const rest = after.slice(1)
    return opensPhrase(rest) && isDescribed(rest) ? SAYS.purpose : 0
  }

  const verb = verbAfterSubject(after)
  if (verb < 0) return 0
  const between = after
    .slice(0, verb)
    .map(({ word }) => word)
    .join(' ')
  const next = after
    .slice(verb + 1, verb + 3)
    .map(({ word }) => word)
    .join(' ')
  if (/\b(?:not|never|no)\b|n['’]t/.test(next)) return 0

  const reasons = [
    isLater || last?.word === 'that',
    /\b(?:also|often|sometimes)\b/.test(`${last?.word} ${between} ${next}`),
    /^\S+ (?:th(?:e|is|ese)|our)\b/.test(between) && !between.startsWith(','),
  ]
  // "The mean is denoted m and is the average of…"
  const second = after.findIndex(
    ({ word }, at) => at > verb && after[at - 1]!.word === 'and' && word === after[verb]!.word,
  )
  const said = Math.max(...[verb, second].map((at) => (at < 0 ? 0 : predicate(after.slice(at)))))
  // Where a name is brought in, what it does is what it is.
  const does = after[verb]!.tag === 'VERB' && said === SAYS.action && !isLater
  const meant = isStressed && does ? SAYS.purpose : said
  return Math.max(SAYS.property, meant - reasons.filter(Boolean).length * IN_PASSING)
}

/** Where the verb is, past the subject's symbol, an aside between commas and "of a graph". */
function verbAfterSubject(after: Token[]): number {
  let at = after.findIndex(({ tag }) => tag !== 'SYM')
  if (after[at]?.word === 'or') at = headFrom(after, at + 1) + 1
  if (after[at]?.tag === 'ADP') {
    at = after.findIndex(
      (token) => isFinite(token) || (BREAK.test(token.word) && token.word !== 'and'),
    )
    if (at > LONGEST_INSERTION) return -1
  }
  if (after[at]?.word === ',') {
    const close = after.findIndex(({ word }, index) => index > at && word === ',')
    if (close < 0 || close - at > LONGEST_INSERTION) return -1
    at = close + 1
  }
  while (after[at]?.tag === 'ADV') at++
  return isFinite(after[at]) ? at : -1
}

function predicate([verb, ...words]: Token[]): number {
  const rest = words.slice(
    Math.max(
      0,
      words.findIndex(
        ({ tag, word }) => (tag !== 'ADV' && tag !== 'PUNCT') || CLAUSE_OPENER.test(word),
      ),
    ),
  )
  const [first, second] = rest
  const phrase = [verb!, ...rest].map(({ word }) => word).join(' ')
  if (LIKENS.test(phrase)) return SAYS.value
  if (COMPOSES.test(phrase)) return SAYS.purpose
  if (!COPULA.test(verb!.word)) {
    const isModal = /^(?:will|can)$/.test(verb!.word) && first?.tag === 'VERB'
    if (isModal) return predicate(rest) - (verb!.word === 'can' ? IN_PASSING : 0)
    if (verb!.tag === 'AUX' || /^ha(?:s|ve)$/.test(verb!.word)) return SAYS.property
    return CLAUSE_OPENER.test(first?.word ?? '') ? SAYS.purpose : SAYS.action
  }

  // A display follows.
  if (words.every(({ tag }) => tag === 'ADV' || tag === 'PUNCT') || first?.word === 'given')
    return words.at(-1)?.word === '.' ? SAYS.making : SAYS.value
  if (CLAUSE_OPENER.test(first!.word) || first!.tag === 'SYM') return SAYS.value
  // "Death is a mystery" says too little, unless a formula follows.
  if (opensPhrase(rest))
    return isDescribed(rest) || rest.at(-1)?.word !== '.' ? SAYS.kind : SAYS.action
  if (first!.word.endsWith('ing') || (first!.word === 'used' && second?.word !== 'in'))
    return SAYS.purpose
  if (first!.tag === 'VERB' && second?.word === 'when') return SAYS.purpose
  return first!.tag === 'VERB' && /^(?:by|from|as|of)$/.test(second?.word ?? '')
    ? SAYS.making
    : SAYS.property
}

function inApposition(before: Token[], after: Token[], isStressed: boolean): number {
  const [mark, ...rest] = after[0]?.tag === 'SYM' ? after.slice(1) : after
  if (!mark || !/^[,:–—-]$/.test(mark.word)) return 0

  const [first, second] = rest
  if (/^(?:which|this|these)$/.test(first?.word ?? '') && isFinite(second)) {
    const isRelative = first!.word === 'which'
    return isRelative || mark.word !== ',' ? predicate(rest.slice(1)) - IN_PASSING / 2 : 0
  }

  // "In a stack, the last item is…" goes on with a clause, and "a stack, a queue and…" with a list.
  const isPhrase =
    /^an?$/.test(first?.word ?? '') ||
    (isStressed && first?.word === 'the' && !rest.some(({ word }) => word === 'being')) ||
    (mark.word !== ',' && before.length === 0 && opensPhrase(rest))
  const isIntroduction = before.length > 0 && !before.some(isFinite)
  return isPhrase && isDescribed(rest) && !isIntroduction ? SAYS.apposition : 0
}

/** "…by *mitosis* (the splitting of a nucleus)". */
function inBrackets([bracket, ...rest]: Token[]): number {
  const gloss = rest.slice(
    0,
    rest.findIndex(({ word }) => word === ')'),
  )
  const isGloss = bracket?.word === '(' && gloss.length > LEAST_DESCRIPTION
  return isGloss && /^(?:an?|the)$/.test(gloss[0]!.word) && isDescribed(gloss) ? SAYS.apposition : 0
}

function asComplement(before: Token[], after: Token[], isStressed: boolean): number {
  const isLast = after.every(({ tag }) => tag === 'PUNCT' || tag === 'SYM')
  const isSaid = before.length > LEAST_DESCRIPTION && /^(?:is|are|:)$/.test(before.at(-1)!.word)
  if (!isLast || !isSaid) return 0
  // "A graph without cycles is a *forest*" holds of any, and "the next topic is *forests*" does not.
  const isAny = /^(?:an?|any)$/.test(before[0]!.word) || isPlural(before[headFrom(before, 0)])
  const isNamed = isStressed && isAny && before.at(-1)!.word !== ':' && isDescribed(before)
  const saysWhich = before.some(({ word }) => /^(?:that|wh\w+|with(?:out)?)$/.test(word))
  return !isNamed ? SAYS.identity : saysWhich ? SAYS.kind : SAYS.purpose
}

/** Whether the phrase that these words open goes on to say which: "a list *in which*…". */
function isDescribed(tokens: Token[]): boolean {
  if (/^(?:one|those)$/.test(tokens[0]!.word) && /^(?:that|wh|in$)/.test(tokens[1]?.word ?? ''))
    return true
  const noun = tokens.findIndex(({ tag }) => tag === 'NOUN')
  const next = tokens
    .slice(headFrom(tokens, noun) + 1)
    .find(({ tag, word }, at, rest) =>
      word === ',' ? !/^(?:wh|or$)/.test(rest[at + 1]?.word ?? '') : tag !== 'SYM' && tag !== 'ADV',
    )
  return (
    noun >= 0 &&
    next !== undefined &&
    (next.tag === 'ADP' || /^(?:that|wh|such|to$|or$)|(?:ed|ing)$/.test(next.word))
  )
}

function opensPhrase(tokens: Token[]): boolean {
  const [{ word, tag } = { word: '', tag: 'X' }] = tokens
  return (
    /^(?:an?|another|the|any|one|those)$/.test(word) || tag === 'SYM' || headFrom(tokens, 0) >= 0
  )
}

/** A verb in the present. What a thing was or did is its history. */
function isFinite(token: Token | undefined): boolean {
  if (token?.tag !== 'AUX' && token?.tag !== 'VERB') return false
  return !/^(?:was|were|had|did|be|been|given|known|shown|ran|wrote|took|gave|came|went|began|became|saw|won|grew|fell)$|(?:[^e]ed|ing)$/.test(
    token.word,
  )
}
