import { expect, test } from 'vitest'
import { buildSample } from '../../core/sample/build-sample.ts'
import { conceptPath, openStudio } from '../support/studio.ts'
import { bold, FILLER, GRAPHS, heading, withoutMarks } from './support/graphs.ts'

const STEPS = [
  'Water leaves a leaf through its pores, and so pulls more water up from the roots. Transpiration is faster in dry air, because the gradient is steeper.',
  'However, the pores must close when the soil is dry, so that the leaf does not wilt.',
]
const STRAY =
  'Frost damages a stem because ice forms between its cells. The cells then lose their contents, so the stem always turns black.'
const CODE = Array.from({ length: 8 }, (_, at) => `rate[${at}] = loss(${at})`).join('\n')

const PLANTS = [
  heading('1 Plants'),
  heading('1.1 In summer', 2),
  bold('**Transpiration** is the loss of water from the leaves of a plant as vapour.'),
  `${STEPS[0]} We will return to this in the next chapter.`,
  STEPS[1],
  'Ouch! What a day that was!',
  'Here is the code:',
  { type: 'code', text: CODE },
  'The loop finds the rate of transpiration for each hour, because that depends on the light.',
  bold('**Osmosis** is the passage of water through a membrane towards the stronger solution.'),
  'Osmosis always goes on until the pressure in the cell balances it, because the wall cannot stretch.',
  heading('1.2 Cold', 2),
  STRAY,
  FILLER,
]

test('a paragraph is shown whole on the page of the idea that it is about, or else on the sheet', async () => {
  const studio = await openStudio()
  await studio.ingest('plants', [PLANTS, GRAPHS[3]])
  const { topics } = await studio.call('library.list')
  const shown = (path) =>
    withoutMarks(studio.read(path).split('\n## Self-test')[0]).replace(/\[\[[^|]*\||\]\]/g, '')
  const [transpiration, osmosis, sheet] = [
    conceptPath('transpiration'),
    conceptPath('osmosis'),
    topics[0].path,
  ].map(shown)

  expect(transpiration).toContain(`explains it\n\n> ${STEPS[0]}\n\n> ${STEPS[1]}\n`)
  expect(transpiration).toMatch(/the code:\n\n> \[!quote\]- Worked example\n> ```\n> rate\[0\]/)
  expect(transpiration.match(/the loss of water/g)).toHaveLength(1)
  expect(transpiration).not.toMatch(/next chapter|Ouch|balances|Frost/)
  expect(osmosis).toContain('balances it, because the wall cannot stretch.')
  expect(osmosis).not.toMatch(/pores|Frost|so it went/)
  expect(sheet).toContain(`## 1.2 Cold\n\n> ${STRAY}`)
  expect(await studio.lint()).toEqual([])
})

test('a paragraph with words that can be neither quoted nor cropped is not shown', async () => {
  const studio = await openStudio()
  const start = STEPS[1].indexOf('dry')
  const doubted = { text: STEPS[1], marks: [{ kind: 'doubtful', start, end: start + 3 }] }
  await studio.ingest('plants', [PLANTS.with(4, doubted), GRAPHS[3]])

  const page = studio.read(conceptPath('transpiration'))
  expect(page).toContain('the gradient is steeper')
  expect(page).not.toMatch(/…\]|wilt/)
})

test('a figure follows the words that cite it, and an idea brought in on the way points to that page', async () => {
  const studio = await openStudio()
  const walks = [
    heading('Walks'),
    bold('A **walk** is a sequence of edges in which each begins where the last one ended.'),
    bold(
      'A walk may use an edge twice, because it has no memory. A walk that ends at its start is called a **circuit**. So the walk in Figure 1.1 cannot be one.',
    ),
  ]
  await studio.ingest('graphs', [walks, GRAPHS[1]], { file: await buildSample() })

  const walk = withoutMarks(studio.read(conceptPath('walk')))
  expect(walk).toMatch(/cannot be one\.\n\n> \[!quote\] Figure 1\.1\n> !\[\[/)
  expect(walk.match(/!\[\[/g)).toHaveLength(1)
  expect(studio.read(conceptPath('circuit'))).toMatch(/brings it in is under \[\[.*walk\|Walk\]\]/)
  expect(await studio.lint()).toEqual([])
})

test("a long chapter's pages have whole paragraphs, the weightiest, to two thirds of it", async () => {
  const studio = await openStudio()
  const plain = Array.from(
    { length: 40 },
    (_, at) =>
      `Erosion is seen on farm ${at} in the spring and in the autumn. The owner of farm ${at} keeps some sheep and a few hens.`,
  )
  const reason =
    'Erosion is always faster on a slope than on the flat, because running water carries the finer soil away.'
  const definition = bold('**Erosion** is the wearing away of soil by wind and by running water.')
  await studio.ingest('soil', [[heading('1 Outdoors'), definition, ...plain, reason], GRAPHS[3]])

  const page = withoutMarks(studio.read(conceptPath('erosion')))
  const whole = plain.filter((text) => page.includes(text))
  expect(page).toContain(reason)
  expect(page.match(/The owner of/g)).toHaveLength(whole.length)
  expect(whole.length / plain.length).toBeGreaterThan(0.5)
  expect(whole.length / plain.length).toBeLessThan(2 / 3)
})

test('a drawing with no caption follows the sentence that leads into it', async () => {
  const studio = await openStudio()
  const blocks = [
    heading('Walks'),
    bold('A **walk** is a sequence of edges in which each begins where the last one ended.'),
    'A walk may cross itself, because it has no memory, so that it can look like this:',
    GRAPHS[1][0],
  ]
  await studio.ingest('graphs', [blocks], { file: await buildSample() })
  expect(withoutMarks(studio.read(conceptPath('walk')))).toMatch(/like this:\n>\n> !\[\[.*\.png/)
  expect(await studio.lint()).toEqual([])
})

test("a page has its section's results, and not the words that announce or continue a unit", async () => {
  const studio = await openStudio()
  const blocks = [
    heading('1 Routes'),
    heading('1.1 Walks', 2),
    bold('A **walk** is a sequence of edges in which each begins where the last one ended.'),
    heading('1.1.1 Rules', 3),
    'A walk can always be shortened if it repeats a vertex. The following theorem says how far.',
    bold('**Theorem 1.1.** The shortest way between two vertices passes no vertex twice.'),
    bold('**Example 1.2.** Three towns lie along one road. □'),
    heading('1.1.2 In practice', 3),
    'Continuing Example 1.2, a walk must always turn back, because the road ends.',
    'At long last the walk is home, because it has turned back.',
    FILLER,
  ]
  await studio.ingest('routes', [blocks, GRAPHS[3]])
  const walk = withoutMarks(studio.read(conceptPath('walk')))
  expect(walk).toMatch(/if it repeats a vertex\.\n[^]*## Propositions[^]*passes no vertex twice/)
  expect(walk).not.toMatch(/following theorem|Continuing|long last/)
})
