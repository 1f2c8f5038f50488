import type { Span } from '../../../contract/document.ts'
import type { Language } from '../language.ts'
import { excerptOf, unquotableIn, type Excerpt, type Paragraph } from './paragraphs.ts'
import { endsSentence, wordCount } from './sentences.ts'

/** Whole sentences, and then the list, formula or code that they lead into. */
export type Passage = [Excerpt, ...Excerpt[]]

const WORD = /\p{L}{2}|\p{Script=Han}/u
const ENDS_ITEM = /[;；]$/
const MAX_FOLLOWERS = 8
const MAX_CONTEXT_SENTENCES = 2
const MAX_CARRIED_WORDS = 90
const MAX_CODE_LINES = 12
/** A quotation still reads well with at least this many words for each gap in it. */
const WORDS_PER_GAP = 5

/** An excerpt with whatever completes it, when its last sentence runs into a display. */
export function passageFrom(lead: Excerpt): Passage {
  const passage: Passage = [lead]
  for (
    let next = follower(lead);
    next && passage.length <= MAX_FOLLOWERS;
    next = follower(next, lead)
  ) {
    passage.push(next)
  }
  return passage
}

export function covers(excerpts: Excerpt[], part: Excerpt): boolean {
  return excerpts.some(
    ({ paragraph, start, end }) =>
      paragraph === part.paragraph && start <= part.start && part.end <= end,
  )
}

export function spanning(first: Excerpt, last: Excerpt): Excerpt {
  return excerptOf(first.paragraph, first.start, last.end)
}

/** A sentence with those before it that it leans on. Null when they do not make it stand alone. */
export function inContext(sentence: Excerpt, language: Language): Excerpt | null {
  const { sentences } = sentence.paragraph
  const at = sentences.indexOf(sentence)
  const first = sentences
    .slice(Math.max(0, at - MAX_CONTEXT_SENTENCES), at + 1)
    .findLast((each) => !leansBack(each, language))
  return first ? spanning(first, sentence) : null
}

/** Whether it needs what stands before it. */
export function leansBack({ paragraph, start, text }: Excerpt, language: Language): boolean {
  if (isDisplay(paragraph)) return true
  const { previous } = paragraph
  const goesOn =
    start === 0 &&
    previous?.type === 'formula' &&
    !endsSentence(previous.text) &&
    !/^\p{Lu}\p{Ll}/u.test(text)
  const isFragment =
    paragraph.type !== 'list' &&
    /^\(?\p{Ll}+(?:,? |$)/u.test(text) &&
    !paragraph.marks.some((mark) => mark.start === start)
  const opening = paragraph.sentences.find((sentence) => sentence.start === start)?.text ?? text
  return (
    goesOn ||
    isFragment ||
    language.leansBack.test(opening.replace(language.tie, '').replace(language.connective, ''))
  )
}

export function isDisplay(paragraph: Paragraph): boolean {
  const { type, text } = paragraph
  return isDrawn(paragraph) || (type === 'code' && text.split('\n').length <= MAX_CODE_LINES)
}

/** An excerpt with the sentences after it that carry on its thought: "It…", "For example…". */
export function carriedOn(
  excerpt: Excerpt,
  language: Language,
  isRelated: (sentence: Excerpt) => boolean = () => false,
): Excerpt {
  const later = excerpt.paragraph.sentences
    .filter(({ start }) => start >= excerpt.end)
    .slice(0, MAX_CONTEXT_SENTENCES)
  const stop = later.findIndex((sentence) => {
    const passage = passageFrom(sentence)
    return (
      !(language.carriesOn.test(sentence.text) || isRelated(sentence)) ||
      wordCount(spanning(excerpt, sentence).text) > MAX_CARRIED_WORDS ||
      language.pointsAway.test(sentence.text) ||
      dangles(passage) ||
      gapCount(passage) > 0
    )
  })
  return spanning(excerpt, later.slice(0, stop < 0 ? undefined : stop).at(-1) ?? excerpt)
}

/** Whether it stops short of what it announces: "The rule is:". */
export function dangles(passage: Passage): boolean {
  return passage.length === 1 && /[:：,，]$/.test(passage[0].text)
}

/** The stretches that may not say what the page shows. Those with no word between them are one. */
export function gapsIn(excerpt: Excerpt): Span[] {
  const { paragraph } = excerpt
  if (paragraph.type === 'figure') return []
  const gaps: Span[] = []
  for (const { start, end } of unquotableIn(excerpt)) {
    const last = gaps.at(-1)
    if (last && !WORD.test(paragraph.text.slice(last.end, start)))
      last.end = Math.max(last.end, end)
    else gaps.push({ start, end })
  }
  return gaps
}

export function gapCount(passage: Passage): number {
  return passage.flatMap(gapsIn).length
}

/** Whether enough is left to quote once its gaps are skipped. */
export function readsWell(passage: Passage): boolean {
  const gaps = passage.flatMap((excerpt) =>
    gapsIn(excerpt).map(({ start, end }) => excerpt.paragraph.text.slice(start, end)),
  )
  const words = wordCount(textOf(passage)) - wordCount(gaps.join(' '))
  return words >= gaps.length * WORDS_PER_GAP
}

export function hasFormula(passage: Passage): boolean {
  return passage.some(({ paragraph }) => paragraph.type === 'formula')
}

export function textOf(excerpts: Excerpt[]): string {
  return excerpts.map((excerpt) => excerpt.text).join(' ')
}

function follower(excerpt: Excerpt, lead = excerpt): Excerpt | undefined {
  const { paragraph } = excerpt
  const { next } = paragraph
  if (!next || excerpt.end < paragraph.text.trimEnd().length) return undefined

  if (next.type === 'figure') return excerptOf(next)

  const inList = excerpt !== lead && paragraph.type === 'list'
  if (inList && next.type === 'list')
    return depthOf(next) > depthOf(lead.paragraph) ? excerptOf(next) : undefined
  // A list goes on after the formula or drawing of one of its items.
  if (excerpt !== lead && isDrawn(paragraph) && resumesList(paragraph, lead.paragraph))
    return excerptOf(next)
  const words = paragraph.type === 'figure' ? paragraph.previous! : excerpt
  if (paragraph.type === 'code' || endsSentence(words.text)) return undefined
  // A drawing that a colon leads into ends its sentence.
  if (words !== excerpt && /[:：]$/.test(words.text)) return undefined

  switch (next.type) {
    case 'formula':
      return excerptOf(next)
    case 'code':
      return next.text.split('\n').length <= MAX_CODE_LINES ? excerptOf(next) : undefined
    case 'list':
      return depthOf(next) > depthOf(lead.paragraph) ? excerptOf(next) : undefined
    case 'text':
      if (paragraph.type === 'text' && paragraph.zone === 'glossary') return undefined
      // Conditions that are set as paragraphs are still a list.
      if (
        !next.label &&
        ENDS_ITEM.test(excerpt === lead ? next.text : excerpt.text) &&
        /[:：;；]$/.test(excerpt.text)
      )
        return excerptOf(next)
      // A line without a word is a diagram's label.
      return !next.label && !/^\p{Lu}/u.test(next.text) && WORD.test(next.text)
        ? next.sentences[0]
        : undefined
    default:
      return undefined
  }
}

function isDrawn({ type }: Paragraph): boolean {
  return type === 'formula' || type === 'figure'
}

function resumesList({ previous, next }: Paragraph, lead: Paragraph): boolean {
  return [previous, next].every((item) => item && depthOf(item) > depthOf(lead))
}

function depthOf({ type, block }: Paragraph): number {
  return type === 'list' ? (block.level ?? 1) : 0
}
