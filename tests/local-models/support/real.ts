import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { basename, join } from 'node:path'
import { CATALOG, filesOf } from '../../../core/local-models/catalog.ts'
import { storedFile } from '../../../core/local-models/installed.ts'
import { runCli } from '../../support/cli.ts'

/** Kept between runs, so the hub is asked once. */
export const REAL_MODELS = join(import.meta.dirname, '../../../node_modules/.cache/studykb-models')

/** Whether the smallest real model can be had. CI must have it; elsewhere there may be no network. */
export async function fetchEmbeddingModel() {
  const env = { STUDYKB_MODELS: REAL_MODELS }
  const { status, stderr } = await runCli(['local-models', 'install', 'embedding'], { env })
  if (status === 0) return true
  if (process.env.CI) throw new Error(stderr)
  console.warn(`The tests of a real model are skipped. ${stderr}`)
  return false
}

export function publishersFiles() {
  const files = filesOf('embedding').map((file) => [
    file.path,
    readFileSync(join(REAL_MODELS, 'embedding', basename(storedFile('embedding', file)))),
  ])
  return Object.fromEntries(files)
}

/** A hub that has only that model. `sendWeights` may answer for the large file in its own way. */
export async function startHub(sendWeights) {
  const { repository, weights } = CATALOG.embedding
  const files = publishersFiles()
  const asked = []
  const server = createServer(({ url, headers }, response) => {
    const path = url.replace(`/${repository}/resolve/main/`, '')
    const from = Number(/\d+/.exec(headers.range ?? '0')[0])
    asked.push({ path, from })
    if (!files[path]) return response.writeHead(404).end()
    if (path === weights.path && sendWeights(response, files[path], from)) return
    response.writeHead(from > 0 ? 206 : 200).end(files[path].subarray(from))
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const url = `http://127.0.0.1:${server.address().port}/`
  return { url, asked, stop: () => server.close().closeAllConnections() }
}
