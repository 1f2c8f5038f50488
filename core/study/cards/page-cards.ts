import { foldName } from '../../concepts/fold.ts'
import type { Library } from '../../derive/library.ts'
import type { Note } from '../../vault/note.ts'
import type { PageCard } from './card.ts'
import { cardsOfFigures } from './figure-cards.ts'
import { cardsOfTest } from './idea-cards.ts'
import { Ideas } from './ideas.ts'
import { proseCards } from './prose-cards.ts'
import { cardsOfSheet } from './sheet-cards.ts'

/** The cards of each page. One that was reworded elsewhere stays with its page, in its new words. */
export function pageCards(library: Library): Map<Note, PageCard[]> {
  const { selfTests, studied, pages, vault } = library
  const testsOf = Map.groupBy(selfTests, ({ page }) => page.path)
  let names: Set<string> | undefined
  const hasPage = (folded: string): boolean =>
    (names ??= new Set(
      pages
        .flatMap(({ type, title, aliases }) => (type === 'concept' ? [title, ...aliases] : []))
        .map(foldName),
    )).has(folded)

  const ideas = new Ideas(library)
  const cardsOfProse = proseCards(library, ideas)

  const found = studied.map(([note, { quotations }]) => {
    const tests = testsOf.get(note.path) ?? []
    const made = [
      ...tests
        .filter(({ isOwn }) => !isOwn)
        .flatMap((test) => cardsOfTest(test, note, quotations, ideas)),
      ...(note.type === 'topic' ? cardsOfSheet(vault.id, note, quotations, ideas, hasPage) : []),
      ...(cardsOfProse.get(note) ?? []),
      ...cardsOfFigures(vault, note, quotations, ideas),
    ]
    const own = tests
      .filter(({ isOwn }) => isOwn)
      .flatMap((test) => cardsOfTest(test, note, quotations, ideas))
    return { note, made, own }
  })

  const rewordings = new Map(found.flatMap(({ own }) => own.map((card) => [card.id, card])))
  const taken = new Set<string>()
  const isFirst = ({ id }: PageCard): boolean => taken.size < taken.add(id).size
  const reworded = (card: PageCard): PageCard => {
    if (!rewordings.has(card.id)) return card
    const { question, answer, written } = rewordings.get(card.id)!
    const otherForm = card.otherForm && { ...card.otherForm, question, answer }
    return { ...card, question, answer, otherForm, written, isWithheld: false, isReworded: true }
  }
  const cards = new Map(found.map(({ note, made }) => [note, made.filter(isFirst).map(reworded)]))
  for (const { note, own } of found) cards.get(note)!.push(...own.filter(isFirst))
  return cards
}
