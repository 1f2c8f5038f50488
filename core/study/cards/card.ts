import type { VaultPath } from '../../contract/brands.ts'
import type { CardCitation, CardKind, NamedPage } from '../../contract/review.ts'
import { GUID_DIGITS } from '../../derive/library.ts'
import { sha256 } from '../../store/hash.ts'
import type { Chapter } from './chapters.ts'

/** One way of asking. Its sides are Markdown. */
export interface Form {
  kind: CardKind
  question: string
  /** Empty when its page gives none. It is then only for practice tests. */
  answer: string
}

/** A card as one page gives it. */
export interface PageCard extends Form {
  id: string
  /** Cards with the same idea give each other away. */
  idea: string
  /** Where it stands on its page. */
  start: number
  /** The footnote that cites its answer. */
  footnote: string | null
  /** It asks again what another card does, so it is the first to go when its kind has too many. */
  isSpare?: boolean
  /** The book's sentences that a definition asks for. No other card asks for them. */
  passage?: string
  /** How else they can be asked, under the same id. */
  otherForm?: Form
  /** It asks what a glossary's entry says. */
  isEntry?: boolean
  /** Its sentence may be from a later chapter than the one that teaches its page's idea. */
  isFromProse?: boolean
  isReworded?: boolean
  /** The page of the idea that it asks for, which is taught before it. */
  names?: VaultPath
  /** It is offered only to a student who has reviewed it already. */
  isWithheld?: boolean
  /** For an exercise with no answer: the book's hint or trial run, or what it says of the ideas asked for. */
  hint?: string
  /** The self-test that has its words, unless they are worked out from a passage. */
  written?: { path: VaultPath; start: number; block: string | null }
}

export interface Card extends PageCard {
  page: NamedPage
  source: string | null
  chapter: Chapter | null
  citation: CardCitation | null
  restsOn: NamedPage[]
}

/** From what a card asks about, and never from its words. */
export function cardId(...identity: string[]): string {
  return sha256(JSON.stringify(identity)).slice(0, GUID_DIGITS)
}
