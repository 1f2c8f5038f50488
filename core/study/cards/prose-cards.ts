import type { Library } from '../../derive/library.ts'
import type { Quotation } from '../../markdown/study.ts'
import type { Note } from '../../vault/note.ts'
import { cardId, type PageCard } from './card.ts'
import { sourceCited, type Idea, type Ideas } from './ideas.ts'
import type { Names } from './mentions.ts'
import { cardOfSentence } from './sentence-cards.ts'
import { detached, runsOf, sentencesOf } from './sentences.ts'
import { namesDefinedIn, withoutResults } from './transcripts.ts'
import { CUES } from './wording.ts'

/** The code that a sentence leads into would show what is left out. */
const LISTING = /:\s*```[^]*$/

/** A sentence that a page quotes. */
interface Statement extends Pick<Quotation, 'start' | 'footnote'> {
  note: Note
  sentence: string
}

/** The clozes and formulas of the sentences and listings that each page quotes. */
export function proseCards(library: Library, ideas: Ideas): Map<Note, PageCard[]> {
  const { vault, view, studied } = library
  const statements = studied.flatMap(([note, { quotations }]) =>
    proseOf(note, quotations)
      .filter(({ text, footnote }) => !isGlossaryEntry(text, ideas.citedBy(note, footnote)))
      .flatMap(({ text, start, footnote }) =>
        runsOf(text)
          .flatMap(statementsIn)
          .map((sentence): Statement => ({ note, start, footnote, sentence })),
      ),
  )
  const bySource = Map.groupBy(statements, ({ note, footnote }) =>
    sourceCited(view, note, footnote),
  )
  const found = [...bySource].flatMap(([source, own]) => {
    const known = ideas.citedBy(own[0]!.note, own[0]!.footnote)
    const firsts = Map.groupBy(own, ({ sentence }) => sentence)
    const sentences = new Set(firsts.keys())
    const reading = {
      where: [vault.id, source ?? ''],
      sentences,
      known,
      defined: new Set<Idea>(),
    }
    return [...firsts].flatMap(([sentence, places]) => {
      const asked = cardOfSentence(sentence, reading)
      if (!asked) return []
      const { note, start, footnote } =
        places.find(({ note }) => note.path === asked.idea) ?? places[0]!
      return { note, card: { ...asked, start, footnote, isFromProse: true } }
    })
  })

  const byNote = Map.groupBy([...found, ...sessionCards(library)], ({ note }) => note)
  return new Map([...byNote].map(([note, own]) => [note, own.map(({ card }) => card)]))
}

/** Each is known by what is typed. */
function sessionCards({ vault, view, studied }: Library): { note: Note; card: PageCard }[] {
  const quoted = studied.flatMap(([note, { quotations }]) =>
    quotations.map((one) => ({ ...one, note })),
  )
  const ownNames = namesDefinedIn(quoted.map(({ text }) => text))
  return quoted
    .filter(({ note }) => note.frontmatter.role !== 'exercises')
    .flatMap(({ note, text, start, footnote }) =>
      withoutResults(text, ownNames).map((sides) => {
        const id = cardId(
          vault.id,
          sourceCited(view, note, footnote) ?? '',
          'session',
          sides.question,
        )
        return {
          note,
          card: { ...sides, id, idea: id, kind: 'cloze', start, footnote, isFromProse: true },
        }
      }),
    )
}

/** An example's or a caption's sentences speak of their own case. */
function proseOf({ type }: Note, quotations: Quotation[]): Quotation[] {
  return quotations.filter(({ title }, at) => title === null || (at === 0 && type === 'concept'))
}

/** Its cards are made with its self-test's. */
function isGlossaryEntry(text: string, known: Names<Idea>): boolean {
  const [first] = known.in(text)
  const { definition } = first?.named ?? {}
  return definition?.sentence === null && text.includes(sentencesOf(definition.text)[0]!.trim())
}

/** Its sentences, each after the one before it if it only gives that a name. */
function statementsIn(run: string): string[] {
  const sentences = sentencesOf(run).map((sentence) => sentence.replace(LISTING, '.'))
  return sentences.map((sentence, at) => {
    const before = sentences[at - 1]
    const isAlone = !before?.endsWith(' ') || !CUES.names_last.test(sentence)
    return detached(isAlone ? sentence : before + sentence)
  })
}
