import type { Candidate } from './candidates.ts'
import type { Sign } from './idea.ts'
import { namesAThing } from './names/names.ts'
import type { Reading } from './reading.ts'
import { paragraphsUnder } from './sections.ts'
import { FEW_USES, NAMED, type Standing } from './standing.ts'
import type { Paragraph } from './text/paragraphs.ts'
import { wordCount } from './text/sentences.ts'

/** A source that defines a term in every so many words defines most of what it teaches. */
const WORDS_A_DEFINITION = 650
/** A shorter section only lists its subject, or points to it. */
const SECTION_WORDS = 150
/** A name that the text has too may be longer than one that is only a title. */
const MAX_USED_WORDS = 4
/** A section that is about a word of its title has this share of the word's uses. */
const HOME_SHARE = 0.5
/** A word of this many letters is seldom an everyday one. */
const RARE_WORD = 10

/** Whether a source has the habit of saying what things are, so that its other titles are mostly only titles. */
export function definesFreely(defined: number, { paragraphs, isMathematical }: Reading): boolean {
  return isMathematical || defined * WORDS_A_DEFINITION >= wordsIn(paragraphs)
}

/** Whether a source sets out to teach something by this name, though it only shows it in use. */
export function isShownInUse(
  { nominations, uses }: Candidate,
  { signs, score, isCommonNoun }: Standing,
  { language, isDeck }: Reading,
  isFreelyDefining: boolean,
): boolean {
  const [{ name }] = nominations
  const isThing = namesAThing(name, language, uses.length > 0 ? MAX_USED_WORDS : undefined)
  if (!language.isTagged || isDeck || !isCommonNoun || !isThing) return false

  const has = (...some: Sign[]): boolean => some.some((sign) => signs.includes(sign))
  const sectionsOf = (headings: Paragraph[]): Paragraph[][] =>
    headings.map(paragraphsUnder).filter((section) => wordsIn(section) >= SECTION_WORDS)
  const isCompound = wordCount(name) > 1
  const own = sectionsOf(
    nominations.flatMap(({ heading, isWholeTitle }) =>
      heading && (isWholeTitle || isCompound || has('index')) ? heading : [],
    ),
  )
  const recurs = uses.length >= FEW_USES
  const isDweltOn = recurs && has('theme')
  if (own.length > 0 && (isCompound ? recurs : isDweltOn)) return true
  if (isFreelyDefining) return false

  const titles = nominations.flatMap(({ heading, within }) => heading ?? within ?? [])
  const isStressed = has('bold', 'italic')
  const hasCode = (section: Paragraph[]): boolean => section.some(({ type }) => type === 'code')
  const isHomeOf = (section: Paragraph[]): boolean =>
    uses.filter(({ sentence }) => section.includes(sentence.paragraph)).length >=
    uses.length * HOME_SHARE
  return (
    (own.some(hasCode) && (isCompound || name.length >= RARE_WORD)) ||
    (recurs && sectionsOf(titles).some((section) => hasCode(section) && isHomeOf(section))) ||
    (titles.length > 0 && has('index') && (isDweltOn || isStressed)) ||
    (isCompound && isDweltOn && (has('heading') || (isStressed && score >= NAMED)))
  )
}

function wordsIn(paragraphs: Paragraph[]): number {
  return paragraphs
    .filter(({ type }) => type === 'text' || type === 'list')
    .reduce((sum, { text }) => sum + wordCount(text), 0)
}
