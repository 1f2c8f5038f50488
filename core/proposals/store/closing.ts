import type { Sha256 } from '../../contract/brands.ts'
import { forgetRound, loadRound, publishedEntry } from '../../sources/rounds.ts'
import { unlessDamaged } from '../../store/local-files.ts'
import type { Commit } from '../../transaction/commit.ts'
import { pruneObjects } from '../../transaction/objects.ts'
import { unfinishedOperations } from '../../transaction/unfinished.ts'
import type { Vault } from '../../vault/vault.ts'
import { sweepGroundwork } from '../applying/groundwork.ts'
import { draftIds, readDraftFile, removeDraftFile } from './draft-file.ts'
import { effectOf } from './effect.ts'
import { eventEntries } from './events.ts'
import type { KeptParts } from './parts.ts'
import { APPLIED, closedProposal, pendingRecords, saveDiscarded } from './record.ts'
import { reviewsOf, type ProposalRecord } from './record.ts'
import { loadWrites } from './writes.ts'

/** What of a proposal goes into the vault's records with its operation. */
export function toKeep(
  vault: Vault,
  record: ProposalRecord,
): Required<Pick<Commit, 'entries' | 'attached'>> {
  const writes = loadWrites(vault, record.id)
  const effect = effectOf(vault, record.id)
  return {
    entries: [
      APPLIED.entry({ ...record, reviews: reviewsOf(vault, record.id) }),
      ...record.rounds.map(({ source, round }) => publishedEntry(loadRound(vault, source, round))),
      ...eventEntries(vault, record.sources),
    ],
    attached: { writes, effect } satisfies KeptParts,
  }
}

export function closeProposal(vault: Vault, record: ProposalRecord): void {
  vault.atomically(() => {
    saveDiscarded(vault, record, reviewsOf(vault, record.id))
    removeDraftFile(vault, record.id)
  })
}

/** Lets go of what only closed proposals needed. Call it under the vault's lock. */
export function sweepDrafts(vault: Vault): void {
  const pending = pendingRecords(vault)
  const open = pending.flatMap(({ rounds }) => rounds)
  const wanted = new Set<string>()
  for (const id of draftIds(vault)) {
    const closed = closedProposal(vault, id)?.record
    if (!closed) {
      for (const hash of hashesIn(unlessDamaged(() => readDraftFile(vault, id)))) wanted.add(hash)
      continue
    }
    for (const ref of closed.state === 'applied' ? closed.rounds : []) {
      const isOpen = open.some(({ source, round }) => source === ref.source && round === ref.round)
      if (!isOpen) forgetRound(vault, ref)
    }
    removeDraftFile(vault, id)
  }
  if (unfinishedOperations(vault).length === 0) pruneObjects(vault, wanted)
  sweepGroundwork(
    vault,
    pending.map(({ id }) => id),
  )
}

export function hashesIn(value: unknown): Sha256[] {
  return (JSON.stringify(value).match(/\b[\da-f]{64}\b/g) ?? []) as Sha256[]
}
