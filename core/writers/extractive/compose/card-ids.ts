import { foldName } from '../../../concepts/fold.ts'
import type { VaultPath } from '../../../contract/brands.ts'
import { blockIdFor } from '../../../contributions/pages/markup.ts'
import type { Say } from '../../../contributions/pages/wording.ts'
import { readStudy } from '../../../markdown/study.ts'
import { wordsOf } from '../../../markdown/words.ts'
import { isProtected } from '../../../proposals/applying/protection.ts'
import { sourceOfPath } from '../../../sources/whereabouts.ts'
import { sourcesOf } from '../../../vault/note.ts'
import type { Concept } from '../../inventory/idea.ts'
import { textOf } from '../../inventory/text/passages.ts'
import type { Composing } from './concept-page.ts'

/** Two passages are the same if the shorter has this share of its words in the other. */
const SAME_PASSAGE = 0.8

/** An earlier draft's card on what a concept means. */
interface Earlier {
  block: string
  path: VaultPath
  /** Its page's title, and the words that its opening highlights. */
  names: string[]
  answer: string
}

/**
 * The block ids that concepts take over from an earlier draft's cards, so that an idea keeps its
 * card, and that its reviews, under another name.
 */
export function inheritedCards(composing: Composing): Map<Concept, string> {
  const { round, paths } = composing
  const { vault, view } = round.staging
  const idOf = ({ name, aliases }: Concept): string =>
    blockIdFor([round.resolve(name, aliases).id, round.order.source])
  const byId = new Map([...paths.keys()].map((concept) => [idOf(concept), concept]))
  const made = new Set(paths.values())

  const present = new Set<string>()
  const free = [...view.notes.values()]
    .filter((note) => note.type === 'concept' && sourcesOf(note).includes(round.order.source))
    .flatMap(({ path, blockIds }) => {
      const kept = blockIds.filter((id) => byId.has(id))
      for (const id of kept) present.add(id)
      // An edited page stays when it is no longer made, and so do its cards.
      const stays = !made.has(path) && isProtected(vault, view, path)
      return kept.length > 0 || stays ? [] : cardsOn(path, composing)
    })

  const inherited = new Map<Concept, string>()
  for (const [id, concept] of byId) {
    const at = free.findIndex((card) =>
      made.has(card.path) ? card.path === paths.get(concept) : isSameIdea(card, concept),
    )
    if (at >= 0 && !present.has(id)) inherited.set(concept, free.splice(at, 1)[0]!.block)
  }
  return inherited
}

function cardsOn(path: VaultPath, { round, say }: Composing): Earlier[] {
  const { view } = round.staging
  const page = view.parsed(path)
  if (!page) return []
  const highlighted = /==([^=\n]+)==/.exec(page.text)?.slice(1) ?? []
  const names = [view.notes.get(path)!.title, ...highlighted]
  return readStudy(page).cards.flatMap(({ block, footnote, stem, answer }) => {
    const cited = page.citations.find(({ id }) => id === footnote)
    const isOwn = cited && sourceOfPath(view, cited.target) === round.order.source
    return isOwn && block?.startsWith('q-') && asksMeaning(stem.markdown, say)
      ? { block, path, names, answer: answer.markdown }
      : []
  })
}

function asksMeaning(stem: string, say: Say): boolean {
  const name = /\*\*(.+)\*\*/.exec(stem)?.[1] ?? ''
  return (
    stem.endsWith(say('ask_meaning', { name })) || stem.endsWith(say('ask_statement', { name }))
  )
}

/** The same passage defines it, and one name has all the words of the other. */
function isSameIdea({ names, answer }: Earlier, concept: Concept): boolean {
  const { name, aliases, definition, others } = concept
  const newNames = [name, ...aliases, definition.term?.text ?? name]
  return (
    names.some((old) => newNames.some((own) => overlapOf(old, own) === 1)) &&
    [definition, ...others].some(
      ({ passage }) => overlapOf(answer, textOf(passage)) >= SAME_PASSAGE,
    )
  )
}

function overlapOf(first: string, second: string): number {
  const [one, other] = [first, second].map((text) => new Set(wordsOf(text).map(foldName)))
  return one!.intersection(other!).size / Math.min(one!.size, other!.size)
}
