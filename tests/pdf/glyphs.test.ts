import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { createCanvas } from '@napi-rs/canvas'
import { PDFDict, PDFDocument, PDFName, PDFNumber } from 'pdf-lib'
import { describe, expect, test } from 'vitest'
import { identify } from '../../core/convert/pdf/identify/identify.ts'
import { featuresOf } from '../../core/convert/pdf/identify/features.ts'
import { traceEdges } from '../../core/convert/pdf/identify/tracing.ts'
import { describeFont } from '../../core/convert/pdf/primary/fonts.ts'
import { unquotable } from '../../core/sources/evidence/quotable.ts'
import '../scans/support/paper.ts'
import { studykb } from '../support/cli.ts'
import { makePdf, writePdf } from '../support/pdf.ts'
import { scratchFolder } from '../support/scratch.ts'
import { mappedFont } from './support/mapped-font.ts'
import { convertBytes, PROSE, read } from './support/read.ts'

const inFont = (font, text: string) => (sheet) => sheet.paragraph(text, { font })

describe('a glyph is what it draws', () => {
  test.each([
    ['a ligature as a bracket', 'The ﬁrst rain runs off the ﬁeld.', { ﬁ: '(' }],
    ['a ligature as nothing', 'The ﬂood plain ﬂoods.', { ﬂ: null }],
    ['a ligature as a rare letter', 'The ﬁrst rain runs off the ﬁeld.', { ﬁ: 'Ō' }],
    ['a ligature as ideographs', 'The ﬁrst rain runs off the ﬁeld.', { ﬁ: '昀椀' }],
    ['a bullet as nothing', 'Sand • silt • clay and so on.', { '•': null }],
    ['Greek as Latin', 'Give 50 μg of the β-blocker.', { μ: 'm', β: 'b' }],
    ['signs as Latin-1', 'The mean (n = 40) rose by 5%.', { '=': '¼', '(': 'ð', ')': 'Þ' }],
    ['one digit as another', 'The dose is 250 units.', { 2: '7' }],
    ['a relation as a digit', 'Keep the level ≥ 40 at all times.', { '≥': '3' }],
  ])('%s', async (_, text, claims) => {
    const { blocks } = await read([inFont(mappedFont('Plain', claims), text)])
    expect(blocks.map(({ text }) => text)).toEqual([text.normalize('NFKC')])
    expect(unquotable(blocks[0])).toEqual([])
  })

  test.each([
    ['SymbolMT', 'm'],
    ['SymbolMT', '\uF06D'],
    ['OpenSymbol', '\uF06D'],
  ])('%s, which calls μ %j', async (name, claim) => {
    const font = mappedFont(name, { μ: claim })
    const { blocks } = await read([
      (sheet) => sheet.text(['The starter dose is 50 ', { text: 'μ', font }, 'g a day.']),
    ])
    expect(blocks[0].text).toBe('The starter dose is 50 μg a day.')
  })

  test('a weight that only the width of a stem states is held against the strokes', async () => {
    const pdf = await PDFDocument.load(await makePdf([inFont(mappedFont('Arial'), PROSE)]))
    for (const [, object] of pdf.context.enumerateIndirectObjects())
      if (object instanceof PDFDict && object.has(PDFName.of('StemV')))
        object.set(PDFName.of('StemV'), PDFNumber.of(180))
    const { pages } = await convertBytes(await pdf.save())
    expect(pages[0].blocks).toMatchObject([{ type: 'text', text: PROSE }])
    expect(pages[0].blocks[0].marks ?? []).toEqual([])
  })

  test('an i that has lost its dot to an f is an i', async () => {
    const { blocks } = await read([inFont(mappedFont('Plain', { ı: 'i' }), 'The fırst fıeld.')])
    expect(blocks[0].text).toBe('The first field.')
  })

  test('a right map is left alone, in small capitals and in type like no other', async () => {
    const capitals = Object.fromEntries(
      [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((each) => [each, each.toLowerCase()]),
    )
    const blackletter = fileURLToPath(
      import.meta.resolve('katex/dist/fonts/KaTeX_Fraktur-Regular.ttf'),
    )
    const text = 'the quick brown fox jumps over a lazy dog'
    const { blocks } = await read([
      inFont(mappedFont('Capitals', capitals), text.toUpperCase()),
      inFont(mappedFont('Olde', {}, blackletter), `Now ${text}`),
    ])
    expect(blocks.map(({ text }) => text)).toEqual([text, `Now ${text}`])
    expect(blocks.flatMap(unquotable)).toEqual([])
  })
})

test.each([
  ['txsyc', 'nelement', '<', { text: '∉' }],
  ['Kp--M-Sy-Regular', 'angbracketleft', 'h', { text: '⟨' }],
  ['Kp--M-Syb-Regular', 'R', 'R', { text: 'R', alphabet: 'blackboard' }],
  ['CMSY10', 'L', 'L', { text: 'L', alphabet: 'script' }],
  ['CMSY10', '', '2', { text: '∈' }],
  ['CMMI10', 'phi', '\x1E', { text: 'ϕ', italic: true }],
  ['CMEX10', 'parenleftBigg', ' ', { text: '(', enlarged: true }],
  ['CMEX10', 'bracerightmid', '=', { text: '}', piece: 'middle' }],
  ['MSAM10', 'dblarrowright', '\x13', { text: '⇉' }],
  ['MSBM10', 'k', '|', { text: 'k', alphabet: 'blackboard' }],
  ['txexs', 'summationdisplay.1', 'Õ', { text: '∑', enlarged: true }],
  ['NewTXBMI', 'u1D737', '#', { text: 'β', bold: true, italic: true }],
  ['NewTXMI', 'u1D716', 'n', { text: 'ϵ' }],
  ['Minion-Regular', 'f_f_i', '\x02', { text: 'ffi' }],
  ['stmary10', 'binampersand', 'N', { text: '\uFFFD', known: false }],
])('with no map, %s names %j', (fontName, name, claimed, expected) => {
  const font = describeFont(fontName, 0, 400)
  const glyph = {
    font,
    name,
    claimed,
    code: claimed.charCodeAt(0),
    isMapped: false,
    features: null,
    isEmbedded: true,
  }
  expect(identify(glyph).identity).toMatchObject({ known: true, ...expected })
})

test.each([
  ['CambriaMath', '𝑥𝑥', { text: 'x', italic: true }],
  ['LatinModernMath-Regular', '⎛', { text: '(', piece: 'top' }],
  ['CambriaMath', 'ሺ', { known: false }],
  ['Wingdings-Regular', '\uF0E0', { text: '→' }],
  ['Wingdings-Regular', '§', { text: '•' }],
])('with no names, %s maps %j', (fontName, claimed, expected) => {
  const glyph = {
    font: describeFont(fontName, 0, 400),
    name: '',
    claimed,
    code: 1,
    isMapped: true,
    features: null,
    isEmbedded: true,
  }
  expect(identify(glyph).identity).toMatchObject({ known: true, ...expected })
})

test.each([
  ['s', 'S', true, 's'],
  ['S', 's', true, 's'],
  ['s.sc', 'S', true, 'S'],
  ['oacute', 'l', false, 'ó'],
  ['endash', '¥', false, '–'],
])('a glyph named %s and mapped to %s', (name, claimed, isEmbedded, text) => {
  const font = describeFont('Minion-Regular', 0, 400)
  const glyph = { font, name, claimed, code: 1, isMapped: true, features: null, isEmbedded }
  expect(identify(glyph).identity).toMatchObject({ known: true, text })
})

test('a font whose whole alphabet is mapped wrongly is never quoted as the file has it', async () => {
  const shifted = (letter: string) => String.fromCharCode(letter.charCodeAt(0) + 1)
  const font = mappedFont(
    'Shifted',
    Object.fromEntries([...'abcdefghijklmnopqrstuvwxy'].map((each) => [each, shifted(each)])),
  )
  const line = 'all good boys will quickly jump over the fence'
  const { pages, disagreements } = await convertBytes(
    await makePdf([
      (sheet) => sheet.paragraph(PROSE).paragraph(PROSE).text(line, { font, y: 300 }),
    ]),
  )
  const block = pages[0].blocks.at(-1)
  expect(unquotable(block)).toMatchObject([{ start: 0, end: block.text.length }])
  expect(disagreements.filter(({ policy }) => !policy || policy.decision === 'reviewer')).toEqual(
    [],
  )
})

test('a bitmap font has no names, so its shapes choose among the encodings of TeX', () => {
  const inBitmapFont = (drawn: string, code: number) => {
    const context = createCanvas(80, 80).getContext('2d')
    context.font = '56px Print'
    context.fillText(drawn, 10, 60)
    const { data } = context.getImageData(0, 0, 80, 80)
    const edges = traceEdges(80, 80, (x, y) => data[(y * 80 + x) * 4 + 3])
    const features = featuresOf(
      edges.map((pixels, at) => (at % 2 ? 60 - pixels : pixels - 10) / 56),
    )
    const glyph = {
      font: describeFont('', 0, 400),
      name: '',
      code,
      claimed: String.fromCharCode(code),
    }
    return identify({ ...glyph, features, isMapped: false, isEmbedded: true, oddness: () => 0 })
      .identity.text
  }
  expect(['1', '∞'].map((drawn) => inBitmapFont(drawn, 0x31))).toEqual(['1', '∞'])
  expect(['ﬁ', 'β'].map((drawn) => inBitmapFont(drawn, 0x0c))).toEqual(['fi', 'β'])
  expect(inBitmapFont('☼', 0x50)).toBe('\uFFFD')
})

describe('an unknown glyph', () => {
  const font = mappedFont('Plain', { '☼': 'w' })

  test('is never quotable, and among no words is no question', async () => {
    const { pages, disagreements } = await convertBytes(
      await makePdf([(sheet) => sheet.paragraph(PROSE).text('☼', { font, y: 300 })]),
    )
    const block = pages[0].blocks.at(-1)
    expect([block.text, unquotable(block)]).toMatchObject(['\uFFFD', [{ start: 0, end: 1 }]])
    expect(disagreements.filter(({ policy }) => !policy)).toEqual([])
  })

  test('is asked about once, with its picture, and the answer holds throughout', async () => {
    const lines = ['A day of sun is shown as ☼ on the chart.', 'Each ☼ is one day, and ☼☼ are two.']
    const folder = scratchFolder()
    const book = await writePdf(
      join(folder, 'book.pdf'),
      lines.map((line) => inFont(font, line)),
    )
    const run = (...words) => studykb(join(folder, 'vault'), ...words)
    await run('init')
    await run('add', book)

    const { items } = (await run('queue')).json
    expect(items).toMatchObject([{ kind: 'unknown-glyph', occurrences: 4, pages: [1, 2] }])
    const { picture, why, choices } = (await run('item', items[0].id)).json
    expect(why).toContain('“w”')
    expect(choices).not.toContain('primary')
    expect(Buffer.from(picture.data, 'base64').toString('latin1', 1, 4)).toBe('PNG')

    await run('arbitrate', items[0].id, '--decision', 'correct', '--text', '☼')
    const [{ pages }] = (await run('pages', items[0].source)).json.sources
    expect(pages.map(({ markdown }) => markdown.trim())).toEqual(lines)
  })
})
