import { stemsIn } from './fairness.ts'
import type { Idea } from './ideas.ts'
import type { Names } from './mentions.ts'

/** How many passing mentions an idea's definition is worth. */
const WEIGHT_OF_A_DEFINITION = 3
/** In words: how much must be said of an idea before it counts for more than the book's habits. */
const SMOOTHING = 150
const COMMON = { sentences: 20, share: 0.06 }

/**
 * Stands in for a student who has read a source's pages and fills a blank from the words around it.
 * It knows which words go with which idea, as a language model with Dirichlet smoothing.
 */
export class Guesser {
  readonly #known: Names<Idea>
  readonly #sentences: number
  readonly #counts = new Map<string, Map<Idea, number>>()
  readonly #lengths = new Map<Idea, number>()
  readonly #mentions = new Map<Idea, number>()
  readonly #overall = new Map<string, number>()
  #total = 0

  constructor(sentences: Set<string>, known: Names<Idea>) {
    this.#known = known
    this.#sentences = sentences.size
    for (const sentence of sentences) {
      const stems = stemsIn(sentence)
      for (const stem of stems) this.#overall.set(stem, (this.#overall.get(stem) ?? 0) + 1)
      this.#total += stems.size
      for (const idea of this.#ideasIn(sentence)) {
        this.#mentions.set(idea, (this.#mentions.get(idea) ?? 0) + 1)
        this.#learn(idea, stems, 1)
      }
    }
    for (const idea of this.#mentions.keys())
      this.#learn(idea, stemsIn(idea.definition?.text ?? ''), WEIGHT_OF_A_DEFINITION)
  }

  /**
   * How much likelier an idea is than any other to be what a sentence leaves out, as a logarithm for
   * each word. The sentence itself is forgotten first, so a lead shows that the rest of the book bears it out.
   */
  leadOf(idea: Idea, sentence: string): number {
    const stems = stemsIn(sentence)
    const clues = stems.difference(stemsIn(idea.names.join(' ')))
    const named = this.#ideasIn(sentence)

    const evidence = new Map<Idea, number>()
    for (const stem of clues) {
      const expected = (SMOOTHING * (this.#overall.get(stem) ?? 1)) / this.#total
      for (const [other, count] of this.#counts.get(stem) ?? []) {
        const seen = other === idea ? count - 1 : count
        evidence.set(other, (evidence.get(other) ?? 0) + Math.log1p(seen / expected))
      }
    }
    const scoreOf = (one: Idea): number => {
      const length = (this.#lengths.get(one) ?? 0) - (one === idea ? stems.size : 0)
      return (evidence.get(one) ?? 0) - clues.size * Math.log1p(length / SMOOTHING)
    }
    const rivals = [...evidence.keys()].filter((other) => other !== idea && !named.has(other))
    const best = rivals.reduce((most, rival) => Math.max(most, scoreOf(rival)), 0)
    return (scoreOf(idea) - best) / Math.max(1, clues.size)
  }

  /** Whether it is named so often that it is the first guess for any blank. */
  isEverywhere(idea: Idea): boolean {
    const most = Math.max(COMMON.sentences, this.#sentences * COMMON.share)
    return (this.#mentions.get(idea) ?? 0) > most
  }

  #ideasIn(sentence: string): Set<Idea> {
    return new Set(this.#known.in(sentence).map(({ named }) => named))
  }

  #learn(idea: Idea, stems: Set<string>, weight: number): void {
    this.#lengths.set(idea, (this.#lengths.get(idea) ?? 0) + weight * stems.size)
    for (const stem of stems) {
      const counts = this.#counts.get(stem) ?? new Map<Idea, number>()
      this.#counts.set(stem, counts.set(idea, (counts.get(idea) ?? 0) + weight))
    }
  }
}
