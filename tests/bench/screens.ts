// Stepping through windows, questions and files, with a long book in a vault of 10,000 pages.
// Usage: screens.ts [FILE]. The default is the R reference manual of Debian's r-doc-pdf.
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'
import { chromium } from '@playwright/test'
import { ensureChromium } from '../../build/chromium.js'
import { call } from '../app/support/app.ts'
import { startCli, studykb } from '../support/cli.ts'
import { generateVault, wordOf } from '../support/generated-vault.ts'
import { median, report } from '../support/report.ts'
import { writeFiles } from '../support/vault.ts'

const STEPS = 21
/** As long as a quick reader looks at each. */
const LOOK_MS = 600
const book = process.argv[2] ?? '/usr/share/R/doc/manual/fullrefman.pdf'

const { root, remove } = await generateVault(10_000)
const source = (await studykb(root, 'add', book)).json.sources[0].id
const glossary = Array.from(
  { length: 300 },
  (_, at) =>
    `A **${wordOf(at)} value** is a number that stands for the ${wordOf(at + 1)} value of a sample.\n`,
)
writeFiles(root, {
  '../terms.md': glossary.map((line, at) => `# Part ${at}\n\n${line}`).join('\n'),
})
const { proposal } = (await studykb(root, 'ingest', join(root, '../terms.md'), '--domain', 'terms'))
  .json

const server = startCli(['serve', '--vault', root])
const [address] = await once(createInterface(server.stdout), 'line')
const browser = await chromium.launch({ executablePath: await ensureChromium() })
const page = await browser.newPage({ viewport: { width: 1024, height: 700 } })
const rows = []
const add = (what, times, target) =>
  rows.push({
    what,
    'median, ms': Math.round(median(times)),
    'slowest, ms': Math.round(Math.max(...times)),
    'target, ms': target,
  })

await page.goto(address)
add(
  'the first screen',
  [
    await (
      await page.waitForFunction(() => document.querySelector('.card') && performance.now())
    ).jsonValue(),
  ],
  1500,
)

/** From the key to the frame in which `selector` shows other text. */
async function step(what, place, selector) {
  await page.evaluate((hash) => (location.hash = hash), `#/${place}`)
  await page.locator(selector).first().waitFor({ timeout: 120_000 })
  const times = []
  for (let turn = 0; turn < STEPS; turn++) {
    await sleep(LOOK_MS)
    times.push(
      await page.evaluate(async (shown) => {
        const text = () => document.querySelector(shown)?.textContent
        const [before, start] = [text(), performance.now()]
        dispatchEvent(new KeyboardEvent('keydown', { key: 'j' }))
        while ([before, undefined].includes(text()) && performance.now() - start < 5000)
          await new Promise(requestAnimationFrame)
        return performance.now() - start
      }, selector),
    )
  }
  add(what, times, 100)
}

// Two windows may share a page, so it is the window's own text that must change.
const OWN_TEXT = '.spread-text [data-outside="false"]'
await step('the next window', `windows?source=${source}&page=200`, OWN_TEXT)
for (let at = 0; at <= STEPS; at++)
  await call(page, 'queue.flag', { source, page: 100 * (at + 1), reason: `Look at part ${at}.` })
await step('the next question', `arbitration?source=${source}`, '[aria-label=Question]')
await step(
  'the next file of a 300-page proposal',
  `proposals?proposal=${proposal}`,
  '[aria-label=File] .note',
)

await browser.close()
server.kill()
await once(server, 'close')
remove()
report('Screens', rows)
