import type { Features } from './features.ts'
import type { Meaning } from './meaning.ts'
import type { Shape } from './shape.ts'

/** In ems. Small letters are lower than this, and their ascenders higher. */
const ASCENDS = 0.59
/** The left side of a letter is looked at in this many places, from its foot to its head. */
const HEIGHTS = 15
/** As a share of the letter's width. */
const LEAST_NOTCH = 0.06
/** In ems. A ring or a star that is an operator is narrower than the figure of that name. */
const WIDEST_OPERATOR = { ring: 0.48, star: 0.7 }
const SECOND_FORMS: Record<string, string> = { θ: 'ϑ', π: 'ϖ', ρ: 'ϱ' }

/** A name such as `pi.alt` says that it is some other form of the letter, and the shape says which. */
export function variantNamed(
  named: Meaning | null,
  name: string,
  shape: Shape | null,
): Meaning | null {
  const second = named && name.includes('.') && SECOND_FORMS[named.text]
  return second && shape && shape.distanceFrom(second) < shape.distanceFrom(named.text)
    ? { ...named, text: second }
    : named
}

/**
 * Of ε and ϵ, or φ and ϕ, the one that is drawn. Their names are swapped from one family to the next,
 * and the two of a pair differ in one stroke, which counts for little in a whole shape. Rings
 * and stars differ only in size.
 */
export function variantDrawn(text: string, features: Features): string {
  if (text === 'ε' || text === 'ϵ') return isNotched(features) ? 'ε' : 'ϵ'
  if (text === 'φ' || text === 'ϕ') return features.ink.top > ASCENDS ? 'ϕ' : 'φ'
  if (text === '○' && features.ink.width < WIDEST_OPERATOR.ring) return '∘'
  if (text === '★' && features.ink.width < WIDEST_OPERATOR.star) return '⋆'
  return text
}

/** Whether its left side goes in between two bowls, at any slant. */
function isNotched({ ink, outline }: Features): boolean {
  const side = Array.from({ length: HEIGHTS }, (_, at) =>
    leftmostAt(outline, ink.bottom + ((ink.top - ink.bottom) * (at + 1)) / (HEIGHTS + 1)),
  )
  return side.some((x, at) =>
    side.slice(0, at).some((lower, below) =>
      side.slice(at + 1).some((upper, above) => {
        const chord = lower + ((upper - lower) * (at - below)) / (at - below + above + 1)
        return x - chord > LEAST_NOTCH * ink.width
      }),
    ),
  )
}

function leftmostAt(outline: number[], y: number): number {
  let leftmost = Infinity
  for (let at = 0; at < outline.length; at += 4) {
    const [x0 = 0, y0 = 0, x1 = 0, y1 = 0] = outline.slice(at, at + 4)
    if (y0 < y !== y1 < y) leftmost = Math.min(leftmost, x0 + ((x1 - x0) * (y - y0)) / (y1 - y0))
  }
  return leftmost
}
