import { blockquote, callout } from '../../../contributions/pages/markup.ts'
import { escapeMarkdown } from '../../../markdown/escape.ts'
import type { Footnote } from '../../../sources/citations.ts'
import { OMISSION, withWholeFormulas } from '../../../sources/evidence/quotable.ts'
import { findQuotation } from '../../../sources/evidence/quotation.ts'
import { blockAt, quoteMarkdown, quoteOf } from '../../../sources/quoting.ts'
import { sayFor } from '../../content/briefing.ts'
import type { UnitKind } from '../../inventory/text/labels.ts'
import { excerptOf, type Excerpt, type Paragraph } from '../../inventory/text/paragraphs.ts'
import { gapsIn } from '../../inventory/text/passages.ts'
import { unitOf, type Unit } from '../../inventory/units/unit.ts'
import type { WritingRound } from '../../round.ts'
import { shownAsBlock } from './printed.ts'
import { isQuotable } from './quotation.ts'
import { Quoter, quotingOf, type Links } from './quoter.ts'

export const FOLDED: UnitKind[] = ['proof', 'example', 'answer', 'remark']
/** The gate checks every word of a block quotation, so its footnote need only say where it starts. */
const OPENING_WORDS = /^.{1,60}(?:(?=\s)|(?<=\p{Script=Han})|$)/su
const LEFT_OUT = escapeMarkdown(OMISSION)
const LIST_INDENT = '    '

export interface QuotedWhole {
  markdown: string
  citations: Footnote[]
  places: number[]
}

interface QuotedRun extends QuotedWhole {
  /** A link to the first place where something can be neither quoted nor shown. */
  pointer: string
}

/** A unit as a callout under its printed label, with its proof or answer folded inside. */
export function quoteUnit(
  round: WritingRound,
  unit: Unit,
  links?: Links,
  isFolded = FOLDED.includes(unit.kind),
): QuotedWhole {
  const excerpts = unit.paragraphs
    .map((paragraph) => excerptOf(paragraph, paragraph === unit.head ? unit.start : 0))
    .filter(
      ({ paragraph, text }) =>
        text !== '' || paragraph !== unit.head || paragraph.type === 'figure',
    )
  const own = quoteRun(round, excerpts, links, unit.label === unit.head.block.marker)
  const sequel = unit.sequel && quoteUnit(round, unit.sequel, links)

  const title = [titleOf(round, unit), own.pointer].filter(Boolean).join(' · ')
  const head = `[!quote]${isFolded ? '-' : ''} ${title}`
  return {
    markdown: callout(head, [own.markdown, sequel?.markdown].filter(Boolean).join('\n\n')),
    citations: [...own.citations, ...(sequel?.citations ?? [])],
    places: [...own.places, ...(sequel?.places ?? [])],
  }
}

/** Excerpts of any length as one block quotation. */
export function quoteWhole(round: WritingRound, excerpts: Excerpt[], links?: Links): QuotedWhole {
  const isOneParagraph = excerpts.every(({ paragraph }) => paragraph === excerpts[0]!.paragraph)
  const { markdown, pointer, ...cited } = quoteRun(round, excerpts, links, isOneParagraph)
  return { ...cited, markdown: [blockquote(markdown), pointer].filter(Boolean).join('\n\n') }
}

/** With no `label`, it is shown under the heading that it has in the source. */
export function unlabelled([head, ...rest]: Paragraph[], label = ''): Unit {
  const naming = { kind: 'remark', label, number: null, name: null, start: 0 } as const
  return unitOf(naming, head!, [head!, ...rest])
}

function titleOf(round: WritingRound, { label, name, head, kind }: Unit): string {
  const { document, layout } = quotingOf(round)
  const place = document.placeOf(head.block)
  if (label === '' && (kind === 'figure' || kind === 'table')) return sayFor(document)(`a_${kind}`)
  if (label === '' || kind === 'answer') {
    const where = escapeMarkdown(head.block.heading_path.at(-1) ?? document.source.title)
    return /\p{L}/u.test(label) ? escapeMarkdown(label) : `${where} ${escapeMarkdown(label)}`.trim()
  }
  if (name === null) return escapeMarkdown(label)

  const start = head.text.indexOf(name, label.length)
  const words = quoteOf(layout, document, head, { start, end: start + name.length })
  return `${escapeMarkdown(label)} (${quoteMarkdown(document, place, words)})`
}

/** One citation for each page that it runs over, after the last of that page's paragraphs. */
function quoteRun(
  round: WritingRound,
  excerpts: Excerpt[],
  links: Links | undefined,
  hidesFirstMarker: boolean,
): QuotedRun {
  const quoter = new Quoter(round, links)
  const pieces = excerpts.flatMap((excerpt) => inQuotablePieces(round, excerpt))
  const placeOf = ({ paragraph, start }: Excerpt): number =>
    round.document.placeOf(blockAt(paragraph, start))

  const quoted: QuotedRun = { markdown: '', citations: [], places: [], pointer: '' }
  const leads = leadsOf(pieces, hidesFirstMarker)
  let onPage: Excerpt[] = []
  for (const [at, excerpt] of pieces.entries()) {
    const [place, next] = [placeOf(excerpt), pieces[at + 1]]
    const asBlock = shownAsBlock(round, excerpt.paragraph)
    const shown = asBlock ?? quoter.show(excerpt)
    quoted.markdown += leads[at] + shown
    if (asBlock === null ? quoter.leavesOut(excerpt) : asBlock.includes(LEFT_OUT))
      quoted.pointer ||= round.linkTo(place)

    onPage.push(excerpt)
    const isBroken = next?.paragraph === excerpt.paragraph && next.start === excerpt.end
    if (next && placeOf(next) === place && !isBroken) continue
    const citation = citationFor(round, place, onPage)
    onPage = []
    if (!citation) continue
    quoted.markdown += `${shown.includes('\n') ? '\n\n' : ''}[^${citation.id}]`
    quoted.citations.push(citation)
    quoted.places.push(place)
  }
  return quoted
}

/** What stands before each excerpt: a break, a list's marker, or the sign that words were skipped. */
function leadsOf(excerpts: Excerpt[], hidesFirstMarker: boolean): string[] {
  /** The levels of the items that enclose the next one. */
  let open: number[] = []
  return excerpts.map(({ paragraph, start }, at) => {
    const before = excerpts[at - 1]
    if (before?.paragraph === paragraph)
      return paragraph.text.slice(before.end, start).trim() === '' ? ' ' : ` ${LEFT_OUT} `

    const isItem = paragraph.type === 'list' && !(hidesFirstMarker && at === 0)
    const joint = !before ? '' : isItem && open.length > 0 ? '\n' : '\n\n'
    const { level = 1 } = paragraph.block
    open = isItem ? [...open.filter((outer) => outer < level), level] : []
    return isItem ? joint + LIST_INDENT.repeat(open.length - 1) + markerOf(paragraph) : joint
  })
}

/** A paragraph that a sidebar interrupts is not one stretch of the source. */
function inQuotablePieces(round: WritingRound, excerpt: Excerpt): Excerpt[] {
  const { paragraph, start, end } = excerpt
  const cuts = paragraph.pieces.map((piece) => piece.start).filter((at) => start < at && at < end)
  if (cuts.length === 0 || paragraph.type === 'code' || isQuotable([excerpt], quotingOf(round)))
    return [excerpt]
  return [start, ...cuts].map((from, at) => excerptOf(paragraph, from, cuts[at] ?? end))
}

/** A lettered or bracketed marker is kept as text, so that "(b)" still names its item. */
function markerOf({ block: { marker = '' } }: Paragraph): string {
  if (/^\d{1,9}[.)]$/.test(marker)) return `${marker} `
  return /[\p{L}\p{N}]/u.test(marker) ? `- ${escapeMarkdown(marker)} ` : '- '
}

function citationFor(round: WritingRound, place: number, excerpts: Excerpt[]): Footnote | null {
  const { document, layout } = quotingOf(round)
  for (const excerpt of excerpts) {
    const { paragraph, start } = excerpt
    if (paragraph.type === 'figure' || paragraph.type === 'table') continue
    const clear = excerpt.text.slice(0, (gapsIn(excerpt)[0]?.start ?? excerpt.end) - start)
    const length = OPENING_WORDS.exec(clear)?.[0].length ?? 0
    const span = withWholeFormulas(paragraph, { start, end: start + length })
    const words = length > 0 ? quoteOf(layout, document, paragraph, span).trim() : ''
    if (findQuotation(document, place, words)) return round.cite(place, words)
  }
  return round.hasImage(place) ? round.cite(place, null) : null
}
