import { editFrontmatter, readFrontmatter } from '../../markdown/frontmatter.ts'
import { OVERVIEW_SEED } from '../../vault/seeds.ts'
import { compositionOf, type Composition } from './composition.ts'
import type { Coverage, CoveredPage } from './coverage.ts'
import { linkList, linkTo } from './markup.ts'
import { wordingIn, type Say } from './wording.ts'

export const OVERVIEW_ID = 'overview'

const SEED_HEAD = OVERVIEW_SEED.slice(0, readFrontmatter(OVERVIEW_SEED).bodyStart)
const CENTRAL_CONCEPTS = 6
const MIN_LINKS_TO_BE_CENTRAL = 2
const FOUNDATIONS = 2
const CONCEPTS_A_FOUNDATION = 3

/** An entry for each source: where to start on it, and a path through its chapters. */
export function overviewPage(sources: Coverage[]): Composition {
  const lines = sources.map((coverage) => {
    const { page, summary, language } = coverage.account
    const say = wordingIn(language)
    const link = linkTo({ path: page.path, title: page.name })
    const about = [summary, whereToStart(coverage, say)].filter(Boolean).join(' ')
    const steps = pathThrough(coverage, say).map((step, at) => `\n    ${at + 1}. ${step}`)
    const markdown = `- ${link}${say('colon')}${about}${steps.join('')}`
    return { heading: 'Sources', markdown, citations: [] }
  })
  const [first] = sources
  if (!first) return compositionOf(OVERVIEW_SEED, OVERVIEW_SEED, [])

  const head = editFrontmatter(SEED_HEAD, {
    source_refs: sources.map(({ account }) => ({ source: account.about.source })),
  })
  // Only a part is added to a page that has other text too.
  const markdown = wordingIn(first.account.language)('overview_lead')
  return compositionOf(OVERVIEW_SEED, head, [[{ heading: null, markdown, citations: [] }], lines])
}

function whereToStart({ concepts, topics }: Coverage, say: Say): string {
  const first = topics[0] ?? concepts[0]
  if (!first) return say('start_none')

  const start = say('start_topic', { topic: linkTo(first) })
  const central = mostLinked(concepts, concepts, MIN_LINKS_TO_BE_CENTRAL).slice(0, CENTRAL_CONCEPTS)
  return central.length === 0
    ? start
    : `${start} ${say('start_central', { concepts: linkList(central, say) })}`
}

/** Each sheet, with the earlier ones whose concepts its own use most. */
function pathThrough({ sheets, concepts }: Coverage, say: Say): string[] {
  if (sheets.length < 2) return []
  const sheetOf = ({ path }: CoveredPage): CoveredPage | undefined =>
    sheets.find((sheet) => sheet.concepts.has(path))
  const taught = Map.groupBy(concepts, sheetOf)

  return sheets.map((sheet, at) => {
    const before = sheets.slice(0, at).flatMap((other) => taught.get(other) ?? [])
    const used = mostLinked(before, taught.get(sheet) ?? [], 1)
    const earlier = [...Map.groupBy(used, sheetOf)].slice(0, FOUNDATIONS).map(([other, own]) => {
      return `${linkTo(other!)} (${linkList(own.slice(0, CONCEPTS_A_FOUNDATION), say)})`
    })
    return earlier.length === 0
      ? linkTo(sheet)
      : say('rests_on', { sheet: linkTo(sheet), earlier: earlier.join(say('list_separator')) })
  })
}

function mostLinked(concepts: CoveredPage[], from: CoveredPage[], least: number): CoveredPage[] {
  const links = Map.groupBy(
    from.flatMap((page) => [...page.concepts]),
    (path) => path,
  )
  const countOf = ({ path }: CoveredPage): number => links.get(path)?.length ?? 0
  return concepts
    .filter((concept) => countOf(concept) >= least)
    .sort((first, second) => countOf(second) - countOf(first))
}
