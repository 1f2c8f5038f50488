import { afterEach, expect, test, vi } from 'vitest'
import { distancesAmong } from '../../core/local-models/graphs/deberta.ts'
import { citedSentences } from '../../core/markdown/cited-sentences.ts'
import { Lines } from '../../core/markdown/lines.ts'
import { parseNote } from '../../core/markdown/parse.ts'
import { studioWithModel } from '../models/support/studio.ts'
import { conceptsIn } from '../models/support/tutor.ts'
import { scratchFolder } from '../support/scratch.ts'
import { conceptPath, openStudio } from '../support/studio.ts'
import { installStandIn } from './support/doubter.ts'

afterEach(() => void vi.unstubAllEnvs())

function withStandIn(options) {
  const folder = scratchFolder()
  installStandIn(folder, options)
  vi.stubEnv('STUDYKB_MODELS', folder)
}

const footnote = (id, words) =>
  `[^${id}]: [[wiki/sources/files/averages.pdf#page=2|p. 2]] “${words}”`
const FOOTNOTES = `\n\n${footnote('a', 'it may be a mistake')}\n${footnote('b', 'An outlier is a value')}\n`

test.each([
  [
    'It is one. It is two.[^a] It is three.[^b] It is mine.',
    ['1 a It is one.', '1 a It is two.', '1 b It is three.'],
  ],
  ['It is one[^a] and two.[^b]', ['1 a,b It is one and two.']],
  ['It is mine.\n\nIt is one.\r\nIt is two.[^a]', ['3 a It is one.', '4 a It is two.']],
  ['> [!tip]\n> It is one.\n> It is two.\n>\n> From[^a]', ['2 a It is one.', '3 a It is two.']],
  [
    '> [!question]\n> How many are there?\n> > [!success]-\n> > 17[^a]',
    ['4 a How many are there? 17'],
  ],
  ['> [!question]\n> When?\n> > [!success]-\n> > $$\n> > a\n> > $$\n> >\n> > and[^a]', []],
  ['| a |\n| - |\n| It is one.[^a] |', ['3 a It is one.']],
  ['It is not cited.[^none] See the following:', []],
])('the cited sentences of %j', (body, expected) => {
  const note = parseNote(body + FOOTNOTES)
  const lineOf = (start) => new Lines(note.text).pointAt(start).line
  expect(
    citedSentences(note).map(
      ({ start, citations, text }) => `${lineOf(start)} ${citations} ${text}`,
    ),
  ).toEqual(expected)
})

test('near tokens have a relative embedding each, and far ones share', () => {
  const fromFirst = distancesAmong(384).slice(0, 384)
  expect([0, 1, 128, 129, 383].map((at) => fromFirst[at])).toEqual([256, 255, 128, 127, 27])
})

test('a doubtful claim warns at its line, and changes neither the approval nor a quotation', async () => {
  const studio = await openStudio()
  await studio.ingest('averages')
  const path = 'wiki/notes/mine.md'
  const body =
    'An outlier is a value.[^b]\n\nEvery outlier is an error.[^a]\n\nDas ist nicht ein Fehler.[^a]'
  const proposed = await studio.propose(path, body + FOOTNOTES)
  const before = await studio.call('proposal.inspect', proposed)
  expect(before.claims).toMatchObject({ needs_model: true, counts: { quoted: 1, unchecked: 2 } })

  withStandIn()
  const after = await studio.call('proposal.inspect', proposed)
  const doubt = { code: 'claim-unsupported', severity: 'warning', path, line: 3 }
  expect(after.findings).toMatchObject([...before.findings, doubt])
  expect(after.claims.counts).toEqual({ quoted: 1, supported: 0, doubtful: 1, unchecked: 1 })
  expect(after.approval_sha256).toBe(before.approval_sha256)

  await studio.apply(proposed)
  expect(await studio.lint()).toEqual([])
  // What is cached stands, though the model would now say otherwise.
  withStandIn({ doubts: false })
  studio.write('other.md', `Some outliers are errors.[^a]${FOOTNOTES}`)
  const { findings, claims } = await studio.call('library.lint', { claims: true })
  expect([
    findings.filter(({ code }) => code === doubt.code),
    claims.counts.supported,
  ]).toMatchObject([[doubt], 1])
})

test('a model gets its doubtful parts back once, and each sentence of its answer is checked', async () => {
  withStandIn()
  const mended =
    'Mended, this says no more of its idea than the few words that it cites from the book are able to bear out.'
  const script = ({ step, text }) => {
    if (step === 'parts')
      return { text: '{"parts":[{"text":"It is always wrong.","passages":[1]}]}' }
    if (step !== 'concepts' || !text.includes('may not be supported')) return undefined
    const outlier = conceptsIn(text).find(({ name }) => name === 'outlier')
    outlier.parts[0].text = mended
    return { text: JSON.stringify({ concepts: [outlier] }) }
  }
  const studio = await studioWithModel({ script })
  await studio.add('averages')
  await studio.apply(await studio.byModel('averages'))
  expect(studio.server.of('concepts').filter(({ text }) => text.includes('Repair'))).toHaveLength(1)
  expect(studio.read(conceptPath('outlier'))).toContain(mended)
  expect(studio.read(conceptPath('median'))).toContain('Put simply')

  const answer = await studio.call('library.ask', { question: 'What is an outlier?', model: true })
  expect(answer.claims).toMatchObject([{ line: 1, text: 'It is always wrong.', state: 'doubtful' }])
  expect(answer.notes[0]).toContain('may not be supported')
})

test('an agent is told of a doubt once, and its concept is staged all the same', async () => {
  withStandIn()
  const studio = await studioWithModel()
  await studio.add('averages')
  await studio.call('round.start', { source: 'averages' })
  const { window, text } = await studio.call('round.show', { source: 'averages' })
  const stage = () =>
    studio.call('round.stage', {
      source: 'averages',
      window,
      concepts: conceptsIn(text).slice(0, 1),
    })
  expect(await stage()).toMatchObject({
    passed: ['mean'],
    doubts: [{ part: 1, code: 'claim-unsupported' }, { part: 2 }],
  })
  expect(await stage()).toEqual({ passed: ['mean'], faults: [], doubts: [] })
})
