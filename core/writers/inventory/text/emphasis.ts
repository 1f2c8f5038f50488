import { overlaps, type Span } from '../../../contract/document.ts'
import { excerptOf, marksIn, type Excerpt, type Paragraph } from './paragraphs.ts'

/** A style that covers more of a paragraph than this is its type, and emphasises nothing. */
const MAX_EMPHASISED_SHARE = 0.6
const QUOTED = /[“„"「‘]([^“”„"「」‘]{2,50}?)(?:[”“"」]|’(?!\p{L}))/dgu

export interface Emphasis extends Span {
  style: 'bold' | 'italic' | 'quoted'
}

/** The stretches of an excerpt that stand out from their paragraph. */
export function emphasesIn(excerpt: Excerpt): Emphasis[] {
  const styled = [...styledRuns(excerpt, 'bold'), ...styledRuns(excerpt, 'italic')]
  const quoted = [...excerpt.text.matchAll(QUOTED)].map(({ indices }): Emphasis => {
    const [start = 0, end = 0] = indices?.[1] ?? []
    return { start: excerpt.start + start, end: excerpt.start + end, style: 'quoted' }
  })
  const trimmed = quoted.map((run) => withoutOuterPunctuation(run, excerpt.paragraph.text))
  return [...styled, ...trimmed].filter(
    (run, index, all) => all.findIndex((other) => overlaps(other, run)) === index,
  )
}

/** A section on terminology may bring in its terms in sentences, and not in entries. */
export function isRunningText({ zone, type, label, sentences: [first] }: Paragraph): boolean {
  if (zone === 'glossary' && label) return true
  if (zone !== 'glossary' || type !== 'text' || !first) return zone === 'body'
  const [lead] = emphasesIn(first)
  return lead !== undefined && /^\p{L}[\p{L} ]* $/u.test(first.text.slice(0, lead.start))
}

function styledRuns(excerpt: Excerpt, style: 'bold' | 'italic'): Emphasis[] {
  const { paragraph } = excerpt
  const marks = marksIn(excerpt, style)
  if (marks.length === 0) return []

  const whole = excerptOf(paragraph, paragraph.label?.end)
  const styled = marksIn(whole, style).map(({ start, end }) => paragraph.text.slice(start, end))
  // Maths keeps its own font whatever is around it, so only the words are weighed.
  const words = /\p{Script=Han}/u.test(whole.text) ? /\p{Script=Han}/gu : /\p{L}{3,}/gu
  const weight = (text: string): number => text.match(words)?.join('').length ?? 0
  if (weight(styled.join(' ')) > weight(whole.text) * MAX_EMPHASISED_SHARE) return []

  // A line or page break cuts a run in two.
  const runs: Emphasis[] = []
  for (const { start, end } of marks) {
    const last = runs.at(-1)
    if (last && /^[\s-]*$/.test(paragraph.text.slice(last.end, start)))
      last.end = Math.max(last.end, end)
    else runs.push({ start, end, style })
  }
  return runs.map((run) => withoutOuterPunctuation(run, paragraph.text))
}

function withoutOuterPunctuation(run: Emphasis, text: string): Emphasis {
  const written = text.slice(run.start, run.end)
  return {
    ...run,
    start: run.end - written.replace(/^[\s(（“„"]+/, '').length,
    end: run.start + written.replace(/[\s,，.。:：;；”"|]+$/, '').length,
  }
}
