import type { VaultPath } from '../contract/brands.ts'
import type { Vault } from './vault.ts'

// Each of these tells of the notes as they were when the vault was last read.

export function countNotes({ cache }: Vault): number {
  return cache.prepare<[], number>('SELECT count(*) FROM notes').pluck().get()!
}

/** Those of a type whose title or aliases match, best first. `match` is in the syntax of FTS5. */
export function notesNamed(
  { cache }: Vault,
  match: string,
  type: string,
  limit: number,
): VaultPath[] {
  const select = cache.prepare<[string, string, number], VaultPath>(
    `SELECT path FROM note_words JOIN notes ON notes.id = note_words.rowid JOIN note_labels USING (id)
     WHERE note_words MATCH ? AND type = ?
     ORDER BY bm25(note_words, 1, 1, 0) LIMIT ?`,
  )
  return select.pluck().all(`{title aliases}: (${match})`, type, limit)
}
