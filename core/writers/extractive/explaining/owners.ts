import type { Concept, Use } from '../../inventory/idea.ts'
import { NameMatcher } from '../../inventory/text/mentions.ts'
import { excerptOf, type Paragraph } from '../../inventory/text/paragraphs.ts'
import { weigh } from '../../inventory/weigh.ts'
import type { Section, Step } from './steps.ts'

/** What shows that a step is about a concept. All count for less, the more steps name it. */
const TIES = { bringsItIn: 1.2, opensWithIt: 0.8 }
/** The least tie to what the heading names first. A step that brings in several ideas tells of its parts. */
const BY_HEADING = { any: 1.6, ofParts: 4 }
const SEVERAL = 3
/** What it costs to pass from one concept to another, and to do so in the middle of a thought. */
const TURN = { atABreak: 0.7, midThought: 1.4 }

/** Steps that follow each other and are about one concept, or about none. */
export interface Stretch {
  heading: Paragraph | null
  steps: Step[]
  owner: Concept | null
  /** How closely its steps are tied to that, on average. */
  tie: number
}

type Ties = Map<Concept, number>

/** Cuts a chapter's sections where they turn from one of its concepts to another. */
export function stretchesOf(
  sections: Section[],
  concepts: Concept[],
  paragraphs: Paragraph[],
): Stretch[] {
  const ties = tiesOf(sections, concepts, paragraphs)
  return sections.flatMap(({ heading, steps }) => {
    const owners = ownersOf(steps, ties)
    const starts = [...steps.keys()].filter((at) => at === 0 || owners[at] !== owners[at - 1])
    return starts.map((start, at) => {
      const [own, owner = null] = [steps.slice(start, starts[at + 1]), owners[start]]
      const sum = own.reduce((sofar, step) => sofar + (ties.get(step)!.get(owner!) ?? 0), 0)
      return { heading, steps: own, owner, tie: sum / own.length }
    })
  })
}

function tiesOf(sections: Section[], concepts: Concept[], all: Paragraph[]): Map<Step, Ties> {
  const steps = sections.flatMap((section) => section.steps)
  const stepOf = new Map(steps.flatMap((step) => step.paragraphs.map((own) => [own, step])))
  const ties = new Map(steps.map((step): [Step, Ties] => [step, new Map<Concept, number>()]))
  const named = conceptsInHeadings(sections, concepts, all)
  const broughtIn = Map.groupBy(concepts, ({ home }) => stepOf.get(home))

  for (const concept of concepts) {
    const uses = Map.groupBy(concept.uses, ({ sentence }) => stepOf.get(sentence.paragraph))
    uses.delete(undefined)
    const rarity = 1 - uses.size / (steps.length + 1)

    for (const section of sections) {
      const isNamed = named.get(section)!.includes(concept)
      const isSubject = named.get(section)![0] === concept
      if (!isNamed && !dwellsOn(section, concept, uses)) continue
      for (const step of section.steps) {
        const own = uses.get(step) ?? []
        const signs = {
          bringsItIn: step === stepOf.get(concept.home),
          opensWithIt: own.some(({ sentence }) => sentence === step.paragraphs[0].sentences[0]),
        }
        const tie = (Math.log2(1 + own.length) + weigh(TIES, signs)) * rarity
        const isOfParts = (broughtIn.get(step)?.length ?? 0) >= SEVERAL
        const least = isSubject ? BY_HEADING[isOfParts ? 'ofParts' : 'any'] : 0
        ties.get(step)!.set(concept, Math.max(tie, least))
      }
    }
  }
  return ties
}

/** A name that comes up in passing is not what a section is about. */
function dwellsOn(
  { steps }: Section,
  { home, definition }: Concept,
  uses: Map<Step | undefined, Use[]>,
): boolean {
  const naming = steps.filter((step) => uses.has(step))
  const count = naming.flatMap((step) => uses.get(step)).length
  const isHome = home.block.section === steps[0]!.paragraphs[0].block.section
  if (isHome)
    return count > 1 || (count === 1 && definition.kind !== 'glossary') || steps[0] === naming[0]
  return count > 2 && naming.length * 3 >= steps.length
}

/** Those that each section's heading names, or else the nearest above it, short of the chapter's. */
function conceptsInHeadings(
  sections: Section[],
  concepts: Concept[],
  all: Paragraph[],
): Map<Section, Concept[]> {
  const matcher = new NameMatcher<Concept>()
  for (const concept of concepts) matcher.add(concept.name, concept)
  for (const concept of concepts) for (const alias of concept.aliases) matcher.add(alias, concept)
  const named = new Map(
    all
      .filter(({ type }) => type === 'heading')
      .map((heading) => [heading.text, matcher.find(excerptOf(heading)).map(({ value }) => value)]),
  )
  return new Map(
    sections.map((section) => {
      const { aside, heading_path } = section.steps[0]!.paragraphs[0].block
      const titles = [...(aside ? [] : heading_path.slice(1)), section.heading?.text ?? '']
      const own = titles.map((title) => named.get(title) ?? []).findLast(({ length }) => length > 0)
      return [section, own ?? []]
    }),
  )
}

interface Path {
  owner: Concept
  score: number
  before: Path | null
}

/** The closest ties for the fewest turns, by Viterbi's algorithm. None if no concept is named. */
function ownersOf(steps: Step[], ties: Map<Step, Ties>): Concept[] {
  const candidates = [...new Set(steps.flatMap((step) => [...ties.get(step)!.keys()]))]
  const bestOf = (paths: Path[]): Path | null =>
    paths.reduce<Path | null>(
      (best, path) => (best && best.score >= path.score ? best : path),
      null,
    )

  let paths: Path[] = []
  for (const step of steps) {
    const best = bestOf(paths)
    const turned = (best?.score ?? 0) - (step.goesOn ? TURN.midThought : TURN.atABreak)
    paths = candidates.map((owner, at) => {
      // Of equal paths the later turn wins: what names nothing goes on from the text before it.
      const stays = paths[at] && paths[at].score > turned
      const score = (stays ? paths[at]!.score : turned) + (ties.get(step)!.get(owner) ?? 0)
      return { owner, score, before: stays ? paths[at]! : best }
    })
  }

  const owners: Concept[] = []
  for (let path = bestOf(paths); path; path = path.before) owners.unshift(path.owner)
  return owners
}
