import type { Frame } from '../primary/frame.ts'
import { FIGURE_CAPTION } from '../../page/cues.ts'
import { findSegments, roughText } from '../../page/lines.ts'
import { area, height, width, type Rect } from '../../page/geometry.ts'
import type { Shape } from '../../page/print.ts'
import type { Token } from '../../page/token.ts'
import type { TextLayer } from '../../page/reading.ts'
import type { Rendering } from './hidden-text.ts'

const MOST_GARBLED_SHARE = 0.3
const MOST_PUNCTUATION_SHARE = 0.5
const FEWEST_SCRAMBLED_SIGNS = 4
const SCAN_COVERAGE = 0.7
/** A stamp or a page number may be added to a scan, and is no text layer. */
const MOST_STAMP_CHARACTERS = 25
/** Lost print sends a page to OCR when it is this many times as long as the print that was read. */
const LOST_TO_READ = 3
const LEAST_LOST_LINES = 3
const LEAST_INK_POINTS = 4
/** So many filled outlines, on a page with next to no text, are its letters. */
const LEAST_OUTLINED_LETTERS = 300

export function judgePage(
  frame: Frame,
  { bitmap, shown, hidden }: Rendering,
  shapes: Shape[],
  lostLines: Rect[],
): TextLayer {
  if (shown.length === 0) {
    const ink = bitmap.trim(frame)
    return ink && Math.min(width(ink), height(ink)) > LEAST_INK_POINTS ? 'needs-ocr' : 'blank'
  }

  const read = characters(shown)
  const garbled = characters(shown.filter((token) => token.font.garbled))
  if (garbled > read * MOST_GARBLED_SHARE || isScrambled(shown)) return 'needs-ocr'

  const pictured = shapes.reduce((sum, each) => sum + (each.kind === 'image' ? area(each) : 0), 0)
  const isScan = pictured > area(frame) * SCAN_COVERAGE
  if (isScan && characters(hidden) > read) return 'needs-ocr'

  const outlined = shapes.filter(({ kind }) => kind === 'solid').length
  if (read <= MOST_STAMP_CHARACTERS && outlined >= LEAST_OUTLINED_LETTERS) return 'needs-ocr'
  const isLost = length(lostLines) > length(shown) * LOST_TO_READ
  if (isScan && read <= MOST_STAMP_CHARACTERS && isLost) return 'needs-ocr'
  const isUnread = isLost && lostLines.length >= LEAST_LOST_LINES
  return isUnread && (isScan || !hasCaption(shown)) ? 'needs-ocr' : 'text'
}

/** The print in a numbered figure, such as a screenshot, is not the page's text. */
function hasCaption(tokens: Token[]): boolean {
  return findSegments(tokens).some((line) => FIGURE_CAPTION.test(roughText(line)))
}

/**
 * A font may claim a standard encoding, yet number its letters from `!` on. Every reader then agrees
 * on a page of punctuation.
 */
function isScrambled(tokens: Token[]): boolean {
  // A leader or a blank to fill in counts once.
  const textOf = (some: Token[]): string =>
    some
      .map(({ text }) => text)
      .join('')
      .replace(/(\W|_)\1+/g, '$1')
  const prose = tokens.filter(({ font }) => !font.math && !font.mono && !font.dingbats)
  const signs = textOf(prose).match(/[!-/:-@[-`{-~]/g) ?? []
  return (
    new Set(signs).size >= FEWEST_SCRAMBLED_SIGNS &&
    signs.length > textOf(tokens).length * MOST_PUNCTUATION_SHARE
  )
}

function characters(tokens: Token[]): number {
  return tokens.reduce((sum, token) => sum + token.text.length, 0)
}

function length(rects: Rect[]): number {
  return rects.reduce((sum, rect) => sum + width(rect), 0)
}
