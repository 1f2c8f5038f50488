import type { Box } from '../../../contract/document.ts'
import { displayedBox } from '../../page/frame.ts'
import { extend, type Rect, union } from '../../page/geometry.ts'
import type { Frame } from './frame.ts'
import { type Glyph, spell, UNKNOWN } from '../../page/glyph.ts'
import type { Token } from '../../page/token.ts'

/** Wider than nearly every space, and narrower than any gutter. */
const STRIP_GAP_EMS = 0.7
const SAME_LINE_EMS = 0.6

/** Text that the file draws in one go along a line, and how many letters of words it has. */
export type Strip = [...Box, letters: number]

/** What a page draws, taken before any layout so that the audit can hold the layout against it. */
export interface Drawing {
  page: number
  /** In the file's own order. */
  strips: Strip[]
  /** What the file claims, and what is drawn, for each glyph where they differ. */
  redrawn: [claimed: string, drawn: string][]
}

export function drawingOf(frame: Frame, tokens: Token[]): Omit<Drawing, 'page'> {
  const strips: { rect: Rect; letters: number }[] = []
  const redrawn = new Map<string, [string, string]>()
  let last: Token | undefined

  for (const token of tokens) {
    if (!last || !carriesOn(last, token)) strips.push({ rect: union([]), letters: 0 })
    const strip = strips.at(-1)!
    extend(strip.rect, token)
    strip.letters += lettersOf(token)
    last = token
    if (!token.glyphs.some(isRedrawn)) continue
    for (const glyph of token.glyphs.filter(isRedrawn))
      redrawn.set(glyph.dispute!.glyph, [glyph.dispute!.claimed, spell(glyph)])
  }
  return {
    strips: strips.map(({ rect, letters }) => [...displayedBox(frame, rect), letters]),
    redrawn: [...redrawn.values()],
  }
}

function isRedrawn({ dispute, text }: Glyph): boolean {
  return dispute !== undefined && (text !== UNKNOWN || !!dispute.denied)
}

function carriesOn(last: Token, token: Token): boolean {
  const em = Math.max(last.size, token.size)
  const gap = Math.max(token.x0 - last.x1, last.x0 - token.x1)
  return gap < STRIP_GAP_EMS * em && Math.abs(token.baseline - last.baseline) < SAME_LINE_EMS * em
}

/** An ideograph says as much as several letters. */
function lettersOf({ text, font }: Token): number {
  if (text >= '\u2E80' && text < '\uD800') return text.length * 3
  return !font.math && /\p{L}{2}/u.test(text) ? text.length : 0
}
