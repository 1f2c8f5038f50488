import { STYLES } from './names/conventions.ts'
import type { Nomination } from './names/nomination.ts'
import { abbreviates } from './names/names.ts'
import type { Candidate } from './candidates.ts'
import { namedByNumber } from './cited-formulas.ts'
import { formOf } from './grammar/phrases.ts'
import type { Definition, Use } from './idea.ts'
import { definitionAt, holds, INTRODUCES, isCutShort, PLAIN, type Found } from './definitions.ts'
import type { Reading } from './reading.ts'
import { isChapterTitle, leadsWithName, mainSections, sectionOpening } from './sections.ts'
import { isGeneral, speaksOfTheTerm, UNMISTAKABLE } from './senses.ts'
import { emphasesIn, isRunningText } from './text/emphasis.ts'
import { excerptOf } from './text/paragraphs.ts'
import { covers, gapCount } from './text/passages.ts'
import { wordCount } from './text/sentences.ts'
import { weigh } from './weigh.ts'

/** What shows that this is where the source introduces the name. */
const PLACE = {
  inDefinition: 2.5,
  stressed: 1,
  underItsHeading: 0.75,
  opensParagraph: 0.5,
  onMainPage: 0.5,
  first: 0.25,
  inHomeChapter: 0.5,
  hasGaps: -0.25,
  hasRunUp: -0.25,
  hintsAfterRunUp: -0.75,
  isMention: -1.5,
  isTied: -0.25,
  inResult: -0.75,
  late: -1.5,
}
/** A glossary's entry or a named definition comes before any sentence. */
const SET_APART = 5
/** A labelled definition that lacks this name, and stresses another. */
const OF_ANOTHER = -3
/** What a passage says counts for this much more than where it stands. */
const WORDING = 1.5
/** Of two passages under a heading, the earlier is likelier to be the introduction. */
const EARLINESS = 0.75
/** A source says what a term means when it brings it in, and not after many uses. */
const EVIDENCE = { stressed: 0.5, ofAny: 0.5, late: -0.75 }
const FIRST_USES = 4
/** Wording of this strength says what a thing is or is for, and not only something about it. */
export const SAYS_WHAT = 2
/** A plain definition that leans on other text comes after a fair one that does not. */
const LEANING = -1.75
const NUDGE = 0.01

/** A passage that a page could open with. */
export interface Opening extends Definition {
  /** Its score, and what its place adds. */
  merit: number
  /** How far it shows that the name is a term, however well it reads. */
  evidence: number
  /** It says what the thing is, and reads on its own. */
  isSound: boolean
  isClean: boolean
  hasRunUp: boolean
  leans: boolean
  isAboutIt: boolean
  /** The name is stressed there, under its own heading. */
  introduces?: boolean
  /** The source brings the name in there, and does not only mention it. */
  isAtHome: boolean
  /** Its section opens with it, and it with the name. */
  opensSection: boolean
}

/** The passages that say what a name means, the best first. */
export function openingsOf(candidate: Candidate, reading: Reading): Opening[] {
  const { document, language } = reading
  const { nominations } = candidate
  const uses = usesIn(candidate, reading)
  const headings = [...new Set(nominations.flatMap(({ heading }) => heading ?? []))]
  const pages = nominations.flatMap(({ pages = [] }) => pages)
  const chapters = Map.groupBy(uses, ({ sentence }) => sentence.paragraph.window.chapter)
  const [main = []] = [...chapters.values()].sort((a, b) => b.length - a.length)
  const sectioned = mainSections(headings, uses)

  const stressed = uses.filter((use) => isStressed(use, nominations))

  const given = nominations.flatMap(({ definition }): Opening[] => {
    if (!definition) return []
    const use =
      definition.kind === 'environment' && uses.find((each) => holds(definition.passage, each))
    const term = use ? excerptOf(use.sentence.paragraph, use.start, use.end) : definition.term
    const isCut = definition.kind === 'environment' && isCutShort(definition.passage, reading)

    const { order } = definition.passage[0].paragraph
    const isLate = (uses[FIRST_USES]?.sentence.paragraph.order ?? order) < order
    if (
      isLate &&
      definition.kind === 'glossary' &&
      definition.score <= PLAIN &&
      headings.length > 0
    )
      return []
    const place =
      definition.score > UNMISTAKABLE
        ? placeApart({ ...definition, term })
        : isLate && !reading.isDeck
          ? PLACE.late
          : PLACE.stressed
    return [
      {
        ...definition,
        term,
        merit: isCut ? 0 : definition.score * WORDING + place,
        evidence: definition.score,
        isSound: !isCut,
        isClean: !isCut,
        hasRunUp: false,
        leans: false,
        isAboutIt: true,
        isAtHome: true,
        opensSection: false,
      },
    ]
  })
  const isUnmarked = nominations.every(({ sign }) => !sign)
  const defining = new Set<Use>()
  const found = uses.flatMap((use, index): Opening[] => {
    const { sentence } = use
    const { paragraph } = sentence
    const before = paragraph.text.slice(sentence.start, use.start)
    const isMarked = stressed.includes(use)
    if (!isMarked && language.isTagged && formOf(use, sentence) === 'modifier') return []
    const ranks = [...sectioned.values()].map((under) => under.indexOf(use))
    const [rank = -1] = ranks.filter((each) => each >= 0).sort((a, b) => a - b)
    const isHeaded = rank >= 0 && rank < FIRST_USES
    // A name is often stressed in one sentence, and explained in the next that has it.
    const last = uses[index - 1]
    const isTakenUp =
      last !== undefined &&
      stressed.includes(last) &&
      last.sentence !== sentence &&
      paragraph.order - last.sentence.paragraph.order <= 1 &&
      !defining.has(last)
    const isPart = /\bof (?:the|an?) $/.test(before)
    const isFirst = (rank === 0 && !isPart) || (isHeaded && isTakenUp)
    const isKeyTerm =
      index < FIRST_USES && nominations.some((each) => each.isKeyTerm && isAt(each, use))
    const definition = definitionAt(
      use,
      { isStressed: isMarked, isKeyTerm, isHeaded, isFirst },
      reading,
    )
    if (definition && definition.strength >= SAYS_WHAT) defining.add(use)
    // One bullet that only hints at it says less than its whole slide.
    if (!definition || (reading.isDeck && given.length > 0 && definition.strength < PLAIN))
      return []

    // Where only a part of the name is stressed, that alone does not bring the name in.
    if (
      definition.strength <= 1 &&
      emphasesIn(sentence).some(({ start, end }) => start === use.start && end < use.end)
    )
      return []

    const isNamed = nominations.some((each) => each.sign === 'wording' && isAt(each, use))
    const setting = {
      isMarked: isMarked || isNamed,
      isHeaded,
      isEarly: isHeaded || index < FIRST_USES,
      isUnmarked,
    }
    if (!speaksOfTheTerm(use, definition, setting, language)) return []

    const inDefinition = definition.kind === 'environment'
    const isLate =
      !setting.isEarly && !isMarked && !inDefinition && !isGeneral(use, definition, language)
    // "There are two kinds: *this* and *that*" only announces them.
    const announces = definition.strength <= 1 && emphasesIn(sentence).length > 1
    const isQuoted = /[‘“„"]$/.test(paragraph.text.slice(0, use.start))
    const isMention =
      !isMarked && definition.strength <= INTRODUCES && !/^(?:an?|the) (?:\S+ )?$|^$/i.test(before)
    const place = weigh(PLACE, {
      isMention,
      inDefinition: inDefinition && (isMarked || definition.strength > UNMISTAKABLE),
      stressed: isMarked
        ? !announces && (definition.strength >= PLAIN || !isQuoted)
        : isTakenUp && definition.strength >= SAYS_WHAT,
      underItsHeading: rank >= 0,
      opensParagraph: sentence.start === 0 && wordCount(paragraph.text.slice(0, use.start)) <= 1,
      onMainPage: pages.includes(document.labelOf(document.placeOf(paragraph.block))),
      first: index === 0,
      inHomeChapter: main.includes(use),
      hasGaps: gapCount(definition.passage) > 0,
      hasRunUp: definition.hasRunUp,
      hintsAfterRunUp: definition.hasRunUp && definition.strength < PLAIN,
      isTied: language.tie.test(sentence.text),
      inResult: paragraph.environment?.kind === 'theorem',
      late: isLate,
    })
    const early = rank < 0 ? 0 : EARLINESS / (rank + 1)
    const weight = weigh(EVIDENCE, {
      stressed: isMarked,
      ofAny:
        setting.isMarked &&
        definition.isClean &&
        definition.score >= PLAIN &&
        /\ban? $/i.test(before),
      late: isLate && rank < 0,
    })
    return [
      {
        ...opening(definition, place + early, weight, setting.isMarked || isFirst),
        introduces: isMarked && isHeaded,
        isAtHome:
          !isMention &&
          (!isLate ||
            isNamed ||
            (rank >= 0 && definition.isAboutIt) ||
            definition.strength > PLAIN),
        opensSection: rank === 0 && leadsWithName(definition, language),
      },
    ]
  })
  const sections = nominations.flatMap(({ heading, isWholeTitle }): Opening[] => {
    const under = heading && isWholeTitle && sectioned.get(heading)
    const definition = under && sectionOpening(heading, under, reading)
    if (!definition) return []
    const isElsewhere = !main.some(
      ({ sentence }) => sentence.paragraph.window.chapter === heading.window.chapter,
    )
    // A chapter starts by saying what is to come.
    if (isChapterTitle(heading) && !(definition.term && definition.isClean)) return []
    const own = {
      ...opening(definition, PLACE.underItsHeading + EARLINESS, 0, true),
      opensSection: leadsWithName(definition, language),
    }
    // A sentence that only hints at what a thing is reads better after the start of its section.
    const startsWithIt = own.isClean && under[0]?.sentence === own.passage[0].paragraph.sentences[0]
    const hint = found
      .filter(
        ({ score, term }) =>
          score < PLAIN && score >= own.score && startsWithIt && term && covers(own.passage, term),
      )
      .sort((first, second) => second.merit - first.merit)[0]
    if (hint && hint.merit > own.merit)
      return [
        {
          ...hint,
          passage: own.passage,
          opensSection: own.opensSection,
          score: Math.max(hint.score, own.score),
          merit: hint.merit + NUDGE,
        },
      ]
    return isElsewhere && uses.length > FIRST_USES && own.score < PLAIN ? [] : [own]
  })
  const whole = found.map((each) => withItsList(each, found))
  return [...given, ...whole, ...sections, ...namedByNumber(uses, reading)].sort(
    (first, second) => second.merit - first.merit,
  )
}

/** A labelled definition may come to its name only in a later paragraph, after defining another. */
function placeApart({ kind, passage, term }: Definition): number {
  if (kind !== 'environment' || term) return SET_APART
  return passage.flatMap(emphasesIn).length > 0 ? OF_ANOTHER : 0
}

/** One item of a list tells only a step or a case, where the sentence that leads into the list has the name too. */
function withItsList(item: Opening, others: Opening[]): Opening {
  const { term, score } = item
  if (score >= PLAIN || term?.paragraph.type !== 'list') return item
  const lead = others.find(
    (other) =>
      other.isClean && other.term?.paragraph.type === 'text' && covers(other.passage, term),
  )
  return lead ? { ...item, passage: lead.passage, term: lead.term } : item
}

/** Its uses in running text, and the echoes of its title in the other sentences, in reading order. */
export function usesIn({ uses, echoes }: Candidate, { isMathematical }: Reading): Use[] {
  const others = isMathematical
    ? []
    : echoes.filter(
        ({ sentence }, at) =>
          ![...uses, ...echoes.slice(0, at)].some((use) => use.sentence === sentence),
      )
  return [...uses, ...others]
    .filter(({ sentence }) => isRunningText(sentence.paragraph))
    .sort((a, b) => a.sentence.paragraph.order - b.sentence.paragraph.order || a.start - b.start)
}

/** Set off from its sentence, or given its short form. */
export function isStressed(use: Use, nominations: Nomination[]): boolean {
  const short = /^ ?[(（](\S+?) ?[)）]/.exec(use.sentence.paragraph.text.slice(use.end))?.[1] ?? ''
  return (
    abbreviates(short, use.text) ||
    nominations.some((each) => each.sign && STYLES.includes(each.sign) && isAt(each, use))
  )
}

function isAt({ use }: Nomination, { sentence, start }: Use): boolean {
  return use?.sentence === sentence && use.start === start
}

function opening(found: Found, place: number, weight: number, bringsItIn: boolean): Opening {
  const { kind, passage, term, score, strength, isClean, isAboutIt } = found
  return {
    kind,
    passage,
    term,
    score,
    merit: score * WORDING + place + (found.leans ? LEANING : 0),
    evidence: (score + strength) / 2 + weight,
    isSound: isClean && (score >= SAYS_WHAT || (bringsItIn && isAboutIt && score > INTRODUCES)),
    isClean,
    hasRunUp: found.hasRunUp,
    leans: found.leans,
    isAboutIt,
    isAtHome: bringsItIn,
    opensSection: false,
  }
}
