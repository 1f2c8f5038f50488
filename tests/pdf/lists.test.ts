import { expect, test } from 'vitest'
import { PROSE, read } from './support/read.ts'

test('a number of two digits opens an item, though it leaves little room before the text', async () => {
  const answers = ['The first one is a word.', 'The second is a byte.', 'The third is a bit.']
  const { blocks } = await read([
    (sheet) => {
      sheet.paragraph(PROSE)
      for (const [at, answer] of answers.entries())
        sheet
          .text(`${at + 9})`, { x: 90, y: 200 + at * 14, size: 12 })
          .text(answer, { x: 108, y: 200 + at * 14, size: 12 })
    },
  ])
  expect(blocks.slice(1).map(({ marker, text }) => [marker, text])).toEqual([
    ['9)', answers[0]],
    ['10)', answers[1]],
    ['11)', answers[2]],
  ])
})

test('code in two columns, in the items of a list, is not a note beside them', async () => {
  const { blocks, markdown } = await read([
    (sheet) => {
      sheet.paragraph(PROSE)
      sheet.text('Explain the difference between the two instructions that are given:', { y: 200 })
      for (const [at, operands] of ['rdx, qword [total]', 'rdx, total'].entries()) {
        const y = 218 + at * 16
        sheet
          .text(`${at + 1}.`, { x: 100, y })
          .text('mov', { x: 118, y, font: 'mono', size: 9.5 })
          .text(operands, { x: 175, y, font: 'mono', size: 9.5 })
      }
      sheet.paragraph(`${PROSE} ${PROSE}`, { y: 250 })
    },
  ])
  expect(blocks.filter(({ aside }) => aside)).toEqual([])
  expect(markdown).toMatch(/1\. `mov +rdx, qword \[total\]`\n *2\. `mov +rdx, total`/)
})
