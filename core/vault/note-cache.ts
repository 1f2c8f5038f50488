import { lstatSync, type Stats } from 'node:fs'
import type { Statement } from 'better-sqlite3'
import type { VaultPath } from '../contract/brands.ts'
import type { ParsedNote } from '../markdown/parse.ts'
import { proseOf } from '../markdown/prose.ts'
import { readStudy, type NoteStudy } from '../markdown/study.ts'
import { expand, shrink } from '../store/cache.ts'
import { sha256 } from '../store/hash.ts'
import { isNotePath, MAX_NOTE_BYTES, readNote, type Note } from './note.ts'
import { searchIndexer } from './search-index.ts'
import type { Vault } from './vault.ts'
import { isGone, readPlainFile, whyUnreadable, type Listing } from './walk.ts'

/** Raise it whenever a note's facts or search words would come out differently. */
const READER_VERSION = 8
/** A file may change again, unseen, within one tick of its clock, which on FAT is this long. */
const CLOCK_TICK_MS = 2000
/** Keeps the write lock short, since other processes use the database too. */
const ROWS_A_COMMIT = 2000

export type OnParse = (note: Note, parsed: ParsedNote) => void

/** All that the cache keeps of a note. */
export interface NoteContents {
  note: Note
  prose: string
  study: NoteStudy
}

export function contentsOf(note: Note, parsed: ParsedNote): NoteContents {
  return { note, prose: proseOf(parsed.tree), study: readStudy(parsed) }
}

interface Entry {
  stamp: string | null
  note: Note
}

/** A vault's notes, in memory and in SQLite. A note is parsed again only when its bytes change. */
export class NoteCache {
  readonly #vault: Vault
  readonly #entries = new Map<VaultPath, Entry>()
  readonly #sql: Record<'find' | 'insert' | 'insertStudy' | 'restamp' | 'remove', Statement>
  readonly #indexForSearch: ReturnType<typeof searchIndexer>
  #unsaved: (() => unknown)[] = []
  #expected = new Map<VaultPath, NoteContents>()

  constructor(vault: Vault) {
    const { cache } = vault
    this.#vault = vault
    this.#indexForSearch = searchIndexer(cache)
    this.#sql = {
      find: cache
        .prepare('SELECT facts FROM notes WHERE path = ? AND sha256 = ? AND version = ?')
        .pluck(),
      insert: cache.prepare('INSERT INTO notes VALUES (?, ?, ?, ?, ?, ?)'),
      insertStudy: cache.prepare('INSERT INTO note_study VALUES (?, ?)'),
      restamp: cache.prepare('UPDATE notes SET stamp = ? WHERE path = ? AND sha256 = ?'),
      remove: cache.prepare('DELETE FROM notes WHERE path = ? RETURNING id').pluck(),
    }

    const stored = cache.prepare<[number], { stamp: string | null; facts: Buffer }>(
      'SELECT stamp, facts FROM notes WHERE version = ?',
    )
    for (const { stamp, facts } of stored.iterate(READER_VERSION)) {
      const note = expand<Note>(facts)
      this.#entries.set(note.path, { stamp, note })
    }
  }

  /** Spares the next refresh the parsing of these, where it finds their very bytes. */
  expect(written: NoteContents[]): void {
    this.#expected = new Map(written.map((contents) => [contents.note.path, contents]))
  }

  /** The listed notes as they are now. Those that cannot be read are added to `listing.unread`. */
  refresh(listing: Listing, onParse?: OnParse): Map<VaultPath, Note> {
    const notes = new Map<VaultPath, Note>()
    for (const path of listing.files) {
      if (!isNotePath(this.#vault.layout, path)) continue

      const note = this.#current(path, listing, onParse)
      if (note) notes.set(path, note)
      if (this.#unsaved.length >= ROWS_A_COMMIT) this.#save()
    }

    for (const path of this.#entries.keys()) {
      if (notes.has(path)) continue
      this.#entries.delete(path)
      this.#unsaved.push(() => this.#sql.remove.run(path))
    }
    this.#save()
    this.#expected.clear()
    return notes
  }

  #current(path: VaultPath, { unread }: Listing, onParse?: OnParse): Note | null {
    const file = `${this.#vault.root}/${path}`
    try {
      const stats = lstatSync(file)
      const stamp = stampOf(stats)
      const known = this.#entries.get(path)
      if (stamp !== null && known?.stamp === stamp) return known.note

      if (stats.size <= MAX_NOTE_BYTES) {
        const bytes = readPlainFile(file)
        return bytes && this.#remember(path, bytes, stamp, onParse)
      }
      unread.set(path, `it is larger than ${MAX_NOTE_BYTES / 2 ** 20} MiB`)
    } catch (error) {
      if (!isGone(error)) unread.set(path, whyUnreadable(error))
    }
    return null
  }

  #remember(path: VaultPath, bytes: Buffer, stamp: string | null, onParse?: OnParse): Note {
    const hash = sha256(bytes)
    const known = this.#entries.get(path)?.note
    // The row is asked rather than our memory, since another process may have replaced it.
    const facts = this.#sql.find.get(path, hash, READER_VERSION) as Buffer | undefined
    if (facts !== undefined) {
      const note = known?.sha256 === hash ? known : expand<Note>(facts)
      if (stamp !== null) this.#unsaved.push(() => this.#sql.restamp.run(stamp, path, hash))
      this.#entries.set(path, { stamp, note })
      return note
    }

    const expected = this.#expected.get(path)
    const { note, prose, study } =
      expected?.note.sha256 === hash ? expected : readContents(path, bytes, onParse)
    this.#unsaved.push(() => {
      // Under a new id each time, a note that often changes would leave holes all through the table.
      const id = this.#sql.remove.get(path) ?? null
      const row = this.#sql.insert.run(id, path, READER_VERSION, stamp, hash, shrink(note))
      this.#indexForSearch(row.lastInsertRowid, note, prose, bytes.length)
      if (study.cards.length + study.propositions.length + study.quotations.length === 0) return
      this.#sql.insertStudy.run(row.lastInsertRowid, shrink(study))
    })
    this.#entries.set(path, { stamp, note })
    return note
  }

  #save(): void {
    if (this.#unsaved.length === 0) return
    this.#vault.cache.transaction(() => this.#unsaved.forEach((write) => write())).immediate()
    this.#unsaved = []
  }
}

function readContents(path: VaultPath, bytes: Buffer, onParse?: OnParse): NoteContents {
  const { note, parsed } = readNote(path, bytes)
  onParse?.(note, parsed)
  return contentsOf(note, parsed)
}

/** Null for a file so fresh that it could change without its stamp changing. */
function stampOf({ size, mtimeMs, ctimeMs, ino }: Stats): string | null {
  return Date.now() - ctimeMs < CLOCK_TICK_MS ? null : `${size} ${mtimeMs} ${ctimeMs} ${ino}`
}
