import { expect, test } from 'vitest'
import { readFrontmatter } from '../../core/markdown/frontmatter.ts'
import { addConverted } from '../support/sources.ts'
import { openStudio } from '../support/studio.ts'
import { conceptsOf, FILLER, marked, openingOf } from './support/concepts.ts'
import { heading } from './support/graphs.ts'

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

test('names that differ in case, punctuation or a dotless letter each keep their page', async () => {
  const names = ['1:2 mix', 'CO', 'Co', 'Ratio 1:3', 'Sinir', 'Sınır']
  const entries = names.map((name, at) => `**${name}**: A thing that is number ${at} of its kind.`)
  const pages = await conceptsOf([heading('Glossary'), ...entries])
  expect(Object.keys(pages).sort()).toEqual(names)
})

test('a name for one case of a concept does not swallow the concept', async () => {
  const pages = await conceptsOf([
    '若同态既是单射又是满射, 并且它的逆也是同态, 则称之为**同构**.',
    '交换两个因子需要一族满足六角形公理的自然映射; 此族同构也称为**交换约束**.',
  ])
  expect(Object.keys(pages).sort()).toEqual(['交换约束', '同构'])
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

test('in Chinese, what a thing is defined as is not the term', async () => {
  const pages = await conceptsOf([
    '在这个范畴中, 两个对象之间的态射定义为连续映射, 它们可以按照通常的方式合成.',
    '如果一个环的所有非零元素都是可逆的, 那么我们把这个环称为**除环**.',
    '连续映射在拓扑学中随处可见. 连续映射的合成仍然连续.',
  ])
  expect(Object.keys(pages)).toContain('除环')
  expect(Object.keys(pages)).not.toContain('连续映射')
})
