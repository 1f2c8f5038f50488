import { type Atom, descendants, hasScripts, isLeaf, textOf } from '../atom.ts'
import {
  BIG_OPERATOR,
  CLOSING,
  isFunctionName,
  OPENING,
  OPERATOR,
  ORDINARY,
  PRIMES,
  UPRIGHT_BAR,
} from '../signs.ts'
import { isMathsFont } from './typography.ts'

/**
 * What an atom could be in a formula. A `name` is a word, which is an operand only where its setting
 * shows it to be. `prose` is never part of one, except between a formula's own brackets.
 */
export type Role =
  'operand' | 'name' | 'operator' | 'open' | 'close' | 'bar' | 'comma' | 'postfix' | 'prose'

const NOTE_MARK = /^[†‡§¶∗*⋆‖,•©®™]$/

export function roleOf(atom: Atom): Role {
  if (!isLeaf(atom)) return 'operand'
  const { text } = atom
  if (text === '') return 'operand'
  const { font, italic, bold, alphabet, known } = atom.glyphs[0]!
  // It may join what stands on its two sides, so they are not read apart.
  if (!known && font.math) return 'operator'

  if (atom.kind === 'number') return font.mono || (italic && !font.math) ? 'name' : 'operand'
  if (atom.kind === 'word') {
    if (text >= '\u0400' && !font.math && !alphabet) return 'prose'
    if (font.mono) return 'name'
    if (text === 'mod') return 'operator'
    if (text.length > 1) return isFunctionName(text) && !italic ? 'operand' : 'name'
    return italic || bold || font.math || alphabet || text >= '\u0370' ? 'operand' : 'name'
  }
  if (font.mono || font.dingbats) return text === '.' || text === '_' ? 'name' : 'prose'
  if (text === ',' || text === ';') return 'comma'
  if (italic && !font.math && /[()[\]!:%]/.test(text)) return 'prose'
  if (OPENING.test(text)) return 'open'
  if (CLOSING.test(text)) return 'close'
  if (UPRIGHT_BAR.test(text)) return 'bar'
  if (text === '!' || text === '%' || text === '°' || PRIMES.test(text)) return 'postfix'
  if (ORDINARY.test(text) || BIG_OPERATOR.test(text)) return 'operand'
  if (OPERATOR.test(text) || text === ':' || text === '/' || (font.math && /[-–]/.test(text)))
    return 'operator'
  return font.math && !/[.•†‡§¶®©™■□▪▶►✓]/.test(text) ? 'operand' : 'prose'
}

export function isVariable(atom: Atom): boolean {
  if (atom.kind === 'accent') return atom.body.some(isVariable)
  if (atom.kind !== 'word') return false
  const { font, italic, bold, alphabet } = atom.glyphs[0]!
  if (font.mono) return false
  if (atom.text.length > 1) return false
  return alphabet !== null || italic || bold || (font.math && atom.text > 'z')
}

/** Whether an atom shows by itself that it is maths. */
export function isMaths(atom: Atom): boolean {
  if (hasScripts(atom) && hasMathsScripts(atom)) return true
  if (atom.kind === 'accent')
    return (
      atom.body.some((each) => isVariable(each) || isMaths(each)) ||
      atom.glyphs[0]?.font.math === true
    )
  if (atom.kind === 'word')
    return isMathsFont(atom.glyphs[0]!.font) || atom.glyphs[0]!.alphabet !== null
  if (atom.kind === 'sign')
    return (atom.tall || atom.glyphs.length > 1) && atom.glyphs.some(({ font }) => font.math)
  return atom.kind !== 'number'
}

function hasMathsScripts(atom: Atom): boolean {
  const scripts = descendants([...atom.below, ...atom.above])
  if (isVariable(atom)) return true
  if (scripts.every((each) => NOTE_MARK.test(textOf(each)))) return false
  if (atom.kind === 'word' && atom.text.length > 3 && atom.below.length === 0) return false
  return scripts.some((each) => isMaths(each) || isVariable(each) || isMathsSign(each))
}

export function isMathsSign(atom: Atom): boolean {
  return atom.kind === 'sign' && atom.text !== '' && isMathsFont(atom.glyphs[0]!.font)
}
