import type { VaultPath } from '../contract/brands.ts'
import { linkUnit } from '../contract/place.ts'
import type { Citation } from '../markdown/citations.ts'
import { openDocument, revisionOf, type SourceDocument } from '../sources/document.ts'
import { findQuotation } from '../sources/evidence/quotation.ts'
import { isVouched } from '../sources/quotations.ts'
import { findSource, type SourceRecord } from '../sources/registry.ts'
import { isRereadingPath, type Pending } from '../sources/store/rereadings.ts'
import { hasText } from '../sources/store/texts.ts'
import { sourceOfPath } from '../sources/whereabouts.ts'
import type { Note } from '../vault/note.ts'
import type { Vault } from '../vault/vault.ts'
import type { VaultView } from '../vault/view.ts'

/** Looking through a whole book for a misplaced quotation is slow, and only yields a fix. */
const MOST_SEARCHES = 10

/** Answers stay true for as long as a source's blocks are the same ones. */
const answers = new WeakMap<SourceDocument['blocks'], Map<string, boolean>>()

/** Whether a place holds some words, for each revision of a source. */
export type Answers = Map<string, Map<string, boolean>>

/** The sources that citations are checked against, each loaded once. */
export class CitedSources {
  readonly vault: Vault
  readonly #documents = new Map<string, SourceDocument | null>()
  readonly #pending: Pending
  readonly #kept: Answers | undefined
  readonly #keptFor = new Map<SourceDocument, Map<string, boolean>>()
  #searchesLeft = MOST_SEARCHES

  /** `kept` is read, and added to, in place of what this process remembers. */
  constructor(vault: Vault, pending: Pending = [], kept?: Answers) {
    this.vault = vault
    this.#kept = kept
    this.#pending = pending.filter(({ path }) => isRereadingPath(vault.layout, path))
  }

  /** The id of the source that a citation names. Null when it points at some other file. */
  sourceOf(view: VaultView, from: VaultPath, citation: Citation): string | null {
    return sourceOfPath(view, view.resolve(from, citation) ?? citation.target)
  }

  /** Null for a source that StudyKB has not read to its end. */
  document(source: string | null): SourceDocument | null {
    if (source === null) return null
    if (!this.#documents.has(source)) {
      const record = findSource(this.vault, source, this.#pending)
      const isRead = record && hasText(this.vault, record)
      this.#documents.set(source, isRead ? this.#open(record) : null)
    }
    return this.#documents.get(source) ?? null
  }

  #open(record: SourceRecord): SourceDocument {
    const document = openDocument(this.vault, record)
    if (this.#kept) {
      const revision = `${record.id} ${revisionOf(record)}`
      if (!this.#kept.has(revision)) this.#kept.set(revision, new Map())
      this.#keptFor.set(document, this.#kept.get(revision)!)
    }
    return document
  }

  /** The cited source, if it has the cited place. */
  cited(view: VaultView, from: VaultPath, citation: Citation): SourceDocument | null {
    const document = this.document(this.sourceOf(view, from, citation))
    if (!document || linkUnit(document.source.unit) !== citation.unit) return null
    const { place, quote: words } = citation
    return document.hasPlace(place) || isVouched(document.source, { place, words })
      ? document
      : null
  }

  holds(document: SourceDocument, place: number, quote: string): boolean {
    if (!answers.has(document.blocks)) answers.set(document.blocks, new Map())
    const known = this.#keptFor.get(document) ?? answers.get(document.blocks)!

    const question = `${place} ${quote}`
    const answer = known.get(question) ?? findQuotation(document, place, quote) !== null
    known.set(question, answer)
    return answer || isVouched(document.source, { place, words: quote })
  }

  maySearch(): boolean {
    return this.#searchesLeft-- > 0
  }
}

/** The citations that the text refers to, and that offer a quotation or a picture. */
export function citationsInUse({ citations, footnotesUsed }: Note): Citation[] {
  const used = new Set(footnotesUsed)
  return citations.filter(({ id, quote, visual }) => used.has(id) && (quote !== null || visual))
}

export function citationKey({ target, place, quote }: Citation): string {
  return JSON.stringify([target, place, quote])
}
