import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { unzipSync } from 'fflate'
import { expect, test } from 'vitest'
import { wordingIn, WORDED_LANGUAGES } from '../../core/contributions/pages/wording.ts'
import { withoutTerm } from '../../core/study/cards/blanks.ts'
import { withoutFormula } from '../../core/study/cards/formulas.ts'
import { knownTest } from '../../core/study/cards/wording.ts'
import { scratchFolder } from '../support/scratch.ts'
import { codeOf, conceptPath, openStudio } from '../support/studio.ts'
import { selfTest, studentAt } from './support/course.ts'
import { CROP_BYTES, exercises, TEXTBOOK } from './support/textbook.ts'

async function open(files = {}) {
  const studio = await openStudio({ files })
  async function write(card) {
    const made = await studio.call('study.write', card)
    return studio.apply(made, [made.path])
  }
  async function exported(name) {
    const { path } = await studio.call('export.anki', { out: join(scratchFolder(), name) })
    return readFileSync(path)
  }
  return { ...studio, ...studentAt(studio), write, exported }
}

test('pages give each kind of card, in the book’s order, and none that leans on its surroundings', async () => {
  const cards = await (await open(TEXTBOOK)).cards()
  const oneLine = (text) => text.replace(/\s+/g, ' ')
  expect(cards.map(({ kind, question, answer }) => oneLine(`${kind}: ${question} → ${answer}`)))
    .toMatchInlineSnapshot(`
      [
        "definition: What is meant by **Median**? → The value that stands in the middle once all are sorted.",
        "definition: *Name the term:* The value that stands in the middle once all are sorted. → Median",
        "cloze: The distance of a value from the median of its batch is called the _____. → deviation",
        "formula: The variance of a batch is worked out as $$ S^2 = \\boxed{\\,?\\,}. $$ for any size. → $$\\frac{\\sum d_{i}^{2}}{n_{0}}$$",
        "cloze: A line, ![[wiki/sources/figures/book/p2.png|40]], is called the _____ of a batch of values. → fence",
        "definition: What is meant by **Decile**? → A part that holds 10 percent of the values in a batch.",
        "cloze: **Decile**: A part that holds _____ percent of the values in a batch. → 10",
        "definition: *Name the term:* A part that holds 10 percent of the values in a batch. → Decile",
        "result: State **Shift rule**. → Adding a constant leaves the spread alone.",
        "formula: For any batch, $a + b = \\boxed{\\,?\\,}$ holds. → $$\\sqrt{c^{2} + 1}$$",
        "exercise: Find the median of the values 1, 2 and 9. → It is 2.",
      ]
    `)
})

test('a glossary is not asked both ways where that would leave little else', async () => {
  const glossary = Object.entries(TEXTBOOK).filter(([path]) => /Median|Decile/.test(path))
  const cards = await (await open(Object.fromEntries(glossary))).cards()
  expect(cards.map(({ kind }) => kind)).toEqual(['definition', 'cloze', 'definition'])
})

test('an exercise with no answer is in practice tests, and not in the day’s queue', async () => {
  const { call, asked } = await open(TEXTBOOK)
  const isOpen = (question) => question.startsWith('Explain why')
  expect((await asked()).filter(isOpen)).toEqual([])
  const { cards } = await call('study.practice', { count: 6 })
  expect(cards.map(({ kind }) => kind === 'exercise')).toEqual([
    false,
    false,
    false,
    false,
    true,
    true,
  ])
  expect(cards.filter(({ question }) => isOpen(question))).toHaveLength(1)
})

test('an exercise with only a hint is no card, and is in practice tests with its hint', async () => {
  const { cards, call } = await open(
    exercises([
      'Show that a square is never negative. Hint: take the two signs in turn.',
      'Show that a cube can be a negative number.',
    ]),
  )
  expect(await cards()).toEqual([])
  const drawn = (await call('study.practice', { count: 6 })).cards
  expect(drawn).toHaveLength(2)
  expect(drawn.find(({ question }) => question.endsWith('never negative.')).answer).toMatch(
    /Hint: take the two signs in turn\.$/,
  )
})

test('a formula sheet has a chapter’s formulas and results', async () => {
  const { call } = await open(TEXTBOOK)
  const { chapters } = await call('study.formulas', { chapters: ['wiki/topics/spread.md'] })
  expect(chapters[0].entries.map(({ title }) => title)).toEqual([
    'Variance',
    'Theorem 1.1 (Shift rule)',
    'Lemma 1.2',
    'Corollary 1.3 (Scale rule)',
  ])
})

test.each(WORDED_LANGUAGES)(
  'the built-in questions in %s are asked without the book',
  (language) => {
    for (const phrase of ['ask_meaning', 'ask_statement', 'ask_slide', 'ask_contrast']) {
      const stem = wordingIn(language)(phrase, {
        name: 'A in B',
        other: 'C',
        source: 'Tome in Two',
      })
      expect(knownTest(stem).question).toContain('**A in B**')
      expect(knownTest(stem).question).not.toMatch(/Tome|Two/)
    }
  },
)

test.each([
  ['A value that is far from all of the others but outliers is called an outlier.', 'outlier'],
  ['A table of how often each of the values occurs is called a frequency table.', 'frequency'],
  ['With few values it is hard to say which is an outlier and which is not.', 'outlier'],
])('"%s" is no fair way to ask for %s', (passage, name) => {
  expect(withoutTerm(passage, [name])).toBeNull()
})

test.each([
  [String.raw`\sum_{i=1}^n x_i = n\bar{x} + c, \quad n > 0`, String.raw`n\bar{x} + c`],
  [String.raw`P(X = k) = \left(1 - p\right)^k p.`, String.raw`\left(1 - p\right)^k p`],
  [String.raw`f = \left\{ a + b + c \right.`, undefined],
  [String.raw`\begin{aligned} a &= b + c + d + e \end{aligned}`, undefined],
  ['x = 1', undefined],
])('the right side of %s is %s', (tex, side) => {
  expect(withoutFormula(`We have $$${tex}$$`)?.answer).toBe(side && `$$${side}$$`)
})

test('cards keep their ids, which are the text export’s, through a rename and a redraft', async () => {
  const { ingest, apply, undo, call, cards, exported } = await open()
  const first = await ingest('averages')
  const ids = async () => (await cards()).map(({ id }) => id).sort()
  const before = await ids()
  const guids = String(await exported('cards.tsv')).match(/^[\da-f]{20}/gm)
  expect(before).toEqual(guids.sort())

  const renaming = await apply(
    await call('concept.rename', { concept: 'median', name: 'Middle value' }),
  )
  expect(await ids()).toEqual(before)
  for (const operation of [renaming, first]) await undo(operation)
  await apply(await call('source.draft', { source: 'averages' }))
  expect(await ids()).toEqual(before)
})

test('a card is reworded by a proposal, and keeps its id, its reviews and its citation', async () => {
  const studio = await open({ 'mine.md': `Mine.\n\n${selfTest('Why?', 'Because.')}` })
  await studio.ingest('averages')
  const [page, before] = [studio.read(conceptPath('mean')), await studio.cards()]
  const chosen = ['definition', 'cloze', 'question'].map((kind) =>
    before.find((card) => card.kind === kind),
  )

  for (const { id: card, kind } of chosen) {
    await studio.call('study.grade', { card, rating: 'good' })
    for (const question of ['A first try?', `The ${kind}?`])
      await studio.write({ card, question, answer: 'One.\n\n- Two.' })
    expect(await studio.card(`The ${kind}?`)).toMatchObject({
      id: card,
      kind,
      answer: 'One.\n\n- Two.',
      reviews: 1,
    })
  }
  expect((await studio.cards()).map(({ id }) => id)).toEqual(before.map(({ id }) => id))
  expect((await studio.call('study.undo', { card: chosen[0].id })).citation.quote).toContain(
    'the sum',
  )
  expect(studio.read(conceptPath('mean'))).toBe(page)
  expect(studio.read('mine.md')).toContain('The question?')
  const rows = String(await studio.exported('cards.tsv')).split('\n')
  expect(rows.filter((row) => row.startsWith(chosen[0].id))).toEqual([
    expect.stringContaining('The definition?'),
  ])
})

test('a card from a selection cites the book where the words are its own, and can be undone', async () => {
  const studio = await open()
  await studio.ingest('averages')
  const text = 'lies so far from the mean'
  const selections = [
    [{ text, source: 'averages', place: 2 }, 2],
    [{ text, page: conceptPath('outlier') }, 2],
    [{ text: 'words of my own', page: conceptPath('outlier') }, undefined],
  ]
  for (const [selection, place] of selections) {
    const applied = await studio.write({ question: 'Where?', answer: selection.text, selection })
    const { cards } = await studio.call('study.practice', { count: 50 })
    const made = cards.find(({ question }) => question === 'Where?')
    expect([made.answer, made.citation?.place]).toEqual([selection.text, place])
    await studio.undo(applied)
    expect(await studio.card('Where?')).toBeUndefined()
  }
  const broken = { question: '```\nopen', answer: 'Yes.' }
  expect(await codeOf(studio.call('study.write', broken))).toBe('INVALID_INPUT')
})

test('a package for Anki has decks, tags, pictures, and deletions that no formula cuts short', async () => {
  const { exported, cards } = await open(TEXTBOOK)
  const files = unzipSync(await exported('cards.apkg'))
  const db = new Database(Buffer.from(files['collection.anki2']))
  const notes = db.prepare('SELECT guid, flds, tags FROM notes ORDER BY id').all()
  const decks = Object.values(JSON.parse(db.prepare('SELECT decks FROM col').pluck().get()))
  db.close()

  const answered = (await cards()).filter(({ question }) => !question.startsWith('Explain why'))
  expect(notes.map(({ guid }) => guid)).toEqual(answered.map(({ id }) => id))
  expect(decks.at(-1).name).toBe('StudyKB::A Book::01 Spread')
  for (const { tags } of notes) expect(tags).toContain(' chapter::A_Book::01_Spread ')

  const [name] = Object.values(JSON.parse(Buffer.from(files.media).toString()))
  expect(Buffer.from(files[0])).toEqual(CROP_BYTES)
  expect(notes.filter(({ flds }) => flds.includes(`src='${name}'`))).toHaveLength(1)
  const deletions = notes.flatMap(({ flds }) => /\{\{c1::(.*?)\}\}/.exec(flds)?.[1] ?? [])
  expect(deletions).toContain(String.raw`\frac{\sum d_{i}^{2} }{n_{0} } `)
})
