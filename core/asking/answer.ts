import { ClaimChecker, doubtAbout } from '../claims/checker.ts'
import type { Answer, Turn } from '../contract/asking.ts'
import type { PageEntry } from '../contract/library.ts'
import { linkUnit } from '../contract/place.ts'
import { wikilink } from '../markdown/rewrite-links.ts'
import type { ModelRun } from '../models/run.ts'
import { countWaiting, missingModels } from '../search/embedding.ts'
import { explain } from './explain.ts'
import { gather, type Asking } from './gather.ts'
import { withFootnotes, type Excerpt } from './page-passages.ts'

const MOST_PAGES = 5
const PASSAGES_SENT = 12

/** Answers from the published sources and pages. With no model, the answer is their best passages. */
export async function answerQuestion(
  asking: Asking,
  question: string,
  earlier: Turn[],
  run: ModelRun | null,
): Promise<Answer> {
  const options = { earlier: earlier.at(-1)?.question, onePerPage: !run }
  const { concept, excerpts, match } = await gather(asking, question, options)
  const given = run ? excerpts.take(PASSAGES_SENT).toArray() : bestFew(excerpts)
  const model = given.length > 0 ? run : null
  const { blocks, used, notes } = model
    ? await explain(asking.vault, model, question, earlier, given)
    : { blocks: listed(given, concept), used: given, notes: [] }

  const cited = used.flatMap((excerpt) => excerpt.cited)
  const pages = [concept, ...used.map(({ page }) => page)].filter((page) => page !== null)
  const isAnswered = used.length > 0
  const markdown = withFootnotes(blocks, cited)
  const checker = new ClaimChecker(asking.vault, asking.view, asking.signal)
  const claims = model ? await checker.checkMarkdown(markdown) : []
  const { needs_model, failure } = checker.report
  const doubts = claims.filter(({ state }) => state === 'doubtful').map(doubtAbout)
  return {
    question,
    kind: isAnswered ? (model ? 'answer' : 'passages') : 'abstained',
    match: isAnswered ? match : 'weak',
    markdown,
    claims,
    pages: isAnswered ? [...new Map(pages.map((page) => [page.path, page])).values()] : [],
    cited: placesOf(used),
    model: model?.connection.settings.model ?? null,
    missing_models: [
      ...missingModels(asking.vault, asking.scope),
      ...(needs_model ? ['claims' as const] : []),
    ],
    notes: [...doubts, ...notes, ...(failure ? [failure] : []), ...indexingNote(asking)],
  }
}

function placesOf(excerpts: Excerpt[]): Answer['cited'] {
  const places = excerpts
    .flatMap(({ cited }) => cited)
    .map(({ document: { source }, place }) => ({
      source: source.id,
      unit: linkUnit(source.unit),
      place,
    }))
  return [...new Map(places.map((at) => [`${at.source}#${at.place}`, at])).values()]
}

function bestFew(excerpts: IteratorObject<Excerpt>): Excerpt[] {
  const best: Excerpt[] = []
  for (const excerpt of excerpts.take(PASSAGES_SENT)) {
    if (placesOf([...best, excerpt]).length <= MOST_PAGES) best.push(excerpt)
    if (best.length === MOST_PAGES) break
  }
  return best
}

function listed(excerpts: Excerpt[], concept: PageEntry | null): string[] {
  const blocks = excerpts.flatMap(({ lead, markdown }) => [lead, markdown])
  const isLed = !concept || blocks.length === 0 || excerpts[0]!.page?.path === concept.path
  return isLed
    ? blocks
    : [`There is a page on **${wikilink(concept.path, concept.title)}**.`, ...blocks]
}

function indexingNote({ vault, scope }: Asking): string[] {
  const waiting = countWaiting(vault, scope)
  if (waiting === 0) return []
  return [
    `Your sources are still being indexed by meaning, and ${waiting.toLocaleString('en')} of their passages could be matched only by words. Ask again shortly for a better answer.`,
  ]
}
