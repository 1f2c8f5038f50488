import type { Discarded } from '../../conversion.ts'
import { overlapY } from '../geometry.ts'
import { isCaption, LEADER } from '../cues.ts'
import { isScanned, isSlide, type Draft, type PageReading } from '../reading.ts'
import { couldTitleSlide } from './headings.ts'
import { foliosIn, isBareFolio, type Folio } from './labels.ts'
import { EDGE_SHARE, MARGIN_SHARE, PATTERN, TOUCHING } from '../measures.ts'

/** A row of text at the head or foot of a page, outside everything else. */
interface Edge {
  page: PageReading
  blocks: Draft[]
  y: number
  /** The clear space between it and the rest, or Infinity when the page has no more. */
  clearance: number
  isFoot: boolean
  /** How many rows lie outside it. */
  depth: number
  wording: string
  folios: Folio[]
}

export interface Furniture {
  blocks: Map<Draft, Discarded['reason']>
  /** The printed number of each page that has one. */
  folios: Map<number, Folio>
}

/** What repeats may be furniture this far into the page. */
const DEEPEST_SHARE = 0.19
const MOST_ROWS = 3
/** A running head shows again within this many pages, even if it alternates. */
const NEARBY_PAGES = 4
const LARGEST_SIZE = 1.2
const LEAST_CLEARANCE_EMS = 0.9
const LONGEST_LONE_HEAD = 130
/** In letters. */
const SHARED_END = 15

/** Running heads, footers and page numbers: what repeats in the margins, or counts with the pages. */
export function findFurniture(pages: PageReading[], bodySize: number): Furniture {
  const edges = pages.map((page) => [...edgesOf(page, false), ...edgesOf(page, true)])
  const furniture: Furniture = { blocks: new Map(), folios: new Map() }
  const canCompare = pages.length >= PATTERN

  const uses = Map.groupBy(edges.flat(), ({ wording }) => wording)
  // Slides that build up, or that carry a topic on, repeat their title.
  const isSlideTitle = ({ page, isFoot, blocks, wording }: Edge): boolean =>
    isSlide(page) &&
    !isFoot &&
    /\p{L}{2}/u.test(wording) &&
    blocks.some(({ setting }) => couldTitleSlide(setting.size, bodySize)) &&
    uses.get(wording)!.length <= Math.max(NEARBY_PAGES, pages.length * 0.6)
  edges.forEach((own, at) => {
    const others = edges
      .slice(Math.max(0, at - NEARBY_PAGES), at + NEARBY_PAGES + 1)
      .flatMap((each) => (each === own ? [] : each))
    let outer: Edge | undefined
    for (const edge of own) {
      if (edge.depth > 0 && (outer?.depth !== edge.depth - 1 || outer.isFoot !== edge.isFoot))
        continue
      if (isSlideTitle(edge)) continue
      const isSmall = edge.blocks.some(({ setting }) => setting.size <= bodySize * LARGEST_SIZE)
      const folio = countingFolio(edge, others)
      const isRunning =
        (isSmall || (edge.isFoot && isBareFolio(edge.blocks[0]!.text))) &&
        (folio || repeats(edge, others))
      if (!isRunning && (canCompare || !looksLikeFurniture(edge, bodySize))) continue

      outer = edge
      const printed = folio ?? (canCompare ? undefined : edge.folios.find((each) => each.bare))
      if (printed && !furniture.folios.has(edge.page.page))
        furniture.folios.set(edge.page.page, printed)
      for (const block of edge.blocks) {
        furniture.blocks.set(block, isBareFolio(block.text) ? 'page-number' : 'running-header')
      }
    }
  })
  return furniture
}

function edgesOf(page: PageReading, isFoot: boolean): Edge[] {
  const near = ({ setting: { rect } }: Draft): number => (isFoot ? page.height - rect.y1 : rect.y0)
  const far = ({ setting: { rect } }: Draft): number => (isFoot ? page.height - rect.y0 : rect.y1)
  let rest = page.blocks
    .filter(
      (block) =>
        !block.setting.turned &&
        !(block.aside?.role === 'margin' && block.lines!.length > 1) &&
        !(block.type === 'figure' && near(block) < page.height * EDGE_SHARE),
    )
    .sort((a, b) => near(a) - near(b))

  const edges: Edge[] = []
  while (rest.length > 0 && edges.length < MOST_ROWS) {
    const { rect } = rest[0]!.setting
    const blocks = rest.filter(
      (block) => block === rest[0] || overlapY(block.setting.rect, rect) > 0,
    )
    const reach = Math.max(...blocks.map(far))
    if (reach > page.height * DEEPEST_SHARE || !blocks.every(couldBeFurniture)) break

    rest = rest.filter((block) => !blocks.includes(block))
    blocks.sort((a, b) => a.setting.rect.x0 - b.setting.rect.x0)
    const texts = blocks.map(({ marker, text }) => (marker ? `${marker} ${text}` : text))
    edges.push({
      page,
      blocks,
      y: reach,
      clearance: rest[0] ? near(rest[0]) - reach : Infinity,
      isFoot,
      depth: edges.length,
      wording: texts.join('').replace(/[\d\s]+/g, ''),
      folios: texts.flatMap(foliosIn),
    })
  }
  return edges
}

function couldBeFurniture({ type, text, lines = [] }: Draft): boolean {
  if (LEADER.test(text)) return false
  return type !== 'figure' && type !== 'table' && type !== 'footnote' && lines.length <= MOST_ROWS
}

function isSamePlace(a: Edge, b: Edge): boolean {
  // No two pages lie on a scanner just alike.
  return a.isFoot === b.isFoot && Math.abs(a.y - b.y) <= TOUCHING * (isScanned(a.page) ? 10 : 1)
}

/** OCR seldom reads a head twice in just the same way, so there shared pairs of letters count. */
function isSameWording(a: Edge, b: Edge): boolean {
  if (a.wording === b.wording || shareAnEnd(a, b)) return true
  if (!isScanned(a.page)) return false
  const pairs = ({ wording }: Edge): Set<string> =>
    new Set([...wording].slice(1).map((letter, at) => wording[at] + letter))
  const [ours, theirs] = [pairs(a), pairs(b)]
  return [...ours].filter((pair) => theirs.has(pair)).length > (ours.size + theirs.size) * 0.4
}

/** A head may name the chapter at one end, and at the other a section that has only this page. */
function shareAnEnd(a: Edge, b: Edge): boolean {
  if (![a, b].every((edge) => isSpread(edge) && isSetOff(edge) && !isSlide(edge.page))) return false
  return (
    a.wording.length > SHARED_END &&
    (b.wording.startsWith(a.wording.slice(0, SHARED_END)) ||
      b.wording.endsWith(a.wording.slice(-SHARED_END)))
  )
}

function isSpread({ blocks }: Edge): boolean {
  return blocks.length > 1 || blocks[0]!.setting.tabbed
}

/** A number that goes up with the pages. A chapter's first page may print it at the other end. */
function countingFolio(edge: Edge, others: Edge[]): Folio | undefined {
  return edge.folios.find((folio) => {
    if (folio.text === edge.page.label && (folio.bare || isSetOff(edge))) return true
    const agreeing = others.filter(
      (other) =>
        (folio.bare || isSamePlace(edge, other)) &&
        other.folios.some(
          ({ value, roman }) =>
            roman === folio.roman && value - folio.value === other.page.page - edge.page.page,
        ),
    )
    return agreeing.length >= (folio.bare ? 1 : 2)
  })
}

function isSetOff({ clearance, blocks }: Edge): boolean {
  return clearance >= blocks[0]!.setting.size * LEAST_CLEARANCE_EMS
}

/** Body text may by chance open two pages alike, but it neither stands clear nor does so on most. */
function repeats(edge: Edge, others: Edge[]): boolean {
  if (edge.wording === '' || edge.blocks.some(({ text }) => isCaption(text))) return false
  const twins = others.filter((other) => isSameWording(edge, other) && isSamePlace(edge, other))
  // A line that only ever stands alone is its page's text.
  if ([edge, ...twins].every(({ clearance }) => clearance === Infinity)) return false
  if (edge.depth > 0) return twins.length >= NEARBY_PAGES && (edge.isFoot || isSetOff(edge))
  return twins.length >= (isSetOff(edge) ? Math.min(2, others.length) || 1 : NEARBY_PAGES)
}

/** With too few pages to compare, only a small line that stands clear of a page of text counts. */
function looksLikeFurniture(edge: Edge, bodySize: number): boolean {
  const { blocks, page, folios, clearance } = edge
  if (clearance === Infinity || blocks.some(({ text }) => isCaption(text))) return false
  const size = Math.max(...blocks.map(({ setting }) => setting.size))
  // A large number at the head is a chapter's.
  if (blocks.some(({ text }) => isBareFolio(text))) return edge.isFoot || size < bodySize * 1.5
  if (edge.y > page.height * MARGIN_SHARE) return false
  // A scan's lines are measured by their ink, and an old book sets its head close.
  if (isScanned(page) && !edge.isFoot && folios.length > 0 && blocks[0]!.setting.tabbed) return true
  if (!isSetOff(edge)) return false
  const isShort = blocks.every(({ text }) => text.length <= LONGEST_LONE_HEAD)
  if (isShort && isSpread(edge) && edge.y < page.height * EDGE_SHARE) return true
  if (edge.y < page.height * EDGE_SHARE * 0.8) return isShort && size <= bodySize * 1.05
  if (folios.length > 0) return isShort && size <= bodySize * 1.05
  return isShort && size < bodySize * 0.95 && edge.depth === 0
}
