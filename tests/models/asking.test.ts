import { expect, onTestFinished, test } from 'vitest'
import { parseNote } from '../../core/markdown/parse.ts'
import { indexSources } from '../../core/search/catch-up.ts'
import { parseQuestion } from '../../core/search/question.ts'
import { retrieve } from '../../core/search/retrieve.ts'
import { listSources } from '../../core/sources/registry.ts'
import { addConverted, quietTask } from '../support/sources.ts'
import { BOOKS, openStudio } from '../support/studio.ts'
import { hashTree } from '../support/vault.ts'
import { studioWithModel } from './support/studio.ts'
import { conceptsIn, longBook } from './support/tutor.ts'

const replyingTo = (step, reply) => (request) =>
  request.step === step ? { text: JSON.stringify(reply) } : undefined

test('with no model, Ask gives the best passages with their citations, or abstains, and changes nothing', async () => {
  const studio = await openStudio()
  await studio.ingest('averages')
  studio.write('draft.md', '---\nstatus: proposed\n---\nPhotosynthesis feeds plants.')
  const before = hashTree(studio.root)
  const ask = (question) => studio.call('library.ask', { question })

  const answer = await ask('What are outliers?')
  expect([answer.kind, answer.pages[0].title]).toEqual(['passages', 'Outlier'])
  expect(parseNote(answer.markdown).citations[0]).toMatchObject({
    place: 2,
    quote: expect.stringContaining('An outlier is a value'),
  })
  expect([answer.match, answer.missing_models]).toEqual(['good', ['embedding', 'reranking']])
  expect((await studio.call('library.missingModels')).names).toEqual(answer.missing_models)
  expect(await ask('What is the boiling point of a sample?')).toMatchObject({
    kind: 'passages',
    match: 'weak',
  })
  for (const question of ['What does outlier mean?', 'What does outlier stand for?'])
    expect((await ask(question)).markdown, question).toBe(answer.markdown)
  for (const question of ['How does photosynthesis feed plants?', 'what is it?', '" OR *'])
    expect((await ask(question)).kind, question).toBe('abstained')
  expect(hashTree(studio.root)).toEqual(before)

  await studio.apply(await studio.call('answer.save', answer))
  expect(studio.read('wiki/synthesis/what-are-outliers.md')).toContain('may be a mistake')
  expect(await studio.lint()).toMatchObject([{ path: 'draft.md' }])
})

test('Ask quotes the text of a source that no page holds, from at most five pages, and it can be saved', async () => {
  const studio = await openStudio()
  const fillers = Array.from({ length: 8 }, (_, at) => [`Telescope ${at} measured some comets.`])
  await studio.ingest('averages', [
    ...BOOKS.averages,
    [
      { type: 'heading', level: 1, text: 'The *sky*' },
      'Gauss predicted where the comet would return! He used [least] squares, and',
    ],
    [{ text: 'he was right.', continues: true }],
    [{ type: 'code', text: 'predict(comet)\nplot(comet)' }],
    ...fillers,
  ])
  await studio.draft('spread', [...BOOKS.spread, ['Gauss predicted the return of comets.']])
  const answer = await studio.call('library.ask', { question: 'Who predicts a comet’s return?' })

  expect([answer.match, answer.cited.length]).toEqual(['good', 5])
  expect(answer.cited[0]).toEqual({ source: 'averages', unit: 'page', place: 3 })
  expect(answer.cited.every(({ source }) => source === 'averages')).toBe(true)
  const [{ quote }] = parseNote(answer.markdown).citations
  expect(quote).toMatch(/^Gauss predicted .*\[least\] squares, and he was right\.$/)
  await studio.apply(await studio.call('answer.save', answer))
  expect(await studio.lint()).toEqual([])
})

test.each([
  [
    'What is a coset?',
    'We call $xH$ a coset of the subgroup.',
    'coset',
    'A coset meets no other coset, and cosets cover.',
  ],
  [
    '什么是陪集？',
    '定义 4.1 (陪集) 形如此的子集。',
    '定义 4.1 (陪集)',
    '陪集不交，陪集覆盖，陪集等势。',
  ],
])(
  '“%s” is answered where the term is set in bold, not where it is used most',
  async (question, text, term, use) => {
    const studio = await openStudio()
    const start = text.indexOf(term)
    const marks = [{ kind: 'bold', start, end: start + term.length }]
    const held = studio.core.workspace.acquire()
    onTestFinished(() => held.release())
    const { vault } = held
    await addConverted(vault, [[use], [{ text, marks }], [`${use} ${use}`]])
    const scope = { sources: listSources(vault), hasNotes: false }
    await indexSources(vault, scope.sources)
    const { passages } = await retrieve(vault, parseQuestion(question), scope, quietTask().signal)
    expect(passages.map(({ place }) => place)).toEqual([2, 3, 1])
  },
)

test('a follow-up is looked up with the question before it, and the model is told of both', async () => {
  const parts = [{ text: 'It lies far out.', passages: [1] }]
  const studio = await studioWithModel({ script: replyingTo('parts', { parts }) })
  await studio.ingest('averages')
  const earlier = [{ question: 'What is an outlier?', answer: 'A stray value.' }]
  const answer = await studio.call('library.ask', { question: 'Why?', earlier, model: true })

  expect(answer.cited).toMatchObject([{ place: 2 }])
  expect(studio.server.of('parts')[0].text).toContain('Q: What is an outlier?\nA: A stray value.')
})

test('a Chinese question finds a Chinese note', async () => {
  const studio = await openStudio({
    files: { '子群.md': '子群是对乘法和取逆封闭的子集。', '理想.md': '理想是环的特殊子集。' },
  })
  expect((await studio.call('library.ask', { question: '什么是子群？' })).pages[0].title).toBe(
    '子群',
  )
  expect((await studio.call('library.ask', { question: '什么是光合作用？' })).kind).toBe(
    'abstained',
  )
})

test('a model’s answer keeps only what rests on a passage and invents no quotation', async () => {
  const parts = [
    { text: 'It lies far out.', passages: [1] },
    { text: 'It is always an error.', passages: [99] },
    { text: 'The book says “delete every outlier that you see”.', passages: [1] },
  ]
  const studio = await studioWithModel({ script: replyingTo('parts', { parts }) })
  await studio.ingest('averages')
  const answer = await studio.call('library.ask', { question: 'What is an outlier?', model: true })

  expect([answer.kind, answer.model, answer.notes.length]).toEqual(['answer', 'tutor', 2])
  expect(answer.markdown).toMatch(
    /^It lies far out\.\[\^k\w+\] \(\[\[wiki\/domains\/general\/concepts\/outlier\|Outlier\]\]\)\n\n\[\^k/,
  )
  const { changed_paths } = await studio.apply(await studio.call('answer.save', answer))
  expect(studio.read(changed_paths.find((path) => path.includes('synthesis')))).toContain(
    'A language model, tutor, wrote this',
  )
  parts.length = 0
  expect(
    (await studio.call('library.ask', { question: 'What is an outlier?', model: true })).kind,
  ).toBe('abstained')
})

test('QA lists what no page covers, and a model’s verdicts are labelled and block nothing', async () => {
  const verdicts = {
    unsupported: [
      { claim: 1, reason: 'It says less.' },
      { claim: 99, reason: 'None.' },
    ],
    contradictions: [{ first: 1, second: 2, reason: 'They differ.' }],
  }
  const studio = await studioWithModel({ script: replyingTo('unsupported', verdicts) })
  const { windows } = await studio.add('long', longBook(2))
  const drafted = await studio.byModel('long', { chapters: [windows[0].chapter] })
  const inspection = await studio.call('proposal.inspect', drafted)

  const judging = await studio.call('source.qaEstimate', { source: 'long' })
  expect(studio.server.of('unsupported')).toEqual([])
  const report = await studio.call('source.qa', { source: 'long', model: true })
  expect(judging.input_tokens / report.verdicts.used.input_tokens).toBeCloseTo(1, 0)
  expect(report.uncovered_windows.map(({ title }) => title)).toEqual(['Chapter 2'])
  expect(report.verdicts).toMatchObject({
    model: 'tutor',
    unsupported: [
      { reason: 'It says less.', quotes: [expect.stringContaining('is what the book calls')] },
    ],
    contradictions: [{ reason: 'They differ.' }],
  })
  expect(await studio.call('proposal.inspect', drafted)).toEqual(inspection)

  await studio.add('averages')
  const { uncovered_terms } = await studio.call('source.qa', { source: 'averages' })
  expect(uncovered_terms.map(({ name, place }) => [name, place])).toEqual([
    ['Mean', 1],
    ['Median', 1],
    ['Outlier', 2],
  ])
})

test('a fault that recurs across ingests becomes a proposed line of the guide, which writers then get', async () => {
  const script = (request) => {
    if (request.step !== 'concepts' || request.text.includes('Repair')) return undefined
    const concepts = conceptsIn(request.text)
    concepts[0].parts[1].cites = [{ block: 'p9-b9', words: '' }]
    return { text: JSON.stringify({ concepts }) }
  }
  const studio = await studioWithModel({ script })
  const backlog = async () => (await studio.call('guide.backlog')).entries
  await studio.add('averages')
  await studio.byModel('averages')
  expect(await backlog()).toEqual([])
  await studio.add('spread')
  await studio.byModel('spread')
  const entry = (await backlog()).find(({ code }) => code === 'citation-invalid')
  expect(entry).toMatchObject({ ingests: 2, in_guide: false })

  await studio.apply(await studio.call('guide.propose'), ['wiki/_meta/writing-guide.md'])
  expect((await backlog()).every(({ in_guide }) => in_guide)).toBe(true)
  await studio.byModel('spread')
  expect(studio.server.of('concepts').at(-1).instructions).toContain(entry.advice)
})
