import { PLAIN } from '../definitions.ts'
import { statementAbout } from '../grammar/statements.ts'
import type { Sign, Use } from '../idea.ts'
import type { Language } from '../language.ts'
import { emphasesIn } from '../text/emphasis.ts'
import type { Excerpt } from '../text/paragraphs.ts'
import type { Nomination } from './nomination.ts'

export const STYLES: Sign[] = ['bold', 'italic', 'quoted']
/** It takes this many terms that are both stressed and "called" so to show how a source marks them. */
const ENOUGH_TERMS = 20
const LEAST_SHARE = 0.15
/** A style is kept for terms if this share of what has it is plainly defined there. */
const KEPT_SHARE = 0.35
/** Words that are stressed more often than this are in a typeface of their own, as a register's name is. */
const MAX_STRESSES = 3

/** The nominations, where stress counts only as far as this source uses it for new terms. */
export function byConvention(
  nominations: Nomination[],
  sentences: Excerpt[],
  { isTagged }: Language,
): Nomination[] {
  const stressed = nominations.filter(({ sign }) => sign && STYLES.includes(sign))
  const named = new Set(nominations.filter(({ sign }) => sign === 'wording').map(placeOf))
  const terms = stressed.filter((nomination) => named.has(placeOf(nomination)))
  const isRare = (style: Sign): boolean =>
    terms.length >= ENOUGH_TERMS &&
    terms.filter(({ sign }) => sign === style).length < terms.length * LEAST_SHARE
  const rare = STYLES.filter(isRare)

  const isKeptForTerms = (style: Sign): boolean => {
    const own = stressed.filter(({ sign }) => sign === style)
    const defined = own.filter(
      (each) =>
        named.has(placeOf(each)) || statementAbout(each.use!, each.use!.sentence, true) >= PLAIN,
    )
    return defined.length >= Math.max(ENOUGH_TERMS, own.length * KEPT_SHARE)
  }
  const kept = isTagged ? (['bold', 'italic'] as Sign[]).filter(isKeptForTerms) : []

  const runs = sentences.flatMap((sentence) =>
    emphasesIn(sentence).map(({ start, end, style }) => ({
      place: placeOf({ use: { sentence, start } }),
      words: `${style} ${sentence.paragraph.text.slice(start, end)}`,
      style,
      isDefined: sentence.paragraph.environment?.kind === 'definition',
    })),
  )
  const typeset = new Set(
    [...Map.groupBy(runs, ({ words }) => words).values()]
      .filter((same) => same.length > MAX_STRESSES && same[0]!.style !== 'quoted')
      .flatMap((same) => same.filter(({ isDefined }) => !isDefined).map(({ place }) => place)),
  )

  return nominations.map((nomination) => {
    const { sign } = nomination
    const place = placeOf(nomination)
    if (!sign || !STYLES.includes(sign) || named.has(place)) return nomination
    if (typeset.has(place)) return { ...nomination, sign: null }
    if (!rare.includes(sign))
      return { ...nomination, isKeyTerm: kept.includes(sign) && !isLabel(nomination.use!) }
    return { ...nomination, sign: sign === 'quoted' ? null : 'quoted' }
  })
}

/** As "Input:" is, at the head of an item. */
function isLabel({ sentence, start, end }: Use): boolean {
  return start === sentence.start && /^[:.]/.test(sentence.paragraph.text.slice(end))
}

function placeOf({ use }: { use?: { sentence: Excerpt; start: number } }): string {
  return `${use?.sentence.paragraph.order} ${use?.start}`
}
