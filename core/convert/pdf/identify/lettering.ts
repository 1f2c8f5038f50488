import type { Alphabet } from '../../page/font.ts'
import { spell } from '../../page/glyph.ts'
import type { Meaning } from './meaning.ts'
import type { Shape } from './shape.ts'

/** How a Latin letter is drawn. */
export interface Lettering {
  /** It is as the plain letter is in most typefaces. */
  isPlain: boolean
  /** The alphabet that it is most like. Only capitals have specimens in any but the plain one. */
  alphabet: Alphabet | null
  /** It can be of no other. */
  isClear: boolean
}

/** Nine letters in ten of a plain typeface are nearer than this, and no capital of another alphabet. */
const PLAIN_DISTANCE = 0.75
/** How much nearer than the plain letter another alphabet must be, to be likely and to be clear. */
const LEAD = { likely: 0.15, clear: 0.4 }
const ALPHABETS = ['script', 'fraktur', 'blackboard'] as const

export function letteringOf({ text, alphabet }: Meaning, shape: Shape): Lettering | undefined {
  if (alphabet || !/^[A-Za-z]$/.test(text)) return undefined
  const plain = shape.distanceFrom(text)
  if (plain < PLAIN_DISTANCE) return { isPlain: true, alphabet: null, isClear: true }

  const [first, second] = ALPHABETS.map((alphabet) => ({
    alphabet,
    distance: shape.distanceFrom(spell({ text, alphabet, piece: null })),
  })).sort((a, b) => a.distance - b.distance)
  return {
    isPlain: false,
    alphabet: plain - first!.distance > LEAD.likely ? first!.alphabet : null,
    isClear: Math.min(plain, second!.distance) - first!.distance > LEAD.clear,
  }
}

/** A plain typeface has an odd letter or two, and a script or Fraktur one a few that look plain. */
export function arePlain(letters: Lettering[]): boolean {
  return letters.filter(({ isPlain }) => isPlain).length * 2 > letters.length
}
