import { CUES } from './wording.ts'

/** Maths, code and pictures, whose letters are not words. */
export const NOT_PROSE =
  /```[^]*?```|`[^`]*`|(?<!\\)\$\$[^]*?\$\$|(?<!\\)\$[^$]*\$|!\[\[[^\]]*\]\]/g
const OMISSION = /\s*\\?\[…\]\s*/
/** After a stop that is no initial's or short form's, or before a paragraph that opens anew. */
const BETWEEN_SENTENCES =
  /(?<=(?<!\b\p{Lu}|\.\p{L}|\b(?:al|vs|cf|Dr|Mrs?|St)|^\d{1,2})[.!?][’”")]*)(?: +(?=[\0‘“\p{Lu}\p{Lo}])|\n+(?=\p{Lo}))|(?<=\b\p{Lu}\.) (?=(?:The|This|These|It|An?|In|If) )|(?<=[。！？])\s*(?=\p{L})|(?<=\n)\n*(?=\p{Lu})/gmu
const EQUATION_NUMBER = /\s*\\tag\{[^{}]*\}/g
const REFERENCE_NUMBER = /(?<=\p{L}{3}) \\\[\d+(?:, \d+)*\](?=[.,;:]| \p{Ll})/gu
const BRACKETED = / ?\((?:[^()$`]|\([^()$`]*\))*\)/g

/** The text with its maths and code struck out, and every offset kept. */
export function proseOnly(markdown: string): string {
  return markdown.replace(NOT_PROSE, (other) => '\0'.repeat(other.length))
}

/** Each with the formulas, code or list that it leads into, and the space that follows it. */
export function sentencesOf(markdown: string): string[] {
  const ends = Array.from(
    proseOnly(markdown).matchAll(BETWEEN_SENTENCES),
    (gap) => gap.index + gap[0].length,
  )
  return [...ends, markdown.length]
    .map((end, at) => markdown.slice(ends[at - 1] ?? 0, end))
    .filter((sentence) => sentence.trim() !== '')
}

/** The stretches of a quotation between the places where it skips words. */
export function runsOf(quotation: string): string[] {
  return quotation.split(OMISSION)
}

/** Without what only has a meaning in the book: an opening "However,", references, and equations' numbers. */
export function detached(markdown: string): string {
  const text = markdown
    .trim()
    .replace(EQUATION_NUMBER, '')
    .replace(REFERENCE_NUMBER, '')
    .replace(BRACKETED, (aside) => (CUES.reference.test(aside.trim()) ? '' : aside))
  const rest = text.replace(CUES.tie, '')
  return rest === text ? text : capitalised(rest)
}

export function capitalised(text: string): string {
  return text.replace(/^\p{Ll}(?!\p{Lu})/u, (first) => first.toUpperCase())
}
