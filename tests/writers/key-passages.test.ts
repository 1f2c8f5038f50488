import { expect, test } from 'vitest'
import { cuesOf } from '../../core/writers/extractive/sheets/cues.ts'
import { KeyPassages } from '../../core/writers/extractive/sheets/key-passages.ts'
import { pointsOf } from '../../core/writers/extractive/sheets/points.ts'
import { Vocabulary } from '../../core/writers/extractive/sheets/vocabulary.ts'
import { worthOf } from '../../core/writers/extractive/sheets/worth.ts'
import { languageOf } from '../../core/writers/inventory/language.ts'
import { paragraphsOf } from '../../core/writers/inventory/text/paragraphs.ts'

const language = languageOf(['the'])
const cues = cuesOf(language)
const item = (text) => ({ type: 'list', text })
const formula = (latex) => ({ type: 'formula', text: `$$${latex}$$` })

function sectionOf(written) {
  const blocks = written.map((block) => ({
    ...{ type: 'text', page: 1, section: 1, heading_path: ['Soil', 'Water'] },
    ...(typeof block === 'string' ? { text: block } : block),
  }))
  const paragraphs = paragraphsOf([{ window: { matter: 'body' }, blocks }], language)
  const vocabulary = new Vocabulary(paragraphs, language)
  const setting = { cues, vocabulary, ideas: [], questions: [] }
  /** What is picked in so much room, as one text in the source's order. */
  return (room, placeOf = () => null) => {
    const points = pointsOf(paragraphs, { language, cues })
    const sets = { terms: new Set(), citedFormulas: new Set() }
    const worth = worthOf(points, { ...setting, ...sets })
    const passages = new KeyPassages(
      { points, worthOf: (own) => worth[points.findIndex(({ passage }) => passage[0] === own)] },
      vocabulary,
      placeOf,
    )
    expect(passages.fill(room)).toBeLessThanOrEqual(room)
    const picked = points.filter((point) => passages.picked.includes(point))
    return picked.flatMap(({ passage }) => passage.map(({ text }) => text)).join(' ')
  }
}

const ROOMS = Array.from({ length: 60 }, (_, at) => at * 10)

test.each([
  [
    'a list',
    [
      'A field loses its water in three ways:',
      item('Some runs off the surface, because the ground cannot take it in. It carries silt.'),
      item('Some drains below the roots.'),
      item('Some is drawn up by the crop.'),
    ],
    ['three ways', 'runs off', 'drains below', 'drawn up'],
  ],
  [
    'counted points',
    [
      'Farmers lime their fields for two reasons. First, lime makes an acid soil milder. It is cheap.',
      'Second, it binds clay into crumbs, so that air can reach the roots.',
    ],
    ['two reasons', 'First,', 'Second,'],
  ],
  [
    'a formula and its symbols',
    [
      'The flow through a bed of sand always depends on the slope:',
      formula('q = K i'),
      'where $K$ is the conductivity.',
    ],
    ['on the slope', 'q = K i', 'conductivity'],
  ],
])('%s is shown whole or not at all, whatever the room', (_, written, parts) => {
  const pick = sectionOf(written)
  const counts = ROOMS.map((room) => parts.filter((part) => pick(room).includes(part)).length)
  expect(new Set(counts)).toEqual(new Set([0, parts.length]))
})

test.each([
  [
    'a verdict without its reason',
    'Sand has wide pores between its grains. So it must always be watered more often than clay.',
    ['watered', 'wide pores'],
  ],
  [
    'a belief without its denial',
    'Gardeners often think that sand always loosens a clay soil. Sadly, that is not true.',
    ['loosens', 'not true'],
  ],
  [
    'a temptation without its verdict',
    'Because clay is always heavy, it is tempting to dig it while it is wet. Digging then ruins it.',
    ['tempting', 'ruins'],
  ],
])('no room gives %s', (_, text, [claim, needed]) => {
  const pick = sectionOf([text])
  const withClaim = ROOMS.map((room) => pick(room)).filter((shown) => shown.includes(claim))
  expect(withClaim).not.toEqual([])
  for (const shown of withClaim) expect(shown).toContain(needed)
})

test('a reason is taken before a story, nothing is taken twice, and what no page has comes first', () => {
  const reason = 'Clay holds more water than sand because its pores are much narrower.'
  const pick = sectionOf([
    'Imagine that you are walking with me through my fascinating garden!',
    reason,
    'Because its pores are narrower, clay holds more water than sand.',
  ])
  expect(pick(70)).toMatch(/holds more water/)
  expect(pick(1000).match(/holds more water/g)).toHaveLength(1)
  expect(pick(70, ({ text }) => (text === reason ? 'explanation' : null))).toMatch(/^Because/)
  expect(pick(1000, ({ text }) => (text.includes('narrower') ? 'opening' : null))).toBe('')
})

test.each([
  ['The work of H. Robert Horvitz showed it.', 'It was new.'],
  ['J.-P. Serre and R. Fisher agreed.', 'Others did not.'],
  ['The U.S. Food and Drug Administration tests food.', 'It is slow.'],
  ['It is sold in the U.S.', 'The price is low.'],
  ['Some milk has vitamin D.', 'Milk is cheap.'],
  ['It melts at 37°C.', 'Butter does too.'],
])('initials end a sentence only where another begins: %s %s', (...sentences) => {
  const blocks = [{ type: 'text', page: 1, heading_path: [], text: sentences.join(' ') }]
  const [paragraph] = paragraphsOf([{ window: { matter: 'body' }, blocks }], language)
  expect(paragraph.sentences.map(({ text }) => text)).toEqual(sentences)
})
