import { readingOf, type Passage } from './passage.ts'

const FORMULA = /\$\$[^$]+\$\$|\$([^$\n]+)\$/g
const WORD = /[\p{L}\p{N}\p{M}]+(?:-[\p{L}\p{N}\p{M}]+)*/gu
/** Anything else is a number or a variable. */
const SAYS_SOMETHING = /\p{L}\P{L}*\p{L}|\p{Lo}/u
/** A third of the words of an English text. Those that deny, compare or ask are not among them. */
const FILLERS = new Set(
  `the an of to and or in on at by for from with as is are was were be been will can
   that this these those which it its there we you`.split(/\s+/),
)

/**
 * What a passage's vector is made from: its words, without notation or fillers. The model's time goes
 * by tokens, and those are half of a textbook's while they say little of what it is about.
 */
export function gistOf(passage: Passage): string {
  // One letter may be part of a word, as in "$t$-test".
  const prose = readingOf(passage).replace(FORMULA, (_, inline?: string) =>
    inline?.length === 1 ? inline : ' ',
  )
  const isFiller = (word: string): boolean =>
    passage.language === 'en' && FILLERS.has(word.toLowerCase())
  return (prose.match(WORD) ?? [])
    .filter((word) => SAYS_SOMETHING.test(word) && !isFiller(word))
    .join(' ')
}
