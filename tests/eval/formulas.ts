// Typesets known formulas in many fonts, and counts those that are read back exactly.
// Needs TeX Live, LibreOffice and Chromium, and reads nothing from CORPUS. With MISSES=1 it lists what differs.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { report } from '../support/report.ts'
import { compareWithTruth } from './formulas/compare.ts'
import FAMILIES from './formulas/families.json' with { type: 'json' }
import {
  ALPHABETS,
  DISPLAY,
  INLINE,
  OFFICE,
  typesetWithBrowser,
  typesetWithOffice,
  typesetWithTex,
} from './formulas/typeset.ts'

const folder = mkdtempSync(join(tmpdir(), 'studykb-eval-'))
const inline = [...INLINE, ...ALPHABETS]

async function rowFor(fonts, engine, path, truth) {
  const { missed, wrong, passed } = await compareWithTruth(path, truth)
  if (process.env.MISSES) console.log(fonts, { missed, wrong })
  const share = (kind) => `${truth[kind].length - missed[kind].length}/${truth[kind].length}`
  const precision = 1 - wrong.length / passed
  return { fonts, engine, display: share('display'), inline: share('inline'), precision }
}

function rowsFor(families) {
  return Array.fromAsync(families, (family) => {
    const path = typesetWithTex(family, folder, family.name.replaceAll(' ', '-'), inline)
    return rowFor(family.name, family.engine, path, { display: DISPLAY, inline })
  })
}

const office = OFFICE.map(([, latex]) => latex)
report('Formulas that passed their check and are the ones that were typed', [
  ...(await rowsFor(FAMILIES.filter(({ heldOut }) => !heldOut))),
  await rowFor('KaTeX', 'Chromium', typesetWithBrowser(folder, 'browser', DISPLAY, inline), {
    display: DISPLAY,
    inline,
  }),
  await rowFor('OpenSymbol', 'LibreOffice', typesetWithOffice(folder, 'office'), {
    display: office,
    inline: office,
  }),
])
report(
  'In fonts that the parser was not developed on',
  await rowsFor(FAMILIES.filter(({ heldOut }) => heldOut)),
)
rmSync(folder, { recursive: true })
