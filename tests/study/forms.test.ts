import { expect, test } from 'vitest'
import { definitionIn, teachesLittle } from '../../core/study/cards/definitions.ts'
import {
  isNothingToRecall,
  picksOneOut,
  withoutFormula,
  withoutNamedFormula,
} from '../../core/study/cards/formulas.ts'
import { openStudio } from '../support/studio.ts'
import { writeFiles } from '../support/vault.ts'
import { selfTest, studentAt } from './support/course.ts'
import { concept, exercises, sheetQuoting } from './support/textbook.ts'

const concepts = (passages) =>
  Object.assign(
    {},
    ...Object.entries(passages).map(([name, text], at) => concept(name, text, at + 1)),
  )
const cardsOf = async (files) => studentAt(await openStudio({ files })).cards()
const kindsOf = (cards) =>
  Object.fromEntries(
    Object.entries(Object.groupBy(cards, ({ path }) => /(\p{L}+)\.md/u.exec(path)[1])).map(
      ([name, own]) => [name, own.map(({ kind }) => kind).join(' ')],
    ),
  )

const TIDE = 'A tide is a daily rise and fall of the sea.'
const DUNE = 'A dune is a hill of sand that the wind has heaped up.'
const REEF = 'A reef is a ridge of rock or coral that lies just under the water.'
const BAY = 'bay: A wide inlet.'

test('a definition gives one card: a blank, unless that would lose some of it', async () => {
  const cards = await cardsOf(concepts({ Tide: TIDE, Dune: `${DUNE} It moves inland each year.` }))
  expect(cards.map(({ question, answer }) => [question, answer]).sort()).toEqual([
    ['A _____ is a daily rise and fall of the sea.', 'tide'],
    ['What is meant by **Dune**?', `${DUNE} It moves inland each year.`],
  ])
})

test('definitions change their form to keep either kind to its share', async () => {
  expect(
    kindsOf(await cardsOf(concepts({ Tide: TIDE, Dune: DUNE, Reef: REEF, Bay: BAY }))),
  ).toEqual({
    Tide: 'definition',
    Dune: 'cloze',
    Reef: 'cloze',
    Bay: 'definition',
  })
  const longer = concepts({ Tide: `${TIDE} It comes twice.`, Bay: BAY })
  expect(kindsOf(await cardsOf(longer))).toEqual({ Tide: 'cloze', Bay: 'definition' })
})

test('a card keeps its id and its reviews when a redraft changes its form', async () => {
  const studio = await openStudio({ files: concepts({ Tide: TIDE, Bay: BAY }) })
  const { cards } = studentAt(studio)
  const { id } = (await cards()).find(({ kind }) => kind === 'cloze')
  await studio.call('study.grade', { card: id, rating: 'good' })
  writeFiles(
    studio.vault.root,
    concept('Tide', 'Tides lift the whole sea twice in each lunar day.', 1),
  )
  expect((await cards()).filter(({ reviews }) => reviews > 0)).toMatchObject([
    { id, question: 'What is meant by **Tide**?' },
  ])
})

test('an entry gives way to a sentence that asks for its term, unless it has been reviewed', async () => {
  const sentence = 'A daily rise and fall of the sea is called a tide.'
  const files = concepts({ Tide: 'tide: The rise of the sea.', Bay: BAY })
  const studio = await openStudio({ files })
  const { cards, card } = studentAt(studio)
  const { id } = await card('What is meant by **Tide**?')
  writeFiles(studio.vault.root, sheetQuoting([sentence]))
  expect((await cards()).map(({ answer }) => answer).sort()).toEqual(['A wide inlet.', 'tide'])
  await studio.call('study.grade', { card: id, rating: 'good' })
  expect((await cards()).map((one) => one.id)).toContain(id)
})

test('no card asks for a definition again, in its words or in others', async () => {
  const cards = await cardsOf({
    ...concepts({ Tide: 'Tides lift the whole sea twice in each lunar day.', Bay: BAY }),
    ...sheetQuoting(['The lifting of the whole sea twice a day is called a tide.']),
  })
  expect(kindsOf(cards)).toEqual({ Tide: 'definition', Bay: 'definition' })
})

test('a sentence that defines one idea is no card of another that it names', async () => {
  const sentence = 'The part of a wave that is called the crest stands highest above the trough.'
  const cards = await cardsOf(concepts({ Crest: sentence, Trough: sentence }))
  expect(Object.keys(kindsOf(cards))).toEqual(['Crest'])
})

test('a term that a glossary leaves out needs a sentence that pins it down', async () => {
  const entries = [...'bcdfghjklmnpqrstvwxz'].map((first) => [
    `${first}oat`,
    `${first}oat: A small ship.`,
  ])
  const prose = { Tide: 'Tides lift the whole sea twice in each lunar day.', Dune: DUNE }
  const names = Object.keys(
    kindsOf(await cardsOf(concepts({ ...prose, ...Object.fromEntries(entries) }))),
  )
  expect(names.filter((name) => name in prose)).toEqual(['Dune'])
})

test('a bare Chinese word is asked within its sentence', async () => {
  const cards = await cardsOf(concepts({ 高度: '海面与零点之间的垂直距离称为潮水的高度.' }))
  expect(cards).toMatchObject([
    { question: '海面与零点之间的垂直距离称为潮水的_____.', answer: '高度' },
  ])
})

test.each([
  ['A tide gauge refers to the tide gauge that stands in a port.', true],
  ['A tide gauge needs careful handling.', true],
  ['Port $a$ $b$ $c$\n\nThe tide gauge is the ratio $g = a/b$ of two heights.', true],
  ['A tide gauge is a marked pole in the water.', false],
  ['A tide gauge records the height of the water in a port.', false],
])('"%s" teaches little: %s', (passage, isLittle) => {
  expect(teachesLittle(definitionIn(passage, ['Tide gauge']), ['Tide gauge'])).toBe(isLittle)
})

test.each([
  ['The range of a tide is $$R = h_1 - h_2 + c$$', true],
  ['The range of $T$ is $$R = h_1 - h_2 + c$$', false],
  ['For a tide with $c = 2a$, the range is $$R = h_1 - h_2 + c$$', false],
  ['The range of a tide is $$R = h_1 - h_2 + c \\text{ or } h_1 - h_2 + d$$', false],
])('"%s" is a fair way to ask for a formula: %s', (passage, isFair) => {
  const sides = withoutFormula(passage)
  expect(picksOneOut(sides.question) && !isNothingToRecall(sides)).toBe(isFair)
})

test('a passage that its page does not call a definition must say what its term is for, or say much', async () => {
  const files = concepts({
    Tide: 'Tides are as old as the sea and the moon, or nearly.',
    Dune: 'Dunes are used to shelter low fields from storms.',
    Reef: 'Reefs grow from countless coral skeletons, slowly building ridges beneath warm, clear, shallow tropical water.',
  })
  for (const [path, text] of Object.entries(files))
    files[path] = text.replace('Definition, quoted from A Book', 'What A Book says of it')
  expect(Object.keys(kindsOf(await cardsOf(files))).sort()).toEqual(['Dune', 'Reef'])
})

test.each([
  ['Linear regression', 'linear regression: A regression based on a linear model.', false],
  ['Cohort effect', 'cohort effect: A difference between cohorts.', false],
  ['Unit circle', 'unit circle: The circle of radius 1 unit.', true],
  ['Tide', 'Sailors watch the tides. Tides flood the harbour wall twice daily.', false],
])('%s is defined by "%s": %s', (name, passage, isDefined) => {
  expect(definitionIn(passage, [name]) !== null).toBe(isDefined)
})

test('an exercise is a card only if what it asks is on its back, and all that it needs on its front', async () => {
  const asked = [
    'What is the difference between a tide and a dune?',
    'What are the dangers of a tide to small boats in a storm?',
    `Why does the algorithm need two passes over its input?[^k]\n\n> [!quote]- Answer\n> It counts first.`,
    `Why does the merge sort algorithm need a second array to work in?[^k]\n\n> [!quote]- Answer\n> It copies each run.`,
  ]
  const cards = await cardsOf({ ...concepts({ Tide: TIDE, Dune: DUNE }), ...exercises(asked) })
  expect(cards.filter(({ kind }) => kind === 'exercise').map(({ question }) => question)).toEqual([
    asked[0],
    'Why does the merge sort algorithm need a second array to work in?',
  ])
})

test('two ideas are contrasted only if their definitions are worded alike', async () => {
  const entries = {
    'Spring tide': 'spring tide: A rise of the water that is greatest, at the full moon.',
    'Neap tide': 'neap tide: A rise of the water that is least, at the half moon.',
    'Red tide': 'red tide: A bloom of poisonous algae along a coast.',
  }
  const files = concepts(entries)
  for (const [at, name] of ['Neap tide', 'Red tide'].entries())
    files[`wiki/concepts/${name}.md`] +=
      `\n${selfTest(`How do **${name}** and **Spring tide** differ?`, 'Both.[^k]', `^q-10000${at}`)}\n`
  const contrasts = (await cardsOf(files)).filter(({ kind }) => kind === 'question')
  expect(contrasts.map(({ question }) => question)).toEqual([
    'How do **Neap tide** and **Spring tide** differ?',
  ])
})

test.each([
  [
    'The range of a tide is the gap between high and low water: $$R = h_1 - h_2 + c$$',
    'h_1 - h_2 + c',
  ],
  ['The range of a tide is an important thing to know: $$R = h_1 - h_2 + c$$', undefined],
])('words that say what a formula then shows: "%s" asks for %s', (sentence, side) => {
  expect(withoutNamedFormula(sentence)?.answer).toBe(side && `$$${side}$$`)
})

test('a book of nothing but exercises keeps four in five of them as cards', async () => {
  const asked = Array.from(
    { length: 10 },
    (_, at) =>
      `What were the causes of war number ${at}?[^k]\n\n> [!quote]- Answer\n> A disputed crown.`,
  )
  expect(await cardsOf(exercises(asked))).toHaveLength(8)
})
