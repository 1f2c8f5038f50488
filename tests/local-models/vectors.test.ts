import { createHash } from 'node:crypto'
import { expect, test } from 'vitest'
import { gistOf } from '../../core/search/gist.ts'
import { comparable } from '../../core/search/meaning.ts'
import { cosine, toBytes, Vectors } from '../../core/search/vectors.ts'
import { scratchVault } from '../support/scratch.ts'

test('among more vectors than are compared in full, a near one is still found', () => {
  const noise = new Int8Array(createHash('shake128', { outputLength: 6000 }).digest())
  const vectorAt = (start) => Float32Array.from(noise.slice(start, start + 384))
  const { cache } = scratchVault()
  const add = cache.prepare("INSERT INTO vectors VALUES (?, ?, 'embedding', ?)")
  for (const [from, to] of [
    [1, 2500],
    [2501, 5000],
  ]) {
    cache.transaction(() => {
      for (let id = from; id <= to; id++) add.run(id, String(id), toBytes(vectorAt(id)))
    })()
    const blurred = vectorAt(to).map((value, at) => value + noise[5500 + at])
    const [best] = Vectors.of(cache, 'embedding').nearest(blurred, 3)
    expect(best.id).toBe(to)
    expect(best.similarity).toBeCloseTo(cosine(blurred, vectorAt(to)), 2)
  }
  expect(Vectors.of(cache, 'embedding').nearest(vectorAt(7), 3, [8])).toMatchObject([{ id: 8 }])
})

test.each([
  [
    'en',
    'The $t$-test is not exact: $$\\frac{a}{b}$$ in 12.5% of cases.',
    'Tests t-test not exact cases',
  ],
  ['en', 'x <- rnorm(15, sd = 3)', 'Tests rnorm sd'],
  ['de', 'Was in der Probe an Fehlern ist', 'Tests Was in der Probe an Fehlern ist'],
  ['other', '设 $G \\to H$ 为群同态。', 'Tests 设 为群同态'],
])('the gist of a passage in %s, “%s”, is its words', (language, text, gist) =>
  expect(gistOf({ heading: '9.2 Tests', text, language })).toBe(gist),
)

test('a passage in another language must be near, unless there is none in the question’s own', () => {
  const found = (language, similarity) => ({ passage: { language }, similarity })
  const [english, german] = [[found('en', 0.3)], [found('de', 0.7), found('de', 0.4)]]
  expect(comparable([english, german], 'en')).toEqual([english, [german[0]]])
  expect(comparable([english, german], 'de')).toEqual([[], german])
  expect(comparable([german], 'en')).toEqual([german])
})
