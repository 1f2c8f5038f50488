import type { VaultPath } from '../../contract/brands.ts'
import type { FiledCard, Library } from '../../derive/library.ts'
import { sourceOfPath } from '../../sources/whereabouts.ts'
import { sourcesOf, type Note } from '../../vault/note.ts'
import type { VaultView } from '../../vault/view.ts'
import {
  definitionIn,
  isOnlyRemark,
  opensByDefining,
  ownersOf,
  statementIn,
  teachesLittle,
  type Definition,
} from './definitions.ts'
import { Names } from './mentions.ts'
import { CUES, knownTest } from './wording.ts'

/** A word that more of the definitions use is the subject's common coin, and can be guessed. */
const MOST_USES = 5
/** Fewer are a list in the text, and no glossary. */
const LEAST_ENTRIES = 20

/** What one source says that a concept is, in the self-test that quotes it. */
export interface Idea {
  /** That self-test's. */
  id: string
  path: VaultPath
  /** The main one first. */
  names: [string, ...string[]]
  definition: Definition | null
  /** Its definition says too little, or is another idea's. */
  isIllDefined: boolean
  /** How many other definitions name it. */
  uses: number
  /** Whether it is worth leaving out of a sentence. */
  isTelling: boolean
}

export function sourceCited(view: VaultView, note: Note, footnote: string | null): string | null {
  const cited = note.citations.find(({ id }) => id === footnote)
  return (cited && sourceOfPath(view, cited.target)) ?? sourcesOf(note)[0] ?? null
}

/** Those that the book's glossary leaves out, unless they have a formula, or a sentence that opens by defining them. */
function inPassing(ideas: Idea[]): Idea[] {
  const others = ideas.filter(({ definition }) => definition?.sentence)
  const entries = ideas.filter(({ definition }) => definition?.sentence === null).length
  if (entries < Math.max(LEAST_ENTRIES, others.length)) return []
  return others.filter(
    ({ definition, names }) =>
      !definition!.text.includes('$$') && !opensByDefining(definition!.sentence!, names),
  )
}

/** Those whose sentence was written to define another idea. */
function borrowers(ideas: Idea[]): Idea[] {
  const defined = ideas.filter(({ definition }) => definition?.sentence)
  return [...Map.groupBy(defined, ({ definition }) => definition!.sentence!)].flatMap(
    ([sentence, sharing]) => {
      const owners = ownersOf(sentence, sharing)
      return sharing.filter((idea) => !owners.includes(idea))
    },
  )
}

/** The ideas that the built-in writer found, by source. */
export class Ideas {
  readonly #view: VaultView
  readonly #byTest = new Map<string, Idea>()
  readonly #bySource = new Map<string | null, Names<Idea>>()

  constructor({ selfTests, studied, view }: Library) {
    this.#view = view
    const studyOf = new Map(studied)
    const found = selfTests.flatMap(({ id, isOwn, page, stem, answer, footnote }) => {
      const note = view.notes.get(page.path)!
      const quoted = studyOf.get(note)!.quotations.find((one) => one.footnote === footnote)
      const known = quoted && !isOwn && knownTest(stem)
      if (!known || (known.kind !== 'meaning' && known.kind !== 'statement')) return []

      const names: Idea['names'] = [known.name, ...note.aliases]
      const definition =
        known.kind === 'meaning' ? definitionIn(answer, names) : statementIn(answer)
      const isIllDefined =
        known.kind === 'meaning' &&
        !!definition &&
        (teachesLittle(definition, names) ||
          (CUES.no_definition.test(quoted.title ?? '') && isOnlyRemark(definition, names)))
      const idea = {
        id,
        path: note.path,
        names,
        definition,
        isIllDefined,
        uses: 0,
        isTelling: true,
      }
      this.#byTest.set(id, idea)
      return {
        idea,
        isTerm: known.kind === 'meaning',
        others: this.citedBy(note, footnote).add(names, idea),
      }
    })
    for (const ofSource of Map.groupBy(found, ({ others }) => others).values()) {
      const own = ofSource.filter(({ isTerm }) => isTerm).map(({ idea }) => idea)
      for (const idea of [...borrowers(own), ...inPassing(own)]) idea.isIllDefined = true
    }
    // "Realists argue that…" says what realism holds.
    for (const { idea, others } of found) others.add([idea.names[0].replace(/ism$/, 'ist')], idea)
    for (const { idea, others } of found) {
      const used = others.in(idea.definition?.text ?? '').map(({ named }) => named)
      for (const other of new Set(used)) if (other !== idea) other.uses++
    }
    for (const { idea } of found)
      idea.isTelling = idea.uses <= MOST_USES || idea.names[0].includes(' ')
  }

  askedBy({ id, isOwn }: FiledCard): Idea | undefined {
    return isOwn ? undefined : this.#byTest.get(id)
  }

  /** Those of the source that a footnote cites. */
  citedBy(note: Note, footnote: string | null): Names<Idea> {
    const source = sourceCited(this.#view, note, footnote)
    if (!this.#bySource.has(source)) this.#bySource.set(source, new Names())
    return this.#bySource.get(source)!
  }
}
