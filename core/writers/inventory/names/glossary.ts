import { isClause } from '../grammar/statements.ts'
import type { Language } from '../language.ts'
import type { Reading } from '../reading.ts'
import { emphasesIn } from '../text/emphasis.ts'
import { excerptOf, marksIn, withoutNumber, type Paragraph } from '../text/paragraphs.ts'
import { passageFrom, spanning, type Passage } from '../text/passages.ts'
import { wordCount } from '../text/sentences.ts'
import type { Excerpt } from '../text/paragraphs.ts'
import { readName, readTerm, type Name } from './names.ts'
import type { Nomination } from './nomination.ts'

const GLOSSARY_SCORE = 6
const RUN_IN_SCORE = 2.5
const MAX_ENTRY_SENTENCES = 4
const MIN_MEANING_WORDS = 2
/** The colon of `1:3`, and one in brackets, part nothing. */
const TERM_THEN_MEANING =
  /^(?<term>(?:[^:：\t|(]|:(?=\d)|\([^()]*\)){1,70}?)(?::(?!\d)\s*|：\s*| ?\| ?| [–—-] |—|\t)(?=\S)/u

/** The entries of a glossary or a key-term box, and those set like them elsewhere: `**Term**: a meaning`. */
export function glossaryNames(reading: Reading): Nomination[] {
  const { language } = reading
  return reading.paragraphs.flatMap((paragraph) => {
    if (paragraph.label) return []
    if (paragraph.zone === 'body') return runInEntry(paragraph, reading) ?? []
    if (paragraph.zone !== 'glossary') return []
    if (paragraph.type === 'table') return tableEntries(paragraph, language)

    const entries = entriesIn(paragraph).flatMap((sentences) => entry(sentences, language) ?? [])
    if (entries.length > 0) return entries
    return entryUnderTerm(paragraph, language) ?? listedTerms(paragraph, language)
  })
}

/** Where the term ends and its meaning starts, in offsets of the paragraph. */
export function splitEntry(entry: Excerpt): { end: number; meaning: number } | null {
  const match = TERM_THEN_MEANING.exec(entry.text)
  const [lead] = emphasesIn(entry)
  const gap =
    lead?.start === entry.start &&
    /^[.。]?\s+(?:\([^()]*\)\s+)?(?=[\p{L}\p{N}])/u.exec(entry.paragraph.text.slice(lead.end))
  const parted = match && {
    end: entry.start + match.groups!.term!.length,
    meaning: entry.start + match[0].length,
  }
  const stressed = lead && gap ? { end: lead.end, meaning: lead.end + gap[0].length } : null
  // A dash further on is part of the meaning.
  const isLate =
    stressed && parted && wordCount(entry.paragraph.text.slice(stressed.meaning, parted.end)) > 1
  return isLate && !entry.text.slice(0, parted.end - entry.start).endsWith(')')
    ? stressed
    : (parted ?? stressed)
}

/** Entries that are set without a gap are read as one paragraph, in which each starts in bold. */
function entriesIn(paragraph: Paragraph): Excerpt[][] {
  const entries: Excerpt[][] = []
  for (const sentence of paragraph.sentences) {
    const opens = marksIn(sentence, 'bold')[0]?.start === sentence.start
    const last = entries.at(-1)
    if (last && !opens) last.push(sentence)
    else entries.push([sentence])
  }
  return entries
}

function entry(sentences: Excerpt[], language: Language): Nomination | null {
  const whole = spanning(sentences[0]!, sentences.slice(0, MAX_ENTRY_SENTENCES).at(-1)!)
  const { paragraph, start } = whole
  const split = splitEntry(whole)
  const meaning = split ? paragraph.text.slice(split.meaning, whole.end) : ''
  if (!split || wordCount(meaning) < MIN_MEANING_WORDS) return null

  const term = excerptOf(paragraph, start, split.end)
  const isSetOff = marksIn(term, 'bold', 'italic', 'code')[0]?.start === start
  const name = (isSetOff ? readTerm : readName)(term.text, language)
  const [before, target] = ` ${meaning}`.split(language.see)
  const referred = before === '' && target ? readTerm(target, language) : null
  if (name && referred) return { name: referred.name, aliases: [name.name], sign: null }
  return name && defined(name, passageFrom(whole), term)
}

/** A term on a line of its own, as a heading or in bold, with its meaning below. */
function entryUnderTerm(paragraph: Paragraph, language: Language): Nomination | null {
  const { next, text } = paragraph
  const isTitle = language.sections.glossary.test(withoutNumber(text))
  const last = next?.sentences.slice(0, MAX_ENTRY_SENTENCES).at(-1)
  if (isTitle || !next || !last || splitEntry(excerptOf(next))) return null

  const isMeaning = wordCount(next.text) > wordCount(text) + MIN_MEANING_WORDS
  const name = isMeaning && readName(text, language)
  return name ? defined(name, passageFrom(excerptOf(next, 0, last.end)), null) : null
}

/** A box of key terms may only list them. */
function listedTerms({ type, text }: Paragraph, language: Language): Nomination[] {
  if (type === 'heading') return []
  const names = text
    .split(/[,;，、•·\t\n]|\(?(?:p\. )?\b\d+\)?/)
    .map((term) => readName(term, language))
  return names.flatMap((name) => (name ? { ...name, sign: 'key term' } : []))
}

function tableEntries(table: Paragraph, language: Language): Nomination[] {
  return [...table.text.matchAll(/^([^\t\n]+)\t([^\t\n]+)$/gm)].flatMap((row) => {
    const [whole, term = '', meaning = ''] = row
    const name = readName(term, language)
    if (!name || wordCount(meaning) <= MIN_MEANING_WORDS) return []

    const end = row.index + whole.length
    return defined(name, [excerptOf(table, end - meaning.length, end)], null)
  })
}

/** Outside a glossary such a line is as often a tip or a step, so its meaning must read as one. */
function runInEntry(paragraph: Paragraph, { language, isDeck }: Reading): Nomination | null {
  const [first] = paragraph.sentences
  const [lead] = first ? emphasesIn(first) : []
  if (!first || (!isDeck && (lead?.start !== 0 || lead.style === 'quoted'))) return null

  const found = entry(paragraph.sentences, language)
  if (!found?.definition || !readName(found.name, language)) return null
  const split = splitEntry(excerptOf(paragraph))
  const meaning = paragraph.text.slice(split?.meaning)
  // Stress with no stop after it is only on the first word of a sentence.
  const runsOn = !isDeck && split && paragraph.text.slice(split.end, split.meaning).trim() === ''
  const [stated] = paragraph.sentences.filter(({ end }) => end > (split?.meaning ?? 0))
  if (runsOn || (language.isTagged && stated && isClause(stated, split?.meaning ?? 0))) return null
  const isAside = language.pointsAway.test(first.text) || language.instance.test(first.text)
  if (isAside || !language.meaning.test(meaning)) return null

  const sign = paragraph.block.aside ? 'key term' : lead?.start === 0 ? 'bold' : null
  return { ...found, sign, definition: { ...found.definition, score: RUN_IN_SCORE } }
}

function defined(name: Name, passage: Passage, term: Excerpt | null): Nomination {
  return {
    ...name,
    sign: 'glossary',
    definition: { kind: 'glossary', passage, term, score: GLOSSARY_SCORE },
  }
}
