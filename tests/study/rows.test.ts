import { rmSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { UndirectedGraph } from 'graphology'
import louvain from 'graphology-communities-louvain'
import { expect, test, vi } from 'vitest'
import { ankiFile } from '../../core/derive/anki.ts'
import { communitiesOf } from '../../core/derive/communities.ts'
import { conceptRegistry } from '../../core/derive/concept-registry.ts'
import { graphFiles } from '../../core/derive/graph.ts'
import { Library } from '../../core/derive/library.ts'
import { propositionList, quizIndex, sourceImageIndex } from '../../core/derive/lists.ts'
import { Rows } from '../../core/derive/rows.ts'
import { sha256 } from '../../core/store/hash.ts'
import { readVault } from '../../core/vault/view.ts'
import { wordOf } from '../support/generated-vault.ts'
import { scratchVault } from '../support/scratch.ts'
import { writeFiles } from '../support/vault.ts'

const GENERATORS = [
  ankiFile,
  conceptRegistry,
  graphFiles,
  propositionList,
  quizIndex,
  sourceImageIndex,
]
const FIGURE = 'wiki/sources/figures/book/p1-0-0-10-10.png'

const card = (stem, block) =>
  `> [!question] Self-test\n> ${stem}\n> > [!success]- Answer\n> > Yes.\n\n^${block}`

test("a page's kept rows are those of the whole library, whatever changes around it", async () => {
  const vault = scratchVault()
  const reworded = `card-${sha256(`${vault.id} q-abcdef`).slice(0, 20)}`
  const page = fc
    .tuple(
      fc.constantFrom(
        '',
        'canonical_id: mean\n',
        'status: proposed\n',
        'source_refs: [{source: book, pages: [2]}]\n',
      ),
      fc.constantFrom('Why?', 'How?', 'When?', `What is ![[${FIGURE}]]?`),
      fc.constantFrom('q-abcdef', 'q-fedcba', 'mine', 'mine-2', reworded),
      fc.constantFrom('Sum rule', 'sum RULE', 'Chain rule'),
    )
    .map(
      ([fields, stem, block, name]) =>
        `---\ntype: concept\n${fields}---\n\n**Proposition (${name})**: see [[a]].\n\n${card(stem, block)}\n`,
    )
  const change = fc.oneof(
    {
      weight: 4,
      arbitrary: fc.tuple(
        fc.constantFrom('a.md', 'b.md', 'c/a.md', 'd.md'),
        fc.option(page, { freq: 3 }),
      ),
    },
    {
      weight: 1,
      arbitrary: fc.tuple(
        fc.constantFrom(FIGURE, 'wiki/sources/files/book.pdf'),
        fc.constantFrom('one', 'two', null),
      ),
    },
  )

  for (const [path, content] of await fc.sample(change, 150)) {
    if (content === null) rmSync(join(vault.root, path), { force: true })
    else writeFiles(vault.root, { [path]: content })
    const view = readVault(vault)
    const [rows, library] = [new Rows(vault, view), new Library(vault, view)]
    for (const generator of GENERATORS)
      expect(rows.of(generator)).toEqual(generator.rows(library).map(({ row }) => row))
  }
})

test('a change to one page works out only its neighbours again', () => {
  const vault = scratchVault()
  const numbers = [...Array(600).keys()]
  writeFiles(
    vault.root,
    Object.fromEntries(numbers.map((at) => [`${wordOf(at)}.md`, card(`Why ${at}?`, 'q')])),
  )
  const generator = { ...quizIndex, rows: vi.fn(quizIndex.rows) }
  new Rows(vault, readVault(vault)).of(generator)

  generator.rows.mockClear()
  writeFiles(vault.root, { [`${wordOf(250)}.md`]: card('How?', 'q') })
  const rows = new Rows(vault, readVault(vault)).of(generator)
  expect(rows).toHaveLength(600)
  expect(rows.filter(({ line }) => line.endsWith('How?'))).toHaveLength(1)
  expect(generator.rows.mock.calls.flatMap(([{ pages }]) => pages).length).toBeLessThan(200)
})

test("the communities are about as good as those of graphology's Louvain", async () => {
  const size = 400
  const near = fc.tuple(fc.nat(size - 1), fc.integer({ min: 1, max: 12 }))
  const far = fc.tuple(fc.nat(size - 1), fc.integer({ min: 1, max: size - 1 }))
  const steps = [
    ...(await fc.sample(near, { numRuns: 1200, unbiased: true })),
    ...(await fc.sample(far, { numRuns: 150, unbiased: true })),
  ]
  const [from, to] = [steps.map(([at]) => at), steps.map(([at, step]) => (at + step) % size)]
  const graph = new UndirectedGraph()
  from.forEach((node, at) => graph.mergeEdge(node, to[at]))

  const modularity = (groupOf) => {
    const inside = graph.filterEdges((_edge, _data, one, other) => groupOf[one] === groupOf[other])
    const shares = [...Map.groupBy(graph.nodes(), (node) => groupOf[node]).values()].map(
      (nodes) => nodes.reduce((sum, node) => sum + graph.degree(node), 0) / (2 * graph.size),
    )
    return inside.length / graph.size - shares.reduce((sum, share) => sum + share ** 2, 0)
  }
  expect(modularity(communitiesOf(size, { from, to }))).toBeGreaterThan(
    0.95 * modularity(louvain(graph, { randomWalk: false })),
  )
})
