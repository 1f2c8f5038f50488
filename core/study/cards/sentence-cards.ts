import { foldName } from '../../concepts/fold.ts'
import {
  withoutCode,
  withoutList,
  withoutNewTerm,
  withoutNumber,
  withoutPerson,
  withoutPhrase,
  withoutPredicate,
  withoutTerm,
  type Blanked,
} from './blanks.ts'
import { cardId, type PageCard } from './card.ts'
import { isGeneral, isPlainlyTold, statesAFact } from './facts.ts'
import { wordsShared } from './fairness.ts'
import {
  equationNamedIn,
  ideaOfFormula,
  isNothingToRecall,
  picksOneOut,
  withoutNamedFormula,
} from './formulas.ts'
import type { Idea } from './ideas.ts'
import type { Names } from './mentions.ts'
import { askEquation, CUES } from './wording.ts'

/** Someone whom the pages name in fewer sentences is a reference, and no part of the subject. */
const LEAST_MENTIONS = 3
/** Words in common with a definition. With more, a sentence pins its term whatever its form. */
const SHARED = { alike: 2, restated: 3 }

/** Someone with a year after their name is only being cited. */
const CITED = /_ \(\d{4}/

/** All that one source's pages say. */
export interface Reading {
  /** With the vault's id, it opens the ids of cards that belong to no idea. */
  where: string[]
  sentences: Set<string>
  known: Names<Idea>
  /** The ideas that a cloze asks for by what defines them. One is enough. */
  defined: Set<Idea>
}

export type Asked = Omit<PageCard, 'start' | 'footnote'>

/** A sentence gives one card at most. */
export function cardOfSentence(sentence: string, reading: Reading): Asked | null {
  return equationOf(sentence, reading) ?? formulaOf(sentence, reading) ?? clozeOf(sentence, reading)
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
  const isWithheld = isNothingToRecall(sides) || !picksOneOut(sides.question)
  return { ...sides, id, kind: 'formula', idea: idea.path, names: idea.path, isWithheld }
}

function clozeOf(sentence: string, reading: Reading): Asked | null {
  const { where, known, defined } = reading
  const mentions = known.in(sentence)
  const ofIdea = (idea: Idea, sides: Blanked, ...role: string[]): Asked => ({
    ...sides,
    ...{ id: cardId(idea.id, ...role), kind: 'cloze', idea: idea.path, names: idea.path },
  })

  const isAsked = mentions.some(({ named }) => named.definition?.text.includes(sentence.slice(1)))
  for (const mention of mentions) {
    const { named: idea } = mention
    const { names, definition } = idea
    const shared = wordsShared(sentence, definition?.text ?? '', names)
    const isRestated =
      shared >= SHARED.restated &&
      !isAsked &&
      idea.isTelling &&
      !idea.isIllDefined &&
      isGeneral(sentence, known)
    const sides =
      withoutTerm(sentence, names, shared >= SHARED.alike) ??
      (isRestated ? withoutPhrase(sentence, mention, names) : null)
    const isTaken =
      defined.has(idea) || (definition?.sentence && withoutTerm(definition.sentence, names))
    if (!sides || isTaken) continue
    defined.add(idea)
    // Only a glossary's entry is asked the other way as well.
    const isSecond = !!definition?.sentence && !idea.isIllDefined
    return { ...ofIdea(idea, sides, 'term'), isWithheld: isSecond || isTold(sentence) }
  }

  const named = nameLeftOut(sentence, reading)
  const name = named?.answer.replace(/ \(\w+\)$/, '') ?? ''
  if (named && !known.get(name)) {
    const id = cardId(...where, 'cloze', foldName(name))
    return { ...named, id, kind: 'cloze', idea: id }
  }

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
  return number && ofIdea(mentions[0]!.named, number, 'number', number.answer)
}

/** As part of a story or of a worked case. */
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
  const person = withoutPerson(sentence, isProminent)
  return withoutCode(sentence) ?? (person && { ...person, isWithheld: CITED.test(person.question) })
}
