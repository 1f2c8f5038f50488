import { expect, test } from 'vitest'
import { definitionIn } from '../../core/study/cards/definitions.ts'
import { withoutFormula } from '../../core/study/cards/formulas.ts'
import { namesDefinedIn, withoutResults } from '../../core/study/cards/transcripts.ts'
import { openStudio } from '../support/studio.ts'
import { writeFiles } from '../support/vault.ts'
import { studentAt } from './support/course.ts'
import { concept, CROP, sheetQuoting } from './support/textbook.ts'

test.each([
  ['Tide (plural: tides) | The rise of the sea. See current.', 'The rise of the sea.'],
  [
    'However, a tide is a daily rise of the sea. Sailors dislike waiting.',
    'A tide is a daily rise of the sea.',
  ],
  [
    'The sea rises twice a day. This is called a tide. Figure 2 shows one.',
    'The sea rises twice a day. This is called a tide.',
  ],
  [
    'A tide is a rise above the mean level, e.g. 2 m. It comes twice a day.',
    'A tide is a rise above the mean level, e.g. 2 m. It comes twice a day.',
  ],
  ['La marée, ou tide, monte deux fois par jour.', 'La marée, ou tide, monte deux fois par jour.'],
  [
    'A tide is a daily rise of the sea \\[12] (see Figure 2.1).',
    'A tide is a daily rise of the sea.',
  ],
  ['A tide is a rise of the sea with the following causes.', undefined],
  ['tide: What happens when there is a tide.', undefined],
  [
    'Sailors wait. The sea rises twice a day. This is called a tide.',
    'The sea rises twice a day. This is called a tide.',
  ],
  ['Tides are also important to sailors.', undefined],
  ['Many sailors have drowned in a tide.', undefined],
  ['This is called a tide.', undefined],
  ['A tide is the daily rise that Equation (11.4) gives for the sea.', undefined],
  ['The movement is called a tide.', undefined],
  ['Sailors must wait for what is called a tide.', undefined],
  ['A tide is what the figure above shows.', undefined],
])('"%s" defines a tide as: %s', (passage, text) => {
  expect(definitionIn(passage, ['Tide'])?.text).toBe(text)
})

test('a formula that is shown as a crop is asked for whole, by the words that lead into it', () => {
  const crop = `![[${CROP}|90]]`
  expect(
    withoutFormula(`The range of a tide is given by\n\n${crop}\n\nwhere $h$ is a height.`),
  ).toEqual({
    question: 'The range of a tide is given by\n\n$$\\boxed{\\,?\\,}$$\n\nwhere $h$ is a height.',
    answer: crop,
  })
  for (const unfair of [
    `A tide is a rise.\n\n${crop}`,
    `A tide of ${crop} is a spring tide.`,
    `For a tide there is a map\n\n${crop}`,
    `The range of a tide is\n\n${crop}\n\n${crop}`,
  ])
    expect(withoutFormula(unfair)).toBeNull()
})

test('a sheet’s sentences give clozes on terms, code and people, and none that leans or lists', async () => {
  const files = {
    ...concept('Tide', 'tide: The daily rise and fall of the sea.', 1),
    ...concept('Periodic', 'periodic: Coming back after equal times.', 2),
    ...sheetQuoting([
      'The sea rises and falls twice in each day. This movement is called the tide.',
      'Unlike the waves of a storm, tides are periodic.',
      'Water leaves a beach through narrow channels called rip currents.',
      'The `ebb` module provides the times of low water at any port.',
      'Mara Quill argued that the moon alone cannot account for the height of the water.',
      'Nobody believed Quill at the time. Quill went to sea.',
      'Odo Fenn argued that the wind alone can account for the height of the water.',
      'Ida Roe (1911, 37) argued that the shore alone can account for the height of the water.',
      'Nobody believed Roe at the time. Roe went to sea.',
      'These narrow channels in the sand are called gullies by those who fish there.',
      'Shallow places at the mouth of a river are known as bars, banks or shoals.',
      'The function is called twice for each port that has a gauge.',
    ]),
  }
  const cards = await studentAt(await openStudio({ files })).cards()
  const clozes = cards.filter(({ kind }) => kind === 'cloze')
  expect(clozes.map(({ question, answer }) => question.replace('_____', `[${answer}]`))).toEqual([
    'The sea rises and falls twice in each day. This movement is called the [tide].',
    'Unlike the waves of a storm, tides are [periodic].',
    'Water leaves a beach through narrow channels called [rip currents].',
    'The [`ebb`] module provides the times of low water at any port.',
    '[Mara Quill] argued that the moon alone cannot account for the height of the water.',
  ])
})

test.each([
  [">>> t = ['a', 'b']\n>>> t.pop(0)\n'a'", "`'a'`"],
  ['> x <- c(2, 5)\n> sum(x)\n[1] 7', '`[1] 7`'],
  [">>> t.pop(0)\n'a'", undefined],
  ['>>> tally([2, 5])\n7', undefined],
  ['>>> id(7)\n0x7f3a', undefined],
  ['>>> 2 + 2\n4', undefined],
])('the session %j asks for %s', (session, answer) => {
  const own = namesDefinedIn(['def tally(t):'])
  expect(withoutResults(`\`\`\`\n${session}\n\`\`\``, own)[0]?.answer).toBe(answer)
})

test('what a glossary goes on to say of its term is a cloze', async () => {
  const remark = 'reach their greatest range when the sun and the moon pull in line.'
  const files = concept('Tide', `tide: The daily rise of the sea. Tides ${remark}`, 1)
  expect(await studentAt(await openStudio({ files })).cards()).toMatchObject([
    { kind: 'definition' },
    { kind: 'cloze', question: `_____ ${remark}`, answer: 'Tides' },
  ])
})

test('an equation that a sentence names is asked for by its name', async () => {
  const files = sheetQuoting([
    'This gives rise to the tide equation:\n> $$\n> h = a\\cos t\n> $$\n> where $a$ is the range.',
    'The result is the following equation:\n> $$\n> h = 2\n> $$\n> at noon.',
  ])
  expect(await studentAt(await openStudio({ files })).cards()).toMatchObject([
    {
      kind: 'formula',
      question: 'State **the tide equation**.',
      answer: expect.stringMatching(/^\$\$\sh = a.*range\.$/s),
    },
  ])
})

test('a self-test that defines nothing is withheld, but its id works and keeps its reviews', async () => {
  const studio = await openStudio({ files: concept('Tide', 'Many have drowned in a tide.', 1) })
  const { cards } = studentAt(studio)
  expect(await cards()).toEqual([])
  const [{ id }] = (await studio.call('study.material')).cards
  await studio.call('study.grade', { card: id, rating: 'good' })
  expect(await cards()).toMatchObject([{ id, reviews: 1 }])
})

test('a book that is mostly a glossary keeps a card for every idea', async () => {
  const letters = [...'bcdfghjk']
  const names = letters.flatMap((first) => letters.map((last) => `${first}o${last}ix`))
  const entry = (name, at) =>
    at < 30 ? `A ${name} is a small boat for carrying grain.` : `${name}: A small boat.`
  const files = Object.assign(
    {},
    ...names.map((name, at) => concept(name, entry(name, at), at + 1)),
  )
  const cards = await studentAt(await openStudio({ files })).cards()
  expect(new Set(cards.map(({ path }) => path)).size).toBe(names.length)
})

test('a counted list is a cloze that keeps its id when its page is rewritten, and a remark is none', async () => {
  const ideas = {
    ...concept('Tide', 'tide: The rise and fall of the sea that the moon causes.', 1),
    ...concept('Dune', 'dune: A hill of sand that the wind has heaped up.', 2),
  }
  const fact = 'Tides follow the moon, and so the sea rises and falls daily.'
  const others = [
    'A dune moves inland when the wind blows sand over its crest.',
    'A dune has three parts: foot, crest and slip face.',
    'Tides might be the most interesting thing about the sea and the moon.',
    'Tides were measured under the moon by the sea at Brest.',
    'A tide rises by 4.2 m when the moon pulls at the sea.',
    'The gauge shows how far the moon lifts the sea in a tide.',
  ]
  const studio = await openStudio({ files: { ...ideas, ...sheetQuoting([fact, ...others]) } })
  const clozes = async () =>
    (await studentAt(studio).cards()).filter(({ kind }) => kind === 'cloze')
  const before = await clozes()
  expect(before.map(({ question, answer }) => question.replace('_____', `[${answer}]`))).toEqual([
    'A dune has three parts: [foot, crest and slip face].',
  ])

  const [sheet] = Object.values(sheetQuoting([...others.toReversed(), fact]))
  writeFiles(studio.vault.root, { 'wiki/topics/spread.md': sheet })
  const idsOf = (cards) => cards.map(({ id }) => id).sort()
  expect(idsOf(await clozes())).toEqual(idsOf(before))
})

test.each([
  ['The range of a tide is given by $$R = h_1 - h_2 + c$$', 'h_1 - h_2 + c'],
  ['The means are $$m = a + b + c + d \\text{ and } n = e$$', 'a + b + c + d'],
  ['Substituting for the tide, we get $$R = h_1 - h_2 + c$$', undefined],
  ['The ratio $n!/[k!(n - k)!]$ is $$C = \\frac{n!}{k!(n - k)!}$$', undefined],
])('"%s" asks for %s', (passage, side) => {
  expect(withoutFormula(passage)?.answer).toBe(side && `$$${side}$$`)
})
