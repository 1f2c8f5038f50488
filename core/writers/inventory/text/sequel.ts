import type { Language } from '../language.ts'
import { continued } from './context.ts'
import { emphasesIn } from './emphasis.ts'
import { lacksAntecedent, pointsAway, refersBack, sharesWord } from './footing.ts'
import { excerptOf } from './paragraphs.ts'
import { isDisplay, textOf, type Passage } from './passages.ts'
import { wordCount } from './sentences.ts'

/** A passage that only hints at what a thing is goes on, up to this many words. */
export const ENOUGH_WORDS = 45
/** A hint of fewer words than this has only announced its subject. */
const BARE_WORDS = 18
/** Sentences that go on about the term are taken up to this many words. */
const RELATED_WORDS = 85

/** A passage of at least these many words, and with what goes on about the term or gives its formula. */
export function filledOut(
  passage: Passage,
  name: string | undefined,
  words: number,
  language: Language,
): Passage {
  const stem = name?.toLowerCase().replace(/s$/, '')
  const isHint = words >= ENOUGH_WORDS
  return continued(passage, (next, sofar) => {
    const [sentence, display] = next
    const { paragraph, text } = sentence
    if (paragraph.type === 'formula') return true
    if (/[?？]$/.test(text) || refersBack(next, language)) return false

    const length = wordCount(textOf(sofar))
    const isNamed = stem !== undefined && text.toLowerCase().includes(stem)
    const goesOn = isNamed || language.carriesOn.test(text)
    const turnsToAnother = !goesOn && emphasesIn(sentence).some(({ style }) => style !== 'quoted')
    if (display?.paragraph.type === 'formula') {
      const isFirst = !sofar.some((each) => isDisplay(each.paragraph))
      return isFirst && !turnsToAnother && (goesOn || isHint) && length < RELATED_WORDS
    }
    if (isHint && length < BARE_WORDS) return true
    if (!isHint && !isNamed && lacksAntecedent(text, textOf(sofar), language)) return false
    // The "Here" that carries a sentence on points at what has been quoted.
    const [link = ''] = language.carriesOn.exec(text) ?? []
    const rest = excerptOf(paragraph, sentence.start + link.length, sentence.end)
    if (pointsAway(rest, language) || display?.paragraph.type === 'code') return false
    if (paragraph !== sofar.at(-1)!.paragraph) return isHint && goesOn && length < words
    if (turnsToAnother) return isHint && length < words / 2
    if (!isHint && !goesOn && !sharesWord(text, textOf(sofar), language)) return false
    return length < words || (goesOn && length + wordCount(text) <= RELATED_WORDS)
  })
}
