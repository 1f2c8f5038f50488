import { listSources } from '../../sources/registry.ts'
import { revisionOf } from '../../sources/document.ts'
import { sha256 } from '../../store/hash.ts'
import { Kept } from '../../store/kept.ts'
import type { Vault } from '../../vault/vault.ts'
import type { VaultView } from '../../vault/view.ts'
import { assembleDeck, type AssembledDeck } from './assemble.ts'
import type { Card } from './card.ts'

/** Raise it whenever the same pages would give other cards. */
const DECK_VERSION = 15

export interface Deck extends AssembledDeck {
  byId: Map<string, Card>
}

const made = new WeakMap<Vault, { view: VaultView; stamp: string; deck: Deck }>()

/** It is assembled again only when a note or a source's text has changed, in this run or since the last. */
export function deckOf(vault: Vault, view: VaultView): Deck {
  const last = made.get(vault)
  if (last?.view === view) return last.deck

  const stamp = stampOf(vault, view)
  const deck = last?.stamp === stamp ? last.deck : indexed(keptDeck(vault, view, stamp))
  made.set(vault, { view, stamp, deck })
  return deck
}

function stampOf(vault: Vault, { notes }: VaultView): string {
  const pages = [...notes.values()].map((note) => note.path + note.sha256)
  const texts = listSources(vault).map(revisionOf)
  return sha256([DECK_VERSION, vault.id, ...texts, ...pages].join('\n'))
}

function keptDeck(vault: Vault, view: VaultView, stamp: string): AssembledDeck {
  const kept = new Kept<AssembledDeck>(vault.cache, 'deck')
  const stored = kept.get(stamp)
  if (stored) return stored
  const deck = assembleDeck(vault, view)
  kept.set(stamp, deck)
  return deck
}

function indexed(deck: AssembledDeck): Deck {
  return { ...deck, byId: new Map(deck.cards.map((card) => [card.id, card])) }
}
