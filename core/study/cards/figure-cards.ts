import { foldName } from '../../concepts/fold.ts'
import type { BlockType, Word } from '../../contract/document.ts'
import { hasCode } from '../../contract/errors.ts'
import { escapeMarkdown } from '../../markdown/escape.ts'
import { FIGURE_EMBED } from '../../markdown/figures.ts'
import type { Quotation } from '../../markdown/study.ts'
import { coveredPath } from '../../sources/covered.ts'
import { cropAt } from '../../sources/crops.ts'
import { loadDocument, type SourceDocument } from '../../sources/document.ts'
import type { Note } from '../../vault/note.ts'
import type { Vault } from '../../vault/vault.ts'
import { cardId, type PageCard } from './card.ts'
import { givesAway, hasGap, pointsAway, wordCount } from './fairness.ts'
import type { Ideas } from './ideas.ts'
import { holdsCaption, partsNamedIn } from './labels.ts'
import { Names } from './mentions.ts'
import { sentencesOf } from './sentences.ts'
import { askLabel } from './wording.ts'

const MOST_CARDS_A_FIGURE = 4
/** A diagram with fewer, none of which is an idea, only illustrates an example. */
const LEAST_PARTS = 4
const MOST_WORDS_OF_A_CAPTION = 40
const PROSE: BlockType[] = ['text', 'list', 'caption']

/** A diagram that a page shows, with one of its own labels covered. It is known by its page and label. */
export function cardsOfFigures(
  vault: Vault,
  note: Note,
  quotations: Quotation[],
  ideas: Ideas,
): PageCard[] {
  return quotations.flatMap(({ title, text, start, footnote }) => {
    const [embed] = text.matchAll(FIGURE_EMBED)
    const crop = title !== null && embed?.index === 0 && cropAt(vault.layout, embed[1]!)
    const document = crop && documentIfThere(vault, crop.source)
    if (!crop || !document) return []

    const known = ideas.citedBy(note, footnote)
    const isIdea = (label: Word): boolean => known.get(label.text) !== undefined
    const parts = partsNamedIn(document, crop)
    const isRich = parts.some(isIdea) || parts.length >= LEAST_PARTS
    const discussed = parts
      .filter((label) => isRich && !isIdea(label) && isDiscussed(document, crop.page, label.text))
      .sort((a, b) => b.text.length - a.text.length)
    const asked = [...parts.filter(isIdea), ...discussed.slice(0, 1)].slice(0, MOST_CARDS_A_FIGURE)

    const words = text.replace(FIGURE_EMBED, '').replace(/^[\s\p{So}]+/u, '')
    const caption = sentencesOf(words)[0]?.trim() ?? ''
    const isShort = wordCount(caption) <= MOST_WORDS_OF_A_CAPTION
    const isFair =
      isShort && !pointsAway(caption) && !hasGap(caption) && !holdsCaption(document, crop)
    const figure = [vault.id, crop.source, `figure ${crop.page}`]
    return asked.map(({ text: label, bbox }): PageCard => {
      const picture = embed[0].replace(crop.path, () => coveredPath(crop.path, bbox))
      const shown = isFair && caption && !givesAway(caption, label) ? [caption] : []
      return {
        ...{ id: cardId(...figure, foldName(label)), idea: cardId(...figure), start, footnote },
        kind: 'figure',
        isWithheld: !known.get(label) && isOneOfAPair(label, parts),
        names: known.get(label)?.path,
        question: [`*${askLabel(text)}*`, picture, ...shown].join('\n\n'),
        answer: escapeMarkdown(label),
      }
    })
  })
}

/** "Upper valve" is read off "lower valve". */
function isOneOfAPair(label: string, parts: Word[]): boolean {
  const kindOf = (text: string): string | undefined => / (\S+)$/.exec(text)?.[1]
  return parts.some(({ text }) => text !== label && kindOf(text) && kindOf(text) === kindOf(label))
}

/** A page may have come from another computer before its source's text. */
function documentIfThere(vault: Vault, source: string): SourceDocument | null {
  try {
    return loadDocument(vault, source)
  } catch (error) {
    if (hasCode(error, 'NOT_FOUND')) return null
    throw error
  }
}

/** A label that the text beside it never uses is a credit, or a detail. */
function isDiscussed(document: SourceDocument, page: number, label: string): boolean {
  const name = new Names<true>().add([label], true)
  return document
    .blocksAt(page)
    .some(({ type, text }) => PROSE.includes(type) && name.in(text).length > 0)
}
