import { setImmediate as pause } from 'node:timers/promises'
import { knownConcepts } from '../../concepts/known.ts'
import type { Window } from '../../contract/document.ts'
import type { Task } from '../../contract/events.ts'
import { whileDrawing } from '../../proposals/bookkeeping/figures.ts'
import { sourcesOf } from '../../vault/note.ts'
import type { Account } from '../account.ts'
import { wordingIn } from '../../contributions/pages/wording.ts'
import type { WritingRound } from '../round.ts'
import { inheritedCards } from './compose/card-ids.ts'
import { ConceptPage, type Composing } from './compose/concept-page.ts'
import { Explanations } from './compose/explanations.ts'
import { illustrationsOf } from './compose/illustrations.ts'
import { Linker } from './compose/linker.ts'
import { isQuotable } from './compose/quotation.ts'
import { quotingOf } from './compose/quoter.ts'
import { connectionsOf, propositionsByConcept, siblingsOf } from './compose/relations.ts'
import { doubtsAbout } from './doubts.ts'
import { allot } from './explaining/allotment.ts'
import { chaptersOf, isConversation } from './sheets/chapters.ts'
import { selectingFor } from './sheets/selecting.ts'
import { addSheets } from './sheets/sheets.ts'
import { findIdeas, hasDefinition } from '../inventory/ideas.ts'
import { read } from '../inventory/reading.ts'

/** The built-in writer: it finds what a source defines, and makes pages of the source's own words. */
export async function writeExtractively(round: WritingRound, task: Task): Promise<Account> {
  const { document, order } = round
  const { id: source, title } = document.source
  const served = round.together(() => order.windows.map(({ id }) => round.serve(id)))
  const reading = { ...read(document, served, namesFromOtherSources(round)), ...quotingOf(round) }
  const ideas = findIdeas(reading, (passage) => isQuotable(passage, reading))
  const concepts = ideas.filter(hasDefinition)

  const say = wordingIn(reading.language.code)
  const paths = new Map(
    round.together(() =>
      concepts.map(
        (concept) => [concept, round.resolve(concept.name, concept.aliases).path] as const,
      ),
    ),
  )
  const composing: Composing = {
    round,
    reading,
    say,
    paths,
    linker: new Linker(round, paths, reading.language),
  }
  // A slide is no running text, and a conversation's has what it tried and dropped.
  const isProse = !reading.isDeck && !isConversation(round)
  const selecting = selectingFor(composing)
  const chapters = isProse ? chaptersOf(concepts, reading, false) : []
  const stretches = chapters.flatMap((chapter) => allot(chapter, selecting))
  const explanations = new Explanations(composing, selecting, stretches)
  const cards = inheritedCards(composing)
  const propositions = propositionsByConcept(concepts, reading)
  const siblings = siblingsOf(concepts)
  const illustrations = illustrationsOf(concepts, reading)
  const connections = connectionsOf(paths, composing.linker)
  const byWindow = Map.groupBy(concepts, ({ home }) => home.window)

  for (const [done, window] of order.windows.entries()) {
    task.report({ label: `Writing from ${title}`, done, total: order.windows.length, source })
    await pause(undefined, { signal: task.signal })

    for (const concept of byWindow.get(window) ?? []) {
      const { name, aliases } = concept
      const { id, path } = round.resolve(name, aliases)
      const page = new ConceptPage(composing, {
        concept,
        id,
        path,
        propositions: propositions.get(concept) ?? [],
        sibling: siblings.get(concept),
        card: cards.get(concept),
        explanation: explanations.of(concept),
        illustrations: illustrations.get(concept)!,
        connections: connections.get(concept)!,
      })
      const { places, sequel } = page
      round.staging.quoting.set(path, say)
      round.addConcept([window], {
        name,
        aliases,
        parts: page.parts(),
        places,
        sequel,
        doubts: doubtsAbout(concept),
      })
    }
  }
  round.together(() => {
    for (const window of order.windows) round.finish(window.id, reasonForNothing(window))
  })

  const written = round.staging.pagesFrom(source).flatMap(({ adds }) => adds)
  await whileDrawing(round.staging, written, () => addSheets(composing, selecting, stretches))
  // What only another source makes an idea of is not missing from this one.
  const own = ideas.filter((idea) => hasDefinition(idea) || !idea.signs.includes('known'))
  const isWhole = served.length === document.windows.length
  return { say, method: say('method'), limits: say('limits'), ideas: isWhole ? own : undefined }
}

function reasonForNothing({ matter }: Window): string {
  return matter === 'body'
    ? 'It introduces no concept with a definition.'
    : 'It is not part of the main text.'
}

function namesFromOtherSources({
  staging: { view },
  document: { source },
}: WritingRound): string[] {
  return knownConcepts(view, view.layout)
    .filter(({ shared, domain }) => shared || domain === source.domain)
    .filter(({ path }) => sourcesOf(view.notes.get(path)!).some((id) => id !== source.id))
    .map(({ name }) => name)
}
