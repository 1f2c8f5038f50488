import type { Task } from '../../contract/events.ts'
import type { Inspection } from '../../contract/proposals.ts'
import { readBlob } from '../../transaction/blobs.ts'
import { getJournal } from '../../transaction/journal.ts'
import type { Vault } from '../../vault/vault.ts'
import { hasPartsElsewhere } from '../store/intents.ts'
import { withClaims } from './claims.ts'
import { precheck, settledInspection, type Candidate } from './precheck.ts'
import { getPending, getRecord, type ProposalRecord } from '../store/record.ts'
import { loadWrites } from '../store/writes.ts'

export function candidateOf(
  vault: Vault,
  { id, type, rounds, findings }: ProposalRecord,
): Candidate {
  const gate = rounds.length > 0 ? { rounds, partial: hasPartsElsewhere(vault, id) } : {}
  return {
    id,
    type,
    writes: loadWrites(vault, id),
    read: (hash) => readBlob(vault, hash),
    gate,
    findings,
  }
}

/** Of an applied proposal, it gives what was approved. With `claims`, that task checks them too. */
export async function inspectProposal(
  vault: Vault,
  idOrPrefix: string,
  consent: string[] = [],
  claims?: Task,
): Promise<Inspection> {
  const { id, state } = getRecord(vault, idOrPrefix)
  if (state === 'applied')
    return settledInspection(getJournal(vault, id).approval_sha256, loadWrites(vault, id))
  const candidate = candidateOf(vault, getPending(vault, id))
  return inspectCandidate(vault, candidate, consent, claims)
}

export async function inspectCandidate(
  vault: Vault,
  candidate: Candidate,
  consent: string[],
  claims?: Task,
): Promise<Inspection> {
  const checked = await precheck(vault, candidate, consent)
  checked.groundwork.keep()
  return claims && candidate.gate
    ? withClaims(vault, candidate, checked, claims)
    : checked.inspection
}
