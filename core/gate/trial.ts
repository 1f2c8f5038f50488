import type { VaultPath } from '../contract/brands.ts'
import { loadRound, type Round } from '../sources/rounds.ts'
import { sha256 } from '../store/hash.ts'
import { isEventPath, type Layout } from '../vault/layout.ts'
import { readNote, type Note } from '../vault/note.ts'
import type { Vault } from '../vault/vault.ts'
import type { VaultView } from '../vault/view.ts'
import type { Change } from './change.ts'
import { checkedText, type CheckedText, type Known } from './checked-text.ts'
import { CitedSources } from './evidence.ts'

/** A change, with the vault as it is and as it would be. */
export class Trial {
  readonly vault: Vault
  readonly layout: Layout
  readonly change: Change
  readonly before: VaultView
  readonly after: VaultView
  readonly evidence: CitedSources
  /** The notes that the change writes, as they would be. */
  readonly written = new Map<VaultPath, CheckedText>()
  /** The notes that it deletes, as they are. */
  readonly deleted: Note[]
  readonly #paths: Set<VaultPath>
  #rounds: Round[] | undefined

  constructor(vault: Vault, change: Change, before: VaultView, known?: Known) {
    this.vault = vault
    this.layout = vault.layout
    this.change = change
    this.before = before
    this.after = before.with(change.writes, (path, bytes) => {
      let checked = known?.texts.get(path)
      if (checked?.note.sha256 !== sha256(bytes)) {
        const { note, parsed } = readNote(path, bytes)
        checked = checkedText(note, parsed, vault.layout)
      }
      this.written.set(path, checked)
      return checked.note
    })
    this.evidence = new CitedSources(vault, change.writes, known?.answers)

    const kept = change.writes.filter(({ content }) => content !== null)
    this.#paths = new Set(kept.map(({ path }) => path))
    this.deleted = change.writes.flatMap(({ path }) =>
      this.#paths.has(path) ? [] : (before.notes.get(path) ?? []),
    )
  }

  /** Loaded by the first rule that asks, so that a lost record blocks as that rule's failure. */
  get rounds(): Round[] {
    const refs = this.change.rounds ?? []
    this.#rounds ??= refs.map(({ source, round }) => loadRound(this.vault, source, round))
    return this.#rounds
  }

  /** Whether the file is written or pinned, and is there afterwards. */
  writes(path: VaultPath): boolean {
    return this.#paths.has(path)
  }

  /** The note that a written one replaces, at its own path or under an old name. */
  predecessorOf({ path, frontmatter: { canonical_id: id } }: Note): Note | undefined {
    const isSameConcept = (old: Note): boolean => Boolean(id) && old.frontmatter.canonical_id === id
    return this.before.notes.get(path) ?? this.deleted.find(isSameConcept)
  }

  /** The files that core keeps up to date in each of its own proposals. */
  isBookkeeping(path: VaultPath): boolean {
    const { index, overview, log, hot, sourceLedger, claimLedger } = this.layout
    const hotArchive = this.layout.at('hot-archive.md')
    return (
      [index, overview, log, hot, hotArchive, sourceLedger, claimLedger].includes(path) ||
      isEventPath(this.layout, path)
    )
  }
}
