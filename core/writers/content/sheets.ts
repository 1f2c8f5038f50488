import type { KnownConcept } from '../../concepts/known.ts'
import type { VaultPath } from '../../contract/brands.ts'
import type { Say } from '../../contributions/pages/wording.ts'
import { eventOf } from '../../proposals/store/events.ts'
import { Linker } from '../extractive/compose/linker.ts'
import { isQuotable, type QuotedReading } from '../extractive/compose/quotation.ts'
import { quotingOf } from '../extractive/compose/quoter.ts'
import { addSheets } from '../extractive/sheets/sheets.ts'
import type { Idea } from '../inventory/idea.ts'
import { findIdeas } from '../inventory/ideas.ts'
import { read } from '../inventory/reading.ts'
import type { WritingRound } from '../round.ts'
import type { WindowNotes } from './composer.ts'

/**
 * Gives the chapters that a model or an agent wrote concepts from the sheets and exercises that the
 * built-in writer would. A conversation gets none, since they would quote what it tried and dropped.
 */
export function addSheetsBeside(round: WritingRound, written: WindowNotes[], say: Say): void {
  const { document, staging } = round
  if (eventOf(staging.vault, document.source.id)) return

  const chapters = new Set(
    written.flatMap(({ window, concepts }) => (concepts.length > 0 ? window.chapter : [])),
  )
  const ids = new Set(written.map(({ window }) => window.id))
  const served = document.windows
    .filter(({ id, chapter }) => ids.has(id) && chapters.has(chapter))
    .map((window) => ({ window, blocks: document.blocksOf(window) }))
  const reading = { ...read(document, served), ...quotingOf(round) }
  const paths = pathsOf(round, written, reading)
  addSheets({ round, reading, say, paths, linker: new Linker(round, paths, reading.language) })
}

/** Each page that was written, with what the inventory knows of its idea, in the source's order. */
function pathsOf(
  { staging, document }: WritingRound,
  written: WindowNotes[],
  reading: QuotedReading,
): Map<Idea, VaultPath> {
  const pageOf = ({ name, aliases }: Pick<Idea, 'name' | 'aliases'>): KnownConcept | undefined =>
    staging.resolver.find({ name, aliases, domain: document.source.domain })
  const inventory = Map.groupBy(
    findIdeas(reading, (passage) => isQuotable(passage, reading)),
    (idea) => pageOf(idea)?.path,
  )

  const ideas = new Map<VaultPath, Idea>()
  for (const { window, concepts } of written) {
    const own = reading.paragraphs.filter((paragraph) => paragraph.window.id === window.id)
    for (const concept of concepts) {
      const page = pageOf(concept)
      const cited = concept.parts[0]?.cited[0]?.block
      const home =
        own.find(({ pieces }) => pieces.some(({ block }) => block.id === cited)) ?? own[0]
      if (!page || !home || ideas.has(page.path)) continue
      const unlisted = { aliases: [], signs: [], home, definition: null, others: [], uses: [] }
      ideas.set(page.path, { ...(inventory.get(page.path)?.[0] ?? unlisted), name: page.name })
    }
  }
  return new Map(
    [...ideas]
      .sort(([, first], [, second]) => first.home.order - second.home.order)
      .map(([path, idea]) => [idea, path]),
  )
}
