import { expect, test } from 'vitest'
import { loadDocument } from '../../core/sources/document.ts'
import { unitsIn } from '../../core/writers/inventory/units/units.ts'
import { addConverted } from '../support/sources.ts'
import { openStudio } from '../support/studio.ts'

const heading = (text, level) => ({ type: 'heading', level, text })
const item = (marker, text, level = 1) => ({ type: 'list', marker, level, text })

test('the parts of an answer that run over a page are not taken for later answers', async () => {
  const { vault } = await openStudio()
  const pages = [
    [
      heading('1 Numbers', 1),
      heading('1.1 Exercises', 2),
      item('1)', 'Which are the first two primes?'),
      item('2)', 'What is the sum of two and two?'),
      '3) What is half of a dozen?',
    ],
    [
      heading('2 Answers', 1),
      heading('2.1 Answers, Chapter 1', 2),
      item('1)', 'They are these:'),
      item('1.', 'Two.', 2),
    ],
    [item('2.', 'Three.'), item('2)', 'It is four.'), '3) It is six.'],
  ]
  await addConverted(vault, pages, { id: 'numbers' })
  const answers = unitsIn(loadDocument(vault, 'numbers')).map(({ sequel }) =>
    sequel.paragraphs
      .map(({ text }) => text)
      .join(' ')
      .slice(sequel.start),
  )
  expect(answers).toEqual(['They are these: Two. Three.', 'It is four.', 'It is six.'])
})
