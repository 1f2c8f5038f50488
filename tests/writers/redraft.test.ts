import { expect, test } from 'vitest'
import { parseNote } from '../../core/markdown/parse.ts'
import { addConverted } from '../support/sources.ts'
import { conceptPath, openStudio } from '../support/studio.ts'
import { bold, SHEET, withGraphs } from './support/graphs.ts'

const cardsOf = (text) => parseNote(text).blockIds.map(({ id }) => id)

test("drafting again keeps a student's edits and every card's id, and repeats nothing", async () => {
  const { studio, windows, draft } = await withGraphs()
  await studio.apply(await draft({ chapters: [windows[0].chapter] }))
  const [degree, note] = [conceptPath('degree'), 'The exam always asks this.']
  const cards = cardsOf(studio.read(degree))
  studio.write(SHEET, studio.read(SHEET).replace('^lemma-1-1', `^lemma-1-1\n\n${note}`))
  studio.write(degree, studio.read(degree).replace('## Self-test', `${note}\n\n## Self-test`))

  await studio.apply(await draft(), [SHEET, degree])
  expect(studio.read(SHEET)).toContain(`^lemma-1-1\n\n${note}`)
  expect(studio.read(SHEET).match(/\] Lemma 1\.1/g)).toHaveLength(1)
  expect(studio.read(degree)).toContain(note)
  expect(cards).not.toEqual([])
  expect(cardsOf(studio.read(degree))).toEqual(expect.arrayContaining(cards))
  expect(studio.has(conceptPath('leaf'))).toBe(true)
})

test('an idea keeps its card under a new name, and the reviewer is told of the cards that go', async () => {
  const studio = await openStudio()
  const blocks = [
    bold('A **spanning tree** is a tree that uses every vertex of a connected graph.'),
    bold('A **bridge** is an edge without which its graph would fall into two pieces.'),
    bold('A **loop** is an edge that has both of its ends at one and the same vertex.'),
  ]
  await addConverted(studio.vault, [blocks], { id: 'graphs' })
  const draft = () => studio.call('source.draft', { source: 'graphs' })
  await studio.apply(await draft())
  const cardOn = async (name) =>
    (await studio.call('study.cards')).cards.find(({ path }) => path === conceptPath(name))
  const { id } = await cardOn('spanning-tree')
  await studio.call('study.grade', { card: id, rating: 'good' })

  const correct = (block, text) => studio.call('queue.correct', { source: 'graphs', block, text })
  await correct(
    'p1-b0',
    'A full spanning tree is a tree that uses every vertex of a connected graph.',
  )
  await correct('p1-b1', 'See the handout.')
  const drafted = await draft()
  expect((await studio.call('proposal.get', drafted)).notes).toEqual([
    '“Spanning tree” is now “Full spanning tree”, with its card.',
    'These pages go, and their cards, which have no reviews: “Bridge”.',
  ])
  await studio.apply(drafted)
  expect(studio.has(conceptPath('spanning-tree'))).toBe(false)
  expect((await cardOn('full-spanning-tree')).id).toBe(id)

  await correct('p1-b2', 'A loop is an edge that has both of its ends at a single vertex.')
  await studio.apply(await draft())
  expect((await cardOn('full-spanning-tree')).id).toBe(id)
})
