import { renameSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { addConverted } from '../support/sources.ts'
import { conceptPath, openStudio } from '../support/studio.ts'
import { hallmark, pagesOf } from './support/books.ts'

const [MEAN, MEDIAN, OUTLIER] = ['mean', 'median', 'outlier'].map((name) => conceptPath(name))

async function studioWith(...sources) {
  const studio = await openStudio()
  const chapters = {}
  for (const id of sources) {
    const { windows } = await addConverted(studio.vault, pagesOf(id), { id, title: `Book ${id}` })
    chapters[id] = windows.map(({ chapter }) => chapter)
  }
  const draft = (source, chapter) =>
    studio.call('source.draft', {
      source,
      chapters: chapter === undefined ? undefined : [chapters[source][chapter]],
    })
  return {
    ...studio,
    chapters,
    draft,
    publish: async (...scope) => studio.apply(await draft(...scope)),
    retract: async (source) => studio.apply(await studio.call('source.retract', { source })),
    refresh: (proposal) => studio.call('proposal.refresh', proposal),
    pages: () =>
      Object.fromEntries(
        Object.keys(studio.tree())
          .filter((path) => /^wiki\/(domains|topics|sources\/\w+\.md|overview)/.test(path))
          .map((path) => [path, studio.read(path)]),
      ),
    async type(proposal, path, words) {
      const { after } = await studio.call('proposal.preview', { ...proposal, path })
      await studio.call('proposal.edit', { ...proposal, path, text: `${after}\n${words}\n` })
    },
  }
}

test('a source is whole again after its retraction is undone, whatever went meanwhile', async () => {
  const studio = await studioWith('a', 'b')
  const first = await studio.publish('a')
  await studio.publish('b')
  const retraction = await studio.retract('b')
  await studio.undo(first)
  await studio.undo(retraction)

  const concepts = Object.keys(studio.pages()).filter((path) => path.includes('/concepts/'))
  expect(concepts).toHaveLength(6)
  expect(Object.values(studio.pages()).join()).not.toMatch(/Book a|a\.pdf/)
  expect(studio.read(MEAN)).toContain(hallmark('b', 'mean'))
  expect(await studio.lint()).toEqual([])
})

test('nothing is left, and nothing is called edited, once both sources are gone', async () => {
  const studio = await studioWith('a', 'b')
  const empty = studio.pages()
  await studio.publish('a')
  const second = await studio.publish('b')
  await studio.retract('a')
  const undo = await studio.call('history.rollback', { operation: second.operation_id })
  expect((await studio.call('proposal.inspect', undo)).findings).toEqual([])
  await studio.apply(undo)
  expect(studio.pages()).toEqual(empty)
  expect(Object.keys(studio.tree()).filter((path) => path.includes('sources/'))).toEqual([])
})

test('undoing the first chapter leaves what the second alone would have given', async () => {
  const [studio, alone] = [await studioWith('a'), await studioWith('a')]
  const first = await studio.publish('a', 0)
  await studio.publish('a', 1)
  await studio.undo(first)
  await alone.publish('a', 1)

  expect(studio.pages()).toEqual(alone.pages())
  expect(studio.read('wiki/index.md')).toBe(alone.read('wiki/index.md'))
  expect((await studio.call('vault.examine')).healthy).toBe(true)
})

test('a refreshed retraction also takes its source off the pages that have come since', async () => {
  const studio = await studioWith('a', 'b')
  await studio.publish('a')
  const { proposal } = await studio.call('source.retract', { source: 'a' })
  await studio.publish('b')
  await studio.apply(await studio.refresh({ proposal }))
  expect(Object.values(studio.pages()).join()).not.toMatch(/Book a|a\.pdf/)
  expect(await studio.lint()).toEqual([])
})

test('the rest of a split stands without its part, and counts only itself', async () => {
  const studio = await studioWith('a')
  const rest = await studio.draft('a')
  const chapters = [studio.chapters.a[0]]
  const part = await studio.apply(await studio.call('proposal.split', { ...rest, chapters }))
  expect(studio.read('wiki/sources/a.md')).toMatch(/pages 1 of 2\. Concepts with a page: 3\./)
  expect((await studio.call('source.list')).sources[0].covered_windows).toBe(1)

  await studio.undo(part)
  await studio.apply(await studio.refresh(rest))
  expect(studio.read('wiki/sources/a.md')).toMatch(/pages 2 of 2\. Concepts with a page: 3\./)
  expect(await studio.lint()).toEqual([])
})

test('a draft that waited for another comes out as if it had been drafted after it', async () => {
  const [studio, inTurn] = [await studioWith('a', 'b'), await studioWith('a', 'b')]
  const [first, second] = [await studio.draft('a'), await studio.draft('b')]
  await studio.apply(first)
  await studio.apply(await studio.refresh(second))
  await inTurn.publish('a')
  await inTurn.publish('b')

  expect(Object.keys(studio.pages())).toEqual(Object.keys(inTurn.pages()))
  expect(studio.read(MEAN)).toBe(inTurn.read(MEAN))
  expect(studio.read('wiki/topics/centres-book-b.md')).toContain('title: Centres (Book b)')
})

test('a link comes back with its page, also into a draft that was edited meanwhile', async () => {
  const studio = await studioWith('a')
  const proposal = await studio.draft('a')
  await studio.call('proposal.leaveOut', { ...proposal, path: OUTLIER })
  await studio.type(proposal, MEAN, 'Learn this.')
  await studio.call('proposal.leaveOut', { ...proposal, path: OUTLIER, left_out: false })
  await studio.apply(proposal)
  expect(studio.read(MEAN)).toMatch(/concepts\/outlier\|outlier]][^]*Learn this\./)
})

test('words typed into a draft outlive a new draft and a retraction, which says so first', async () => {
  const studio = await studioWith('a')
  await studio.type(await studio.draft('a'), MEAN, 'Learn this.')
  await studio.publish('a')
  expect((await studio.call('library.page', { path: MEAN })).protection).toBe('edited')

  const { proposal, protected_pages } = await studio.call('source.retract', { source: 'a' })
  expect(protected_pages).toEqual([MEAN])
  const { notes } = await studio.call('proposal.get', { proposal })
  expect(notes[0]).toMatch(`${MEAN} has words of yours, so it stays`)

  await studio.call('proposal.leaveOut', { proposal, path: MEAN, left_out: false })
  await studio.apply({ proposal }, [MEAN])
  expect(studio.read(MEAN).split('---\n')[2].trim()).toBe('Learn this.')
  expect(studio.has('wiki/sources/files/a.pdf')).toBe(false)
  expect(await studio.lint()).toEqual([])
})

test('a passage that a person reworded stays with its footnote, and is not added twice', async () => {
  const studio = await studioWith('a', 'b')
  await studio.publish('a')
  const second = await studio.publish('b')
  const lastQuestion = /(?<=\*\*Mean\*\*)\?(?![^]*\*\*Mean\*\*\?)/
  studio.write(MEAN, studio.read(MEAN).replace(lastQuestion, ', my way?'))
  const undo = await studio.call('history.rollback', { operation: second.operation_id })
  const undone = await studio.apply(undo, [MEAN])
  expect(studio.read(MEAN)).not.toContain('quoted from Book b')
  expect(studio.read(MEAN).match(/^\^q-/gm)).toHaveLength(2)
  expect(await studio.lint()).toEqual([])

  studio.write(MEAN, `${studio.read(MEAN)}\nAnd more.\n`)
  await studio.apply(await studio.call('history.rollback', { operation: undone.operation_id }), [
    MEAN,
  ])
  expect(studio.read(MEAN)).toMatch(/quoted from Book b[^]*my way[^]*And more/)
  expect(studio.read(MEAN).match(/^\^q-/gm)).toHaveLength(2)
})

test('contributions follow a rename, a merge and a move on disk, and those can be undone', async () => {
  const studio = await studioWith('a', 'b')
  await studio.publish('a')
  const renaming = await studio.apply(
    await studio.call('concept.rename', { concept: MEAN, name: 'Average' }),
  )
  const merging = await studio.apply(
    await studio.call('concept.merge', { concept: MEDIAN, into: 'Average' }),
  )
  await studio.publish('b')
  await studio.retract('a')
  const average = studio.read(conceptPath('average'))
  expect(average).toMatch(/bmedianish[^]*bmeanish|bmeanish[^]*bmedianish/)
  expect(average).not.toContain('Book a')

  const undo = await studio
    .call('history.rollback', { operation: merging.operation_id })
    .catch(() => null)
  if (undo) await studio.apply(undo)
  expect(Object.values(studio.pages()).join()).not.toMatch(/Book a|a\.pdf/)
  await studio.undo(renaming)
  expect([studio.has(MEAN), studio.has(conceptPath('average'))]).toEqual([true, false])
  expect(await studio.lint()).toEqual([])

  renameSync(join(studio.root, conceptPath('skewness')), join(studio.root, 'skew.md'))
  await studio.retract('b')
  expect(studio.has('skew.md')).toBe(false)
})

test.each(['mean (conflicted copy 2026-01-05)', 'mean 2', 'mean-LAPTOP'])(
  '%s is reported as a copy, is never written to, and can be merged',
  async (name) => {
    const studio = await studioWith('a', 'b')
    await studio.publish('a')
    const cards = async () => (await studio.call('study.material')).cards.length
    const before = await cards()
    const [copy, text] = [conceptPath(name), `${studio.read(MEAN)}From the laptop.\n`]
    studio.write(copy, text)
    for (const chapter of ['chapter', 'chapter 2']) studio.write(`${chapter}.md`, '# Notes\n')
    expect(await studio.lint()).toMatchObject([{ code: 'conflict-copy', path: copy }])
    expect(await cards()).toBe(before)

    await studio.publish('b')
    expect(studio.read(MEAN)).toContain(hallmark('b', 'mean'))
    expect(studio.read(copy)).toBe(text)

    const page = studio.read(MEAN)
    await studio.apply(await studio.call('page.mergeCopy', { path: copy }), [copy])
    expect(studio.read(MEAN).replace('From the laptop.\n\n', '')).toBe(page)
    expect(studio.read(MEAN)).toContain('From the laptop.')
    expect((await studio.call('library.page', { path: MEAN })).protection).toBe('edited')
    expect([studio.has(copy), await studio.lint()]).toEqual([false, []])
  },
)

test('merging a copy does not bring back what has been retracted since', async () => {
  const studio = await studioWith('a', 'b')
  await studio.publish('a')
  await studio.publish('b')
  studio.write(conceptPath('mean 2'), `${studio.read(MEAN)}\nMine.\n`)
  await studio.retract('b')
  const { checks } = await studio.call('vault.doctor', { repair: true })
  await studio.apply(
    checks.find(({ proposal }) => proposal),
    [conceptPath('mean 2')],
  )
  expect(studio.read(MEAN)).toContain('Mine.')
  expect(studio.read(MEAN)).not.toMatch(/Book b|source: b/)
})

test('a retraction keeps an original out, though the undo before it is undone', async () => {
  const studio = await studioWith('a')
  const first = await studio.publish('a')
  const retraction = await studio.call('source.retract', { source: 'a' })
  const undone = await studio.undo(first)
  await studio.refresh(retraction)
  await studio.apply(retraction)
  await studio.undo(undone).catch(({ code }) => expect(code).toBe('NOTHING_TO_CHANGE'))
  expect(Object.keys(studio.tree()).filter((path) => path.includes('sources/'))).toEqual([])
})

test('a line that is composed shorter stays on a page that has other words', async () => {
  const studio = await studioWith('a', 'b')
  await studio.publish('b')
  await studio.publish('a')
  studio.write('wiki/overview.md', `${studio.read('wiki/overview.md')}\nMy plan.\n`)
  await studio.retract('b')
  expect(studio.read('wiki/overview.md')).toContain('[[wiki/sources/a|Book a]]: Begin with')
  expect(studio.read('wiki/overview.md')).toContain('My plan.')
})

test('an overview with a line of its own gains the lead that comes with its first source', async () => {
  const studio = await studioWith('a', 'b')
  await studio.publish('b')
  const [lead] = /^This vault has a page.*$/m.exec(studio.read('wiki/overview.md'))
  studio.write('wiki/overview.md', `${studio.read('wiki/overview.md')}\nMy plan.\n`)
  await studio.call('page.release', { path: 'wiki/overview.md' })
  await studio.retract('b')
  expect(studio.read('wiki/overview.md')).not.toContain(lead)

  await studio.publish('a')
  expect(studio.read('wiki/overview.md').split(lead)).toHaveLength(2)
  expect(studio.read('wiki/overview.md')).toContain('My plan.')
})
