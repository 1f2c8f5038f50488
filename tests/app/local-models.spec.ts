import { join } from 'node:path'
import { expect } from '@playwright/test'
import { fetchEmbeddingModel, startHub } from '../local-models/support/real.ts'
import { writeFiles } from '../support/vault.ts'
import { call, restart, test } from './support/app.ts'

const SENT_BEFORE_STALLING = 12e6
const environment = process.env
let hub

test.beforeAll(async () => {
  test.skip(!(await fetchEmbeddingModel()), 'The embedding model cannot be had.')
  hub = await startHub(
    (response, bytes, from) =>
      from === 0 && (response.write(bytes.subarray(0, SENT_BEFORE_STALLING)), true),
  )
  process.env = { ...environment, HF_ENDPOINT: hub.url, STUDYKB_MODELS: '' }
})
test.afterAll(() => {
  process.env = environment
  hub?.stop()
})

test('a download shows its progress, is cancelled, resumes after a restart, and says what failed', async ({
  page,
  folder,
}) => {
  const root = join(folder, 'Notes')
  writeFiles(root, { 'Pets.md': 'The cat sleeps on the sofa.' })
  await call(page, 'vault.init', { root })
  await page.evaluate(() => (location.hash = '#/library?view=ask'))
  const work = page.getByRole('region', { name: 'Work in progress' })
  const present = async () => (await call(page, 'localModels.list', {})).models[0].bytes_present
  async function ask() {
    await page.getByLabel('Question', { exact: true }).fill('Where does a kitten nap?')
    await page.keyboard.press('Enter')
  }

  await ask()
  await expect(page.getByText('Your sources do not answer this')).toBeVisible()
  expect(hub.asked).toEqual([])

  await page.getByRole('button', { name: /^Download \(47/ }).click()
  await expect.poll(present).toBeGreaterThan(SENT_BEFORE_STALLING)
  await expect(work.getByRole('progressbar', { name: 'Downloading local models' })).toBeVisible()
  await work.getByRole('button', { name: 'Cancel' }).click()
  const resume = page.getByRole('button', { name: /^Resume \(3[45]/ })
  await expect(resume).toBeEnabled()
  await expect(page.getByRole('alert')).toHaveCount(0)

  await restart(page)
  await resume.click()
  await expect(page.getByRole('alert')).toContainText('reranking model could not be downloaded')
  await expect(page.getByText('A second small model can put the best passage first')).toBeVisible()
  expect(hub.asked.map(({ from }) => from)).toEqual([0, 0, SENT_BEFORE_STALLING, 0])

  await expect(async () => {
    await ask()
    await expect(page.getByText('The cat sleeps on the sofa.')).toBeVisible({ timeout: 2000 })
  }).toPass()
})
