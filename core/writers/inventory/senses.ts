import { PLAIN, type Found } from './definitions.ts'
import { formOf } from './grammar/phrases.ts'
import type { Use } from './idea.ts'
import type { Language } from './language.ts'
import { hasFormula } from './text/passages.ts'
import { endsSentence, wordCount } from './text/sentences.ts'

/** Wording this strong, such as "is called", defines wherever it stands. */
export const UNMISTAKABLE = 3
/** "Realism holds that…" */
const CLAIMS = 2
/** An adjective of this many letters is seldom an everyday one. */
const RARE_WORD = 10

export interface Setting {
  /** The name is stressed here, or spoken of as a name. */
  isMarked: boolean
  /** It is among the first uses under its heading. */
  isHeaded: boolean
  /** It is that, or among the first uses of all. */
  isEarly: boolean
  /** Nothing in the source singles the name out. */
  isUnmarked: boolean
}

/** Whether a sentence is about the idea, and not about the case at hand or another sense of its word. */
export function speaksOfTheTerm(
  use: Use,
  found: Found,
  { isMarked, isHeaded, isEarly, isUnmarked }: Setting,
  language: Language,
): boolean {
  const { strength, kind } = found
  const isWord = wordCount(use.text) === 1 && !use.text.includes('-')
  const isTechnical = language.technical.test(use.text)
  // "Student’s t" is not about students.
  if (/['’]s$/.test(use.text)) return false
  if (found.score < 1) return false
  if (kind === 'environment' && (isMarked || strength > UNMISTAKABLE)) return true
  if (isQuality(use, language)) return saysWhen(use, found, language)
  const definite = isDefinite(use, language)
  // "The directive refers to a file" is about the one at hand.
  if (strength > UNMISTAKABLE)
    return !isWord || !definite || isMarked || isEarly || hasFormula(found.passage)
  if (isUnmarked && !found.isAboutIt) return false

  if (isUnmarked && isTechnical) return strength >= CLAIMS
  if (isUnmarked) return strength >= (definite ? UNMISTAKABLE : PLAIN)
  if (isHeaded) return true
  if (
    strength <= 1 &&
    !goesOnAbout(use, found) &&
    !/^ \(\p{Lu}{2}/u.test(use.sentence.paragraph.text.slice(use.end))
  )
    return false
  if (!isWord || isTechnical) {
    const least = !isEarly ? PLAIN : isTechnical ? 0 : CLAIMS
    return isMarked || !definite || strength >= least
  }

  // Stress alone may be for emphasis.
  if (isMarked) return strength >= PLAIN || (isEarly && strength > 1)
  const isAlone = !/^ of /.test(use.sentence.paragraph.text.slice(use.end))
  return (
    (isAlone && found.isAboutIt && isGeneral(use, found, language)) ||
    (isEarly && strength >= (definite ? PLAIN : CLAIMS))
  )
}

/** "A stack is a list in which…" holds of every stack, wherever it is said. */
export function isGeneral(use: Use, { score }: Found, language: Language): boolean {
  return score >= PLAIN && !isDefinite(use, language)
}

/** Whether what follows its sentence takes the name up, or shows what it is. */
function goesOnAbout({ sentence, text }: Use, { passage }: Found): boolean {
  const own = passage.findIndex(({ paragraph }) => paragraph === sentence.paragraph)
  const { end } = passage[own]!
  if (end === sentence.end && passage[own + 1] && !endsSentence(sentence.text)) return true

  const rest = [
    sentence.paragraph.text.slice(sentence.end, end),
    ...passage.slice(own + 1).map((each) => each.text),
  ]
  return rest
    .join(' ')
    .toLowerCase()
    .includes(text.toLowerCase().replace(/s?(?: .*)?$/, ''))
}

function isDefinite({ sentence, start }: Use, language: Language): boolean {
  return language.definite.test(sentence.paragraph.text.slice(sentence.start, start))
}

function isQuality(use: Use, { isTagged }: Language): boolean {
  if (!isTagged || wordCount(use.text.replace(/^\p{L} /u, '')) > 1) return false
  const form = formOf(use, use.sentence)
  return form === 'adjective' || form === 'other' || /[^e]ed$/.test(use.text)
}

/** An adjective is a term where the source says when it applies, and not where it only applies it. */
function saysWhen({ sentence, start, end }: Use, { passage }: Found, language: Language): boolean {
  const { text } = sentence.paragraph
  const [before, after] = [text.slice(sentence.start, start), text.slice(end, sentence.end)]
  const isExplained = language.restates.test(text.slice(sentence.end, passage.at(-1)!.end).trim())
  const hasCondition =
    language.condition.test(after) || language.condition.exec(before)?.index === 0
  const isRare = /^[.)]/.test(after) && end - start >= RARE_WORD
  // "The parts are *copied* when…" tells what is done to them.
  if (
    /^the /i.test(before) &&
    / (?:is|are) $/.test(before) &&
    text.slice(start, end).endsWith('ed')
  )
    return false
  return language.copula.test(before) && (hasCondition || isExplained || isRare)
}
