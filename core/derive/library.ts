import { basename } from 'node:path'
import type { VaultPath } from '../contract/brands.ts'
import type { Card, Proposition, StudyMaterial } from '../contract/study.ts'
import { stringsOf } from '../markdown/frontmatter.ts'
import type { NoteStudy, Standing } from '../markdown/study.ts'
import { sha256 } from '../store/hash.ts'
import { housekeepingOf } from '../vault/layout.ts'
import { freeSlug } from '../vault/names.ts'
import { entryOf, type Note } from '../vault/note.ts'
import { sheetOf, taughtBy } from '../vault/sheets.ts'
import type { Vault } from '../vault/vault.ts'
import type { VaultView } from '../vault/view.ts'
import { ALWAYS } from './generated.ts'

/** A block id that core made, which is a card's own wherever the card is moved to. */
const MADE_ID = /^q-[\da-f]{6,}$/
export const GUID_DIGITS = 20
/** A block id of this and a card's id gives that card new words, wherever they stand. */
export const OWN_CARD_PREFIX = 'card-'
const OWN_ID = new RegExp(`^${OWN_CARD_PREFIX}[\\da-f]{${GUID_DIGITS}}$`)

export interface FiledCard extends Card, Standing {
  /** Its block id names the card whose words it gives. */
  isOwn: boolean
  /** As HTML for Anki. */
  front: string
  back: string
}

/** The same for propositions that count as namesakes. */
export function nameKeyOf({ name }: { name: string }): string {
  return name.normalize().toLowerCase()
}

interface Selection {
  /** Whether to take in the notes outside StudyKB's folder, which are a person's own. */
  allNotes?: boolean
  /** Only these, as if the vault had no other page. */
  among?: Note[]
}

/** The published pages of one view, with what is worked out from them, each part once. */
export class Library {
  readonly vault: Vault
  readonly view: VaultView
  /** Published or not. */
  readonly notes: Note[]
  /** In the order of their paths. */
  readonly pages: Note[]
  #study: [Note, NoteStudy][] | undefined
  #cards: FiledCard[] | undefined

  constructor(vault: Vault, view: VaultView, { allNotes = true, among }: Selection = {}) {
    const { layout } = vault
    const housekeeping = housekeepingOf(layout)
    const isInFolder = (path: string): boolean =>
      layout.folder === '.' || path.startsWith(`${layout.folder}/`)
    this.vault = vault
    this.view = view
    this.notes = among ?? [...view.notes.values()]
    this.pages = this.notes.filter(
      ({ path, frontmatter }) =>
        frontmatter.status !== 'proposed' &&
        !housekeeping.includes(path) &&
        (allNotes || isInFolder(path)),
    )
  }

  /** The self-tests, but for those that were given new words elsewhere. */
  get cards(): FiledCard[] {
    const reworded = new Set(this.selfTests.flatMap(({ id, isOwn }) => (isOwn ? id : [])))
    return this.selfTests.filter(({ id, isOwn }) => isOwn || !reworded.has(id))
  }

  get selfTests(): FiledCard[] {
    const taken = new Set<string>()
    return (this.#cards ??= this.studied.flatMap(([note, { cards }]) =>
      cards.map(({ block, start, footnote, stem, answer }) => {
        const [page = note.path] = stringsOf(note.frontmatter.canonical_id)
        const isPortable = block !== null && (MADE_ID.test(block) || OWN_ID.test(block))
        const identity = isPortable ? block : `${page} ${block ?? stem.markdown}`
        const unique = freeSlug(identity, (tried) => taken.has(tried))
        taken.add(unique)
        const isOwn = OWN_ID.test(unique)
        const id = isOwn
          ? unique.slice(OWN_CARD_PREFIX.length)
          : sha256(`${this.vault.id} ${unique}`).slice(0, GUID_DIGITS)
        return {
          id,
          isOwn,
          page: entryOf(note),
          block,
          start,
          footnote,
          stem: stem.markdown,
          answer: answer.markdown,
          front: stem.html,
          back: answer.html,
        }
      }),
    ))
  }

  /** What another page's cards would have to share with these, to change their ids or replace them. */
  get cardTies(): string[] {
    return this.selfTests.flatMap(({ id, isOwn, page }) => {
      const concept = stringsOf(this.view.notes.get(page.path)!.frontmatter.canonical_id)
      return isOwn ? [id, ALWAYS] : [id, concept[0] ?? page.path]
    })
  }

  get propositions(): Proposition[] {
    const all = this.studied.flatMap(([note, { propositions }]) =>
      propositions.map((proposition) => ({ ...proposition, page: entryOf(note) })),
    )
    const namesakes = Map.groupBy(all, nameKeyOf)
    return all.map((proposition) => ({
      ...proposition,
      duplicate: namesakes.get(nameKeyOf(proposition))!.length > 1,
    }))
  }

  get topics(): StudyMaterial['topics'] {
    return this.pages
      .filter(({ type }) => type === 'topic')
      .map((topic) => ({
        path: topic.path,
        title: topic.title,
        concepts: this.conceptsOf(topic),
        sheet: sheetOf(topic),
      }))
  }

  conceptsOf(topic: Note): VaultPath[] {
    return taughtBy(this.view, topic)
  }

  get material(): StudyMaterial {
    const cards = this.cards.map(({ id, page, block, stem, answer }) => ({
      id,
      page,
      block,
      stem,
      answer,
    }))
    return { cards, propositions: this.propositions, topics: this.topics }
  }

  obsidianUrl(path: string): string {
    return `obsidian://open?vault=${encodeURIComponent(basename(this.vault.root))}&file=${encodeURIComponent(path)}`
  }

  /** The pages that offer something for study. */
  get studied(): [Note, NoteStudy][] {
    return (this.#study ??= this.pages.flatMap((note): [Note, NoteStudy][] => {
      const study = this.view.notes.study(note.path)
      return study ? [[note, study]] : []
    }))
  }
}
