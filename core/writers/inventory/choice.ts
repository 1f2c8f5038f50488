import { overlaps } from '../../contract/document.ts'
import { INTRODUCES, PLAIN } from './definitions.ts'
import { SAYS_WHAT, type Opening } from './openings.ts'
import type { Standing } from './standing.ts'
import { sentenceOf } from './text/paragraphs.ts'
import { covers, isDisplay, textOf } from './text/passages.ts'
import { wordCount } from './text/sentences.ts'

/** The surer a name is, the less plainly its passage need define it: the two add up to this. */
const ENOUGH = 4.5
/** A title of less standing is a person's or a product's. */
const LEAST_TOPIC = 1.5
/** A passage that only brings a name in says nothing of it in fewer words. */
export const LEAST_WORDS = 12

/** The openings that will do for a name, the best first. The more it matters, the less is asked of them. */
export function fitOpenings(openings: Opening[], standing: Standing): Opening[] {
  return openings.filter(
    (opening) =>
      presentsTopic(opening, standing) ||
      (saysEnough(opening, standing) && readsWellEnough(opening, standing)),
  )
}

/** Whether the name and what is said of it together show that it is a concept. */
export function showConcept(openings: Opening[], standing: Standing): boolean {
  return openings.some(
    (opening) =>
      presentsTopic(opening, standing) || standing.score + Math.max(opening.evidence, 1) >= ENOUGH,
  )
}

/** Tells whether a passage only mentions its name, on the way to defining that of one of these. */
export function borrowing(chosen: Opening[]): (opening: Opening) => boolean {
  const defined = Map.groupBy(
    chosen.flatMap(({ term, score }) => (term && score >= PLAIN ? term : [])),
    ({ paragraph }) => paragraph,
  )
  return ({ term, score, isAboutIt }) => {
    if (!term || score >= SAYS_WHAT || isAboutIt) return false
    const others = defined.get(term.paragraph) ?? []
    return others.some((other) => !overlaps(term, other) && covers([sentenceOf(term)], other))
  }
}

/** A manual defines little, and starts each section by saying what its subject is or does. */
function presentsTopic({ opensSection, score }: Opening, standing: Standing): boolean {
  const saysSomething = score > INTRODUCES || !standing.isCommon
  return opensSection && saysSomething && standing.isTopic && standing.score >= LEAST_TOPIC
}

function saysEnough(opening: Opening, { asks, isTaught }: Standing): boolean {
  const { score, isClean, introduces = false, isAtHome, term } = opening
  return score >= asks || (isClean && (introduces || (isTaught && isAtHome && term !== null)))
}

function readsWellEnough(opening: Opening, standing: Standing): boolean {
  const { isSound, isClean, isAtHome, isAboutIt, hasRunUp, leans, kind, score, passage } = opening
  const { isAside, isMinor, isTaught, isCentral, signs } = standing
  const isHeaded = signs.includes('heading')
  if (isAside && hasRunUp && kind !== 'environment') return false
  if (!isAtHome) return isSound && isHeaded
  if (isSound) return true

  const hasDisplay = passage.some(({ paragraph }) => isDisplay(paragraph))
  const isMention = score < SAYS_WHAT && !isAboutIt && !hasDisplay
  if (score <= INTRODUCES && !hasDisplay && wordCount(textOf(passage)) < LEAST_WORDS) return false
  if (isMention && (hasRunUp ? !isTaught : !isHeaded && !isTaught)) return false
  if (leans && !isCentral) return false
  return !isMinor || (isTaught && isClean)
}
