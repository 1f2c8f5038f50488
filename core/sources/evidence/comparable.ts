import type { Block, Mark, Span } from '../../contract/document.ts'
import { unquotable } from './quotable.ts'
import { spellCharacter, spellFormula } from './spelling.ts'

const IGNORED = /[\s\u00ad\u200b\ufeff]/
const QUOTES = /["'‘’‚‛“”„‟«»‹›「」『』]/
const HYPHENS = /[\u2010\u2011]/
const LIGATURES = /[\ufb00-\ufb06]/
const LETTER = /[\p{L}\p{M}]/u
/** From any `$` to the next, since only the source can tell a price from a formula. */
const MAY_BE_FORMULA = /(?=(\$\$(?:\\.|[^\\])+?\$\$|\$(?:\\.|[^\\$])+\$))/gs
/** Stands for what may not be quoted. No quotation can match it, having lost its white space. */
export const BARRIER = '\n'

/** Text with nothing left in it that a quotation may differ by. */
export interface Comparable {
  text: string
  /** From the start of something that a quotation may leave out, to its end. */
  optional: Map<number, number>
  /** What each `$` spells if it opens a formula, and where that ends. Few are ever asked. */
  formulas: Map<number, { symbols: () => string; end: number }>
}

/** The character, or the formula, that something was folded from. A list item's marker is at -1. */
interface Origin extends Span {
  block: Block
  /** Whether the character before it was folded from the same. */
  continues: boolean
}

/** One block, folded. It is kept as long as the block is, so it holds no object for a character. */
interface Folded extends Omit<Comparable, 'formulas'> {
  block: Block
  starts: Int32Array
  ends: Int32Array
  continues: Uint8Array
  lineStarts: number[]
}

export interface ComparableSource extends Omit<Comparable, 'formulas'> {
  /** Each with where it starts in the text. */
  pieces: { at: number; folded: Folded }[]
  /** Where a printed line starts, so where a hyphen may have stood. */
  lineStarts: Set<number>
}

const quotables = new WeakMap<Block, Folded>()

function fold(character: string): string {
  if (character > "'" && character <= '~') return character
  if (IGNORED.test(character)) return ''
  if (QUOTES.test(character)) return '"'
  if (HYPHENS.test(character)) return '-'
  return LIGATURES.test(character) ? character.normalize('NFKD') : spellCharacter(character)
}

function foldAll(text: string): string {
  return text.split('').map(fold).join('')
}

export function isBetweenLetters(text: string, before: number, after: number): boolean {
  return LETTER.test(text[before] ?? '') && LETTER.test(text[after] ?? '')
}

export function comparableQuote(quote: string): Comparable {
  const optional = new Map<number, number>()
  const positions: number[] = []
  let text = ''
  for (let offset = 0; offset < quote.length; offset++) {
    const folded = fold(quote[offset]!)
    if (folded === '-' && /^\p{L}.\s+\p{L}/u.test(quote.slice(offset - 1, offset + 8))) {
      optional.set(text.length, text.length + 1)
    }
    positions.push(text.length)
    text += folded
  }

  const formulas: Comparable['formulas'] = new Map()
  for (const { 1: written, index } of quote.matchAll(MAY_BE_FORMULA)) {
    let known: string | undefined
    const symbols = (): string => (known ??= symbolsOf(written!))
    const end = positions[index + written!.length] ?? text.length
    formulas.set(positions[index]!, { symbols, end })
  }
  return { text, optional, formulas }
}

function symbolsOf(written: string): string {
  const { body, tail } = spellFormula(written)
  return foldAll(body + tail.join(''))
}

/** `asRead` keeps what may not be quoted, to find words that a person has selected. */
export function comparableSource(blocks: Block[], asRead = false): ComparableSource {
  const source: ComparableSource = {
    text: '',
    optional: new Map(),
    pieces: [],
    lineStarts: new Set(),
  }
  let at = 0
  for (const block of blocks) {
    const folded = asRead ? foldBlock(block, []) : quotableOf(block)
    source.pieces.push({ at, folded })
    for (const [start, end] of folded.optional) source.optional.set(at + start, at + end)
    for (const start of folded.lineStarts) source.lineStarts.add(at + start)
    at += folded.text.length
  }

  source.text = source.pieces.map(({ folded }) => folded.text).join('')
  for (const start of source.lineStarts) {
    if (source.text[start - 1] !== '-' || !isBetweenLetters(source.text, start - 2, start)) continue
    const hyphen = originAt(source, start - 1)!
    if (LETTER.test(hyphen.block.text[hyphen.start - 1] ?? ''))
      source.optional.set(start - 1, start)
  }
  return source
}

export function originAt({ text, pieces }: ComparableSource, index: number): Origin | undefined {
  if (index < 0 || index >= text.length) return undefined
  const { at, folded } = pieces.findLast((piece) => piece.at <= index)!
  const { block, starts, ends, continues } = folded
  const within = index - at
  return { block, start: starts[within]!, end: ends[within]!, continues: continues[within] === 1 }
}

function quotableOf(block: Block): Folded {
  if (!quotables.has(block)) quotables.set(block, foldBlock(block, unquotable(block)))
  return quotables.get(block)!
}

function foldBlock(block: Block, gaps: Mark[]): Folded {
  const optional = new Map<number, number>()
  const parts: string[] = []
  const [starts, ends, continues]: [number[], number[], number[]] = [[], [], []]
  const add = (folded: string, start: number, end: number): void => {
    parts.push(folded)
    for (let unit = 0; unit < folded.length; unit++) {
      starts.push(start)
      ends.push(end)
      continues.push(Number(unit > 0))
    }
  }
  const addOptional = (folded: string, start: number, end: number): void => {
    if (folded) optional.set(starts.length, starts.length + folded.length)
    add(folded, start, end)
  }
  const addWhole = ({ kind, start, end }: Mark): void => {
    if (kind !== 'latex') return add(BARRIER, start, end)
    const { body, tail } = spellFormula(block.text.slice(start, end))
    add(foldAll(body), start, end)
    for (const part of tail) addOptional(foldAll(part), end - 1, end)
  }

  if (block.type === 'list') addOptional(foldAll(block.marker ?? ''), -1, -1)
  const formulas = block.marks?.filter(({ kind }) => kind === 'latex') ?? []
  const wholes = new Map([...formulas, ...gaps].map((mark) => [mark.start, mark]))
  // A formula that is only drawn has no text, but still stands between its neighbours.
  if (block.text === '' && gaps[0]) addWhole(gaps[0])

  const positions: number[] = []
  while (positions.length < block.text.length) {
    const start = positions.length
    const whole = wholes.get(start)
    positions.push(starts.length)
    if (whole) addWhole(whole)
    else add(fold(block.text[start]!), start, start + 1)
    while (positions.length < (whole?.end ?? 0)) positions.push(starts.length)
  }
  const positionOf = (offset: number): number => positions[offset] ?? starts.length
  for (const { kind, start, end } of block.marks ?? []) {
    if (kind === 'note' && positionOf(end) > positionOf(start))
      optional.set(positionOf(start), positionOf(end))
  }
  return {
    block,
    text: parts.join(''),
    optional,
    starts: Int32Array.from(starts),
    ends: Int32Array.from(ends),
    continues: Uint8Array.from(continues),
    lineStarts: [{ start: 0 }, ...(block.lines ?? [])].map(({ start }) => positionOf(start)),
  }
}
