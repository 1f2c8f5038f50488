import { once } from 'node:events'
import { globSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { buildSample } from '../../core/sample/build-sample.ts'
import { addSources } from '../../core/sources/add.ts'
import { convertPdf, pdfConverter } from '../../core/convert/pdf/converter.ts'
import { Job } from '../../core/convert/pdf/pipeline/job.ts'
import { Pool } from '../../core/process/pool.ts'
import { sourcePath } from '../../core/sources/registry.ts'
import { sha256 } from '../../core/store/hash.ts'
import { startCli } from '../support/cli.ts'
import { makePdf } from '../support/pdf.ts'
import { scratchVault } from '../support/scratch.ts'
import { jobContext } from '../support/sources.ts'
import { convertBytes, numberedPages, requestFor, saved } from './support/read.ts'

const PAGES = 30
/** Long enough for a child to start on a busy computer. */
const HANG_DEADLINE_MS = 5000

/** A book, and real children that fail on it as `faults` say. */
async function faultyBook(faults, pages = PAGES) {
  const path = saved(await makePdf(numberedPages(pages)))
  writeFileSync(`${path}.faults`, JSON.stringify(faults))
  const pool = new Pool(new URL('support/faulty.child.ts', import.meta.url), 2)
  onTestFinished(() => pool.stopIdle())

  const request = requestFor(path)
  const convert = (settings = {}, deadline = 60_000) =>
    convertPdf({ ...request, ...settings }, { pool, deadlineMs: () => deadline })
  const struck = () =>
    vi.waitFor(() => Number.parseInt(readFileSync(`${path}.struck`, 'utf8')), 60_000)
  return { convert, struck }
}

const emptyPages = ({ pages }) =>
  pages.filter(({ blocks }) => blocks.length === 0).map(({ page }) => page)
const questions = ({ disagreements }) => disagreements.filter(({ policy }) => !policy)

test('a page that crashes the first reader costs that page, and is reported', async () => {
  const { convert } = await faultyBook([{ reader: 'primary', page: 17, does: 'crash' }])
  const conversion = await convert()
  expect([conversion.pages.length, emptyPages(conversion)]).toEqual([PAGES, [17]])
  expect(questions(conversion)).toMatchObject([{ kind: 'page-failed', page: 17, cause: 'crashed' }])
})

test('a page that hangs it costs that page too', async () => {
  const { convert } = await faultyBook([{ reader: 'primary', page: 2, does: 'hang' }], 3)
  const conversion = await convert({}, HANG_DEADLINE_MS)
  expect(emptyPages(conversion)).toEqual([2])
  expect(questions(conversion)).toMatchObject([{ kind: 'page-failed', page: 2, cause: 'hung' }])
})

test.each([
  ['crashes on a page', { page: 2, does: 'crash' }],
  ['is not installed', { does: 'throw' }],
])('when the second reader %s, a third takes over', async (_, fault) => {
  const { convert } = await faultyBook([{ reader: 'pdf-inspector', ...fault }], 3)
  const conversion = await convert()
  expect([emptyPages(conversion), questions(conversion), conversion.degraded]).toEqual([
    [],
    [],
    null,
  ])
  expect(conversion.readers).toContain('pdf.js')
})

test('a long book, which both readers work on at once, is audited past a crash of each', async () => {
  const faults = [
    { reader: 'primary', page: 510, does: 'crash' },
    { reader: 'pdf-inspector', page: 512, does: 'crash' },
  ]
  const { convert } = await faultyBook(faults, 512)
  const conversion = await convert({ pages: { first: 510, last: 512 } })
  expect([emptyPages(conversion), conversion.degraded]).toEqual([[510], null])
  expect(questions(conversion)).toMatchObject([{ kind: 'page-failed', page: 510 }])
  expect(conversion.readers).toEqual(['pdfium', 'pdf-inspector', 'pdf.js'])
})

test.each([
  ['a short book', 400, 2 ** 20, 400],
  ['a long one, but for what it has time for beside the assembly', 2400, 2 ** 23, 2100],
  ['no file that is as heavy as scans', 400, 2 ** 27, 0],
])('the second reader starts at once on %s', (_, totalPages, fileBytes, early) => {
  const pages = Array.from({ length: totalPages }, (_, at) => at + 1)
  const job = new Job({ pool: { size: 2 } }, { totalPages, fileBytes })
  expect(job.reviewedEarly(pages)).toEqual(pages.slice(0, early))
})

test('the first pages show while a later one is stuck, and cancelling stops its reader', async () => {
  const { convert, struck } = await faultyBook([{ reader: 'primary', page: PAGES, does: 'hang' }])
  const cancel = new AbortController()
  const preview = Promise.withResolvers()
  const conversion = convert({ signal: cancel.signal, onPreview: preview.resolve })
  expect((await preview.promise)[0].blocks[0].text).toMatch(/^This is leaf 1\./)
  const reader = await struck()
  cancel.abort(new Error('Cancelled.'))
  await expect(conversion).rejects.toThrow('Cancelled.')
  await vi.waitFor(() => expect(() => process.kill(reader, 0)).toThrow(), 10_000)
})

test('a run that is killed resumes, and gives the bytes of one that was not', async () => {
  const path = saved(await makePdf(numberedPages(300)))
  const [killed, whole] = [scratchVault(), scratchVault()]
  const cached = () => globSync('sources/*/cache/pdf-*/primary/*.jsonl', { cwd: killed.state })
  const cli = startCli(['add', path, '--vault', killed.root])
  await vi.waitFor(() => expect(cached()).not.toEqual([]), { timeout: 60_000, interval: 5 })
  cli.kill('SIGKILL')
  await once(cli, 'close')
  expect(globSync('sources/*/texts/*', { cwd: killed.state })).toEqual([])
  const batch = join(killed.state, cached()[0])
  const written = statSync(batch).mtimeMs

  const artifacts = async (vault) => {
    await addSources(vault, [path], {}, jobContext())
    const names = [
      'source.md',
      'blocks.jsonl',
      'chapters.json',
      'windows.jsonl',
      'parse_report.json',
      'reconciliation.json',
    ]
    return names.map((name) => sha256(readFileSync(sourcePath(vault, 'book', name))))
  }
  expect(await artifacts(killed)).toEqual(await artifacts(whole))
  expect(statSync(batch).mtimeMs).toBe(written)
})

test('the result does not depend on how many children share the work, and progress only rises', async () => {
  const bytes = await buildSample()
  const steps = []
  const shared = await pdfConverter.convert(
    requestFor(saved(bytes), { onProgress: (done, total) => steps.push(done / total) }),
  )
  expect(JSON.stringify(shared)).toBe(JSON.stringify(await convertBytes(bytes)))
  expect(steps).toEqual(steps.toSorted((a, b) => a - b))
  expect([steps[0], steps.at(-1)]).toEqual([0, 1])
})
