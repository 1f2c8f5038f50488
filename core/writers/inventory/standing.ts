import { overlaps } from '../../contract/document.ts'
import { foldName, isAbbreviation } from '../../concepts/fold.ts'
import type { Candidate } from './candidates.ts'
import { PLAIN } from './definitions.ts'
import { formOf } from './grammar/phrases.ts'
import { statementAbout } from './grammar/statements.ts'
import type { Sign, Use } from './idea.ts'
import { namesAThing } from './names/names.ts'
import type { Nomination } from './names/nomination.ts'
import type { Reading } from './reading.ts'
import { isChapterTitle } from './sections.ts'
import { marksIn, withoutNumber } from './text/paragraphs.ts'
import { wordCount } from './text/sentences.ts'
import { weigh } from './weigh.ts'

/** What each way of singling out a name says of its being an idea. */
const SIGNS: Record<Sign, number> = {
  glossary: 6,
  label: 6,
  'key term': 3,
  slide: 3,
  heading: 2,
  bold: 2,
  italic: 1.5,
  index: 1.5,
  known: 1.5,
  'short form': 1,
  'in headings': 1,
  theme: 1,
  wording: 1,
  quoted: 1,
  summary: 0.5,
}
/** These come together, so only the first that holds is counted. */
const STRESSES: Sign[] = ['bold', 'italic', 'quoted', 'wording']
/** These only say where a name is used. */
const USES: Sign[] = ['theme', 'summary']

/** What the way in which the source uses a name says. */
const USAGE = {
  recurs: 0.5,
  isFrequent: 0.5,
  isCompound: 0.5,
  isTechnical: 1,
  isNamedAgain: 0.5,
  isDropped: -0.5,
  /** A short source cannot make a theme of a name, so a plain statement of it has to do. */
  hasNoRoom: 2,
  /** It is quoted once, and never taken up. */
  isAPhraseOnce: -1,
  isEveryday: -1,
  isEponym: 1,
  isCapitalised: -1,
  isProperName: -2,
  isOwnTitle: -8,
  isBareLetters: -1.5,
  isNoNoun: -1.5,
  /** The source has a glossary, which leaves it out. */
  isPassedOver: -0.75,
}

/** A name of this standing is an idea, even if no passage says what it is. */
export const NAMED = 4
/** A short word has other senses, and a term with a section of its own is explained by that section. */
const ASKS = {
  doubtful: 2.75,
  inPassing: 2,
  plainWord: 1.5,
  usual: 1.25,
  marked: 1,
  hasSection: 0.25,
}

const RECURRING_USES = 3
export const FEW_USES = 5
const MANY_USES = 8
const OFTEN = 15
/** A chapter's theme is used this often there, which is this share of all its uses. */
const THEME = { uses: 3, share: 0.5 }
const FEW_CHAPTERS = 3
const SHORT_NAME = 3
const LONG_WORD = 8
const NOUN_SHARE = 0.35
/** With so few paragraphs, a source has no room to use a name again. */
const SHORT_SOURCE = 100

export interface Standing {
  signs: Sign[]
  /** How sure it is that the source teaches something by this name. */
  score: number
  /** The least score of a passage that may open its page. */
  asks: number
  /** The source does not dwell on it, so that a page is worth having only if its opening is sound. */
  isMinor: boolean
  /** It is only mentioned, so that its own sentence must say what it is. */
  isAside: boolean
  /** The source sets out to teach it, so that where it brings the name in will do for an opening. */
  isTaught: boolean
  /** An exam would ask about it, so that even a passage that leans on others is better than no page. */
  isCentral: boolean
  /** A section has it for its title, which names a thing and not a task. */
  isTopic: boolean
  /** It is often used and never marked, so that a sentence may have it and say nothing of it. */
  isCommon: boolean
  /** It is used as a noun, and is not the name of a person, a place or a work. */
  isCommonNoun: boolean
}

export function standingOf(
  { nominations, uses, headings }: Candidate,
  reading: Reading,
  hasGlossary: boolean,
): Standing {
  const { name } = nominations.find((each) => !isAbbreviation(each.name)) ?? nominations[0]
  const chapters = [
    ...Map.groupBy(uses, ({ sentence }) => sentence.paragraph.window.chapter).values(),
  ]
  const most = Math.max(0, ...chapters.map(({ length }) => length))
  const isTheme = most >= THEME.uses && most >= uses.length * THEME.share

  const given = new Set(nominations.flatMap(({ sign }) => sign ?? []))
  if (headings > 1 && !given.has('heading')) given.add('in headings')
  if (isTheme) given.add('theme')
  if (uses.some((use) => isInSummary(use, reading))) given.add('summary')
  const signs = [...given]
  const stress = STRESSES.find((sign) => given.has(sign))
  const counted = signs.filter((sign) => sign === stress || !STRESSES.includes(sign))

  const isCompound = wordCount(name) > 1 || name.includes('-')
  const isTechnical = reading.language.technical.test(name)
  const capitalised = keptCapitals(uses, reading)
  const isDefined = nominations.some((each) => isDefinedWhereMarked(each, reading))
  const isNoNoun = !isCompound && !isNoun(uses, reading) && !isDefined
  const isShort = reading.paragraphs.length <= SHORT_SOURCE
  const isOnce = uses.length <= 1 && !isShort
  const isProperName =
    !isTechnical &&
    !(given.has('short form') && given.has('index')) &&
    capitalised.some((text) => /^\p{Lu}\p{Ll}.* \p{Lu}/u.test(text))
  const usage = weigh(USAGE, {
    recurs: uses.length >= RECURRING_USES,
    isFrequent: reading.language.isTagged && uses.length >= OFTEN,
    isCompound,
    isTechnical,
    isDropped: isOnce,
    hasNoRoom: isShort && !reading.isDeck && signs.length === 0,
    isNoNoun,
    isAPhraseOnce: isOnce && stress === 'quoted' && !isTechnical && !given.has('index'),
    isPassedOver: hasGlossary && !given.has('glossary'),
    isEveryday:
      !isCompound &&
      !isTechnical &&
      !isTheme &&
      headings === 0 &&
      !(reading.language.isTagged && given.has('wording')) &&
      chapters.length > FEW_CHAPTERS,
    isNamedAgain: nominations.filter(({ sign }) => sign === 'wording').length > 1,
    isEponym: isTechnical && isCompound && capitalised.length > 0,
    isCapitalised:
      !isTechnical && capitalised.some((text) => /(?:^| )\p{Lu}\p{Ll}\S*$/u.test(text)),
    isProperName,
    isOwnTitle: !isShort && isOwnTitle(name, uses, reading),
    isBareLetters: nominations.every(
      (each) =>
        isAbbreviation(each.name) ||
        (/^[a-z]+$/i.test(name) && name.length <= SHORT_NAME && !isDefined),
    ),
  })
  const score = counted.reduce((sum, sign) => sum + SIGNS[sign], usage)

  const isPlainWord = isNoNoun || (!isCompound && !isTechnical && name.length < LONG_WORD)
  const isMarked =
    (isTechnical && (capitalised.length > 0 || uses.length >= MANY_USES)) ||
    given.has('italic') ||
    nominations.some((each) => isAbbreviation(each.name))
  const hasSection = given.has('heading') && isMarked && uses.length > 1
  const isInPassing = uses.length < RECURRING_USES && !given.has('heading') && !isTechnical
  const isChapter = nominations.some(({ heading }) => heading && isChapterTitle(heading))
  const isProminent =
    score >= NAMED &&
    (isMarked || isTechnical || given.has('bold') || (uses.length >= OFTEN && isChapter))
  const [asks = ASKS.usual] = [
    ((isProperName && !given.has('index')) || (isOnce && signs.length === 0)) && ASKS.doubtful,
    isInPassing && ASKS.inPassing,
    isOnce && !given.has('heading') && ASKS.plainWord,
    isPlainWord && ASKS.plainWord,
    hasSection && ASKS.hasSection,
    isProminent && ASKS.marked,
  ].filter((least) => least !== false)
  const isSingledOut = signs.some((sign) => !USES.includes(sign))
  const isTerm = isTechnical && (!isCompound || capitalised.length > 0 || stress !== undefined)
  const isIntroduced =
    given.has('wording') || (uses.length >= FEW_USES && (isMarked || given.has('bold')))
  const isTitled = given.has('heading') && (isTerm || isIntroduced)
  const isMajor =
    isTitled ||
    (isTechnical && given.has('index') && given.has('wording')) ||
    (isSingledOut && uses.length >= MANY_USES)
  const isMinor = !isMajor && !isShort
  const isAside = isMinor && isInPassing && !given.has('index') && !given.has('bold')
  const hasOwnSection = nominations.some(({ isWholeTitle }) => isWholeTitle)
  const isIndexed = given.has('index') || given.has('short form')
  const isTaught =
    score >= NAMED &&
    uses.length > 1 &&
    (stress !== undefined
      ? hasOwnSection || given.has('short form') || (isTechnical && capitalised.length > 0)
      : hasOwnSection && isIndexed && uses.length >= FEW_USES)
  const isCentral =
    isShort ||
    given.has('heading') ||
    isTechnical ||
    (stress !== undefined &&
      uses.length >= MANY_USES &&
      (uses.length >= OFTEN || reading.language.isTagged))
  const isTopic =
    hasOwnSection &&
    !reading.isMathematical &&
    reading.language.isTagged &&
    (isTechnical || namesAThing(name, reading.language))
  const isCommon = uses.length >= FEW_USES && stress === undefined && !isIndexed
  const isCommonNoun = !isProperName && !isNoNoun
  return {
    signs,
    score,
    asks,
    isCommon,
    isCommonNoun,
    isMinor,
    isAside,
    isTaught,
    isCentral,
    isTopic,
  }
}

/** A work's title is cited in capitals and italics each time, and a term is stressed only at first. */
function isOwnTitle(name: string, uses: Use[], { document }: Reading): boolean {
  if (!foldName(document.source.title).includes(foldName(name))) return false
  const capitalised = uses.filter(({ text }) => /^\p{Lu}.* \p{Lu}/u.test(text))
  const cited = capitalised.filter((use) =>
    marksIn(use.sentence, 'italic').some((mark) => overlaps(mark, use)),
  )
  return cited.length > Math.max(1, capitalised.length / 2)
}

/** Under learning objectives, or a chapter's summary. */
function isInSummary({ sentence }: Use, { language }: Reading): boolean {
  const heading = sentence.paragraph.block.heading_path.at(-1)
  return heading !== undefined && language.sections.summary.test(withoutNumber(heading))
}

/** Even an adjective or a word of three letters is then a term: "is *planar* if…", "an *ion* is…". */
function isDefinedWhereMarked({ use, sign }: Nomination, { language }: Reading): boolean {
  if (!use || !sign) return false
  if (sign !== 'quoted' && statementAbout(use, use.sentence, true) >= PLAIN) return true
  const after = use.sentence.paragraph.text.slice(use.end, use.sentence.end)
  return language.condition.exec(after.trimStart())?.index === 0
}

function isNoun(uses: Use[], { language }: Reading): boolean {
  if (!language.isTagged) return true
  const forms = uses.map((use) => formOf(use, use.sentence))
  return forms.filter((form) => form === 'noun').length >= forms.length * NOUN_SHARE
}

/** How it is written inside sentences, if it has a capital in all of them, as people and places do. */
function keptCapitals(uses: Use[], { language }: Reading): string[] {
  const inside = uses
    .filter(({ start, sentence, text }) => start > sentence.start && !isAbbreviation(text))
    .map(({ text }) => text)
  return !language.capitalisesNouns && inside.every((text) => /\p{Lu}/u.test(text)) ? inside : []
}
