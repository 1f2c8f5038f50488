import { z } from 'zod'
import type { Sha256, VaultPath } from './brands.ts'
import type { ClaimReport, ClaimsOfPages } from './claims.ts'
import type { ErrorCode } from './errors.ts'
import type { Finding } from './findings.ts'
import { job, mutation, query } from './operation.ts'

export type ProposalType =
  | 'ingest'
  | 'save'
  | 'edit'
  | 'rename'
  | 'merge'
  | 'promote'
  | 'replace'
  | 'retract'
  | 'rollback'
  | 'repair'
  | 'dismiss'

export type ProposalState = 'proposed' | 'approved' | 'applied' | 'discarded'
export type WriteMode = 'create' | 'replace' | 'delete'

/** One thing that someone said or decided about a proposal. */
export interface Review {
  kind: 'comment' | 'changes-requested' | 'revised' | 'approved' | 'failed' | 'discarded'
  by: string
  at: string
  text: string
  /** Of a comment. */
  path?: string
  line?: number
  /** Why an apply failed. */
  code?: ErrorCode
  /** What was approved. */
  approval?: { approved_plan_sha256: string; consent: string[] }
}

/** Until it is answered, it blocks its proposal. */
export interface Question {
  text: string
  answer: { text: string; by: string } | null
}

export interface ProposalSummary {
  id: string
  type: ProposalType
  state: ProposalState
  title: string
  author: string
  created_at: string
  sources: string[]
  counts: Record<WriteMode, number>
  /** The latest review that is not a comment. */
  decision: Review | null
  /** The operation that applied it. */
  operation_id: string | null
}

export type FileKind =
  'concept' | 'topic' | 'overview' | 'source' | 'note' | 'original' | 'figure' | 'bookkeeping'

export interface WriteSummary {
  path: VaultPath
  mode: WriteMode
  kind: FileKind
  title: string
  old_sha256: Sha256 | null
  new_sha256: Sha256 | null
  /** A person's page, which needs the approver's consent. */
  protected: boolean
  /** The file is no longer what the proposal expects. */
  drifted: boolean
}

export interface Inspection {
  storage_valid: boolean
  workflow_complete: boolean
  /** Null when anything blocks. */
  approval_sha256: Sha256 | null
  /** What this proposal answers for. An error blocks. */
  findings: Finding[]
  /** What its pages already had, which never blocks. */
  old_findings: Finding[]
  writes: WriteSummary[]
  /** Where its claims were checked. Each doubtful one is a warning among the findings. */
  claims?: ClaimReport
}

export interface ProposalDetail {
  proposal: ProposalSummary
  files: {
    path: VaultPath
    /** The chapter that it was written from, by which part of a proposal can be applied. */
    chapter: string | null
    viewed: boolean
    /** For the reviewer, such as a concept of the same name in another domain. */
    notes: string[]
  }[]
  /** Those that its pages were written from, in their sources' order. */
  chapters: { id: string; title: string; paths: VaultPath[] }[]
  left_out: { path: VaultPath; title: string }[]
  questions: Question[]
  /** Oldest first. */
  reviews: Review[]
  /** About the whole proposal, such as the protected pages that a retraction did not touch. */
  notes: string[]
}

export type Preview =
  | { kind: 'text'; before: string; after: string }
  | { kind: 'binary' | 'too-large'; bytes: number }
  | { kind: 'drifted'; pinned: Sha256 | null; found: Sha256 | null }

export interface ApplyResult {
  applied: true
  operation_id: string
  changed_paths: VaultPath[]
  /** Such as a generated file that could not be rebuilt. The commit stands all the same. */
  warnings: string[]
}

export interface OperationSummary {
  id: string
  type: string
  title: string
  /** Who proposed it. Null for a bundle. */
  author: string | null
  applied_by: string
  applied_at: string
  approval_sha256: Sha256
  counts: Record<WriteMode, number>
  /** The operation that undid it. */
  rolled_back_by: string | null
}

export interface ProposalCreated {
  proposal: string
}

const ProposalRef = z.object({ proposal: z.string().min(1) })
const OperationRef = z.object({ operation: z.string().min(1) })
const Path = { path: z.string().min(1) }
const Consent = { consent: z.array(z.string()).default([]) }
const Approval = { approved_plan_sha256: z.string(), ...Consent }
const Words = { text: z.string().trim().min(1).max(5000) }
/** How many reviews the caller had seen. If someone has decided since, the caller is told. */
const Seen = { seen: z.int().min(0).optional() }
const BundleRef = z.object({ file: z.string().min(1), checks: z.enum(['workflow', 'transaction']) })

export const proposalOperations = {
  'proposal.list': query('viewer', z.object({})).returns<{ proposals: ProposalSummary[] }>(),
  'proposal.get': query('viewer', ProposalRef).returns<ProposalDetail>(),
  /** For a screen that shows the inspection first, since this can take a while. */
  'proposal.claims': query('viewer', ProposalRef).returns<ClaimsOfPages>(),
  'proposal.preview': query('viewer', ProposalRef.extend(Path)).returns<Preview>(),
  'proposal.comment': mutation(
    'learner',
    ProposalRef.extend({ ...Path, ...Words, line: z.int().min(1) }),
  ).returns<object>(),
  'proposal.requestChanges': mutation(
    'reviewer',
    ProposalRef.extend({ ...Words, ...Seen }),
  ).returns<object>(),
  /** `question` counts from 1. */
  'proposal.answer': mutation(
    'learner',
    ProposalRef.extend({ ...Words, question: z.int().min(1) }),
  ).returns<ProposalCreated>(),
  'proposal.approve': mutation(
    'approver',
    ProposalRef.extend({ ...Approval, ...Seen }),
  ).returns<object>(),
  'proposal.refresh': mutation('learner', ProposalRef).returns<ProposalCreated>(),
  'proposal.discard': mutation('learner', ProposalRef).returns<ProposalCreated>(),
  /**
   * Replaces one draft's text. A finding's fix is made by applying its edits and calling this. Given
   * `base`, the text that was edited, it is refused if the draft has changed since.
   */
  'proposal.edit': mutation(
    'learner',
    ProposalRef.extend({ ...Path, text: z.string(), base: z.string().optional() }),
  ).returns<ProposalCreated>(),
  /** Links to a new page that is left out become text. `others` go the same way as `path`. */
  'proposal.leaveOut': mutation(
    'learner',
    ProposalRef.extend({
      ...Path,
      others: z.array(Path.path).default([]),
      left_out: z.boolean().default(true),
    }),
  ).returns<ProposalCreated>(),
  'proposal.markViewed': mutation(
    'reviewer',
    ProposalRef.extend({ ...Path, viewed: z.boolean().default(true) }),
  ).returns<object>(),
  /** Moves these chapters to a new proposal, to be applied first. The rest stay pending. */
  'proposal.split': mutation(
    'reviewer',
    ProposalRef.extend({ chapters: z.array(z.string()).min(1) }),
  ).returns<ProposalCreated>(),

  /** Proposes a page's new text. `base_sha256` is the hash of what was edited, or null if new. */
  'page.propose': mutation(
    'learner',
    z.object({ ...Path, text: z.string(), base_sha256: z.string().nullable() }),
  ).returns<ProposalCreated>(),
  /** Hands a page that a person edited back to the pipeline. */
  'page.release': mutation('approver', z.object(Path)).returns<object>(),

  'history.list': query('viewer', z.object({})).returns<{ operations: OperationSummary[] }>(),
  'history.get': query('viewer', OperationRef).returns<{
    operation: OperationSummary
    writes: Omit<WriteSummary, 'protected' | 'drifted'>[]
  }>(),
  'history.preview': query('viewer', OperationRef.extend(Path)).returns<Preview>(),
  'history.rollback': job('learner', OperationRef).returns<ProposalCreated>(),
}

/** Apart from the rest, since they need none of the code that drafts. */
export const applyingOperations = {
  'proposal.inspect': query(
    'viewer',
    ProposalRef.extend({ ...Consent, claims: z.boolean().default(true) }),
  ).returns<Inspection>(),
  /** Only the owner may apply what has not been approved. */
  'proposal.apply': mutation('approver', ProposalRef.extend(Approval)).returns<ApplyResult>(),

  'bundle.inspect': query('owner', BundleRef.extend(Consent)).returns<Inspection>(),
  'bundle.apply': mutation('owner', BundleRef.extend(Approval)).returns<ApplyResult>(),
}
