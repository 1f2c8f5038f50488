import type { Box, Word } from '../../contract/document.ts'
import { holdsCentreOf } from '../../convert/page/frame.ts'
import type { SourceDocument } from '../../sources/document.ts'
import { givesAway, wordCount } from './fairness.ts'

const NAME = /^(?=.*(?:\p{L}{3}|\p{Lo}{2}))\p{L}[\p{L}\p{M}\d ’'-]*$/u
const MOST_WORDS = 4
/** With more numbers and symbols than this among its labels, it is a plot or a worked case. */
const MOST_DATA = 0.25
const LEAST_NAMES = 2
/** Of a line's height: how near the next line of one label is. */
const LEADING = 0.6

/** The labels of a diagram that name its parts, and that no other label of it gives away. */
export function partsNamedIn(
  document: SourceDocument,
  { page, box }: { page: number; box: Box },
): Word[] {
  const lines = document
    .blocksAt(page)
    .flatMap(({ labels = [] }) => labels)
    .filter(({ text, bbox }) => /[\p{L}\p{N}]/u.test(text) && holdsCentreOf(box, bbox))
  const data = lines.filter(({ text }) => !/\p{L}{2}/u.test(text) || /\p{Ll}\d|_/u.test(text))
  if (data.length > lines.length * MOST_DATA) return []

  const labels = joinLines(lines)
  const names = labels.filter(({ text }) => NAME.test(text) && wordCount(text) <= MOST_WORDS)
  // A wide crop can take in some of the page's own lines.
  const printed = document
    .blocksAt(page)
    .flatMap(({ text, lines = [] }) =>
      lines
        .filter(
          ({ bbox: [x0, y0, x1, y1] }) => x0 < box[2] && box[0] < x1 && y0 < box[3] && box[1] < y1,
        )
        .map(({ start, end }) => ({ text: text.slice(start, end) })),
    )
  const isAlone = (label: Word): boolean =>
    [...labels, ...printed].every((other) => other === label || !givesAway(other.text, label.text))
  return names.length >= LEAST_NAMES ? names.filter(isAlone) : []
}

/** A caption inside a figure is of one panel, and would mislead if it were set under the whole. */
export function holdsCaption(
  document: SourceDocument,
  { page, box }: { page: number; box: Box },
): boolean {
  return document
    .blocksAt(page)
    .some(({ type, bbox }) => type === 'caption' && bbox && holdsCentreOf(box, bbox))
}

function joinLines(lines: Word[]): Word[] {
  const labels: Word[] = []
  for (const { text, bbox } of lines.toSorted((a, b) => a.bbox[1] - b.bbox[1])) {
    const [left, top, right, bottom] = bbox
    const above = labels.find(
      ({ bbox: [x0, , x1, y1] }) =>
        x0 < right && left < x1 && Math.abs(top - y1) < (bottom - top) * LEADING,
    )
    if (!above) labels.push({ text, bbox })
    else {
      const [x0, y0, x1] = above.bbox
      above.text += ` ${text}`
      above.bbox = [Math.min(x0, left), y0, Math.max(x1, right), bottom]
    }
  }
  return labels
}
