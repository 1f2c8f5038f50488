import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { PDFDocument, StandardFonts } from 'pdf-lib'
import { beforeEach, describe, expect, test } from 'vitest'
import { formulasOf, latexOf } from '../../core/contract/formulas.ts'
import { blocksMarkdown } from '../../core/convert/block-markdown.ts'
import { placeBlocks } from '../../core/convert/structure/blocks.ts'
import { compareWithTruth } from '../eval/formulas/compare.ts'
import { BROWSER, DISPLAY, INLINE, OFFICE } from '../eval/formulas/typeset.ts'
import { convertBytes, PROSE, read, saved } from '../pdf/support/read.ts'

const fixture = (name) => fileURLToPath(new URL(`../fixtures/maths/${name}.pdf`, import.meta.url))
const NOTHING = { missed: { display: [], inline: [] }, wrong: [] }

function passedIn(blocks, opening) {
  const block = blocks.find(({ text }) => text.startsWith(opening))
  const passed = formulasOf(block).filter(({ formula }) => formula.state === 'passed')
  return passed.map((mark) => latexOf(block, mark))
}

test.each(['pdflatex', 'lualatex'])(
  'every formula that %s set is read as it was typed',
  async (name) => {
    const result = await compareWithTruth(fixture(name), { display: DISPLAY, inline: INLINE })
    expect(result).toMatchObject(NOTHING)
  },
)

test('where footnotes fill most of a page, the body’s formulas keep their scripts', async () => {
  const pdf = await PDFDocument.load(readFileSync(fixture('pdflatex')))
  const font = await pdf.embedFont(StandardFonts.TimesRoman)
  for (const page of pdf.getPages()) {
    page.setMediaBox(0, -700, page.getWidth(), page.getHeight() + 700)
    for (let line = 0; line < 60; line++)
      page.drawText(PROSE.slice(line % 9, 90 + (line % 9)), {
        x: 110,
        y: -10 * line,
        size: 8.5,
        font,
      })
  }
  const path = saved(await pdf.save())
  const { missed, wrong } = await compareWithTruth(path, { display: DISPLAY, inline: INLINE })
  expect([...missed.inline, ...wrong]).toEqual([])
  expect(missed.display.length).toBeLessThan(2)
})

test('so are those of LibreOffice, but for a word that opens one within a sentence', async () => {
  const typed = OFFICE.map(([, latex]) => latex)
  const { missed, wrong } = await compareWithTruth(fixture('libreoffice'), {
    display: typed,
    inline: typed,
  })
  expect(missed).toEqual({
    display: [],
    inline: typed.filter((latex) => latex.startsWith('\\text')),
  })
  expect(wrong).toEqual([String.raw`= \frac{\text{distance}}{\text{time}}`])
})

test('so are those of a family whose maths fonts have the names of its text fonts', async () => {
  const { missed, wrong } = await compareWithTruth(fixture('iwona'), {
    display: DISPLAY,
    inline: INLINE,
  })
  // The family has no double bar of this size, so the page itself is without them.
  expect(missed.inline).toEqual([String.raw`\|u-v\|<\varepsilon`])
  expect(wrong).toEqual([String.raw`u - v < \varepsilon`])
  expect(missed.display.length).toBeLessThan(2)
})

test('letters have the weight that is drawn, where fonts state none or a wrong one', async () => {
  const { wrong, passed } = await compareWithTruth(fixture('cm-bright'), {
    display: DISPLAY,
    inline: INLINE,
  })
  expect(wrong).toEqual([])
  expect(passed).toBeGreaterThan(95)
})

test('in a page that a browser printed, a formula fails if it has a sign that is drawn', async () => {
  const result = await compareWithTruth(fixture('browser'), {
    display: BROWSER.drawn,
    inline: BROWSER.set,
  })
  expect(result).toMatchObject({ missed: { display: BROWSER.drawn, inline: [] }, wrong: [] })
})

test('bitmap fonts, which have no names, are known by their shapes', async () => {
  const result = await compareWithTruth(fixture('bitmaps'), {
    display: [String.raw`\sum_{k=1}^{n}\left(\frac{a_k}{2}\right)\to\infty`],
    inline: [String.raw`\alpha+\beta\leq x^2`],
  })
  expect(result).toMatchObject(NOTHING)
})

describe('where a reading could pass and be wrong', () => {
  let blocks
  beforeEach(async () => {
    blocks ??= placeBlocks((await convertBytes(readFileSync(fixture('pitfalls')))).pages)
  })

  test.each([
    ['A family without bold', [String.raw`\boldsymbol{\mu} = a\boldsymbol{\beta} + \mu`]],
    ['A bold script letter', [String.raw`\pmb{\mathcal{U}} + \mathcal{U}`]],
    ['The stroke', [String.raw`E = \hbar\omega`]],
    ['The two forms', [String.raw`\epsilon < \varepsilon`]],
    ['A definition', [String.raw`\Delta := x + y`]],
    ['A hooked arrow', [String.raw`\ker(f) \hookrightarrow X/ \sim`, '2a =: b']],
    ['A congruence', [String.raw`p \equiv 1\ (\text{mod }4)`]],
    ['A loose line', [String.raw`a = 0 \Longleftrightarrow b = 0`]],
    ['A set', []],
    ['Here', ['p =']],
  ])('"%s…" passes %j', (opening, expected) => expect(passedIn(blocks, opening)).toEqual(expected))
})

describe('in fonts that are not known by name', () => {
  let blocks
  beforeEach(async () => {
    blocks ??= placeBlocks((await convertBytes(readFileSync(fixture('strangers')))).pages)
  })

  test.each([
    ['A script capital', [String.raw`\mathcal{L} = x + 1`]],
    ['A Fraktur one', [String.raw`y = \mathfrak{S} + 1`]],
    ['Small letters', []],
    ['An open face', []],
    ['Signs with the names of letters', []],
    ['Bold that no name states', [String.raw`\boldsymbol{x} = x + \alpha`]],
    ['The second form', [String.raw`\varpi = \pi + 1`]],
    ['Two bold letters', [String.raw`\mathbf{Ax} = \lambda\mathbf{x}`]],
    ['A hyphen', [String.raw`F : R\text{-}\mathsf{Mod} \to C`, 'n']],
    ['Half a sum', []],
    ['Both scripts', [String.raw`\mathscr{C} \neq \mathcal{C}`]],
    ['A set with a name', []],
    ['Ax.3', []],
  ])('"%s…" passes %j', (opening, expected) => expect(passedIn(blocks, opening)).toEqual(expected))

  test('the label of a bracket or an arrow does not pass as a formula of its own', () => {
    const from = blocks.findIndex(({ text }) => text.startsWith('Its bracket'))
    const states = blocks
      .slice(from)
      .flatMap(formulasOf)
      .map(({ formula }) => formula.state)
    expect(new Set(states)).toEqual(new Set(['failed']))
  })

  test('a word that is broken after a formula and its hyphen is joined', () => {
    expect(blocks.map(({ text }) => text).join()).toContain('an $n$-dimensional space')
  })
})

describe('in a document whose variables are the italics of its text', () => {
  let blocks, markdown
  beforeEach(async () => {
    if (blocks) return
    blocks = placeBlocks((await convertBytes(readFileSync(fixture('contexts')))).pages)
    markdown = blocksMarkdown(blocks).replace(/\$\$\n(.*)\n\$\$/g, (_, latex) => `$$${latex}$$`)
  })

  test.each([
    ['a heading', String.raw`# 1 Bounds on $\sum_i x_i^2$ and their uses`],
    ['a caption', String.raw`Table 1: The moments of $X \sim N(\mu, \sigma^2)$.`],
    ['a cell', String.raw`| Mean | $\frac{1}{n}\sum x_i$ | 12 |`],
    ['a cell with bars', String.raw`| Spread | $\vert x - \mu\vert$ | 3.5 |`],
    ['a footnote', String.raw`[^1]: Unless $c_0 \neq 1$, which is rare.`],
    ['a list', '- $x \\geq 0$ holds throughout.\n- $y = x^2$'],
    ['a word', 'The $n$th draw costs $c_n = 2^n$ units,[^1] so'],
    ['brackets', String.raw`$P(\text{at least one head})$ is small (since $p < 1/2$), and`],
    ['a theorem', String.raw`*If a set A is finite and* $f(a) > 0$ *for all* $a \in A$`],
    ['numbered rows', '$$s = ut + \\frac{1}{2}at^2, \\tag{1}$$\n\n$$v^2 = u^2 + 2as. \\tag{2}$$'],
    [
      'rows with one number',
      String.raw`(x + 1)^2 \\ &= x^3 + 3x^2 + 3x + 1\end{aligned} \tag{3}$$`,
    ],
    ['a cramped denominator', String.raw`w = \frac{1}{W_s^2}`],
    ['a word before a bar', String.raw`\text{provided }|q| < 1`],
    ['scripts before their letters', String.raw`\hom({}_Q M,{}_Q N)`],
    ['two matrices', String.raw`\end{pmatrix} \qquad F = \begin{pmatrix}`],
  ])('maths is read in %s', (_, expected) => expect(markdown).toContain(expected))

  test.each([
    '(see pp. 12–14, or section 3.2), i.e. when a *random* draw was made in 1905/06.',
    'we must allow for it in café and naïve surveys',
    '`x = y + 1`',
    '```\ntotal = a[i] + b * (c - 1)\nif x <= 2: print(x / 2)\n```',
  ])('%s is not maths', (expected) => expect(markdown).toContain(expected))

  test('a display has its number and the box of its ink, without the number', () => {
    const { bbox, marks } = blocks.find(({ type }) => type === 'formula')
    expect(marks[0].formula).toEqual({ state: 'passed', number: '1' })
    expect(marks[0].boxes[0][2]).toBeLessThan(bbox[2] - 0.1)
  })

  test('a diagram is a picture, and none of its labels is a formula', () => {
    const types = blocks.filter(({ page }) => page === 2).map(({ type }) => type)
    expect(types).toEqual(['text', 'figure', 'text'])
  })
})

describe('maths that was typed in the fonts of the text', () => {
  const italic = (text, style = {}) => ({ text, font: 'italic', ...style })
  const symbol = (text) => ({ text, font: 'symbol' })

  test('a variable with a script or a relation is a formula', async () => {
    const line = [
      'Each ',
      italic('S'),
      italic('f', { size: 7, rise: -2 }),
      ' holds when ',
      italic('q'),
      ' > 2.',
    ]
    const { markdown } = await read([(sheet) => sheet.text(line).paragraph(PROSE, { y: 140 })])
    expect(markdown).toContain('Each $S_f$ holds when $q > 2$.')
  })

  test('the words of a tight line stay out of its formula', async () => {
    const space = { text: ' ', size: 6.5 }
    const line = ['Table', space, '2', space, 'suggests', space, italic('q'), ' > 2.']
    const { markdown } = await read([(sheet) => sheet.text(line).paragraph(PROSE, { y: 140 })])
    expect(markdown).toContain('suggests $q > 2$.')
  })

  test('a quantity is not a formula', async () => {
    const line = [
      'Give 50 ',
      symbol('μ'),
      'g of a ',
      symbol('β'),
      '-blocker for 5 ',
      symbol('±'),
      ' 2 days.',
    ]
    const { markdown } = await read([(sheet) => sheet.text(line).paragraph(PROSE, { y: 140 })])
    expect(markdown).toContain('Give 50 μg of a β-blocker for 5 ± 2 days.')
  })

  test('smaller print close under a relation is neither its label nor a script', async () => {
    const { blocks } = await read([
      (sheet) =>
        sheet
          .text(['Suppose ', italic('q'), ' > 2 in all that follows'], { size: 24, y: 100 })
          .text('and so on for as long as it takes', { size: 18, x: 100, y: 120 })
          .paragraph(PROSE, { y: 200 }),
    ])
    const readings = blocks.flatMap((block) =>
      formulasOf(block).map((mark) => latexOf(block, mark)),
    )
    expect(readings).toEqual(['q > 2'])
    expect(blocks[1].text).toBe('and so on for as long as it takes')
  })

  describe('a raised number that ends a formula', () => {
    const three = { text: '3', size: 7, rise: 4 }
    const stateWith = async (ending) => {
      const { blocks } = await read([
        (sheet) =>
          sheet
            .text(['So we take ', italic('y'), ' = ', italic('x'), three, ...ending])
            .paragraph(PROSE, { y: 140 })
            .text([{ ...three, size: 6 }, 'This is shown later.'], { size: 8, y: 720 }),
      ])
      return blocks.flatMap(formulasOf).map(({ formula }) => formula.state)
    }

    test('is not passed as a power while it may be the number of a note', async () => {
      expect(await stateWith([' from here on.'])).toEqual(['failed'])
    })

    test('is a power when a word has the note', async () => {
      expect(await stateWith([' from here on.', three])).toEqual(['passed'])
    })
  })

  test('a bar that is drawn as an image makes a fraction too', async () => {
    const pixel =
      'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=='
    const { markdown } = await read([
      async (sheet) => {
        sheet.paragraph(PROSE).text([italic('y'), ' ='], { x: 280, y: 170 })
        sheet.text([italic('a')], { x: 300, y: 163 }).text([italic('b')], { x: 300, y: 178 })
        const bar = { x: 300, y: sheet.height - 167.5, width: 5.5, height: 0.5 }
        sheet.page.drawImage(await sheet.page.doc.embedPng(pixel), bar)
        sheet.paragraph(PROSE, { y: 210 })
      },
    ])
    expect(markdown).toContain('$$\ny = \\frac{a}{b}\n$$')
  })
})
