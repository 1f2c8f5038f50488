import type { Use } from '../idea.ts'
import type { Language } from '../language.ts'
import { continued, substanceOf } from './context.ts'
import { emphasesIn } from './emphasis.ts'
import { lacksAntecedent, pointsAway, refersBack, sharesWord } from './footing.ts'
import { excerptOf } from './paragraphs.ts'
import { isDisplay, textOf, type Passage } from './passages.ts'
import { wordCount } from './sentences.ts'

/** A passage that only hints at what a thing is goes on, up to this many words. */
export const ENOUGH_WORDS = 45
/** A hint of fewer words than this has only announced its subject. */
export const BARE_WORDS = 18
/** Sentences that go on about the term are taken up to this many words. */
const RELATED_WORDS = 85

/** A sentence that ends in the name may leave its meaning to the next. */
const NAMING_WORDS = 15
/** A passage with fewer words of meaning than this is helped by the sentences after it. */
const THIN = { substance: 10, words: 32 }

/** How far a passage should go on, by how much its own sentence says. */
export function wordsWanted(
  passage: Passage,
  use: Use,
  language: Language,
  { isHint, isSubject, isOutright }: Record<'isHint' | 'isSubject' | 'isOutright', boolean>,
): number {
  const [{ text }, display] = passage
  const least = isSubject ? 0 : NAMING_WORDS
  if (isHint) return ENOUGH_WORDS
  if (isOutright || display) return least
  // "We can now derive what is called Bayes’ theorem" has yet to state it.
  if (!isSubject && !text.includes('$') && language.resultName.test(use.text)) return ENOUGH_WORDS
  return substanceOf(text, language, [use.text]) < THIN.substance ? THIN.words : least
}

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
    const isNextEntry = turnsToAnother && paragraph !== sofar.at(-1)!.paragraph
    if (isHint && length < BARE_WORDS) return !isNextEntry
    if (!isHint && !isNamed && lacksAntecedent(text, textOf(sofar), language)) return false
    // The "Here" that carries a sentence on points at what has been quoted.
    const [link = ''] = language.carriesOn.exec(text) ?? []
    const rest = excerptOf(paragraph, sentence.start + link.length, sentence.end)
    if (pointsAway(rest, language) || display?.paragraph.type === 'code') return false
    if (paragraph !== sofar.at(-1)!.paragraph) return isHint && goesOn && length < words
    if (turnsToAnother) return isHint && length < words / 2
    const isRelated =
      goesOn || language.leansBack.test(text) || sharesWord(text, textOf(sofar), language)
    if (!isHint && !isRelated) return false
    return length < words || (goesOn && length + wordCount(text) <= RELATED_WORDS)
  })
}
