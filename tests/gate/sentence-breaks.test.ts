import { expect, test } from 'vitest'
import { splitSentences } from '../../core/markdown/sentence-breaks.ts'

test.each([
  'It was found by H. Robert Horvitz. |He won a prize.',
  'See R. A. Fisher and J.-P. Serre. |The U.S. Food Act came later.',
  'Dr. Snow drew Fig. 3. |Some doubted it, e.g. Farr.',
  'Das gilt z. B. Newton zufolge. |Es folgt.',
  'We call it X. |Then it is known. |See Appendix B. |The proof is there.',
  'Option A.\n|Blue comes next.',
  '群有幺元。|环也有。',
])('%s', (marked) => {
  const text = marked.replaceAll('|', '')
  const sentences = splitSentences(text)
  expect(sentences.map((sentence) => sentence.text)).toEqual(marked.split('|'))
  expect(sentences.map(({ start, end }) => text.slice(start, end))).toEqual(marked.split('|'))
})
