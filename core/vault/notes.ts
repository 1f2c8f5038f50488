import type { Sha256, VaultPath } from '../contract/brands.ts'
import type { NoteStudy } from '../markdown/study.ts'
import type { Pack } from './note-packs.ts'
import type { Note } from './note.ts'

/** What is known of a note before its facts are unpacked, and where they are. */
export interface Held {
  sha256: Sha256
  /** Its `canonical_id`. */
  concept: string | null
  pack: Pick<Pack, 'note' | 'study'>
}

export function hold(note: Note, study?: NoteStudy): Held {
  const { canonical_id: id } = note.frontmatter
  const concept = typeof id === 'string' ? id : null
  return { sha256: note.sha256, concept, pack: { note: () => note, study: () => study } }
}

/** Notes by path. Facts are unpacked on demand, so judging a small change loads few of them. */
export class Notes {
  readonly held: ReadonlyMap<VaultPath, Held>
  #byConcept: Map<string | null, VaultPath[]> | undefined

  constructor(held: ReadonlyMap<VaultPath, Held>) {
    this.held = held
  }

  get size(): number {
    return this.held.size
  }

  has(path: VaultPath): boolean {
    return this.held.has(path)
  }

  get(path: VaultPath): Note | undefined {
    return this.held.get(path)?.pack.note(path)
  }

  /** The cards, propositions and quotations of a note on disk, if it has any. */
  study(path: VaultPath): NoteStudy | undefined {
    return this.held.get(path)?.pack.study(path)
  }

  keys(): MapIterator<VaultPath> {
    return this.held.keys()
  }

  values(): IteratorObject<Note> {
    return this.held.entries().map(([path, { pack }]) => pack.note(path))
  }

  /** The notes that have this `canonical_id`. */
  ofConcept(id: string): VaultPath[] {
    this.#byConcept ??= Map.groupBy(this.keys(), (path) => this.held.get(path)!.concept)
    return this.#byConcept.get(id) ?? []
  }
}
