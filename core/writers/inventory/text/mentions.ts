import { foldName, isAbbreviation } from '../../../concepts/fold.ts'
import { overlaps, type Span } from '../../../contract/document.ts'
import { marksIn, type Excerpt } from './paragraphs.ts'

export interface Mention<Value> extends Span {
  value: Value
  text: string
}

interface Word extends Span {
  key: string
}

/** A raised number after a word is a footnote's. */
const WORD =
  /\p{Script=Han}+|(?:(?!\p{Script=Han}|(?<=\p{L}{3}|\p{No})\p{No})[\p{L}\p{M}\p{N}])+(?:['’]s\b|[+#]+)?/gu
const WITHIN_A_NAME = /^['’]?[ /–-]?$/
const HAN = /\p{Script=Han}/u

/** Finds names in running text as `foldName` compares them, the longest first. */
export class NameMatcher<Value> {
  readonly #values = new Map<string, { value: Value; abbreviation: string }[]>()
  readonly #prefixes = new Set<string>()
  readonly #keys = new Map<string, string>()
  readonly #segmenter = new Intl.Segmenter('zh', { granularity: 'word' })

  /** The first value given for a name stands. */
  add(name: string, value: Value): void {
    const key = this.#words(name, 0)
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
    const opaque = marksIn(excerpt, 'math', 'doubtful', 'latex', 'code')
    const words = this.#words(excerpt.text, excerpt.start).filter(
      (word) => !opaque.some((mark) => overlaps(mark, word)),
    )

    const mentions: Mention<Value>[] = []
    for (const [index, word] of words.entries()) {
      if (word.start < (mentions.at(-1)?.end ?? 0)) continue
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
      if (!this.#prefixes.has(key)) break

      const written = text.slice(start, word.end)
      // The abbreviation OR is not the word "or".
      const entry = this.#values.get(key)?.find((each) => written.startsWith(each.abbreviation))
      if (entry) longest = { start, end: word.end, text: written, value: entry.value }
      if (!WITHIN_A_NAME.test(text.slice(word.end, words[index + 1]?.start))) break
    }
    return longest
  }

  #words(text: string, offset: number): Word[] {
    return [...text.matchAll(WORD)].flatMap(({ 0: run, index }) => {
      const segments = HAN.test(run)
        ? [...this.#segmenter.segment(run)]
        : [{ segment: run, index: 0 }]
      return segments.map(({ segment, index: within }) => {
        const start = offset + index + within
        return { start, end: start + segment.length, key: this.#keyOf(segment) }
      })
    })
  }

  #keyOf(word: string): string {
    const key = this.#keys.get(word) ?? foldName(word)
    this.#keys.set(word, key)
    return key
  }
}
