import { extend, type Rect } from '../page/geometry.ts'
import type { Glyph } from '../page/glyph.ts'

/** Atoms that stand on one baseline, from left to right. */
export type Row = Atom[]

export type Form =
  /** `tall` is a big operator, or a delimiter or root that has been stretched. */
  | { kind: 'sign'; text: string; tall: boolean }
  /** One letter of a maths font, or letters that a text font sets together. */
  | { kind: 'word'; text: string }
  | { kind: 'number'; text: string }
  | { kind: 'fraction'; over: Row; under: Row }
  | { kind: 'root'; body: Row; index: Row }
  /** Whatever is drawn along the top or bottom of its body, by the command that draws it. */
  | { kind: 'accent'; command: string; body: Row }
  | { kind: 'grid'; cells: Row[][] }

/** Left and right are the room that it takes on its line; top and bottom are those of its ink. */
export interface Placed extends Rect {
  /** The height at which its line would set a minus sign or a fraction's bar. */
  axis: number
  size: number
}

/** A node of the baseline tree. Its rectangle covers its scripts. */
export type Atom = Form & Setting

interface Setting extends Placed {
  /** Its own, not those of the atoms within it. */
  glyphs: Glyph[]
  rules: Rect[]
  below: Row
  above: Row
  /** Its scripts stand directly under and over it, as limits do. */
  stacked: boolean
}

type Leaf = Atom & { kind: 'sign' | 'word' | 'number' }
export type Sign = Atom & { kind: 'sign' }

/** From the baseline up to the axis. Maths fonts differ from this by a few hundredths. */
export const AXIS_EMS = 0.25
/** How many times the size of its text a page may set its maths. */
export const LARGEST_MATHS = 1.3
/** Scripts are no larger than this share of their base. */
const SCRIPT_SIZE = 0.9
const NONE: never[] = []

/** The fields of every form at once. */
type AnyForm = Pick<Form, 'kind'> &
  Partial<Record<'over' | 'under' | 'body' | 'index', Row>> &
  Partial<{ text: string; tall: boolean; command: string; cells: Row[][] }>

/** Every atom has every field: with one layout for all, V8 compiles the code that reads them once. */
export function atomOf<F extends Form>(
  form: F,
  { x0, y0, x1, y1 }: Rect,
  axis: number,
  size: number,
  glyphs: Glyph[] = NONE,
  rules: Rect[] = NONE,
): Setting & F {
  const given: AnyForm = form
  const atom: Setting & Required<AnyForm> = {
    kind: given.kind,
    text: given.text ?? '',
    tall: given.tall ?? false,
    command: given.command ?? '',
    over: given.over ?? NONE,
    under: given.under ?? NONE,
    body: given.body ?? NONE,
    index: given.index ?? NONE,
    cells: given.cells ?? NONE,
    x0,
    y0,
    x1,
    y1,
    axis,
    size,
    glyphs,
    rules,
    below: NONE,
    above: NONE,
    stacked: false,
  }
  return atom as Setting as Setting & F
}

export function withScripts(base: Atom, below: Row, above: Row, stacked = false): Atom {
  const atom = { ...base }
  atom.below = base.below.concat(below)
  atom.above = base.above.concat(above)
  atom.stacked ||= stacked
  for (const script of below) extend(atom, script)
  for (const script of above) extend(atom, script)
  return atom
}

export const hasScripts = (atom: Atom): boolean => atom.below.length + atom.above.length > 0
export const isLeaf = (atom: Atom): atom is Leaf =>
  atom.kind === 'sign' || atom.kind === 'word' || atom.kind === 'number'
export const textOf = (atom: Atom | undefined): string => (atom && isLeaf(atom) ? atom.text : '')
export const isTall = (atom: Atom | undefined): atom is Sign => atom?.kind === 'sign' && atom.tall
export const baselineOf = ({ axis, size }: Placed): number => axis + AXIS_EMS * size
export const isSmaller = (a: { size: number }, b: { size: number }): boolean =>
  a.size < b.size * SCRIPT_SIZE
export const byLeft = (a: Rect, b: Rect): number => a.x0 - b.x0

/** A minus or a full stop has little ink, but claims as much of its line as a small letter does. */
export const topOf = (atom: Placed): number => Math.min(atom.y0, atom.axis - AXIS_EMS * atom.size)
export const bottomOf = (atom: Placed): number => Math.max(atom.y1, baselineOf(atom))

/** In ems of the larger. Negative when they overlap. */
export function gapBetween(left: Placed, right: Placed): number {
  return (right.x0 - left.x1) / Math.max(left.size, right.size)
}

/** The atom that gives a row its axis and size: the largest, and a plain one if there is any. */
export function leadOf(row: Row): Atom {
  const weight = (atom: Atom): number => atom.size * (isTall(atom) ? 0.5 : isLeaf(atom) ? 1 : 0.98)
  return row.reduce((lead, atom) => (weight(atom) > weight(lead) ? atom : lead))
}

function rowsWithin(atom: Atom): Row[] {
  switch (atom.kind) {
    case 'fraction':
      return [atom.over, atom.under]
    case 'root':
      return [atom.index, atom.body]
    case 'accent':
      return [atom.body]
    case 'grid':
      return atom.cells.flat()
    default:
      return NONE
  }
}

/** The atoms of a row at every depth, in reading order. */
export function descendants(row: Row, all: Atom[] = []): Atom[] {
  for (const atom of row) {
    all.push(atom)
    if (!isLeaf(atom)) for (const within of rowsWithin(atom)) descendants(within, all)
    if (atom.below.length > 0) descendants(atom.below, all)
    if (atom.above.length > 0) descendants(atom.above, all)
  }
  return all
}
