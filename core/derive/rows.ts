/*
 * A change to one page leaves the rows of nearly all others as they were. So each page's rows are
 * worked out as if it stood alone, and kept under the hash of what they came from. Only the pages
 * that are tied to another, as by a shared name, are worked out together each time.
 */
import { crc32 } from 'node:zlib'
import type { VaultPath } from '../contract/brands.ts'
import { linksToMoved } from '../sources/whereabouts.ts'
import { expand, shrink } from '../store/cache.ts'
import { CODE_STAMP } from '../store/code-stamp.ts'
import { sha256 } from '../store/hash.ts'
import { housekeepingOf } from '../vault/layout.ts'
import type { Vault } from '../vault/vault.ts'
import type { VaultView } from '../vault/view.ts'
import { ALWAYS, type FileGenerator } from './generated.ts'
import { Library } from './library.ts'

/** On average. Where a run ends depends on the path alone, so a new page disturbs only its own. */
const NOTES_A_RUN = 64

/** Neighbouring notes, whose rows are kept together. */
interface NoteRun {
  paths: VaultPath[]
  stamp: string
}

type Alone<Row> = [rows: Row[], ties: string[]]

/** The rows of one view's pages, for any generator. */
export class Rows {
  readonly #vault: Vault
  readonly #view: VaultView
  readonly #runs: NoteRun[]
  readonly #alone = new Map<VaultPath, Library>()

  constructor(vault: Vault, view: VaultView) {
    this.#vault = vault
    this.#view = view
    this.#runs = runsOf(vault, view)
  }

  /** The same as the generator makes of the whole library. */
  of<Row>(generator: FileGenerator<Row>): Row[] {
    const paths = this.#runs.flatMap((run) => run.paths)
    const pages = this.#keptOrMade(generator)

    const [met, shared] = [new Set<string>(), new Set([ALWAYS])]
    for (const page of pages) for (const tie of page[1]) (met.has(tie) ? shared : met).add(tie)
    const isShared = (tie: string): boolean => shared.has(tie)
    const tied = new Set(paths.filter((_, at) => pages[at]![1].some(isShared)))
    const together = Map.groupBy(generator.rows(this.library([...tied])), ({ page }) => page.path)

    const rows: Row[] = []
    paths.forEach((path, at) => {
      const own = tied.has(path) ? together.get(path)?.map(({ row }) => row) : pages[at]![0]
      for (const row of own ?? []) rows.push(row)
    })
    return rows
  }

  library(paths: VaultPath[]): Library {
    const among = paths.map((path) => this.#view.notes.get(path)!)
    return new Library(this.#vault, this.#view, { among })
  }

  #keptOrMade<Row>(generator: FileGenerator<Row>): Alone<Row>[] {
    const { cache } = this.#vault
    const { name } = generator
    const select = cache.prepare<[string], [string, Buffer]>(
      'SELECT stamp, pages FROM generated_rows WHERE generator = ?',
    )
    const kept = new Map(select.raw().all(name))
    const made = new Map<string, Alone<Row>[]>()
    const pages = this.#runs.flatMap(({ paths, stamp }) => {
      const stored = kept.get(stamp)
      kept.delete(stamp)
      if (stored) return expand<Alone<Row>[]>(stored)
      made.set(
        stamp,
        paths.map((path) => this.#make(generator, path)),
      )
      return made.get(stamp)!
    })

    const remove = cache.prepare('DELETE FROM generated_rows WHERE generator = ? AND stamp = ?')
    const insert = cache.prepare('INSERT INTO generated_rows VALUES (?, ?, ?)')
    const replace = cache.transaction(() => {
      for (const stale of kept.keys()) remove.run(name, stale)
      for (const [stamp, own] of made) insert.run(name, stamp, shrink(own))
    })
    if (kept.size + made.size > 0) replace.immediate()
    return pages
  }

  #make<Row>(generator: FileGenerator<Row>, path: VaultPath): Alone<Row> {
    const library = this.#alone.get(path) ?? this.library([path])
    this.#alone.set(path, library)
    const ties = [...new Set(generator.ties?.(library))]
    return [ties.includes(ALWAYS) ? [] : generator.rows(library).map(({ row }) => row), ties]
  }
}

function runsOf({ id, root, layout }: Vault, view: VaultView): NoteRun[] {
  const housekeeping = new Set(housekeepingOf(layout))
  const runs: VaultPath[][] = [[]]
  for (const path of view.notes.keys()) {
    if (!housekeeping.has(path)) runs.at(-1)!.push(path)
    if (crc32(path) % NOTES_A_RUN === 0) runs.push([])
  }

  const setting = JSON.stringify([CODE_STAMP, id, root, layout.folder, linksToMoved(view)])
  return runs
    .filter((paths) => paths.length > 0)
    .map((paths) => {
      const hashes = paths.map((path) => view.notes.held.get(path)!.sha256)
      return { paths, stamp: sha256([setting, ...paths, ...hashes].join('\0')) }
    })
}
