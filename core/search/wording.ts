// The passages that a question's own words lead to.
import { wordsOf } from '../markdown/words.ts'
import { expand } from '../store/cache.ts'
import { stemmed } from '../vault/search-index.ts'
import type { Vault } from '../vault/vault.ts'
import type { Found } from './meaning.ts'
import type { Passage } from './passage.ts'
import { hasTerm, matchAny, type Question } from './question.ts'
import { IN_SCOPE, scopeOf, type Scope } from './scope.ts'

const STRESSED_READ = 60
const INTRODUCTIONS = 3

interface Row {
  id: number
  details: Buffer
}

function foundIn({ id, details }: Row): Found {
  return { id, passage: expand<Passage>(details) }
}

/** Best first, by BM25. */
export function byWords(
  { cache }: Vault,
  { terms, pairs }: Question,
  scope: Scope,
  count: number,
): Found[] {
  const select = cache.prepare<object, Row>(`
    SELECT id, details FROM passages JOIN (
      SELECT id, bm25(passage_words, 2, 1, 0) AS score
      FROM passage_words JOIN passages ON id = passage_words.rowid
      WHERE passage_words MATCH :match AND ${IN_SCOPE} ORDER BY score LIMIT :count
    ) USING (id) ORDER BY score`)
  const match = matchAny([...terms, ...pairs])
  return select.all({ match, count, ...scopeOf(scope) }).map(foundIn)
}

/**
 * The first passages that stress just what is asked about. A term is used most often long after it
 * is defined, so counting words does not find its definition.
 */
export function introducing({ cache }: Vault, { terms }: Question, scope: Scope): Found[] {
  const select = cache.prepare<object, Row>(`
    SELECT id, details FROM passage_words JOIN passages ON id = passage_words.rowid
    WHERE passage_words MATCH :match AND ${IN_SCOPE}
    ORDER BY passage_words.rowid LIMIT ${STRESSED_READ}`)
  const match = terms.map((term) => `stressed: (${matchAny([term])})`).join(' AND ')
  const length = terms.flatMap(([typed]) => typed!.split(' ')).length
  const isAsked = (words: string, { language }: Passage): boolean => {
    const stems = stemmed(words, language)
    return wordsOf(words).length <= length && terms.every((term) => hasTerm(stems, term))
  }
  return select
    .all({ match, ...scopeOf(scope) })
    .map(foundIn)
    .filter(
      ({ passage }) =>
        'stressed' in passage && passage.stressed.some((words) => isAsked(words, passage)),
    )
    .slice(0, INTRODUCTIONS)
}
