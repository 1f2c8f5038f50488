import type { Window } from '../../../contract/document.ts'
import { describePlace } from '../../../contract/place.ts'
import type { Citation } from '../../../markdown/citations.ts'
import { plainText, rangeOf } from '../../../markdown/nodes.ts'
import { isPictured } from '../../../sources/citations.ts'
import type { SourceDocument } from '../../../sources/document.ts'
import type { Round } from '../../../sources/rounds.ts'
import { isPipelinePage, type Note } from '../../../vault/note.ts'
import { citationKey } from '../../evidence.ts'
import { conceptPage, EXAMPLE_FOOTNOTE, footnote } from '../../examples.ts'
import { shown, type Fault, type FileFault, type PageInVault, type Rule } from '../../rule.ts'
import type { Trial } from '../../trial.ts'

export const citationInvalid: Rule = {
  code: 'citation-invalid',
  firesOn:
    'A citation of an unknown source or page, of a window that the writer was not served, or as ' +
    '`(visual)` of a page whose image it was not given. One that quotes nothing only warns, as ' +
    'does one in the vault whose original StudyKB has not read.',
  why: 'A citation that cannot be opened or checked only looks like evidence.',
  remedy:
    'Cite a place in a source that was added to StudyKB, as [[original#page=N|label]] “words”.',
  passes: [EXAMPLE_FOOTNOTE, '[^a]: [[Papers/mine.pdf#page=3]] “From a file of my own.”'],
  fails: [
    { text: footnote('a', 9, '“The mean”'), at: '1:1' },
    '[^a]: [[wiki/sources/files/other.pdf#page=1|Other]] “The mean”',
    '[^a]: [[wiki/sources/files/book.pdf|Book]] “With no page, it is not checked.”',
    { text: footnote('a', 1, ''), warns: true },
    { change: 'The cited window was never served', round: 'unserved' },
    {
      change: 'A page of plain text is cited as visual',
      writes: {
        'wiki/concepts/mean.md': conceptPage(`Text.[^a]\n\n${footnote('a', 1, '(visual)')}`),
      },
    },
  ],
  inText({ tree, citations, links }, _note, { originals }) {
    const wellFormed = new Set(citations.map(({ start }) => start))
    return tree.children
      .filter((node) => node.type === 'footnoteDefinition' && !wellFormed.has(rangeOf(node).start))
      .filter((node) => /[“"„«「]/.test(plainText(node)))
      .map(rangeOf)
      .filter(({ start, end }) =>
        links.some(
          (link) => start < link.start && link.end <= end && link.target.includes(`${originals}/`),
        ),
      )
      .map(({ start }) => ({
        at: start,
        message: 'This footnote quotes a source, but does not open with a link to a place in it.',
      }))
  },
  inVault: (page) =>
    page.note.citations.flatMap((citation) => {
      const fault = faultInVault(page, citation)
      return fault ? { ...fault, at: citation.start, subject: citationKey(citation) } : []
    }),
  inChange: (trial) =>
    [...trial.written.values()].flatMap(({ note }) =>
      addedCitations(trial, note).flatMap((citation): FileFault[] => {
        const message = objectionTo(trial, note, citation)
        return message ? [{ path: note.path, at: citation.start, message }] : []
      }),
    ),
}

function unread(source: string): string {
  return `StudyKB has not read the source ${shown(source)}, so this cannot be checked.`
}

function faultInVault({ view, note, evidence }: PageInVault, citation: Citation): Fault | null {
  const source = evidence.sourceOf(view, note.path, citation)
  const document = evidence.document(source)
  if (source === null && !isPipelinePage(note)) return null

  if (source !== null && !document && view.resolve(note.path, citation)) {
    const remedy = 'Let the check-up in Settings read its original again (studykb doctor --repair).'
    return { severity: 'warning', message: unread(source), remedy }
  }
  if (!document) return { message: `${shown(citation.target)} is not a source of this vault.` }
  if (!evidence.cited(view, note.path, citation)) {
    return { message: `${shown(document.source.title)} has no ${describePlace(citation)}.` }
  }
  if (citation.quote !== null || citation.visual) return null
  return { severity: 'warning', message: 'This citation quotes nothing, so nothing was checked.' }
}

function addedCitations(trial: Trial, note: Note): Citation[] {
  if (note.citations.length === 0) return []
  const earlier = [trial.before.notes.get(note.path) ?? [], trial.deleted].flat()
  const known = new Set(earlier.flatMap(({ citations }) => citations.map(citationKey)))
  return note.citations.filter((citation) => !known.has(citationKey(citation)))
}

function objectionTo(trial: Trial, { path }: Note, citation: Citation): string | null {
  const { after, evidence } = trial
  const source = evidence.sourceOf(after, path, citation)
  if (source !== null && !evidence.document(source) && after.resolve(path, citation)) {
    return unread(source)
  }

  const document = evidence.cited(after, path, citation)
  const rounds = trial.rounds.filter((round) => round.source === document?.source.id)
  if (!document || rounds.length === 0) return null

  const place = describePlace(citation)
  const served = rounds.flatMap((round) => servedByPlace(document, round).get(citation.place) ?? [])
  if (served.length === 0) return `The writer was never served ${place}.`
  if (!citation.visual || isPictured(document, served, citation.place)) return null
  return `The writer was given no image of ${place}, so cannot cite it as visual.`
}

const servedWindows = new WeakMap<Round, Map<number, Window[]>>()

function servedByPlace(document: SourceDocument, round: Round): Map<number, Window[]> {
  const known = servedWindows.get(round)
  if (known) return known

  const served = new Set(round.windows.filter((window) => window.served).map(({ id }) => id))
  const byPlace = new Map<number, Window[]>()
  for (const window of document.windows.filter(({ id }) => served.has(id))) {
    const places = new Set(document.blocksOf(window).map((block) => document.placeOf(block)))
    for (const place of places) byPlace.set(place, [...(byPlace.get(place) ?? []), window])
  }
  servedWindows.set(round, byPlace)
  return byPlace
}
