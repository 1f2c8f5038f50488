import { splitSentences } from '../markdown/sentence-breaks.ts'
import { conceptsInReach, namesIn } from './content/briefing.ts'
import { WritingRound } from './round.ts'
import cues from './turning-points.json' with { type: 'json' }

const QUESTIONS_ASKED = 12
const QUOTED_CHARACTERS = 240

const anyOf = (sources: string[]): RegExp => new RegExp(sources.join('|'), 'iu')
const TURNS = anyOf(cues.change_of_direction)
const DENIES = anyOf(cues.denial)

/**
 * What to ask about a conversation when no model can judge it: its words for changing course or
 * denying something, and each published page that it adds to.
 */
export function questionsByCues({ staging, document }: WritingRound): string[] {
  const published = conceptsInReach(staging.view, document.source)
  const fromWords = document.blocks
    .filter(({ type }) => type === 'text' || type === 'list')
    .flatMap((block) =>
      splitSentences(block.text).flatMap(({ text }) => {
        const said = `${document.labelOf(document.placeOf(block))}: “${text.trim().slice(0, QUOTED_CHARACTERS)}”`
        const [denied] = DENIES.test(text) ? namesIn(text, published) : []
        if (denied) return `${said} Does this contradict your page “${denied}”, and which holds?`
        return TURNS.test(text)
          ? `${said} This may change direction. Which should the pages follow?`
          : []
      }),
    )
  const changed = new Set(staging.pages.map(({ path }) => path))
  const fromPages = published
    .filter(({ path }) => changed.has(path))
    .map(
      ({ name }) =>
        `This conversation defines “${name}”, which already has a page. Do the two agree?`,
    )
  const all = [...fromPages, ...fromWords]
  if (all.length <= QUESTIONS_ASKED) return all
  const more = `${all.length - QUESTIONS_ASKED} more places may change direction or contradict a page. Do the pages say what was settled?`
  return [...all.slice(0, QUESTIONS_ASKED), more]
}
