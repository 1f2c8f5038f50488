import { spell } from '../../page/glyph.ts'
import type { Features } from './features.ts'
import { type Meaning, meaningOf } from './meaning.ts'
import table from './specimens.json' with { type: 'json' }
import { type Match, Specimens } from './specimens.ts'

/** Distances from a character's specimens. `tests/eval/faults.ts` measures what they let through. */
const DISTANCE = { typical: 0.5, usual: 0.7, sure: 0.8, recognisable: 1.15, foreign: 1.5 }
/** How much nearer another character must be to overrule a claim, or to stand alone. */
const LEAD = { overrules: 0.35, replaces: 0.7, alone: 0.2 }
/** In an odd typeface every glyph is far from its specimens, so a foreign one is this many times further. */
const FOREIGN_IN_FONT = 2.6

/** Characters that are drawn alike. Each is checked as any of its row, and a shape reads as the first. */
const ALIKE = [
  '-‐‑‒',
  '−–',
  '—―',
  '·⋅∙',
  '•●',
  '○◦◯',
  '|∣',
  '‖∥',
  '∗*',
  '∼~',
  '/⁄∕',
  '\\∖',
  "'ʹ",
  '’ʼ',
  '′´',
  '"″',
  '^ˆ',
  ',‚',
  '°˚',
  '⊥⟂',
  '■▪◼∎',
  '□◻☐',
  '▶►▸',
  '◇◊♢⋄',
  '◆♦⧫',
  '★⋆',
  '✓✔',
  'μµ',
  'Δ∆△',
  'ΩΩ',
  'Σ∑',
  'Π∏П',
  'ΓГ',
  'ΦФ',
  'κк',
  '∅Ø',
  '∪⋃',
  '∩⋂',
  '∧⋀',
  '∨⋁',
  '⊕⨁',
  '⊗⨂',
  '⊙⨀',
  '⟨〈',
  '⟩〉',
  '◁⊲',
  '▷⊳',
  'AΑА',
  'BΒВ',
  'CС',
  'EΕЕ',
  'HΗН',
  'IΙІ',
  'KΚК',
  'MΜМ',
  'NΝ',
  'OΟО',
  'PΡР',
  'TΤТ',
  'XΧХ',
  'YΥ',
  'ZΖ',
  'aа',
  'cс',
  'eе',
  'iі',
  'oοо',
  'pр',
  'xх',
  'yу',
].map((row) => [...row])
const ROW_OF = new Map(ALIKE.flatMap((row) => row.map((text) => [text, row])))
/** Fonts draw the one for the other: typewriter quotes curl, and a dash may be any length. */
const STANDS_IN = [
  "'’′´",
  '`‘',
  '"”“',
  '-−–—',
  '·•●∘○',
  '∘°',
  '*★',
  '~˜',
  'εϵ',
  'ιı',
  // Cyrillic italics.
  'дg∂',
  'иu',
  'пn',
  'тm',
  'кk',
  'φϕ',
  'θϑ',
  'ρϱ',
  '∑Σ',
  '<⟨‹',
  '>⟩›',
  '≤⩽',
  '≥⩾',
]

/** An i loses its dot to an f, a geometric r has a square shoulder, and a code font's l a tail. */
const ALSO_DRAWN: Record<string, string> = { i: 'ı', r: 'г', l: 'ι' }

/** Pointers and bullets come in every size, and are like nothing else. */
const SOLID = /[▲▼▶◀■◆★]/
/** A stop has the shape of a bullet, so they are near, though its size is enough to tell it by. */
const STOP = /[.·⋅∙]/

const specimens = new Specimens(table)

export function areAlike(a: string, b: string): boolean {
  return a === b || ROW_OF.get(a)?.includes(b) === true
}

/** A glyph's drawn shape, held against the specimens of each character. */
export class Shape {
  readonly #point: Float32Array
  #ranked: Match[] | undefined

  constructor(features: Features) {
    this.#point = specimens.pointOf(features)
  }

  /** How far it is from the very character. Infinite where there are no specimens. */
  distanceFrom(text: string): number {
    const row = ROW_OF.get(text) ?? [text]
    return Math.min(...row.map((each) => specimens.distance(this.#point, each)))
  }

  /** How far it is from all that a font may rightly draw for a character: a small capital, say, or a raised digit. */
  distanceFromAnyForm(text: string): number {
    if (this.distanceFrom(text) === Infinity) return Infinity
    const isAlphanumeric = /^[\p{L}\p{N}]+$/u.test(text)
    const capital = text.toUpperCase()
    const forms = isAlphanumeric
      ? [
          text,
          capital,
          ...(['script', 'fraktur', 'blackboard'] as const).map((alphabet) =>
            spell({ text, alphabet, piece: null }),
          ),
        ]
      : [text, ...(STANDS_IN.find((row) => row.includes(text)) ?? '')]
    const variants =
      text > 'z' && isAlphanumeric ? (STANDS_IN.find((row) => row.includes(text)) ?? '') : ''
    const all = [...forms, ...variants, ...(ALSO_DRAWN[text] ?? '')].flatMap(
      (form) => ROW_OF.get(form) ?? form,
    )
    return Math.min(...all.map((form) => specimens.distance(this.#point, form, isAlphanumeric)))
  }

  /** Whether it is plainly something else. `oddness` is how far its font's letters are from any specimen. */
  contradicts(text: string, oddness: () => number): boolean {
    const distance = this.distanceFromAnyForm(text)
    if (distance <= DISTANCE.usual || distance === Infinity) return false
    // An empty box is what a font draws when it lacks the character.
    if (this.guess() === '□') return false

    const nearest = this.nearest().distance
    if (nearest < DISTANCE.recognisable && distance - nearest > LEAD.overrules)
      return oddness() < DISTANCE.sure
    return distance > DISTANCE.foreign && distance > oddness() * FOREIGN_IN_FONT
  }

  isTypicalOf(text: string): boolean {
    return this.distanceFrom(text) < DISTANCE.typical
  }

  isSurely(text: string): boolean {
    return this.distanceFrom(text) < DISTANCE.sure
  }

  isUsualFor(text: string): boolean {
    return this.distanceFromAnyForm(text) <= DISTANCE.recognisable
  }

  /** What it is, when it can be only one thing and that is nothing like what was claimed. */
  read(claimed?: string): Meaning | null {
    const { text, distance } = this.nearest()
    const isRival = (other: string): boolean =>
      !areAlike(other, text) && !(STOP.test(other) && areAlike(text, '•'))
    const rival = this.#ranked!.find((other) => isRival(other.text))!
    const isClear =
      distance < (SOLID.test(text) ? DISTANCE.recognisable : DISTANCE.sure) &&
      rival.distance - distance > LEAD.alone &&
      (claimed === undefined || this.distanceFromAnyForm(claimed) - distance > LEAD.replaces)
    return isClear ? meaningOf(ROW_OF.get(text)?.[0] ?? text, false) : null
  }

  /** What it is most like, if it is like anything. */
  guess(): string | null {
    const { text, distance } = this.nearest()
    return distance < DISTANCE.recognisable ? (ROW_OF.get(text)?.[0] ?? text) : null
  }

  nearest(): Match {
    return (this.#ranked ??= specimens.rank(this.#point))[0]!
  }
}
