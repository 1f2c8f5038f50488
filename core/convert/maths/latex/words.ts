import { symbols } from '../../markup/math/latex.ts'
import type { Glyph } from '../../page/glyph.ts'
import { type Atom, textOf } from '../atom.ts'
import { isFunctionName } from '../signs.ts'

const ALPHABETS = { script: 'mathcal', blackboard: 'mathbb', fraktur: 'mathfrak' } as const
/** A book may use this beside the usual script letters, for other things. */
const FORMAL_SCRIPT = /^rsfs|_script/i

/** A book writes the same few letters and signs throughout. */
const written = new Map([
  ['ı', '\\imath'],
  ['ȷ', '\\jmath'],
])

/** The plain characters of some atoms, as commands where LaTeX has them. */
export function characters(text: string): string {
  if (text.length > 1) return symbols(text)
  if (!written.has(text)) written.set(text, symbols(text))
  return written.get(text)!
}

/** A word or a number in its style. `isApplied` is true of a name that has an argument after it. */
export function styled(atom: Atom, isApplied: boolean, isSansText: boolean): string {
  const text = textOf(atom)
  const glyph = atom.glyphs[0]!
  if (isPlainName(glyph) && isFunctionName(text)) return `\\${text}`
  const command = styleOf(glyph, atom.kind === 'word' && /^[a-zA-Z]/.test(text), isSansText)
  if (command === 'mathrm' && isApplied && text.length > 1) return `\\operatorname{${text}}`
  const latex = characters(text)
  // KaTeX has no bold script or Fraktur, and would draw `\boldsymbol` of one in the plain weight.
  if (glyph.alphabet && glyph.bold && glyph.alphabet !== 'blackboard')
    return `\\pmb{\\${command}{${latex}}}`
  return command ? `\\${command}{${latex}}` : latex
}

function isPlainName({ alphabet, font, italic }: Glyph): boolean {
  return !alphabet && !font.mono && !(italic && font.math)
}

function styleOf(glyph: Glyph, isLatin: boolean, isSansText: boolean): string | null {
  const { alphabet, bold, italic, font, text } = glyph
  if (alphabet === 'script' && FORMAL_SCRIPT.test(font.name)) return 'mathscr'
  if (alphabet) return ALPHABETS[alphabet]
  if (bold) return italic || text > 'z' ? 'boldsymbol' : 'mathbf'
  if (font.mono) return 'mathtt'
  if (!isLatin || italic) return null
  return font.sans && !isSansText ? 'mathsf' : 'mathrm'
}
