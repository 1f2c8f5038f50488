import { expect, test } from 'vitest'
import { parseNote } from '../../core/markdown/parse.ts'
import { addConverted } from '../support/sources.ts'
import { BOOKS, codeOf, conceptPath, openStudio } from '../support/studio.ts'
import { conceptsOf, marked } from './support/concepts.ts'
import { heading } from './support/graphs.ts'

test('maths that may be mangled is left out, and its page is cited as visual', async () => {
  const sentence =
    'The **variance** is the mean of the squares $(x i h x) 2$ taken over all of the values in a sample.'
  const { Variance } = await conceptsOf([sentence], { needs_vision: true, risks: ['inline-math'] })
  expect(Variance).not.toContain('x i h')
  expect(Variance).toMatch(/squares \\\[…\] taken[^]*#page=1\|.*\]\] \(visual\)/)

  const withoutImage = await conceptsOf([sentence])
  expect(withoutImage.Variance).not.toMatch(/x i h|\(visual\)/)
})

test("a source's own Markdown stays text", async () => {
  const { Wikilink } = await conceptsOf([
    'A **wikilink** is a link such as [[Page]] or <b>#tag</b>, which costs %%nothing%% at all.',
  ])
  const { links, literals } = parseNote(Wikilink)
  expect([links.filter(({ target }) => !target.endsWith('.pdf')), literals]).toEqual([[], []])
})

test('a page whose words trip a rule is left out where the reviewer sees it', async () => {
  const studio = await openStudio()
  const key = ['AKIA', 'Q7RW2M4XK9LP3TZB'].join('')
  const proposal = await studio.draft('averages', [
    ...BOOKS.averages,
    [marked(`An **access key** is a string such as ${key} that signs a request.`)],
  ])
  expect(
    (await studio.call('proposal.get', proposal)).left_out.map(({ title }) => title),
  ).toContain('Access key')
  await studio.apply(proposal)
  expect(studio.has(conceptPath('mean'))).toBe(true)
})

test('a source that defines nothing gets an honest page and no filler', async () => {
  const studio = await openStudio()
  await studio.ingest('deck', [['Welcome to week four.'], ['Questions? See you on Monday.']])
  expect(studio.read('wiki/sources/deck.md')).toContain('it has no concept pages')
  expect(Object.keys(studio.tree()).filter((path) => /concepts\/|topics\//.test(path))).toEqual([])
})

test('a page links to the concepts that it mentions, and the same source gives the same page', async () => {
  const [first, second] = [await openStudio(), await openStudio()]
  for (const studio of [first, second]) await studio.ingest('averages')
  const outlier = first.read(conceptPath('outlier'))
  expect(outlier).toContain('from the [[wiki/domains/general/concepts/mean|mean]] that')
  expect(second.read(conceptPath('outlier'))).toBe(outlier)
})

test('no writer starts while a question in its scope is open', async () => {
  const studio = await openStudio()
  await addConverted(studio.vault, BOOKS.averages, { id: 'averages' })
  await studio.call('queue.flag', { source: 'averages', page: 2, reason: 'Blurred.' })
  expect(await codeOf(studio.call('source.draft', { source: 'averages' }))).toBe('ARBITRATION_OPEN')
  await studio.apply(await studio.call('source.draft', { source: 'averages', arbitrate: 'render' }))
})

test('a page opens with what describes its concept, and goes on to its results, example and connections', async () => {
  const pages = await conceptsOf([
    heading('Graphs'),
    'A **spanning tree** is a tree that uses every vertex of a connected graph.',
    heading('Kruskal’s algorithm'),
    'Take the edges from the lightest up, and keep each one that leaves a spanning tree possible. This is called *Kruskal’s algorithm*.',
    '**Theorem 2.1.** Kruskal’s algorithm ends with the least total weight.',
    '**Example 2.2.** On a triangle, Kruskal’s algorithm keeps the two lighter edges.',
  ])
  expect(Object.keys(pages)).toEqual(['Kruskal’s algorithm', 'Spanning tree'])
  expect(pages['Kruskal’s algorithm']).toMatch(
    /Definition.*\n> Take the edges[^]*## Propositions[^]*Theorem 2\.1[^]*## Examples[^]*two lighter edges[^]*## Connections\n\nIt builds on .*spanning-tree/,
  )
  expect(pages['Spanning tree']).toMatch(/It is used by .*kruskal/)
})
