import { concat, environment, words } from '../../markup/math/latex.ts'
import {
  type Atom,
  gapBetween,
  hasScripts,
  isSmaller,
  isTall,
  type Row,
  type Sign,
  textOf,
} from '../atom.ts'
import {
  ACCENTS,
  ARROW,
  BIG_OPERATOR,
  CLOSING,
  HYPHEN,
  INTEGRAL,
  isFunctionName,
  OPENING,
  OPERATOR,
  PRIMES,
  UPRIGHT_BAR,
} from '../signs.ts'
import { fencesOf, heightOf } from './fences.ts'
import { phraseEnd, phraseText } from './phrases.ts'
import { GAP_EMS, spaceBefore } from './spaces.ts'
import { characters, styled } from './words.ts'

export interface Manner {
  display: boolean
  /** The page's text is sans-serif, so a sans-serif letter in its maths means nothing more. */
  isSansText: boolean
}

/** The rows of a matrix are spaced as lines of text are. */
const COLUMN_STEP_EMS = { least: 1.15, most: 1.27 }
const MATRICES: Record<string, string> = {
  '()': 'pmatrix',
  '[]': 'bmatrix',
  '{}': 'Bmatrix',
  '||': 'vmatrix',
  '‖‖': 'Vmatrix',
}
/** A delimiter with no partner, by the least height that each size has. */
const SIZES: [ems: number, command: string][] = [
  [2.7, '\\Bigg'],
  [2.1, '\\bigg'],
  [1.5, '\\Big'],
  [0, '\\big'],
]

/** A baseline tree as LaTeX that KaTeX and MathJax both read. */
export function writeRow(row: Row, manner: Manner): string {
  const partners = fencesOf(row)
  const pieces: string[] = []
  for (let at = 0; at < row.length;) {
    const [latex, end] = writeFrom(row, at, partners, manner)
    const last = row[end - 1]!
    if (at > 0) pieces.push(spaceBefore(row, at, pieces.at(-1)!, latex))
    pieces.push(withItsScripts(latex, last, manner))
    at = end
  }
  return concat(pieces)
}

/** What starts at an atom, without the scripts of its last, and the index after it. */
function writeFrom(
  row: Row,
  at: number,
  partners: Map<Atom, Atom>,
  manner: Manner,
): [string, number] {
  const [atom, next, third] = [row[at]!, row[at + 1], row[at + 2]]
  if (isTall(atom) && next?.kind === 'grid' && !hasScripts(next)) {
    const cells = next.cells.map((cells) => cells.map((cell) => writeRow(cell, manner)))
    if (third && partners.get(atom) === third) {
      const name = MATRICES[atom.text + textOf(third)]
      if (name === 'pmatrix' && isBinomial(next))
        return [`\\binom{${cells[0]![0]}}{${cells[1]![0]}}`, at + 3]
      if (name) return [environment(name, cells), at + 3]
    } else if (atom.text === '{' && cells[0]!.length <= 2)
      return [environment('cases', cells), at + 2]
  }
  // In a line of text a binomial's brackets may be of the ordinary size.
  if (
    textOf(atom) === '(' &&
    textOf(next) === ')' &&
    atom.above.length > 0 &&
    atom.below.length > 0
  )
    return [`\\binom{${writeRow(atom.above, manner)}}{${writeRow(atom.below, manner)}}`, at + 2]
  const end = phraseEnd(row, at)
  if (end > at) return [words(phraseText(row, at, end)), end]
  if (atom.kind === 'sign') return [writeSign(row, at, partners), at + 1]
  const isApplied =
    !!next &&
    !OPERATOR.test(textOf(next)) &&
    !/^[,.;:)\]}]/.test(textOf(next)) &&
    gapBetween(atom, next) < GAP_EMS.word
  return [writeAtom(atom, isApplied, manner), at + 1]
}

/** A binomial's rows are spaced otherwise than a column vector's, or are in smaller type. */
function isBinomial(grid: Atom & { kind: 'grid' }): boolean {
  const { cells } = grid
  if (cells.length !== 2 || cells[0]!.length !== 1) return false
  const [[upper], [lower]] = [cells[0]![0]!, cells[1]![0]!]
  const step = (lower!.axis - upper!.axis) / upper!.size
  return isSmaller(upper!, grid) || step < COLUMN_STEP_EMS.least || step > COLUMN_STEP_EMS.most
}

function writeAtom(atom: Atom, isApplied: boolean, manner: Manner): string {
  const write = (row: Row): string => writeRow(row, manner)
  switch (atom.kind) {
    case 'fraction':
      return `\\frac{${write(atom.over)}}{${write(atom.under)}}`
    case 'root':
      return `\\sqrt${atom.index.length > 0 ? `[${write(atom.index)}]` : ''}{${write(atom.body)}}`
    case 'accent':
      return `\\${atom.command}{${write(atom.body)}}`
    case 'grid':
      return environment(
        'matrix',
        atom.cells.map((cells) => cells.map(write)),
      )
    default:
      return styled(atom, isApplied || atom.stacked, manner.isSansText)
  }
}

function writeSign(row: Row, at: number, partners: Map<Atom, Atom>): string {
  const sign = row[at] as Sign
  const { text } = sign
  if (text === '') return '{}'
  if (text === HYPHEN) return words('-')
  // LaTeX takes a prime for a superscript of what is before it.
  if (PRIMES.test(text) && at > 0 && hasScripts(row[at - 1]!)) return `{}${characters(text)}`
  if (ACCENTS.has(text) || text === '\u0338') return `\\${ACCENTS.get(text) ?? 'not'}{}`
  if (/^[‘’“”"]$/.test(text) && !sign.glyphs[0]!.font.math) return words(text)
  const latex = characters(text)
  if (text.length > 1 && BIG_OPERATOR.test(text)) return `\\mathop{${latex}}`
  const [relation, stroke] = text.normalize('NFD')
  if (stroke === '\u0338' && latex === text) return concat(['\\not', characters(relation!)])
  if (!sign.tall) {
    const [before, after] = [row[at - 1], row[at + 1]]
    const isSpaced =
      before &&
      after &&
      [gapBetween(before, sign), gapBetween(sign, after)].every((gap) => gap > GAP_EMS.relation)
    const isBetweenOperands =
      isSpaced && !hasScripts(sign) && ![before, after].some((atom) => OPERATOR.test(textOf(atom)))
    return (isBetweenOperands && { '|': '\\mid', '‖': '\\parallel' }[text]) || latex
  }
  if (!OPENING.test(text) && !CLOSING.test(text) && !UPRIGHT_BAR.test(text) && text !== '/')
    return latex
  const partner = partners.get(sign)
  if (partner) return `\\${row.indexOf(partner) > at ? 'left' : 'right'}${latex}`
  return SIZES.find(([ems]) => heightOf(sign) >= ems * sign.size)![1] + latex
}

function withItsScripts(base: string, atom: Atom, manner: Manner): string {
  if (!hasScripts(atom)) return base
  const text = textOf(atom)
  const primes = atom.stacked
    ? 0
    : atom.above.findLastIndex((_, at, all) => all.slice(0, at + 1).every(isPrime)) + 1
  const [below, above] = [
    writeScript(atom.below, manner),
    writeScript(atom.above.slice(primes), manner),
  ]
  if (atom.stacked && atom.kind === 'sign' && !atom.tall) return labelled(base, text, below, above)

  const marks = atom.above
    .slice(0, primes)
    .map((prime) => characters(textOf(prime)))
    .join('')
  const scripts = above
    ? script('_', below) + script('^', marks.replaceAll("'", '\\prime ') + above)
    : marks + script('_', below)
  // Those after an opening bracket or a comma stand before the next letter.
  if (OPENING.test(text) || text === ',') return `${base}{}${scripts}`
  if (!atom.stacked || atom.kind === 'accent') return base + scripts
  const stacksUnasked =
    manner.display && !INTEGRAL.test(text) && (BIG_OPERATOR.test(text) || isFunctionName(text))
  return stacksUnasked
    ? base + scripts
    : `${base.replace('\\operatorname{', '\\operatorname*{')}\\limits${scripts}`
}

const isPrime = (atom: Atom): boolean => PRIMES.test(textOf(atom)) && !hasScripts(atom)

function script(mark: string, latex: string): string {
  if (!latex) return ''
  return /^[a-zA-Z\d]$/.test(latex) ? mark + latex : `${mark}{${latex}}`
}

function writeScript(row: Row, manner: Manner): string {
  const [only] = row
  if (row.length !== 1 || only!.kind !== 'grid') return writeRow(row, { ...manner, display: false })
  return `\\substack{${only!.cells.map((cells) => writeRow(cells.flat(), manner)).join(' \\\\ ')}}`
}

function labelled(base: string, text: string, below: string, above: string): string {
  const stretchy = ARROW.test(text) && { '⟶': 'xrightarrow', '⟵': 'xleftarrow' }[text]
  if (stretchy) return `\\${stretchy}${below && `[${below}]`}{${above}}`
  const lower = below ? `\\underset{${below}}{${base}}` : base
  return above ? `\\overset{${above}}{${lower}}` : lower
}
