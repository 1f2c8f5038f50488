import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { CATALOG } from '../../core/local-models/catalog.ts'
import { storedFile } from '../../core/local-models/installed.ts'
import { runCli } from '../support/cli.ts'
import { scratchFolder } from '../support/scratch.ts'
import { BOOKS, codeOf, conceptPath, openStudio } from '../support/studio.ts'
import { writeFiles } from '../support/vault.ts'
import { fetchEmbeddingModel, publishersFiles, REAL_MODELS, startHub } from './support/real.ts'

const hasModel = await fetchEmbeddingModel()
const { weights } = CATALOG.embedding
const names = ['embedding']
afterEach(() => void vi.unstubAllEnvs())

async function mirror(sendWeights) {
  const { url, asked, stop } = await startHub(sendWeights)
  onTestFinished(stop)
  vi.stubEnv('HF_ENDPOINT', url)
  vi.stubEnv('STUDYKB_MODELS', scratchFolder())
  return asked
}

describe.runIf(hasModel)('installing', () => {
  test.each([
    ['honours', () => false],
    ['ignores', (response, bytes) => response.end(bytes)],
  ])('a cancelled download goes on, with a server that %s ranges', async (_, sendRest) => {
    const asked = await mirror((response, bytes, from) =>
      from > 0 ? sendRest(response, bytes) : (response.write(bytes.subarray(0, 3e6)), true),
    )
    const { call, core } = await openStudio()
    const model = async () => (await call('localModels.list')).models[0]
    expect([(await model()).installed, asked]).toEqual([false, []])

    const first = codeOf(call('localModels.install', { names }))
    await expect
      .poll(async () => (await model()).bytes_present, { timeout: 60_000 })
      .toBeGreaterThan(3.7e6)
    expect(await codeOf(call('localModels.install', { names }))).toBe('LOCAL_MODEL_MISSING')
    expect(await codeOf(call('localModels.remove', { names }))).toBe('LOCAL_MODEL_MISSING')
    await core.workspace.jobs.cancelAll()
    expect([await first, (await model()).installed]).toEqual(['CANCELLED', false])

    await call('localModels.install', { names })
    expect((await model()).installed).toBe(true)
    expect(asked.map(({ from }) => from > 0)).toEqual([false, false, true])
    await call('localModels.remove', { names })
    expect(await model()).toMatchObject({ installed: false, bytes_present: 0 })
  })

  test.each([
    ['its hash differs', (response, bytes) => response.end(Buffer.from(bytes).fill(0, 0, 9))],
    ['the server answered 404', (response) => response.writeHead(404).end()],
  ])('nothing is installed when %s', async (why, send) => {
    await mirror(send)
    const { call } = await openStudio()
    await expect(call('localModels.install', { names })).rejects.toThrow(why)
    const [{ installed, bytes_present }] = (await call('localModels.list')).models
    expect([installed, bytes_present]).toEqual([false, CATALOG.embedding.tokenizer.bytes])
  })

  test('a folder serves in place of the hub, and installing again mends a spoiled file', async () => {
    vi.stubEnv('STUDYKB_MODELS', scratchFolder())
    const folder = scratchFolder()
    writeFiles(join(folder, 'any name'), publishersFiles())
    const install = (name) => runCli(['local-models', 'install', name, '--from', folder, '--json'])
    expect(JSON.parse((await install('embedding')).stdout).models[0].installed).toBe(true)
    expect(JSON.parse((await install('claims')).stdout).error.message).toContain(
      'has no tokenizer.json',
    )

    const { call } = await openStudio({ files: { 'pets.md': 'The cat sleeps on the sofa.' } })
    writeFileSync(storedFile('embedding', weights), Buffer.alloc(weights.bytes))
    expect(await codeOf(call('library.ask', { question: 'kitten' }))).toBe('LOCAL_MODEL_FAILED')
    await call('localModels.install', { names, from: folder })
    expect((await call('library.ask', { question: 'kitten' })).pages[0].title).toBe('pets')
  })
})

describe.runIf(hasModel)('with the embedding model', () => {
  const PAGES = [
    ...BOOKS.averages,
    [
      { type: 'heading', level: 1, text: 'Treatment' },
      'Physicians prescribe antibiotics against bacterial infections.',
    ],
  ]
  const question = 'Which drugs do doctors give to kill germs?'

  test('search and Ask find a passage that shares no word, and each text is read once', async () => {
    vi.stubEnv('STUDYKB_MODELS', REAL_MODELS)
    const { call, ingest, core, write } = await openStudio()
    await ingest('averages', PAGES)
    const read = []
    core.workspace.subscribe(({ job }) => {
      if (job?.operation === 'index' && job.state === 'done') read.push(job.progress.total)
    })

    expect((await call('library.ask', { question })).cited[0].place).toBe(3)
    const found = async (words) => (await call('library.search', { words })).results
    expect(await found('medicine for germs')).toMatchObject([{ passage: { place: 3 } }])
    expect(await found('"medicine for germs"')).toEqual([])
    expect(await found('volcano')).toEqual([])
    write('mine.md', 'A volcano erupts.')
    expect(await found('volcanic eruption lava')).toMatchObject([{ path: 'mine.md' }])
    write('mine.md', 'A volcano erupts.\n\nAsh falls on the town.')
    await found('volcano')
    expect(read.slice(1)).toEqual([1, 1])
  })

  test('a page lists what is near it in other sources, and two names for one idea are paired', async () => {
    vi.stubEnv('STUDYKB_MODELS', REAL_MODELS)
    const { call, ingest, read, write } = await openStudio()
    await ingest('averages')
    await ingest('spread', [
      ...BOOKS.spread,
      [
        { type: 'heading', level: 1, text: 'Errors' },
        'Outliers lie far from the mean, and are often mistakes.',
      ],
    ])
    const path = conceptPath('outlier')
    const { results } = await call('library.related', { path })
    expect(results[0].passage).toMatchObject({ source: 'spread', place: 2 })
    expect(results.filter(({ passage }) => passage.source === 'averages')).toEqual([])

    write(
      conceptPath('stray'),
      read(path).replace('.outlier', '.stray').replace('name: Outlier', 'name: Stray value'),
    )
    const { pairs } = await call('concept.duplicates')
    expect(pairs.map(({ first, second }) => [first.title, second.title])).toEqual([
      ['Outlier', 'Stray value'],
    ])
  })

  test('the app indexes in the background', async () => {
    vi.stubEnv('STUDYKB_MODELS', REAL_MODELS)
    const { call, ingest } = await openStudio({ host: { interactive: true } })
    await ingest('averages', PAGES)
    const found = async () =>
      (await call('library.search', { words: 'medicine for germs' })).results
    await expect
      .poll(found, { timeout: 60_000, interval: 300 })
      .toMatchObject([{ passage: { place: 3 } }])
  })
})
