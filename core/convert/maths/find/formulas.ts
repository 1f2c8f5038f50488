import type { Rect } from '../../page/geometry.ts'

import type { Glyph } from '../../page/glyph.ts'
import { leadOf, type Row } from '../atom.ts'
import { type Found, glyphsOf } from '../formula.ts'
import { readTrees } from '../tree/tree.ts'

import { type Item, itemsOf } from './items.ts'
import { roleOf } from './roles.ts'
import { findSpans } from './spans.ts'
import type { Typography } from './typography.ts'

const SAME_SIZE = 0.01
const NEXT_LINE_EMS = { least: 0.8, most: 2.4 }

/** The formulas among some glyphs, a printed line at a time. `em` is the size of the page's maths. */
export function findFormulas(
  glyphs: Glyph[],
  bars: Rect[],
  { em, textEm }: { em: number; textEm: number },
  typography: Typography,
): Found[] {
  const isSansText = typography.prose.size > 0 && [...typography.prose].every(({ sans }) => sans)
  const lines = readTrees(glyphs, bars, em)

  return streamsOf(lines, glyphs).flatMap((stream) => {
    const items = stream.flatMap((line, at) => itemsOf(line, at > 0))
    const sizes = stream
      .map((line) => leadOf(line).size)
      .map((size) => (Math.abs(size / em - 1) < SAME_SIZE ? textEm : size))
    return findSpans(items, typography).flatMap((span) => {
      let previous: Found | null = null
      return byLine(span).map((row) => {
        const textSize = sizes[stream.findIndex((line) => line.includes(row[0]!))]!
        return (previous = { row, glyphs: glyphsOf(row), previous, textSize, isSansText })
      })
    })
  })
}

/** Strings together the lines that a formula may run across: it breaks after an operator or a comma. */
function streamsOf(lines: Row[], drawn: Glyph[]): Row[][] {
  const waiting = new Set(lines.toSorted((a, b) => a[0]!.axis - b[0]!.axis))
  const lineAfter = (line: Row): Row | undefined => {
    const last = line.at(-1)!
    if (last.kind !== 'sign' || !['operator', 'comma'].includes(roleOf(last))) return undefined
    const next = drawn[drawn.indexOf(last.glyphs.at(-1)!) + 1]
    return waiting.values().find(([first]) => {
      const drop = (first!.axis - last.axis) / last.size
      const isBelow = drop > NEXT_LINE_EMS.least && drop < NEXT_LINE_EMS.most && first!.x0 < last.x0
      return isBelow && glyphsOf([first!]).includes(next!)
    })
  }
  const streams: Row[][] = []
  for (const first of waiting) {
    const stream: Row[] = []
    for (let line: Row | undefined = first; line; line = lineAfter(line)) {
      waiting.delete(line)
      stream.push(line)
    }
    streams.push(stream)
  }
  return streams
}

function byLine(span: Item[]): Row[] {
  const rows: Row[] = []
  for (const { atom, opensLine } of span) {
    if (opensLine || rows.length === 0) rows.push([])
    rows.at(-1)!.push(atom)
  }
  return rows
}
