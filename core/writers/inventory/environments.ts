import type { Definition } from './idea.ts'
import type { Reading } from './reading.ts'
import { isProse, joined, stepsOf } from './text/context.ts'
import { emphasesIn } from './text/emphasis.ts'
import { symbolsIn } from './text/footing.ts'
import { excerptOf, type Excerpt, type Paragraph } from './text/paragraphs.ts'
import {
  dangles,
  isDisplay,
  leansBack,
  passageFrom,
  spanning,
  textOf,
  type Passage,
} from './text/passages.ts'
import { endsSentence, wordCount } from './text/sentences.ts'
import type { Unit } from './units/unit.ts'
import { unitsOf } from './units/units.ts'

const MAX_STATEMENT_SENTENCES = 6
const MAX_STATEMENT_WORDS = 200
/** In a longer definition, a term that comes this late is quoted with only what it leans on. */
const MAX_LEAD_WORDS = 110

const owners = new WeakMap<Unit[], Map<Paragraph, Unit>>()

/** The labelled definition, result or example that a paragraph is part of. */
export function environmentOf(paragraph: Paragraph, reading: Reading): Unit | undefined {
  const units = unitsOf(reading)
  if (!owners.has(units)) {
    const stating = units.filter(({ kind }) => ['definition', 'result', 'example'].includes(kind))
    owners.set(
      units,
      new Map(stating.flatMap((unit) => unit.paragraphs.map((each) => [each, unit]))),
    )
  }
  return owners.get(units)!.get(paragraph)
}

/** An environment's opening paragraph, with all that it leads into. */
export function statementOf({ sentences }: Paragraph, reading: Reading): Passage | null {
  const [first] = sentences
  const last = sentences.slice(0, MAX_STATEMENT_SENTENCES).at(-1)
  if (!first || !last) return null

  // "Let…" and "Suppose…" state nothing yet.
  const statement = withWholeList(passageFrom(spanning(first, last)), reading)
  const { paragraphs = [] as Paragraph[] } = environmentOf(first.paragraph, reading) ?? {}
  const begun = stepsOf(statement).filter(({ text }) => /^[\p{Lu}\p{Lo}]/u.test(text))
  const isSetUp = begun.every(({ text }) => reading.language.setsUp.test(text))
  return isSetUp ? goingOn(statement, paragraphs) : statement
}

/** Whether it ends in an item that is not the last, as when a table or the limit on its length cuts it short. */
export function stopsInItsList({ kind, passage, term }: Definition, reading: Reading): boolean {
  const { paragraph: last, text } = passage.at(-1)!
  if (last.type === 'list' && reading.language.moreItems.test(text)) return true
  if (kind !== 'environment' || term?.paragraph.type === 'list') return false
  const paragraphs: Paragraph[] = environmentOf(last, reading)?.paragraphs ?? []
  return (
    passage.some(({ paragraph }) => paragraph.type === 'list') &&
    paragraphs.some(({ type, order }) => type === 'list' && order > last.order)
  )
}

/** A passage of a definition from where that starts, since its first sentences say what its symbols are. */
export function fromItsStart(passage: Passage, unit: Unit, reading: Reading): Passage | null {
  const [own] = passage
  const earlier = unit.paragraphs
    .slice(0, unit.paragraphs.indexOf(own.paragraph))
    .filter(({ label, text }) => label?.end !== text.length)
  const lead: Passage = [spanning(own.paragraph.sentences[0]!, own)]
  lead.unshift(...earlier.map(textIn))
  const steps = stepsOf(lead).filter(
    (step) => step.paragraph !== own.paragraph || step.end <= own.start,
  )
  const kept = neededOf(steps, passage, reading)
  const fits = wordCount(textOf([own, ...kept])) <= MAX_LEAD_WORDS
  if (!fits || !kept.every(({ paragraph }) => isStated(paragraph))) return null
  if (kept.length === steps.length) return withWholeList(joined([...lead, ...passage]), reading)

  const [first, ...rest] = passage
  const [head, ...more] = kept
  return head ? [...joined([head, ...more]), { ...first, followsGap: true }, ...rest] : passage
}

/** Of a definition of several terms, a later one needs the start, and the others only if it uses them. */
function neededOf(steps: Excerpt[], passage: Passage, { language }: Reading): Excerpt[] {
  const termsIn = (step: Excerpt): string[] =>
    emphasesIn(step).map(({ start, end }) => step.paragraph.text.slice(start, end))
  const other = steps.findIndex(
    (step) => step.paragraph.type !== 'formula' && termsIn(step).length > 0,
  )
  if (other < 0) return steps

  const [head, skipped] = [steps.slice(0, other), steps.slice(other)]
  const [own] = passage
  const plain = withoutEmphases(own)
  const borrowed = symbolsIn(passage).intersection(symbolsIn(skipped)).difference(symbolsIn(head))
  const last = head.at(-1)
  const isCut = [
    [last, skipped[0]!],
    [skipped.at(-1), own],
  ].some(([step, next]) => step && next!.paragraph.type !== 'list' && !endsSentence(step.text))
  const leans =
    leansBack(own, language) ||
    skipped.flatMap(termsIn).some((term) => plain.includes(term)) ||
    (borrowed.size > 0 && (head.length === 0 || own.paragraph.type !== 'list'))
  return leans || isCut ? steps : head
}

function withoutEmphases(excerpt: Excerpt): string {
  return emphasesIn(excerpt).reduce(
    (text, { start, end }) => text.replace(excerpt.paragraph.text.slice(start, end), ''),
    excerpt.text,
  )
}

/** A list of conditions goes on past the formulas and remarks between its items. */
function withWholeList(passage: Passage, reading: Reading): Passage {
  const { paragraph } = passage.at(-1)!
  const paragraphs: Paragraph[] = environmentOf(paragraph, reading)?.paragraphs ?? []
  const { text, end } = passage.at(-1)!
  const announces =
    end === paragraph.text.length &&
    reading.language.announces.test(paragraph.sentences.at(-1)?.text ?? '')
  const stopsShort = paragraph.type === 'text' && (announces || !endsSentence(text))
  const leadsIn = passage.length > 1 && passage.some((each) => each.paragraph.type === 'list')
  if (!leadsIn && !stopsShort) return passage

  const lastItem = paragraphs.findLastIndex(({ type }) => type === 'list')
  return goingOn(passage, stopsShort ? paragraphs : paragraphs.slice(0, lastItem + 1))
}

/** A passage with as many of the paragraphs after it as can be quoted, and fit. */
function goingOn(passage: Passage, paragraphs: Paragraph[]): Passage {
  const { paragraph } = passage.at(-1)!
  const at = paragraphs.indexOf(paragraph)
  let longest = passage
  let sofar = joined([...passage, excerptOf(paragraph)])
  for (const next of at < 0 ? [] : paragraphs.slice(at + 1)) {
    if (isStrayLabel(next)) continue
    const own = { ...textIn(next), followsGap: isStrayLabel(next.previous!) }
    sofar = [...sofar, own]
    const whole = [...sofar, ...passageFrom(own).slice(1)] as Passage
    if (!isStated(next) || wordCount(textOf(whole)) > MAX_STATEMENT_WORDS) break
    if (!dangles([whole.at(-1)!])) longest = whole
  }
  return longest
}

/** A letter over an arrow, which was read as a line of its own. */
function isStrayLabel({ type, text }: Paragraph): boolean {
  return type === 'text' && /^[^\s\p{Script=Han}]$/u.test(text)
}

function isStated(paragraph: Paragraph): boolean {
  const { type } = paragraph
  return type === 'list' || isDisplay(paragraph) || (type === 'text' && isProse(paragraph))
}

function textIn(paragraph: Paragraph): Excerpt {
  return excerptOf(paragraph, paragraph.label?.end)
}
