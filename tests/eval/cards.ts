// Drafts each book of CORPUS/books, and prints 40 of its cards, at a stride, for someone to judge.
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { studykb } from '../support/cli.ts'
import { report } from '../support/report.ts'
import { drafted } from './concepts/drafted.ts'
import { atAStride } from './concepts/stride.ts'

const SAMPLED = 40
const [corpus] = process.argv.slice(2)

const rows = []
for (const book of readdirSync(join(corpus, 'books')).filter((file) => file.endsWith('.pdf'))) {
  const { root } = await drafted(join(corpus, 'books', book))
  const { cards } = (await studykb(root, 'study', 'cards')).json
  const [[kind, ofKind] = ['none', []]] = [...Map.groupBy(cards, (card) => card.kind)].sort(
    ([, first], [, second]) => second.length - first.length,
  )
  rows.push({ book, cards: cards.length, 'largest kind': kind, 'of that kind': ofKind.length })

  console.log(`\n# ${book}`)
  for (const [at, { question, answer }] of atAStride(cards, SAMPLED).entries())
    console.log(`\n## ${at + 1}\n\nFront: ${question}\n\nBack: ${answer}`)
}
report('Cards', rows)
