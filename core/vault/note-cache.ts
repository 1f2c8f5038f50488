import { lstatSync, type Stats } from 'node:fs'
import type { Statement } from 'better-sqlite3'
import type { Sha256, VaultPath } from '../contract/brands.ts'
import type { ParsedNote } from '../markdown/parse.ts'
import { readStudy, type NoteStudy } from '../markdown/study.ts'
import { sha256 } from '../store/hash.ts'
import { isNotePath, MAX_NOTE_BYTES, readNote, type Note } from './note.ts'
import type { Layout } from './layout.ts'
import { changePacks, loadPacks, packOf, type PackChange } from './note-packs.ts'
import { hold, type Held } from './notes.ts'
import { searchIndexer, searchWordsOf, type SearchWords } from './search-index.ts'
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
  words: SearchWords
  study?: NoteStudy
}

export function contentsOf(note: Note, parsed: ParsedNote, layout: Layout): NoteContents {
  const study = readStudy(parsed)
  const offers = study.cards.length + study.propositions.length + study.quotations.length > 0
  return { note, words: searchWordsOf(note, parsed, layout), ...(offers && { study }) }
}

interface Entry extends Held {
  stamp: string | null
}

type Row = [
  id: number,
  path: VaultPath,
  stamp: string | null,
  sha256: Sha256,
  concept: string | null,
]

/** A vault's notes, in memory and in SQLite. A note is parsed again only when its bytes change. */
export class NoteCache {
  readonly #vault: Vault
  readonly #entries: Map<VaultPath, Entry>
  readonly #sql: Record<'find' | 'insert' | 'restamp' | 'remove', Statement>
  readonly #indexForSearch: ReturnType<typeof searchIndexer>
  #unsaved: (() => PackChange | undefined)[] = []
  #expected = new Map<VaultPath, NoteContents>()
  /** What is stored now, once a refresh has met a note that another process read. */
  #ofOthers: Map<VaultPath, Entry> | undefined

  constructor(vault: Vault) {
    const { cache } = vault
    const isRow = 'path = ? AND sha256 = ?'
    this.#vault = vault
    this.#indexForSearch = searchIndexer(cache)
    this.#sql = {
      find: cache.prepare(`SELECT id FROM notes WHERE ${isRow} AND version = ?`).pluck(),
      insert: cache.prepare('INSERT INTO notes VALUES (?, ?, ?, ?, ?, ?)'),
      restamp: cache.prepare(`UPDATE notes SET stamp = ? WHERE ${isRow}`),
      remove: cache.prepare('DELETE FROM notes WHERE path = ? RETURNING id').pluck(),
    }

    this.#entries = this.#load()
  }

  #load(): Map<VaultPath, Entry> {
    const { cache } = this.#vault
    const rows = cache.prepare<[number], Row>(
      'SELECT id, path, stamp, sha256, concept FROM notes WHERE version = ?',
    )
    const entries = new Map<VaultPath, Entry>()
    cache.transaction(() => {
      const packs = loadPacks(cache)
      for (const [id, path, stamp, sha256, concept] of rows.raw().all(READER_VERSION))
        entries.set(path, { stamp, sha256, concept, pack: packs.get(packOf(id))! })
    })()
    return entries
  }

  /** Spares the next refresh the parsing of these, where it finds their very bytes. */
  expect(written: NoteContents[]): void {
    this.#expected = new Map(written.map((contents) => [contents.note.path, contents]))
  }

  /** The listed notes as they are now. Those that cannot be read are added to `listing.unread`. */
  refresh(listing: Listing, onParse?: OnParse): Map<VaultPath, Held> {
    const notes = new Map<VaultPath, Held>()
    this.#ofOthers = undefined
    for (const path of listing.files) {
      if (!isNotePath(this.#vault.layout, path)) continue

      const note = this.#current(path, listing, onParse)
      if (note) notes.set(path, note)
      if (this.#unsaved.length >= ROWS_A_COMMIT) this.#save()
    }

    for (const path of this.#entries.keys()) {
      if (notes.has(path)) continue
      this.#entries.delete(path)
      this.#unsaved.push(() => {
        const id = this.#sql.remove.get(path) as number | undefined
        return id === undefined ? undefined : { id, path, contents: null }
      })
    }
    this.#save()
    this.#expected.clear()
    return notes
  }

  #current(path: VaultPath, { unread }: Listing, onParse?: OnParse): Held | null {
    const file = `${this.#vault.root}/${path}`
    try {
      const stats = lstatSync(file)
      const stamp = stampOf(stats)
      const known = this.#entries.get(path)
      if (stamp !== null && known?.stamp === stamp) return known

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

  #remember(path: VaultPath, bytes: Buffer, stamp: string | null, onParse?: OnParse): Held {
    const hash = sha256(bytes)
    const stored = this.#stored(path, hash)
    if (stored && stamp !== null)
      this.#unsaved.push(() => void this.#sql.restamp.run(stamp, path, hash))
    const entry = { ...(stored ?? this.#read(path, bytes, hash, stamp, onParse)), stamp }
    this.#entries.set(path, entry)
    return entry
  }

  /** The row is asked rather than our memory, since another process may have replaced it. */
  #stored(path: VaultPath, hash: Sha256): Held | null {
    if (!this.#sql.find.get(path, hash, READER_VERSION)) return null
    const known = this.#entries.get(path)
    if (known?.sha256 === hash) return known
    const other = (this.#ofOthers ??= this.#load()).get(path)
    return other?.sha256 === hash ? other : null
  }

  #read(
    path: VaultPath,
    bytes: Buffer,
    hash: Sha256,
    stamp: string | null,
    onParse?: OnParse,
  ): Held {
    const expected = this.#expected.get(path)
    const contents = expected?.note.sha256 === hash ? expected : this.#parse(path, bytes, onParse)
    const held = hold(contents.note, contents.study)
    this.#unsaved.push(() => {
      // Under a new id each time, a note that often changes would leave holes all through the table.
      const oldId = this.#sql.remove.get(path) ?? null
      const row = this.#sql.insert.run(oldId, path, READER_VERSION, stamp, hash, held.concept)
      const id = Number(row.lastInsertRowid)
      this.#indexForSearch(id, contents.note, contents.words)
      return { id, path, contents }
    })
    return held
  }

  #parse(path: VaultPath, bytes: Buffer, onParse?: OnParse): NoteContents {
    const { note, parsed } = readNote(path, bytes)
    onParse?.(note, parsed)
    return contentsOf(note, parsed, this.#vault.layout)
  }

  #save(): void {
    if (this.#unsaved.length === 0) return
    const { cache } = this.#vault
    const write = (): void =>
      changePacks(
        cache,
        this.#unsaved.flatMap((change) => change() ?? []),
      )
    cache.transaction(write).immediate()
    this.#unsaved = []
  }
}

/** Null for a file so fresh that it could change without its stamp changing. */
function stampOf({ size, mtimeMs, ctimeMs, ino }: Stats): string | null {
  return Date.now() - ctimeMs < CLOCK_TICK_MS ? null : `${size} ${mtimeMs} ${ctimeMs} ${ino}`
}
