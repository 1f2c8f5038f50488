import type { Block, Box, SourceFormat } from '../../../contract/document.ts'
import { enclose } from '../../../convert/page/frame.ts'
import { alone } from '../../../sources/quoting.ts'
import type { Reading } from '../reading.ts'
import { labelOf, type Label } from '../text/labels.ts'
import type { Paragraph } from '../text/paragraphs.ts'
import { namingOf } from './labelled.ts'
import { unitOf, type Naming, type Unit } from './unit.ts'

/** In pages. A caption without a label belongs to a picture only when it all but touches it. */
const NEAR = 0.03
const NEAR_LABEL = 0.25
const OF_A_PANEL = /^\(?\p{Ll}\)/u

/** Their pictures have no captions, but each was placed by hand and may have a description. */
const NOTES: SourceFormat[] = ['markdown']

interface Caption {
  paragraph: Paragraph
  label: Label | null
}

/** Figures, tables and listings, each with its caption. */
export function captionedUnits(reading: Reading): Unit[] {
  const { document, language } = reading
  const byPlace = Map.groupBy(withFloats(reading), ({ block }) => document.placeOf(block))

  return [...byPlace.values()].flatMap((all) => {
    const printed = all
      .filter(({ type, text }) => type === 'caption' && !isCredit(text))
      .map((paragraph) => ({ paragraph, label: labelOf(paragraph, language) }))
    const hasLabel = printed.some(({ label }) => label?.unit === 'figure')
    const captions = printed.filter(
      ({ paragraph }) => !hasLabel || !OF_A_PANEL.test(paragraph.text),
    )
    const distance = (body: Paragraph, { paragraph }: Caption): number =>
      body.block.bbox && paragraph.block.bbox
        ? between(body.block.bbox, paragraph.block.bbox)
        : (Math.abs(all.indexOf(body) - all.indexOf(paragraph)) - 1) * NEAR_LABEL * 2

    const captionOf = (body: Paragraph): Caption | undefined =>
      captions
        .filter((caption) => mayCaption(caption, body))
        // The panels of a figure may fill the page above their one caption.
        .filter((caption) => distance(body, caption) <= reachOf(caption, body))
        .sort((first, second) => distance(body, first) - distance(body, second))[0]

    const byCaption = Map.groupBy(all, captionOf)
    return [...byCaption].flatMap(([caption, bodies]) => {
      if (!caption)
        return NOTES.includes(document.source.format) ? bodies.flatMap(describedUnit) : []
      const [nearest] = bodies.toSorted((a, b) => distance(a, caption) - distance(b, caption))
      const naming = namingFor(caption, nearest!)
      if (nearest!.type !== 'figure' || (caption.label && caption.label.unit !== 'figure'))
        return unitOf(naming, caption.paragraph, [nearest!, caption.paragraph])

      // A caption that belongs to no other picture, and touches this one, is that of a panel.
      const panels = caption.label ? bodies.filter(({ type }) => type === 'figure') : [nearest!]
      const own = printed
        .filter((other) => !other.label && (other === caption || !byCaption.has(other)))
        .filter((other) =>
          panels.some((panel) => panel.block.bbox && distance(panel, other) <= NEAR),
        )
        .map(({ paragraph }) => paragraph)
      const hasParts = own.some((other) => other !== caption.paragraph)
      const body = joined(nearest!, hasParts ? [...panels, ...own] : panels)
      const [head, ...rest] = hasParts && !caption.label ? own : [caption.paragraph]
      return unitOf(naming, head!, [body, head!, ...rest])
    })
  })
}

function describedUnit(body: Paragraph): Unit[] {
  if (body.type !== 'figure' || !body.block.asset) return []
  const naming = namingFor({ paragraph: body, label: null }, body)
  if (body.text === '') return [unitOf(naming, body, [body])]
  const description: Paragraph = { ...body, type: 'caption' }
  return [unitOf(naming, description, [body, description])]
}

/** The paragraphs, and as paragraphs too the figures and captions that reading steps over. */
function withFloats({ paragraphs, document }: Reading): Paragraph[] {
  const byBlock = new Map(paragraphs.map((paragraph) => [paragraph.block, paragraph]))
  const shown = new Set(paragraphs.flatMap(({ pieces }) => pieces.map(({ block }) => block.page)))
  const hidden = new Set(
    document.pages.flatMap(({ page, superseded_by, risks }) =>
      !shown.has(page) && (superseded_by !== undefined || risks.includes('hidden-slide'))
        ? page
        : [],
    ),
  )

  return [...Map.groupBy(paragraphs, ({ window }) => window)]
    .filter(([{ matter }]) => matter === 'body')
    .flatMap(([window, [first]]) => {
      let before = first!
      return document.blocksOf(window).flatMap((block) => {
        const own = byBlock.get(block)
        if (own) return (before = own)
        const floats = block.type === 'figure' || block.type === 'caption'
        return floats && !hidden.has(block.page) ? floatAfter(before, block) : []
      })
    })
}

export function floatAfter({ window, zone, order }: Paragraph, block: Block): Paragraph {
  return {
    ...{ ...alone(block), marks: block.marks ?? [], block, window, zone, order },
    ...{ label: null, environment: null, sentences: [], next: null, previous: null },
  }
}

function isCredit(text: string): boolean {
  return /^[\P{L}\p{Lu}]+$/u.test(text) && !/\d/.test(text)
}

function mayCaption({ label }: Caption, { type }: Paragraph): boolean {
  if (type === 'code') return label?.unit === 'listing'
  return type === 'figure' || type === 'table'
}

function reachOf({ label }: Caption, { type, block }: Paragraph): number {
  if (!label) return NEAR
  return label.unit === 'figure' && type === 'figure' && block.bbox ? 1 : NEAR_LABEL
}

function between(first: Box, second: Box): number {
  const across = Math.max(0, first[0] - second[2], second[0] - first[2])
  const down = Math.max(0, first[1] - second[3], second[1] - first[3])
  return Math.hypot(across, down)
}

function joined(nearest: Paragraph, bodies: Paragraph[]): Paragraph {
  const boxes = bodies.flatMap(({ block }) => (block.bbox ? [block.bbox] : []))
  return boxes.length > 1
    ? floatAfter(nearest, { ...nearest.block, bbox: enclose(boxes) })
    : nearest
}

function namingFor({ label }: Caption, { type }: Paragraph): Naming {
  if (label) return namingOf(label)
  const kind = type === 'table' ? 'table' : 'figure'
  return { kind, label: '', number: null, name: null, start: 0 }
}
