import { z } from 'zod'
import type { InlineImage } from './agents.ts'
import type { Box } from './document.ts'
import { mutation, query } from './operation.ts'
import { SourceRef, type SourceSummary } from './sources.ts'

export const Decision = z.enum(['render', 'ignore', 'primary', 'reviewer', 'correct'])
export type Decision = z.infer<typeof Decision>

export type DisagreementKind =
  | 'wording'
  | 'missing-text'
  | 'reading-order'
  | 'structure'
  | 'garbled-reader'
  | 'symbol-font'
  /** One glyph of a font, wherever it is drawn. */
  | 'unknown-glyph'
  | 'hidden-text'
  | 'unexplained-ink'
  | 'doubtful-ocr'
  | 'handwriting'
  | 'page-failed'
  | 'not-carried-over'
  /** Raised by a person, not by the audit. */
  | 'flagged'
  /** A ruling whose words the present reading does not have. */
  | 'ruling-lost'

export interface Reading {
  reader: string
  text: string
}

/** One place where the readers differ, or where one of them cannot be trusted. */
export interface Disagreement {
  kind: DisagreementKind
  page: number
  bbox: Box | null
  /** Disagreements of one kind and one cause (a bad font, say) are one item. Unset: it stands alone. */
  cause?: string
  /** What happened and why it matters, for a student. */
  why: string
  /** What the block says now. */
  primary: Reading
  reviewer: Reading | null
  /**
   * What another reading or a correction replaces: a stretch of the page's block with this index.
   * When null, such text is added to the page as a block of its own.
   */
  target: { block: number; start: number; end: number } | null
  /** In a source without pages: the last block of what was flagged, or the one before missing text. */
  follows?: { block: string; words: string }
  /** Characters of text at stake, which ranks the queue. */
  at_stake: number
  /** Set when there is a safe answer, so that no person is asked. */
  policy?: { decision: Exclude<Decision, 'correct'>; reason: string }
}

export interface Ruling {
  decision: Decision
  reason: string | null
  /** The typed correction. */
  text: string | null
  /** `policy`, or the caller's name. */
  by: string
  at: string | null
}

export interface QueueItem {
  id: string
  source: string
  source_title: string
  /** The first of `pages`. */
  page: number
  label: string
  /** `Page iv`, `Slide 3` or a section's heading. Null when it may be anywhere in the source. */
  place: string | null
  /** In a source without pages, the window that it is in, where that is known. */
  window: string | null
  kind: DisagreementKind
  why: string
  pages: number[]
  occurrences: number
  at_stake: number
  state: 'needs_human' | 'closed'
  ruling: Ruling | null
  /** Why its ruling is not in the text, when it is not. */
  note: string | null
}

export interface QueueItemDetail extends QueueItem {
  has_images: boolean
  /** The glyph that an `unknown-glyph` item asks about. */
  picture: InlineImage | null
  /** The decisions that make sense for it. */
  choices: Decision[]
  /** Its first occurrences, each with the words around it. */
  examples: (Disagreement & { label: string; before: string; after: string })[]
}

const Items = z.object({ items: z.array(z.string().min(1)).min(1) })
type ItemList = { items: QueueItem[] }

export const arbitrationOperations = {
  /** Ranked by the text at stake. */
  'queue.list': query(
    'viewer',
    SourceRef.partial().extend({ state: z.enum(['open', 'policy', 'decided']).default('open') }),
  ).returns<ItemList>(),
  'queue.get': query('viewer', z.object({ item: z.string().min(1) })).returns<QueueItemDetail>(),
  /** `ignore` needs a reason, and `correct` the text. */
  'queue.decide': mutation(
    'reviewer',
    Items.extend({
      decision: Decision,
      reason: z.string().optional(),
      text: z.string().optional(),
    }),
  ).returns<ItemList>(),
  'queue.reopen': mutation('reviewer', Items).returns<ItemList>(),
  /** Puts a page in the queue or, in a source without pages, the section that holds `block`. */
  'queue.flag': mutation(
    'learner',
    SourceRef.extend({
      page: z.int().min(1),
      block: z.string().optional(),
      reason: z.string().trim().min(1),
    }),
  ).returns<QueueItem>(),
  /** Replaces a block's text, or deletes it with none. Reopening the decided item undoes it. */
  'queue.correct': mutation(
    'reviewer',
    SourceRef.extend({ block: z.string(), text: z.string(), reason: z.string().optional() }),
  ).returns<QueueItem>(),
  /** Gives the formula from `start` to `end` of a block a person's LaTeX, and is undone likewise. */
  'queue.correctFormula': mutation(
    'reviewer',
    SourceRef.extend({ block: z.string(), start: z.int(), end: z.int(), latex: z.string() }),
  ).returns<QueueItem>(),
  'source.waive': mutation(
    'reviewer',
    SourceRef.extend({ reason: z.string().trim().min(1) }),
  ).returns<SourceSummary>(),
}
