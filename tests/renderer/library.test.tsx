import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { act, render, screen, waitFor, within } from '@testing-library/react'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { parseNote } from '../../core/markdown/parse.ts'
import { proseOf } from '../../core/markdown/prose.ts'
import { formulasIn, snippetOf } from '../../core/markdown/snippet.ts'
import { namesakePlaces, shelve } from '../../renderer/components/shelves.tsx'
import { LocalGraph } from '../../renderer/graph/LocalGraph.tsx'
import { pagesNamed } from '../../renderer/graph/neighbourhood.ts'
import { Contents } from '../../renderer/reader/Contents.tsx'
import { Reader } from '../../renderer/reader/Reader.tsx'
import { Snippet } from '../../renderer/reader/Snippet.tsx'
import { PageView } from '../../renderer/screens/library/PageView.tsx'
import { openExport } from '../../renderer/screens/study/ExportDialog.tsx'
import { Palette } from '../../renderer/shell/Palette.tsx'
import { currentParams } from '../../renderer/state/route.ts'
import { openStudio } from '../support/studio.ts'
import { show } from './support/show.tsx'

// KaTeX refuses a document that has no doctype.
vi.hoisted(() => Object.defineProperty(document, 'compatMode', { value: 'CSS1Compat' }))

const host = { renderLink: (_, label) => <u>{label}</u>, imageUrl: (target) => `/${target}` }
const read = (text, props = {}) =>
  render(<Reader text={text} {...host} {...props} />).container.firstChild
const wordsOf = (element) => element.textContent.replace(/\s+/g, ' ').trim()
const entry = (path, title, type = 'note') => ({ path, title, type, domain: null, aliases: [] })

describe('HTML in a note', () => {
  test.each([
    ['H<sub>2</sub>O<br>ice', '<p>H<sub>2</sub>O<br>ice</p>'],
    ['<span class="git-footer">**Edit**</span>', '<p><span><strong>Edit</strong></span></p>'],
    ['<pre>as <b>typed</b></pre>', '<pre>as <b>typed</b></pre>'],
    [
      '<span style="color: red; position: fixed; background: url(//example.invalid/a)">a</span>',
      '<p><span style="color: red;">a</span></p>',
    ],
    ['<b onclick="ran()" id="root">a</b>', '<p><b>a</b></p>'],
    ['<a href="javascript:ran()">a</a>', '<p>a</p>'],
    ['a <script>ran()</script><style>p {}</style>b', '<p>a b</p>'],
    ['<iframe src="https://example.invalid"></iframe>', ''],
    ['<link rel="stylesheet" href="https://example.invalid/a.css">', ''],
    ['a<svg><image href="https://example.invalid/a.png"/></svg>', '<p>a</p>'],
    ['a<video poster="https://example.invalid/a.png"></video>', '<p>a</p>'],
    ['a <img src="x" onerror="ran()" alt="A map">', '<p>a Picture: A map</p>'],
    ['<img src="//example.invalid/a.png" alt="A map">', 'Picture: A map'],
    [
      '<img src="maps/a%20b.png" width="90" onerror="ran()" alt="A map">',
      '<img alt="A map" width="90" src="/maps/a b.png">',
    ],
  ])('%s', (text, html) => expect(read(text).innerHTML).toBe(html))

  test.each([
    'A List<String> of names',
    'If a<b and c>d then',
    'The <script> tag, and all after it',
    'A <cite-mark footnote="a" number="1"></cite-mark> of its own',
  ])('no word is lost from %s', (text) => expect(wordsOf(read(text))).toBe(text))

  test('the Markdown beside it is drawn as it is without it', () => {
    const text = [
      '> [!tip]- A $x^2$\n> See [[Mean#Use|it]] and ![[a.png|20]].[^a]',
      '3. [x] ==Done==\n\n```\n<b>\n```\n\n| a |\n|--:|\n| [b](https://example.org) |',
      '[^a]: Page 4.',
    ].join('\n\n')
    const [plain, beside] = [text, `<hr>\n\n${text}`].map((each) =>
      read(each).innerHTML.replace(/^<hr>|\n/g, ''),
    )
    expect(beside).toBe(plain)
  })
})

describe('a part of a note', () => {
  const NOTE = `Opening. ^open

# Mean
## Proof
Add them.
### Step: one?
Count.
# Median
## Proof
Sort them.[^a]

1. First
2. Second ^item
   - Inner

> Quoted.

^quote

\`\`\`
code
\`\`\`
^code

[^a]: Page 4.`

  test.each([
    ['^open', 'Opening.'],
    ['^ITEM', 'Second Inner'],
    ['^quote', 'Quoted.'],
    ['^code', 'code'],
    ['Proof', 'Proof Add them. Step: one? Count.'],
    ['mean#step one', 'Step: one? Count.'],
    ['Median#Proof', 'Proof Sort them.1 First Second Inner Quoted. code Page 4.'],
  ])('%s is embedded alone', (only, words) => expect(wordsOf(read(NOTE, { only }))).toBe(words))

  test('a link marks its own heading or block, and unfolds what hides it', () => {
    const after = (anchor) => read(NOTE, { anchor }).querySelector('.anchor-mark + * + *')
    expect(['Proof', 'Median#Proof'].map((anchor) => wordsOf(after(anchor)))).toEqual([
      'Add them.',
      'Sort them.1',
    ])
    const folded = read('> [!note]- Folded\n> - Item ^in', { anchor: '^in' })
    expect(folded.querySelector('details').open).toBe(true)
  })

  test('the contents tell headings of one name apart', () => {
    render(<Contents text={NOTE} hrefOf={(anchor) => anchor} />)
    const links = screen.getAllByRole('link', { name: 'Proof' })
    expect(links.map((link) => link.getAttribute('href'))).toEqual(['Mean#Proof', 'Median#Proof'])
  })
})

test.each([
  ['![[a.png|100]]', ['a.png', '100', null]],
  ['![[a.png|100x145]]', ['a.png', '100', '145']],
  ['![[a.png|A map|100x145]]', ['A map', '100', '145']],
  ['![A map|100](a.png)', ['A map', '100', null]],
  ['![[a.png|In 1914]]', ['In 1914', null, null]],
])('%s has its size', (text, expected) => {
  const picture = read(text).querySelector('img')
  expect(['alt', 'width', 'height'].map((name) => picture.getAttribute(name))).toEqual(expected)
})

test('a callout is named after its type, and one of no known type looks like a note', () => {
  const callouts = read('> [!key-idea]\n\n> [!note] Own\n\n> [!FAIL]').querySelectorAll('.callout')
  expect([...callouts].map((callout) => [wordsOf(callout), callout.dataset.tone])).toEqual([
    ['Key idea', 'accent'],
    ['Own', 'accent'],
    ['Fail', 'bad'],
  ])
})

test('a page shows its properties, and embeds whose links lead from where they were written', async () => {
  const studio = await openStudio({
    files: {
      'Top.md':
        '---\ntags: [exam, week-1]\nsee: "[[Loop]]"\n---\n![[b/Inner#^it]] ![[b/Inner#Gone]] ![[Loop]]',
      'b/Inner.md': 'Not this.\n\nSee [[Twin]]. ^it',
      'a/Twin.md': 'A',
      'b/Twin.md': 'B',
      'Loop.md': 'Again ![[Loop]]',
    },
  })
  show(<PageView page={await studio.call('library.page', { path: 'Top.md' })} trail={[]} />, studio)

  const twin = await screen.findByRole('link', { name: 'Twin' })
  expect(twin.getAttribute('href')).toBe('#/library?page=b%2FTwin.md')
  await waitFor(() =>
    expect(screen.getAllByRole('group', { name: /^From/ }).map(wordsOf)).toEqual([
      'InnerSee Twin.',
      'InnerIt has no heading “Gone”.',
      'LoopAgain Loop',
    ]),
  )
  const properties = within(screen.getByText('Properties').parentElement)
  expect(properties.getByText('week-1')).toBeTruthy()
  expect(properties.getByRole('link').getAttribute('href')).toBe('#/library?page=Loop.md')
})

describe('a snippet', () => {
  test('never starts or ends inside a formula', () => {
    const formula = '$a + \\frac{b c}{d e}$'
    for (let padding = 0; padding < 30; padding++) {
      const around = `${formula} and `.repeat(12)
      const snippet = snippetOf(`${around}${'x'.repeat(padding)} found ${around}`, ['found'])
      expect(snippet).toContain('found')
      expect(snippet.replaceAll(formula, '')).not.toMatch(/[$\\{}]/)
    }
  })

  test("has a note's words without its tags", () => {
    const { tree } = parseNote('<span class="x">H<sub>2</sub>O</span><br>in a List<String>')
    expect(proseOf(tree)).toBe('H2O in a List<String>')
  })

  test('takes neither prices nor code for maths', () =>
    expect(['From $5 to $10', 'plot(trees$Girth, trees$Height)'].flatMap(formulasIn)).toEqual([]))

  test('typesets its formulas, and sets what was found in bold', () => {
    const text = 'The Errors are $\\sigma$ or $$s \\tag{2}$$ and 随机变量'
    const { container } = render(<Snippet text={text} terms={['error', '变量']} />)
    const all = (selector) => [...container.querySelectorAll(selector)].map(wordsOf)
    expect([all('strong'), all('annotation')]).toEqual([
      ['Errors', '变', '量'],
      ['\\sigma', 's'],
    ])
  })
})

test('notes are listed by folder, namesakes are told apart, and housekeeping comes last', () => {
  const pages = [
    entry('wiki/log.md', 'log'),
    entry('Term/Maths/Week 1.md', 'Week 1'),
    entry('Term/Art/Week 1.md', 'Week 1'),
    entry('Diary.md', 'Diary'),
  ]
  const rows = shelve({ pages, topics: [], housekeeping: ['wiki/log.md'] })
  expect(rows.map(({ title, place }) => (place ? `${title} in ${place}` : title))).toEqual([
    ...['Top of the vault', 'Diary'],
    ...['Term › Art', 'Week 1 in Art', 'Term › Maths', 'Week 1 in Maths'],
    ...['StudyKB’s own files', 'log'],
  ])
  const more = [entry('x/a.md', 'A'), entry('x/b.md', 'A'), entry('y/a.md', 'A', 'concept')]
  expect([...namesakePlaces(more).values()]).toEqual(['x/a.md', 'x/b.md', 'Concept'])
})

test('the graph finds a page of exactly that name or alias before those that only hold it', () => {
  const nodes = [
    entry('a.md', 'Séries'),
    entry('b.md', 'Mean'),
    { ...entry('c.md', 'Standard error'), aliases: ['SE'] },
  ]
  expect(pagesNamed(nodes, new Set(nodes.keys()), 'se')).toEqual([2, 0])
})

test('the local graph says when it shows only some', () => {
  const pages = Array.from({ length: 12 }, (_, at) => entry(`${at}.md`, `Page ${at}`))
  const words = (incoming) =>
    render(<LocalGraph incoming={incoming} outgoing={[]} hrefOf={String} graphHref="#" />).container
      .lastChild.textContent
  expect([words(pages), words(pages.slice(0, 7))]).toEqual([
    'Showing 7 of 12 linked pages. Open in the graph',
    'Open in the graph',
  ])
})

test('the palette finds a place in a source, the graph and the exports', async () => {
  const studio = await openStudio()
  await studio.ingest('averages')
  const { user } = show(<Palette />, studio)
  for (const name of ['Graph of the pages', 'Export to Anki…', 'Export a site…'])
    expect(screen.getByRole('option', { name })).toBeTruthy()

  await user.paste('mistake')
  await user.click(await screen.findByRole('option', { name: /^p\. 2\s*The averages book/ }))
  expect(currentParams()).toEqual({ q: 'mistake', passage: expect.stringMatching(/#2$/) })
})

test('an export asks before it replaces a file, and an empty one is not saved', async () => {
  const studio = await openStudio()
  const file = `${studio.root}-anki.apkg`
  writeFileSync(file, 'Mine.')
  onTestFinished(() => rmSync(file))
  const { user } = show(null, studio)
  await act(() => openExport('anki'))
  await user.click(screen.getByRole('button', { name: 'Export' }))
  await screen.findByText('The vault has no cards yet.')

  await studio.ingest('averages')
  await user.click(screen.getByRole('button', { name: 'Export' }))
  await screen.findByText(/is already there/)
  // Another name has not been asked about.
  await user.type(screen.getByLabelText('Save as'), 'x{Backspace}')
  await user.click(screen.getByRole('button', { name: 'Export' }))
  const replace = await screen.findByRole('button', { name: 'Replace it' })
  expect([readFileSync(file, 'utf8'), screen.queryByText(/^Saved/)]).toEqual(['Mine.', null])

  await user.click(replace)
  await screen.findByText(`Saved as ${file}`)
  expect(readFileSync(file, 'latin1')).toMatch(/^PK/)
})
