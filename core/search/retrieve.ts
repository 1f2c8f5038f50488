import type { Match } from '../contract/asking.ts'
import { isInstalled } from '../local-models/installed.ts'
import { relevance } from '../local-models/run.ts'
import { stemmed } from '../vault/search-index.ts'
import type { Vault } from '../vault/vault.ts'
import { countWaiting } from './embedding.ts'
import { fuse, fuseByPage } from './fuse.ts'
import { byMeaning, comparable, type Found } from './meaning.ts'
import { homeOf, readingOf, type Passage } from './passage.ts'
import { hasTerm, matchAny, type Question } from './question.ts'
import type { Scope } from './scope.ts'
import { byWords, introducing } from './wording.ts'

const CANDIDATES = 40
const RERANKED = 16
/** The reranker's logit, from which a passage is taken to answer. */
const LEAST_RELEVANCE = 0
/** Without the reranker: of the question's words, by rarity, or else of its meaning. */
const LEAST_SHARE_COVERED = 0.6
const LEAST_SIMILARITY = 0.7

export interface Retrieved {
  /** Best first. */
  passages: Passage[]
  match: Match
}

/** The passages that answer a question best, by its words and by its meaning. */
export async function retrieve(
  vault: Vault,
  question: Question,
  scope: Scope,
  signal: AbortSignal,
): Promise<Retrieved> {
  if (question.terms.length === 0) return { passages: [], match: 'weak' }
  const found = await byMeaning(vault, question.text, scope, CANDIDATES, signal)
  const near = comparable(found, question.language ?? 'en').map((list) => list.filter(saysItsOwn))
  // It counts twice, to stand level with a passage that is first by both words and meaning.
  const introductions = introducing(vault, question, scope)
  const lists = [...near, byWords(vault, question, scope, CANDIDATES), introductions, introductions]
  const best = fuse(lists, textOf).slice(0, RERANKED)

  const canRerank = best[0] && isEnglish(best[0]) && (question.language ?? 'en') === 'en'
  if (!canRerank || !isInstalled('reranking'))
    return {
      passages: passagesOf(fuseByPage(lists, textOf, pageOf)),
      match: isCovered(vault, question, best) ? 'good' : 'weak',
    }

  const english = best.filter(isEnglish)
  const scores = await relevance(question.text, passagesOf(english).map(readingOf), signal)
  const scoreOf = (found: Found): number => scores[english.indexOf(found)]!
  const reranked = english.toSorted((first, second) => scoreOf(second) - scoreOf(first))
  if (Math.max(...scores) >= LEAST_RELEVANCE)
    return { passages: passagesOf(fuse([reranked, ...lists], textOf)), match: 'good' }

  // No passage answers in the question's own words, so meaning is the better guide, once all have one.
  const guides = countWaiting(vault, scope) === 0 ? [...near, ...near] : lists
  const nearest = fuseByPage([...guides, reranked], textOf, pageOf)
  return { passages: passagesOf(nearest), match: 'weak' }
}

function passagesOf(found: Found[]): Passage[] {
  return found.map(({ passage }) => passage)
}

function textOf({ passage }: Found): string {
  return passage.text
}

function pageOf({ passage }: Found): string {
  return homeOf(passage)
}

function isEnglish({ passage }: Found): boolean {
  return passage.language === 'en'
}

function saysItsOwn({ passage }: Found): boolean {
  return !('isQuotation' in passage && passage.isQuotation)
}

/** Rare words weigh most, so one that the vault never uses is usually enough to make it weak. */
function isCovered({ cache }: Vault, { terms }: Question, best: Found[]): boolean {
  const all = cache.prepare<[], number>('SELECT count(*) FROM passages').pluck().get()!
  const count = cache
    .prepare<[string], number>('SELECT count(*) FROM passage_words WHERE passage_words MATCH ?')
    .pluck()
  const weights = terms.map((term) => Math.log(1 + all / (0.5 + count.get(matchAny([term]))!)))
  const sum = (some: number[]): number => some.reduce((total, weight) => total + weight, 0)
  return best.some(({ passage, similarity = 0 }) => {
    const stems = stemmed(readingOf(passage), passage.language)
    const covered = sum(weights.filter((_, at) => hasTerm(stems, terms[at]!)))
    // The multilingual model finds any two sentences of one subject that near.
    const isNear = passage.language === 'en' && similarity >= LEAST_SIMILARITY
    return isNear || covered >= sum(weights) * LEAST_SHARE_COVERED
  })
}
