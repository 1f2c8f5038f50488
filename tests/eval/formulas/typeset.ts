// Sets known formulas among prose, with TeX Live, a browser and LibreOffice.
import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import katex from 'katex'

const linesOf = (name) =>
  readFileSync(new URL(name, import.meta.url), 'utf8')
    .trim()
    .split('\n')

export const DISPLAY = linesOf('display.tex')
export const INLINE = linesOf('inline.tex')
/** Letters and signs that differ only in alphabet, in weight or in a stroke. */
export const ALPHABETS = linesOf('alphabets.tex')
/** Each is LibreOffice's own notation, and the LaTeX that means the same. */
export const OFFICE = linesOf('office.tsv').map((line) => line.split('\t'))

/** A browser draws the roots, tall brackets and wide accents of `drawn`, and has glyphs for `set`. */
export const BROWSER = {
  set: [2, 11, 12].map((at) => INLINE[at]).concat(INLINE.slice(8, 10)),
  drawn: [0, 11, 21].map((at) => DISPLAY[at]),
}

/** They hold what looks like maths and is not. */
const OPENINGS = [
  'After 12 trials (see section 3), a careful reader will agree that the claim rests on',
  'It is a well-known fact, first printed in 1905, that we may write',
  'The cost, i.e. 40 units or so, is best described by',
  'A second look at part (b) and Table 2 suggests',
]
const CLOSINGS = [
  'which holds in every case that matters here, as the following pages go on to show at length.',
  'and nothing more is needed.',
  'where all of the terms keep the meaning that they had in the previous chapter.',
]
const sentence = (maths, at) =>
  `${OPENINGS[at % OPENINGS.length]} ${maths} ${CLOSINGS[at % CLOSINGS.length]}`

export function typesetWithTex({ engine, preamble }, folder, name, sentences = INLINE) {
  const displays = DISPLAY.map((latex, at) =>
    sentence(at % 3 ? `\\[${latex}\\]` : `\\begin{equation}${latex}\\end{equation}`, at),
  )
  const inline = sentences.map(
    (latex, at) => sentence(`$${latex}$`, at) + (at % 4 === 3 ? '\n' : ''),
  )
  writeFileSync(
    join(folder, `${name}.tex`),
    `\\documentclass[11pt]{article}\\usepackage{amsmath}${preamble}\\begin{document}\\ifdefined\\symbfit\\let\\boldsymbol\\symbfit\\fi
${displays.join('\n\n')}\n\n${inline.join('\n')}\n\\end{document}`,
  )
  return runTex(engine, folder, name)
}

/** The ways from a DVI file to a PDF. Without its map of fonts, dvips sets each as bitmaps. */
const FROM_DVI = {
  dvipdfmx: (name) => [['dvipdfmx', '-q', name]],
  dvips: (name, ...options) => [
    ['dvips', '-q', ...options, name],
    ['ps2pdf', `${name}.ps`],
  ],
  bitmaps: (name) => FROM_DVI.dvips(name, '-u', '/dev/null'),
}

export function runTex(engine, folder, name) {
  const tex = [
    FROM_DVI[engine] ? 'latex' : engine,
    '-interaction=batchmode',
    '-halt-on-error',
    name,
  ]
  for (const [command, ...args] of [tex, ...(FROM_DVI[engine]?.(name) ?? [])])
    execFileSync(command, args, { cwd: folder })
  return join(folder, `${name}.pdf`)
}

/** Prints formulas as a web page or a notebook has them. It needs the browser that STUDYKB_CHROMIUM names. */
export function typesetWithBrowser(folder, name, displays = DISPLAY, inline = INLINE) {
  const html = (latex, displayMode) => katex.renderToString(latex, { displayMode, output: 'html' })
  const paragraphs = [
    ...displays.map((latex, at) => `<p>${sentence(html(latex, true), at)}`),
    ...inline.map((latex, at) => `${at % 4 ? ' ' : '<p>'}${sentence(html(latex, false), at)}`),
  ]
  writeFileSync(
    join(folder, `${name}.html`),
    `<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="${import.meta.resolve('katex/dist/katex.css')}"><body style="font: 15px sans-serif; margin: 40px">${paragraphs.join('')}`,
  )
  const options = [
    '--headless',
    '--no-sandbox',
    '--no-pdf-header-footer',
    '--user-data-dir=browser',
  ]
  execFileSync(
    process.env.STUDYKB_CHROMIUM,
    [...options, `--print-to-pdf=${name}.pdf`, `${name}.html`],
    { cwd: folder, stdio: 'ignore' },
  )
  return join(folder, `${name}.pdf`)
}

/** Each formula is set twice: centred on a line of its own, and within a sentence. */
export function typesetWithOffice(folder, name) {
  const object = (notation) =>
    `<draw:frame text:anchor-type="as-char"><draw:object><math xmlns="http://www.w3.org/1998/Math/MathML"><semantics><mi>x</mi><annotation encoding="StarMath 5.0">${notation.replaceAll('<', '&lt;')}</annotation></semantics></math></draw:object></draw:frame>`
  const paragraphs = OFFICE.map(
    ([notation], at) =>
      `<text:p text:style-name="Body">${sentence(object(notation), at)}</text:p><text:p text:style-name="Centred">${object(notation)}</text:p>`,
  )
  const namespaces = Object.entries({
    office: 'office',
    text: 'text',
    draw: 'drawing',
    style: 'style',
    fo: 'xsl-fo-compatible',
  }).map(([prefix, id]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${id}:1.0"`)
  const style = (id, align) =>
    `<style:style style:name="${id}" style:family="paragraph"><style:paragraph-properties fo:text-align="${align}" fo:margin-bottom="8pt"/></style:style>`
  writeFileSync(
    join(folder, `${name}.fodt`),
    `<?xml version="1.0" encoding="UTF-8"?><office:document ${namespaces.join(' ')} office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.text"><office:automatic-styles>${style('Body', 'start')}${style('Centred', 'center')}</office:automatic-styles><office:body><office:text>${paragraphs.join('')}</office:text></office:body></office:document>`,
  )
  const profile = `-env:UserInstallation=${pathToFileURL(join(folder, 'profile'))}`
  // A formula's frame takes its natural size only on the way back from Word's format.
  for (const [from, to] of [
    ['fodt', 'docx'],
    ['docx', 'pdf'],
  ])
    execFileSync('soffice', [profile, '--headless', '--convert-to', to, `${name}.${from}`], {
      cwd: folder,
    })
  return join(folder, `${name}.pdf`)
}
