import { formulasMeant } from './cited-formulas.ts'
import { PLAIN } from './definitions.ts'
import type { Definition, Use } from './idea.ts'
import type { Language } from './language.ts'
import { SAYS_WHAT, type Opening } from './openings.ts'
import type { Reading } from './reading.ts'
import { joined, stepsOf } from './text/context.ts'
import { pointsAway } from './text/footing.ts'
import { opensWith } from './text/lead-in.ts'
import { byReadingOrder, excerptOf, sentenceOf, type Excerpt } from './text/paragraphs.ts'
import {
  covers,
  dangles,
  hasFormula,
  leansBack,
  passageFrom,
  textOf,
  type Passage,
} from './text/passages.ts'
import { wordCount } from './text/sentences.ts'
import { BARE_WORDS } from './text/sequel.ts'

/** Of the two passages together, and of one that goes before the other. */
const MAX_WORDS = { both: 170, before: 45 }
/** A section's start that comes to the name later is about something else. */
const FIRST_SENTENCES = 2
/** The source itself marks these off as definitions. */
const SET_APART: Definition['kind'][] = ['glossary', 'environment', 'result', 'slide']

/**
 * Where the best passage is no plain definition, the next best is often the one that says what the
 * thing is. So the page opens with both: as one passage if they touch, and else one after the other.
 * An equation that it speaks of comes before any other backing.
 */
export function withBacking(
  opening: Opening,
  others: Opening[],
  uses: Use[],
  isQuotable: (passage: Passage) => boolean,
  reading: Reading,
): Opening {
  const formulas = SET_APART.includes(opening.kind) ? [] : formulasMeant(opening, uses, reading)
  if (formulas.length > 0 && formulas.every(isQuotable)) return { ...opening, backing: formulas }
  if (saysOutright(opening)) return opening

  const own = opening.passage
  const backing = [
    ...others.filter((other) => canBack(other, reading.language)).map(({ passage }) => passage),
    ...sequelsTo(opening, uses, reading),
  ].find(
    (passage) =>
      stepsOf(passage).some((step) => !covers(own, step)) &&
      wordCount(textOf([...own, ...passage])) <= MAX_WORDS.both &&
      isQuotable(passage),
  )
  if (!backing) return opening

  const whole = asOne(own, backing)
  if (whole && isQuotable(whole)) return { ...opening, passage: whole }
  return stepsOf(backing).some((step) => covers(own, step))
    ? opening
    : { ...opening, backing: [backing] }
}

function saysOutright({ kind, score, isClean, isAboutIt, passage }: Opening): boolean {
  const isPlain = score >= PLAIN && (isAboutIt || hasFormula(passage))
  return SET_APART.includes(kind) || (kind === 'sentence' && isClean && isPlain)
}

/** A section's start, or a passage that starts with a sentence about the name. */
function canBack(other: Opening, language: Language): boolean {
  const { kind, passage, term, score, isAboutIt, isClean, isAtHome } = other
  if (!term || !isClean || !isAtHome) return false
  const sentence = sentenceOf(term)
  if (kind === 'section') {
    const steps = stepsOf(passage)
    return (
      covers(steps.slice(0, FIRST_SENTENCES), term) &&
      !language.narrates.test(steps[0]!.text) &&
      !steps.some((step) => pointsAway(step, language))
    )
  }
  const comesFirst =
    sentence.paragraph === passage[0].paragraph && sentence.start === passage[0].start
  return (isAboutIt || score >= SAYS_WHAT) && comesFirst && standsAlone(sentence, language)
}

/** What a mere announcement leads to: a sentence that opens with the name, or its section's formula. */
function sequelsTo({ passage, term }: Opening, uses: Use[], reading: Reading): Passage[] {
  const last = passage.at(-1)!
  const { next } = last.paragraph
  if (!term && reading.isMathematical && !hasFormula(passage))
    return next?.type === 'text' && next.next?.type === 'formula'
      ? [passageFrom(excerptOf(next))]
      : []
  if (wordCount(textOf(passage)) >= BARE_WORDS) return []

  return uses
    .filter(({ sentence }) => sentence.paragraph === last.paragraph && sentence.start >= last.end)
    .filter(({ sentence, start, end }) =>
      opensWith(excerptOf(last.paragraph, start, end), sentence),
    )
    .flatMap(({ sentence }) =>
      standsAlone(sentence, reading.language) ? [passageFrom(sentence)] : [],
    )
}

function standsAlone(sentence: Excerpt, language: Language): boolean {
  return (
    !language.connective.test(sentence.text) &&
    !leansBack(sentence, language) &&
    !pointsAway(sentence, language) &&
    !dangles(passageFrom(sentence))
  )
}

/** Null when text lies between them, or the backing would put off the opening for long. */
function asOne(own: Passage, backing: Passage): Passage | null {
  const added = stepsOf(backing).filter((step) => !covers(own, step))
  const before = added.filter((step) => byReadingOrder(step, own[0]) < 0)
  const steps = [...before, ...own, ...added.slice(before.length)] as Passage
  const isUnbroken = steps.slice(1).every((step, at) => adjoins(steps[at]!, step))
  return isUnbroken && wordCount(textOf(before)) <= MAX_WORDS.before ? joined(steps) : null
}

function adjoins({ paragraph, end }: Excerpt, next: Excerpt): boolean {
  if (next.paragraph === paragraph) return paragraph.text.slice(end, next.start).trim() === ''
  const between = paragraph.text.slice(end) + next.paragraph.text.slice(0, next.start)
  return next.paragraph === paragraph.next && between.trim() === ''
}
