// Pages as the built-in writer leaves them, with something for every kind of card.
import { createCanvas } from '@napi-rs/canvas'
import { renderFrontmatter } from '../../../core/markdown/frontmatter.ts'
import { selfTest } from './course.ts'

export const CROP = 'wiki/sources/figures/book/p2.png'
export const CROP_BYTES = createCanvas(8, 4).toBuffer('image/png')
const quoted = (text) => text.replace(/^/gm, '> ')
const footnote = (page) =>
  `[^k]: [[wiki/sources/files/book.pdf#page=${page}|A Book, p. ${page}]] (visual)\n`
const page = (fields, body, place) =>
  `${renderFrontmatter({ ...fields, source_refs: [{ source: 'book' }] })}\n${body}\n\n${footnote(place)}`

export function concept(name, definition, id) {
  const plain = definition.replace(/(?<!!)\[\[[^\]]*\|([^\]]*)\]\]/g, '$1')
  const asked = `What is meant by **${name}** in A Book?`
  const test = selfTest(asked, `${plain.replaceAll('\n', '\n> > ')}[^k]`, `^q-00000${id}`)
  const body = `${quoted(`[!quote] Definition, quoted from A Book\n${definition}[^k]`)}\n\n${test}`
  return { [`wiki/concepts/${name}.md`]: page({ type: 'concept', canonical_name: name }, body, id) }
}

const unit = (title, text, id) => `${quoted(`[!quote] ${title}\n${text}`)}\n\n^${id}\n`
const chapter = { type: 'topic', chapter: '1 Spread', chapter_order: 0 }

export const sheetQuoting = (passages) => ({
  'wiki/topics/spread.md': page(chapter, passages.map((text) => `> ${text}[^k]`).join('\n\n'), 1),
})

export const exercises = (texts) => ({
  'wiki/topics/spread-exercises.md': page(
    { ...chapter, role: 'exercises' },
    texts.map((text, at) => unit(`Exercise ${at}`, `${text}[^k]`, `exercise-${at}`)).join('\n'),
    1,
  ),
})

export const TEXTBOOK = {
  [CROP]: CROP_BYTES,
  'wiki/sources/book.md': `${renderFrontmatter({ type: 'source', source_id: 'book', title: 'A Book' })}\n`,
  ...concept('Median', 'median: The value that stands in the middle once all are sorted.', 1),
  ...concept(
    'Deviation',
    'The distance of a value from the [[wiki/concepts/Median|median]] of its batch is called the deviation.',
    2,
  ),
  ...concept(
    'Variance',
    'The variance of a batch is worked out as\n$$\nS^2 = \\frac{\\sum d_{i}^{2}}{n_{0}}.\n$$\nfor any size.',
    3,
  ),
  ...concept('Fence', `A line, ![[${CROP}|40]], is called the fence of a batch of values.`, 4),
  ...concept('Decile', 'decile: A part that holds 10 percent of the values in a batch.', 5),
  'wiki/topics/spread.md': page(
    chapter,
    [
      ...['Median', 'Deviation', 'Variance', 'Fence', 'Decile'].map(
        (name) => `- [[wiki/concepts/${name}]]`,
      ),
      '',
      unit(
        'Theorem 1.1 (Shift rule)',
        'Adding a constant leaves the spread alone.[^k]\n\n> [!quote]- Proof\n> Subtract.',
        'theorem-1-1',
      ),
      unit('Lemma 1.2', 'For any batch, $a + b = \\sqrt{c^{2} + 1}$ holds.[^k]', 'lemma-1-2'),
      unit('Corollary 1.3 (Scale rule)', 'The same holds in the case above.[^k]', 'corollary-1-3'),
    ].join('\n'),
    1,
  ),
  'wiki/topics/spread-exercises.md': page(
    { ...chapter, role: 'exercises' },
    [
      'The exercises of [[wiki/topics/spread]].\n',
      unit(
        'Exercise 1.1',
        'Find the median of the values 1, 2 and 9.[^k]\n\n> [!quote]- Answer\n> It is 2.',
        'exercise-1-1',
      ),
      unit(
        'Exercise 1.2',
        'Explain why a median is not moved by one wild value.[^k]',
        'exercise-1-2',
      ),
      unit(
        'Exercise 1.3',
        'Find the median of the values in Table 1.4 by hand.[^k]',
        'exercise-1-3',
      ),
    ].join('\n'),
    6,
  ),
}
