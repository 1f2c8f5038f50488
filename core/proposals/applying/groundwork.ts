/*
 * A proposal is judged when it is drafted, inspected and applied. What follows from its pages' bytes
 * and from a source's text alone is worked out once, and kept under the hashes of those and of the
 * code. No verdict is kept: whatever depends on the rest of the vault is judged again each time.
 */
import { setImmediate as breathe } from 'node:timers/promises'
import type { VaultPath } from '../../contract/brands.ts'
import { checkedText, type CheckedText, type Known } from '../../gate/checked-text.ts'
import { citedSentences, type CitedSentence } from '../../markdown/cited-sentences.ts'
import type { ParsedNote } from '../../markdown/parse.ts'
import { CODE_STAMP } from '../../store/code-stamp.ts'
import { isDamage } from '../../store/database.ts'
import { sha256 } from '../../store/hash.ts'
import { forgetKept, Kept } from '../../store/kept.ts'
import { contentsOf, type NoteContents } from '../../vault/note-cache.ts'
import { decode, isNotePath, MAX_NOTE_BYTES, readNote } from '../../vault/note.ts'
import type { Vault } from '../../vault/vault.ts'
import type { ProposedWrite } from '../../vault/view.ts'

const KEPT_AS = 'groundwork'

/** What the gate, the check of claims and the cache of notes each take from one parse. */
export interface ReadPage extends CheckedText, NoteContents {
  sentences: CitedSentence[]
}

interface Worked extends Known {
  texts: Map<VaultPath, ReadPage>
}

/** The pages that the last draft parsed, by their text, until they are judged. */
const drafted = new WeakMap<Vault, Map<string, ParsedNote>>()

export function offerParses(vault: Vault, parses: ParsedNote[]): void {
  drafted.set(vault, new Map(parses.map((parsed) => [parsed.text, parsed])))
}

export class Groundwork implements Worked {
  readonly texts: Worked['texts'] = new Map()
  readonly answers: Worked['answers']
  readonly #vault: Vault
  readonly #kept: Kept<Worked>
  readonly #earlier: Worked['texts']
  readonly #answered: number
  #hasNewText = false

  /** `id` is that of a proposal or a bundle. */
  constructor(vault: Vault, id: string) {
    this.#vault = vault
    this.#kept = new Kept(vault.cache, `${KEPT_AS} ${id} ${CODE_STAMP}`)
    const earlier: Worked = this.#kept.get(vault.layout.folder) ?? {
      texts: new Map(),
      answers: new Map(),
    }
    this.#earlier = earlier.texts
    this.answers = earlier.answers
    this.#answered = this.#countAnswers()
  }

  /** Reads the notes among these that it has not met, and lets the app answer between them. */
  async read(writes: ProposedWrite[]): Promise<void> {
    const { layout } = this.#vault
    const parses = drafted.get(this.#vault)
    drafted.delete(this.#vault)

    for (const { path, content } of writes) {
      const bytes = typeof content === 'string' ? Buffer.from(content) : content
      if (!bytes || !isNotePath(layout, path) || bytes.length > MAX_NOTE_BYTES) continue
      const earlier = this.#earlier.get(path)
      if (earlier?.note.sha256 === sha256(bytes)) {
        this.texts.set(path, earlier)
        continue
      }
      const { note, parsed } = readNote(path, bytes, parses?.get(decode(bytes)))
      this.texts.set(path, {
        ...checkedText(note, parsed, layout),
        ...contentsOf(note, parsed, layout),
        sentences: citedSentences(parsed),
      })
      this.#hasNewText = true
      await breathe()
    }
  }

  keep(): void {
    if (!this.#hasNewText && this.#countAnswers() === this.#answered) return
    try {
      this.#kept.set(this.#vault.layout.folder, { texts: this.texts, answers: this.answers })
    } catch (error) {
      // Such as on a full disk. It is then worked out again.
      if (isDamage(error)) throw error
    }
  }

  #countAnswers(): number {
    return this.answers.values().reduce((sum, { size }) => sum + size, 0)
  }
}

/** Drops the groundwork of all but these proposals. */
export function sweepGroundwork({ cache }: Vault, pending: string[]): void {
  forgetKept(
    cache,
    `${KEPT_AS} `,
    pending.map((id) => `${KEPT_AS} ${id} `),
  )
}
