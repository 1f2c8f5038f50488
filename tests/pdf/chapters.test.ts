import { describe, expect, test } from 'vitest'
import { sectionedConversion } from '../../core/convert/markup/reading.ts'
import { placeBlocks } from '../../core/convert/structure/blocks.ts'
import { findChapters } from '../../core/convert/structure/chapters.ts'
import { PROSE, read } from './support/read.ts'

const TEXT = `${PROSE} ${PROSE}`
const TOPICS = ['Rivers', 'Glaciers', 'Dunes', 'Coasts']

function chaptersOf({ pages, outline }) {
  return findChapters(placeBlocks(pages), outline).map(
    ({ part, level, title, first_page }) =>
      `${part ? `${part} / ` : ''}${'- '.repeat(level - 1)}${title}, ${first_page}`,
  )
}
const headingsOf = ({ blocks }) =>
  blocks.filter(({ type }) => type === 'heading').map(({ level, text }) => `${level} ${text}`)

const opening = (title: string) => (sheet) => sheet.heading(title, { size: 22 }).paragraph(TEXT)
const divider = (title: string) => (sheet) => sheet.heading(title, { size: 28, y: 300 })
const withSection = (title: string, section: string) => (sheet) =>
  opening(title)(sheet).heading(section, { size: 14 }).paragraph(TEXT)

describe('bookmarks', () => {
  test.each([
    '_GoBack',
    '_Toc4817',
    'OLE_LINK3',
    'ch01.pdf',
    '9780123_txt_02',
    'Page 2',
    'Blank Page',
  ])('%s is no chapter', async (title) => {
    const outline = [1, 2].map((page) => ({ title, page }))
    const result = await read(TOPICS.slice(0, 3).map(opening), { outline })
    expect(chaptersOf(result)).toEqual(['Rivers, 1', 'Glaciers, 2', 'Dunes, 3'])
  })

  test("a reader's own give way to the book's chapters", async () => {
    const pages = ['Chapter 1 Rivers', 'Chapter 2 Dunes'].map(opening)
    const result = await read(pages, { outline: [{ title: 'ask about this', page: 2 }] })
    expect(chaptersOf(result)).toEqual(['Chapter 1 Rivers, 1', 'Chapter 2 Dunes, 2'])
  })

  test('that stop at chapters are given their sections', async () => {
    const outline = TOPICS.slice(0, 2).map((title, at) => ({ title, page: at + 1 }))
    const pages = [withSection('Rivers', 'Floods'), withSection('Glaciers', 'Ice')]
    expect(chaptersOf(await read(pages, { outline }))).toEqual([
      'Rivers, 1',
      '- Floods, 1',
      'Glaciers, 2',
      '- Ice, 2',
    ])
  })
})

describe('parts stand above chapters', () => {
  const pages = [
    divider('Part I Water'),
    opening('Chapter 1 Rivers'),
    opening('Chapter 2 Glaciers'),
    divider('Part II Sand'),
    opening('Chapter 3 Dunes'),
    opening('Chapter 4 Coasts'),
    opening('Appendix A Tables'),
  ]
  const titles = ['1 Rivers', '2 Glaciers', '3 Dunes', '4 Coasts'].map((each) => `Chapter ${each}`)
  const [a, b, c, d] = titles.map((title, at) => ({ title, page: at + (at < 2 ? 2 : 3) }))
  const [water, sand] = [1, 4].map((page) => ({ title: page === 1 ? 'I Water' : 'II Sand', page }))
  const appendix = { title: 'Appendix A Tables', page: 7 }

  test.each([
    ['with no bookmarks', undefined],
    ['with flat bookmarks', [water, a, b, sand, c, d, appendix]],
    [
      'with nested bookmarks',
      [
        { ...water, children: [a, b] },
        { ...sand, children: [c, d, appendix] },
      ],
    ],
  ])('%s', async (_, outline) => {
    expect(chaptersOf(await read(pages, { outline }))).toEqual([
      'Part I Water / Chapter 1 Rivers, 2',
      'Part I Water / Chapter 2 Glaciers, 3',
      'Part II Sand / Chapter 3 Dunes, 5',
      'Part II Sand / Chapter 4 Coasts, 6',
      'Appendix A Tables, 7',
    ])
  })

  test('in a format without pages', () => {
    const blocks = [
      '# Earth',
      '## Part One',
      '### Rivers',
      '### Ice',
      '## Part Two',
      '### Dunes',
    ].map((line) => ({ type: 'heading', level: line.indexOf(' '), text: line.replace(/^#+ /, '') }))
    const conversion = sectionedConversion({}, { reader: 'text', title: null, blocks }, {})
    expect(chaptersOf(conversion)).toEqual([
      'Earth, 1',
      'Part One / Rivers, 1',
      'Part One / Ice, 1',
      'Part Two / Dunes, 1',
    ])
  })

  test('but one that holds only sections is a chapter', async () => {
    const pages = [
      withSection('Part 1 Water', '1.1 Rivers'),
      withSection('Part 2 Sand', '2.1 Dunes'),
    ]
    expect(chaptersOf(await read(pages))).toEqual([
      'Part 1 Water, 1',
      '- 1.1 Rivers, 1',
      'Part 2 Sand, 2',
      '- 2.1 Dunes, 2',
    ])
  })
})

test('the printed contents rank what the bookmarks and the type set alike', async () => {
  const contents = (sheet) => {
    sheet.heading('Contents', { size: 22 })
    for (const [at, title] of TOPICS.entries()) {
      const style = { y: 160 + 20 * at, font: at % 2 ? 'roman' : 'bold' }
      sheet.text(title, { ...style, x: at % 2 ? 90 : 72 }).text(`${at + 1}`, { ...style, x: 500 })
    }
  }
  const outline = TOPICS.map((title, at) => ({ title, page: at + 2 }))
  expect(chaptersOf(await read([contents, ...TOPICS.map(opening)], { outline }))).toEqual([
    'Contents, 1',
    'Rivers, 2',
    '- Glaciers, 3',
    'Dunes, 4',
    '- Coasts, 5',
  ])
})

test('authors and examples are not headings, even when they are bookmarked', async () => {
  const authors = ['Alpha Zeta', 'Kappa Lambda & Gamma Rho']
  const pages = authors.map(
    (author, at) => (sheet) =>
      sheet
        .heading(TOPICS[at], { size: 22 })
        .heading(author, { size: 17 })
        .paragraph(TEXT)
        .heading(`Example ${at + 1}.1`, { size: 16 })
        .paragraph(TEXT)
        .heading('Summary', { size: 14 })
        .paragraph(TEXT),
  )
  const outline = authors.map((author, at) => ({
    title: TOPICS[at],
    page: at + 1,
    children: [author, `Example ${at + 1}.1`].map((title) => ({ title, page: at + 1 })),
  }))
  const result = await read(pages, { outline })
  expect(headingsOf(result)).toEqual(['1 Rivers', '2 Summary', '1 Glaciers', '2 Summary'])
  expect(chaptersOf(result)).toEqual(['Rivers, 1', '- Summary, 1', 'Glaciers, 2', '- Summary, 2'])
})

test('sections that are named after people are kept', async () => {
  const pages = ['Alpha Zeta', 'Kappa Lambda'].map(
    (name, at) => (sheet) =>
      sheet
        .heading(TOPICS[at], { size: 22 })
        .heading(name, { size: 14 })
        .paragraph(TEXT)
        .heading('Gamma Rho', { size: 14 })
        .paragraph(TEXT),
  )
  expect(headingsOf(await read(pages))).toContain('2 Kappa Lambda')
})

test('a numbered heading is parted from the text that runs on from it', async () => {
  const { blocks } = await read([
    (sheet) =>
      sheet.text(['2.1. ', { text: 'Floods.', font: 'bold' }, ' A flood is water over the bank.']),
  ])
  expect(blocks.map(({ type, text }) => `${type}: ${text}`)).toEqual([
    'heading: 2.1. Floods.',
    'text: A flood is water over the bank.',
  ])
})

test("a box's title stands over the box alone", () => {
  const aside = { role: 'box', bbox: [0, 0.4, 1, 0.6] }
  const blocks = [
    { type: 'heading', level: 1, text: 'Rivers' },
    { type: 'heading', level: 2, text: 'Did you know?', aside },
    { type: 'text', text: 'Inside.', aside },
    { type: 'text', text: 'Outside.' },
  ]
  const paths = placeBlocks([{ page: 1, blocks }]).map(({ heading_path }) => heading_path.join('/'))
  expect(paths.slice(2)).toEqual(['Rivers/Did you know?', 'Rivers'])
})

test('the date under the title of an article is no heading', async () => {
  const centred = (sheet, text, size) => {
    const x = (sheet.width - sheet.fontNamed('roman').widthOfTextAtSize(text, size)) / 2
    return sheet.lines([text], { x, size })
  }
  const first = (sheet) => {
    centred(centred(sheet, 'How rivers sort their load', 22), '6 February 1998', 14)
    sheet.heading('1 Rivers').paragraph(TEXT)
  }
  const result = await read([first, (sheet) => sheet.heading('2 Dunes').paragraph(TEXT)])
  expect(headingsOf(result)).toEqual(['1 How rivers sort their load', '2 1 Rivers', '2 2 Dunes'])
})

test('a chapter whose word, number and title have a line each is one heading', async () => {
  const pages = ['ONE Rivers', 'TWO Dunes'].map((opening) => (sheet) => {
    const [number, title] = opening.split(' ')
    sheet.text('CHAPTER', { x: 480, y: 100, font: 'bold' })
    sheet.text(number, { x: 490, y: 130, font: 'bold', size: 18 })
    sheet.text(title, { x: 470, y: 200, font: 'bold', size: 18 }).paragraph(TEXT, { y: 260 })
  })
  expect(chaptersOf(await read(pages))).toEqual(['CHAPTER ONE Rivers, 1', 'CHAPTER TWO Dunes, 2'])
})

test('a running head is known by its chapter, though its section changes on every page', async () => {
  const pages = TOPICS.map((topic) => (sheet) => {
    sheet.text(topic.toUpperCase(), { y: 50 }).text('THE SHAPING OF THE LAND', { x: 390, y: 50 })
    sheet.paragraph(`${topic} come next. ${TEXT}`, { y: 200 })
  })
  const { typed } = await read(pages)
  expect(typed).toEqual(TOPICS.map((topic) => ['text', `${topic} come next. ${TEXT}`]))
})
