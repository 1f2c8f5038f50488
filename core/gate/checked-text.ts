import type { VaultPath } from '../contract/brands.ts'
import type { ParsedNote } from '../markdown/parse.ts'
import type { Layout } from '../vault/layout.ts'
import type { Note } from '../vault/note.ts'
import { unseenLinksOf } from './catalogs.ts'
import type { Answers } from './evidence.ts'
import { checkText, type Found } from './run.ts'

/** All that the gate takes from a written note's own text. It holds for as long as the bytes do. */
export interface CheckedText {
  note: Note
  found: Found[]
  /** Where those of its links start that lead no reader anywhere. */
  unseenLinks: number[]
}

/** What need not be worked out again. Each part is used only for the very bytes that it came from. */
export interface Known {
  texts: ReadonlyMap<VaultPath, CheckedText>
  /** The gate adds to them. */
  answers: Answers
}

export function checkedText(note: Note, parsed: ParsedNote, layout: Layout): CheckedText {
  return { note, found: checkText(note, parsed, layout), unseenLinks: unseenLinksOf(parsed) }
}
