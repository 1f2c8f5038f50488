import { randomUUID } from 'node:crypto'
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Core } from '../../core/api/core.ts'
import { OWNER } from '../../core/api/owner.ts'
import { toErrorBody } from '../../core/contract/errors.ts'
import { startModelServer } from '../models/support/server.ts'
import { NOTES } from '../support/published.ts'
import { scratchFolder } from '../support/scratch.ts'
import { addConverted } from '../support/sources.ts'
import { BOOKS, codeOf, openStudio } from '../support/studio.ts'

async function openApp() {
  const studio = await openStudio({ host: { interactive: true } })
  const incoming = join(studio.vault.state, 'incoming')
  function upload(name, text) {
    const id = randomUUID()
    mkdirSync(join(incoming, id), { recursive: true })
    writeFileSync(join(incoming, id, name), text)
    return id
  }
  async function afterRestart() {
    const core = new Core({ home: scratchFolder() })
    onTestFinished(() => core.close())
    await core.workspace.open(studio.root)
    return (await core.call('activity.list', {}, OWNER)).outcomes
  }
  const whenJob = (fits) =>
    new Promise((resolve) =>
      studio.core.workspace.subscribe(({ job }) => job && fits(job) && resolve(job)),
    )
  return { ...studio, incoming, upload, afterRestart, whenJob }
}

async function withModel(reply) {
  const app = await openApp()
  const server = await startModelServer('compatible', reply)
  onTestFinished(server.close)
  await addConverted(app.vault, BOOKS.averages, { id: 'averages' })
  await app.call('model.set', { settings: { provider: 'compatible', model: 'm', url: server.url } })
  return {
    ...app,
    byModel: () => app.call('source.draft', { source: 'averages', writer: 'model' }),
  }
}

const needingAttention = (outcomes) => outcomes.filter(({ needs_attention }) => needs_attention)

test('a cancelled batch keeps its earlier errors, names the waiting files and leaves no copy', async () => {
  const app = await openApp()
  const uploads = [
    app.upload('empty.md', ''),
    app.upload('a.md', NOTES),
    app.upload('b.md', 'More.'),
  ]
  app.core.workspace.subscribe(({ job }) => job?.progress && app.core.workspace.jobs.cancel(job.id))
  expect(await codeOf(app.call('source.addUploads', { uploads, password: 'hunter2' }))).toBe(
    'CANCELLED',
  )

  const left = needingAttention(await app.afterRestart())
  expect(Object.fromEntries(left.map(({ label, error }) => [label, error.code]))).toEqual({
    'empty.md': 'FILE_EMPTY',
    'b.md': 'CANCELLED',
  })
  expect(readdirSync(app.incoming)).toEqual([])
  const kept = join(app.vault.state, 'activity')
  for (const name of readdirSync(kept))
    expect(readFileSync(join(kept, name), 'utf8')).not.toContain('hunter2')

  await app.call('activity.dismiss', { outcome: left[0].id })
  expect(needingAttention(await app.afterRestart())).toEqual([left[1]])
})

test('a copy of a source is said to be there already, and changes nothing of it', async () => {
  const app = await openApp()
  const add = (name, filing) =>
    app.call('source.addUploads', { uploads: [app.upload(name, NOTES)], ...filing })
  expect(await add('notes.md', { domain: 'stats', tags: ['exam'] })).not.toHaveProperty('already')
  expect(await add('copy.md', { domain: 'other', tags: [] })).toMatchObject({
    already: ['notes'],
    sources: [{ id: 'notes', domain: 'stats', tags: ['exam'] }],
  })
})

test('a failed draft is kept with its retries, until the source is drafted after all', async () => {
  let requests = 0
  const app = await withModel(() => ({ status: ++requests === 1 ? 503 : 401 }))
  const retrying = app.whenJob(({ delay }) => delay)
  expect(await codeOf(app.byModel())).toBe('MODEL_REFUSED')
  expect((await retrying).delay).toMatch(/^Try 2 of 5\./)
  expect(needingAttention(await app.afterRestart())).toMatchObject([
    { source: 'averages', state: 'failed', retries: 1, error: { code: 'MODEL_REFUSED' } },
  ])

  await app.call('source.draft', { source: 'averages' })
  const outcomes = await app.afterRestart()
  expect([outcomes.map(({ state }) => state), needingAttention(outcomes)]).toEqual([
    ['done', 'failed'],
    [],
  ])
})

test('a model that hangs is said to, after a minute', async () => {
  const asked = Promise.withResolvers()
  const app = await withModel(() => (asked.resolve(), 'hang'))
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] })
  onTestFinished(() => void vi.useRealTimers())
  const delayed = app.whenJob(({ delay }) => delay)
  const drafting = codeOf(app.byModel())
  await asked.promise
  vi.advanceTimersByTime(60_000)
  const { id, delay } = await delayed
  expect(delay).toBe('The model has not answered for 1 min.')
  await app.call('job.cancel', { job: id })
  expect(await drafting).toBe('CANCELLED')
})

test('a source is not drafted twice at once', async () => {
  const app = await withModel(() => 'hang')
  const started = app.whenJob(({ progress }) => progress)
  const first = codeOf(app.byModel())
  const { id } = await started
  expect(await codeOf(app.byModel())).toBe('SOURCE_IN_USE')
  await app.call('job.cancel', { job: id })
  expect(await first).toBe('CANCELLED')
  expect(await app.call('source.draft', { source: 'averages' })).toHaveProperty('proposal')
})

test('a learner cannot rename a source that is published', async () => {
  const app = await openApp()
  await app.ingest('averages')
  const renaming = app.core.call(
    'source.update',
    { source: 'averages', title: 'Mine' },
    { name: 'learner', role: 'learner' },
  )
  expect(await codeOf(renaming)).toBe('FORBIDDEN')
})

test("the system's, SQLite's and the parser's failures are told in sentences", async () => {
  const app = await openApp()
  const file = join(scratchFolder(), 'a file')
  writeFileSync(file, '')
  const failureOf = (work) => Promise.resolve().then(work).catch(toErrorBody)
  const database = new Database(':memory:')
  database.pragma('max_page_count = 1')

  expect([
    await failureOf(() => mkdirSync(join(file, 'vault'))),
    await failureOf(() => database.exec('CREATE TABLE notes (text)')),
    await failureOf(() => app.call('source.page', { source: '', page: null })),
    await failureOf(() => app.call('source.add', { files: ['a'], pages: { first: 2, last: 1 } })),
  ]).toMatchObject([
    {
      code: 'IO_ERROR',
      message: `A file is in the way of ${join(file, 'vault')}. Move it, or choose another place.`,
    },
    { code: 'DISK_FULL', message: 'The disk is full. Free some space, and try again.' },
    {
      code: 'INVALID_INPUT',
      message: '“source” is empty: fill it in. “page” is missing: give a number.',
    },
    { code: 'INVALID_INPUT', message: 'The first page comes after the last.' },
  ])
})
