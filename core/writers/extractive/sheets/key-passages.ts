import { overlaps } from '../../../contract/document.ts'
import type { Excerpt, Paragraph } from '../../inventory/text/paragraphs.ts'
import { hasFormula, type Point } from './points.ts'
import { shownLengthOf } from './room.ts'
import type { Weighed } from './selecting.ts'
import type { Stems, Vocabulary } from './vocabulary.ts'

/** In characters. A point is one fact however short, so a short one is worth more for its room. */
const A_FACT = 60
/** Folded code takes no room but for its title. It counts for some, so that it is not taken lightly. */
const FOLDED_SHARE = 0.5
/** Room is left empty rather than filled with what is worth less. */
const LEAST_WORTH = 0.25
/** By these a passage's worth is multiplied. */
const FIRST_OF_PARAGRAPH = 1.25
const OPENS_PARAGRAPH = 1.3
const ON_CONCEPT_PAGE = { opening: 0.3, explanation: 0.75 }
/** A point adds all of its worth while no other has more than the first of its words, and none from the second. */
const REPEATS = { from: 0.35, to: 0.85 }

interface Standing {
  stems: Stems
  worth: number
  cost: number
  /** The most of its words that any one sentence on the sheet has. */
  repeated: number
}

/** Picks what teaches the most of a chapter in the least room, each passage with all that it needs. */
export class KeyPassages {
  readonly picked: Point[] = []
  readonly #vocabulary: Vocabulary
  /** The points that are not on the sheet. */
  readonly #left: Map<Point, Standing>
  readonly #paragraphs = new Set<Paragraph>()
  #wholes: Point[][]

  constructor(
    { points, worthOf }: Weighed,
    vocabulary: Vocabulary,
    placeOf: (sentence: Excerpt) => keyof typeof ON_CONCEPT_PAGE | null,
  ) {
    this.#vocabulary = vocabulary
    this.#left = new Map(
      points.map((point) => {
        const [sentence] = point.passage
        const place = hasFormula(point) ? null : placeOf(sentence)
        // A page's opening stands beside its name, and is a passage only for the sake of another.
        const isIdle = place === 'opening' && point.needs.length === 0
        const share = isIdle ? 0 : place ? ON_CONCEPT_PAGE[place] : 1
        const size = shownLengthOf(point.passage)
        const standing = {
          stems: this.#vocabulary.stemsOf(sentence.text),
          worth: worthOf(sentence) * share * (size + A_FACT),
          cost: size + shownLengthOf(point.folded) * FOLDED_SHARE,
          repeated: 0,
        }
        return [point, standing]
      }),
    )
    this.#wholes = points
      .map((point) => withNeeds([point]))
      .filter((whole) => whole.every(({ isSound }) => isSound))
  }

  /** Takes note of what the sheet shows in another way, so that no passage repeats it. */
  show(excerpts: Excerpt[]): void {
    const shown = new Set(
      excerpts.flatMap((own) => own.paragraph.sentences.filter((other) => overlaps(own, other))),
    )
    for (const { text } of shown) this.#say(this.#vocabulary.stemsOf(text))
    this.#wholes = this.#wholes.filter((whole) =>
      whole.every(({ passage }) => !shown.has(passage[0])),
    )
  }

  /** Adds to `picked` for as long as anything fits in `room`, and returns what that took. */
  fill(room: number, isWanted: (point: Point) => boolean = () => true): number {
    let used = 0
    for (;;) {
      const best = this.#best(room - used, isWanted)
      if (best.length === 0) return used
      for (const point of best) {
        const { cost, stems } = this.#left.get(point)!
        used += cost
        this.#left.delete(point)
        this.picked.push(point)
        this.#paragraphs.add(point.passage[0].paragraph)
        this.#say(stems)
      }
    }
  }

  #best(room: number, isWanted: (point: Point) => boolean): Point[] {
    let best = { points: [] as Point[], score: LEAST_WORTH }
    for (const whole of this.#wholes) {
      const points = whole.filter((point) => this.#left.has(point))
      if (!points.some(isWanted)) continue
      let [worth, cost] = [0, 0]
      for (const point of points) {
        const own = this.#left.get(point)!
        const isNew = (REPEATS.to - own.repeated) / (REPEATS.to - REPEATS.from)
        worth += own.worth * (point.passage.length > 1 ? 1 : Math.max(0, Math.min(1, isNew)))
        cost += own.cost
      }
      if (cost === 0 || cost > room) continue
      const spread = this.#paragraphs.has(points[0]!.passage[0].paragraph) ? 1 : FIRST_OF_PARAGRAPH
      const opens = points.some(({ passage: [own] }) => own === own.paragraph.sentences[0])
      const score = (worth / (cost + A_FACT / 2)) * spread * (opens ? OPENS_PARAGRAPH : 1)
      if (score > best.score) best = { points, score }
    }
    return best.points
  }

  #say(stems: Stems): void {
    for (const own of this.#left.values())
      own.repeated = Math.max(own.repeated, this.#vocabulary.shareIn(own.stems, stems))
  }
}

function withNeeds(points: Point[]): Point[] {
  const all = new Set(points)
  for (const { needs } of all) for (const needed of needs) all.add(needed)
  return [...all]
}
