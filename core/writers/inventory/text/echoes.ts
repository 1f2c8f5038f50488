import { foldName } from '../../../concepts/fold.ts'
import type { Use } from '../idea.ts'
import type { Language } from '../language.ts'
import type { Excerpt, Paragraph } from './paragraphs.ts'

const WORD = /[\p{L}\d]+/gu
/** A section comes to its subject within this many sentences. */
const FIRST_SENTENCES = 8
/** Two forms of a word differ only in this many last letters, after at least `STEM`. */
const ENDING = 3
const STEM = 5

/**
 * Where a section's start speaks of its title in other words: "default arguments" under "Default
 * function arguments", "recycled" under "Recycling rules", or a word that is set as code.
 */
export function echoesOf(name: string, heading: Paragraph, { functionWords }: Language): Use[] {
  const [first, ...later] = (name.toLowerCase().match(WORD) ?? []).filter(
    (word) => !functionWords.has(word),
  )
  if (first === undefined) return []

  return firstSentences(heading).flatMap((sentence) => {
    const words = [...sentence.text.matchAll(WORD)]
    const from = words.findIndex(([word]) => areAkin(word, first))
    if (from < 0) return []
    const stop = words.findIndex(
      ([word], at) => at > from && !later.some((each) => areAkin(word, each)),
    )
    const run = words.slice(from, stop < 0 ? undefined : stop)
    const last = run.at(-1)!
    const [start, end] = [run[0]!.index, last.index + last[0].length]
    const text = sentence.text.slice(start, end)
    const isEnough = run.length * 2 > later.length && !/[,;:()$]|\. /.test(text)
    return isEnough
      ? { sentence, text, start: sentence.start + start, end: sentence.start + end }
      : []
  })
}

function firstSentences(heading: Paragraph): Excerpt[] {
  const sentences: Excerpt[] = []
  for (
    let at = heading.next;
    at && at.type !== 'heading' && sentences.length < FIRST_SENTENCES;
    at = at.next
  )
    sentences.push(...at.sentences)
  return sentences.slice(0, FIRST_SENTENCES)
}

function areAkin(word: string, other: string): boolean {
  const [short = '', long = ''] = [word, other].map(foldName).sort((a, b) => a.length - b.length)
  const stem = long.slice(0, Math.max(STEM, long.length - ENDING))
  return short === long || (long.length > STEM && short.startsWith(stem))
}
