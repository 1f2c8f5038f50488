// Typesets tests/fixtures/maths again, after a change to the formulas here. Needs TeX Live, LibreOffice and Chromium.
import { copyFileSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import FAMILIES from './families.json' with { type: 'json' }
import {
  BROWSER,
  runTex,
  typesetWithBrowser,
  typesetWithOffice,
  typesetWithTex,
} from './typeset.ts'

const folder = mkdtempSync(join(tmpdir(), 'studykb-fixtures-'))
const family = (name) => FAMILIES.find((each) => each.name === name)
for (const name of ['contexts.tex', 'pitfalls.tex', 'strangers.tex', 'bitmaps.tex'])
  copyFileSync(new URL(name, import.meta.url), join(folder, name))

for (const path of [
  typesetWithTex(family('Computer Modern'), folder, 'pdflatex'),
  typesetWithTex(family('STIX Two Math'), folder, 'lualatex'),
  typesetWithTex(family('Iwona'), folder, 'iwona'),
  typesetWithTex(family('CM Bright'), folder, 'cm-bright'),
  typesetWithOffice(folder, 'libreoffice'),
  typesetWithBrowser(folder, 'browser', BROWSER.drawn, BROWSER.set),
  runTex('pdflatex', folder, 'contexts'),
  runTex('pdflatex', folder, 'pitfalls'),
  runTex('pdflatex', folder, 'strangers'),
  runTex('bitmaps', folder, 'bitmaps'),
]) {
  copyFileSync(path, new URL(`../../fixtures/maths/${basename(path)}`, import.meta.url))
}
rmSync(folder, { recursive: true })
