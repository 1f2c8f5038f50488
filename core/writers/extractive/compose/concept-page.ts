import type { PagePart } from '../../../concepts/splice.ts'
import type { VaultPath } from '../../../contract/brands.ts'
import { escapeMarkdown } from '../../../markdown/escape.ts'
import { blockquote, callout, linkTo, selfTest } from '../../../contributions/pages/markup.ts'
import type { Say } from '../../../contributions/pages/wording.ts'
import { OMISSION } from '../../../sources/evidence/quotable.ts'
import { quoteMarkdown } from '../../../sources/quoting.ts'
import type { WritingRound } from '../../round.ts'
import { PLAIN } from '../../inventory/definitions.ts'
import { stopsInItsList } from '../../inventory/environments.ts'
import type { Concept, Definition } from '../../inventory/idea.ts'
import type { Proposition } from '../../inventory/names/labelled.ts'
import { readsWell, type Passage } from '../../inventory/text/passages.ts'
import { excerptOf } from '../../inventory/text/paragraphs.ts'
import { wholeOf, type Unit } from '../../inventory/units/unit.ts'
import type { Explanation } from './explanations.ts'
import type { Illustrations } from './illustrations.ts'
import type { Linker } from './linker.ts'
import type { QuotedReading } from './quotation.ts'
import { Quoter, type Links, type Quoted } from './quoter.ts'
import type { Connections } from './relations.ts'
import { instanceOf, remarksOn } from './remarks.ts'
import { quoteUnit } from './unit-quote.ts'

export interface Composing {
  round: WritingRound
  reading: QuotedReading
  say: Say
  linker: Linker
  paths: Map<Concept, VaultPath>
}

export interface PagePlan {
  concept: Concept
  /** Its `canonical_id`. */
  id: string
  path: VaultPath
  propositions: Proposition[]
  /** A concept that is easily mistaken for it. */
  sibling: Concept | undefined
  /** The block id that its card takes over from an earlier draft's. */
  card: string | undefined
  explanation: Explanation
  illustrations: Illustrations
  connections: Connections
}

type Body = Omit<PagePart, 'heading'>

/** What one source contributes to a concept's page, and the places that it cites. */
export class ConceptPage {
  readonly places: number[] = []
  readonly #round: WritingRound
  readonly #reading: QuotedReading
  readonly #say: Say
  readonly #plan: PagePlan
  readonly #paths: Composing['paths']
  readonly #links: Links
  readonly #quoter: Quoter
  readonly #source: string

  constructor({ round, reading, say, linker, paths }: Composing, plan: PagePlan) {
    this.#round = round
    this.#reading = reading
    this.#say = say
    this.#plan = plan
    this.#paths = paths
    this.#links = { linker, from: plan.path }
    this.#quoter = new Quoter(round, this.#links)
    this.#source = escapeMarkdown(round.document.source.title)
  }

  /** The heading for what follows its definition. */
  get sequel(): string {
    return this.#say('more', { source: this.#round.document.source.title })
  }

  parts(): PagePart[] {
    const { concept, propositions, explanation, illustrations } = this.#plan
    const { backing = [] } = concept.definition
    const hasExample = explanation.parts.length > 0 || illustrations.examples.length > 0
    const instance = hasExample ? [] : instanceOf(concept, this.#reading)
    const displays = illustrations.displays.filter((unit) => !explanation.pictures.includes(unit))
    const worked = illustrations.examples.flatMap(wholeOf).map((each): Passage => [excerptOf(each)])
    const stated = propositions.map(({ passage }) => passage[0].paragraph)
    const results = illustrations.results
      .filter(({ paragraphs }) => !paragraphs.some((paragraph) => stated.includes(paragraph)))
      .map((unit) => ({ ...unit, sequel: null }))
    const under = (heading: string | null, bodies: Body[]): PagePart[] =>
      bodies.map((body) => ({ heading, ...body }))

    return [
      ...under(null, [this.#definition(), ...backing.map((passage) => this.#explanation(passage))]),
      ...under(this.sequel, this.#howItWorks([...backing, ...instance, ...worked])),
      ...under(this.#say('propositions'), [
        ...propositions.map((proposition) => this.#proposition(proposition)),
        ...this.#units(results),
      ]),
      ...under(this.#say('displays'), this.#units(displays)),
      ...under(this.#say('examples'), [
        ...this.#units(illustrations.examples),
        ...instance.map((passage) => this.#explanation(passage)),
      ]),
      ...under(this.#say('connections'), this.#connections()),
      ...under(this.#say('self_test'), [...this.#recall(), ...this.#contrast()]),
    ]
  }

  #definition(): Body {
    const { name, definition } = this.#plan.concept
    const { kind, passage, term, score } = definition
    if (kind === 'result') return this.#proposition({ name, passage })

    const quoted = this.#quote(withItsCutShown(passage), term)
    const phrase = kind === 'slide' ? 'quoted_slide' : score >= PLAIN ? 'definition' : 'requested'
    const title = this.#say(phrase, { source: this.#source })
    const rest = stopsInItsList(definition, this.#reading) ? `\n\n${escapeMarkdown(OMISSION)}` : ''
    return this.#withGaps(callout(`[!quote] ${title}`, quoted.markdown + rest), quoted)
  }

  #howItWorks(taken: Passage[]): Body[] {
    const { concept, explanation } = this.#plan
    const told = explanation.excerpts.map((excerpt): Passage => [excerpt])
    const isExplained = explanation.parts.length > 0
    const remarks = remarksOn(concept, this.#reading, [...taken, ...told], isExplained)
    this.places.push(...explanation.parts.flatMap(({ places }) => places))
    return [
      ...remarks.map((passage) => this.#explanation(passage)),
      ...explanation.parts.map(({ markdown, citations }) => ({ markdown, citations })),
    ]
  }

  #explanation(passage: Passage): Body {
    const quoted = this.#quote(passage)
    return this.#withGaps(blockquote(quoted.markdown), quoted)
  }

  #proposition({ name, passage }: Proposition): Body {
    const quoted = this.#quote(passage)
    const head = this.#say('proposition', {
      name: quoteMarkdown(this.#round.document, quoted.place, name),
    })
    const mark = `[^${quoted.citation.id}]`
    if (!readsWell(passage) && quoted.gapPlace !== null && this.#round.hasImage(quoted.gapPlace)) {
      const { id, definition } = this.#round.cite(quoted.gapPlace, null)
      const pointer = this.#say('only_original', { place: this.#round.linkTo(quoted.gapPlace) })
      return { markdown: `${head}${pointer}[^${id}]`, citations: [{ id, definition }] }
    }

    const isOneLine = !quoted.markdown.includes('\n')
    const markdown = isOneLine
      ? `${head}“${quoted.markdown.slice(0, -mark.length)}”${mark}`
      : `${head}${this.#say('statement', { source: this.#source })}${mark}\n\n${blockquote(quoted.markdown)}`
    return this.#withGaps(markdown, quoted)
  }

  #units(units: Unit[]): Body[] {
    return units.flatMap((unit) => {
      const { markdown, citations, places } = quoteUnit(this.#round, unit, this.#links)
      this.places.push(...places)
      return citations.length > 0 ? { markdown, citations } : []
    })
  }

  #connections(): Body[] {
    const { restsOn, usedBy } = this.#plan.connections
    const sentence = (phrase: 'builds_on' | 'used_by', concepts: Concept[]): Body[] => {
      const links = concepts.map((each) =>
        linkTo({ path: this.#paths.get(each)!, title: each.name }),
      )
      const markdown = this.#say(phrase, { concepts: links.join(this.#say('separator')) })
      return links.length > 0 ? [{ markdown, citations: [] }] : []
    }
    return [...sentence('builds_on', restsOn), ...sentence('used_by', usedBy)]
  }

  #recall(): Body[] {
    const { concept, id } = this.#plan
    const { definition } = concept
    const phrase =
      ({ result: 'ask_statement', slide: 'ask_slide' } as const)[
        definition.kind as 'result' | 'slide'
      ] ?? 'ask_meaning'
    const question = this.#say(phrase, { name: escapeMarkdown(concept.name) })
    return [this.#card([id], question, [definition], this.#plan.card)]
  }

  #contrast(): Body[] {
    const { concept, sibling, id } = this.#plan
    if (!sibling) return []

    const names = { name: escapeMarkdown(concept.name), other: escapeMarkdown(sibling.name) }
    const question = this.#say('ask_contrast', names)
    return [this.#card([id, 'contrast'], question, [concept.definition, sibling.definition])]
  }

  #card(identity: string[], question: string, definitions: Definition[], block?: string): Body {
    const quoter = new Quoter(this.#round)
    // "Equation (4.2) is the divergence theorem" is no answer without that equation.
    const quotes = definitions
      .flatMap(({ passage, backing = [] }) => [
        passage,
        ...backing.filter(([{ paragraph }]) => paragraph.type === 'formula'),
      ])
      .map((passage) => quoter.quote(passage))
    const answers = new Set(
      quotes.map((quoted) => {
        const shown = this.#withReadings(quoted.markdown, quoted)
        return quoted.gapPlace === null
          ? shown
          : `${shown}\n\n${this.#round.linkTo(quoted.gapPlace)}`
      }),
    )
    const card = {
      identity: [...identity, this.#round.order.source],
      block,
      question,
      answer: [...answers].join('\n\n'),
    }
    return {
      markdown: selfTest(card, this.#say),
      citations: quotes.map(({ citation }) => citation),
    }
  }

  #quote(passage: Passage, term: Definition['term'] = null): Quoted {
    const quoted = this.#quoter.quote(passage, term)
    this.places.push(quoted.place)
    return quoted
  }

  #withReadings(markdown: string, { unchecked, citation }: Quoted): string {
    if (unchecked.length === 0) return markdown
    return `${markdown}\n\n${this.#say('unchecked')}[^${citation.id}] ${unchecked.join(' ')}`
  }

  /** Notation is never passed off as text: where it has no crop, its page is cited instead. */
  #withGaps(quotation: string, quoted: Quoted): Body {
    const { citation, gapPlace } = quoted
    const markdown = this.#withReadings(quotation, quoted)
    if (gapPlace === null) return { markdown, citations: [citation] }

    const visual = this.#round.cite(gapPlace, null)
    const note = this.#say('see_original', { place: this.#round.linkTo(gapPlace) })
    if (!this.#round.hasImage(gapPlace))
      return { markdown: `${markdown}\n\n${note}`, citations: [citation] }
    return { markdown: `${markdown}\n\n${note}[^${visual.id}]`, citations: [citation, visual] }
  }
}

/** Without the mark, a sentence that has lost its "However," reads as a broken one. */
function withItsCutShown([first, ...rest]: Passage): Passage {
  const { paragraph, start, text } = first
  const isCut =
    /^\p{Ll}/u.test(text) && paragraph.sentences.some((own) => own.start < start && start < own.end)
  return [{ ...first, followsGap: isCut }, ...rest]
}
