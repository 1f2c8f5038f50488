import type { VaultPath } from '../../../contract/brands.ts'
import { linkTo } from '../../../contributions/pages/markup.ts'
import { quoteMarkdown } from '../../../sources/quoting.ts'
import type { Concept } from '../../inventory/idea.ts'
import { excerptOf } from '../../inventory/text/paragraphs.ts'
import type { Excerpt, Paragraph } from '../../inventory/text/paragraphs.ts'
import type { Passage } from '../../inventory/text/passages.ts'
import { isPicture, type Unit } from '../../inventory/units/unit.ts'
import type { Stretch } from '../explaining/owners.ts'
import type { Shown } from '../explaining/steps.ts'
import { trimmed } from '../explaining/teaching.ts'
import { lengthOf } from '../sheets/chapters.ts'
import { sharesWords } from '../sheets/ideas.ts'
import { plainTitle } from '../sheets/outline.ts'
import type { Selecting } from '../sheets/selecting.ts'
import type { Composing } from './concept-page.ts'
import type { Links } from './quoter.ts'
import { quoteUnit, quoteWhole, unlabelled, type QuotedWhole } from './unit-quote.ts'

/** In characters. Steps that follow each other are one quotation while it is no longer. */
const A_QUOTATION = 1300
const MAX_PICTURES = 3

/** How a concept works, as its page shows it. */
export interface Explanation {
  parts: QuotedWhole[]
  /** What those quote, and the figures and tables among them. */
  excerpts: Excerpt[]
  pictures: Unit[]
}

/** Sets out the stretches that each concept was given, under the source's own headings. */
export class Explanations {
  readonly #composing: Composing
  readonly #selecting: Selecting
  readonly #stretches: Map<Concept | null, Stretch[]>
  readonly #owners = new Map<Paragraph, Concept | null>()

  constructor(composing: Composing, selecting: Selecting, stretches: Stretch[]) {
    this.#composing = composing
    this.#selecting = selecting
    this.#stretches = Map.groupBy(stretches, ({ owner }) => owner)
    for (const { steps, owner } of stretches)
      for (const own of steps.flatMap(({ paragraphs }) => paragraphs)) this.#owners.set(own, owner)
  }

  of(concept: Concept): Explanation {
    const links = this.#linkingOnce(concept)
    const explanation: Explanation = { parts: [], excerpts: [], pictures: [] }

    let above: Paragraph | null = null
    for (const stretch of this.#stretches.get(concept) ?? []) {
      const isFirst = explanation.parts.length === 0
      const quotations = this.#quotationsOf(stretch, concept, isFirst)
      if (quotations.length === 0) continue
      const { heading } = stretch
      if (heading && heading !== above && !(isFirst && isOwnHeading(heading, concept)))
        explanation.parts.push(this.#heading(heading))
      above = heading
      for (const shown of quotations) this.#add(explanation, shown, links)
    }
    explanation.parts.push(...this.#pointerFrom(concept))
    return explanation
  }

  /** A link to the page that has the paragraph which brings a concept in, if that is another's. */
  #pointerFrom(concept: Concept): QuotedWhole[] {
    const { say, paths } = this.#composing
    const owner = this.#owners.get(concept.home)
    if (!owner || paths.get(owner) === paths.get(concept)) return []
    const link = linkTo({ path: paths.get(owner)!, title: owner.name })
    return [{ markdown: say('explained_with', { concept: link }), citations: [], places: [] }]
  }

  /** What the page opens with is not said again, where the text can do without it. */
  #quotationsOf({ steps }: Stretch, { definition }: Concept, isFirst: boolean): Shown[] {
    const opening = [definition.passage, ...(definition.backing ?? [])].flat()
    const isSaid = (excerpt: Excerpt): boolean => sharesWords([excerpt], opening)
    const quotations: Shown[] = []
    for (const { excerpts: whole, folded, skipped } of steps) {
      const last = quotations.at(-1)
      const followsOpening = isFirst && !last
      const rest = trimmed(whole, isSaid, followsOpening ? undefined : this.#selecting)
      const excerpts = rest ?? (folded.length > 0 ? ([...whole] as Passage) : null)
      if (!excerpts) continue
      if (last && joins(last, { excerpts, folded })) {
        last.excerpts.push(...excerpts)
        Object.assign(last, { folded, skipped })
      } else quotations.push({ excerpts, folded, skipped })
    }
    return quotations
  }

  /** A figure or a table follows the words that speak of it. */
  #add(explanation: Explanation, shown: Shown, links: Links): void {
    const { round } = this.#composing
    const { excerpts, folded } = shown
    const { parts, pictures } = explanation
    const quoted = quoteShown(this.#composing, shown, links)
    explanation.excerpts.push(...excerpts, ...folded.map((own) => excerptOf(own)))

    for (const { unit } of excerpts.flatMap((own) => this.#selecting.references.in(own))) {
      if (!isPicture(unit) || pictures.includes(unit) || pictures.length === MAX_PICTURES) continue
      pictures.push(unit)
      if (!excerpts.some(({ paragraph }) => unit.paragraphs.includes(paragraph)))
        quoted.push(quoteUnit(round, unit, links))
    }
    parts.push(...quoted.filter(({ citations }) => citations.length > 0))
  }

  #heading({ block }: Paragraph): QuotedWhole {
    const { document } = this.#composing.reading
    const title = quoteMarkdown(document, document.placeOf(block), plainTitle(block))
    return { markdown: `### ${title}`, citations: [], places: [] }
  }

  /** Another concept is a link only where the explanation first names it. */
  #linkingOnce(concept: Concept): Links {
    const { linker, paths } = this.#composing
    const linked = new Set<VaultPath>()
    return {
      from: paths.get(concept)!,
      linker: {
        mentionsIn: (excerpt) =>
          linker.mentionsIn(excerpt).filter(({ value }) => linked.size < linked.add(value).size),
      },
    }
  }
}

/** Its long code is folded after it, or else a link leads to that in the source. */
export function quoteShown(
  { round, say }: Pick<Composing, 'round' | 'say'>,
  { excerpts, folded, skipped }: Shown,
  links: Links,
): QuotedWhole[] {
  const quoted = quoteWhole(round, excerpts, links)
  if (folded.length > 0)
    return [quoted, quoteUnit(round, unlabelled(folded, say('a_example')), links)]
  if (!skipped) return [quoted]
  const place = round.linkTo(round.document.placeOf(skipped.block))
  return [{ ...quoted, markdown: `${quoted.markdown}\n\n${say('see_code', { place })}` }]
}

/** The one that it is brought in under, or the chapter's title. */
function isOwnHeading({ block }: Paragraph, { home }: Concept): boolean {
  return block.level === 1 || (block.section === home.block.section && !block.aside)
}

function joins({ excerpts, folded }: Shown, next: Shown): boolean {
  const [{ paragraph, end }, [first]] = [excerpts.at(-1)!, next.excerpts]
  const isUnbroken =
    paragraph.next === first.paragraph &&
    paragraph.text.slice(end).trim() === '' &&
    first.start === 0
  return (
    isUnbroken && folded.length === 0 && lengthOf([...excerpts, ...next.excerpts]) <= A_QUOTATION
  )
}
