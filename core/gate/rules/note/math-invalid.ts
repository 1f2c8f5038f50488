import katex from 'katex'
import 'katex/contrib/mhchem'
import { typeset } from '../../../convert/maths/check/typeset.ts'
import { lineEndOf } from '../../../markdown/lines.ts'
import { endingsAfter } from '../../../markdown/lost-commands.ts'
import { NoteMaths } from '../../../markdown/mathjax.ts'
import type { Range } from '../../../markdown/nodes.ts'
import type { ParsedNote } from '../../../markdown/parse.ts'
import { runningText } from '../../../markdown/prose.ts'
import { shown, type Fault, type Rule } from '../../rule.ts'

/** What JSON makes of `\frac`, `\text`, `\rho` and `\nabla` when their backslash is not doubled. */
const CONTROL = new RegExp(
  String.raw`[^\P{Cc}\t\n\r]|\t(?=${endingsAfter('t')})|\r(?=[a-z])|\n(?=abla|eq\b|otin\b)`,
  'gu',
)
/** A display is written on several lines, but a formula in a sentence breaks only at an operator. */
const INLINE_CONTROL = new RegExp(
  String.raw`${CONTROL.source}|(?<=[\w$({^])\n(?=${endingsAfter('n')})`,
  'gu',
)
/** A formula that opens with one of those is not read as maths, since they count as spaces. */
const NOT_OPENED = new RegExp(
  String.raw`(?<![$\w])\$(?:${INLINE_CONTROL.source})[a-z][^$\n]{0,500}(?<![ \t])\$(?![$\d])`,
  'gu',
)
const ESCAPE_LETTERS: Record<string, string> = {
  '\x07': 'a',
  '\b': 'b',
  '\t': 't',
  '\n': 'n',
  '\v': 'v',
  '\f': 'f',
  '\r': 'r',
}
/** KaTeX only warns here, so past these it is spared rather than waited for. */
const MOST_FORMULAS_PARSED = 2000
const LONGEST_FORMULA_PARSED = 10_000
const NEEDS_DISPLAY = /\\(?:tag|begin)/

export const mathInvalid: Rule = {
  code: 'math-invalid',
  firesOn: 'A control character in maths. What cannot be typeset only warns.',
  why: 'A model that writes `\\frac` into JSON unescaped leaves a form feed and `rac`.',
  remedy: 'Put the backslash command back.',
  passes: [
    '$\\frac{1}{2}$ of $5 and $10.',
    '$$\n\\begin{aligned}\n\tt &= 1\n\\end{aligned}\n$$',
    '$$\nu = \\ce{2H2 + O2 -> 2H2O} \\label{eq:water}\n$$',
    '$$\\begin{eqnarray} a &=& b \\nonumber \\\\ c &=& d \\end{eqnarray}$$ as in $\\eqref{eq:a_1}$',
    '$\\newcommand{\\R}[1]{\\mathbb{R}^{#1}} \\DeclareMathOperator*{\\am}{am}$ So $\\am_x \\R{2}$.',
    '$\\newcommand{\\nm}[2][2]{\\|#2\\|_#1}$ So $\\nm{x} \\le \\nm[1]{x}$.',
  ],
  fails: [
    { text: 'So $\frac{1}{2}$.', at: '1:5', fixed: 'So $\\frac{1}{2}$.' },
    { text: 'So $\nu=\frac{c}{L}$.', fixed: 'So $\\nu=\\frac{c}{L}$.' },
    { text: 'So $E = h\nu$.', fixed: 'So $E = h\\nu$.' },
    { text: '$\\undefined$ before $\\newcommand{\\undefined}{x}$', warns: true },
    { text: '$2 \times \beta$', fixed: '$2 \\times \\beta$' },
    { text: '$\\frac{1}{2$', warns: true },
  ],
  inText(note) {
    const maths = new NoteMaths()
    return [
      ...unopened(note).flatMap((range) => controlFaults(note.text, { ...range, display: false })),
      ...note.maths.flatMap((formula, index) => {
        const faults = controlFaults(note.text, formula)
        const isParsed = faults.length === 0 && index < MOST_FORMULAS_PARSED
        return isParsed ? katexFaults(formula, maths) : faults
      }),
    ]
  },
}

function unopened(note: ParsedNote): Range[] {
  if (note.text.search(NOT_OPENED) < 0) return []
  return Array.from(runningText(note).matchAll(NOT_OPENED), ({ 0: formula, index }) => ({
    start: index,
    end: index + formula.length,
  }))
}

function controlFaults(
  text: string,
  { start, end, display }: Range & { display: boolean },
): Fault[] {
  const written = text.slice(start, end)
  const controls = [...written.matchAll(display ? CONTROL : INLINE_CONTROL)].filter(
    ([character]) => character !== '\r' || lineEndOf(text) !== '\r',
  )
  if (!controls[0]) return []

  const edits = controls.map(({ 0: character, index }) => {
    const letter = ESCAPE_LETTERS[character]
    return { start: start + index, end: start + index + 1, text: letter ? `\\${letter}` : '' }
  })
  const message = `The formula ${shown(written)} holds a control character.`
  return [{ at: start + controls[0].index, message, fix: { title: 'Restore the commands', edits } }]
}

function katexFaults(
  { tex, display, start, inTable }: ParsedNote['maths'][number],
  maths: NoteMaths,
): Fault[] {
  if (tex.length > LONGEST_FORMULA_PARSED) return []
  const cause = whyNotTypeset(
    maths.forKatex(inTable ? tex.replaceAll('\\|', '|') : tex, display),
    display,
  )
  if (cause === null) return []
  const message = `KaTeX cannot typeset ${shown(tex)}. ${cause}.`
  return [{ at: start, severity: 'warning', message, remedy: 'Correct the formula.' }]
}

function whyNotTypeset(tex: string, display: boolean): string | null {
  // That reads it as a display, and remembers it for quotations and for search.
  if ((display || !NEEDS_DISPLAY.test(tex)) && typeset(tex)) return null
  try {
    katex.renderToString(tex, {
      displayMode: display,
      output: 'mathml',
      strict: 'ignore',
      // These print, and standard output may be carrying JSON.
      macros: { '\\message': '', '\\errmessage': '', '\\show': '' },
    })
    return null
  } catch (error) {
    return error instanceof katex.ParseError ? error.rawMessage : 'It is nested too deeply'
  }
}
