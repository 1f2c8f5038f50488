import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { addSources } from '../../core/sources/add.ts'
import { isConverting } from '../../core/sources/intake/in-progress.ts'
import { listSources } from '../../core/sources/registry.ts'
import { makePdf } from '../support/pdf.ts'
import { scratchFolder, scratchVault } from '../support/scratch.ts'
import { jobContext } from '../support/sources.ts'
import { numberedPages } from './support/read.ts'

function savedAs(files) {
  const folder = scratchFolder()
  return Object.entries(files).map(([name, bytes]) => {
    writeFileSync(join(folder, `${name}.pdf`), bytes)
    return join(folder, `${name}.pdf`)
  })
}

const book = (pages: number) => makePdf(numberedPages(pages))
const reporting = (report, signal = new AbortController().signal) => ({
  ...jobContext(),
  task: { signal, report },
})

test('books that are read side by side end as if each had waited its turn', async () => {
  const [long, short] = [await book(40), await book(2)]
  const paths = savedAs({ long, copy: long, cut: long.subarray(0, 600), short })
  const shown = []
  const context = reporting(({ source }) => shown.at(-1) === source || shown.push(source))

  const { sources, failed, already } = await addSources(scratchVault(), paths, {}, context)
  expect(sources.map(({ id, file }) => [id, file])).toEqual([
    ['long', 'long.pdf'],
    ['long', 'copy.pdf'],
    ['short', 'short.pdf'],
  ])
  expect([failed.map(({ file }) => file), already]).toEqual([['cut.pdf'], ['long']])
  expect(shown.filter((source) => source !== 'cut')).toEqual(['long', 'short'])
})

test('cancelling as one book ends stops all reading, and begins no third', async () => {
  const paths = savedAs({ first: await book(40), second: await book(41), third: await book(2) })
  const [vault, cancel] = [scratchVault(), new AbortController()]
  const context = reporting(({ done, total }) => {
    if (total > 0 && done === total) cancel.abort(new Error('Cancelled.'))
  }, cancel.signal)

  await expect(addSources(vault, paths, {}, context)).rejects.toThrow('Cancelled.')
  const sources = listSources(vault)
  expect(sources.map(({ id }) => id).sort()).toEqual(['first', 'second'])
  expect(sources.filter((source) => isConverting(vault, source))).toEqual([])
})
