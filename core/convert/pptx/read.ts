import type { ReadBlock } from '../../contract/document.ts'
import { StudyKbError } from '../../contract/errors.ts'
import type { Conversion, Discarded, OutlineEntry, ReadPage } from '../conversion.ts'
import { Audit } from '../markup/audit/audit.ts'
import { Census } from '../markup/audit/census.ts'
import { countOffice } from '../markup/audit/count-office.ts'
import { Stock } from '../markup/audit/matching.ts'
import { isTrue } from '../markup/office/drawing-text.ts'
import { readOffice, type OfficeFile } from '../markup/office/package.ts'
import { Part } from '../markup/office/part.ts'
import { Pictures } from '../markup/pictures.ts'
import { discardedOf, pageOf, type ReadRequest } from '../markup/reading.ts'
import { damaged, hasNoText } from '../markup/refusals.ts'
import { child, children, descendants, integer, type XmlElement } from '../markup/xml.ts'
import { Layouts } from './layouts.ts'
import type { Deck } from './shapes.ts'
import { readSlide, type Slide } from './slide.ts'

const READER = 'pptx'
const EMU_PER_POINT = 12_700
const USUAL_SIZE = { cx: 9_144_000, cy: 6_858_000 }

export function readPptx(request: ReadRequest): Promise<Conversion> {
  return readOffice(request, 'pptx', (file) => convert(file, request))
}

function convert({ main, title }: OfficeFile, request: ReadRequest): Conversion {
  const listed = children(child(main.root, 'p:sldIdLst'), 'p:sldId')
  const { first, last } = wantedSlides(request, listed.length)
  const { cx, cy } = child(main.root, 'p:sldSz')?.attributes ?? {}
  const [width, height] = [integer(cx) || USUAL_SIZE.cx, integer(cy) || USUAL_SIZE.cy]
  const size = {
    width: Math.round(width / EMU_PER_POINT),
    height: Math.round(height / EMU_PER_POINT),
  }
  const deck: Deck = {
    layouts: new Layouts(),
    pictures: new Pictures(request.assetsFolder),
    placement: ([x, y]) => [x / width, y / height],
  }
  const firstNumber = integer(main.root.attributes.firstSlideNum) ?? 1
  const audit = new Audit(READER, { hasPages: true })
  const discarded: Discarded[] = []

  const pages = listed.slice(first - 1, last).map(({ attributes }, index): ReadPage => {
    const page = first + index
    const path = main.pathOf(attributes['r:id'])
    if (!path) throw damaged(request.name, `slide ${page} is missing`)
    // Not opened through `main`, which would keep every slide's XML in memory.
    const part = new Part(main.archive, path)
    const slide = readSlide(part, deck)
    const census = new Census()
    for (const each of [part, ...part.partsOfType('notesSlide')])
      countOffice(each, census, deck.pictures)
    audit.check(page, census, slide.blocks, slide.aside)
    discarded.push(...discardedOf(page, slide.aside))
    return { ...slidePage(page, slide, part.root), size, label: String(page + firstNumber - 1) }
  })
  markBuilds(pages)

  const opening = first === 1 ? pages[0]?.blocks[0] : undefined
  return {
    title: opening?.type === 'heading' && (opening.level === 1 || !title) ? opening.text : title,
    unit: 'slide',
    totalPages: listed.length,
    pages,
    outline: sectionOutline(main.root, listed, pages),
    discarded,
    degraded: null,
    ...audit.findings,
  }
}

function wantedSlides(
  { name, pages }: ReadRequest,
  total: number,
): { first: number; last: number } {
  if (total === 0) throw hasNoText(name)
  const { first = 1, last = total } = pages ?? {}
  if (first <= total) return { first, last }
  throw new StudyKbError(
    'INVALID_INPUT',
    `${name} ends at slide ${total}, so it has no slide ${first}. Choose slides from 1 to ${total}.`,
  )
}

function slidePage(number: number, { blocks, aside, drawing }: Slide, root: XmlElement): ReadPage {
  const page = pageOf(number, blocks, READER, aside)
  if (drawing) {
    page.regions.push({ kind: 'figure', bbox: drawing })
    page.risks = [...new Set([...page.risks, 'figure' as const])]
    page.needs_vision = true
  }
  if (!isTrue(root.attributes.show ?? '1')) page.risks.push('hidden-slide')
  return page
}

/** Lecturers reveal a slide step by step by copying it. The last step shows all that the others do. */
function markBuilds(pages: ReadPage[]): void {
  const keyOf = ({ text, asset }: ReadBlock): string => asset ?? text
  for (let index = pages.length - 2; index >= 0; index--) {
    const [page, next] = [pages[index]!, pages[index + 1]!]
    const isStep =
      page.blocks.length > 1 &&
      page.blocks[0]?.text === next.blocks[0]?.text &&
      !next.risks.includes('hidden-slide')
    if (isStep && new Stock(next.blocks.map(keyOf)).takeAll(page.blocks.map(keyOf)))
      page.superseded_by = next.superseded_by ?? next.page
  }
}

/** PowerPoint's named sections, with the titles of their slides. One section divides nothing. */
function sectionOutline(
  presentation: XmlElement,
  listed: XmlElement[],
  pages: ReadPage[],
): OutlineEntry[] {
  const sections = descendants(presentation, 'p14:section')
  if (sections.length < 2) return []
  const numbers = new Map(listed.map(({ attributes }, index) => [attributes.id, index + 1]))
  const starts = sections.flatMap((section) => {
    const page = numbers.get(descendants(section, 'p14:sldId')[0]?.attributes.id)
    return page ? [{ title: section.attributes.name ?? '', level: 1, page, block: 0 }] : []
  })
  const titles = pages.flatMap(({ page, blocks: [opening] }) =>
    opening?.type === 'heading' ? [{ title: opening.text, level: 2, page, block: 0 }] : [],
  )
  return [...starts, ...titles].sort((a, b) => a.page - b.page)
}
