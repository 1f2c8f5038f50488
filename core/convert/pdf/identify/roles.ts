import type { Font } from '../../page/font.ts'
import { spell } from '../../page/glyph.ts'
import { TEX_LETTERS, TEX_SIGNS } from './encodings.ts'
import type { Features } from './features.ts'
import type { Meaning } from './meaning.ts'
import { meaningOfName } from './names.ts'
import { areAlike, Shape } from './shape.ts'

interface Role {
  traits: Partial<Font>
  /** Whether a glyph bears the role out, or null where a font of text would have the same. */
  fits: (meaning: Meaning, code: number) => boolean | null
}

type FeaturesAt = (code: number) => Features | null

const BLACKBOARD: Partial<Font> = { symbols: true, alphabet: 'blackboard' }
/** TeX's fonts of text have the Greek capitals too, in their first codes. */
const GREEK_CAPITALS = 11
/** Accented letters, quotation marks and the like, which a font of signs has no use for. */
const OF_TEXT = /^[À-ÖØ-öø-ĥĨ-İĲ-ž«»–—‘-„‰‹›]$/

const isAt = (encoding: string, code: number, { text }: Meaning): boolean | null =>
  encoding[code] === String.fromCharCode(code) ? null : areAlike(encoding[code]!, text)

/** TeX sets maths in three fonts: of letters, of signs, and of large signs. */
const ROLES: Role[] = [
  {
    traits: { mathItalic: true },
    fits: (meaning, code) => (code < GREEK_CAPITALS ? null : isAt(TEX_LETTERS, code, meaning)),
  },
  {
    traits: { symbols: true, alphabet: 'script' },
    fits: (meaning, code) => isAt(TEX_SIGNS, code, meaning),
  },
  { traits: { symbols: true }, fits: ({ enlarged, piece }) => Boolean(enlarged ?? piece) },
]

/**
 * What the names of its first 128 glyphs show of a font's part in maths, or null when it has none. A
 * family may give its maths fonts any name, even that of its text font, but it keeps TeX's codes.
 */
export function mathsRoleOf(
  font: Font,
  names: string[],
  featuresAt: FeaturesAt,
): Partial<Font> | null {
  const asMaths = { ...font, math: true }
  const meanings = names.map((name) => (name ? meaningOfName(name, asMaths) : null))
  const role = ROLES.find(({ fits }) => {
    const votes = meanings.map((meaning, code) => meaning && fits(meaning, code))
    return votes.filter(Boolean).length > votes.filter((vote) => vote === false).length
  })
  const traits = role?.traits ?? (isBlackboard(names, featuresAt) ? BLACKBOARD : null)
  return traits && { math: true, italic: false, mono: false, ...traits }
}

/**
 * Whether a maths font has been given the names of a font of text, code for code, as a tool does that
 * converts one. Its = may then be `quotedblleft`, and every map that is made from its names is wrong.
 */
export function isMisnamed(font: Font, names: string[], featuresAt: FeaturesAt): boolean {
  const borneOut = names.flatMap((name, code) => {
    const text = name && meaningOfName(name, font)?.text
    const features = text && OF_TEXT.test(text) && featuresAt(code)
    if (!features) return []
    const shape = new Shape(features)
    return shape.distanceFrom(text) < Infinity
      ? shape.isUsualFor(text)
      : /\p{L}/u.test(shape.guess() ?? '')
  })
  return borneOut.filter((is) => !is).length * 2 > borneOut.length
}

/** Its only letters are capitals, and perhaps a k, and each is drawn with a double stroke. */
function isBlackboard(names: string[], featuresAt: FeaturesAt): boolean {
  const letters = [...names.entries()].filter(([, name]) => /^[A-Za-jl-z]$/.test(name))
  if (letters.length === 0 || letters.some(([, name]) => name > 'Z')) return false
  return letters.every(([code, text]) => {
    const features = featuresAt(code)
    if (!features) return false
    const [shape, doubled] = [
      new Shape(features),
      spell({ text, alphabet: 'blackboard', piece: null }),
    ]
    return shape.isSurely(doubled) && !shape.isSurely(text)
  })
}
