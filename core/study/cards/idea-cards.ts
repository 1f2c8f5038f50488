import { foldName } from '../../concepts/fold.ts'
import type { CardKind } from '../../contract/review.ts'
import type { FiledCard } from '../../derive/library.ts'
import type { Quotation } from '../../markdown/study.ts'
import type { Note } from '../../vault/note.ts'
import {
  withoutKeyTerm,
  withoutNumber,
  withoutPhrase,
  withoutTerm,
  type Blanked,
} from './blanks.ts'
import { cardId, type PageCard } from './card.ts'
import { givesAway, standsAlone, wordCount, wordsShared } from './fairness.ts'
import { inItsBestForm } from './forms.ts'
import {
  ideaOfFormula,
  isNothingToRecall,
  leadsIntoFormula,
  picksOneOut,
  withoutFormula,
} from './formulas.ts'
import { type Idea, type Ideas } from './ideas.ts'
import { Names, type Mention } from './mentions.ts'
import { detached, sentencesOf } from './sentences.ts'
import { CUES, knownTest, type KnownTest, type TestKind } from './wording.ts'

const KINDS: Record<TestKind, CardKind> = {
  meaning: 'definition',
  statement: 'result',
  slide: 'question',
  contrast: 'question',
}
/** A shorter one, such as "a measure of spread", fits more terms than one. */
export const LEAST_WORDS_OF_A_MEANING = 9
const LEAST_WORDS_OF_A_REMARK = 11
/** Two longer definitions side by side do not show what differs. */
const MOST_WORDS_OF_A_CONTRAST = 45

type Sides = Partial<PageCard> & Blanked

/**
 * A self-test, and the cards that ask about its definition in other ways. Their ids are made from its
 * id, so they last as it does.
 */
export function cardsOfTest(
  test: FiledCard,
  note: Note,
  quotations: Quotation[],
  ideas: Ideas,
): PageCard[] {
  const { id, stem, answer, start, footnote, block } = test
  const own = { id, idea: note.type === 'concept' ? note.path : id, start, footnote }
  const written = { path: note.path, start, block }
  const known = knownTest(stem)
  if (!known) return [{ ...own, written, kind: 'question', question: stem, answer }]

  const asked = { ...own, written, kind: KINDS[known.kind], question: known.question, answer }
  const others = ideas.citedBy(note, footnote)
  if (known.other && !test.isOwn) return [{ ...asked, ...contrast(known, answer, others) }]
  const idea = ideas.askedBy(test)
  if (!idea) return [asked]
  if (!idea.definition) return [{ ...asked, isWithheld: true }]

  const { text, sentence } = idea.definition
  const isEntry = known.kind === 'meaning' && sentence === null
  const formula = formulaIn(text, idea, others)
  const selfTest: PageCard = {
    ...asked,
    ...(isEntry ? { isEntry } : { passage: text }),
    answer: detached(text),
    isWithheld: idea.isIllDefined,
  }
  const cards = [
    known.kind === 'meaning' && !isEntry ? inItsBestForm(selfTest, idea, formula) : selfTest,
  ]
  function add(role: string, kind: CardKind, sides: Sides): void {
    cards.push({ ...own, ...sides, id: cardId(id, role), kind })
  }
  // A passage gives one card. Only an entry is terse enough for its parts to be asked as well.
  const isWithheld = idea.isIllDefined || !isEntry
  if (known.kind === 'meaning') {
    for (const [role, sides] of blanksOf(idea, others))
      if (sides) add(role, 'cloze', { isWithheld, ...sides, isSpare: role.startsWith('key') })
    const name = isEntry && reversed(idea, known)
    if (name) add('name', 'definition', { ...name, isWithheld, isSpare: true })
  }
  if (formula) add('formula', 'formula', { ...formula, isWithheld: true })
  if (formula) return cards
  for (const remark of quotations.filter(({ title }) => title === null)) {
    const sides = ideas.citedBy(note, remark.footnote) === others && withoutFormula(remark.text)
    if (!sides || !isAbout(sides.question, idea, others)) continue
    const isVague = !ideaOfFormula(sides.question, others) || !picksOneOut(sides.question)
    add('formula', 'formula', {
      ...sides,
      footnote: remark.footnote,
      isWithheld: isVague || isNothingToRecall(sides),
    })
    break
  }
  return cards
}

/** A definition's own. It stands under its term if the definition gives the name only afterwards. */
function formulaIn(definition: string, idea: Idea, others: Names<Idea>): Blanked | null {
  const sides = withoutFormula(definition)
  if (!sides || isAbout(sides.question, idea, others)) return sides
  const isNamed = others.in(sides.question).some(({ named }) => named === idea)
  if (isNamed || !leadsIntoFormula(definition)) return null
  return { ...sides, question: `**${idea.names[0]}**: ${sides.question}` }
}

/** Whether a passage's last sentence is, by name or by a pronoun. */
function isAbout(passage: string, idea: Idea, others: Names<Idea>): boolean {
  const last = sentencesOf(passage).at(-1)!
  return others.in(CUES.pronoun.test(last) ? passage : last).some(({ named }) => named === idea)
}

/** By role. Each has one sentence, under its term if that does not name it. */
function blanksOf(idea: Idea, others: Names<Idea>): [role: string, sides: Sides | null][] {
  const { text, sentence } = idea.definition!
  if (sentence !== null)
    return [
      ['term', withoutTerm(sentence, idea.names)],
      ['number', withoutNumber(sentence)],
    ]

  const sentences = sentencesOf(text).map((one) => `**${idea.names[0]}**: ${one.trim()}`)
  const opening = sentences[0]!
  // Its opening words say what kind of thing it is, a likeness or a synonym is beside the point, and
  // the words of its own name can be guessed.
  const isGuessable = ({ start, end }: Mention<Idea>): boolean =>
    CUES.aside_next.test(opening.slice(0, start)) ||
    CUES.opens.test(opening.slice(opening.indexOf('**: ') + '**: '.length, start)) ||
    (wordCount(idea.names[0]) === 1 && givesAway(opening.slice(start, end), idea.names[0]))
  // Only a glossary is so terse that every name in it matters.
  const keyTerms = others
    .in(opening)
    .filter((term) => term.named !== idea && term.named.isTelling && !isGuessable(term))
    .map((term) => ({ ...term, sides: withoutKeyTerm(opening, term) }))
    .filter(({ sides }) => sides)
    .sort((a, b) => a.named.uses - b.named.uses)
  const isInName = ({ answer }: Blanked): boolean =>
    foldName(idea.names[0]).includes(foldName(answer))
  return [
    ...keyTerms.map(({ named, sides }, rank): [string, Sides] => [
      `key ${named.id}`,
      { ...sides!, isWithheld: rank > 0 || idea.isIllDefined || isInName(sides!) },
    ]),
    ['remark', withoutOwnName(sentencesOf(text).slice(1), idea)],
    ['number', sentences.map(withoutNumber).find(Boolean) ?? null],
  ]
}

/** What a glossary's entry goes on to say of its term, in the first sentence that says enough. */
function withoutOwnName(remarks: string[], { names, isTelling }: Idea): Blanked | null {
  const own = new Names<true>().add(names, true)
  const asked = remarks.map((remark) => {
    const sentence = remark.trim()
    const [mention] = own.in(sentence)
    const isFull =
      wordCount(sentence) >= LEAST_WORDS_OF_A_REMARK && !CUES.for_example.test(sentence)
    return mention && isFull && isTelling ? withoutPhrase(sentence, mention, names) : null
  })
  return asked.find(Boolean) ?? null
}

function reversed({ definition, names }: Idea, { name, askTerm }: KnownTest): Blanked | null {
  const meaning = definition!.text
  const isFair =
    standsAlone(meaning.charAt(0).toUpperCase() + meaning.slice(1)) &&
    wordCount(meaning) >= LEAST_WORDS_OF_A_MEANING &&
    !names.some((own) => givesAway(meaning, own))
  return isFair ? { question: `*${askTerm}*\n\n${meaning}`, answer: name } : null
}

/** Two ideas are told apart by their definitions, so both must have one. */
function contrast(
  { name, other }: KnownTest,
  written: string,
  others: Names<Idea>,
): Partial<PageCard> {
  const pair = [others.get(name), others.get(other!)].filter((idea) => idea !== undefined)
  if (pair.some(({ definition, isIllDefined }) => !definition || isIllDefined))
    return { isWithheld: true }
  const answer = detached(pair.length < 2 ? written : [...new Set(pair.map(inFull))].join('\n\n'))
  const isLong = wordCount(answer) > MOST_WORDS_OF_A_CONTRAST || answer.includes('$')
  return { answer, isWithheld: isLong || !areParallel(pair) }
}

/** Only definitions that are worded alike show, side by side, what differs. */
function areParallel([one, other]: Idea[]): boolean {
  if (!one || !other) return true
  const names = [...one.names, ...other.names]
  return wordsShared(one.definition!.text, other.definition!.text, names) > 0
}

/** Its definition, which names it. */
export function inFull({ names: [name], definition }: Idea): string {
  return definition!.sentence === null ? `**${name}**: ${definition!.text}` : definition!.text
}
