import type { Language } from '../../inventory/language.ts'
import type { Paragraph } from '../../inventory/text/paragraphs.ts'

const STEM_LETTERS = 6

export type Stems = Set<string>

/** The words of a source's prose, and how few of its paragraphs have each. */
export class Vocabulary {
  readonly #language: Language
  readonly #spread: Map<string, number>
  readonly #paragraphs: number
  readonly #rarities = new WeakMap<Stems, { stems: string[]; rarities: number[]; all: number }>()

  constructor(paragraphs: Paragraph[], language: Language) {
    this.#language = language
    const prose = paragraphs.filter(({ sentences }) => sentences.length > 0)
    this.#paragraphs = prose.length
    this.#spread = tally(prose.map(({ text }) => this.stemsOf(text)))
  }

  stemsOf(text: string): Stems {
    const prose = text.replace(/\$+[^$]*\$+/g, ' ').toLowerCase()
    const words = (prose.match(/[^\P{L}\p{Script=Han}]{3,}/gu) ?? [])
      .filter((word) => !this.#language.functionWords.has(word))
      .map(stemOf)
    const pairs = [...prose.matchAll(/(?=(\p{Script=Han}{2}))/gu)].map(([, pair]) => pair!)
    return new Set([...words, ...pairs])
  }

  /** Its pairs of words that stand together, as those of a term do. */
  phrasesOf(text: string): Stems {
    const pairs = [...text.toLowerCase().matchAll(/(?<!\p{L})(?=(\p{L}{3,})[ -](\p{L}{3,}))/gu)]
    return new Set(
      pairs
        .map(([, ...words]) => words)
        .filter((words) => !words.some((word) => this.#language.functionWords.has(word)))
        .map((words) => words.map(stemOf).join(' ')),
    )
  }

  /** The share of `stems` that `others` has too, where a rare word counts for more. */
  shareIn(stems: Stems, others: Pick<Stems, 'has'>): number {
    // The same set is held against many others. One that has grown is weighed again.
    let weighed = this.#rarities.get(stems)
    if (weighed?.stems.length !== stems.size) {
      const rarities = [...stems].map((stem) => this.#rarityOf(stem))
      weighed = { stems: [...stems], rarities, all: rarities.reduce((sum, one) => sum + one, 0) }
      this.#rarities.set(stems, weighed)
    }
    let shared = 0
    for (let at = 0; at < stems.size; at++)
      if (others.has(weighed.stems[at]!)) shared += weighed.rarities[at]!
    return shared / (weighed.all || 1)
  }

  /** How many they are, where a rare word counts for more. */
  weightOf(stems: Stems): number {
    return stems.values().reduce((sum, stem) => sum + this.#rarityOf(stem), 0)
  }

  #rarityOf(stem: string): number {
    return Math.log(1 + this.#paragraphs / (this.#spread.get(stem) ?? 1))
  }
}

function stemOf(word: string): string {
  return word.replace(/s$/, '').slice(0, STEM_LETTERS)
}

/** How many of the texts have each stem. */
export function tally(texts: Stems[]): Map<string, number> {
  const counts = new Map<string, number>()
  for (const stems of texts) for (const stem of stems) counts.set(stem, (counts.get(stem) ?? 0) + 1)
  return counts
}
