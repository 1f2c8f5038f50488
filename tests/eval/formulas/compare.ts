// Two formulas are the same when KaTeX makes the same MathML of them, give or take what print does not show.
import katex from 'katex'
import { readPages } from '../../../core/convert/pdf/primary/read-pages.ts'
import { PDFDocument } from 'pdf-lib'
import { readFileSync } from 'node:fs'

const SAME_SIGN = {
  '∣': '|',
  '∥': '‖',
  '⋅': '·',
  '⋯': '…',
  '⟶': '→',
  '⟺': '⇔',
  ϵ: 'ε',
  ϕ: 'φ',
  '⩽': '≤',
  '⩾': '≥',
  '∖': '\\',
  ℜ: 'frakturR',
  ℑ: 'frakturI',
}
const STYLES = /mathvariant="(bold|double-struck|script|fraktur)/
/** Limits beside an operator are the same as limits under it. */
const SAME_ELEMENT = { munder: 'msub', mover: 'msup', munderover: 'msubsup' }
const STRUCTURE = /^m(?:sub|sup|subsup|frac|sqrt|root|tr)$/

function treeOf(xml) {
  const open = [{ children: [] }]
  for (const [, closes, name, attributes, text] of xml.matchAll(/<(\/?)(\w+)([^>]*)>|([^<]+)/g)) {
    if (text) open.at(-1).children.push(text)
    else if (closes) open.pop()
    else {
      const node = { name: SAME_ELEMENT[name] ?? name, attributes, children: [] }
      open.at(-1).children.push(node)
      if (!attributes.endsWith('/')) open.push(node)
    }
  }
  return open[0]
}

function flatten(node, style = '') {
  if (typeof node === 'string') {
    const signs = [...node.replace(/[\s\u2061\u200B]/g, '')]
    return signs.map((sign) => style + (SAME_SIGN[sign] ?? sign)).join('')
  }
  if (node.name === 'annotation') return ''
  const parts = node.children.map((child) =>
    flatten(child, STYLES.exec(node.attributes)?.[1] ?? style),
  )
  if (!STRUCTURE.test(node.name)) return parts.join('')
  if (node.name === 'mtr' || node.name === 'msqrt') return `${node.name}(${parts.join('')})`
  // A script after a bracket is the same as one after all that the brackets hold.
  const isScript = node.name.startsWith('msu') && !node.attributes.includes('accent')
  return `${isScript ? parts.shift() : ''}${node.name}(${parts.join('|')})`
}

export function canonical(latex) {
  const bare = latex.replace(/\\tag\{.*?\}/, '')
  const options = { output: 'mathml', displayMode: true, strict: false, throwOnError: false }
  return flatten(treeOf(katex.renderToString(bare, options)))
}

/** The formulas of `truth` that a PDF's passed formulas lack, and those among these that it lacks. */
export async function compareWithTruth(path, truth) {
  const count = (await PDFDocument.load(readFileSync(path))).getPageCount()
  const pages = await readPages(
    { path, name: path },
    Array.from({ length: count }, (_, at) => at + 1),
  )
  const found = { display: [], inline: [] }
  for (const { type, text, marks = [] } of pages.flatMap(({ reading }) => reading.blocks)) {
    for (const { start, end } of marks.filter(({ kind }) => kind === 'latex'))
      found[type === 'formula' ? 'display' : 'inline'].push(
        text.slice(start, end).replace(/^\$+|\$+$/g, ''),
      )
  }
  const lacking = (some, others) => {
    const known = new Set(others.map(canonical))
    return some.filter((latex) => !known.has(canonical(latex)))
  }
  return {
    missed: {
      display: lacking(truth.display, found.display),
      inline: lacking(truth.inline, found.inline),
    },
    wrong: [...lacking(found.display, truth.display), ...lacking(found.inline, truth.inline)],
    passed: found.display.length + found.inline.length,
  }
}
