import type { Candidate } from './candidates.ts'
import { LEAST_WORDS } from './choice.ts'
import { definitionAt, INTRODUCES, type Found } from './definitions.ts'
import { formOf } from './grammar/phrases.ts'
import type { Definition, Use } from './idea.ts'
import type { Language } from './language.ts'
import { isStressed, usesIn } from './openings.ts'
import type { Reading } from './reading.ts'
import { isChapterTitle, mainSections, sectionOpening } from './sections.ts'
import { stepsOf } from './text/context.ts'
import { pointsAway, sharesWord } from './text/footing.ts'
import { covers, textOf, type Passage } from './text/passages.ts'
import { wordCount } from './text/sentences.ts'

/** A source brings a name in within this many uses under its heading. */
const FIRST_USES = 3
/** A sentence that comes to the name later than this is about something else. */
const MAX_LEAD_WORDS = 25
/** Such as ending in code, which is how these ideas are shown. */
const SLIGHT_FAULT = 0.75

/**
 * Where a source brings in an idea that it shows in use and never defines, the best first: the
 * start of its section, the sentence that stresses it, or the first on it under its heading.
 */
export function introductionsOf(candidate: Candidate, reading: Reading): Definition[] {
  const { language } = reading
  const { nominations } = candidate
  const uses = usesIn(candidate, reading)
  const headings = nominations.flatMap(({ heading, within }) => heading ?? within ?? [])
  const sections = mainSections([...new Set(headings)], uses)
  const nouns = uses.filter((use) => formOf(use, use.sentence) !== 'modifier')
  const passageAt = (use: Use | undefined, isFirst: boolean): Found[] => {
    if (!use) return []
    const place = { isStressed: isStressed(use, nominations), isKeyTerm: false, isHeaded: true }
    const found = definitionAt(use, { ...place, isFirst }, reading)
    return found && comesToIt(found.passage, use) ? [found] : []
  }

  const starts = nominations.flatMap(({ name, heading, isWholeTitle }) => {
    const under = heading && sections.get(heading)
    const start = under && sectionOpening(heading, under, reading)
    if (!start) return []
    const isOnTitle =
      isWholeTitle && !isChapterTitle(heading) && sharesWord(name, textOf(start.passage), language)
    return start.term || isOnTitle ? start : []
  })
  const stressed = uses.find((use) => isStressed(use, nominations) && !isCited(use))
  const headed = [...sections.values()].flatMap((under) =>
    under.filter((use) => nouns.includes(use)).slice(0, FIRST_USES),
  )
  const found = [
    ...starts.filter(({ term }) => term),
    ...passageAt(stressed, false),
    ...starts.filter(({ term }) => !term),
    ...headed.flatMap((use) => passageAt(use, !reading.isMathematical)),
  ]
  // A section of mathematics starts with a problem, and its other sentences are steps of the working.
  return found
    .filter(
      (each) =>
        standsAlone(each, language) &&
        (!reading.isMathematical || (each.isAboutIt && each.isClean)),
    )
    .map(({ kind, passage, term, score }) => ({
      kind,
      passage,
      term,
      score: Math.min(score, INTRODUCES),
    }))
}

/** Whether a passage soon has the name, as all but the start of a section must. */
function comesToIt(passage: Passage, { sentence: { paragraph }, start }: Use): boolean {
  const [first] = passage
  if (first.start === 0 && (first.paragraph.previous?.type ?? 'heading') === 'heading') return true
  const at = passage.findIndex((excerpt) => excerpt.paragraph === paragraph)
  const earlier = passage.slice(0, at).map(({ text }) => text)
  return (
    wordCount([...earlier, paragraph.text.slice(passage[at]!.start, start)].join(' ')) <=
    MAX_LEAD_WORDS
  )
}

/** A work's title is in italics too. */
function isCited({ text }: Use): boolean {
  return /^\p{Lu}.* \p{Lu}/u.test(text)
}

function standsAlone(
  { passage, term, leans, score, strength }: Found,
  language: Language,
): boolean {
  const [first] = stepsOf(passage)
  return (
    !leans &&
    score >= Math.min(strength, INTRODUCES) - SLIGHT_FAULT &&
    first!.paragraph.type === 'text' &&
    !pointsAway(first!, language) &&
    (!language.setsUp.test(first!.text) || (term !== null && covers([first!], term))) &&
    wordCount(textOf(passage)) >= LEAST_WORDS
  )
}
