import type { Block } from '../../../contract/document.ts'
import type { SourceDocument } from '../../../sources/document.ts'
import { excerptOf, withoutNumber, type Paragraph } from '../../inventory/text/paragraphs.ts'
import { floatAfter } from '../../inventory/units/floats.ts'
import { runningTextOf, type Chapter } from './chapters.ts'
import type { Entry, Slide } from './entry.ts'
import { plainTitle } from './outline.ts'
import type { Room } from './room.ts'
import type { Selecting } from './selecting.ts'

const TITLE_PAGE = 1
const MAX_PICTURES = 2
/** Of the slide's area. A smaller picture is a logo or an icon. */
const LEAST_PICTURE = 0.04
/** For what has no sentences. A slide that brings in an idea gains as much again. */
const A_DISPLAY = 0.5

/**
 * A slide is already as short as its author could make it, so it is shown whole or folded. Only
 * outlines and repeats are left out.
 */
export function slideEntries(chapter: Chapter, room: Room, selecting: Selecting): Entry[] {
  const [{ ideas }, body] = [chapter, runningTextOf(chapter)]
  const all = [...Map.groupBy(body, ({ block }) => block.page).values()]
    .map((paragraphs) => slideOf(paragraphs, selecting.reading.document))
    .filter(({ shown }) => shown.some(({ type, text }) => type === 'figure' || /\p{L}/u.test(text)))
  const titles = new Set(
    body.flatMap(({ type, text }) => (type === 'heading' ? withoutNumber(text) : [])),
  )
  const slides = all.filter((slide) => !isOutline(slide, titles) && !isRepeat(slide, all))

  const { points, worthOf } = selecting.weighed(chapter)
  const best = new Map<Paragraph, number>()
  for (const { passage } of points)
    best.set(
      passage[0].paragraph,
      Math.max(worthOf(passage[0]), best.get(passage[0].paragraph) ?? 0),
    )
  const homes = new Set(ideas.map(({ home }) => home.block.page))
  const rank = ({ shown }: Slide): number =>
    shown.reduce((sum, own) => sum + (best.get(own) ?? displayWorth(own)), 0) / shown.length +
    (homes.has(shown[0]!.block.page) ? A_DISPLAY : 0)
  const byRank = slides
    .filter(({ shown }) => shown[0]!.block.page > TITLE_PAGE)
    .sort((first, second) => rank(second) - rank(first))
  const open = room.afford(byRank, 1, ({ shown }) => shown)

  return [
    ...ideas.map((idea): Entry => {
      const opening = body.find(({ window }) => window.chapter === idea.home.window.chapter)
      return { kind: 'idea', at: excerptOf(opening ?? idea.home), idea, gist: null }
    }),
    ...slides.map((slide): Entry => {
      const at = excerptOf(slide.shown[0]!)
      return { kind: 'slide', at, slide, isFolded: !open.includes(slide) }
    }),
  ]
}

function slideOf(paragraphs: Paragraph[], document: SourceDocument): Slide {
  const first = paragraphs[0]!
  const heading = first.type === 'heading' ? first : undefined
  const areaOf = ({ bbox }: Block): number => (bbox ? (bbox[2] - bbox[0]) * (bbox[3] - bbox[1]) : 1)
  const floats = document.blocksAt(document.placeOf(first.block))
  const pictures = floats
    .filter((block) => block.type === 'figure' && (block.bbox || block.asset))
    .filter((block) => areaOf(block) >= LEAST_PICTURE)
    .sort((one, other) => areaOf(other) - areaOf(one))
    .slice(0, MAX_PICTURES)
  const captioned = floats.filter(
    (block) => pictures.includes(block) || (block.type === 'caption' && pictures.length > 0),
  )
  const words = paragraphs.filter((own) => own !== heading && !own.block.speaker_note)
  return {
    title: heading ? plainTitle(heading.block) : '',
    shown: [...words, ...captioned.map((block) => floatAfter(first, block))],
    notes: paragraphs.filter(({ block }) => block.speaker_note),
  }
}

function linesOf({ shown }: Slide): string[] {
  return shown.flatMap(({ type, text }) => (type === 'figure' ? [] : text))
}

function isOutline({ shown }: Slide, titles: Set<string>): boolean {
  const lines = shown.filter(({ type }) => type !== 'heading' && type !== 'figure')
  return lines.filter(({ text }) => titles.has(withoutNumber(text))).length * 2 > lines.length
}

/** Whether the next slide builds on it, or an earlier one was the same. */
function isRepeat(slide: Slide, all: Slide[]): boolean {
  const isIn = (other: Slide | undefined): boolean =>
    other?.title === slide.title &&
    linesOf(slide).every((line) => linesOf(other).includes(line)) &&
    slide.notes.every((note) => other.notes.some(({ text }) => text === note.text))
  const at = all.indexOf(slide)
  const lines = linesOf(slide)
  // Slides that have only pictures cannot be told apart by their words.
  if (lines.length === 0) return false
  const earlier = all.slice(0, at).filter((other, index) => other.title !== all[index + 1]!.title)
  return isIn(all[at + 1]) || earlier.some(isIn)
}

function displayWorth({ type }: Paragraph): number {
  return type === 'code' ? 0 : A_DISPLAY
}
