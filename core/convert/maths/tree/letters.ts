import { centreX, centreY, extend, height, type Rect, width } from '../../page/geometry.ts'
import type { Glyph } from '../../page/glyph.ts'
import { type Atom, atomOf, AXIS_EMS, isLeaf } from '../atom.ts'
import {
  ACCENTS,
  BIG_OPERATOR,
  CLOSING,
  ENLARGED_FORM,
  OPENING,
  UPRIGHT_BAR,
  USUAL_FORM,
} from '../signs.ts'

const KERN_EMS = { widest: 0.09, tightest: -0.2 }
/** A bracket of the text is about an em high, and the smallest stretched one is 1.2. */
const TALL_EMS = 1.12
const LETTER = /^[\p{L}--[ˆˇˉ]]/v

type Kind = 'word' | 'number' | 'sign'

/**
 * Glyphs in the order of drawing as signs, words and numbers. A word is cut where a bar or an
 * accent covers only a part of it.
 */
export function atomsOf(glyphs: Glyph[], bars: Rect[], em: number): Atom[] {
  const marks = [...bars, ...glyphs.filter(({ text }) => text >= '^' && ACCENTS.has(text))]
  const atoms: Atom[] = []
  let open: Atom | undefined
  let over: Rect[] = []
  glyphs.forEach((glyph, at) => {
    if (glyph.baseline !== glyphs[at - 1]?.baseline)
      over = marks.filter(({ y1 }) => y1 < glyph.baseline && y1 > glyph.baseline - glyph.size)
    const kind = kindOf(glyph, open?.kind === 'number' ? glyphs[at + 1] : undefined)
    if (open && isLeaf(open) && open.kind === kind && carriesOn(open, glyph, over)) {
      open.text += glyph.text
      open.glyphs.push(glyph)
      extend(open, roomOf(glyph))
    } else atoms.push((open = kind === 'sign' ? signOf(glyph, em) : runOf(kind, glyph)))
  })
  // A variable takes the room of its italic correction, which is about how far its ink leans out.
  for (const atom of atoms) {
    if (atom.kind === 'word' && atom.glyphs.length === 1)
      atom.x1 = Math.max(atom.x1, atom.glyphs[0]!.x1)
  }
  return atoms
}

function kindOf(glyph: Glyph, afterDigits: Glyph | undefined): Kind {
  const { text } = glyph
  if (text >= 'a' && text < '{') return 'word'
  if (isDigit(glyph)) return 'number'
  if (text === '.' && afterDigits && isDigit(afterDigits) && touches(glyph, afterDigits))
    return 'number'
  return (LETTER.test(text) || text === '∆') && !glyph.enlarged ? 'word' : 'sign'
}

const isDigit = ({ text }: Glyph): boolean => text >= '0' && text <= '9'

const isGreek = ({ text }: Glyph): boolean => text >= '\u0370' && text < '\u0400'

function touches(left: Glyph, right: Glyph): boolean {
  const gap = (right.x - left.x - left.advance) / left.size
  return (
    gap < KERN_EMS.widest &&
    gap > KERN_EMS.tightest &&
    Math.abs(right.baseline - left.baseline) < left.size / 20 &&
    Math.abs(right.size - left.size) < left.size / 20
  )
}

function carriesOn(open: Atom, glyph: Glyph, marks: Rect[]): boolean {
  const last = open.glyphs.at(-1)!
  if (open.kind === 'sign' || !touches(last, glyph)) return false
  if (
    open.kind === 'word' &&
    (last.font !== glyph.font ||
      isGreek(last) !== isGreek(glyph) ||
      standsAlone(last) ||
      standsAlone(glyph))
  )
    return false
  return (
    last.bold === glyph.bold && marks.every((mark) => covers(mark, last) === covers(mark, glyph))
  )
}

/** A maths font spells words only in its upright Latin letters. */
function standsAlone({ font, italic, bold, alphabet, text }: Glyph): boolean {
  return alphabet !== null || (font.math && (italic || bold || (text > 'z' && text < '\u2E80')))
}

function covers(mark: Rect, glyph: Glyph): boolean {
  const holds = (outer: Rect, inner: Rect): boolean =>
    centreX(inner) > outer.x0 && centreX(inner) < outer.x1
  return holds(mark, roomOf(glyph)) || holds(roomOf(glyph), mark)
}

function roomOf({ x, advance, x0, y0, x1, y1 }: Glyph): Rect {
  return advance > 0 ? { x0: x, y0, x1: x + advance, y1 } : { x0, y0, x1, y1 }
}

function runOf(kind: 'word' | 'number', glyph: Glyph): Atom {
  const { text, baseline, size } = glyph
  const axis = baseline - AXIS_EMS * size
  return atomOf({ kind, text: USUAL_FORM[text] ?? text }, roomOf(glyph), axis, size, [glyph])
}

function signOf(glyph: Glyph, em: number): Atom {
  const usual = USUAL_FORM[glyph.text] ?? glyph.text
  const text = (glyph.enlarged && ENLARGED_FORM[usual]) || usual
  const stretches = OPENING.test(text) || CLOSING.test(text) || UPRIGHT_BAR.test(text)
  // Office programs stretch a sign by drawing it in a larger size, or a distorted one.
  const isScaled = glyph.font.math && glyph.size > em * TALL_EMS
  const tall =
    BIG_OPERATOR.test(text) ||
    text === '√' ||
    // Only large signs hang from their baseline, so an unknown one may have limits too.
    (!glyph.known && glyph.font.math && centreY(glyph) > glyph.baseline + AXIS_EMS * glyph.size) ||
    (height(glyph) > width(glyph) && (glyph.enlarged || glyph.piece !== null)) ||
    (stretches && (isScaled || height(glyph) > TALL_EMS * glyph.size))
  const size = tall && isScaled ? em : glyph.size
  const axis = tall ? centreY(glyph) : glyph.baseline - AXIS_EMS * size
  return atomOf({ kind: 'sign', text, tall }, roomOf(glyph), axis, size, [glyph])
}
