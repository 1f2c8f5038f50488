import { foldName } from '../../../concepts/fold.ts'
import type { Span } from '../../../contract/document.ts'
import { nounPhrasesIn } from '../grammar/phrases.ts'
import type { Reading } from '../reading.ts'
import { NameMatcher } from '../text/mentions.ts'
import { excerptOf, withoutNumber, type Excerpt, type Paragraph } from '../text/paragraphs.ts'
import { passageFrom, textOf, type Passage } from '../text/passages.ts'
import { wordCount } from '../text/sentences.ts'
import type { Nomination } from './nomination.ts'
import { emphasesIn } from '../text/emphasis.ts'
import { namesAThing, readName, type Name } from './names.ts'

const MAX_LINES = 12
const MIN_SLIDE_WORDS = 12
/** Shorter text that is no bullet labels a drawing. */
const MIN_TEXT_WORDS = 5

const MIN_MEANING_WORDS = 4
/** A line that says what a term means is a better opening than a whole slide about it. */
const LINE_SCORE = 3
const SLIDE_SCORE = 2
const EQUATES = /^ ?[:：=≈–—] ?|^ - /

export function slideNames(reading: Reading): Nomination[] {
  return [...(reading.isDeck ? deckNames(reading) : []), ...bulletedNames(reading)]
}

/** On a handout with several slides to a sheet, as in notes, a title's own bullet says what it is. */
function bulletedNames(reading: Reading): Nomination[] {
  const headings = reading.paragraphs.filter(
    ({ type, zone, previous, block }) =>
      type === 'heading' &&
      zone === 'body' &&
      (!reading.isDeck || previous?.block.page === block.page),
  )
  return headings.flatMap((heading) => {
    const slide = [heading]
    for (let line = heading.next; line?.type === 'list'; line = line.next) slide.push(line)
    const title = foldName(titleOf(slide, reading)!)
    return slide.length === 1
      ? []
      : lineDefinitions(slide, new NameMatcher(), reading).filter(
          ({ name }) => foldName(name) === title,
        )
  })
}

/** A deck's concepts: slides whose title is a name, and lines that say what a term means. */
function deckNames(reading: Reading): Nomination[] {
  const body = reading.paragraphs.filter(({ zone }) => zone === 'body')
  const all = [...Map.groupBy(body, ({ block }) => block.page).values()]
  const titles = new NameMatcher<string>()
  for (const title of all.flatMap((slide) => titleOf(slide, reading) ?? []))
    titles.add(title, foldName(title))
  const mentionsIn = (slide: Paragraph[]): string[] =>
    slide
      .filter(({ type }) => type !== 'heading')
      .flatMap((line) => titles.find(excerptOf(line)))
      .map(({ value }) => value)

  const slides = all.filter((slide) => !isAgenda(slide, titles, reading))
  const used = new Set(slides.flatMap(mentionsIn))
  const announced = new Set(all.flatMap(mentionsIn))
  const titled = slides.flatMap((slide) => definitionOf(slide, reading) ?? [])
  const namesakes = Map.groupBy(titled, ({ name }) => foldName(name))
  const isConcept = ({ name, definition }: Nomination): boolean => {
    const key = foldName(name)
    const isDweltOn = announced.has(key) || namesakes.get(key)!.length > 1
    return (
      used.has(key) ||
      reading.language.technical.test(name) ||
      reading.language.meaning.test(definition!.passage[0].text) ||
      (isDweltOn && namesAThing(name, reading.language))
    )
  }
  return [
    ...titled.filter(isConcept),
    ...slides.flatMap((slide) => lineDefinitions(slide, titles, reading)),
    ...glossedPhrases(slides.flat(), reading),
  ]
}

function titleOf(slide: Paragraph[], { language }: Reading): string | undefined {
  const title = slide.find(({ type }) => type === 'heading')
  return title && withoutNumber(title.text).replace(language.titleTrim, '')
}

/** A slide that only lists the titles of others shows that they are topics, not that they are terms. */
function isAgenda(slide: Paragraph[], titles: NameMatcher<string>, { language }: Reading): boolean {
  const lines = slide.filter(
    ({ type, block }) => (type === 'list' || type === 'text') && !block.speaker_note,
  )
  const naming = lines.filter((line) => titles.find(excerptOf(line))[0]?.start === 0)
  const states = lines.some(({ text }) => language.copula.test(text) || /[:：=]/.test(text))
  return !states && naming.length > 1 && naming.length * 3 >= lines.length
}

/**
 * Slides drop the articles and verbs that mark a definition in prose: "Bias is systematic deviation
 * from…", "Latency: time until…". So the term must be in a title, or be stressed.
 */
function lineDefinitions(
  slide: Paragraph[],
  titles: NameMatcher<string>,
  reading: Reading,
): Nomination[] {
  const { language } = reading
  const own = new NameMatcher<string>()
  for (const part of titleOf(slide, reading)?.split(language.joinsNames) ?? []) own.add(part, part)
  const opens = new RegExp(`^(?:${language.copula.source})`, 'iu')
  const closes = new RegExp(`(?:${language.copula.source})$`, 'iu')

  return slide
    .flatMap(({ sentences }) => sentences)
    .flatMap((sentence): Nomination[] => {
      const { text } = sentence.paragraph
      const restAfter = ({ start, end }: Span, link: RegExp): string =>
        start === sentence.start && link.test(text.slice(end, sentence.end))
          ? text.slice(end, sentence.end).replace(link, '')
          : ''
      const restBefore = ({ start, end }: Span): string =>
        /^[.。]?$/.test(text.slice(end, sentence.end)) &&
        closes.test(text.slice(sentence.start, start))
          ? text.slice(sentence.start, start)
          : ''
      const stressed = emphasesIn(sentence).filter(({ style }) => style !== 'quoted')
      const readings = [
        ...own.find(sentence).map((term) => ({ term, meaning: restAfter(term, opens) })),
        ...[...own.find(sentence), ...titles.find(sentence)].map((term) => ({
          term,
          meaning: restAfter(term, EQUATES),
        })),
        ...stressed
          .map((term) => ({ term, meaning: restAfter(term, EQUATES) }))
          .filter(({ meaning }) => language.meaning.test(meaning)),
        // One stressed word at the end is more often a verdict, as in "is impossible".
        ...stressed
          .filter(({ start, end }) => wordCount(text.slice(start, end)) > 1)
          .map((term) => ({ term, meaning: restBefore(term) })),
      ]
      const { term } =
        readings.find(
          ({ meaning }) => wordCount(meaning) >= MIN_MEANING_WORDS && !/[?？]/.test(meaning),
        ) ?? {}
      const name = term && readName(text.slice(term.start, term.end), language)
      if (!name || language.opinion.test(text.slice(term.end, sentence.end))) return []
      return [definedBy(sentence, term, name)]
    })
}

/** "…a bootstrap sample – a random sample taken…" defines a phrase that other lines go on to use. */
function glossedPhrases(lines: Paragraph[], { language }: Reading): Nomination[] {
  if (!language.isTagged) return []
  const sentences = lines.flatMap((line) => line.sentences)
  const glossed = sentences.flatMap((sentence) =>
    nounPhrasesIn(sentence).flatMap((term) => {
      const { text } = sentence.paragraph
      const after = text.slice(term.end, sentence.end)
      const meaning = EQUATES.test(after) ? after.replace(EQUATES, '') : ''
      const isGloss = wordCount(meaning) >= MIN_MEANING_WORDS && language.meaning.test(meaning)
      const name = isGloss && readName(text.slice(term.start, term.end), language)
      return name && !/[?？]/.test(meaning) ? definedBy(sentence, term, name) : []
    }),
  )
  const matcher = new NameMatcher<string>()
  for (const { name } of glossed) matcher.add(name, foldName(name))
  const uses = Map.groupBy(
    sentences.flatMap((sentence) => matcher.find(sentence)),
    ({ value }) => value,
  )
  const glosses = Map.groupBy(glossed, ({ name }) => foldName(name))
  // A word that only ever stands before a colon, as "Goal" does, is a label.
  return glossed.filter(({ name }) => {
    const key = foldName(name)
    return (uses.get(key)?.length ?? 0) > glosses.get(key)!.length
  })
}

function definedBy(sentence: Excerpt, { start, end }: Span, name: Name): Nomination {
  const term = excerptOf(sentence.paragraph, start, end)
  const passage = passageFrom(sentence)
  return {
    ...name,
    sign: 'slide',
    definition: { kind: 'sentence', passage, term, score: LINE_SCORE },
  }
}

function definitionOf(slide: Paragraph[], reading: Reading): Nomination | null {
  const { language } = reading
  const [title = '', meaning] = titleOf(slide, reading)?.split(' = ') ?? []
  const name = readName(title, language)
  const heading = meaning ? slide.filter(({ type }) => type === 'heading').slice(0, 1) : []
  const [first, ...rest] = [...heading, ...firstLines(slide)].map((line) => excerptOf(line))
  if (!name || !first) return null

  const passage: Passage = [first, ...rest]
  const pointsAway = rest.length < 2 && language.pointsAway.test(first.text)
  if (wordCount(textOf(passage)) < MIN_SLIDE_WORDS || pointsAway) return null
  return {
    ...name,
    sign: 'slide',
    definition: { kind: 'slide', passage, term: null, score: meaning ? LINE_SCORE : SLIDE_SCORE },
  }
}

/** The slide's own text, as far as it runs unbroken, or else its notes. */
function firstLines(slide: Paragraph[]): Paragraph[] {
  const start = slide.findIndex(isLine)
  const isNote = slide[start]?.block.speaker_note
  const lines = start < 0 ? [] : slide.slice(start, start + MAX_LINES)
  const end = lines.findIndex((line) => !isLine(line) || line.block.speaker_note !== isNote)
  return end < 0 ? lines : lines.slice(0, end)
}

function isLine({ type, text }: Paragraph): boolean {
  return (
    type === 'list' || type === 'formula' || (type === 'text' && wordCount(text) >= MIN_TEXT_WORDS)
  )
}
