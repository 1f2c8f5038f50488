import type { Sha256, VaultPath } from '../../contract/brands.ts'
import { toErrorBody } from '../../contract/errors.ts'
import type { ApplyResult } from '../../contract/proposals.ts'
import type { Entry } from '../../records/kind.ts'
import { settleSources } from '../../sources/store/publishing.ts'
import { commit, type Commit } from '../../transaction/commit.ts'
import { resultOf } from '../../transaction/replay.ts'
import { forgetView } from '../../vault/recent-view.ts'
import type { Vault } from '../../vault/vault.ts'
import { expectNotes } from '../../vault/view.ts'
import { precheck, requireApproved, type Candidate } from './precheck.ts'
import { sweepDrafts } from '../store/closing.ts'
import { UNEDITED } from './ownership.ts'
import { uneditedVersions } from './protection.ts'

export interface Approval {
  approved_plan_sha256: string
  /** The protected pages that may be changed. */
  consent?: string[]
  /** Who approves it. */
  by: string
}

/** Inspects again, and commits. The caller holds the lock. */
export async function publish(
  vault: Vault,
  candidate: Candidate,
  { approved_plan_sha256, consent = [], by }: Approval,
  { entries = [], ...request }: Omit<Commit, 'plan' | 'appliedBy' | 'versions'>,
  onceApproved: () => Entry[] = () => [],
): Promise<ApplyResult> {
  const checked = await precheck(vault, candidate, consent)
  requireApproved(checked, approved_plan_sha256)

  const unedited = uneditedVersions(vault, checked.view, candidate)
  const warnings = await commit(vault, {
    ...request,
    plan: candidate,
    appliedBy: by,
    entries: [
      ...entries,
      ...onceApproved(),
      ...(unedited.length > 0 ? [UNEDITED.entry(unedited)] : []),
    ],
    versions: candidate.writes.flatMap(({ path, merged_draft }): [VaultPath, Sha256][] =>
      merged_draft ? [[path, merged_draft]] : [],
    ),
  })
  try {
    sweepDrafts(vault)
    settleSources(vault)
  } catch (error) {
    warnings.push(`Temporary files are left until later: ${toErrorBody(error).message}`)
  }
  forgetView(vault)
  expectNotes(vault, [...checked.groundwork.texts.values()])
  return resultOf(candidate, warnings)
}
