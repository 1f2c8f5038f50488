import { buildSample } from '../../../core/sample/build-sample.ts'
import { addConverted } from '../../support/sources.ts'
import { openStudio } from '../../support/studio.ts'

export const heading = (text, level = 1) => ({ type: 'heading', level, text })

/** A paragraph whose `**words**` are bold. */
export function bold(written) {
  const [before, words, after] = written.split('**')
  const mark = { kind: 'bold', start: before.length, end: before.length + words.length }
  return { text: before + words + after, marks: [mark] }
}

export const formula = (latex) => ({
  type: 'formula',
  text: `$$${latex}$$`,
  marks: [{ kind: 'latex', start: 0, end: latex.length + 4 }],
})

const FIGURE = [
  { type: 'figure', text: '', bbox: [0.1, 0.1, 0.9, 0.4] },
  { type: 'caption', text: 'Figure 1.1: A path through four towns.', bbox: [0.1, 0.41, 0.9, 0.43] },
]

/** A chapter that is too short shares its window with the next. */
export const FILLER = 'And so it was, and so it went, for as long as it had to. '.repeat(80)

export const GRAPHS = [
  [
    heading('1 Graphs'),
    FILLER,
    heading('1.1 Degrees', 2),
    bold('A **graph** is a set of vertices together with the edges that join pairs of them.'),
    bold('The **degree** of a vertex is the number of edges of the graph that end at it.'),
    bold('**Lemma 1.1.** The degrees of all the vertices add up to twice the number of edges.'),
    'Proof. Each edge has two ends, and so it is counted twice. □',
    bold('**Example 1.2.** Four towns lie along one road, as in Figure 1.1. By Lemma 1.1 we have'),
  ],
  FIGURE,
  [
    formula('1 + 2 + 2 + 1 = 2e'),
    'so that three stretches of road join the towns!',
    heading('1.2 Exercises', 2),
    bold(
      '**Exercise 1.3.** Can a party have an odd number of guests with an odd number of friends?',
    ),
    'Answer. No, since Lemma 1.1 makes the sum even.',
  ],
  [
    heading('2 Trees'),
    FILLER,
    heading('2.1 Leaves', 2),
    bold('A **tree** is a graph that is connected and in which no walk returns to its start.'),
    bold('A **leaf** is a vertex of a tree whose degree is exactly one.'),
    bold('**Theorem 2.1.** Every tree with an edge has at least two leaves.'),
  ],
]

export const [SHEET, EXERCISES] = ['wiki/topics/graphs.md', 'wiki/topics/graphs-exercises.md']
export const withoutMarks = (text) => text.replace(/\[\^[^\]]+\]/g, '')

/** The sample's pages stand in for the book's, since a figure must be drawn from some original. */
export async function withGraphs() {
  const studio = await openStudio()
  const { windows } = await addConverted(studio.vault, GRAPHS, {
    id: 'graphs',
    file: await buildSample(),
  })
  const draft = (scope = {}) => studio.call('source.draft', { source: 'graphs', ...scope })
  const summary = async () => (await studio.call('source.list')).sources[0]
  return { studio, windows, draft, summary }
}
