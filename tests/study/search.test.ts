import { expect, test } from 'vitest'
import { BOOKS, conceptPath, openStudio } from '../support/studio.ts'

const FILES = {
  'Régression.md': 'Fitting a line.',
  'lines.md': 'A regression is a regression, and regression again.',
  'cpp.md': '---\naliases: [C++]\n---\nTemplates.',
  'c.md': 'The C language has cats.',
  'zh.md': '随机变量是一个函数。机器随便。',
  'ci.md': 'A confidence interval is studied here.',
  'de.md': 'Das ist die Verteilung der Häuser.',
  'hidden.md': 'Shown. %%unsaid%%',
}

test.each([
  ['regression', ['Régression.md', 'lines.md']],
  ['RÉGR', ['Régression.md', 'lines.md']],
  ['confidence intervals', ['ci.md']],
  ['"confidence intervals"', []],
  ['studies interval', ['ci.md']],
  ['Verteilungen Haus', ['de.md']],
  ['C++', ['cpp.md']],
  ['C', ['c.md']],
  ['变量', ['zh.md']],
  ['机随', []],
  ['"fitting a', ['Régression.md']],
  ['"a fitting"', []],
  ['title:x OR NEAR(* -', []],
  ['"', []],
  ['unsaid', []],
])('%s finds %j', async (words, paths) => {
  const { call } = await openStudio({ files: FILES })
  expect((await call('library.search', { words })).results.map(({ path }) => path)).toEqual(paths)
})

test('the text of sources is searched too, and filters narrow the results', async () => {
  const studio = await openStudio()
  await studio.ingest('averages', [...BOOKS.averages, ['Gauss liked numbers.']])
  await studio.ingest('spread', BOOKS.spread, { domain: 'physics' })
  const found = async (words, filters) =>
    (await studio.call('library.search', { words, ...filters })).results

  expect(await found('gauss')).toEqual([
    {
      path: 'wiki/sources/files/averages.pdf',
      title: 'The averages book, p. 3',
      snippet: 'Gauss liked numbers.',
      passage: { source: 'averages', unit: 'page', place: 3 },
    },
  ])
  const paths = async (filters) => (await found('mean', filters)).map(({ path }) => path)
  expect(await paths({ domain: 'physics', type: 'concept' })).toEqual(
    ['mean', 'variance'].map((slug) => conceptPath(slug, 'physics')),
  )
  expect(await paths({ source: 'spread', type: 'passage' })).toEqual([
    'wiki/sources/files/spread.pdf',
  ])
})
