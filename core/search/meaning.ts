import { embed, type EmbeddingModel } from '../local-models/run.ts'
import type { TextLanguage } from '../markdown/language.ts'
import { expand } from '../store/cache.ts'
import type { Vault } from '../vault/vault.ts'
import { modelFor } from './catch-up.ts'
import { installedModels } from './embedding.ts'
import type { Passage } from './passage.ts'
import { IN_SCOPE, scopeOf, type Scope } from './scope.ts'
import { Vectors } from './vectors.ts'

/** Some of the nearest vectors are of passages that are out of scope, or gone. */
const SPARE_FACTOR = 8
const LEAST_ACROSS_LANGUAGES = 0.6

export interface Found {
  id: number
  passage: Passage
  /** Its cosine with what was asked, where it was found by meaning. */
  similarity?: number
}

/** The passages nearest in meaning to a text, as a list for each model. */
export async function byMeaning(
  vault: Vault,
  text: string,
  scope: Scope,
  count: number,
  signal: AbortSignal,
): Promise<Found[][]> {
  const lists: Found[][] = []
  const hasAny = vault.cache.prepare('SELECT 1 FROM passages WHERE model = ? AND vector > 0')
  for (const model of installedModels().filter((each) => hasAny.get(each))) {
    const [vector] = await embed(model, [text], 'asking', signal)
    lists.push(nearTo(vault, model, vector!, scope, count))
  }
  return lists
}

/** Each language's books have a nearest passage, which would rank as high however far it is. */
export function comparable(lists: Found[][], language: TextLanguage): Found[][] {
  const isAlike = ({ passage }: Found): boolean => modelFor(passage.language) === modelFor(language)
  if (!lists.flat().some(isAlike)) return lists
  return lists.map((list) =>
    list.filter((found) => isAlike(found) || found.similarity! >= LEAST_ACROSS_LANGUAGES),
  )
}

export function nearTo(
  { cache }: Vault,
  model: EmbeddingModel,
  vector: ArrayLike<number>,
  scope: Scope,
  count: number,
): Found[] {
  const inScope = scopeOf(scope)
  const holders = cache.prepare<object, { id: number; details: Buffer }>(
    `SELECT id, details FROM passages WHERE vector = :id AND ${IN_SCOPE}`,
  )
  const look = (among?: number[]): { found: Found[]; isAll: boolean } => {
    const near = Vectors.of(cache, model).nearest(vector, count * SPARE_FACTOR, among)
    const found = near
      .values()
      .flatMap(({ id, similarity }) =>
        holders
          .all({ id, ...inScope })
          .map((row) => ({ id: row.id, passage: expand<Passage>(row.details), similarity })),
      )
      .take(count)
    return { found: found.toArray(), isAll: near.length < count * SPARE_FACTOR }
  }
  const { found, isAll } = look()
  if (found.length === count || isAll) return found

  // The scope is a small part of the whole, and so is quick to list.
  const own = cache.prepare<object, number>(
    `SELECT DISTINCT vector FROM passages WHERE model = :model AND vector > 0 AND ${IN_SCOPE}`,
  )
  return look(own.pluck().all({ model, ...inScope })).found
}
