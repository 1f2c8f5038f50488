import { deserialize, serialize } from 'node:v8'
import Database from 'better-sqlite3'
import type { Db } from './database.ts'

/**
 * A value that is slow to work out, kept in the cache from one run to the next. It may hold maps,
 * sets and shared objects, but no instance of a class.
 */
export class Kept<Value> {
  readonly #db: Db
  readonly #name: string

  constructor(db: Db, name: string) {
    this.#db = db
    // The app and the command line may run on different engines, which write different bytes.
    this.#name = `${name} ${process.versions.v8}`
  }

  /** Undefined unless it was stored with this stamp. */
  get(stamp: string): Value | undefined {
    const stored = this.#db
      .prepare<[string, string], Buffer>('SELECT value FROM kept WHERE name = ? AND stamp = ?')
      .pluck()
      .get(this.#name, stamp)
    try {
      return stored && (deserialize(stored) as Value)
    } catch {
      throw new Database.SqliteError('A value in the cache cannot be read.', 'SQLITE_CORRUPT')
    }
  }

  set(stamp: string, value: Value): void {
    this.#db.prepare('REPLACE INTO kept VALUES (?, ?, ?)').run(this.#name, stamp, serialize(value))
  }
}

/** Drops the values whose names start with `prefix`, but for those that start with one of `spared`. */
export function forgetKept(db: Db, prefix: string, spared: string[]): void {
  const names = db.prepare<[], string>('SELECT name FROM kept').pluck().all()
  for (const name of names) {
    if (name.startsWith(prefix) && !spared.some((start) => name.startsWith(start)))
      db.prepare('DELETE FROM kept WHERE name = ?').run(name)
  }
}
