import { matterByTitle } from '../../structure/matter.ts'
import { numberingOf } from '../../structure/numbering.ts'
import { overlapX } from '../geometry.ts'
import { LEADER, SECTION_NUMBER, STATEMENT } from '../cues.ts'
import { isSlide, type Draft, type PageReading, type Style } from '../reading.ts'
import { prepend, restoreMarker } from './edits.ts'
import { splitRunIn } from './run-in.ts'
import { DISPLAY_SIZE, LARGER, SMALLEST_HEADING_POINTS } from '../measures.ts'

const MOST_LINES = 3
const MOST_CHARACTERS = 160
const MOST_PLAIN_CHARACTERS = 90
const SLIDE_TITLE_SHARE = 0.2
const SLIDE_TITLE_SIZE = { points: 9.5, share: 0.85 }
/** The lines of one heading are no further apart than this, in its own ems. */
const LINE_GAP_EMS = 0.75
const SMALL_CAPS_FONT = /CSC|SFCC|Caps|SC\b/
const BARE_NUMBER = /^(?:\d{1,2}|[IVX]{1,4})[.:]?$/i

/** Turns the blocks that are set like headings into headings. The outline has the last word. */
export function markHeadings(pages: PageReading[], body: Style): void {
  for (const page of pages) {
    page.blocks = page.blocks.flatMap(splitRunIn)
    page.blocks.forEach((block, at) => {
      if (looksLikeHeading(block, page.blocks[at + 1], body)) makeHeading(block)
    })
    joinHeadings(page)
    demoteKickers(page)
    if (isSlide(page)) raiseSlideTitle(page, body)
  }
}

export function makeHeading(block: Draft): void {
  restoreMarker(block)
  block.type = 'heading'
}

export function isShortProse(
  { type, text, marker, lines = [], setting }: Draft,
  body: Style,
): boolean {
  const isProse = type === 'text' || (type === 'list' && /\w/.test(marker ?? ''))
  const mostLines = MOST_LINES * (setting.size >= body.size * DISPLAY_SIZE ? 2 : 1)
  return isProse && !setting.turned && lines.length <= mostLines && text.length <= MOST_CHARACTERS
}

export function couldTitleSlide(size: number, bodySize: number): boolean {
  return size >= Math.max(SLIDE_TITLE_SIZE.points, bodySize * SLIDE_TITLE_SIZE.share)
}

/** A slide's title is its top line, which may be no larger than its text, or set to the right. */
function raiseSlideTitle(page: PageReading, body: Style): void {
  const [top] = page.blocks
    .filter(({ type }) => type !== 'figure')
    .sort((a, b) => a.setting.rect.y0 - b.setting.rect.y0)
  if (!top || top.setting.rect.y1 > page.height * SLIDE_TITLE_SHARE) return
  const isTitle =
    top.type === 'text' &&
    top.lines?.length === 1 &&
    couldTitleSlide(top.setting.size, body.size) &&
    /^\p{Lu}.*[^.,:]$/u.test(top.text)
  const outranks = ({ type, bbox, setting }: Draft): boolean =>
    type === 'heading' && bbox[3] < 0.3 && setting.size > top.setting.size * LARGER
  if (isTitle && !page.blocks.some(outranks)) makeHeading(top)
  if (top.type === 'heading') page.blocks = [top, ...page.blocks.filter((block) => block !== top)]
}

function looksLikeHeading(block: Draft, next: Draft | undefined, body: Style): boolean {
  const { text, setting } = block
  if (!isShortProse(block, body) || LEADER.test(text) || /^\p{Ll}.*\.$/u.test(text)) return false
  if (setting.tabbed && /\s(?:\d+|[ivx]+)$/.test(text)) return false
  if (!/\p{L}{2}|\p{Script=Han}/u.test(text) || setting.size < SMALLEST_HEADING_POINTS) return false
  if (setting.size >= body.size * LARGER) return !/[,;]$|\p{Ll}{2}\.$/u.test(text) || setting.bold
  if (setting.size < body.size * 0.9 || /[.,;。]$|^\p{Ll}/u.test(text) || STATEMENT.test(text))
    return false
  if (setting.bold && !body.bold) return !/\s\d+$/.test(text) || !setting.endsFull

  if (setting.bold && text.length < MOST_PLAIN_CHARACTERS / 3 && matterByTitle(text) !== 'body')
    return true
  const isSetOff = setting.font !== body.font || text === text.toUpperCase()
  const isNumbered = (SECTION_NUMBER.exec(text)?.[1] ?? '') !== ''
  const isSmallCaps = SMALL_CAPS_FONT.test(setting.font)
  const leadsText = next?.type === 'text' && next.text.length > MOST_PLAIN_CHARACTERS
  const isPlain = block.marks?.every(({ kind }) => kind !== 'code' && kind !== 'math') ?? true
  return (
    ((isSetOff && (block.type === 'text' || isSmallCaps) && !/^["“]/.test(text)) || isNumbered) &&
    isPlain &&
    leadsText &&
    text.length <= MOST_PLAIN_CHARACTERS &&
    !text.endsWith(':')
  )
}

/** `Chapter 3` and the name under it are one heading, as are the lines of a title. */
function joinHeadings(page: PageReading): void {
  page.blocks = page.blocks.filter((block, at) => {
    const next = page.blocks[at + 1]
    if (next?.type !== 'heading' || !(isLabelOf(block, next) || isLineAbove(block, next)))
      return true
    prepend(next, block)
    return false
  })
}

function isLabelOf(block: Draft, heading: Draft): boolean {
  const isAsLarge = block.type === 'heading' || block.setting.size >= heading.setting.size
  // The word and its number may each have a line.
  const whole = numberingOf(`${block.text} ${heading.text}`)
  if (whole?.rest === '' && whole.kind !== 'bare' && !numberingOf(block.text)) return true
  const numbering = block.lines && block.lines.length <= 2 ? numberingOf(block.text) : null
  if (numbering?.rest === '' && numbering.kind !== 'bare') return numberingOf(heading.text) === null
  return isAsLarge && BARE_NUMBER.test(block.text)
}

function isLineAbove({ type, setting: above }: Draft, { text, setting }: Draft): boolean {
  const gap = setting.rect.y0 - above.rect.y1
  return (
    type === 'heading' &&
    above.size === setting.size &&
    above.font === setting.font &&
    above.colour === setting.colour &&
    !above.tabbed &&
    !SECTION_NUMBER.test(text) &&
    overlapX(above.rect, setting.rect) > 0 &&
    gap > -setting.size / 2 &&
    gap < setting.size * LINE_GAP_EMS
  )
}

/** A line in smaller type just over a title names its series or section, and heads nothing. */
function demoteKickers({ blocks }: PageReading): void {
  blocks.forEach((block, at) => {
    const next = blocks[at + 1]
    if (block.type !== 'heading' || next?.type !== 'heading') return
    const gap = next.setting.rect.y0 - block.setting.rect.y1
    const isOver = gap > 0 && gap < next.setting.size * 1.5
    if (isOver && next.setting.size > block.setting.size * LARGER) block.type = 'text'
  })
}
