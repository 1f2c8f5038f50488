import { expect, test } from 'vitest'
import { codeOf, conceptPath, openStudio } from '../support/studio.ts'
import { withGraphs } from './support/graphs.ts'

test('coverage counts ideas, and one that is missing is drafted by name and outlasts a redraft', async () => {
  const { studio, windows, draft, summary } = await withGraphs()
  const draftIdea = (name) => studio.call('source.draftIdea', { source: 'graphs', name })
  expect((await summary()).ideas).toBeNull()
  expect(await codeOf(draftIdea('Leaf'))).toBe('INVALID_INPUT')
  const first = { chapters: [windows[0].chapter] }
  await studio.apply(await draft(first))
  expect((await summary()).ideas).toEqual({ named: 4, with_page: 2 })
  const { uncovered_terms } = await studio.call('source.qa', { source: 'graphs' })
  expect(uncovered_terms.map(({ name }) => name)).toEqual(['Tree', 'Leaf'])

  expect(await codeOf(draftIdea('Forest'))).toBe('NOT_FOUND')
  expect(await codeOf(draftIdea('Degree'))).toBe('NOTHING_TO_CHANGE')
  const applied = await studio.apply(await draftIdea('leaves'))
  expect(studio.read(conceptPath('leaf'))).toContain('> A leaf is a vertex of a tree whose degree')
  expect((await summary()).ideas).toEqual({ named: 4, with_page: 3 })
  await studio.undo(applied)
  expect(studio.has(conceptPath('leaf'))).toBe(false)

  await studio.apply(await draftIdea('Leaf'))
  await studio.apply(await draft())
  expect(studio.read(conceptPath('leaf'))).toContain('What The Book says of it')
  expect(await studio.lint()).toEqual([])
  await studio.apply(await studio.call('source.retract', { source: 'graphs' }))
  expect(studio.has(conceptPath('leaf'))).toBe(false)
})

test('a window that was read and gave nothing is not covered', async () => {
  const studio = await openStudio()
  await studio.ingest('deck', [['Welcome to week four.'], ['Questions? See you on Monday.']])
  expect((await studio.call('source.list')).sources[0]).toMatchObject({
    stage: 'published',
    covered_windows: 0,
  })
})
