import type { Root } from 'mdast'
import { strippingTags } from './html.ts'
import { plainTextWith, walk, type Range } from './nodes.ts'
import type { ParsedNote } from './parse.ts'

const DENSE_SCRIPT = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/gu
const LETTERS_A_DENSE_CHARACTER = 3

/** What a note says, without its footnotes and tags. */
export function proseOf(tree: Root): string {
  const children = tree.children.filter(({ type }) => type !== 'footnoteDefinition')
  let strip: ((piece: string) => string) | undefined
  return plainTextWith({ type: 'root', children }, (piece) =>
    (strip ??= strippingTags(htmlIn(tree)))(piece),
  )
}

export function htmlIn(tree: Root): string[] {
  const pieces: string[] = []
  walk(tree, (node) => void (node.type === 'html' && pieces.push(node.value)))
  return pieces
}

/** A length by which a Chinese sentence weighs about as much as its English translation. */
export function weightOf(text: string): number {
  const dense = text.length - text.replace(DENSE_SCRIPT, '').length
  return text.length + dense * (LETTERS_A_DENSE_CHARACTER - 1)
}

/**
 * The note's text with its frontmatter, code, maths, comments, HTML and link addresses blanked
 * out, and `also` too. A search of it finds only running text, at the right offsets.
 */
export function runningText(note: ParsedNote, also: Range[] = []): string {
  const hidden = [
    { start: 0, end: note.refusal ? note.text.length : note.frontmatter.bodyStart },
    ...note.literals,
    ...note.links.map(({ destination }) => destination),
    ...also,
  ].sort((a, b) => a.start - b.start)

  let text = ''
  for (const { start, end } of hidden) {
    if (start > text.length) text += note.text.slice(text.length, start)
    if (end > text.length) text += '\0'.repeat(end - text.length)
  }
  return text + note.text.slice(text.length)
}
