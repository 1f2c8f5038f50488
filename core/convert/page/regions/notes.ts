// Text that stands by the body of a page, and must not be read into its sentences.
import { isCaption, SOURCE_LINE } from '../cues.ts'
import {
  clusters,
  cover,
  encloses,
  isNear,
  overlapX,
  overlapY,
  width,
  type Rect,
} from '../geometry.ts'
import { median, roughText, segmentOf, type Segment, splitWhere } from '../lines.ts'
import { isSameSize } from '../paragraphs.ts'
import { isWide, runsOn, wordCount, type Stack } from './prose.ts'
import type { Role, Scene } from './region.ts'
import { bodyVoice, isText, voiceOf, type Voice } from './voices.ts'
import { CAPTION_REACH_EMS, LARGER, MOST_FIGURE_COVER } from '../measures.ts'

export interface Note {
  stack: Stack
  role: Role
}

/** The lines of the body, and the edges within which nearly all of them keep. */
interface Body {
  lines: Segment[]
  size: number
  x0: number
  x1: number
}

/** The widest that a space is stretched in a justified note. */
const NOTE_SPACE_EMS = 4

function isSmaller(a: { size: number }, b: { size: number }): boolean {
  return a.size < b.size && !isSameSize(a, b)
}

function bodyOf(stacks: Stack[]): Body | null {
  const wide: Segment[] = []
  for (const { lines } of stacks) {
    const own = lines.filter(isWide)
    if (own.length > 1) wide.push(...own)
  }
  if (wide.length < 3) return null
  const size = median(wide.map((line) => line.size))
  const lines = wide.filter((line) => !isSmaller(line, { size }))
  if (lines.length < 3) return null
  const stray = Math.floor(lines.length / 10)
  const x0 = lines.map((line) => line.x0).sort((a, b) => a - b)[stray]!
  const x1 = lines.map((line) => line.x1).sort((a, b) => b - a)[stray]!
  return { lines, size, x0, x1 }
}

/** A note may stand closer to its line than a gutter would, so lines are cut where the body ends. */
export function cutAtMargins(segments: Segment[]): Segment[] {
  const wide = segments.filter(isWide)
  const edges = (['x0', 'x1'] as const).flatMap((side) => {
    const edge = median(wide.map((line) => line[side]))
    const flush = wide.filter((line) => Math.abs(line[side] - edge) < 1)
    return flush.length > Math.max(2, wide.length / 2) ? [{ side, edge }] : []
  })
  if (edges.length === 0) return segments
  return segments.flatMap((line) => {
    const crossed = edges.find(
      ({ edge }) => line.x0 < edge - line.size && line.x1 > edge + line.size,
    )
    if (!crossed) return line
    const { side, edge } = crossed
    const parts = splitWhere(line.tokens, (open, token) => {
      const gap = { x0: token.x0, x1: open.at(-1)!.x1 }
      return Math.abs(gap[side] - edge) < 1 && gap.x0 - gap.x1 > line.size * 0.6
    }).map(segmentOf)
    const isNote = wordCount(parts.at(side === 'x0' ? 0 : -1)!) > 0
    return parts.length === 2 && isNote ? parts : line
  })
}

export function findNotes(all: Stack[], pictures: Rect[], scene: Scene): Note[] {
  const margins = findMarginNotes(all, scene)
  const inMargins = new Set(margins.flatMap(({ lines }) => lines))
  const stacks = [...all.filter(({ lines }) => !inMargins.has(lines[0]!)), ...margins]
  const texts = pictures.length > 0 ? stacks.filter((stack) => isText(stack, scene.running)) : []
  const body = bodyVoice(texts)
  // One line is too low for text to flow around, so the foot of what is above it is taken in.
  const withFoot = (stack: Stack): Stack => ({ ...stack, y0: stack.y0 - scene.em * 2 })

  if (pictures.length + margins.length === 0 && !stacks.some((stack) => textAround(stack, stacks)))
    return []

  return stacks.flatMap((stack): Note[] => {
    const [first] = stack.lines as [Segment]
    const around = textAround(stack, stacks)
    if (
      isCaption(roughText(first))
        ? margins.includes(stack) || around || textAround(withFoot(stack), stacks)
        : captions(stack, pictures, body, scene)
    ) {
      return [{ stack, role: 'caption' }]
    }
    const isUnderWrapped = (picture: Rect): boolean =>
      isNear(picture, stack, 0, scene.em * 2) &&
      overlapX(picture, stack) > width(stack) * 0.9 &&
      texts.some((text) => text !== stack && flowsAround(text, withFoot(stack)))
    if (pictures.some(isUnderWrapped)) return [{ stack, role: 'caption' }]
    // A heading may hang in the margin, and still heads the body.
    if (margins.includes(stack))
      return [{ stack, role: stack.size > scene.em * LARGER ? 'body' : 'margin' }]
    // Code in columns is in other type too, and its first column may have been read with the text.
    const isWords = wordCount(first) > 1 && !first.tokens[0]!.font.mono
    const isSetIn = around && stack.lines.length > 1 && !isSameSize(stack, around) && isWords
    return isSetIn ? [{ stack, role: 'margin' }] : []
  })
}

function textAround(stack: Stack, stacks: Stack[]): Stack | undefined {
  return stacks.find(
    (text) => text.lines.length > stack.lines.length * 2 && flowsAround(text, stack),
  )
}

/** Whether some lines of a text are shortened to pass what others run above or below. */
export function flowsAround(text: Stack, rect: Rect): boolean {
  if (!isNear(text, rect, 0)) return false
  const { lines, size } = text
  const beside = lines.filter((line) => overlapY(line, rect) > 0)
  if (beside.length < 2 || beside.some((line) => overlapX(line, rect) > 0)) return false
  return lines.some(
    (line) =>
      isWide(line) &&
      overlapX(line, rect) > size * 2 &&
      overlapX(line, beside[0]!) > width(beside[0]!) / 2,
  )
}

/** A caption without a number: whole sentences in or by a picture, in other type than the body. */
function captions(
  stack: Stack,
  pictures: Rect[],
  body: Voice | null,
  { running, em }: Scene,
): boolean {
  const isWithin = (across: number, down: number): boolean =>
    pictures.some((picture) => isNear(picture, stack, across * em, down * em))
  const isCredit = body !== null && stack.size < body.size / 2 && wordCount(stack.lines[0]!) > 1
  if (isCredit) return true
  if (!isWithin(CAPTION_REACH_EMS * 3, CAPTION_REACH_EMS * 3)) return false
  const [first, last] = [stack.lines[0]!, stack.lines.at(-1)!]
  if (first.tokens[0]!.tag?.isCaption) return true

  const text = roughText(first)
  if (
    !/^[^\p{L}\d•]{0,3}\p{Lu}/u.test(text) ||
    SOURCE_LINE.test(text) ||
    first.tokens[0]!.font.mono
  )
    return false
  const isClosed = /[.?!。]["”’)]?$/.test(roughText(last))
  const isInside = pictures.some(
    (picture) => encloses(picture, stack) && cover(picture, running) < MOST_FIGURE_COVER,
  )
  if (isInside && stack.lines.length < 3 && !isClosed) return true
  if (!body || (!isClosed && stack.lines.length > 2)) return false

  const { colour, family } = voiceOf(stack)
  const isOtherType = isSmaller(stack, body)
    ? family !== body.family
    : stack.size < body.size && colour !== body.colour
  if (isOtherType && isClosed && running.has(first)) return true
  return isSmaller(stack, body) && running.has(first) && isWithin(-1, 2)
}

function findMarginNotes(stacks: Stack[], { page }: Scene): Stack[] {
  const body = bodyOf(stacks)
  if (!body) return []
  const measure = median(body.lines.map(width))
  const sides = [
    // Where there is room for another column, what stands there is one.
    body.x0 - page.x0 < measure ? stacks.filter(({ x1 }) => x1 < body.x0) : [],
    page.x1 - body.x1 < measure ? stacks.filter(({ x0 }) => x0 > body.x1) : [],
  ]
  return sides.flatMap((side) => {
    const notes = joinLevel(side, body.size * NOTE_SPACE_EMS).filter(
      (stack) =>
        stack.lines.some((line) => wordCount(line) > 0 && !line.tokens[0]!.font.mono) &&
        body.lines.some((line) => overlapY(line, stack) > -body.size),
    )
    const sure = notes.filter((note) => isAside(note, body))
    return sure.length * 2 >= notes.length ? notes : []
  })
}

/** Justifying a narrow note tears its lines into pieces, some with no word of their own. */
function joinLevel(stacks: Stack[], reach: number): Stack[] {
  return clusters(stacks, reach, 0).map(({ members, ...outline }) => {
    const lines = members.flatMap((stack) => stack.lines)
    lines.sort((a, b) => a.baseline - b.baseline || a.x0 - b.x0)
    return { ...outline, lines, size: lines[0]!.size }
  })
}

/** A row's name, or a term of a list, starts with its text and is read before it. A note does not. */
function isAside(note: Stack, body: Body): boolean {
  const [first, second] = note.lines as [Segment, Segment?]
  if (isSmaller(note, body) || (second && runsOn(first, second))) return true
  const at = body.lines.findIndex(
    (line) => Math.abs(line.baseline - first.baseline) < line.size / 4,
  )
  if (at < 0) return body.lines.some((line) => overlapY(line, first) > 0)
  const [above, line] = [body.lines[at - 1], body.lines[at]!]
  if (above && line.y0 - above.y1 < line.size && runsOn(above, line)) return true

  const passage = body.lines
    .slice(at, at + 4)
    .map(roughText)
    .join(' ')
  return passage.toLowerCase().includes(roughText(first).toLowerCase())
}
