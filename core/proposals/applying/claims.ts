import { claimsOfPages, type Claiming } from '../../claims/checker.ts'
import type { Sha256, VaultPath } from '../../contract/brands.ts'
import type { ClaimsOfPages } from '../../contract/claims.ts'
import type { Task } from '../../contract/events.ts'
import type { Inspection } from '../../contract/proposals.ts'
import { decode, isNotePath } from '../../vault/note.ts'
import { recentView } from '../../vault/recent-view.ts'
import type { Vault } from '../../vault/vault.ts'
import type { VaultView } from '../../vault/view.ts'
import { Groundwork } from './groundwork.ts'
import type { Candidate, Precheck } from './precheck.ts'

type Written = Pick<Candidate, 'id' | 'writes' | 'read'>

/** The claims of the pages that a proposal or a bundle writes. Applying never asks for them. */
export async function claimsOfCandidate(
  vault: Vault,
  candidate: Written,
  task: Task,
): Promise<ClaimsOfPages> {
  const groundwork = new Groundwork(vault, candidate.id)
  await groundwork.read(
    pagesOf(vault, candidate).map(({ path, hash }) => ({ path, content: candidate.read(hash) })),
  )
  return claimsOf(vault, recentView(vault), candidate, groundwork, task)
}

/** What cannot be stored may have drafts that cannot be read, so its claims are left. */
export async function withClaims(
  vault: Vault,
  candidate: Written,
  { inspection, view, groundwork }: Precheck,
  task: Task,
): Promise<Inspection> {
  if (!inspection.storage_valid) return inspection
  const { counts, needs_model, failure, findings } = await claimsOf(
    vault,
    view,
    candidate,
    groundwork,
    task,
  )
  return {
    ...inspection,
    findings: [...inspection.findings, ...findings],
    claims: { counts, needs_model, failure },
  }
}

function pagesOf({ layout }: Vault, { writes }: Written): { path: VaultPath; hash: Sha256 }[] {
  return writes.flatMap(({ path, kind, new_sha256: hash }) =>
    hash && kind !== 'bookkeeping' && isNotePath(layout, path) ? { path, hash } : [],
  )
}

function claimsOf(
  vault: Vault,
  view: VaultView,
  candidate: Written,
  { texts }: Groundwork,
  task: Task,
): Promise<ClaimsOfPages> {
  const pages = pagesOf(vault, candidate).map(({ path, hash }) => {
    const read = (): Claiming | null => {
      const page = texts.get(path)
      if (!page) return null
      const { note, sentences } = page
      return { text: decode(candidate.read(hash)), citations: note.citations, sentences }
    }
    return { path, read }
  })
  return claimsOfPages(vault, view, pages, task)
}
