import { foldName, isAbbreviation } from '../../../concepts/fold.ts'
import { overlaps, type Span } from '../../../contract/document.ts'
import { marksIn, type Excerpt } from './paragraphs.ts'

export interface Mention<Value> extends Span {
  value: Value
  text: string
}

interface Word extends Span {
  key: string
  isCode?: boolean
}

/** A raised number after a word is a footnote's. */
const WORD =
  /\p{Script=Han}+|(?:(?!\p{Script=Han}|(?<=\p{L}{3}|\p{No})\p{No})[\p{L}\p{M}\p{N}])+(?:['’]s\b|[+#]+)?/gu
const WITHIN_A_NAME = /^['’]?[ /–-]?$/
const HAN = /\p{Script=Han}/u
const KEYS_REMEMBERED = 100_000

const keys = new Map<string, string>()
/** Several matchers read the same sentences. */
const openWords = new WeakMap<Excerpt, Word[]>()
let segmenter: Intl.Segmenter | undefined

/** Finds names in running text as `foldName` compares them, the longest first. */
export class NameMatcher<Value> {
  readonly #values = new Map<string, { value: Value; abbreviation: string }[]>()
  readonly #prefixes = new Set<string>()
  readonly #mayStartInCode: boolean

  /** "`for` loop" starts in code: it is a use of a name, and no place for a link. */
  constructor({ mayStartInCode = false } = {}) {
    this.#mayStartInCode = mayStartInCode
  }

  /** The first value given for a name stands. */
  add(name: string, value: Value): void {
    const key = wordsIn(name, 0)
      .map((word) => word.key)
      .join('')
    const abbreviation = isAbbreviation(name) ? name.replace(/s$/, '') : ''
    const entries = this.#values.get(key) ?? []
    if (key === '' || entries.some((entry) => entry.abbreviation === abbreviation)) return

    const entry = { value, abbreviation }
    this.#values.set(key, abbreviation ? [entry, ...entries] : [...entries, entry])
    for (let length = 1; length <= key.length; length++) this.#prefixes.add(key.slice(0, length))
  }

  /** Mentions outside maths and code, in offsets of the excerpt's paragraph. */
  find(excerpt: Excerpt): Mention<Value>[] {
    const words = openWordsOf(excerpt)
    const mentions: Mention<Value>[] = []
    for (let index = 0; index < words.length; index++) {
      const word = words[index]!
      if (!this.#prefixes.has(word.key) || word.start < (mentions.at(-1)?.end ?? 0)) continue
      const mention = this.#longest(words, index, excerpt.paragraph.text)
      if (mention) mentions.push(mention)
    }
    return mentions
  }

  #longest(words: Word[], first: number, text: string): Mention<Value> | undefined {
    const start = words[first]?.start ?? 0
    let longest: Mention<Value> | undefined
    let key = ''

    for (let index = first, word = words[index]; word; word = words[++index]) {
      key += word.key
      if (!this.#prefixes.has(key) || (word.isCode && !this.#mayStartInCode)) break

      const written = text.slice(start, word.end)
      // The abbreviation OR is not the word "or".
      const entry = this.#values.get(key)?.find((each) => written.startsWith(each.abbreviation))
      if (entry && !word.isCode)
        longest = { start, end: word.end, text: written, value: entry.value }
      if (!WITHIN_A_NAME.test(text.slice(word.end, words[index + 1]?.start))) break
    }
    return longest
  }
}

function openWordsOf(excerpt: Excerpt): Word[] {
  const known = openWords.get(excerpt)
  if (known) return known
  const opaque = marksIn(excerpt, 'math', 'doubtful', 'latex')
  const code = marksIn(excerpt, 'code')
  const words = wordsIn(excerpt.text, excerpt.start).filter(
    (word) => !opaque.some((mark) => overlaps(mark, word)),
  )
  for (const word of words) word.isCode = code.some((mark) => overlaps(mark, word))
  openWords.set(excerpt, words)
  return words
}

function wordsIn(text: string, offset: number): Word[] {
  const words: Word[] = []
  const add = (word: string, at: number): void => {
    words.push({ start: offset + at, end: offset + at + word.length, key: keyOf(word) })
  }
  const hasHan = HAN.test(text)
  for (const { 0: run, index } of text.matchAll(WORD)) {
    if (!hasHan || !HAN.test(run)) {
      add(run, index)
      continue
    }
    segmenter ??= new Intl.Segmenter('zh', { granularity: 'word' })
    for (const { segment, index: within } of segmenter.segment(run)) add(segment, index + within)
  }
  return words
}

function keyOf(word: string): string {
  const known = keys.get(word)
  if (known !== undefined) return known
  if (keys.size >= KEYS_REMEMBERED) keys.clear()
  keys.set(word, foldName(word))
  return keys.get(word)!
}
