import type { Frame } from './frame.ts'
import type { Rect } from '../../page/geometry.ts'
import type { Glyph } from '../../page/glyph.ts'
import { type Records, RecordType } from './records.ts'
import type { GlyphRun } from './runs.ts'

/** Ink that starts this close to the edge of its room, in points, may reach back past its origin. */
const OVERHANG = 0.01

/** Hears of a glyph with the room that it takes on its line, or of a space as null. */
type Listener = (glyph: Glyph | null, room: Rect, isMapped: boolean) => void

/** Goes through a run's glyphs in the order in which they are drawn. */
export function readGlyphs(
  records: Records,
  run: GlyphRun,
  frame: Frame,
  baseline: number,
  turned: boolean,
  hear: Listener,
): void {
  const { font } = run.font
  const map = frame.fromPage

  for (let index = run.first; index < run.end; index++) {
    const first = index
    const type = records.type(index)
    const isMapped = type !== RecordType.unmapped
    let claimed = type === RecordType.hyphen ? '-' : characterOf(records.unicode(index))
    while (records.continuesGlyph(index + 1)) claimed += characterOf(records.unicode(++index))

    const isSpace = claimed.trim() === '' && (isMapped || (claimed === ' ' && !font.symbols))
    if (isSpace || type === RecordType.generated) {
      hear(null, frame, isMapped)
      continue
    }

    const drawn = run.font.drawings.at(records.code(first), claimed, isMapped)
    const { identity } = drawn
    if (drawn.byShape) run.font.byShape.add(drawn)
    const ink = records.ink(first, map)
    const room = turned ? ink : records.advance(first, map)
    const glyph: Glyph = {
      x0: ink.x0,
      y0: ink.y0,
      x1: ink.x1,
      y1: ink.y1,
      text: identity.text,
      known: identity.known,
      italic: identity.italic || run.sheared,
      bold: identity.bold || run.outlined,
      alphabet: identity.alphabet,
      enlarged: identity.enlarged,
      piece: identity.piece,
      unproven: identity.unproven,
      font,
      size: run.size,
      x: room.x0,
      baseline,
      advance: drawn.advanceEms * run.emWidth,
      dispute: drawn.dispute,
    }
    if (ink.x0 - room.x0 < OVERHANG) {
      const { x0, y0 } = records.origin(first, map)
      glyph.x = x0
      glyph.baseline = y0
    }
    room.y0 = ink.y0
    room.y1 = ink.y1
    hear(glyph, room, isMapped)
  }
}

function characterOf(unicode: number): string {
  return unicode <= 0x10ffff ? String.fromCodePoint(unicode) : '\uFFFD'
}
