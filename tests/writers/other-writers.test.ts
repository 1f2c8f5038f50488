import { expect, test } from 'vitest'
import { localAgent } from '../../core/api/owner.ts'
import { readFrontmatter } from '../../core/markdown/frontmatter.ts'
import { buildSample } from '../../core/sample/build-sample.ts'
import { studioWithModel } from '../models/support/studio.ts'
import { runCli } from '../support/cli.ts'
import { codeOf, conceptPath } from '../support/studio.ts'
import { EXERCISES, GRAPHS, SHEET, withGraphs } from './support/graphs.ts'

test("a model's draft shows the book's figure, formula and example, and has sheets", async () => {
  const part = (kind, block, words, text) => ({ kind, title: '', text, cites: [{ block, words }] })
  const parts = [
    part(
      'definition',
      'p1-b4',
      'the number of edges of the graph',
      'How many edges meet at a vertex, which tells how well it is connected.',
    ),
    part('formula', 'p3-b0', '', 'The sum of the degrees gives the number of edges.'),
    part('figure', 'p2-b1', 'A path through four towns', 'The inner towns have two neighbours.'),
    part('example', 'p1-b7', 'Four towns lie along one road', 'The outer towns have one each.'),
  ]
  const studio = await studioWithModel({
    script: ({ step, text }) => {
      const concepts = text.includes('[p1-b4]') ? [{ name: 'Degree', aliases: [], parts }] : []
      return step === 'concepts' ? { text: JSON.stringify({ concepts }) } : undefined
    },
  })
  await studio.add('graphs', GRAPHS, { file: await buildSample() })
  await studio.apply(await studio.byModel('graphs', { accept_blind: true }))

  expect(
    studio.server
      .of('concepts')
      .map(({ text }) => text)
      .join(),
  ).toContain('Labelled: Lemma 1.1 [p1-b5]; Example 1.2 [p1-b7]; Figure 1.1 [p2-b1]')
  expect(studio.read(conceptPath('degree'))).toMatch(
    /= 2e[^]*\[!quote\] Figure 1\.1\n> !\[\[.*\.png[^]*\[!quote\]- Example 1\.2/,
  )
  expect(studio.read(SHEET)).toMatch(/concepts\/degree\|Degree\]\][^]*\^lemma-1-1/)
  expect(studio.read(EXERCISES)).toContain('Exercise 1.3')
  // It wrote nothing from the second chapter.
  expect(studio.has('wiki/topics/trees.md')).toBe(false)
  expect(await studio.lint()).toEqual([])
})

test("an agent gets a checklist, shows the book's example by citing it, and skips a chapter", async () => {
  const { studio, summary } = await withGraphs()
  const call = (name, input = {}) =>
    studio.core.call(name, { source: 'graphs', ...input }, localAgent())
  await call('round.start')
  const { window, checklist } = await call('round.show')
  expect(checklist.ideas).toEqual([
    { name: 'Graph', block: 'p1-b3' },
    { name: 'Degree', block: 'p1-b4' },
  ])
  expect(checklist.units.map(({ label }) => label)).toEqual([
    'Lemma 1.1',
    'Example 1.2',
    'Figure 1.1',
    'Exercise 1.3',
  ])

  const part = (kind, block, text) => ({ kind, text, cites: [{ block }] })
  const parts = [
    part(
      'definition',
      'p1-b4',
      'How many edges meet at a vertex, which tells how well it is connected.',
    ),
    part('formula', 'p3-b0', 'The sum of the degrees gives the number of edges!'),
    part('example', 'p1-b7', 'The two towns at the ends have one neighbour each.'),
  ]
  await call('round.stage', { window, concepts: [{ name: 'Degree', parts }] })
  await call('round.finish', { window })
  expect(await call('round.skip', { reason: 'Not examined.' })).toMatchObject({ next_window: null })
  expect(await codeOf(call('round.skip', { reason: 'Again.' }))).toBe('NOT_FOUND')
  await studio.apply(await call('round.close'))

  const page = studio.read(conceptPath('degree'))
  expect(page).toMatch(/number of edges\\!\[\^.*\n\n> \$\$\s*(?:> )?1 \+ 2 \+ 2 \+ 1 = 2e/)
  expect(page).toMatch(/\[!quote\]- Example 1\.2\n> Four towns[^]*join the towns/)
  expect(studio.read(SHEET)).toMatch(/concepts\/degree\|Degree\]\][^]*\^lemma-1-1/)
  expect(studio.read(EXERCISES)).toContain('Exercise 1.3')
  const source = studio.read('wiki/sources/graphs.md')
  expect(source).toContain('Read so far: pages 1–3 of 4.')
  expect(source).toContain('but with no page: Graph.')
  expect(readFrontmatter(source).data).toMatchObject({ ideas_named: 4, ideas_with_page: 1 })
  expect(await summary()).toMatchObject({ windows: 2, covered_windows: 1 })
})

test("a tool's help shows its input, with the fields inside it", async () => {
  const { stdout } = await runCli(['agent', 'stage-write', '--help'])
  expect(stdout).toMatch(
    /\n {2}concepts: list of object\n {4}name: string\n {4}aliases\?: list of string/,
  )
  expect(stdout).toContain('kind: "definition" | "intuition"')
})
