// Drafts each book of CORPUS/books, and measures its sheets: the numbered
// units that poppler's text has, how many are in the vault, and the size of sheets and pictures.
import { spawnSync } from 'node:child_process'
import { cpSync, globSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { readFrontmatter } from '../../core/markdown/frontmatter.ts'
import { applyByCli, studykb } from '../support/cli.ts'
import { report } from '../support/report.ts'
import { readText } from '../support/vault.ts'
import { scratch, vaultWith } from './concepts/added.ts'
import { printedUnits, quotedUnits, shareHeld, shareKept, shownLength } from './units/measures.ts'

/** Words in a crop or in LaTeX are not found, so a whole unit may lack a few. */
const WHOLE = 0.9
const [corpus] = process.argv.slice(2)
const books = readdirSync(join(corpus, 'books')).filter((file) => file.endsWith('.pdf'))
const poppler = (tool, ...args) =>
  spawnSync(tool, args, { encoding: 'utf8', maxBuffer: 2 ** 28 }).stdout

const rows = []
for (const name of books) {
  const [pdf, root] = [join(corpus, 'books', name), join(scratch, name)]
  cpSync(await vaultWith(pdf), root, { recursive: true, preserveTimestamps: true })
  const [{ id }] = (await studykb(root, 'status')).json.sources
  const { json } = await studykb(root, 'draft', id, '--arbitrate', 'render')
  await applyByCli(root, json.proposal)
  const pages = globSync('wiki/topics/*.md', { cwd: root }).map((path) => readText(root, path))
  const printed = poppler('pdftotext', pdf, '-')

  const [units, quoted] = [
    printedUnits(poppler('pdftohtml', '-xml', '-i', '-stdout', pdf)),
    quotedUnits(pages),
  ]
  const short = units.filter(({ label, text }) => shareKept(text, quoted.get(label)) < WHOLE)
  for (const { label } of short)
    console.log(`${name}: ${label} is ${quoted.has(label) ? 'not whole' : 'missing'}`)

  const sheets = pages.filter((text) => !readFrontmatter(text).data.role)
  const concepts = globSync('wiki/domains/*/concepts/*.md', { cwd: root }).map(
    (path) => readText(root, path).split(/^> \[!question\]/m)[0],
  )
  const shareOf = (texts, folded) =>
    texts.reduce((sum, text) => sum + shownLength(text, folded), 0) /
    printed.replace(/\s/g, '').length
  const pictures = globSync('wiki/**/*.png', { cwd: root })
  rows.push({
    book: name,
    units: units.length,
    found: units.filter(({ label }) => quoted.has(label)).length,
    whole: units.length - short.length,
    'sheets, of the book': shareOf(sheets, false),
    unfolded: shareOf(sheets, true),
    'concept pages': shareOf(concepts, false),
    'text held': shareHeld(printed, [...sheets, ...concepts]),
    'pictures, MB': pictures.reduce((sum, path) => sum + statSync(join(root, path)).size, 0) / 1e6,
    'lint findings': (await studykb(root, 'lint')).json.findings.length,
  })
}
report('Units and sheets', rows)
