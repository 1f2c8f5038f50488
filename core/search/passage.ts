import type { VaultPath } from '../contract/brands.ts'
import type { Span } from '../contract/document.ts'
import type { TextLanguage } from '../markdown/language.ts'

/** A stretch of a paragraph, which is these blocks joined. */
export interface Stretch extends Span {
  blocks: string[]
}

interface Words {
  heading: string
  text: string
  language: TextLanguage
}

export interface SourcePassage extends Words {
  source: string
  /** Where it starts. Its last sentence may run on to the next. */
  place: number
  stretches: Stretch[]
  /** The few words at a time that it sets in bold or italics, as a book does a term that it defines. */
  stressed: string[]
}

export interface NotePassage extends Words {
  path: VaultPath
  /** Among the note's blocks, from 0. */
  position: number
  /** It only quotes a source, and is kept so that its page can be found by meaning. */
  isQuotation: boolean
}

/** About a paragraph of a source or a note, which is what is found and compared. */
export type Passage = SourcePassage | NotePassage

/** All that it says, under its heading. */
export function readingOf({ heading, text }: Passage): string {
  return heading ? `${heading}: ${text}` : text
}

/** The page of a source, or the note, that it is on. */
export function homeOf(passage: Passage): string {
  return 'source' in passage ? `${passage.source}#${passage.place}` : passage.path
}
