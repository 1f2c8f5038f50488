// Gives passages their vectors, once for each text.
import type { Task } from '../contract/events.ts'
import type { LocalModelName } from '../contract/local-models.ts'
import { isInstalled } from '../local-models/installed.ts'
import { embed, type EmbeddingModel } from '../local-models/run.ts'
import { expand } from '../store/cache.ts'
import type { Vault } from '../vault/vault.ts'
import { gistOf } from './gist.ts'
import type { Passage } from './passage.ts'
import { IN_SCOPE, scopeOf, type Scope } from './scope.ts'
import { toBytes } from './vectors.ts'

const MODELS: EmbeddingModel[] = ['embedding', 'multilingual']
const PASSAGES_A_CALL = 32
const WAITING = `FROM passages WHERE vector IS NULL AND model = :model AND ${IN_SCOPE}`

export function installedModels(): EmbeddingModel[] {
  return MODELS.filter(isInstalled)
}

/** The models that would find and order the passages in scope, and are not installed. */
export function missingModels({ cache }: Vault, scope: Scope): LocalModelName[] {
  const any = cache.prepare(`SELECT 1 FROM passages WHERE model = :model AND ${IN_SCOPE} LIMIT 1`)
  return MODELS.filter((model) => any.get({ model, ...scopeOf(scope) }))
    .flatMap((model): LocalModelName[] => (model === 'embedding' ? [model, 'reranking'] : [model]))
    .filter((model) => !isInstalled(model))
}

/** How many passages an installed model has yet to read. */
export function countWaiting({ cache }: Vault, scope: Scope): number {
  const count = cache.prepare<object, number>(`SELECT count(*) ${WAITING}`).pluck()
  return installedModels().reduce((sum, model) => sum + count.get({ model, ...scopeOf(scope) })!, 0)
}

export async function embedWaiting(vault: Vault, scope: Scope, task: Task): Promise<void> {
  const { cache } = vault
  const next = cache.prepare<object, [string, Buffer]>(
    `SELECT hash, details ${WAITING} LIMIT ${PASSAGES_A_CALL}`,
  )
  const add = cache.prepare('INSERT OR IGNORE INTO vectors VALUES (NULL, ?, ?, ?)')
  const link = cache.prepare(
    'UPDATE passages SET vector = (SELECT id FROM vectors WHERE hash = :hash) WHERE hash = :hash',
  )
  const progress = { label: 'Indexing by meaning', done: 0, total: countWaiting(vault, scope) }

  for (const model of installedModels()) {
    for (;;) {
      const waiting = new Map(next.raw().all({ model, ...scopeOf(scope) }))
      if (waiting.size === 0) break
      task.report({ ...progress })
      const texts = Array.from(waiting.values(), (details) => gistOf(expand<Passage>(details)))
      const vectors = await embed(model, texts, 'indexing', task.signal)
      const save = cache.transaction(() => {
        for (const [at, hash] of [...waiting.keys()].entries()) {
          add.run(hash, model, toBytes(vectors[at]!))
          progress.done += link.run({ hash }).changes
        }
      })
      save.immediate()
    }
  }
}
