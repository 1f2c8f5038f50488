import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../support/scratch.ts'
import { openStudio } from '../support/studio.ts'

test('the picture of an <img> tag is found from its note, and exported unless it is in a comment', async () => {
  const text = [
    '<img alt="a > b" src="maps/old%20town.png" width="90"> and <IMG SRC=R&amp;D.png>',
    '<img src="https://example.invalid/far.png"> `<img src="private.png">`',
    '<div><!-- <img src="private.png"> --></div>',
    '%% <img src="private.png"> %%',
  ].join('\n\n')
  const pictures = { 'Trips/maps/old town.png': 'town', 'R&D.png': 'lab', 'private.png': 'mine' }
  const { call } = await openStudio({ files: { 'Trips/Walk.md': text, ...pictures } })

  expect((await call('library.page', { path: 'Trips/Walk.md' })).links).toEqual({
    'maps/old town.png': 'Trips/maps/old town.png',
    'R&D.png': 'R&D.png',
  })
  const out = join(scratchFolder(), 'site.html')
  await call('export.site', { out, all_notes: true })
  const site = readFileSync(out, 'utf8')
  const isInSite = (bytes) => site.includes(`data:image/png;base64,${btoa(bytes)}`)
  expect(Object.values(pictures).filter(isInSite)).toEqual(['town', 'lab'])
})
