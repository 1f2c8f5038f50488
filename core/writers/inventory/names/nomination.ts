import type { Definition, Sign, Use } from '../idea.ts'
import type { Paragraph } from '../text/paragraphs.ts'
import type { Name } from './names.ts'

/** One place where a source singles out a name. Whether it is an idea is weighed later. */
export interface Nomination extends Name {
  /** Null for a phrase that is only worth looking at. */
  sign: Sign | null
  /** Where a sentence has it. */
  use?: Use
  /** Its stress is one that the source keeps for new terms. */
  isKeyTerm?: boolean
  /** The heading that has it. */
  heading?: Paragraph
  /** Whether that heading names nothing else. */
  isWholeTitle?: boolean
  /** The heading that has it among other words, as "Managing the search path" does. */
  within?: Paragraph
  /** The printed pages that an index gives as its main ones. */
  pages?: string[]
  /** What an entry, a label or a slide says that it is. */
  definition?: Definition
}
