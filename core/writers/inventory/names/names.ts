import { foldName, isAbbreviation } from '../../../concepts/fold.ts'
import type { Language } from '../language.ts'
import type { Excerpt } from '../text/paragraphs.ts'
import { wordCount } from '../text/sentences.ts'

const MAX_NAME_WORDS = 6
const MAX_COMPOUND_WORDS = 3
const MAX_NAME_LENGTH = 60
const OUTER_PUNCTUATION = /^[\s“”„"‘'「」,，:：;.。]+|[\s“”„"「」,，:：;；.。!、–—-]+$/gu
const BRACKETED = /[(（]([^()（）]+)[)）]/gu
/** `(plural: cilia)` */
const OTHER_FORM = /^\p{L}+[:.,] (\p{L}+)$/u
/** Words and the signs that names have, such as `C++`, `α/β ratio` and `Student’s t`. */
const NAME_CHARACTERS = /^(?!\p{Lm})[\p{L}\p{N}](?:[\p{L}\p{M}\p{N} '’/+#*&.·–‐-]|:(?=\d))*$/u
/** A program's own variable or file, such as `baseAddr`, `main.c` or `sp+16`. */
const IDENTIFIER = /^\p{Ll}{2,}(?:\p{Lu}\p{Ll}|\+\d)|^\p{Ll}+\.\p{Ll}/u
/** A label such as `Assumption 11.1`, or a variable such as `med2`. */
const NUMBERED = / \d+\.\d+$|^\p{Ll}+\d$/u
const FOOTNOTE_NUMBER = /(?<=\p{L}{3})[⁰¹²³⁴-⁹]+(?![^\s)])/gu
const ABBREVIATION_AFTER =
  /^ ?[(（](?:\p{L}+\.? ){0,2}(?<short>\p{Lu}[\p{L}\d/-]{1,7})\p{No}*[),）]/u

export interface Name {
  name: string
  aliases: string[]
}

/** `Central processing unit (CPU)` as a name and an alias. Null when it cannot name a concept. */
export function readName(written: string, language: Language): Name | null {
  const name = readTerm(written, language)
  return name && isConceptName(name.name, language) ? name : null
}

/** As `readName`, for a term that the source vouches for: a glossary may define "if statement". */
export function readTerm(written: string, language: Language): Name | null {
  const whole = tidy(written, language)
  const main = tidy(whole.replace(BRACKETED, ' '), language)
  const others = [...whole.matchAll(BRACKETED)].map(([, words = '']) => tidy(words, language))
  const [, short = '', long = ''] = /^(\S+), (.+)$/.exec(main) ?? []
  if (abbreviates(short, long) && isWellFormed(long)) return { name: long, aliases: [short] }
  if (!isWellFormed(main)) return null

  const full =
    isAbbreviation(main) && others.find((other) => abbreviates(main, other) && other.includes(' '))
  if (full) return { name: full, aliases: [main] }
  const aliases = others.flatMap((other) => {
    const isTranslation = /\p{Script=Han}/u.test(main) && isWellFormed(other)
    const isShort = abbreviates(other, main) && !/\p{Ll}-|-\p{Ll}/u.test(other)
    if (isTranslation || isShort) return other
    const synonyms = language.synonyms.flatMap(
      (each) => each.exec(`(${other})`)?.groups?.alias ?? [],
    )
    return OTHER_FORM.exec(other)?.[1] ?? synonyms.filter(isWellFormed).slice(0, 1)
  })
  return { name: main, aliases }
}

/** A name with the other names that the text around it gives: `(CDF)`, `(or covariate)`. */
export function withSynonyms({ name, aliases }: Name, term: Excerpt, language: Language): Name {
  const { text } = term.paragraph
  const [before, after] = [text.slice(0, term.start), text.slice(term.end)]
  const short = ABBREVIATION_AFTER.exec(after)?.groups?.short ?? ''
  const synonyms = [
    language.synonymBefore.exec(before),
    ...language.synonyms.map((pattern) => pattern.exec(after)),
  ]
    .flatMap((found) => found?.groups?.alias?.split(language.joinsSynonyms) ?? [])
    .map((alias) => tidy(alias, language))
    .filter((alias) => isWellFormed(alias) && isConceptName(alias, language))
  const abbreviation = abbreviates(short, name) ? [short.replace(/(?<=\p{Lu})s$/u, '')] : []
  return { name, aliases: [...new Set([...aliases, ...abbreviation, ...synonyms])] }
}

/** "Random variable X" names a letter of this sentence only, while "vitamin C" needs its own. */
export function withoutSymbol(written: string, sentence: string, language: Language): string {
  const found = language.trailingSymbol.exec(written)
  if (!found?.groups) return written
  const { lead, letter, scripts } = found.groups
  const uses = sentence.match(new RegExp(`(?<![\\p{L}’'])${letter}(?![\\p{Ll}\\p{Lu}])`, 'gu'))
  const isSymbol =
    lead || scripts || (uses?.length ?? 0) > 1 || /^ ?\(/.test(sentence.split(written)[1] ?? '')
  return isSymbol ? withoutSymbol(written.slice(0, found.index), sentence, language) : written
}

/** Such as "Binary search tree", and unlike "Choosing a model" or "Properties of trees". */
export function namesAThing(
  name: string,
  { functionWords, technical }: Language,
  maxWords = MAX_COMPOUND_WORDS,
): boolean {
  const words = name.toLowerCase().split(' ')
  // A "for loop" is named after its keyword.
  const isNamedAfter = words.length === 2 && technical.test(name)
  return (
    words.length <= maxWords &&
    (isNamedAfter || !words.some((word) => functionWords.has(word))) &&
    !/^\S+ing /i.test(name)
  )
}

/** Whether the capitals of a short form come, in order, from a name that starts as it does. */
export function abbreviates(short: string, name: string): boolean {
  const letters = short.match(/\p{Lu}/gu) ?? []
  const isShort = letters.length >= 2 && letters.length * 2 >= short.length && !short.includes(' ')
  if (!isShort || name.length <= short.length) return false
  return new RegExp(`^${letters.join('.*?')}`, 'iu').test(name)
}

/** Whether a short form of three letters or more is made of the start of each word of a name. */
export function spells(short: string, name: string): boolean {
  const letters = short.replace(/s$/, '').toLowerCase()
  if (letters.length < 3 || letters[0] !== name[0]?.toLowerCase()) return false
  const starts = (name.toLowerCase().match(/\p{L}+/gu) ?? []).map(
    ([first, second]) => `${first}${second ? `${second}?` : ''}`,
  )
  return new RegExp(`^${starts.join('')}$`, 'u').test(letters)
}

function tidy(written: string, language: Language): string {
  return written
    .replace(/\s+/g, ' ')
    .replace(OUTER_PUNCTUATION, '')
    .replace(FOOTNOTE_NUMBER, '')
    .replace(language.nameTrim, '')
}

function isWellFormed(name: string): boolean {
  const hasWord = /[\p{Ll}\p{Lu}\p{Lo}]{2}|\p{Script=Han}|\p{L}[+#*]/u.test(name)
  return (
    hasWord &&
    name.length <= MAX_NAME_LENGTH &&
    wordCount(name) <= MAX_NAME_WORDS &&
    NAME_CHARACTERS.test(name)
  )
}

function isConceptName(name: string, language: Language): boolean {
  // Two small letters are a product of symbols, such as `dx`.
  if (IDENTIFIER.test(name) || NUMBERED.test(name) || /^\p{Ll}{2}$/u.test(name)) return false
  return !language.notAName.test(name) && !language.genericNames.has(foldName(name))
}
