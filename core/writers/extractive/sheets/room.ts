import type { Paragraph } from '../../inventory/text/paragraphs.ts'
import { isPicture, isPractice, wholeOf, type Unit } from '../../inventory/units/unit.ts'
import { A_PAGE, type Chapter } from './chapters.ts'

export const MAX_PICTURES = 6
/** Of the chapter's length. */
const SHARE = 0.325
/** Of the chapter's length, what its sheet and its concepts' pages hold between them. */
const HELD = 0.65
/** Of its running text, the least that they hold, however much its definitions and examples take. */
const LEAST_EXPLAINED = 0.45
/** In characters, for the sentences that open a sheet. */
const LEAD = 250

/** In characters that a reader sees: no spaces, and one for each LaTeX command that is a symbol. */
export function shownLengthOf(texts: { text: string }[]): number {
  const shown = (text: string): string =>
    text.replace(/\\[a-z]+(\{)?/gi, (_, opens) => (opens ? '' : 'x')).replace(/[\s${}_^\\]/g, '')
  return texts.reduce((sum, { text }) => sum + shown(text).length, 0)
}

/** How much of `body`, its running text, a chapter's explanations may have. A page or so is kept whole. */
export function roomToExplain({ paragraphs, units }: Chapter, body: Paragraph[]): number {
  const [own, exercises] = [new Set(body), new Set(units.filter(isPractice).flatMap(wholeOf))]
  const setApart = paragraphs.filter(
    (other) => other.zone !== 'skipped' && !own.has(other) && !exercises.has(other),
  )
  const captions = units.filter(isPicture).map(({ head }) => head)
  const left =
    shownLengthOf([...paragraphs, ...captions]) * HELD -
    shownLengthOf([...setApart, ...captions.slice(0, MAX_PICTURES)])
  return Math.max(left, shownLengthOf(body) * LEAST_EXPLAINED, A_PAGE)
}

/** What is left, in characters, of the length that a sheet may show unfolded. */
export class Room {
  #left: number
  /** A third of a very short chapter would not hold its definitions, so they may take more. */
  readonly #grace: number

  /** Every heading and idea of the chapter is named, and so is each of `units`. */
  constructor({ paragraphs, ideas, units: all }: Chapter, units: Unit[]) {
    const titles = [
      ...new Set(paragraphs.filter(({ type }) => type === 'heading').map(({ text }) => text)),
      ...ideas.map(({ name }) => name),
      ...units.flatMap(({ label, name, sequel }) => [label, name, sequel?.label]),
    ]
    const named = shownLengthOf(titles.map((text) => ({ text: text ?? '' })))
    const captions = all.flatMap(({ head }) => (head.type === 'caption' ? head : []))
    this.#left = shownLengthOf([...paragraphs, ...captions]) * SHARE - named - LEAD
    this.#grace = Math.max(0, A_PAGE / 2 - this.#left)
  }

  /** Offers a share of what is left to `use`, which returns how much it took. */
  spend(share: number, use: (offered: number) => number): void {
    this.#left -= use(this.#left * share)
  }

  /** Those of `wanted` that fit in a share of what is left, the first ones first. */
  afford<Item>(wanted: Item[], share: number, textsOf: (item: Item) => { text: string }[]): Item[] {
    const floor = this.#left - (this.#left + this.#grace) * share
    return wanted.filter((item) => {
      const after = this.#left - shownLengthOf(textsOf(item))
      if (after >= floor) this.#left = after
      return after >= floor
    })
  }
}
