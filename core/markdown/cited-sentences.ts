import type { Nodes } from 'mdast'
import { plainText, rangeOf, walk } from './nodes.ts'
import type { ParsedNote } from './parse.ts'
import { leavesOf, quoteAround } from './passages.ts'
import { readSelfTest } from './self-test.ts'
import { splitSentences } from './sentence-breaks.ts'

const FORMULA = /\$\$[^$]*\$\$|\$[^$]*\$/g
/** Fewer words, formulas aside, are a label or a byline. */
const LEAST_WORDS = 3
const SOUGHT_CHARACTERS = 12

export interface CitedSentence {
  start: number
  text: string
  citations: string[]
  /** It stands in a block quotation. */
  isQuotation: boolean
  /** A block quotation comes next. */
  leadsIn: boolean
}

interface Prose {
  node: Nodes
  parents: Nodes[]
  text: string
  /** Where in `text` each leaf starts, and each citation's mark stands. */
  leaves: { at: number; node: Nodes }[]
  marks: { at: number; id: string }[]
}

/**
 * Each statement that has a citation's mark, or is followed by one in its paragraph, its callout or
 * its block quotation.
 */
export function citedSentences(note: ParsedNote): CitedSentence[] {
  const known = new Set(note.citations.map(({ id }) => id))
  if (known.size === 0) return []
  const all: Prose[] = []
  walk(note.tree, (node, parents) => {
    const isProse = node.type === 'paragraph' || node.type === 'tableCell'
    if (isProse && parents[1]?.type !== 'footnoteDefinition')
      all.push(proseOf(node, [...parents], known))
  })
  const boxOf = ({ node, parents }: Prose): Nodes =>
    parents.findLast(({ type }) => type === 'callout' || type === 'blockquote') ?? node
  return [...Map.groupBy(all, boxOf).values()]
    .flatMap((box) =>
      box.flatMap((prose, at) => {
        const later = box.slice(at + 1).find(({ marks }) => marks.length > 0)
        return sentencesOf(note, prose, firstRun(later?.marks ?? []))
      }),
    )
    .sort((first, second) => first.start - second.start)
}

function proseOf(node: Nodes, parents: Nodes[], known: Set<string>): Prose {
  const prose: Prose = { node, parents, text: '', leaves: [], marks: [] }
  for (const leaf of leavesOf(node)) {
    const at = prose.text.length
    if (leaf.type === 'footnoteReference' && known.has(leaf.identifier))
      prose.marks.push({ at, id: leaf.identifier })
    else prose.leaves.push({ at, node: leaf })
    prose.text += plainText(leaf).replace(/\s/g, ' ')
  }
  return prose
}

function firstRun(marks: Prose['marks']): string[] {
  return marks.filter(({ at }) => at === marks[0]!.at).map(({ id }) => id)
}

function sentencesOf(note: ParsedNote, prose: Prose, later: string[]): CitedSentence[] {
  const { node, parents, marks } = prose
  const siblings = (parents.at(-1) as { children: Nodes[] }).children
  const isQuotation = quoteAround(parents) !== null
  const leadsIn = siblings[siblings.indexOf(node) + 1]?.type === 'blockquote'

  const starts = sentenceStarts(prose)
  return starts.flatMap((index, number) => {
    const segment = prose.text.slice(index, starts[number + 1])
    const ahead = marks.filter(({ at }) => at > index)
    const own = ahead.filter(({ at }) => at <= index + segment.length).map(({ id }) => id)
    const citations = [own, firstRun(ahead), later].find((ids) => ids.length > 0)
    const text = statementIn(segment.trim(), prose, own.length > 0)
    if (!citations || !text) return []
    const start = offsetOf(note, prose, index)
    return { start, text, citations: [...new Set(citations)], isQuotation, leadsIn }
  })
}

/** A stop with a citation's mark after it ends a sentence, whatever follows. */
function sentenceStarts({ text, marks }: Prose): number[] {
  const afterMarks = marks
    .filter(({ at }) => /[.!?。]/.test(text.charAt(at - 1)))
    .map(({ at }) => text.length - text.slice(at).trimStart().length)
  const starts = new Set([...splitSentences(text).map(({ start }) => start), ...afterMarks])
  return [...starts].sort((first, second) => first - second)
}

/** Null for a question, a lead-in or a label. A self-test's bare answer is read with its question. */
function statementIn(sentence: string, prose: Prose, isMarked: boolean): string | null {
  if (/[?？:：]$/.test(sentence) || !/[\p{L}\p{N}]/u.test(sentence)) return null
  const words = sentence.replace(FORMULA, ' ').match(/\p{Script=Han}|[\p{L}\p{N}]+/gu) ?? []
  if (words.length >= LEAST_WORDS) return sentence

  const card = prose.parents.find((parent) => parent.type === 'callout')
  const test = card && readSelfTest(card)
  // Further down, a word or two only join formulas.
  const siblings = (prose.parents.at(-1) as { children: Nodes[] }).children
  const isFirst = siblings.find(({ type }) => type !== 'calloutHead') === prose.node
  const isWholeAnswer = isFirst && isMarked && words.length > 0 && sentence === prose.text.trim()
  return test && isWholeAnswer ? `${test.stem.map(plainText).join(' ')} ${sentence}` : null
}

/** A leaf's source has escapes and the marks of quotations that its text has not, so it is searched. */
function offsetOf(note: ParsedNote, { leaves }: Prose, index: number): number {
  const { at, node } = leaves.findLast((leaf) => leaf.at <= index)!
  const { start, end } = rangeOf(node)
  const [sought] = plainText(node)
    .slice(index - at, index - at + SOUGHT_CHARACTERS)
    .split('\n')
  const found = note.text.slice(start, end).indexOf(sought!, index - at)
  return start + Math.max(0, found)
}
