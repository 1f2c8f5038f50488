import type { Block, BlockType, Span } from '../../contract/document.ts'
import { FIGURE_EMBED } from '../../markdown/figures.ts'
import type { SourceDocument } from '../document.ts'
import {
  BARRIER,
  comparableQuote,
  comparableSource,
  isBetweenLetters,
  originAt,
  type Comparable,
  type ComparableSource,
} from './comparable.ts'
import { BOLD } from './spelling.ts'

const OMISSION = /\[\s*(?:…|\.\s*\.\s*\.)\s*\]/
/** What can stand between two halves of a paragraph. */
const FLOATING: BlockType[] = ['footnote', 'figure', 'caption', 'table']
const DASHES = ['-', '−']

const UNSPACED = String.raw`\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}`
const WORD = String.raw`[[\p{L}\p{N}]--[${UNSPACED}]]`
/** Matches at a point inside a word, a number or a signed number. */
const INSIDE_WORD = new RegExp(
  String.raw`(?<=${WORD}\p{M}*)(?=${WORD})|(?=\p{M})|(?<=\d)(?=[.,]\d)|(?<=\d[.,])(?=\d)` +
    String.raw`|(?<=(?:^|[\s\(])[\-−+±])(?=\.?\d)|(?<=\p{L})(?=['’]t\b)`,
  'vy',
)

export interface QuotedSpan extends Span {
  block: Block
}

/** Each place's text, by the blocks that they belong to. */
const streams = new WeakMap<Block[], Map<number, ComparableSource[]>>()

/**
 * Finds a quotation that starts at `place` and may run on to the next. `quote` is plain text, and
 * may skip with `[…]` or a crop. Only white space, line-end hyphens, ligatures and quote style may differ,
 * and it may not start or end inside a word or number, where "5 mg" would pass for "15 mg".
 * A formula is quoted whole, in any LaTeX or plain text that shows the same. What is `unquotable`
 * is never found.
 */
export function findQuotation(
  document: SourceDocument,
  place: number,
  quote: string,
): QuotedSpan[] | null {
  return findIn(streamsAt(document, place), document, place, quote)
}

/** Finds words as they were read, quotable or not, such as those that a person has selected. */
export function findAsRead(
  document: SourceDocument,
  place: number,
  words: string,
): QuotedSpan[] | null {
  return findIn(streamsOf(document, place, true), document, place, words)
}

function findIn(
  sources: ComparableSource[],
  document: SourceDocument,
  place: number,
  quote: string,
): QuotedSpan[] | null {
  const parts = quote
    .replace(FIGURE_EMBED, '[…]')
    .split(OMISSION)
    .map(comparableQuote)
    .filter(({ text }) => text)
  if (parts.length === 0) return null

  for (const source of sources) {
    const found: Span[] = []
    for (const part of parts) {
      const match = findPart(source, part, found.at(-1)?.end ?? 0)
      if (!match) break
      found.push(match)
    }
    const startsHere =
      found[0] && document.placeOf(originAt(source, found[0].start)!.block) === place
    if (startsHere && found.length === parts.length) {
      return found.flatMap((match) => spansOf(source, match))
    }
  }
  return null
}

/** The place where a quotation starts, nearest to `near` if it stands in several. */
export function searchQuotation(
  document: SourceDocument,
  quote: string,
  near = 1,
  find = findQuotation,
): number | null {
  const letters = (text: string): string => text.normalize('NFKD').replace(/\P{L}/gu, '')
  // Maths can be written in many ways, so only an opening word narrows the search.
  const opening = letters(/^[^\p{L}$!]*([a-z\p{Script=Han}]{3})/iu.exec(quote)?.[1] ?? '')
  const places = [...new Set(document.blocks.map((block) => document.placeOf(block)))]
  places.sort((a, b) => Math.abs(a - near) - Math.abs(b - near))
  const mayHold = (place: number): boolean =>
    letters(document.blocksAt(place).reduce((all, { text }) => all + text, '')).includes(opening)
  return places.find((place) => mayHold(place) && find(document, place, quote)) ?? null
}

function streamsAt(document: SourceDocument, place: number): ComparableSource[] {
  const cache = streams.get(document.blocks) ?? new Map<number, ComparableSource[]>()
  streams.set(document.blocks, cache)
  if (!cache.has(place)) cache.set(place, streamsOf(document, place, false))
  return cache.get(place)!
}

function streamsOf(document: SourceDocument, place: number, asRead: boolean): ComparableSource[] {
  const all = [...document.blocksAt(place), ...document.blocksAt(place + 1)]
  const flowing = all.filter(({ type }) => !FLOATING.includes(type))
  const readings = flowing.length < all.length ? [flowing, all] : [all]
  return readings.map((blocks) => comparableSource(blocks, asRead))
}

function findPart(source: ComparableSource, part: Comparable, from: number): Span | null {
  const first = part.text[0]!
  // A formula and a dash can each be printed in several ways.
  const isPlain = first !== '$' && !DASHES.includes(first)
  for (let at = from; at < source.text.length; at++) {
    if (isPlain) {
      const found = source.text.indexOf(first, at)
      if (found < 0) break
      at = found > at && source.text[found - 1] === BOLD ? found - 1 : found
    }
    const end = matchFrom(source, at, part, 0)
    if (end !== null && end > at && !cutsWord(source, at, 0) && !cutsWord(source, end - 1, 1)) {
      return { start: at, end }
    }
  }
  return null
}

/** Where the match ends in the source, or null. */
function matchFrom(
  source: ComparableSource,
  from: number,
  part: Comparable,
  read: number,
): number | null {
  let at = from
  for (let next = read; next < part.text.length; next++) {
    const skipTo = next > 0 ? source.optional.get(at) : undefined
    const withoutOptional = skipTo === undefined ? null : matchFrom(source, skipTo, part, next)
    if (withoutOptional !== null) return withoutOptional

    const formula = part.text[next] === '$' && source.text[at] !== '$' && part.formulas.get(next)
    if (formula) {
      const end = matchFormula(source, at, formula.symbols())
      if (end === null) return null
      ;[at, next] = [end, formula.end - 1]
      continue
    }

    // Plain text cannot be bold.
    if (source.text[at] === BOLD) at++
    if (isSame(source.text[at], part.text[next]!)) at++
    else if (!isLineEndHyphen(source, at, part, next)) return null
  }
  return at
}

function matchFormula(source: ComparableSource, from: number, symbols: string): number | null {
  let at = from
  for (let read = 0; read < symbols.length; read++) {
    const symbol = symbols[read]!
    while (at > from && !isSame(source.text[at], symbol) && source.optional.has(at))
      at = source.optional.get(at)!
    if (!isSame(source.text[at++], symbol)) return null
  }
  return at
}

function isSame(printed: string | undefined, quoted: string): boolean {
  return printed === quoted || (DASHES.includes(quoted) && DASHES.includes(printed ?? ''))
}

function isLineEndHyphen(
  source: ComparableSource,
  at: number,
  part: Comparable,
  next: number,
): boolean {
  if (part.text[next] !== '-' || !isBetweenLetters(part.text, next - 1, next + 1)) return false
  const [before, after] = [originAt(source, at - 1), originAt(source, at)]
  const isOneWord =
    before?.block === after?.block &&
    after!.start - before!.start <= 1 &&
    after!.end - after!.start === 1
  return isOneWord && (part.optional.has(next) || source.lineStarts.has(at))
}

/** Whether the point before (`side` 0) or after (1) this character is inside a word or a formula. */
function cutsWord(source: ComparableSource, at: number, side: 0 | 1): boolean {
  const origin = originAt(source, at)!
  const { block } = origin
  const beside = side === 0 ? at - 1 : at + 1
  if (origin.start < 0 || source.text[beside] === BARRIER) return false
  if (originAt(source, at + side)?.continues) return true

  const point = side === 0 ? origin.start : origin.end
  const isByNote = block.marks?.some(
    ({ kind, start, end }) => kind === 'note' && (start === point || end === point),
  )
  INSIDE_WORD.lastIndex = point
  return !isByNote && INSIDE_WORD.test(block.text)
}

function spansOf(source: ComparableSource, { start, end }: Span): QuotedSpan[] {
  const touched = source.pieces.filter(
    ({ at, folded }) => at < end && at + folded.starts.length > start,
  )
  return touched.flatMap(({ at, folded: { block, starts, ends } }) => {
    const to = Math.min(end - at, starts.length)
    let from = Math.max(start - at, 0)
    while (from < to && starts[from]! < 0) from++
    return from < to ? { block, start: starts[from]!, end: ends[to - 1]! } : []
  })
}
