import { overlaps, type Span } from '../../contract/document.ts'
import { environmentOf, fromItsStart } from './environments.ts'
import { statementAbout } from './grammar/statements.ts'
import type { Definition, Use } from './idea.ts'
import type { Language } from './language.ts'
import type { Reading } from './reading.ts'
import {
  runUpTo,
  stepBefore,
  stepsOf,
  substanceOf,
  withOneMore,
  withoutConnective,
  withoutTable,
} from './text/context.ts'
import { emphasesIn } from './text/emphasis.ts'
import {
  hasStraySymbol,
  lacksAntecedent,
  pointsAway,
  refersBack,
  symbolsIn,
  withItsSetUp,
  withoutBrackets,
} from './text/footing.ts'
import { takesItsSubjectAsKnown, withItsLeadIn } from './text/lead-in.ts'
import { excerptOf, type Excerpt } from './text/paragraphs.ts'
import {
  covers,
  gapCount,
  passageFrom,
  readsWell,
  spanning,
  textOf,
  type Passage,
} from './text/passages.ts'
import { endsSentence, wordCount } from './text/sentences.ts'
import { filledOut, wordsWanted } from './text/sequel.ts'
import type { Unit } from './units/unit.ts'
import { weigh } from './weigh.ts'

const MIN_WORDS = 5
const MAX_WORDS = 80
const WEB_ADDRESS = /\bhttps?: ?\/\/|\bwww\./
/** Besides the name, it takes this many words of meaning to say what something is. */
const SUBSTANCE = { named: 4, subject: 3 }
/** A name that needs more sentences before it than this only comes up in the middle of some working. */
const MAX_RUN_UP = 1
export const PLAIN = 2.5
const IN_DEFINITION = 3
/** Under its heading, a sentence that has the name and leads into a formula. */
export const WITH_FORMULA = 2
/** Whatever its wording, the sentence in which a textbook brings in a key term is meant to explain it. */
const KEY_TERM = 2
/** A passage that only brings a name in, under its heading or with stress. */
export const INTRODUCES = 1
/** "…is a popular way to…" says what a thing is worth, and may not say what it is. */
const PRAISED = 2
/** What these say of a term holds under their own assumptions. */
const WORKED: Unit['kind'][] = ['example', 'result']

/** What makes a passage say less, or not read on its own. */
const FAULTS = {
  opinion: -2,
  particular: -1,
  instance: -0.5,
  isBracketed: -1,
  pointsAway: -0.5,
  lacksContext: -2.25,
  saysLittle: -1.5,
  endsInCode: -0.75,
  isCutShort: -2.5,
  /** "It is also known as…" */
  renames: -0.25,
  unreadable: -1,
}

export interface Found extends Definition {
  /** Whether it needs sentences before the one that has the name, besides those that set up symbols. */
  hasRunUp: boolean
  /** Whether it speaks of text or symbols that could not be quoted with it. */
  leans: boolean
  /** Whether it reads well on its own, and soon comes to the name. */
  isClean: boolean
  /** Whether the name is its subject, or what its formula gives. */
  isAboutIt: boolean
  /** How plainly its wording defines the name, before its faults. */
  strength: number
}

/** How a source brings in a name at one of its uses. */
export interface Place {
  isStressed: boolean
  /** In a style that the source keeps for new terms. */
  isKeyTerm: boolean
  /** It is among the first uses under its heading, or the very first. */
  isHeaded: boolean
  isFirst: boolean
}

/** What a sentence says of a name, with all that it needs around it. */
export function definitionAt(
  use: Use,
  { isStressed, isKeyTerm, isHeaded, isFirst }: Place,
  reading: Reading,
): Found | null {
  const { language } = reading
  const { sentence } = use
  const { paragraph } = sentence
  const unit = environmentOf(paragraph, reading)
  const inDefinition = unit?.kind === 'definition'
  const after = paragraph.text.slice(use.end, sentence.end)
  const worded = strengthAt(use, sentence, isStressed, language)
  const isPraised = !inDefinition && worded <= PLAIN && language.praise.test(after)
  const own = isPraised ? Math.min(worded, PRAISED) : worded
  const sequel = own < PLAIN && (own > 0 || isStressed) ? takenUp(sentence, use, language) : null
  const display = passageFrom(sentence)[1]?.paragraph.type
  const givesFormula =
    (isFirst || (isStressed && isHeaded)) &&
    display === 'formula' &&
    paragraph.type === 'text' &&
    !unit &&
    emphasesIn(sentence).every((run) => overlaps(run, use))
  const strength = Math.max(
    own + (inDefinition && own > 0 ? 1 : 0),
    sequel?.strength ?? 0,
    givesFormula ? WITH_FORMULA : 0,
    isKeyTerm && emphasesIn(sentence).length === 1 ? KEY_TERM : 0,
    isStressed && inDefinition ? IN_DEFINITION : 0,
    isStressed || isFirst ? INTRODUCES : 0,
  )
  if (strength < INTRODUCES || !isStatement(sentence, language)) return null
  // It tells where a thing is to be had, and not what it is.
  if (strength < PLAIN && WEB_ADDRESS.test(withoutBrackets(sentence.text))) return null

  const core = passageFrom(spanning(sentence, sequel?.sentence ?? sentence))
  if (strength <= PLAIN && wordCount(textOf(core)) + core.length <= MIN_WORDS) return null
  const before = paragraph.text.slice(sentence.start, use.start)
  const isSubject = language.subjectFollows.test(before)
  const least = isSubject ? SUBSTANCE.subject : SUBSTANCE.named
  const names = [
    use,
    ...emphasesIn(sentence).filter(({ style }) => !isSubject && style !== 'quoted'),
  ].map(({ start, end }) => paragraph.text.slice(start, end))
  const lackIn = (passage: Passage): number => least - substanceOf(textOf(passage), language, names)

  const stated = inDefinition ? fromItsStart(core, unit, reading) : null
  // What a hint leaves unsaid comes after it.
  const isTakenUp = strength <= INTRODUCES || (isSubject && strength < PLAIN)
  const context = stated ?? contextOf(core, isTakenUp ? 0 : lackIn(core), language)
  const lead = withoutConnective(context ?? core, language)
  const renames = !inDefinition && language.renames.test(withShortFormulas(before))
  const words = wordsWanted(lead, use, language, {
    isHint: strength < PLAIN || renames || lackIn(lead) > 0,
    isSubject,
    isOutright: inDefinition || strength > IN_DEFINITION,
  })
  const passage = filledOut(lead, use.text, words, language)
  const term = excerptOf(paragraph, use.start, use.end)

  const faults = {
    opinion: !inDefinition && !sequel && language.opinion.test(after),
    particular: !isStressed && language.particular.test(after),
    instance: !inDefinition && language.instance.test(withoutBrackets(sentence.text)),
    pointsAway: !inDefinition && stepsOf(lead).some((step) => pointsAway(step, language)),
    isBracketed: /^[(（]/.test(sentence.text),
    renames,
    lacksContext: !context,
    saysLittle: !inDefinition && lackIn(passage) > least - SUBSTANCE.subject,
    endsInCode: display === 'code',
    isCutShort: isCutShort(passage, reading),
    unreadable: !readsWell(passage),
  }
  const runUp = stepsOf(lead).filter(
    (step) => (step.paragraph.order - paragraph.order || step.end - sentence.start - 1) < 0,
  )
  const working = runUp.filter(
    (step) => step.paragraph.type !== 'formula' && !language.setsUp.test(step.text),
  )
  const whole = inDefinition
    ? passage
    : withoutConnective(withItsLeadIn(passage, term, language), language)
  const [first] = stepsOf(whole)
  // "…that meets the above conditions", which are quoted with it.
  const namesItsList = sentence.start === 0 && runUp.at(-1)?.paragraph.type === 'list'
  const leans =
    (unit !== undefined && WORKED.includes(unit.kind) && strength < IN_DEFINITION) ||
    (inDefinition && !stated && !language.setsUp.test(lead[0].text) && symbolsIn(lead).size > 0) ||
    (!inDefinition && lacksAntecedent(first!.text, '', language)) ||
    (working.length > 0 && takesItsSubjectAsKnown(whole, term, language)) ||
    (!namesItsList && refersBack(lead, language)) ||
    (!inDefinition && hasStraySymbol(passage, term, language))
  return {
    kind: inDefinition ? 'environment' : 'sentence',
    passage: whole,
    term,
    score: strength + weigh(FAULTS, faults),
    hasRunUp: working.length > 0,
    leans,
    isClean:
      !leans &&
      weigh(FAULTS, { ...faults, instance: false }) === 0 &&
      gapCount(lead) === 0 &&
      // A name in brackets is given in passing, to something that the sentence is not about.
      (inDefinition || display !== undefined || !/[(（][^)）]*$/.test(before)) &&
      working.length <=
        MAX_RUN_UP + Number(inDefinition || (first!.start === 0 && first!.paragraph === paragraph)),
    isAboutIt:
      isSubject || givesFormula || (own > INTRODUCES && own < PLAIN && wordCount(after) > 0),
    strength,
  }
}

/** A passage after what it needs. One that lacks words, as "The quantity is called…" does, names what came before. */
function contextOf(core: Passage, lacking: number, language: Language): Passage | null {
  const [{ paragraph }] = core
  const longer = lacking > 0 ? withOneMore(core, language) : null
  // Another paragraph is about something else, unless it is the formula or list that is being named.
  const isOwn =
    stepBefore(core[0])?.paragraph === paragraph ||
    paragraph.previous?.type !== 'text' ||
    lacking > 2
  const helps = longer && isOwn && (lacking > 2 || !refersBack(longer, language))
  const context = helps ? longer : runUpTo(core, language)
  return context && withoutTable(withItsSetUp(context, language), paragraph)
}

export function holds(passage: Passage, { sentence, start, end }: Use): boolean {
  return covers(passage, excerptOf(sentence.paragraph, start, end))
}

function strengthAt(
  term: Span,
  sentence: Excerpt,
  isStressed: boolean,
  language: Language,
): number {
  const { text } = sentence.paragraph
  const before = withShortFormulas(text.slice(sentence.start, term.start)).replace(/[“„"「‘]$/, '')
  const after = withShortFormulas(text.slice(term.end, sentence.end)).replace(
    /^[”“"」’]?[⁰¹²³⁴-⁹]*/,
    '',
  )
  const goesOn = !isStressed && language.phraseGoesOn.test(after)
  // "The path refers to a device" and "This means nothing" have the words, and give no meaning.
  const givesMeaning = (cue: RegExp): boolean => {
    const rest = after.replace(cue, '')
    return (
      isStressed ||
      rest.includes('$') ||
      !endsSentence(rest) ||
      substanceOf(rest, language) >= SUBSTANCE.subject
    )
  }
  const cue = language.cues.find(
    (each) =>
      (isStressed || !each.emphasised) &&
      (each.after
        ? each.after.test(after) && (each.strength <= PLAIN || givesMeaning(each.after))
        : !goesOn) &&
      each.before.test(before),
  )
  return Math.max(
    cue?.strength ?? 0,
    language.isTagged ? statementAbout(term, sentence, isStressed) : 0,
  )
}

/** "Social norms are central. These are defined as…" */
function takenUp(
  sentence: Excerpt,
  use: Use,
  language: Language,
): { sentence: Excerpt; strength: number } | null {
  const { text, sentences } = sentence.paragraph
  const next = sentences.find(({ start }) => start >= sentence.end)
  const isLast = wordCount(withoutBrackets(text.slice(use.end, sentence.end))) === 0
  if (!next || !(isLast || language.subjectFollows.test(text.slice(sentence.start, use.start))))
    return null

  const isExplained = isLast && language.restates.test(next.text)
  const strength = isExplained ? PLAIN : pronounStrength(next, language)
  return strength > INTRODUCES ? { sentence: next, strength } : null
}

/** How plainly a sentence says what its opening "It" or "This" is. */
export function pronounStrength(sentence: Excerpt, language: Language): number {
  const pronoun = language.pronoun.exec(sentence.text)?.[0]
  if (pronoun === undefined) return 0
  const span = { start: sentence.start, end: sentence.start + pronoun.length }
  return strengthAt(span, sentence, false, language)
}

export function isCutShort(passage: Passage, { isDeck }: Reading): boolean {
  const { paragraph, text } = passage.at(-1)!
  return paragraph.type === 'text' && (/[:：,，]$/.test(text) || (!isDeck && !endsSentence(text)))
}

function isStatement({ text }: Excerpt, language: Language): boolean {
  return wordCount(text) <= MAX_WORDS && !/[?？]\W*$/.test(text) && !language.person.test(text)
}

/** Each formula as one sign, so that its length and its commas hide no cue. */
function withShortFormulas(text: string): string {
  return text.replace(/\$[^$]+\$/g, (formula) => (/:=|\\equiv/.test(formula) ? '$≔$' : '$x$'))
}
