import { ConceptResolver } from '../concepts/resolver.ts'
import type { QaReport } from '../contract/asking.ts'
import type { Task } from '../contract/events.ts'
import type { Traffic } from '../contract/models.ts'
import { citationsInUse, CitedSources } from '../gate/evidence.ts'
import type { Citation } from '../markdown/citations.ts'
import { ModelRun } from '../models/run.ts'
import { standingOf } from '../proposals/history/standing.ts'
import { loadWrites } from '../proposals/store/writes.ts'
import { placeName } from '../sources/citations.ts'
import { loadDocument, type SourceDocument } from '../sources/document.ts'
import { findQuotation } from '../sources/evidence/quotation.ts'
import { readBlob } from '../transaction/blobs.ts'
import { isNotePath, type Note } from '../vault/note.ts'
import type { Vault } from '../vault/vault.ts'
import { readVault, type VaultView } from '../vault/view.ts'
import { ideasOf } from '../writers/inventory/ideas.ts'
import { hearingsOf, judge, trafficOf } from './verdicts.ts'

interface Coverage {
  document: SourceDocument
  proposal: string | null
  view: VaultView
  evidence: CitedSources
  /** Those that cite the source. */
  pages: Note[]
  isOurs: (note: Note, citation: Citation) => boolean
}

/** The vault as it would be with the source's pending proposal applied. */
function coverageOf(vault: Vault, id: string): Coverage {
  const document = loadDocument(vault, id)
  const source = document.source.id
  const { proposal } = standingOf(vault, source)
  const drafts = (proposal ? loadWrites(vault, proposal) : [])
    .filter(({ path }) => isNotePath(vault.layout, path))
    .map(({ path, new_sha256 }) => ({ path, content: new_sha256 && readBlob(vault, new_sha256) }))
  const view = readVault(vault).with(drafts)
  const evidence = new CitedSources(vault)
  const isOurs = (note: Note, citation: Citation): boolean =>
    evidence.sourceOf(view, note.path, citation) === source
  const pages = [...view.notes.values()].filter((note) =>
    note.citations.some((citation) => isOurs(note, citation)),
  )
  return { document, proposal, view, evidence, pages, isOurs }
}

export function estimateJudging(vault: Vault, id: string): Traffic {
  const { view, evidence, pages } = coverageOf(vault, id)
  return trafficOf(hearingsOf(view, evidence, pages))
}

/** What the pages, with those of its pending proposal, leave out of a source. */
export async function reportOn(
  vault: Vault,
  id: string,
  run: ModelRun | null,
  task: Task,
): Promise<QaReport> {
  const { document, proposal, view, evidence, pages, isOurs } = coverageOf(vault, id)
  const { id: source, domain } = document.source
  const cited = new Set(
    pages
      .flatMap((note) => citationsInUse(note).filter((citation) => isOurs(note, citation)))
      .flatMap(({ place, quote }) =>
        quote === null
          ? document.blocksAt(place)
          : (findQuotation(document, place, quote) ?? []).map(({ block }) => block),
      )
      .map((block) => block.id),
  )
  const windows = document.windows.filter(({ matter }) => matter === 'body')
  const terms = ideasOf(document)
  const resolver = new ConceptResolver(view, vault.layout)
  return {
    source,
    proposal,
    windows: windows.length,
    uncovered_windows: windows
      .filter(({ blocks }) => !blocks.some((block) => cited.has(block)))
      .map((window) => ({ id: window.id, title: window.title, pages: window.pages })),
    terms: terms.length,
    uncovered_terms: terms
      .filter(({ name, aliases }) => !resolver.find({ name, aliases, domain }))
      .map(({ name, home }) => {
        const place = document.placeOf(home.block)
        return { name, place, label: placeName(document, place) }
      }),
    verdicts: run && (await judge({ vault, run, source, task }, hearingsOf(view, evidence, pages))),
  }
}
