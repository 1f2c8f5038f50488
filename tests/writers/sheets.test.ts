import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { figuresIn } from '../../core/markdown/figures.ts'
import { buildSample } from '../../core/sample/build-sample.ts'
import { shelve, foldedAround } from '../../renderer/components/shelves.tsx'
import { epubParts, PNG, zip } from '../formats/support/files.ts'
import { scratchFolder } from '../support/scratch.ts'
import { addConverted } from '../support/sources.ts'
import { conceptPath, openStudio } from '../support/studio.ts'
import { writeFiles } from '../support/vault.ts'
import {
  bold,
  EXERCISES,
  FILLER,
  GRAPHS,
  heading,
  SHEET,
  withGraphs,
  withoutMarks,
} from './support/graphs.ts'

const picturesOf = (studio) => Object.keys(studio.tree()).filter((path) => path.endsWith('.png'))

test('a sheet has each unit whole under its printed label, and its exercises beside it', async () => {
  const { studio, draft } = await withGraphs()
  await studio.apply(await draft())
  expect(await studio.lint()).toEqual([])

  const sheet = withoutMarks(studio.read(SHEET))
  expect(sheet).toContain('## 1.1 Degrees')
  expect(sheet).toContain(
    [
      '> [!quote] Lemma 1.1',
      '> The degrees of all the vertices add up to twice the number of edges.',
      '>',
      '> > [!quote]- Proof',
      '> > Each edge has two ends, and so it is counted twice. □',
      '',
      '^lemma-1-1',
    ].join('\n'),
  )
  // It goes on after a page that has only its figure.
  const [example] = /> \[!quote\]- Example 1\.2(?:\n>.*)+/.exec(sheet)
  expect(example).toContain('By [[wiki/topics/graphs#^lemma-1-1|Lemma 1.1]] we have')
  expect(example).toMatch(/!\[\[.*\.png[^]*A path through four towns[^]*= 2e[^]*join the towns\\!$/)
  expect(sheet).not.toContain('party')
  expect(withoutMarks(studio.read(EXERCISES))).toMatch(
    /> \[!quote\] Exercise 1\.3\n> Can a party.*\n>\n> > \[!quote\]- Answer\n> > No, since \[\[/,
  )
})

test('a figure is a file of the approved plan, and goes with its source', async () => {
  const { studio, draft } = await withGraphs()
  const drafted = await draft()
  const { writes } = await studio.call('proposal.inspect', drafted)
  const figures = writes.filter(({ kind }) => kind === 'figure')
  await studio.apply(drafted)
  expect(figures).toHaveLength(1)
  expect(picturesOf(studio)).toEqual([figures[0].path])
  expect(studio.read(SHEET)).toContain(`![[${figures[0].path}|`)

  await studio.apply(await studio.call('source.retract', { source: 'graphs' }))
  expect(picturesOf(studio)).toEqual([])
})

test("an e-book's figure is its own picture file", async () => {
  const [studio, folder] = [await openStudio(), scratchFolder()]
  const chapter = `<h1>Lenses</h1>
    <p><b>Theorem 1.1.</b> A ray through the centre of a thin lens goes straight on, unbent.</p>
    <figure><img src="lens.png" alt=""/><figcaption>Figure 1.1: A thin lens.</figcaption></figure>`
  const parts = { 'OPS/text/lens.png': PNG }
  writeFiles(folder, { 'optics.epub': zip(epubParts({ 'one.xhtml': chapter }, { parts })) })
  await studio.apply(await studio.call('source.ingest', { files: [join(folder, 'optics.epub')] }))

  const [picture] = picturesOf(studio)
  expect(readFileSync(join(studio.root, picture))).toEqual(PNG)
  const { topics } = await studio.call('library.list')
  expect(studio.read(topics[0].path)).toContain(
    `Figure 1.1\n> ![[${picture}]]\n>\n> A thin lens.[^`,
  )
  expect(await studio.lint()).toEqual([])
})

test("a Markdown note's pictures are copied to the vault, with their descriptions", async () => {
  const [studio, folder] = [await openStudio(), scratchFolder()]
  const svg = '<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 0h9"/></svg>'
  const note = [
    '# Lenses',
    '**Theorem 1.1.** A ray through the centre of a thin lens goes straight on, unbent.',
    '## Rays',
    '![A ray through a thin lens.](ray.svg)',
    '![[lens.png]]',
    '![A picture that is lost.](lost.png)',
  ]
  writeFiles(folder, { 'optics.md': note.join('\n\n'), 'lens.png': PNG, 'ray.svg': svg })
  const files = [join(folder, 'optics.md')]
  await studio.apply(await studio.call('source.ingest', { files, arbitrate: 'render' }))

  const [drawing, photograph] = figuresIn(studio.read('wiki/topics/lenses.md'))
  expect(studio.read(drawing)).toBe(svg)
  expect(readFileSync(join(studio.root, photograph))).toEqual(PNG)
  expect(studio.read('wiki/topics/lenses.md')).toContain(
    `![[${drawing}]]\n>\n> A ray through a thin lens.[^`,
  )
  expect(await studio.lint()).toEqual([])
  await studio.apply(await studio.call('source.retract', { source: 'optics' }))
  expect([studio.has(drawing), studio.has(photograph)]).toEqual([false, false])
})

test("a deck's sheet has each slide once, whole, and not its outline", async () => {
  const studio = await openStudio()
  const bullet = (text) => ({ type: 'list', text })
  const outline = [heading('Plan'), bullet('Stacks'), bullet('Queues')]
  const stack = [
    heading('Stacks'),
    { ...bold('A **stack** is a list that is taken last in, first out.'), type: 'list' },
  ]
  const slides = [
    [heading('Week four'), 'Data structures'],
    outline,
    stack,
    [...stack, bullet('push and pop take constant time')],
    outline,
    [
      heading('Queues'),
      { ...bold('A **queue** is a list that is taken first in, first out.'), type: 'list' },
      { text: 'Think of the line at a shop.', speaker_note: true },
    ],
  ]
  await addConverted(studio.vault, slides, { id: 'deck', unit: 'slide' })
  await studio.apply(await studio.call('source.draft', { source: 'deck' }))

  const sheet = withoutMarks(studio.read('wiki/topics/the-book.md'))
  expect(sheet.match(/(?<=\[!quote\]).*/g)).toEqual([
    '- Week four',
    ' Stacks',
    ' Queues',
    '- Speaker’s notes',
  ])
  expect(sheet).toContain('first out.\n> - push and pop take constant time')
  expect(await studio.lint()).toEqual([])
})

test('a passage that trips a rule is left out and listed, and its sheet stays', async () => {
  const studio = await openStudio()
  const key = ['AKIA', 'Q7RW2M4XK9LP3TZB'].join('')
  const page = [
    ...GRAPHS[0].slice(0, 7),
    bold(`**Example 1.2.** Sign the request with ${key} and send it.`),
    bold('**Lemma 1.3.** As Example 1.2 suggests, nothing is sent unsigned.'),
  ]
  await addConverted(studio.vault, [page], { id: 'graphs' })
  const drafted = await studio.call('source.draft', { source: 'graphs' })
  const { notes, left_out } = await studio.call('proposal.get', drafted)
  expect(left_out).toEqual([])
  expect(notes).toEqual(
    ['Degree', 'The Book'].map(
      (page) =>
        `Left out of “${page}”: a passage from The Book, p. 1. This looks like an access key.`,
    ),
  )
  await studio.apply(drafted)

  const sheet = studio.read('wiki/topics/the-book.md')
  expect(sheet).not.toContain(key)
  expect(sheet).toMatch(/Lemma 1\.1[^]*is left out here.*#page=1.*\^example-1-2[^]*Lemma 1\.3/)
  expect(await studio.lint()).toEqual([])
})

test('a proposal, the Library and the overview each follow the order of the chapters', async () => {
  const { studio, draft } = await withGraphs()
  const drafted = await draft()
  const { chapters } = await studio.call('proposal.get', drafted)
  expect(chapters.map(({ title }) => title)).toEqual(['1 Graphs', '2 Trees'])
  expect(chapters[1].paths).toEqual([
    conceptPath('tree'),
    conceptPath('leaf'),
    'wiki/topics/trees.md',
  ])
  await studio.apply(drafted)

  const rows = shelve(await studio.call('library.list'))
  const first = rows.findIndex(({ id }) => id === SHEET)
  expect(rows.slice(first - 1, first + 8).map(({ title }) => title)).toEqual([
    ...['The Book', '1 Graphs', 'Graph', 'Degree', 'Graphs: exercises'],
    ...['2 Trees', 'Tree', 'Leaf', 'StudyKB’s own files'],
  ])
  const long = [...rows, ...Array.from({ length: 100 }, (_, at) => ({ id: `${at}`, title: '' }))]
  const open = foldedAround(long, conceptPath('leaf')).filter(({ indented }) => indented)
  expect(open.map(({ title }) => title)).toEqual(['Tree', 'Leaf'])
  const folded = foldedAround(long, conceptPath('leaf')).find(({ id }) => id === SHEET)
  expect(folded.trailing.props.children).toBe(2)

  expect(studio.read('wiki/overview.md').replace(/\[\[[^|]*\||\]\]/g, '')).toContain(
    '\n    1. Graphs\n    2. Trees, which rests on Graphs (Graph',
  )
})

test('ideas that a glossary defines keep their chapter, their order and their definitions', async () => {
  const studio = await openStudio()
  const pages = [
    [
      heading('1 Insects'),
      'A moth is in turn a larva, a pupa and an imago, because each stage has its own work.',
      FILLER,
    ],
    [
      heading('2 Shelters'),
      bold('A **cocoon** is a case of silk that a larva spins around itself.'),
      bold('A **gall** is a swelling of a plant in which a larva lives and feeds.'),
      FILLER,
    ],
    [
      heading('Glossary'),
      bold('**Imago**: The winged adult form of an insect.'),
      bold('**Larva**: The young feeding form of an insect.'),
      bold('**Pupa**: The resting form in which an insect is rebuilt.'),
    ],
  ]
  await addConverted(studio.vault, pages, { id: 'moths' })
  await studio.apply(await studio.call('source.draft', { source: 'moths' }))
  const shown = (path) => withoutMarks(studio.read(path)).replace(/\[\[[^|]*\||\]\]/g, '')

  expect(shown('wiki/topics/insects.md').match(/^- .*/gm)).toEqual([
    '- Larva: “The young feeding form of an insect.”',
    '- Pupa: “The resting form in which an insect is rebuilt.”',
    '- Imago: “The winged adult form of an insect.”',
  ])
  expect(shown('wiki/topics/shelters.md')).toContain('It builds on Larva.')
  const account = shown('wiki/sources/moths.md')
  expect(account).toContain('- Insects (concepts: 3)\n- Shelters (concepts: 2)')
  expect(account).not.toContain('no definition was found')
  const { topics } = await studio.call('library.list')
  expect(topics.map(({ concepts }) => concepts.length)).toEqual([3, 2])
})

test('a picture of several panels is shown whole, with the caption of each', async () => {
  const studio = await openStudio()
  const caption = (text, left) => ({ type: 'caption', text, bbox: [left, 0.38, left + 0.3, 0.45] })
  const panels = [
    { type: 'figure', text: '', bbox: [0.1, 0.1, 0.9, 0.4] },
    caption('The walk sets out from the first town.', 0.1),
    caption('The walk comes back to where it began.', 0.6),
  ]
  await addConverted(studio.vault, [GRAPHS[0].slice(0, 7), panels], {
    id: 'graphs',
    file: await buildSample(),
  })
  await studio.apply(await studio.call('source.draft', { source: 'graphs' }))
  expect(studio.read('wiki/topics/the-book.md')).toMatch(
    /!\[\[.*\.png.*\n>\n> The walk sets out.*\n>\n> The walk comes back/,
  )
  expect(await studio.lint()).toEqual([])
})
