import type { Block, Span } from '../contract/document.ts'
import { joinContinued } from '../convert/structure/paragraphs.ts'
import { weightOf } from '../markdown/prose.ts'
import { splitSentences } from '../markdown/sentence-breaks.ts'
import type { SourceDocument } from '../sources/document.ts'
import { unquotable } from '../sources/evidence/quotable.ts'
import { joined } from '../sources/joined.ts'
import { languageOfSource } from '../sources/language.ts'
import { blockAt, type Joined } from '../sources/quoting.ts'
import type { SourcePassage } from './passage.ts'

/** In characters of English. A shorter paragraph takes in the next, and a longer one is cut. */
const [LEAST_WEIGHT, MOST_WEIGHT] = [250, 800]
const LONGEST_TERM = 60
/** These belong to the words that lead up to them. */
const FOLLOWING: Block['type'][] = ['formula', 'code', 'table', 'caption']
const PROSE: Block['type'][] = ['text', 'list', 'caption', 'footnote']

/** Cuts blocks into passages, each under one heading and starting all its sentences in one place. */
export function passagesIn(document: SourceDocument, blocks: Block[]): SourcePassage[] {
  const passages: SourcePassage[] = []
  const shared = { source: document.source.id, language: languageOfSource(document) }
  let open = null as SourcePassage | null

  for (const group of joinContinued(blocks)) {
    const paragraph = joined(group)
    const { type, heading_path } = group[0]!
    const heading = heading_path.at(-1) ?? ''
    const isFull = open && weightOf(open.text) >= LEAST_WEIGHT && !FOLLOWING.includes(type)
    if (type === 'heading' || type === 'figure' || isFull) open = null
    if (type === 'heading') continue

    const ids = group.map(({ id }) => id)
    for (const span of piecesOf(paragraph)) {
      const text = paragraph.text.slice(span.start, span.end)
      const place = document.placeOf(blockAt(paragraph, span.start))
      const fits = open?.place === place && weightOf(open.text + text) <= MOST_WEIGHT
      if (!open || !fits)
        passages.push((open = { ...shared, place, heading, text: '', stretches: [], stressed: [] }))

      const last = open.stretches.at(-1)
      if (last?.blocks === ids) last.end = span.end
      else open.stretches.push({ blocks: ids, ...span })
      open.stressed.push(...stressedIn(paragraph, span))
      open.text += last && last.blocks !== ids ? `\n${text}` : text
    }
  }
  return passages.filter(({ text }) => /\p{L}/u.test(text))
}

/** A label such as "Definition 2.1 (Coset)" has its term in the brackets. */
function stressedIn({ text, marks = [] }: Joined, span: Span): string[] {
  return marks
    .filter(({ kind }) => kind === 'bold' || kind === 'italic')
    .filter(({ start }) => span.start <= start && start < span.end)
    .flatMap(({ start, end }) => text.slice(start, end).split(/[()（）]/))
    .filter((words) => /\p{L}/u.test(words) && weightOf(words) <= LONGEST_TERM)
}

/** Where a paragraph may be cut: between sentences or lines, and never inside a formula. */
function piecesOf(paragraph: Joined): Span[] {
  const { type, text, marks = [] } = paragraph
  const whole = [...marks.filter(({ kind }) => kind === 'latex'), ...unquotable(paragraph)]
  const breaks = PROSE.includes(type)
    ? splitSentences(text).map(({ start }) => start)
    : Array.from(text.matchAll(/(?<=\n)/g), ({ index }) => index)
  const cuts = breaks.filter(
    (at) => at > 0 && !whole.some(({ start, end }) => start < at && at < end),
  )
  return [0, ...cuts].map((start, at) => ({ start, end: cuts[at] ?? text.length }))
}
