import type { Sha256, VaultPath } from '../../contract/brands.ts'
import { StudyKbError } from '../../contract/errors.ts'
import type { Finding } from '../../contract/findings.ts'
import type { Inspection, WriteSummary } from '../../contract/proposals.ts'
import type { Change, ChangeWrite, GateResult } from '../../gate/change.ts'
import { judgeChange } from '../../gate/judge.ts'
import { approvalHash, changesFile, type Plan } from '../../transaction/plan.ts'
import { checkApproval } from '../../transaction/replay.ts'
import { checkStorage, storageFinding, type StorageFinding } from '../../transaction/storage.ts'
import type { Vault } from '../../vault/vault.ts'
import { readVault, type VaultView } from '../../vault/view.ts'
import { Groundwork } from './groundwork.ts'
import { isProtected } from './protection.ts'
import type { ReviewedWrite } from '../store/writes.ts'

const FINDINGS_NAMED = 3

/** A proposal or a bundle, as the precheck sees it. */
export interface Candidate extends Plan {
  writes: ReviewedWrite[]
  /** Files that it expects as they are, without writing them. */
  pins?: [VaultPath, Sha256 | null][]
  read: (hash: Sha256) => Uint8Array
  /** What the gate must know beyond the writes. Null checks storage only. */
  gate: Pick<Change, 'rounds' | 'partial' | 'catalogs'> | null
  findings: Finding[]
}

export interface Precheck {
  inspection: Inspection
  storage: StorageFinding[]
  /** The vault as it was judged, without the change. */
  view: VaultView
  groundwork: Groundwork
}

/** The one inspection, which every apply runs again under the lock. It changes nothing. */
export async function precheck(
  vault: Vault,
  candidate: Candidate,
  consent: string[],
): Promise<Precheck> {
  const storage = await checkStorage(vault, candidate, candidate.pins)
  const contents = readContents(candidate, storage)
  const groundwork = new Groundwork(vault, candidate.id)
  if (candidate.gate) await groundwork.read(contents)

  const view = readVault(vault)
  const guarded = new Set(
    candidate.writes.filter((write) => needsConsent(vault, view, write)).map(({ path }) => path),
  )

  const given = new Set(consent.map((path) => path.normalize()))
  const verdict: GateResult = candidate.gate
    ? await judgeChange(
        vault,
        {
          ...candidate.gate,
          type: candidate.type,
          writes: contents,
          isProtected: (path) => isProtected(vault, view, path),
          consent: contents
            .map(({ path }) => path)
            .filter((path) => !guarded.has(path) || given.has(path.normalize())),
        },
        view,
        groundwork,
      )
    : { findings: [], old_findings: [], workflow_complete: false }

  const findings = [...storage, ...candidate.findings, ...verdict.findings]
  const drifted = new Set(
    storage.filter(({ code }) => code === 'EXPECTED_HASH_MISMATCH').map(({ path }) => path),
  )
  const inspection = {
    storage_valid: storage.length === 0,
    workflow_complete: verdict.workflow_complete && !candidate.findings.some(blocks),
    approval_sha256: findings.some(blocks) ? null : approvalHash(vault.id, candidate),
    findings,
    old_findings: verdict.old_findings,
    writes: candidate.writes.map((write) =>
      summaryOf(write, guarded.has(write.path), drifted.has(write.path)),
    ),
  }
  return { inspection, storage, view, groundwork }
}

function blocks({ severity }: Finding): boolean {
  return severity === 'error'
}

function needsConsent(vault: Vault, view: VaultView, write: ReviewedWrite): boolean {
  const isAuthors = write.origin === 'pipeline' || write.origin === 'person'
  return (
    isAuthors &&
    write.mode !== 'create' &&
    changesFile(write) &&
    isProtected(vault, view, write.path)
  )
}

/** A draft that cannot be read is added to `storage`. */
function readContents({ writes, read }: Candidate, storage: StorageFinding[]): ChangeWrite[] {
  return writes.flatMap(({ path, kind, new_sha256, drafted_as: draftedAs }) => {
    try {
      return {
        path,
        draftedAs,
        content: new_sha256 && (kind === 'original' ? '' : read(new_sha256)),
      }
    } catch (error) {
      storage.push(storageFinding(path, error))
      return []
    }
  })
}

/** The inspection of what has already been applied. */
export function settledInspection(approval_sha256: Sha256, writes: ReviewedWrite[]): Inspection {
  const passed = { storage_valid: true, workflow_complete: true, findings: [], old_findings: [] }
  return { ...passed, approval_sha256, writes: writes.map((write) => summaryOf(write)) }
}

function summaryOf(write: ReviewedWrite, isGuarded = false, drifted = false): WriteSummary {
  const { path, mode, kind, title, old_sha256, new_sha256 } = write
  return { path, mode, kind, title, old_sha256, new_sha256, protected: isGuarded, drifted }
}

/** Fails unless nothing blocks, and `approval` is the hash of exactly this change. */
export function requireApproved({ inspection, storage }: Precheck, approval: string): void {
  const [unsafe] = storage
  if (unsafe) {
    const details = { applied: false, findings: storage }
    throw new StudyKbError(unsafe.code, `${unsafe.message} ${unsafe.remedy}`, details)
  }
  if (inspection.approval_sha256 !== null)
    return checkApproval(inspection.approval_sha256, approval)

  const errors = inspection.findings.filter(blocks)
  const named = errors
    .slice(0, FINDINGS_NAMED)
    .map(({ code, path, line, message }) => `${path}:${line} ${message} (${code})`)
  const more =
    errors.length > named.length ? [`Inspect it to see ${errors.length - named.length} more.`] : []
  const message = ['The gate blocks this change.', ...named, ...more].join('\n')
  throw new StudyKbError('GATE_BLOCKED', message, { applied: false, findings: errors })
}
