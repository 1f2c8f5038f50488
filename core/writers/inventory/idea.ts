import type { Span } from '../../contract/document.ts'
import type { Excerpt, Paragraph } from './text/paragraphs.ts'
import type { Passage } from './text/passages.ts'

/** A way in which a source singles out a name. */
export type Sign =
  | 'glossary'
  | 'key term'
  | 'label'
  | 'slide'
  | 'heading'
  /** Several headings have it among other words. */
  | 'in headings'
  | 'index'
  | 'bold'
  | 'italic'
  | 'quoted'
  | 'short form'
  | 'summary'
  /** It is spoken of as a name: "is called…", "the concept of…". */
  | 'wording'
  /** One chapter dwells on it, and the others do not. */
  | 'theme'
  /** Another source in its domain has defined it. */
  | 'known'

/** A passage that says what something is. */
export interface Definition {
  kind: 'glossary' | 'environment' | 'result' | 'sentence' | 'section' | 'slide'
  passage: Passage
  /** Where the passage has the name, if it does. */
  term: Excerpt | null
  /** How sure it is that the passage says what the thing is, and reads on its own. */
  score: number
  /** What its page opens with besides: the equations that it cites, or the next best passage. */
  backing?: Passage[]
}

/** A mention of an idea, in offsets of its sentence's paragraph. */
export interface Use extends Span {
  text: string
  sentence: Excerpt
}

/** Something that a source teaches. */
export interface Idea {
  name: string
  aliases: string[]
  signs: Sign[]
  /** The paragraph that introduces it, which may be far from its glossary entry. */
  home: Paragraph
  /** Null when the source names it, but no passage says what it is. */
  definition: Definition | null
  /** The other passages that define it, in reading order. */
  others: Definition[]
  uses: Use[]
}

/** An idea that the built-in writer can give a page. */
export interface Concept extends Idea {
  definition: Definition
}
