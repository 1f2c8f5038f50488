// Drafts each book of CORPUS/books, and prints the openings of 25 pages, at a stride, for someone to judge.
import { spawnSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { foldName } from '../../core/concepts/fold.ts'
import { studykb } from '../support/cli.ts'
import { report } from '../support/report.ts'
import { drafted, namesOf } from './concepts/drafted.ts'
import { atAStride } from './concepts/stride.ts'

const SAMPLED = 25
const [corpus] = process.argv.slice(2)

/** What a page says before its first heading, as a reader sees it. */
function openingOf({ text }) {
  const [lead] = text.slice(text.indexOf('\n---\n') + 5).split('\n## ')
  return lead
    .replace(/^> \[!quote\].*|^> ?|\[\^\w+\]|==/gm, '')
    .replace(/!\[\[.*?\]\]/g, '(picture)')
    .replace(/\[\[[^\]|]*\|(.*?)\]\]/g, '$1')
    .trim()
}

/** Read with poppler, so that the count does not rest on the conversion that it tests. */
function glossaryTerms(pdf) {
  const { stdout } = spawnSync('pdftotext', ['-layout', pdf, '-'], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  })
  const glossaries = (stdout ?? '').matchAll(
    /^\s*[\dA-Z]+\.\d+\s+Glossary$([^]*?)(?=^\s*(?:[\dA-Z]+\.\d+ {2,}[A-Z]\w+$|Chapter \d+$|Index$))/gm,
  )
  return [...glossaries].flatMap(([, text]) =>
    [...text.matchAll(/^ ?(\p{L}[^:.\n]{0,45}): \S/gmu)].map(([, term]) => term),
  )
}

const rows = []
for (const name of readdirSync(join(corpus, 'books')).filter((file) => file.endsWith('.pdf'))) {
  const pdf = join(corpus, 'books', name)
  const { root, pages } = await drafted(pdf)
  const names = new Set(pages.flatMap(namesOf).map(foldName))
  const terms = glossaryTerms(pdf)
  const { findings } = (await studykb(root, 'lint')).json
  rows.push({
    book: name,
    concepts: pages.length,
    'lint errors': findings.filter(({ severity }) => severity === 'error').length,
    'glossary terms': terms.length,
    'with a page': terms.filter((term) => names.has(foldName(term.replace(/\(.*\)/, '')))).length,
  })

  console.log(`\n# ${name}`)
  for (const [at, page] of atAStride(pages, SAMPLED).entries())
    console.log(`\n## ${at + 1}. ${namesOf(page)[0]}\n\n${openingOf(page)}`)
}
report('The extractive writer', rows)
