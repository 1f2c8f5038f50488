import { overlaps } from '../../../contract/document.ts'
import type { Language } from '../language.ts'
import { excerptOf, type Excerpt, type Paragraph } from './paragraphs.ts'
import {
  dangles,
  isDisplay,
  leansBack,
  passageFrom,
  spanning,
  textOf,
  type Passage,
} from './passages.ts'
import { endsSentence, wordCount } from './sentences.ts'

const MAX_RUN_UP_WORDS = 100
const MAX_PASSAGE_WORDS = 150
const MAX_DISPLAYS = 3
/** "The resulting expression is:" has fewer words of its own than this, and says nothing alone. */
const LEAST_SUBSTANCE = 4
/** A short label, and then formulas with no word between them. */
const TABLE_ROW = /^[^$]{0,20}\$[^$]+\$ \$/

/**
 * A sentence after all that it leans on, through any formulas or code: "…the ratio ¶ $m$ ¶ is called
 * the slope." Null when that is too far back.
 */
export function runUpTo(passage: Passage, language: Language): Passage | null {
  const [first] = passage
  if (!leansBack(first, language)) return passage
  return withOneMore(passage, language)
}

/** A passage after the sentence before it, and whatever that needs. */
export function withOneMore(passage: Passage, language: Language): Passage | null {
  const earlier = stepBefore(passage[0])
  if (!earlier) return null

  const longer = joined([earlier, ...passage])
  if (wordCount(textOf(longer)) > MAX_RUN_UP_WORDS || displaysIn(longer) > MAX_DISPLAYS) return null
  // An item is read with the words that lead into its list.
  if (earlier.paragraph.type === 'list' && earlier.start === 0) return withOneMore(longer, language)
  const whole = runUpTo(longer, language)
  const isBare =
    whole === longer &&
    !language.setsUp.test(earlier.text) &&
    substanceOf(earlier.text, language) < LEAST_SUBSTANCE
  return (isBare && withOneMore(longer, language)) || whole
}

/** The next sentence or formula of its section, with what that leads into. */
export function passageAfter(passage: Passage): Passage | null {
  const step = stepAfter(passage.at(-1)!)
  return step ? passageFrom(step) : null
}

/** A passage with the sentences and formulas after it, for as long as they are wanted. */
export function continued(
  passage: Passage,
  wants: (next: Passage, sofar: Passage) => boolean,
): Passage {
  const next = passageAfter(passage)
  if (!next) return passage

  const longer = joined([...passage, ...next])
  const fits = wordCount(textOf(longer)) <= MAX_PASSAGE_WORDS && displaysIn(longer) <= MAX_DISPLAYS
  const end = next.at(-1)!
  const isWhole = !dangles(next) && (end.paragraph.type !== 'text' || endsSentence(end.text))
  return fits && isWhole && wants(next, passage) ? continued(longer, wants) : passage
}

/** Without a "Therefore," that ties it to what is not quoted. */
export function withoutConnective([first, ...rest]: Passage, language: Language): Passage {
  const [tie = ''] = language.tie.exec(first.text) ?? []
  return [excerptOf(first.paragraph, first.start + tie.length, first.end), ...rest]
}

/** Without the rows of a table that it was taken to lean on, which were read as lines of text. */
export function withoutTable(passage: Passage, own: Paragraph): Passage {
  const last = passage.findLastIndex(
    ({ paragraph: { order, type, text } }) =>
      order < own.order && type === 'text' && TABLE_ROW.test(text),
  )
  return passage.slice(last + 1) as Passage
}

/** Its sentences and displays, one by one. */
export function stepsOf(passage: Passage): Excerpt[] {
  return passage.flatMap((excerpt) => {
    const { paragraph, start, end } = excerpt
    const sentences = paragraph.sentences
      .filter((sentence) => overlaps(sentence, excerpt))
      .map((each) => excerptOf(paragraph, Math.max(start, each.start), Math.min(end, each.end)))
    return sentences.length > 0 ? sentences : excerpt
  })
}

/**
 * How many different words of a text carry meaning, besides those of `names` and those that only
 * give a name. An equation counts for several, and a symbol for none.
 */
export function substanceOf(text: string, language: Language, names: string[] = []): number {
  const equations = text.match(/\$[^$]*(?:=|\\[lg]eq|\\equiv|\\frac|\\sum)[^$]*\$/g) ?? []
  const displays = equations.filter((each) => text.includes(`$${each}`))
  const prose = names.reduce(
    (left, name) => left.replaceAll(name, ' '),
    text.replace(/\$\$[^]*?\$\$|\$[^$]*\$/g, ' '),
  )
  const words = new Set(prose.toLowerCase().match(/\p{sc=Han}{2}|\p{L}{3,}/gu))
  const meaningful = [...words].filter(
    (word) => !language.functionWords.has(word) && !language.emptyWord.test(word),
  )
  return meaningful.length + 2 * (equations.length + displays.length)
}

export function stepBefore({ paragraph, start }: Excerpt): Excerpt | undefined {
  const { sentences, previous, environment } = paragraph
  const earlier = sentences.findLast(({ end }) => end <= start)
  if (earlier || !previous || environment) return earlier
  if (isDisplay(previous) || previous.type === 'list') return excerptOf(previous)
  return previous.type === 'text' && isProse(previous) ? previous.sentences.at(-1) : undefined
}

function stepAfter({ paragraph, end }: Excerpt): Excerpt | undefined {
  const { sentences, next } = paragraph
  const later = sentences.find(({ start }) => start >= end)
  if (later || !next || next.environment || paragraph.type === 'list') return later
  if (next.type === 'formula') return excerptOf(next)
  return next.type === 'text' && isProse(next) ? next.sentences[0] : undefined
}

/** Not a stray label of a drawing or a table. */
export function isProse({ text, next, previous }: Paragraph): boolean {
  return (
    /[.:。：]\W*$/.test(text) ||
    endsSentence(text) ||
    next?.type === 'list' ||
    [next, previous].some((other) => other && isDisplay(other))
  )
}

function displaysIn(passage: Passage): number {
  return passage.filter(({ paragraph }) => isDisplay(paragraph)).length
}

/** With one excerpt for each paragraph. */
export function joined([first, ...rest]: Passage): Passage {
  const passage: Passage = [first]
  for (const excerpt of rest) {
    const last = passage.at(-1)!
    if (last.paragraph === excerpt.paragraph) passage[passage.length - 1] = spanning(last, excerpt)
    else passage.push(excerpt)
  }
  return passage
}
