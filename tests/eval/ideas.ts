// Counts the listed ideas that get a page in a vault. Each line of CASES.jsonl has a book, an idea and its names.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { foldName } from '../../core/concepts/fold.ts'
import { report } from '../support/report.ts'
import { drafted, namesOf } from './concepts/drafted.ts'

const [corpus, ...files] = process.argv.slice(2)
if (files.length === 0) console.log('No cases were named: npm run eval -- CORPUS ideas CASES.jsonl')
const cases = files.flatMap((file) =>
  readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line)),
)

const rows = []
for (const [book, listed] of Map.groupBy(cases, (each) => each.book)) {
  const { pages } = await drafted(join(corpus, 'books', book))
  const keys = new Set(pages.flatMap(namesOf).map(foldName))
  const missing = listed.filter(({ names }) => !names.some((name) => keys.has(foldName(name))))
  rows.push({
    book,
    pages: pages.length,
    listed: listed.length,
    'with a page': listed.length - missing.length,
    missing: missing.map(({ idea }) => idea).join('; '),
  })
}
if (rows.length > 0) report('Ideas with a page', rows)
