import type { Block } from '../../contract/document.ts'
import type { SourceDocument } from '../../sources/document.ts'
import { withBacking } from './backing.ts'
import { candidatesOf, type Candidate } from './candidates.ts'
import { borrowing, fitOpenings, showConcept } from './choice.ts'
import type { Concept, Definition, Idea, Sign } from './idea.ts'
import { introductionsOf } from './introductions.ts'
import { withSynonyms } from './names/names.ts'
import { openingsOf, type Opening } from './openings.ts'
import { read, type Reading } from './reading.ts'
import { definesFreely, isShownInUse } from './shown.ts'
import { spellingOf, withItsNoun } from './spelling.ts'
import { NAMED, standingOf } from './standing.ts'
import { emphasesIn } from './text/emphasis.ts'
import type { Paragraph } from './text/paragraphs.ts'
import { covers, type Passage } from './text/passages.ts'
import { withoutTwins } from './twins.ts'

/** A name of less standing is no idea, whatever is said of it. */
const LEAST_STANDING = 0.5
/** A glossary of this many entries is meant to be complete. */
const GLOSSARY_ENTRIES = 30
const DEFINES_AGAIN = 2.5
/** A writer uses these for names that are not terms, too. */
const IN_PASSING: Sign[] = ['italic', 'quoted', 'wording']

const inventories = new WeakMap<Block[], Idea[]>()

/** What a source teaches, in the order in which it introduces them. */
export function ideasOf(document: SourceDocument): Idea[] {
  const ideas = inventories.get(document.blocks) ?? findIdeas(read(document))
  inventories.set(document.blocks, ideas)
  return ideas
}

export function hasDefinition(idea: Idea): idea is Concept {
  return idea.definition !== null
}

/** First the names that the source singles out, and then the best passage for each. */
export function findIdeas(
  reading: Reading,
  isQuotable: (passage: Passage) => boolean = () => true,
): Idea[] {
  const canOpen = ({ passage }: Definition): boolean => isQuotable(passage)
  const candidates = candidatesOf(reading)
  const entries = candidates.filter(({ nominations: [{ sign }] }) => sign === 'glossary')
  const hasGlossary = entries.length >= GLOSSARY_ENTRIES
  const weighed = candidates.flatMap((candidate) => {
    const standing = standingOf(candidate, reading, hasGlossary)
    if (standing.score < LEAST_STANDING) return []

    const all = openingsOf(candidate, reading)
    const openings = fitOpenings(all, standing)
    const first = showConcept(openings, standing) ? openings.find(canOpen) : undefined
    return { candidate, standing, all, openings, first }
  })

  const firsts = weighed.flatMap(({ first }) => first ?? [])
  const isBorrowed = borrowing(firsts)
  const isFreelyDefining = definesFreely(firsts.length, reading)
  const ranked = weighed.flatMap(({ candidate, standing, all, openings, first }) => {
    const { signs, score } = standing
    const isOwn = (each: Opening): boolean => !isBorrowed(each) && canOpen(each)
    const best = first && isBorrowed(first) ? openings.find(isOwn) : first
    const stated = best ? withBacking(best, all, candidate.uses, isQuotable, reading) : null
    const isShown =
      !stated && !hasGlossary && isShownInUse(candidate, standing, reading, isFreelyDefining)
    const definition = isShown
      ? (introductionsOf(candidate, reading).find(canOpen) ?? null)
      : stated
    const home = homeOf(candidate, definition, openings)
    if (!home || (!definition && score < NAMED)) return []

    const others = openings
      .filter((other) => other !== best && other.isClean && other.score >= DEFINES_AGAIN)
      .sort((first, second) => first.passage[0].paragraph.order - second.passage[0].paragraph.order)
    const name = [definition, ...others].reduce(
      (known, each) => (each?.term ? withSynonyms(known, each.term, reading.language) : known),
      withItsNoun(spellingOf(candidate, reading.language), definition, reading.language),
    )
    const idea: Idea = { ...name, signs, home, definition, others, uses: candidate.uses }
    return { idea, rank: score + (definition?.score ?? -NAMED) }
  })

  const ideas = ranked.sort((first, second) => second.rank - first.rank).map(({ idea }) => idea)
  return withoutByProducts(withoutTwins(ideas, reading.language)).sort(
    (first, second) => first.home.order - second.home.order || offsetOf(first) - offsetOf(second),
  )
}

/** Where its home has the name. That of a glossary's entry is elsewhere, and says nothing of order. */
function offsetOf({ home, definition, uses }: Idea): number {
  const isDefinedThere = definition?.passage[0].paragraph === home
  const use = uses.find(({ sentence }) => sentence.paragraph === home)
  return (isDefinedThere ? definition.term : use)?.start ?? 0
}

/** A name that comes up in the definition of another, and is neither listed nor taken up, is told on that one's page. */
function withoutByProducts(ranked: Idea[]): Idea[] {
  const byParagraph = Map.groupBy(ranked, ({ definition }) => definition?.term?.paragraph)
  return ranked.filter((idea) => {
    const { definition, signs, uses } = idea
    if (!definition?.term || uses.length > 1 || signs.some((sign) => !IN_PASSING.includes(sign)))
      return true
    return !byParagraph
      .get(definition.term.paragraph)!
      .some((other) => other.uses.length > 1 && covers(definition.passage, other.definition!.term!))
  })
}

function homeOf(
  { nominations, uses }: Candidate,
  definition: Definition | null,
  openings: Opening[],
): Paragraph | undefined {
  const paragraph = definition?.passage[0].paragraph
  if (paragraph && paragraph.zone !== 'glossary') return paragraph

  const inBody = uses.filter(({ sentence }) => sentence.paragraph.zone === 'body')
  const stressed = inBody.filter(({ sentence, start }) =>
    emphasesIn(sentence).some((run) => run.style !== 'quoted' && run.start === start),
  )
  const places = [
    ...stressed.map(({ sentence }) => sentence.paragraph),
    ...nominations.flatMap(({ heading }) => heading ?? []),
    ...openings.map(({ passage }) => passage[0].paragraph).filter(({ zone }) => zone === 'body'),
    ...inBody.map(({ sentence }) => sentence.paragraph),
  ]
  if (!paragraph) return inBody.length > 0 ? places[0] : undefined

  const inChapter = places.find(({ window }) => window.chapter === paragraph.window.chapter)
  const hasOwnChapter = paragraph.block.heading_path.length <= 1
  return inChapter ?? (hasOwnChapter ? places[0] : undefined) ?? paragraph
}
