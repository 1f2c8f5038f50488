import { expect, test } from 'vitest'
import { readFrontmatter } from '../../core/markdown/frontmatter.ts'
import { parseNote } from '../../core/markdown/parse.ts'
import { addConverted } from '../support/sources.ts'
import { BOOKS, codeOf, conceptPath, openStudio } from '../support/studio.ts'

/** A paragraph in which `*words*` are italic, `**words**` bold and `$symbols$` unreadable maths. */
function marked(written, type = 'text') {
  const marks = []
  let text = ''
  for (const piece of written.split(/(\*\*.+?\*\*|\*.+?\*|\$.+?\$)/)) {
    const [, sign, words = piece] = /^(\*\*|\*|\$)(.+)\1$/.exec(piece) ?? []
    const kind = { '**': 'bold', '*': 'italic', $: 'math' }[sign]
    if (kind) marks.push({ kind, start: text.length, end: text.length + words.length })
    text += words
  }
  return { type, text, marks }
}

const heading = (text, level = 1) => ({ type: 'heading', level, text })

/** The concept pages that a one-page source gets, by name. */
async function conceptsOf(blocks, facts = {}) {
  const studio = await openStudio()
  const read = blocks.map((block) => (typeof block === 'string' ? marked(block) : block))
  await studio.ingest('book', [{ blocks: read, ...facts }])
  expect((await studio.lint()).filter(({ severity }) => severity === 'error')).toEqual([])
  const { pages } = await studio.call('library.list')
  const concepts = pages.filter(({ type }) => type === 'concept')
  return Object.fromEntries(concepts.map(({ title, path }) => [title, studio.read(path)]))
}

test.each([
  [
    'a glossary',
    [heading('Glossary'), '**token:** One of the basic elements of a program.'],
    ['Token'],
  ],
  [
    'a named definition',
    [
      '**Definition 2.1** (Independent events). Two events are *independent* if neither bears on the other.',
    ],
    ['Independent events'],
  ],
  [
    'a plain statement in a short note',
    ['An estimator is a rule that turns a sample into a guess at some quantity of the population.'],
    ['Estimator'],
  ],
  [
    'a named theorem',
    ['**Theorem 3** (Bayes’ rule). The posterior is the prior times the likelihood, rescaled.'],
    ['Bayes’ rule'],
  ],
  [
    'a name with a symbol',
    ['A *random variable X* is a function X that gives each outcome a number.'],
    ['Random variable'],
  ],
  [
    'a name with a letter of its own',
    ['The acid that prevents scurvy in sailors is called **vitamin C**.'],
    ['Vitamin C'],
  ],
  [
    'a name that is half stressed',
    ['Summing the results over each of the intervals is called *compound* integration.'],
    ['Compound integration'],
  ],
  [
    'a name after a tag, in the bold of its label',
    [
      '**Definition BG Bipartite Graph** Its vertices fall into two sets with no edge inside either.',
    ],
    ['Bipartite Graph'],
  ],
  [
    'a plain sentence',
    [
      'A **stack** is a list in which the last item put in is the first taken out.',
      'Retributivism is the idea that wrongdoers deserve to suffer for what they did.',
    ],
    ['Retributivism', 'Stack'],
  ],
  [
    'a heading whose term carries a footnote’s number',
    [heading('Linker'), 'The linker²⁹ is a program that joins object files into one executable.'],
    ['Linker'],
  ],
  [
    'German',
    ['Eine Menge, die kein Element enthält und in jeder anderen liegt, heißt **leere Menge**.'],
    ['Leere Menge'],
  ],
  [
    'German without stress',
    [
      'Unter der Varianz versteht man die mittlere quadratische Abweichung vom Mittelwert.',
      'Der Wert, der in einer Stichprobe am häufigsten vorkommt, wird als *Modus* bezeichnet.',
      '**Definition 1.2.** Eine Abbildung heißt *injektiv*, wenn sie keinen Wert zweimal annimmt.',
      '**Satz 1.3** (Zwischenwertsatz). Eine stetige Funktion nimmt jeden Wert zwischen zwei ihrer Werte an.',
    ].map((text) => text.replace('Varianz', '*Varianz*')),
    ['Injektiv', 'Modus', 'Varianz', 'Zwischenwertsatz'],
  ],
  [
    'Chinese',
    ['若环中的每个非零元都是可逆的, 则称该环为**除环**. 我们在这里不要求它是交换的.'],
    ['除环'],
  ],
  [
    'Chinese in a slanted face',
    [
      '*若偏序集* (P, ≤, x, y, z) *非空*, *而且对任何* {x, y} ⊂ P *皆有上界*, *则称* P *是***滤过序集**.',
    ],
    ['滤过序集'],
  ],
])('%s gives its concept', async (_, blocks, names) => {
  expect(Object.keys(await conceptsOf(blocks))).toEqual(names)
})

test('exercises, people, captions, opinions and identifiers are not concepts', async () => {
  const concepts = await conceptsOf([
    heading('Introduction'),
    '*Laplace* is the mathematician who first wrote these ideas down.',
    marked('Figure 1: A **histogram** is a picture of counts in bins.', 'caption'),
    '*Regression* is a very popular subject among the students.',
    'The **baseAddr** is a register or the name of a variable.',
    'The first argument in **rdi** is the place that is written to.',
    heading('Exercises'),
    'A **perfect number** is a number that is the sum of its divisors.',
  ])
  expect(concepts).toEqual({})
})

test('two names in one sentence are one concept', async () => {
  const concepts = await conceptsOf([
    'Reaching a value through its address is called *indirection* or *dereferencing*.',
  ])
  expect(Object.keys(concepts)).toEqual(['Indirection'])
  expect(readFrontmatter(concepts.Indirection).data.aliases).toEqual(['dereferencing'])
})

test('maths that may be mangled is left out, and its page is cited as visual', async () => {
  const sentence =
    'The **variance** is the mean of the squares $(x i h x) 2$ taken over all of the values in a sample.'
  const { Variance } = await conceptsOf([sentence], { needs_vision: true, risks: ['inline-math'] })
  expect(Variance).not.toContain('x i h')
  expect(Variance).toMatch(/squares \\\[…\] taken[^]*#page=1\|.*\]\] \(visual\)/)

  const withoutImage = await conceptsOf([sentence])
  expect(withoutImage.Variance).not.toMatch(/x i h|\(visual\)/)
})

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

test('names that differ in case, punctuation or a dotless letter each keep their page', async () => {
  const names = ['1:2 mix', 'CO', 'Co', 'Ratio 1:3', 'Sinir', 'Sınır']
  const entries = names.map((name, at) => `**${name}**: A thing that is number ${at} of its kind.`)
  const pages = await conceptsOf([heading('Glossary'), ...entries])
  expect(Object.keys(pages).sort()).toEqual(names)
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

test('a name for one case of a concept does not swallow the concept', async () => {
  const pages = await conceptsOf([
    '若同态既是单射又是满射, 并且它的逆也是同态, 则称之为**同构**.',
    '交换两个因子需要一族满足六角形公理的自然映射; 此族同构也称为**交换约束**.',
  ])
  expect(Object.keys(pages).sort()).toEqual(['交换约束', '同构'])
})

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

/** Without these, a source is so short that every name in it counts. */
const FILLER = Array.from({ length: 100 }, (_, at) => `It rained on day ${at}.`)

const openingOf = (page) =>
  /\[!quote\] (.*\n[^]*?)\[\^/.exec(page)[1].replace(/^> ?|==|\[\[[^|]*\||\]\]/gm, '')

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
  expect(openingOf(pages.Forest)).toMatch(/\na forest is a graph/)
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

test('short forms and a glossary’s other names make no twins, and names that one label lists stay apart', async () => {
  const pages = await conceptsOf([
    'A **cumulative distribution function** (CDF) is a map from values to the share at or below them.',
    '**Definition 1.1** (Empirical CDF). The *empirical cumulative distribution function* is the one that puts equal mass on each observation.',
    '**Definition 1.2** (Group, Subgroup). A *group* is a monoid with inverses. A *subgroup* is a subset that is closed under them.',
    'The curve that errors of measurement tend to follow is called a **Gaussian distribution**.',
    heading('Glossary'),
    '**normal distribution:** An ideal bell shape; also known as a Gaussian distribution.',
  ])
  expect(Object.keys(pages)).toEqual([
    'Cumulative distribution function',
    'Empirical CDF',
    'Group',
    'Normal distribution',
    'Subgroup',
  ])
})

test('a sentence that gives a web address defines nothing, unless it does so plainly', async () => {
  const pages = await conceptsOf([
    heading('Soil Atlas'),
    'The **Soil Atlas** and related material are available online at https://example.org/atlas.',
    'A **web address** is a name by which a browser finds a page, such as https://example.org.',
  ])
  expect(Object.keys(pages)).toEqual(['Web address'])
})

test("a book's own title is no concept, but a term in its title is", async () => {
  const studio = await openStudio()
  const blocks = [
    ...Array.from({ length: 110 }, (_, at) => `And so it went on day ${at}.`),
    '*Living Soil* is a guide to the ground that is meant for farmers and gardeners.',
    'Each chapter of *Living Soil* can be read alone.',
    '*Crop Rotation* is the practice of growing different plants in a field in turn.',
    'Crop Rotation keeps pests down. Most farms rely on crop rotation.',
  ].map((text) => marked(text))
  await addConverted(studio.vault, [blocks], { id: 'soil', title: 'Living Soil: Crop Rotation' })
  await studio.apply(await studio.call('source.draft', { source: 'soil' }))
  const { pages } = await studio.call('library.list')
  const concepts = pages.filter(({ type }) => type === 'concept')
  expect(concepts.map(({ title }) => title.toLowerCase())).toEqual(['crop rotation'])
})

test('words that define elsewhere define nothing where they give no meaning', async () => {
  const pages = await conceptsOf([
    ...FILLER,
    heading('Classes'),
    'A *class* is a kind of record that keeps its fields hidden from other code.',
    'Classes are usually defined at the top level of a file, before the code that uses them.',
    'When a function is called the *arguments* are matched in order with the names in its head.',
    'High accuracy on the training set means nothing.',
    'The parts that make up a record are *copied* when another record is made from it.',
  ])
  expect(Object.keys(pages)).toEqual(['Class'])
  expect(openingOf(pages.Class)).toMatch(/\nA class is a kind of record/)
})

test('an adjective is named with its noun, and still found without it', async () => {
  const pages = await conceptsOf([
    'A graph is *planar* if it can be drawn on paper so that no two of its edges cross.',
  ])
  expect(Object.keys(pages)).toEqual(['Planar graph'])
  expect(readFrontmatter(pages['Planar graph']).data.aliases).toEqual(['Planar'])
})

test('a section gives a page where it says what its title is, in whatever words, and a chapter’s preview does not', async () => {
  const pages = await conceptsOf([
    heading('3 Laws of Memory Error'),
    'Programs go wrong in many ways, and we need to know how far they can be trusted. Two results tell us.',
    ...FILLER,
    heading('3.2.1 References', 2),
    'A *reference* is a second name for a variable that already exists in the program.',
    heading('3.2.2 Default function arguments', 2),
    'Default arguments are values that the compiler supplies when a call leaves them out.',
    heading('3.2.3 The keyword ‘mutable’', 2),
    'The mutable keyword is used to mark a field that may change inside a constant object.',
    heading('3.2.4 Compiling programs', 2),
    'In this section we will see how the examples of Chapter 2 were built.',
  ])
  expect(Object.keys(pages)).toEqual(['Default function arguments', 'Mutable keyword', 'Reference'])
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

test('each slide of a handout gives its concept', async () => {
  const pages = await conceptsOf([
    heading('Bedload'),
    marked('Bedload is the coarse grains that roll along the floor', 'list'),
    heading('Turbidity'),
    marked('Turbidity is the cloudiness of the water', 'list'),
    marked('It rises after a storm', 'list'),
  ])
  expect(Object.keys(pages)).toEqual(['Bedload', 'Turbidity'])
})

test('a stressed term gets its page in each of the ways in which textbooks bring one in', async () => {
  const sentences = {
    Deadlock: '**Deadlock** occurs when each of several processes waits for what another holds.',
    Feudalism: '**Feudalism** was a system in which lords granted land to vassals for service.',
    Ion: 'An atom that has gained or lost some of its electrons is an **ion**.',
    'Marginal utility': 'By *marginal utility* we mean the satisfaction gained from one more unit.',
    Meiosis: 'During **meiosis**, one diploid cell divides twice to give four haploid cells.',
    Mitosis: 'Cells divide by **mitosis** (the splitting of a nucleus into two identical nuclei).',
    'Second law': 'The **second law** states that the force on a body is mass times acceleration.',
    Trie: 'A **trie** stores a set of strings as paths from the root of a tree.',
    'Valid argument':
      'An argument is *valid* just in case its conclusion follows from its premises.',
  }
  const reuse = Object.keys(sentences).map((name) => `Much was said of ${name.toLowerCase()} too.`)
  const pages = await conceptsOf([...FILLER, ...Object.values(sentences), ...reuse])
  expect(Object.keys(pages)).toEqual(Object.keys(sentences))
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

/** A section of some length, which shows its subject in use. */
const tutorial = (title, start, code = 'run()') => [
  heading(title, 2),
  start,
  { type: 'code', text: code },
  ...Array.from(
    { length: 12 },
    (_, at) => `Try it now with ${at + 2} rows, and watch closely what comes back on the screen.`,
  ),
]
/** Enough text that a few definitions are no habit. */
const RAMBLING = FILLER.map((text) => `${text} Nothing else happened on that long and quiet day.`)

test('a manual’s idea gets a page where it is shown in use, however its title is put', async () => {
  const loop = 'With several files to read, we can go through them all by means of a for loop.'
  const at = loop.indexOf('for loop')
  const pages = await conceptsOf([
    heading('2 First steps'),
    ...RAMBLING,
    ...tutorial(
      '2.1 The read.csv() function',
      'To load a whole table at once, you hand the name of its file to read.csv and keep the result.',
    ),
    ...tutorial('2.2 For and While Loops', {
      type: 'text',
      text: loop,
      marks: [{ kind: 'code', start: at, end: at + 3 }],
    }),
    ...tutorial(
      '2.3 Managing the search path',
      'You can list the search path to see in which order packages will be asked for a name.',
    ),
    ...['add to', 'shorten', 'print', 'save'].map((verb) => `You may ${verb} the search path.`),
    ...tutorial(
      '2.4 Saving your work',
      'You will want to keep your work before you leave for the day.',
    ),
    heading('2.5 Colour tables', 2),
    'You can ask your dealer about colour tables if you ever come to need one of them.',
  ])
  expect(Object.keys(pages).sort()).toEqual(['For loop', 'Search path', 'read.csv function'])
  expect(openingOf(pages['Search path'])).toMatch(/^What .* says of it\nYou can list the search/)
  expect(pages['For loop']).toContain('==`for` loop==')
})

test('where a book defines its terms, a title that it never takes up is no idea', async () => {
  const section = tutorial(
    '2.1 Stack layout',
    'You will find the layout of the stack easier to follow once you have drawn it on paper.',
  )
  const defined = [...'bcdfghjk'].map(
    (letter) => `A stone with a rim of quartz is called a **${letter}olite**.`,
  )
  const book = [heading('2 First steps'), ...RAMBLING, ...section]
  expect(await conceptsOf(book)).toHaveProperty(['Stack layout'])
  expect(await conceptsOf([...defined, ...book])).not.toHaveProperty(['Stack layout'])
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

test('in Chinese, what a thing is defined as is not the term', async () => {
  const pages = await conceptsOf([
    '在这个范畴中, 两个对象之间的态射定义为连续映射, 它们可以按照通常的方式合成.',
    '如果一个环的所有非零元素都是可逆的, 那么我们把这个环称为**除环**.',
    '连续映射在拓扑学中随处可见. 连续映射的合成仍然连续.',
  ])
  expect(Object.keys(pages)).toContain('除环')
  expect(Object.keys(pages)).not.toContain('连续映射')
})
