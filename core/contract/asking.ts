import { z } from 'zod'
import type { CheckedClaim } from './claims.ts'
import type { Window } from './document.ts'
import type { PageEntry } from './library.ts'
import type { LocalModelName } from './local-models.ts'
import type { Traffic, Usage } from './models.ts'
import { job, mutation, query } from './operation.ts'
import type { LinkUnit, Place } from './place.ts'
import type { ProposalCreated } from './proposals.ts'
import { SourceRef } from './sources.ts'
import { Budget } from './writing.ts'

/** `weak`: the sources may not cover the question, and what is given is only what is nearest. */
export type Match = 'good' | 'weak'

export interface Answer {
  question: string
  /** `passages` are the words of the sources and pages, and an `answer` is a model's, from those passages. */
  kind: 'passages' | 'answer' | 'abstained'
  match: Match
  /** With its citations as footnotes. Empty when it abstains. */
  markdown: string
  /** The concept that was asked about, and then the pages that it draws on. */
  pages: PageEntry[]
  /** The places in sources that it cites, in order. */
  cited: ({ source: string } & Place<LinkUnit>)[]
  /** Each cited sentence of a model's answer, by its line in `markdown`. */
  claims: CheckedClaim[]
  /** The local models that would have helped, and are not installed. */
  missing_models: LocalModelName[]
  /** The model that wrote it, or that abstained. */
  model: string | null
  notes: string[]
}

export interface Claim {
  page: PageEntry
  text: string
}

/** A model's opinions. They never block or approve anything. */
export interface Verdicts {
  model: string
  claims_judged: number
  unsupported: (Claim & { quotes: string[]; reason: string })[]
  contradictions: { first: Claim; second: Claim; reason: string }[]
  /** What it gave no usable verdict on. */
  notes: string[]
  used: Usage
}

export interface QaReport {
  source: string
  /** The pending proposal whose pages are counted as if they were applied. */
  proposal: string | null
  windows: number
  uncovered_windows: Pick<Window, 'id' | 'title' | 'pages'>[]
  /** The ideas that the source names, and those of them that have no page. */
  terms: number
  uncovered_terms: { name: string; place: number; label: string }[]
  verdicts: Verdicts | null
}

export interface BacklogEntry {
  code: string
  occurrences: number
  /** The rounds of writing in which it came up. */
  ingests: number
  examples: { source: string; page: string; message: string }[]
  /** A line for the writing guide. */
  advice: string
  in_guide: boolean
}

export const Asked = z.string().trim().min(1).max(1000)
export const Turn = z.object({ question: Asked, answer: z.string().default('') })
export type Turn = z.infer<typeof Turn>
const Earlier = z
  .array(Turn)
  .max(20)
  .default([])
  .describe('The questions that this one follows, oldest first.')
const UseModel = Budget.extend({ model: z.boolean().default(false) })

export const askingOperations = {
  /** It changes no file of the vault. */
  'library.ask': job(
    'viewer',
    UseModel.extend({ question: Asked, earlier: Earlier }),
  ).returns<Answer>(),
  /** Those that would find this vault's passages by meaning, and are not installed. */
  'library.missingModels': query('viewer', z.object({})).returns<{ names: LocalModelName[] }>(),
  'answer.save': mutation(
    'learner',
    z.object({
      question: Asked,
      markdown: z.string().trim().min(1),
      model: z.string().max(200).nullish().describe('The model that wrote it, if one did.'),
    }),
  ).returns<ProposalCreated>(),
  'source.qa': job('viewer', SourceRef.extend(UseModel.shape)).returns<QaReport>(),
  /** What `source.qa` would send to a model. It sends nothing. */
  'source.qaEstimate': query('viewer', SourceRef).returns<Traffic>(),
  'guide.backlog': query('viewer', z.object({})).returns<{ entries: BacklogEntry[] }>(),
  /** Without `lines`, it adds the advice of the whole backlog. */
  'guide.propose': mutation(
    'learner',
    z.object({ lines: z.array(z.string().trim().min(1).max(500)).min(1).optional() }),
  ).returns<ProposalCreated>(),
}
