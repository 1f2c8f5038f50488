import type { VaultPath } from '../contract/brands.ts'
import type { NoteStudy } from '../markdown/study.ts'
import { expand, shrink } from '../store/cache.ts'
import type { Db } from '../store/database.ts'
import type { Note } from './note.ts'

/** A change to one note writes this many again. */
const NOTES_A_PACK = 32

export interface PackChange {
  id: number
  path: VaultPath
  /** Null when the note has gone. */
  contents: { note: Note; study?: NoteStudy } | null
}

export function packOf(id: number): number {
  return Math.floor(id / NOTES_A_PACK)
}

/** Some notes as they were stored at one moment. They are unpacked when one is asked for. */
export class Pack {
  #facts: Buffer | Map<VaultPath, Note>
  #study: Buffer | Map<VaultPath, NoteStudy>

  constructor(facts: Buffer, study: Buffer) {
    this.#facts = facts
    this.#study = study
  }

  note(path: VaultPath): Note {
    return (this.#facts = unpacked(this.#facts)).get(path)!
  }

  study(path: VaultPath): NoteStudy | undefined {
    return (this.#study = unpacked(this.#study)).get(path)
  }
}

function unpacked<Value>(stored?: Buffer | Map<VaultPath, Value>): Map<VaultPath, Value> {
  return stored instanceof Map ? stored : new Map(stored && expand<[VaultPath, Value][]>(stored))
}

export function loadPacks(db: Db): Map<number, Pack> {
  const select = db.prepare<[], [number, Buffer, Buffer]>(
    'SELECT pack, facts, study FROM note_packs',
  )
  return new Map(
    select
      .raw()
      .all()
      .map(([pack, facts, study]) => [pack, new Pack(facts, study)]),
  )
}

/** The caller is in a transaction. */
export function changePacks(db: Db, changes: PackChange[]): void {
  const select = db.prepare<[number], { facts: Buffer; study: Buffer }>(
    'SELECT facts, study FROM note_packs WHERE pack = ?',
  )
  for (const [pack, own] of Map.groupBy(changes, ({ id }) => packOf(id))) {
    const old = select.get(pack)
    const facts = unpacked<Note>(old?.facts)
    const studied = unpacked<NoteStudy>(old?.study)
    for (const { path, contents } of own) {
      facts.delete(path)
      studied.delete(path)
      if (contents) facts.set(path, contents.note)
      if (contents?.study) studied.set(path, contents.study)
    }
    if (facts.size === 0) db.prepare('DELETE FROM note_packs WHERE pack = ?').run(pack)
    else
      db.prepare('REPLACE INTO note_packs VALUES (?, ?, ?)').run(
        pack,
        shrink([...facts]),
        shrink([...studied]),
      )
  }
}
