import { expect, test } from 'vitest'
import { conceptsOf, FILLER, marked, openingOf } from './support/concepts.ts'
import { formula, heading } from './support/graphs.ts'

/** A paragraph in which `$symbols$` are formulas that were read, and `*words*` italic. */
function withFormulas(written, type = 'text') {
  const { text, marks } = marked(written.replaceAll('$', '¤'), type)
  const formulas = [...text.matchAll(/¤.+?¤/g)].map(({ 0: formula, index }) => ({
    kind: 'latex',
    start: index,
    end: index + formula.length,
  }))
  return { type, text: text.replaceAll('¤', '$'), marks: [...marks, ...formulas] }
}

test('a sentence that runs through a displayed formula is quoted from its start', async () => {
  const blocks = [
    'For any two points on a line, the ratio of the rise to the run',
    marked('m = y / x', 'formula'),
    'is called the **slope** of that line.',
  ]
  expect((await conceptsOf(blocks)).Slope).toContain(
    '“For any two points on a line, the ratio of the rise to the run \\[…] is called the slope of that line.”',
  )
})

test('a definition is not named after its author, nor continued by the labels of a diagram', async () => {
  const pages = await conceptsOf([
    '**Definition 2.1 (W. Krull).** A **valuation** is a map from a ring to an ordered group.',
    'A **chord** is a segment that joins two points of a circle, as drawn here:',
    'γ',
    '0 1 α',
  ])
  expect(Object.keys(pages)).toContain('Valuation')
  expect(Object.values(pages).join()).not.toMatch(/canonical_name: W\. Krull|γ/)
})

test('an opening takes in what sets up its symbols, and leaves what ties it to other text', async () => {
  const pages = await conceptsOf([
    withFormulas(
      'Much is known of graphs. Let $G$ be a graph with a cycle. The length of the shortest cycle that lies in $G$ is called its *girth*. See Section 4 for more on it.',
    ),
    'Therefore, a **forest** is a graph in which no path comes back to its start.',
    heading('Definition 3.1'),
    withFormulas('Let $V$ be a set of vertices.'),
    withFormulas('$V$ is called *dominating* if it has a neighbour of every other vertex.', 'list'),
    withFormulas('$V$ is called a *clique* if an edge joins every two of its members.', 'list'),
  ])
  expect(openingOf(pages.Girth)).toMatch(/^Definition.*\nLet \$G\$ be .* called its girth\.$/)
  expect(openingOf(pages.Forest)).toMatch(/\n\\\[…\] a forest is a graph/)
  expect(openingOf(pages.Clique)).toMatch(
    /\nLet \$V\$ be a set of vertices\.\s+- \\\[…\] \$V\$ is called a clique/,
  )
})

test('a name that is hardly used needs an opening that stands alone, and a hint is not titled a definition', async () => {
  const pages = await conceptsOf([
    ...FILLER,
    'In the previous example, the vertices that were coloured red first are called *seeds*.',
    'A vertex that has exactly one edge to the rest of its tree is called a *leaf*.',
    heading('Prim’s algorithm'),
    'Prim’s algorithm grows one tree from a single vertex, by the lightest edge that leaves it.',
    'On a dense graph we prefer Prim’s algorithm.',
  ])
  expect(Object.keys(pages)).toEqual(['Leaf', 'Prim’s algorithm'])
  expect(openingOf(pages['Prim’s algorithm'])).toMatch(
    /^What .* says of it\nPrim’s algorithm grows/,
  )
  expect(pages.Leaf).toContain('What is meant by **Leaf**?')
})

test('an opening has the whole list that it announces, past the formulas of its items', async () => {
  const pages = await conceptsOf([
    'A *norm* is a function that maps each vector to a number and has two properties:',
    marked('It scales with its vector:', 'list'),
    withFormulas('$$f(ax) = |a| f(x).$$', 'formula'),
    marked('It is zero only for the zero vector.', 'list'),
  ])
  expect(openingOf(pages.Norm)).toContain('only for the zero vector')
})

test('where a book keeps bold for its terms, the sentence that has one is its opening', async () => {
  const defined = [...'bcdfghjklmnpqrstvwxz'].map(
    (letter) => `A stone with a rim of quartz is called a **${letter}olite**.`,
  )
  const loose = [
    'Rivers leave their gravel in terraces through **aggradation** over thousands of years.',
    'Few people have watched aggradation.',
  ]
  expect(await conceptsOf([...FILLER, ...loose])).toEqual({})
  const { Aggradation } = await conceptsOf([...FILLER, ...defined, ...loose])
  expect(openingOf(Aggradation)).toMatch(/^What .* says of it\nRivers leave their gravel/)
})

test('an opening has the whole method and not one step, and none of a table that was read as text', async () => {
  const pages = await conceptsOf([
    heading('4.1 Hinges', 2),
    'Given a sorted list of values, the hinges are found by the following method:',
    marked('Count a quarter of the way in from each end of the list.', 'list'),
    marked('If that falls between two values, then the hinge is the average of both.', 'list'),
    'Boxes are drawn between the hinges. Whiskers start at the hinges.',
    heading('4.2 The odds ratio', 2),
    'We count how many in each group fell ill.',
    withFormulas('$$\\text{Control} \\qquad c \\qquad d$$', 'formula'),
    withFormulas('Total $m$ $n$'),
    'Then the *odds ratio* of the two groups, which compares their risks, is defined by',
    withFormulas('$$r = ad / bc.$$', 'formula'),
    'An odds ratio above one points to harm. Few trials report an odds ratio alone.',
  ])
  expect(openingOf(pages.Hinge)).toContain('Count a quarter')
  expect(openingOf(pages['Odds ratio'])).not.toContain('Total')
})

const leadOf = (page) =>
  page
    .slice(page.indexOf('[!quote]'))
    .split('\n## ')[0]
    .replace(/^> ?|==|\[\^\w+\]|\[\[[^|]*\||\]\]/gm, '')

test('an opening in the middle of a thought starts where the thought does', async () => {
  const pages = await conceptsOf([
    'Slow shocks make a scheme ring. The cure is to add *artificial viscosity*, which is a friction that acts only in shocks.',
    'Rings are well known. A *field* is a ring in which each element but zero has an inverse.',
    withFormulas(
      'We draw $k$ times from an urn of $n$ balls. The *coverage* of the draws is defined by',
    ),
    withFormulas('$$c = k / n.$$', 'formula'),
  ])
  expect(leadOf(pages['Artificial viscosity'])).toMatch(
    /\nSlow shocks make a scheme ring\. The cure/,
  )
  expect(leadOf(pages.Coverage)).toMatch(/\nWe draw \$k\$ times/)
  expect(leadOf(pages.Field)).toMatch(/\nA field is a ring/)
})

test('an opening that is no plain definition is backed by the next best, which is not said again', async () => {
  const backing = 'Pluralism holds that many groups share power, and that none of them rules alone.'
  const pages = await conceptsOf([
    heading('Pluralism'),
    'Pluralism argues that the study of government must begin far from its ministries and courts.',
    'Table 2 lists the towns that were studied in the years after the war.',
    backing,
    heading('Elitism'),
    'Elitism is the view that a small group makes every decision that matters.',
    'Many firms were studied in the years after the war, by people who knew them well.',
    'Elitism holds that elections change little of what is done.',
  ])
  expect(leadOf(pages.Pluralism)).toMatch(/Pluralism argues that.*courts\.\n\nPluralism holds that/)
  expect(pages.Pluralism.split(`> ${backing}`)).toHaveLength(2)
  expect(leadOf(pages.Elitism)).not.toContain('elections')
})

test('a sentence that defines one idea does not open the page of another that it mentions', async () => {
  const pages = await conceptsOf([
    'In the study of World Politics (WP), *realism* is a school of thought that stresses conflict between states.',
  ])
  expect(Object.keys(pages)).toEqual(['Realism'])
})

test('a definition’s list goes on past a diagram’s label, and is marked where it is too long', async () => {
  const item = (text) => marked(text, 'list')
  const long = Array.from({ length: 12 }, (_, at) =>
    item(
      `Rule ${at} holds for every pair of members, in either order, whether or not a third member stands between the two.`,
    ),
  )
  const pages = await conceptsOf([
    '**Definition 1.1 (Quiver).** A *quiver* consists of the following data:',
    item('a set of points, which may well be empty;'),
    's',
    item('a set of arrows, each from one point to another.'),
    '**Definition 1.2 (Lattice).** A *lattice* is a set that keeps to the following rules:',
    ...long,
  ])
  expect(leadOf(pages.Quiver)).toMatch(/a set of points[^]*a set of arrows, .* another\.\s*$/)
  expect(leadOf(pages.Lattice)).toMatch(/Rule 0 [^]*\n\\\[…\]\s*$/)
})

test('a result that is named by its equation’s number opens with that equation, as does its self-test', async () => {
  const pages = await conceptsOf([
    heading('2.1 The flux theorem', 2),
    'One would like to treat larger volumes as well. Adding up all the faces gives',
    formula('F = a + b. \\tag{2.1}'),
    'The faces inside cancel in pairs. Only those outside are left, as was shown.',
    'Equation (2.1) is the *flux theorem*. It is used throughout.',
    heading('2.2 Rotations', 2),
    'The columns of such a matrix are at right angles, and so',
    formula('Q^T Q = I. \\tag{2.2}'),
    'Nothing more is needed of them. Lengths stay as they were.',
    'A square matrix of real numbers that satisfies (2.2) is called an *orthogonal matrix*.',
    'An orthogonal matrix is easy to invert. Each orthogonal matrix keeps angles.',
  ])
  expect(leadOf(pages['Flux theorem'])).toMatch(/\(2\.1\) is the flux theorem\.\s+\$\$\nF = a \+ b/)
  expect(pages['Flux theorem'].split('[!success]')[1]).toContain('F = a + b')
  expect(leadOf(pages['Orthogonal matrix'])).toMatch(/orthogonal matrix\.[^]*\$\$\nQ\^T Q = I/)
})

test('a list that a table breaks is marked as going on', async () => {
  const pages = await conceptsOf([
    'A *frame* is a record of one call of a function, which has these parts:',
    marked('the address to which the call returns;', 'list'),
    { type: 'table', text: 'a\tb', rows: [['a', 'b']] },
    marked('the values of its arguments.', 'list'),
  ])
  expect(leadOf(pages.Frame)).toMatch(/the call returns;\n\n\\\[…\]\s*$/)
})
