import type { Font } from '../../page/font.ts'
import { type Identity, UNKNOWN } from '../../page/glyph.ts'
import { meaningByCustom, meaningInSymbol, meaningsInTex } from './encodings.ts'
import type { Features } from './features.ts'
import { type Lettering, letteringOf } from './lettering.ts'
import { type Meaning, meaningOf } from './meaning.ts'
import { meaningOfName } from './names.ts'
import { areAlike, Shape } from './shape.ts'
import { variantDrawn, variantNamed } from './variants.ts'

/** All that is known of one glyph of a font. */
export interface GlyphFacts {
  font: Font
  code: number
  /** The text that the file gives it, or its bare code where the file gives none. */
  claimed: string
  isMapped: boolean
  /** Its name in the embedded font, if any. */
  name: string
  isEmbedded: boolean
  /** Null when the font's own shapes cannot be had. */
  features: Features | null
  /** How far the font's common letters are from any specimen. */
  oddness: () => number
}

export interface Identification {
  identity: Identity
  /** The shape overruled all that the file says, or the file says nothing. */
  byShape: boolean
  /** For an unknown glyph, what it most looks like. */
  guess: string | null
  /** For an unknown glyph, what the file says that it is. */
  denied?: string | undefined
  /** How a Latin letter is drawn, where neither its font nor its character states an alphabet. */
  lettering?: Lettering | undefined
}

/** Word gives a formula's scripts and tall signs their numbers in the font, which land in these scripts. */
const NOT_MATHS = /[\u0700-\u1CFF\u2C00-\u2DFF]/
/** LuaTeX takes the name of a sign, such as `ll`, for the letters of a ligature. */
const SPELLED_NAME = /^[a-eg-z][a-z]+$/
/** Rare letters, which is where a ligature's number in its font tends to land. */
const RARE_LATIN = /^[\u0100-\u02AF]$/
const BIG_OPERATOR = /^[∑∏∫-∳⋀-⋃⨀-⨆]$/
const STRETCHES = /^[\p{Ps}\p{Pe}|‖∣∥√/\\∐]$/u
const HAS_BIG_FORM = /^[⊕⊗⊙⊎⊔∪∩∨∧]$/
/** Ordinary brackets are about an em tall, operators less, and accents half an em wide. */
const ENLARGED_EMS = { height: 1.15, accent: 0.52, operator: 0.9 }
const WIDEST_TAIL_EMS = 0.35

/** Holds a glyph's name, its family's encoding and the file's own map against what it draws. */
export function identify(evidence: GlyphFacts): Identification {
  const { font, features, name } = evidence
  const shape = features && !font.dingbats ? new Shape(features) : null
  const named = variantNamed(meaningOfName(name, font), name, shape)
  const taken = (meaning: Meaning, byShape: boolean): Identification => {
    const isStated = font.alphabet !== null || font.mathItalic || 'italic' in meaning
    const lettering = shape && !isStated ? letteringOf(meaning, shape) : undefined
    const identity = styled(meaning, evidence, lettering)
    // Most signs have no specimens, so one that is only near to a specimen may be any of those.
    if (byShape && !/^[\p{L}\p{N}]/u.test(meaning.text))
      identity.unproven = !shape?.isTypicalOf(meaning.text)
    return { identity, byShape, guess: null, lettering }
  }
  if (named && isSpecific(named, font)) return taken(named, false)

  const stated = statements(evidence, named, shape)
  const borne = stated.find(
    (meaning) =>
      !shape ||
      hasNoUsualShape(meaning, evidence) ||
      !shape.contradicts(meaning.text, evidence.oddness),
  )
  const ligature = borne && RARE_LATIN.test(borne.text) ? ligatureDrawn(borne, shape) : null
  if (borne && !ligature) return taken(borne, false)

  const claim = stated[0]?.text
  // OpenType maths maps the straight parts of a tall brace to the brace itself.
  if (font.math && claim && /^[{}]$/.test(claim) && shape?.isUsualFor('|'))
    return taken({ text: claim, piece: 'extender' }, false)
  const seen = ligature ?? shape?.read(claim)
  // A font of text may have an a of one storey, which only the file could tell from an alpha.
  const mayBeLatin = seen?.text === 'α' && !font.math && claim === undefined
  if (seen && !mayBeLatin) return taken(seen, true)

  const identity = styled({ text: UNKNOWN, known: false }, evidence)
  return { identity, byShape: shape !== null, guess: shape?.guess() ?? null, denied: claim }
}

/** A font of signs may be given the names of letters, but no glyph is named as a sign by accident. */
function isSpecific({ text, piece, enlarged, alphabet }: Meaning, font: Font): boolean {
  const isOwnLetter = font.alphabet !== null && /^[A-Z]$/.test(text)
  return font.math && (text > '\xFF' || isOwnLetter || Boolean(piece ?? enlarged ?? alphabet))
}

function hasNoUsualShape({ text, piece }: Meaning, evidence: GlyphFacts): boolean {
  return piece !== undefined || isLarge(text, evidence) || (evidence.font.math && text === '√')
}

/** What the file says that the glyph is, the most trusted first. */
function statements(evidence: GlyphFacts, named: Meaning | null, shape: Shape | null): Meaning[] {
  const { font, code, claimed, isMapped } = evidence
  const inSymbol = meaningInSymbol(font, claimed)
  const custom =
    meaningByCustom(font, code, claimed, isMapped) ??
    (inSymbol && shape?.isUsualFor(inSymbol.text) ? inSymbol : null)
  // A bare code is often Latin-1 in a text font that has no names, and seldom anything otherwise.
  const isVoid = isMapped
    ? font.math && (NOT_MATHS.test(claimed) || SPELLED_NAME.test(claimed))
    : font.math || named !== null || (shape !== null && claimed > '\xFF')
  const claim = isVoid ? null : meaningOf(claimed, font.math)
  if (font.dingbats) return [custom ?? claim ?? { text: '•' }]
  if (font.name === '' && font.math) return present([named, custom])
  if (font.name === '' && shape) {
    const drawn = meaningsInTex(code).filter(({ text }) => shape.isSurely(text))
    return nearestFirst([...present([named, custom, claim]), ...drawn], shape)
  }
  if (named && claim && nameOverrules(named, claim, evidence, shape)) return [named]
  if (!font.math)
    return nearestFirst(present([claim && isMapped ? claim : named, custom, claim, named]), shape)

  const isCode = claim === null || /^[ -~]$/.test(claimed)
  // Only its shape can vouch for a letter in a font of signs.
  const isVouched = ({ text }: Meaning): boolean =>
    !font.symbols || font.alphabet !== null || !/^[A-Za-z]$/.test(text) || !!shape?.isUsualFor(text)
  const all = present(isCode ? [named, custom, claim] : [named, claim, custom])
  return nearestFirst(all.filter(isVouched), shape)
}

/** Tells apart what the shape alone cannot, as an l from a 1, or an s from an S. */
function nameOverrules(
  { text: named }: Meaning,
  { text: claim }: Meaning,
  { name, isEmbedded }: GlyphFacts,
  shape: Shape | null,
): boolean {
  if (!/^[!-\xFF]$/.test(claim) || !named.trim() || areAlike(named, claim)) return false
  // Capitals, large or small, are rightly mapped to the small letters that were typed.
  if (named.toLowerCase() === claim.toLowerCase()) return name === claim.toLowerCase()
  // A font that is not embedded is drawn by its glyphs' names, whatever they are mapped to.
  if (!isEmbedded) return true
  return (
    /^[!-~]$/.test(named) &&
    !!shape?.isSurely(named) &&
    shape.distanceFrom(named) < shape.distanceFrom(claim) &&
    shape.distanceFrom(claim) < Infinity
  )
}

function present(meanings: (Meaning | null)[]): Meaning[] {
  return meanings.filter((meaning) => meaning !== null)
}

/** The first stands, unless the shape is usual for another and not for it. */
function nearestFirst(meanings: Meaning[], shape: Shape | null): Meaning[] {
  const [first, ...others] = meanings
  const rivals = others.filter(
    ({ text }) => !areAlike(text.toLowerCase(), first!.text.toLowerCase()),
  )
  if (!shape || rivals.length === 0 || shape.distanceFrom(first!.text) === Infinity) return meanings
  const better =
    !shape.isUsualFor(first!.text) &&
    rivals
      .filter(({ text }) => shape.isUsualFor(text))
      .sort((a, b) => shape.distanceFrom(a.text) - shape.distanceFrom(b.text))[0]
  return better ? [better, ...meanings] : meanings
}

function ligatureDrawn({ text }: Meaning, shape: Shape | null): Meaning | null {
  if (!shape || shape.isUsualFor(text)) return null
  const seen = shape.read(text)
  return seen && /^[a-z]{2,3}$/.test(seen.text) ? seen : null
}

function isLarge(text: string, { font, features }: GlyphFacts): boolean {
  if (font.math && BIG_OPERATOR.test(text)) return true
  if (!font.math || !features) return false
  if (HAS_BIG_FORM.test(text)) return features.ink.top - features.ink.bottom > ENLARGED_EMS.operator
  if (/^[ˆ˜ˇ]$/.test(text)) return features.ink.width > ENLARGED_EMS.accent
  return STRETCHES.test(text) && features.ink.top - features.ink.bottom > ENLARGED_EMS.height
}

/** Completes a meaning with what the font and the shape show of its style. */
function styled(meaning: Meaning, evidence: GlyphFacts, lettering?: Lettering): Identity {
  const { font, features } = evidence
  const { text } = meaning
  const isLetter = /^\p{L}+$/u.test(text)
  const alphabet =
    (font.math || font.name === '') && /^[A-Za-z]$/.test(text)
      ? (font.alphabet ?? lettering?.alphabet ?? null)
      : null
  const identity: Identity = {
    known: true,
    italic: font.italic || (isLetter && font.mathItalic && !alphabet),
    bold: font.bold,
    alphabet,
    enlarged: isLarge(text, evidence),
    piece: null,
    unproven: false,
    ...meaning,
  }

  if (font.math && features) identity.text = variantDrawn(text, features)
  if (font.math && /^[↦↪↩]$/.test(text) && (features?.ink.width ?? 0) < WIDEST_TAIL_EMS) {
    // A bare hook that has a Unicode name has that of the arrow which curls the other way.
    if (text !== '↦' && evidence.name.startsWith('uni')) identity.text = text === '↪' ? '↩' : '↪'
    identity.piece = identity.text === '↩' ? 'right' : 'left'
  }
  return identity
}
