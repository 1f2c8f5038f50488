import type { Idea } from '../../inventory/idea.ts'
import type { Excerpt, Paragraph } from '../../inventory/text/paragraphs.ts'
import type { Passage } from '../../inventory/text/passages.ts'
import type { Unit } from '../../inventory/units/unit.ts'
import type { Shown } from '../explaining/steps.ts'

/** Something on a sheet, and where in the chapter it stands. */
export type Entry = { at: Excerpt } & (
  | { kind: 'idea'; idea: Idea; gist: Passage | null }
  | { kind: 'pointer'; ideas: Idea[] }
  | { kind: 'unit'; unit: Unit; isFolded: boolean }
  | ({ kind: 'passage' } & Shown)
  | { kind: 'summary'; excerpts: Excerpt[]; isFolded: boolean }
  | { kind: 'slide'; slide: Slide; isFolded: boolean }
)

export interface Slide {
  title: string
  /** Its words, and then its pictures. */
  shown: Paragraph[]
  /** The speaker's. */
  notes: Paragraph[]
}

export function inOrder({ at: first }: Entry, { at: second }: Entry): number {
  return first.paragraph.order - second.paragraph.order || first.start - second.start || 0
}
