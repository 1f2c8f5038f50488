import { emptyEffect, type Effect, type Recitation } from '../../contributions/effect.ts'
import { changesFile } from '../../transaction/plan.ts'
import { offerParses } from '../applying/groundwork.ts'
import { keepFigures, whileDrawing } from '../bookkeeping/figures.ts'
import { fileOriginal, keepCitedOriginals } from '../bookkeeping/originals.ts'
import { Planning } from '../composing/planning.ts'
import type { Draft } from '../drafting/draft.ts'
import { effectOf, saveEffect } from '../store/effect.ts'
import { openQuestions, writeEvents } from '../store/events.ts'
import { isIncluded, saveIntents, type Intent } from '../store/intents.ts'
import { saveRecord, type ProposalRecord } from '../store/record.ts'
import { saveWrites } from '../store/writes.ts'
import { asCheckedOut } from './checked-out.ts'
import { keepBooks, keepOriginals } from './books.ts'
import { planPages } from './pages.ts'
import { reconcile } from './reconcile.ts'
import { withoutReleasedDrafts } from './released-drafts.ts'
import { addTyped } from './typed.ts'
import { withoutWithheld } from './unlink.ts'

/** These change text, and leave the contributions as they are. */
const OF_TEXT_ALONE: ProposalRecord['type'][] = ['edit', 'save', 'repair', 'dismiss']

interface Planned {
  intents: Intent[]
  effect: Effect
  staying: string[]
}

/**
 * Works out a proposal's writes against the vault as it is now, and returns the step that stores
 * them, which the caller takes atomically. The caller holds the lock.
 */
export async function planProposal(
  draft: Draft,
  record: ProposalRecord,
  drafted: Intent[],
  recites: Recitation[] = effectOf(draft.vault, record.id)?.recites ?? [],
): Promise<() => void> {
  const asked = asCheckedOut(draft, drafted)
  const { intents, effect, staying } = OF_TEXT_ALONE.includes(record.type)
    ? await planText(draft, record, asked)
    : await planComposed(new Planning(draft, record, withoutReleasedDrafts(draft, asked)), recites)
  writeEvents(draft, record.events, record.questions)
  draft.findings.push(
    ...openQuestions(record.questions, record.events[0]?.path ?? draft.vault.layout.log),
  )

  const { vault, blobs, findings } = draft
  const writes = draft.writes()
  offerParses(vault, draft.parses())
  return () => {
    blobs.save()
    saveRecord(vault, { ...record, state: 'proposed', findings, staying })
    saveIntents(vault, record.id, intents)
    saveWrites(vault, record.id, writes)
    saveEffect(vault, record.id, effect)
  }
}

export async function saveProposal(
  draft: Draft,
  record: ProposalRecord,
  intents: Intent[],
): Promise<void> {
  draft.vault.atomically(await planProposal(draft, record, intents))
}

async function planText(draft: Draft, record: ProposalRecord, intents: Intent[]): Promise<Planned> {
  await reconcile(draft, record, withoutWithheld(draft, intents))
  addTyped(draft, intents)
  for (const source of record.files_sources) await fileOriginal(draft, source)
  await keepFigures(draft)
  keepBooks(draft, record, [])
  return { intents, effect: emptyEffect(), staying: [] }
}

async function planComposed(planning: Planning, recites: Recitation[]): Promise<Planned> {
  const { draft, record, bases, staying } = planning
  const added = planning.intents.filter(isIncluded).flatMap(({ adds }) => adds)
  const { effect, inForce } = await whileDrawing(draft, added, () => planPages(planning, recites))
  describeDrafted(planning)

  const isExact = record.type === 'rollback' && isRestored(draft, planning.intents)
  const filing = isExact ? {} : await keepOriginals(planning, inForce)
  if (isExact) keepCitedOriginals(draft)
  await keepFigures(draft)
  keepBooks(
    draft,
    { ...record, ...filing },
    staying,
    isExact && isRestored(draft, planning.intents),
  )
  return { intents: planning.intents, effect: { ...effect, composed: bases.versions() }, staying }
}

/** The gate holds a writer to account for the pages that it drafted, and not for what follows. */
function describeDrafted({ draft, intents }: Planning): void {
  for (const { path } of draft.pages()) draft.describe(path, { drafted_as: null })
  for (const { path, role, adds, chapter, notes, drafted_as } of intents.filter(isIncluded)) {
    if (role === 'text' || adds.length > 0)
      draft.describe(path, { chapter, notes, drafted_as: drafted_as ?? path })
  }
}

/** Where every file gets its old bytes back, so have the books. */
function isRestored(draft: Draft, intents: Intent[]): boolean {
  const restored = new Map(intents.map(({ path, content }) => [path, content]))
  const writes = draft.files().filter(changesFile)
  return (
    writes.length === restored.size &&
    writes.every(({ path, new_sha256 }) => restored.get(path) === new_sha256)
  )
}
