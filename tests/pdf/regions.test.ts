// What stands on a page besides its body must stay out of the body's sentences.
import { createCanvas } from '@napi-rs/canvas'
import { expect, test } from 'vitest'
import { MARGIN } from '../support/pdf.ts'
import { PROSE, read } from './support/read.ts'
import { addStructure, tagged } from './support/tags.ts'

const LINES = [
  'Rivers move loose material from the hills towards the sea, and they sort',
  'it by size as they go. The coarse grains that roll along the floor of the',
  'channel are called the bedload, and they move only when the current is',
  'strong enough to lift a grain out of the place where it has come to rest.',
]
const TEXT = LINES.join(' ')
const lineAt = (index) => 200 + index * 13.75
const body = (sheet, style = {}) => sheet.lines(LINES, { y: 200, ...style })
const asides = ({ blocks }) => blocks.map(({ aside, text }) => [aside?.role, text])
const reasons = ({ discarded }) => discarded.map(({ reason, text }) => [reason, text])

function photo() {
  const canvas = createCanvas(40, 40)
  const context = canvas.getContext('2d')
  for (let at = 0; at < 40; at += 4) {
    context.fillStyle = at % 8 ? '#48a' : '#cde'
    context.fillRect(at, 0, 4, 40)
  }
  return canvas.toBuffer('image/png')
}

test.each([
  ['left', 58],
  ['right', 420],
])('line numbers on the %s are set aside', async (_, x) => {
  const result = await read([
    (sheet) =>
      LINES.forEach((line, at) =>
        sheet.text(`${at + 7}`, { x, y: lineAt(at) }).text(line, { y: lineAt(at) }),
      ),
  ])
  expect(result.typed).toEqual([['text', TEXT]])
  expect(reasons(result)).toEqual([['line-number', '7 8 9 10']])
})

test('numbers that count steps or rows are no line numbers', async () => {
  const steps = [
    'Weigh the dry sample on the balance and write down its mass.',
    'Shake it through the stack of sieves for a full ten minutes.',
    'Weigh what is left on each of the sieves and in the pan.',
  ]
  const { markdown, discarded } = await read([
    (sheet) =>
      steps.forEach((step, at) =>
        sheet.text(`${at + 1}`, { y: lineAt(at) }).text(step, { x: 90, y: lineAt(at) }),
      ),
  ])
  expect(discarded).toEqual([])
  expect(markdown).toContain(`2 ${steps[1]}`)
})

test.each([0, 35])('a stamp across the text at %i degrees is set aside', async (angle) => {
  const stamp = { x: 120, y: 235, size: 44, angle, font: 'sansBold', colour: [0.8, 0.8, 0.8] }
  const result = await read([(sheet) => body(sheet).text('SAMPLE COPY', stamp)])
  expect(result.typed).toEqual([['text', TEXT]])
  expect(reasons(result)).toEqual([['stamp', 'SAMPLE COPY']])
})

test('a stamp on bare paper is known by coming again', async () => {
  const page = (sheet) => body(sheet).text('SAMPLE COPY', { x: 150, y: 450, size: 44 })
  expect((await read([page, page, page])).typed).toEqual(Array(3).fill(['text', TEXT]))
})

test.each([
  ['left', 30],
  ['right', 490],
])('a note in the %s margin is read apart', async (_, x) => {
  const result = await read([
    (sheet) =>
      body(sheet, { x: 150 }).lines(['Bedload moves', 'only in floods.'], { x, y: lineAt(1) }),
  ])
  expect(asides(result)).toEqual([
    [undefined, TEXT],
    ['margin', 'Bedload moves only in floods.'],
  ])
})

test('a margin note that is justified leaves no piece in the sentence beside it', async () => {
  const result = await read([
    (sheet) =>
      body(sheet, { x: 150 })
        .lines(['Bedload', 'load of stones'], { x: 490, y: lineAt(1) })
        .text('a', { x: 556, y: lineAt(1) }),
  ])
  expect(asides(result)).toEqual([
    [undefined, TEXT],
    ['margin', 'Bedload a load of stones'],
  ])
})

test('a tinted example with a picture is one unit with an end', async () => {
  const result = await read([
    async (sheet) => {
      sheet.paragraph(PROSE).box(60, 165, 490, 200, [0.9, 0.93, 1])
      body(sheet.text('Example 2.4', { y: 182, font: 'bold' }))
      await sheet.picture(photo(), 200, 255, 120, 80)
      sheet.text('So it is 4 m/s.', { y: 355 }).paragraph(PROSE, { y: 400 })
    },
  ])
  const boxed = result.blocks.filter(({ aside }) => aside)
  expect(boxed.map(({ text }) => text)).toEqual(['Example 2.4', TEXT, '', 'So it is 4 m/s.'])
  expect(new Set(boxed.map(({ aside }) => `${aside.role} ${aside.bbox}`)).size).toBe(1)
  expect(asides(result).at(-1)).toEqual([undefined, PROSE])
})

test('the body carries on past a sidebar, and the sidebar does not join it', async () => {
  const half = { width: 220 }
  const side = { ...half, font: 'sans', size: 9, colour: [0.3, 0.1, 0.5], y: 420 }
  const cut = PROSE.indexOf(' matters')
  const [head, tail] = [`${PROSE} ${PROSE.slice(0, cut)}`, `${PROSE.slice(cut + 1)} ${TEXT}`]
  const { markdown, blocks } = await read([
    (sheet) =>
      sheet
        .paragraph(head, { ...half, y: 200 })
        .paragraph(TEXT, side)
        .paragraph(tail, { ...half, x: 320, y: 200 })
        .paragraph(TEXT, { ...side, x: 320 }),
  ])
  expect(markdown).toContain(`${head} ${tail}`)
  expect(blocks.map(({ aside }) => aside?.role)).toEqual([undefined, undefined, 'box', 'box'])
})

test('text that wraps round a picture is whole, and the caption stays out of it', async () => {
  const narrow = [
    'Sand from the upper valley of the',
    'Danube is carried as far as the',
    'Black Sea, where the delta of',
    'Romania takes it in, and the',
    'Atlantic never sees a grain of',
  ]
  const last = 'it, however long the floods of spring may last in any one of these years.'
  const result = await read([
    async (sheet) => {
      await sheet.picture(photo(), 250, 190, 150, 50)
      sheet.text('A braided reach.', { x: 280, y: lineAt(4), size: 8 })
      sheet.lines([...narrow, last, ...LINES], { y: 200 })
    },
  ])
  expect(result.markdown).toContain([...narrow, last].join(' '))
  expect(result.typed).toContainEqual(['caption', 'A braided reach.'])
})

test('a sentence over a picture is text, and a label keeps its box', async () => {
  const { blocks } = await read([
    async (sheet) => {
      await sheet.picture(photo(), 100, 200, 400, 300)
      sheet.lines(['The outer bank is', 'cut away in', 'every flood.'], { x: 120, y: 230 })
      sheet.text('Point bar', { x: 306, y: 396 })
    },
  ])
  expect(blocks.map(({ text }) => text)).toContain('The outer bank is cut away in every flood.')
  const [{ text, bbox }, ...others] = blocks.find(({ type }) => type === 'figure').labels
  expect([text, others]).toEqual(['Point bar', []])
  expect([bbox[0], bbox[3]]).toEqual([expect.closeTo(0.5), expect.closeTo(0.5)])
})

test('beside a picture, a numbered caption and a wrapped (c) leave the paragraph whole', async () => {
  const lines = [
    'Sand from the upper valley goes (a) to',
    'the banks, (b) to the plain in floods, and',
    '(c) to the delta, which takes in so much',
    'of it that the coast moves out to sea by',
    'some metres in a year, and the Atlantic',
    'never sees a grain of it, however long a',
    'flood of the spring may last in any one of the wettest years on record.',
  ]
  const result = await read([
    async (sheet) => {
      await sheet.picture(photo(), 290, 190, 60, 48)
      sheet.text('Figure 1: A braided reach.', { x: 268, y: lineAt(4) + 1 })
      sheet.lines(lines, { y: 200 })
    },
  ])
  expect(result.typed).toContainEqual(['text', lines.join(' ')])
  expect(result.typed).toContainEqual(['caption', 'Figure 1: A braided reach.'])
})

test('a sentence that ends beside a dropped capital does not end the paragraph', async () => {
  const first = 'ivers carry far more than water on their long way down to the open sea.'
  const result = await read([
    (sheet) =>
      sheet
        .text('R', { y: lineAt(1), size: 32 })
        .lines([first, LINES[0]], { x: 96, y: lineAt(0) })
        .lines(LINES.slice(1), { y: lineAt(2) }),
  ])
  expect(result.typed).toEqual([['text', `R${first} ${TEXT}`]])
})

test('a dropped capital that is a word of its own opens a paragraph, with its space', async () => {
  const first = 'river carries far more than water on its long way down to the sea, and'
  const result = await read([
    (sheet) =>
      body(sheet)
        .text('A', { y: lineAt(5), size: 32 })
        .lines([first, 'leaves most of it on the way, where the slope of its bed has eased'], {
          x: 98,
          y: lineAt(4),
        })
        .text('for a while.', { y: lineAt(6) }),
  ])
  expect(result.typed).toEqual([
    ['text', TEXT],
    ['text', expect.stringMatching(/^A river carries .* for a while\.$/)],
  ])
})

test('a dropped capital begins its word, whenever it is drawn', async () => {
  const result = await read([
    (sheet) => {
      LINES.forEach((line, at) =>
        sheet.text(line.slice(at ? 0 : 1), { x: at < 3 ? 108 : MARGIN, y: lineAt(at) }),
      )
      sheet.text('R', { y: lineAt(2), size: 50 })
    },
  ])
  expect(result.typed).toEqual([['text', TEXT]])
})

test.each([90, -90])('a table turned by %i degrees is read along its rows', async (angle) => {
  const rows = [
    ['Soil', 'Sand', 'Silt'],
    ['Loam', '40', '41'],
    ['Marl', '15', '35'],
  ]
  const way = Math.sign(angle)
  const result = await read([
    (sheet) => {
      body(sheet)
      rows.forEach((cells, row) =>
        cells.forEach((cell, column) =>
          sheet.text(cell, { angle, x: 300 + way * row * 18, y: 500 - way * column * 70 }),
        ),
      )
      for (const x of [-13, 5, 41])
        sheet.line(300 + way * x, 500 + way * 5, 300 + way * x, 500 - way * 190)
    },
  ])
  expect(result.typed.at(-1)).toEqual(['table', rows.map((row) => row.join('\t')).join('\n')])
})

test.each([
  [2, 2, true],
  [2, 2, false],
  [2, 3, true],
  [3, 3, false],
])(
  'a sheet of %i by %i slides is read a slide at a time (framed: %s)',
  async (across, down, framed) => {
    const titles = 'Bedload Silt Floods Deltas Terraces Meanders Levees Oxbows Springs'
      .split(' ')
      .slice(0, across * down)
    const size = [across * 280, down * 210]
    const draw = (sheet) =>
      titles.forEach((title, at) => {
        const [x, y] = [(at % across) * 280 + 10, Math.floor(at / across) * 210 + 8]
        if (framed) sheet.path(`M${x} ${y} h260 v195 h-260 Z`)
        sheet.text(title, { x: x + 10, y: y + 22, size: 14, font: 'sansBold' })
        sheet.lines([`• ${title} comes first`, '• and then the rest'], {
          x: x + 15,
          y: y + 70,
          size: 9,
        })
      })
    const { blocks } = await read([draw], { size })
    expect(blocks.map(({ panel, type, text }) => [panel, type, text])).toEqual(
      titles.flatMap((title, at) => [
        [at + 1, 'heading', title],
        [at + 1, 'list', `${title} comes first`],
        [at + 1, 'list', 'and then the rest'],
      ]),
    )
  },
)

test('a page with only its running head is no sheet of slides', async () => {
  const { blocks } = await read([
    (sheet) => sheet.text('xx', { y: 60 }).text('Contents', { x: 480, y: 60 }),
  ])
  expect(blocks.filter(({ panel }) => panel)).toEqual([])
})

test.each([
  ['beside it', [0, 2, 1, 3]],
  ['under it', [0, 1, 2, 3]],
])('where a picture cuts two columns, tags say to read on %s', async (_, order) => {
  const parts = ['North', 'South', 'East', 'West'].map((name) => `${name}: ${PROSE}`)
  const { typed } = await read([
    async (sheet) => {
      await sheet.picture(photo(), MARGIN, 280, 468, 120)
      const elements = parts.map((part, at) =>
        tagged(sheet, at, () =>
          sheet.paragraph(part, { width: 220, x: at < 2 ? MARGIN : 320, y: at % 2 ? 430 : 200 }),
        ),
      )
      addStructure(sheet, elements, order)
    },
  ])
  expect(typed.filter(([type]) => type === 'text').map(([, text]) => text)).toEqual(
    order.map((at) => parts[at]),
  )
})

test('a hyphen at the end of a line stays in a compound that the document has only once', async () => {
  const lines = [
    'The harbour office kept its tolls in two books, which were set out in closely-',
    'related ways, and the first of them, which was in daily use, became the well-',
    'known model for the ports of the north, although they did not always under-',
    'stand it.',
  ]
  const { markdown } = await read([(sheet) => sheet.lines(lines)])
  expect(markdown.match(/closely-related|well-known|understand/g)).toHaveLength(3)
})

test('a wrapped line that starts like a list item is still its paragraph', async () => {
  const lines = [
    'The books of the firm are closed on the last day of the month in three steps:',
    '(i) the till is counted, (ii) the receipts are sorted, and (iii) the total is written',
    'in the ledger.',
  ]
  expect((await read([(sheet) => sheet.lines(lines)])).typed).toEqual([['text', lines.join(' ')]])
})

test('a bullet drawn as the letter o makes a list, and no question', async () => {
  const item = (sheet, text, y) =>
    sheet.text('o', { x: 90, y, font: 'mono' }).text(text, { x: 108, y })
  const { markdown } = await read([
    (sheet) => item(item(sheet.paragraph(PROSE), 'order forms', 150), 'office keys', 164),
  ])
  expect(markdown).toContain('- order forms\n- office keys')
})

test.each([
  ['into the gutter', 2],
  ['into the next column', -3],
])('a line that runs %s stays in its own column', async (_, gap) => {
  const [left, right] = ['left', 'right'].map((side) =>
    [...'abcdefghi'].map((letter) => `this line of the ${side} column has ${letter} in it too`),
  )
  const long = 'a line that is a good deal too long for its column'
  const result = await read([
    (sheet) => {
      const x = MARGIN + sheet.fontNamed('roman').widthOfTextAtSize(long, 11) + gap
      sheet.lines(left.with(4, long), { y: 200 }).lines(right, { x, y: 200 })
    },
  ])
  expect(result.blocks.map(({ text }) => text).join(' ')).toBe(
    [...left.with(4, long), ...right].join(' '),
  )
})

test('a screenshot with a numbered caption is a figure, and not a scan to be read', async () => {
  const canvas = createCanvas(900, 700)
  const context = canvas.getContext('2d')
  context.fillStyle = '#fff'
  context.fillRect(0, 0, 900, 700)
  context.fillStyle = '#000'
  // Rows of upright strokes, as print has.
  for (let y = 20; y < 680; y += 34)
    for (let x = 20; x < 880; x += 7) if (x % 56 > 7) context.fillRect(x, y, 2, 16)
  const { typed } = await read([
    async (sheet) => {
      await sheet.picture(canvas.toBuffer('image/png'), MARGIN, 100, 450, 350)
      sheet.text('Figure 2.1: The editor', { x: 250, y: 475 })
    },
  ])
  expect(typed).toEqual([
    ['figure', ''],
    ['caption', 'Figure 2.1: The editor'],
  ])
})
