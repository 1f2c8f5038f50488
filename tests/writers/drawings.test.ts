// A picture with no caption that a sentence leads into is part of that sentence.
import { expect, test } from 'vitest'
import { buildSample } from '../../core/sample/build-sample.ts'
import { conceptPath, openStudio } from '../support/studio.ts'
import { bold, FILLER, GRAPHS, heading, SHEET, withoutMarks } from './support/graphs.ts'

const PICTURE = { type: 'figure', text: 'f g', bbox: [0.3, 0.3, 0.7, 0.4] }

async function drafted(blocks) {
  const studio = await openStudio()
  await studio.ingest('graphs', [[heading('1 Graphs'), FILLER, ...blocks], GRAPHS[3]], {
    file: await buildSample(),
  })
  expect(await studio.lint()).toEqual([])
  return (path) =>
    withoutMarks(studio.read(path))
      .replace(/!\[\[.*?\]\]/g, '(picture)')
      .replace(/^(?:> ?)+|==/gm, '')
      .replace(/\s+/g, ' ')
}

test('a definition, its card and a theorem each have the diagram that they speak of', async () => {
  const textOf = await drafted([
    bold('A **lift** is a map that makes the following diagram commute.'),
    PICTURE,
    bold('**Theorem 1.1.** Each path has one map for which the diagram'),
    { ...PICTURE, bbox: [0.3, 0.5, 0.7, 0.6] },
    'commutes, whatever its starting point.',
  ])
  const page = textOf(conceptPath('lift'))
  expect(page.match(/the following diagram commute\. \(picture\)/g)).toHaveLength(2)
  expect(page).not.toContain('f g')
  expect(textOf(SHEET)).toContain('for which the diagram (picture) commutes, whatever')
})

test('a picture that no words lead into, or that has a caption, stays out of an opening', async () => {
  const textOf = await drafted([
    bold('A **lift** is a map that carries each path to the space above it.'),
    PICTURE,
    bold('A **cover** is a space that lies over another as in the following diagram.'),
    { ...PICTURE, bbox: [0.3, 0.5, 0.7, 0.6] },
    { type: 'caption', text: 'Figure 1.1: A helix.', bbox: [0.3, 0.61, 0.7, 0.63] },
  ])
  for (const name of ['lift', 'cover'])
    expect(textOf(conceptPath(name)).split('## ')[0]).not.toContain('(picture)')
})
