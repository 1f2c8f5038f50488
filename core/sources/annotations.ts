// A student's marks on a PDF, and the passages that they are on.
import { z } from 'zod'
import type { Sha256 } from '../contract/brands.ts'
import type { Block, Box, Line, Span, Word } from '../contract/document.ts'
import type { Annotation } from '../contract/margins.ts'
import { splitSentences } from '../markdown/sentence-breaks.ts'
import { defineRecord } from '../records/kind.ts'
import type { Vault } from '../vault/vault.ts'
import { ruledText, type SourceDocument } from './document.ts'

/** Letters differ in width, so a place that is worked out from them may be this far off. */
const UNSURE_CHARACTERS = 3
const HEIGHT_WEIGHT = 10

/** The marks of a copy that was annotated after the file with this `sha256` was added. */
const LATER_MARKS = defineRecord(
  'annotations',
  z.object({ source: z.string(), sha256: z.string(), text: z.custom<Sha256>() }),
  ({ source }) => source,
)

export interface Passage extends Span {
  block: Block
}

export function annotationsOf(vault: Vault, document: SourceDocument): Annotation[] {
  const { id, sha256 } = document.source
  const later = vault.records.latest(LATER_MARKS, id)
  const json = later?.sha256 === sha256 && vault.records.texts.get(later.text)
  return json
    ? (JSON.parse(json) as Annotation[])
    : (ruledText(vault, document.source).conversion.annotations ?? [])
}

export function replaceAnnotations(
  vault: Vault,
  document: SourceDocument,
  all: Annotation[],
): void {
  const json = JSON.stringify(all)
  if (json === JSON.stringify(annotationsOf(vault, document))) return
  const { id: source, sha256 } = document.source
  vault.records.append(LATER_MARKS.entry({ source, sha256, text: vault.records.texts.put(json) }))
}

/** The sentences that a mark is on or, if it is on none, those of the line nearest to it. */
export function passagesOf(document: SourceDocument, { page, marked }: Annotation): Passage[] {
  const lines = document
    .blocksAt(page)
    .filter(({ type, text }) => type !== 'figure' && text !== '')
    .flatMap((block) => linesOf(block).map((line) => ({ block, line })))
  const covered = lines.flatMap(({ block, line }) =>
    marked.flatMap((mark) => (covers(mark.bbox, line.bbox) ? spanUnder(mark, block, line) : [])),
  )
  const away = ({ line }: { line: Line }): number => distance(marked[0]!.bbox, line.bbox)
  const nearest = lines.toSorted((a, b) => away(a) - away(b)).slice(0, 1)
  const spans =
    covered.length > 0 ? covered : nearest.map(({ block, line }) => ({ block, ...line }))

  return [...Map.groupBy(spans, ({ block }) => block)].flatMap(([block, own]) => {
    const sentences = splitSentences(block.text)
      .map(({ start, text }) => ({ start, end: start + text.trimEnd().length }))
      .filter(({ start, end }) => own.some((span) => span.start < end && start < span.end))
    return sentences[0] ? { block, start: sentences[0].start, end: sentences.at(-1)!.end } : []
  })
}

export function passageText(passages: Passage[]): string {
  return passages.map(({ block, start, end }) => block.text.slice(start, end)).join(' ')
}

function linesOf({ lines, bbox, text }: Block): Line[] {
  return lines ?? (bbox ? [{ start: 0, end: text.length, bbox }] : [])
}

/** The middle of one is within the other, so that a tall highlight leaves the next line alone. */
function covers(mark: Box, line: Box): boolean {
  const holds = (outer: Box, inner: Box): boolean =>
    outer[1] <= (inner[1] + inner[3]) / 2 && (inner[1] + inner[3]) / 2 <= outer[3]
  return mark[0] < line[2] && line[0] < mark[2] && (holds(mark, line) || holds(line, mark))
}

/** Where the marked words are in the line. A scan has none, so there its width is shared out. */
function spanUnder({ text, bbox }: Word, block: Block, line: Line): Passage {
  const [left, , right] = line.bbox
  const offsetAt = (x: number): number =>
    line.start + (line.end - line.start) * Math.min(1, Math.max(0, (x - left) / (right - left)))
  const [start, end] = [offsetAt(bbox[0]), offsetAt(bbox[2])]
  const words = text.replace(/[-\u00AD]$/, '')
  const candidates = [block.text.indexOf(words, start), block.text.lastIndexOf(words, start)]
  const [found] = candidates
    .filter((at) => words !== '' && line.start <= at && at < line.end)
    .sort((a, b) => Math.abs(a - start) - Math.abs(b - start))
  if (found !== undefined) return { block, start: found, end: found + words.length }
  const slack = Math.min((end - start) / 2, UNSURE_CHARACTERS)
  return { block, start: Math.floor(start + slack), end: Math.ceil(end - slack) }
}

/** Height counts for more, since a note in the margin is level with what it is about. */
function distance(a: Box, b: Box): number {
  const across = Math.max(0, a[0] - b[2], b[0] - a[2])
  const middle = (b[1] + b[3]) / 2
  return across + HEIGHT_WEIGHT * Math.max(0, a[1] - middle, middle - a[3])
}
