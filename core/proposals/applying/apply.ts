import type { ApplyResult } from '../../contract/proposals.ts'
import { getJournal } from '../../transaction/journal.ts'
import { exclusively } from '../../transaction/recover.ts'
import { checkApproval, checkReplay, resultOf } from '../../transaction/replay.ts'
import type { Vault } from '../../vault/vault.ts'
import { toKeep } from '../store/closing.ts'
import { candidateOf } from './inspect.ts'
import { publish, type Approval } from './publish.ts'
import { getPending, getRecord, pendingRecords, type ProposalRecord } from '../store/record.ts'
import { recordFailure, requireApproval } from '../store/reviews.ts'
import { recordsOnApply } from './sources.ts'

/** Applies exactly what was approved, or nothing. Repeating it returns its result and writes no page. */
export function applyProposal(
  vault: Vault,
  idOrPrefix: string,
  { mustBeApproved, ...approval }: Approval & { mustBeApproved?: boolean },
): Promise<ApplyResult> {
  const apply = async (recovered: string[]): Promise<ApplyResult> => {
    const found = getRecord(vault, idOrPrefix)
    if (found.state === 'applied') return replay(vault, found, approval)

    const record = getPending(vault, found.id)
    const approved = mustBeApproved
      ? requireApproval(vault, record, approval.approved_plan_sha256)
      : {}
    const request = { title: record.title, ...toKeep(vault, record) }
    const result = await publish(
      vault,
      candidateOf(vault, record),
      { ...approval, ...approved },
      request,
      () => recordsOnApply(vault, record),
    ).catch((error: unknown) => {
      throw recordFailure(vault, record, error, approval.by)
    })
    return {
      ...result,
      warnings: [...recovered, ...result.warnings, ...(await handOver(vault, record))],
    }
  }
  return exclusively(vault, apply)
}

/** Loads the code that drafts only where a proposal was split. */
async function handOver(vault: Vault, { family }: ProposalRecord): Promise<string[]> {
  const others = pendingRecords(vault).filter((record) => record.family === family)
  if (others.length === 0) return []
  const { refreshParts } = await import('../drafting/split.ts')
  return refreshParts(vault, others)
}

async function replay(
  vault: Vault,
  record: ProposalRecord,
  approval: Approval,
): Promise<ApplyResult> {
  const journal = getJournal(vault, record.id)
  checkApproval(journal.approval_sha256, approval.approved_plan_sha256)
  await checkReplay(vault, journal, candidateOf(vault, record))
  return resultOf(journal, [])
}
