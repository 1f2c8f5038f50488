import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { mathInvalid } from '../../core/gate/rules/note/math-invalid.ts'
import { loadDocument } from '../../core/sources/document.ts'
import { bundleFor, saveBundle } from '../support/bundles.ts'
import { codeOf, conceptPath, openStudio } from '../support/studio.ts'

const errorsOf = ({ findings }) =>
  new Set(findings.filter(({ severity }) => severity === 'error').map(({ code }) => code))

function cacheOf({ core }) {
  const held = core.workspace.acquire()
  held.release()
  return held.vault.cache
}

const keptFor = (studio) =>
  cacheOf(studio).prepare("SELECT name FROM kept WHERE name LIKE 'groundwork %'").pluck().all()

function watchTextChecks() {
  const spy = vi.spyOn(mathInvalid, 'inText')
  onTestFinished(() => spy.mockRestore())
  return (path) => spy.mock.calls.filter(([, note]) => note.path === path).length
}

test("a page's text is checked once from draft to apply, and nothing of that is left", async () => {
  const studio = await openStudio()
  const timesChecked = watchTextChecks()
  const created = await studio.draft('averages')
  await studio.core.workspace.open(studio.root)
  expect(keptFor(studio)).toHaveLength(1)

  await studio.apply(created)
  expect(timesChecked(conceptPath('median'))).toBe(1)
  expect(keptFor(studio)).toEqual([])
  const { results } = await studio.call('library.search', { words: 'sorted' })
  expect(results.map(({ path }) => path)).toContain(conceptPath('median'))
})

test('an inspection is the same with what was kept and without it', async () => {
  const studio = await openStudio()
  const created = await studio.draft('averages')
  const kept = await studio.call('proposal.inspect', created)
  cacheOf(studio).exec('DELETE FROM kept')
  expect(await studio.call('proposal.inspect', created)).toEqual(kept)
  expect(kept.claims.counts.quoted).toBeGreaterThan(0)
})

test('a quotation that passed is refused once its source is corrected', async () => {
  const studio = await openStudio()
  const created = await studio.draft('averages')
  const { approval_sha256 } = await studio.call('proposal.inspect', created)

  const block = loadDocument(studio.vault, 'averages').blocks[2]
  const text = block.text.replace('middle', 'front')
  await studio.call('queue.correct', { source: 'averages', block: block.id, text })
  const approval = { ...created, approved_plan_sha256: approval_sha256 }
  expect(await codeOf(studio.call('proposal.apply', approval))).toBe('GATE_BLOCKED')
  expect(errorsOf(await studio.call('proposal.inspect', created))).toContain('quote-not-in-source')
})

test('other bytes under the same id are checked, and so is a link whose target went', async () => {
  const studio = await openStudio({ files: { 'wiki/notes/tea.md': 'Tea.\n' } })
  const inspect = async (text) => {
    const bundle = bundleFor(studio.root, { 'wiki/notes/idea.md': text }, { operation_id: 'one' })
    const file = saveBundle(bundle)
    return errorsOf(await studio.call('bundle.inspect', { file, checks: 'workflow' }))
  }
  expect(await inspect('See [[wiki/notes/tea]].\n')).toEqual(new Set())
  rmSync(join(studio.root, 'wiki/notes/tea.md'))
  expect(await inspect('See [[wiki/notes/tea]].\n')).toEqual(new Set(['broken-link']))
  expect(await inspect('A claim.[^a]\n')).toEqual(new Set(['evidence-footnote']))
})

test('with nothing kept, other work gets a turn between one page and the next', async () => {
  const studio = await openStudio()
  const created = await studio.draft('averages')
  cacheOf(studio).exec('DELETE FROM kept')

  let turn = 0
  let ticker = setImmediate(function tick() {
    turn++
    ticker = setImmediate(tick)
  })
  const turns = []
  const spy = vi.spyOn(mathInvalid, 'inText').mockImplementation(() => (turns.push(turn), []))
  await studio.call('proposal.inspect', created)
  clearImmediate(ticker)
  spy.mockRestore()
  expect(turns.length).toBeGreaterThan(3)
  expect(new Set(turns).size).toBe(turns.length)
})

test('a note in a damaged part of the cache is read from its file again, and still judged', async () => {
  const studio = await openStudio({ files: { 'wiki/notes/tea.md': '# Green\n' } })
  await studio.lint()
  cacheOf(studio).exec("UPDATE note_packs SET facts = x'00ff'; UPDATE notes SET stamp = NULL")
  await studio.core.workspace.open(studio.root)

  const file = saveBundle(bundleFor(studio.root, { 'wiki/notes/idea.md': '[[tea#Black]]\n' }))
  const { findings } = await studio.call('bundle.inspect', { file, checks: 'workflow' })
  expect(findings.map(({ code }) => code)).toEqual(['broken-anchor'])
})
