import { drafting } from '../proposals/drafting/propose.ts'
import { saveProposal } from '../proposals/planning/plan.ts'
import { composedIntent, isIncluded, loadIntents } from '../proposals/store/intents.ts'
import { getPending, saveRecord } from '../proposals/store/record.ts'
import { loadWrites } from '../proposals/store/writes.ts'
import type { Note } from '../vault/note.ts'
import type { Vault } from '../vault/vault.ts'
import { readVault, type VaultView } from '../vault/view.ts'
import { deckOf } from './cards/deck.ts'
import { STUDENTS } from './review/records.ts'

/**
 * A page that a new draft no longer makes stays while anyone is learning its cards, unless its card
 * has gone to the idea's new page. The reviewer is told what becomes of each.
 */
export async function spareStudiedPages(vault: Vault, proposal: string): Promise<void> {
  const removed = loadWrites(vault, proposal).filter(
    ({ kind, new_sha256 }) => kind === 'concept' && new_sha256 === null,
  )
  if (removed.length === 0) return

  const view = readVault(vault)
  const heirs = heirsIn(vault, proposal)
  const studied = studiedPages(vault, view)
  const fates = Object.groupBy(
    removed.flatMap(({ path }) => view.notes.get(path) ?? []),
    (note) => (heirOf(note, heirs) ? 'renamed' : studied.has(note.path) ? 'spared' : 'gone'),
  )
  const { renamed = [], spared = [], gone = [] } = fates
  const titles = gone.map(({ title }) => `“${title}”`).join(', ')

  await drafting(vault, async (draft) => {
    const record = getPending(vault, proposal)
    record.notes.push(
      ...renamed.map((note) => `“${note.title}” is now “${heirOf(note, heirs)}”, with its card.`),
      ...spared.map(({ path }) => `${path} stays, since its cards have reviews.`),
    )
    if (titles)
      record.notes.push(`These pages go, and their cards, which have no reviews: ${titles}.`)
    if (spared.length === 0) return saveRecord(vault, record)

    const left = spared.map(({ path }) =>
      composedIntent(path, { standing: 'left-out', chosen: true }),
    )
    await saveProposal(draft, record, [...loadIntents(vault, proposal), ...left])
  })
}

/** The name of the concept that will have each card, by its block id. */
function heirsIn(vault: Vault, proposal: string): Map<string | undefined, string> {
  const added = loadIntents(vault, proposal)
    .filter(isIncluded)
    .flatMap(({ adds }) => adds)
  return new Map(
    added
      .filter((made) => made.kind === 'concept')
      .flatMap(({ page, parts }) =>
        parts.map(({ markdown }) => [/\n\^(q-\w+)$/.exec(markdown)?.[1], page.name] as const),
      ),
  )
}

function heirOf({ blockIds }: Note, heirs: Map<string | undefined, string>): string | undefined {
  return blockIds.map((id) => heirs.get(id)).find(Boolean)
}

function studiedPages(vault: Vault, view: VaultView): Set<string> {
  const students = [...vault.records.fold(STUDENTS).values()]
  if (students.length === 0) return new Set()
  return new Set(
    deckOf(vault, view)
      .byId.values()
      .filter(({ id }) => students.some(({ memories }) => memories.has(id)))
      .map(({ page }) => page.path),
  )
}
