import type { Sha256 } from '../../contract/brands.ts'
import { StudyKbError } from '../../contract/errors.ts'
import type { Task } from '../../contract/events.ts'
import type { ApplyResult, Inspection } from '../../contract/proposals.ts'
import { readFrontmatter } from '../../markdown/frontmatter.ts'
import { findJournal, type Journal } from '../../transaction/journal.ts'
import { exclusively } from '../../transaction/recover.ts'
import { checkApproval, checkReplay, resultOf } from '../../transaction/replay.ts'
import { decode, isNotePath } from '../../vault/note.ts'
import type { Vault } from '../../vault/vault.ts'
import { describeFile, isBookkeeping } from '../showing/describe.ts'
import { inspectCandidate } from '../applying/inspect.ts'
import { settledInspection, type Candidate } from '../applying/precheck.ts'
import { publish, type Approval } from '../applying/publish.ts'
import { filesKnowledge, listRecords } from '../store/record.ts'
import type { ReviewedWrite } from '../store/writes.ts'
import { readContents } from './contents.ts'
import { readBundle } from './format.ts'

export interface BundleRef {
  file: string
  /** `workflow` faces the gate, and `transaction` has only its storage checked. */
  checks: 'workflow' | 'transaction'
}

interface Opened {
  candidate: Candidate
  drafts: Map<Sha256, Uint8Array>
  /** The operation that has its id. */
  applied: Journal | null
}

function openBundle(vault: Vault, { file, checks }: BundleRef): Opened {
  const bundle = readBundle(file)
  const { operation_id: id, operation_type: type } = bundle
  if (listRecords(vault).some((record) => record.id === id)) {
    throw new StudyKbError(
      'OPERATION_ID_REUSED',
      `${id} is the id of a proposal. Give the bundle one of its own.`,
    )
  }

  const applied = findJournal(vault, id)
  const { writes, pins, drafts } = readContents(file, bundle, applied)
  const read = (hash: Sha256 | null): Uint8Array => (hash && drafts.get(hash)) ?? new Uint8Array()
  const catalogs = bundle.workflow?.catalogs
  const { layout } = vault

  const reviewed = writes.map((write): ReviewedWrite => {
    const { path } = write
    const fields = isNotePath(layout, path)
      ? readFrontmatter(decode(read(write.new_sha256))).data
      : {}
    const isBook =
      isBookkeeping(layout, path) || path === layout.overview || catalogs?.includes(path)
    const origin = isBook && write.mode !== 'delete' ? 'bookkeeping' : 'pipeline'
    return { ...write, ...describeFile(vault, path, fields), origin }
  })
  const gate = checks === 'workflow' ? { ...(catalogs && { catalogs }) } : null
  return {
    candidate: { id, type, writes: reviewed, pins, read, gate, findings: [] },
    drafts,
    applied,
  }
}

/** Of a bundle that is already applied, it gives what was approved. */
export async function inspectBundle(
  vault: Vault,
  bundle: BundleRef,
  consent: string[] = [],
  claims?: Task,
): Promise<Inspection> {
  const { candidate, applied } = openBundle(vault, bundle)
  if (!applied) return inspectCandidate(vault, candidate, consent, claims)

  await checkReplay(vault, applied, candidate)
  return settledInspection(applied.approval_sha256, candidate.writes)
}

export function applyBundle(
  vault: Vault,
  bundle: BundleRef,
  approval: Approval,
): Promise<ApplyResult> {
  const apply = async (recovered: string[]): Promise<ApplyResult> => {
    const { candidate, drafts, applied } = openBundle(vault, bundle)
    if (bundle.checks === 'transaction' && filesKnowledge(candidate)) {
      throw new StudyKbError(
        'WORKFLOW_REQUIRED',
        `A bundle of the type "${candidate.type}" must pass the gate: use "workflow apply".`,
      )
    }
    if (applied) {
      await checkReplay(vault, applied, candidate)
      checkApproval(applied.approval_sha256, approval.approved_plan_sha256)
      return resultOf(applied, [])
    }

    const result = await publish(vault, candidate, approval, {
      title: candidate.id,
      contents: drafts.values(),
    })
    return { ...result, warnings: [...recovered, ...result.warnings] }
  }
  return exclusively(vault, apply)
}
