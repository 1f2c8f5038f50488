import { foldName } from '../../concepts/fold.ts'
import type { Library } from '../../derive/library.ts'
import type { Quotation } from '../../markdown/study.ts'
import { foldForSearch } from '../../markdown/words.ts'
import type { Note } from '../../vault/note.ts'
import {
  withoutCode,
  withoutList,
  withoutNewTerm,
  withoutNumber,
  withoutPerson,
  withoutPredicate,
  withoutTerm,
  type Blanked,
} from './blanks.ts'
import { cardId, type PageCard } from './card.ts'
import { isPlainlyTold, statesAFact, withoutIdea } from './facts.ts'
import { agrees } from './fairness.ts'
import { equationNamedIn, ideaOfFormula, withoutNamedFormula } from './formulas.ts'
import { Guesser } from './guessing.ts'
import { sourceCited, type Idea, type Ideas } from './ideas.ts'
import type { Names } from './mentions.ts'
import { detached, runsOf, sentencesOf } from './sentences.ts'
import { askEquation, CUES } from './wording.ts'

/** Someone whom the pages name in fewer sentences is a reference, and no part of the subject. */
const LEAST_MENTIONS = 3
const MOST_FACTS_AN_IDEA = 3
/** A guesser knows less than a student, so it may be a little behind. */
const LEAST_LEAD = -0.7
/** The code that a sentence leads into would show what is left out. */
const LISTING = /:\s*```[^]*$/

/** A sentence that a page quotes. */
interface Statement extends Pick<Quotation, 'start' | 'footnote'> {
  note: Note
  sentence: string
}

/** All that one source's pages say. */
interface Reading {
  /** With the vault's id, it opens the ids of cards that belong to no idea. */
  where: string[]
  sentences: Set<string>
  known: Names<Idea>
  guesser: Guesser
  /** The ideas that a cloze asks for by what defines them. One is enough. */
  defined: Set<Idea>
}

type Asked = Omit<PageCard, 'start' | 'footnote'> & { lead?: number }

/** The clozes and formulas of the sentences that each page quotes. */
export function proseCards({ vault, view, studied }: Library, ideas: Ideas): Map<Note, PageCard[]> {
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
    const guesser = new Guesser(sentences, known)
    const reading = {
      where: [vault.id, source ?? ''],
      sentences,
      known,
      guesser,
      defined: new Set<Idea>(),
    }
    return [...firsts].flatMap(([sentence, places]) => {
      const asked =
        equationOf(sentence, reading) ?? formulaOf(sentence, reading) ?? clozeOf(sentence, reading)
      if (!asked) return []
      const { note, start, footnote } =
        places.find(({ note }) => note.path === asked.idea) ?? places[0]!
      return { note, card: { ...asked, start, footnote } }
    })
  })

  const facts = found.map(({ card }) => card).filter(({ lead }) => lead !== undefined)
  for (const own of Map.groupBy(facts, ({ idea }) => idea).values())
    for (const [rank, card] of own.sort((a, b) => b.lead! - a.lead!).entries())
      card.isWithheld = rank >= MOST_FACTS_AN_IDEA || card.lead! <= LEAST_LEAD
  const byNote = Map.groupBy(found, ({ note }) => note)
  return new Map([...byNote].map(([note, own]) => [note, own.map(({ card }) => card)]))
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

/** An equation with a name, unless that has a page which asks for it. */
function equationOf(sentence: string, { where, known }: Reading): Asked | null {
  const { name, answer = '' } = equationNamedIn(sentence) ?? {}
  const bare = name?.replace(CUES.article, '')
  if (!name || !bare || known.get(bare)?.definition) return null
  const id = cardId(...where, 'equation', foldName(bare))
  return { id, idea: id, kind: 'formula', question: askEquation(name), answer }
}

/** An equation that the words before it name as an idea's. It is known by its right side. */
function formulaOf(sentence: string, { known }: Reading): Asked | null {
  const sides = withoutNamedFormula(sentence)
  const idea = sides && ideaOfFormula(sides.question, known)
  if (!sides || !idea) return null
  const id = cardId(idea.id, 'formula', sides.answer.replace(/\s/g, ''))
  return { ...sides, id, kind: 'formula', idea: idea.path, names: idea.path }
}

function clozeOf(sentence: string, reading: Reading): Asked | null {
  const { where, known, guesser, defined } = reading
  const mentions = known.in(sentence)
  const ofIdea = (idea: Idea, sides: Blanked, ...role: string[]): Asked => ({
    ...sides,
    ...{ id: cardId(idea.id, ...role), kind: 'cloze', idea: idea.path, names: idea.path },
  })

  for (const { named: idea } of mentions) {
    const { names, definition } = idea
    const isAlike = definition !== null && agrees(sentence, definition.text, names)
    const sides = withoutTerm(sentence, names, isAlike ? 'alike' : 'other')
    const isTaken =
      defined.has(idea) ||
      (definition?.sentence && withoutTerm(definition.sentence, names, 'definition'))
    if (!sides || isTaken) continue
    defined.add(idea)
    return { ...ofIdea(idea, sides, 'term'), isWithheld: isTold(sentence) }
  }

  const named = nameLeftOut(sentence, reading)
  if (named && !known.get(named.answer)) {
    const id = cardId(...where, 'cloze', foldName(named.answer))
    return { ...named, id, kind: 'cloze', idea: id }
  }

  const isAsked = mentions.some(({ named }) => named.definition?.text.includes(sentence))
  const list = mentions.length > 0 && isPlainlyTold(sentence, known) && withoutList(sentence)
  if (list) {
    const id = cardId(...where, 'list', foldName(list.answer))
    return { ...list, id, kind: 'cloze', idea: id }
  }
  if (isAsked || !statesAFact(sentence, known)) return null
  for (const mention of mentions.slice(1)) {
    const sides = mention.named.isTelling && withoutPredicate(sentence, mention)
    if (sides) return ofIdea(mention.named, sides, 'stated')
  }
  const number = withoutNumber(sentence)
  if (number) return ofIdea(mentions[0]!.named, number, 'number', number.answer)
  const fact = withoutIdea(sentence, known, guesser)
  return fact
    ? { ...ofIdea(fact.idea, fact.sides, 'fact', foldForSearch(sentence)), lead: fact.lead }
    : null
}

function isTold(sentence: string): boolean {
  return CUES.narrates.test(sentence) || CUES.code_of_a_case.test(sentence)
}

/** A term that has no page, a piece of code or a person. */
function nameLeftOut(sentence: string, { sentences }: Reading): (Blanked & Partial<Asked>) | null {
  const term = withoutNewTerm(sentence)
  if (term) return { ...term, isWithheld: isTold(sentence) }
  const isProminent = (person: string): boolean => {
    const surname = person.split(' ').at(-1)!
    return [...sentences].filter((one) => one.includes(surname)).length >= LEAST_MENTIONS
  }
  return withoutCode(sentence) ?? withoutPerson(sentence, isProminent)
}
