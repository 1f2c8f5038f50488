import type { Disagreement } from '../../../contract/arbitration.ts'
import type { Box, ReadBlock } from '../../../contract/document.ts'
import type { Alignment, BlockLine, PlacedRun, Row } from './align.ts'
import { enclose } from '../../page/frame.ts'
import { shareInside } from './boxes.ts'
import { isSymbolSlip } from './explanations.ts'
import { fold, foldedOffsets } from './fold.ts'
import { agreeAround, formulasIn, type Hole } from './formulas.ts'
import { findHunks, mergeHunks, type Hunk } from './hunks.ts'

/** How far a difference is widened to reach the end of a word, in scripts that mark none. */
const LONGEST_WORD = 24
/** In heights of the run: a wider gap between two runs is a space. */
const WORD_GAP = 0.12
/** A bullet is drawn from a symbol font, and each reader makes its own letter of it. */
const LONGEST_BULLET = 2

/** Stands for a formula's characters, and folds to nothing. */
const BLANK = '\uFFFC'
const BLANKS = /\uFFFC+/g

/** A place where the two readers' text differs. */
export interface Difference {
  /** The whole words that each has there. */
  primary: string
  reviewer: string
  /** Just the folded characters that differ. */
  core: { primary: string; reviewer: string }
  target: Disagreement['target']
  bbox: Box
  /** The fonts that the reviewer met there. */
  fonts: string[]
  /** The reviewer only has a symbol's raw code, or nothing, where the primary reader has the symbol. */
  symbolic: boolean
  /** Both have the same characters, in another order. */
  reordered: boolean
}

/** One reader's text for a row, with the piece that each stretch came from. */
interface Side<Piece> {
  text: string
  /** The text with its formulas, where `text` has blanks for them. */
  shown?: string
  folded: string
  pieces: { piece: Piece; start: number; end: number }[]
}

export function findDifferences(blocks: ReadBlock[], { rows, strays }: Alignment): Difference[] {
  return [
    ...rows.flatMap((row) => compareRow(row, blocks)),
    ...groupStrays(strays).map((runs) => missingText(runs, blocks)),
  ]
}

function compareRow({ lines, runs }: Row, blocks: ReadBlock[]): Difference[] {
  const primary = joinLines(lines, blocks)
  const drawn = joinRuns(runs)
  if (agreeAround(primary.folded, primary.holes, drawn.folded)) return []
  const placed = joinRuns(runs.toSorted((a, b) => a.bbox[0] - b.bbox[0]))
  if (agreeAround(primary.folded, primary.holes, placed.folded)) return []

  const [{ reviewer, hunks }] = [drawn, placed]
    .slice(0, drawn.folded === placed.folded ? 1 : 2)
    .map((side) => ({ reviewer: side, hunks: findHunks(primary.folded, side.folded) }))
    .sort((a, b) => sizeOf(a.hunks) - sizeOf(b.hunks)) as [
    { reviewer: Side<PlacedRun>; hunks: Hunk[] },
  ]
  const isFormula = ({ a0, a1 }: Hunk): boolean =>
    primary.holes.some(({ at }) => a0 === at && a1 === at)
  const real = hunks.filter(
    (hunk) => !isFormula(hunk) && !isLayoutArtifact(hunk, primary, reviewer, blocks),
  )
  return describe(real, primary, reviewer)
}

function join<Piece>(pieces: Piece[], textOf: (piece: Piece, i: number) => string): Side<Piece> {
  let text = ''
  const placed = pieces.map((piece, index) => {
    const start = text.length
    text += textOf(piece, index)
    return { piece, start, end: text.length }
  })
  return { text, folded: fold(text), pieces: placed }
}

/** Formulas are blanked, so that offsets still hold. */
function joinLines(lines: BlockLine[], blocks: ReadBlock[]): Side<BlockLine> & { holes: Hole[] } {
  const side = join(lines, (line) => {
    const block = blocks[line.block]!
    const text = formulasIn(block, line).reduce(
      (left, { start, end }) => left.slice(0, start) + BLANK.repeat(end - start) + left.slice(end),
      block.text.slice(line.start, line.end),
    )
    return ` ${line.marker} ${text}`
  })
  if (!side.text.includes(BLANK)) return { ...side, holes: [] }

  const holes = [...side.text.matchAll(BLANKS)].map(({ index, 0: { length } }) => {
    return { at: fold(side.text.slice(0, index)).length, length }
  })
  const shown = lines
    .map(({ block, marker, start, end }) => ` ${marker} ${blocks[block]!.text.slice(start, end)}`)
    .join('')
  return { ...side, holes, shown }
}

function joinRuns(runs: PlacedRun[]): Side<PlacedRun> {
  return join(runs, ({ text, bbox }, index) => {
    const gap = Math.abs(bbox[0] - (runs[index - 1]?.bbox[2] ?? bbox[0]))
    return gap > WORD_GAP * (bbox[3] - bbox[1]) ? ` ${text}` : text
  })
}

function sizeOf(hunks: Hunk[]): number {
  return hunks.reduce((sum, { a0, a1, b0, b1 }) => sum + a1 - a0 + b1 - b0, 0)
}

/** Bullets, and the rest of a hyphenated word, which layout carries back over a page or column. */
function isLayoutArtifact(
  { a0, a1, b0, b1 }: Hunk,
  primary: Side<BlockLine>,
  reviewer: Side<PlacedRun>,
  blocks: ReadBlock[],
): boolean {
  const { marker, block, start } = primary.pieces[0]!.piece
  const markerLength = fold(marker).length
  if (marker !== '' && a1 <= markerLength && b1 <= markerLength + LONGEST_BULLET) return true
  // A bullet drawn as the letter o may be matched with the o that opens its item.
  if (marker === '◦' && reviewer.folded === `o${primary.folded}`) return true

  const firstWord = fold(reviewer.text.trim().split(/\s/, 1)[0]!)
  if (blocks[block]!.continues && start === 0 && a0 === a1 && b1 - b0 === firstWord.length) {
    return reviewer.folded.slice(firstWord.length).startsWith(primary.folded.slice(0, b1))
  }
  const endsInHyphen = /\p{L}[-\u00ad\u2010]\s*$/u.test(reviewer.text)
  return endsInHyphen && b0 === b1 && a1 - a0 <= LONGEST_WORD && a1 === primary.folded.length
}

function describe(hunks: Hunk[], primary: Side<BlockLine>, other: Side<PlacedRun>): Difference[] {
  const [offsets, otherOffsets] = [foldedOffsets(primary.text), foldedOffsets(other.text)]
  const reordered = sorted(primary.folded) === sorted(other.folded)
  const all = reordered ? mergeHunks(hunks, Infinity) : hunks
  const words = all.map((hunk) => widen(hunk, primary.text, offsets, otherOffsets.length))

  return mergeHunks(words, 1).map(({ a0, a1, b0, b1 }) => {
    const inside = all.filter((hunk) => hunk.a0 >= a0 && hunk.a1 <= a1)
    const mine = stretch(primary, offsets, a0, a1)
    const theirs = stretch(other, otherOffsets, b0, b1)
    const boxes = theirs.pieces.length > 0 ? boxesOf(theirs) : boxesOf(mine)
    return {
      primary: mine.text,
      reviewer: theirs.text,
      core: {
        primary: inside.map((hunk) => primary.folded.slice(hunk.a0, hunk.a1)).join(''),
        reviewer: inside.map((hunk) => other.folded.slice(hunk.b0, hunk.b1)).join(''),
      },
      target: targetOf(mine),
      bbox: enclose(boxes.length > 0 ? boxes : primary.pieces.map(({ piece }) => piece.bbox)),
      fonts: theirs.pieces.map(({ piece }) => piece.font),
      symbolic: inside.every((hunk) =>
        isSymbolSlip(
          primary.text.slice(offsets[hunk.a0 - 1] ?? 0, offsets[hunk.a1 + 1]),
          primary.folded.slice(hunk.a0, hunk.a1),
          other.folded.slice(hunk.b0, hunk.b1),
        ),
      ),
      reordered,
    }
  })
}

function sorted(folded: string): string {
  return folded.split('').sort().join('')
}

/** Widens a hunk to whole words. An insertion takes the word on each side, to get its spaces right. */
function widen(hunk: Hunk, text: string, offsets: number[], otherLength: number): Hunk {
  const startsWord = (index: number): boolean =>
    /[\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u.test(
      text.slice(offsets[index - 1], offsets[index]),
    )
  const isOneSided = hunk.a0 === hunk.a1 || hunk.b0 === hunk.b1
  let { a0, a1, b0, b1 } = hunk

  while (a0 > 0 && b0 > 0 && hunk.a0 - a0 < LONGEST_WORD) {
    if (startsWord(a0) && !(isOneSided && a0 === hunk.a0)) break
    ;[a0, b0] = [a0 - 1, b0 - 1]
  }
  while (a1 < offsets.length && b1 < otherLength && a1 - hunk.a1 < LONGEST_WORD) {
    if (startsWord(a1) && !(isOneSided && a1 === hunk.a1)) break
    ;[a1, b1] = [a1 + 1, b1 + 1]
  }
  return { a0, a1, b0, b1 }
}

interface Stretch<Piece> extends Pick<Side<Piece>, 'text' | 'pieces'> {
  start: number
  end: number
}

/** The original text behind the folded characters `from` to `to`. */
function stretch<Piece>(
  side: Side<Piece>,
  offsets: number[],
  from: number,
  to: number,
): Stretch<Piece> {
  if (from === to) return { text: '', start: 0, end: 0, pieces: [] }

  const [start, last] = [offsets[from]!, offsets[to - 1]!]
  const end = last + /^.\p{M}*/su.exec(side.text.slice(last))![0].length
  const pieces = side.pieces.filter((piece) => piece.end > start && piece.start < end)
  return { text: (side.shown ?? side.text).slice(start, end), start, end, pieces }
}

/** Takes a piece's characters as equally wide, which places a word well enough to point at it. */
function boxesOf({ start, end, pieces }: Stretch<{ bbox: Box }>): Box[] {
  return pieces.map(({ piece, ...span }) => {
    const [x0, y0, x1, y1] = piece.bbox
    if (y1 - y0 > x1 - x0) return piece.bbox
    const at = (offset: number): number =>
      Math.min(x1, Math.max(x0, x0 + ((x1 - x0) * (offset - span.start)) / (span.end - span.start)))
    return [at(start - 1), y0, at(end + 1), y1]
  })
}

/** Null when the stretch is not all within one line's own text. */
function targetOf({ start, end, pieces }: Stretch<BlockLine>): Difference['target'] {
  const [only] = pieces
  if (!only || pieces.length > 1) return null

  const shift = only.piece.end - only.end
  if (start + shift < only.piece.start) return null
  return { block: only.piece.block, start: start + shift, end: end + shift }
}

/** Runs that the reviewer read one after another are one loss. */
function groupStrays(strays: PlacedRun[]): PlacedRun[][] {
  const groups = Map.groupBy(strays, ({ order }, index) => order - index)
  return [...groups.values()].filter((runs) => joinRuns(runs).folded !== '')
}

/** Text lost from within a block goes back between the lines above and below it. */
function missingText(runs: PlacedRun[], blocks: ReadBlock[]): Difference {
  const { text, folded } = joinRuns(runs)
  const bbox = enclose(runs.map((run) => run.bbox))
  const block = blocks.findIndex((held) => held.bbox && shareInside(bbox, held.bbox) > 0.5)
  const lines = blocks[block]?.lines ?? []
  const next = lines.find((line) => line.bbox[1] > bbox[1])
  const at = next?.start ?? lines.at(-1)?.end
  const gap = blocks[block]?.text.includes('\n') ? '\n' : ' '

  return {
    primary: '',
    reviewer: at === undefined ? text : next ? text + gap : gap + text,
    core: { primary: '', reviewer: folded },
    target: at === undefined ? null : { block, start: at, end: at },
    bbox,
    fonts: runs.map((run) => run.font),
    symbolic: false,
    reordered: false,
  }
}
