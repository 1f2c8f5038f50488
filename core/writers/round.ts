import type { ResolvedConcept } from '../concepts/resolver.ts'
import { refTo } from '../concepts/source-refs.ts'
import type { PagePart } from '../concepts/splice.ts'
import type { VaultPath } from '../contract/brands.ts'
import type { Block, Window } from '../contract/document.ts'
import type { Task } from '../contract/events.ts'
import type { ChapterStanding, PageIdentity, TopicType } from '../contributions/contribution.ts'
import { topicIdentity } from '../contributions/pages/topic.ts'
import { sourcesOf } from '../vault/note.ts'
import { cite, isPictured, linkToPlace, type Footnote } from '../sources/citations.ts'
import type { SourceDocument } from '../sources/document.ts'
import { changeRound } from '../sources/rounds.ts'
import {
  allowPath,
  closeRound,
  finishWindow,
  serveWindow,
  type WorkOrder,
} from '../sources/work-order.ts'
import { accountOf, windowKey, type Account } from './account.ts'
import type { Staging } from './staging.ts'

export interface ServedWindow {
  window: Window
  blocks: Block[]
}

export interface Concept {
  name: string
  aliases: string[]
  parts: PagePart[]
  /** The places that it cites. */
  places: number[]
  /** The heading for its opening parts, on a page that its source has already opened. */
  sequel?: string
  /** Why the reviewer should check its name. */
  doubts?: string[]
}

export interface Topic {
  type?: TopicType
  /** The sources that it cites besides the round's. */
  otherSources?: string[]
  title: string
  /** The chapter that it was written from. Null when it spans the round. */
  chapter: string | null
  role?: 'exercises'
  lead: string
  parts: PagePart[]
}

/** Reads a round's windows and stages its concepts and topics. The caller closes the round. */
export type Writer = (round: WritingRound, task: Task) => Promise<Account>

/** One round of writing from one source. It keeps the record that the gate checks. */
export class WritingRound {
  readonly staging: Staging
  readonly order: WorkOrder
  readonly document: SourceDocument
  readonly #writes = new Map<string, Set<VaultPath>>()
  readonly #topics: VaultPath[] = []
  readonly #finished = new Set<string>()
  readonly #allowed = new Set<VaultPath>()

  constructor(staging: Staging, order: WorkOrder) {
    this.staging = staging
    this.document = order.document
    this.order = order
  }

  /** Records all that `work` serves, resolves and finishes in one write. */
  together<Result>(work: () => Result): Result {
    return changeRound(this.staging.vault, this.order, work)
  }

  serve(windowId: string): ServedWindow {
    return serveWindow(this.staging.vault, this.order, windowId)
  }

  /** `quote` is plain text. When it is null, the citation is visual. */
  cite(place: number, quote: string | null): Footnote {
    return cite(this.staging.vault, this.document, place, quote)
  }

  /** Whether a place may be cited as visual. */
  hasImage(place: number): boolean {
    return isPictured(this.document, this.order.windows, place)
  }

  linkTo(place: number): string {
    return linkToPlace(this.staging.vault, this.document, place)
  }

  /** The page that a concept of this source has or will have, which the round may then write. */
  resolve(name: string, aliases: string[]): ResolvedConcept {
    const { domain } = this.document.source
    const concept = this.staging.resolver.resolve({ name, aliases, domain })
    if (!this.#allowed.has(concept.path)) allowPath(this.staging.vault, this.order, concept.path)
    this.#allowed.add(concept.path)
    return concept
  }

  /** `windows` are those that it was written from, the main one first. */
  addConcept(windows: Window[], concept: Concept): void {
    const { name, aliases, parts, places, sequel, doubts = [] } = concept
    const { source } = this.document
    const { exists, suggestions, ...page } = this.resolve(name, aliases)
    this.staging.add(
      {
        kind: 'concept',
        page: { ...page, existed: exists },
        ...{ sources: [source.id], windows: windows.map(windowKey), links: {} },
        ...{ names: [name, ...aliases], domain: source.domain, parts, sequel },
        source_refs: [refTo(source, places)],
      },
      windows[0]!.chapter,
      exists ? suggestions : [...doubts, ...suggestions],
    )
    for (const { id } of windows) this.#writes.set(id, new Set(this.#writes.get(id)).add(page.path))
  }

  /** The page that a topic of this title has or will have. */
  topicPage(title: string, type: TopicType = 'topic'): PageIdentity {
    const { staging, order } = this
    const isOthers = (path: VaultPath): boolean => {
      const note = staging.view.notes.get(path)
      const staged = staging.pageAt(path)?.adds[0]?.sources
      return !(staged ?? (note && sourcesOf(note)) ?? [order.source]).includes(order.source)
    }
    return topicIdentity(staging.vault.layout, this.document.source, { type, title }, isOthers)
  }

  addTopic(topic: Topic): void {
    const { type = 'topic', title, chapter, lead, parts, otherSources = [], role } = topic
    const { staging, order } = this
    const { source } = this.document
    const page = this.topicPage(title, type)
    const windows = order.windows.filter(
      (window) => this.#finished.has(window.id) && (chapter === null || window.chapter === chapter),
    )
    staging.add(
      {
        ...{ kind: 'topic', page, type, title, lead, parts, role },
        chapter: type === 'topic' ? this.#standingOf(chapter) : undefined,
        ...{ sources: [source.id], windows: windows.map(windowKey), links: {} },
        source_refs: [
          { source: source.id, sections: [title] },
          ...otherSources.map((other) => ({ source: other })),
        ],
      },
      chapter,
    )
    this.#topics.push(page.path)
  }

  #standingOf(chapterId: string | null): ChapterStanding | undefined {
    const chapters = this.document.chapters.filter(({ level }) => level === 1)
    const order = chapters.findIndex(({ id }) => id === chapterId)
    const chapter = chapters[order]
    return chapter && { order: order + 1, title: chapter.title, part: chapter.part }
  }

  /** Records what was written from a window. `reason` stands in when that is nothing. */
  finish(windowId: string, reason: string): void {
    this.#finished.add(windowId)
    const writes = [...(this.#writes.get(windowId) ?? [])]
    finishWindow(
      this.staging.vault,
      this.order,
      windowId,
      writes.length > 0 ? { writes } : { reason },
    )
  }

  /** Gives the account that the source's page and its line of the overview rest on, and ends the round. */
  close(account: Account): void {
    const { staging, document, order } = this
    const finished = order.windows.filter(({ id }) => this.#finished.has(id))
    const made = accountOf(staging.vault, document, finished, account)
    staging.add(made, null)
    closeRound(staging.vault, order, [...this.#topics, made.page.path])
  }
}
