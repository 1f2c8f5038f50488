import type { VaultPath } from '../../contract/brands.ts'
import { renderFrontmatter, type Properties } from '../../markdown/frontmatter.ts'
import { wikilink } from '../../markdown/rewrite-links.ts'
import { sha256 } from '../../store/hash.ts'
import type { Say } from './wording.ts'

const CARD_ID_DIGITS = 8

export interface PageLink {
  path: VaultPath
  title: string
}

export interface Card {
  /** What it asks about. The card keeps its block id, and its review history, while this stays. */
  identity: string[]
  /** The block id of the card whose place it takes. */
  block?: string
  question: string
  answer: string
}

export function emptyPage(type: string, fields: Properties): string {
  return renderFrontmatter({ type, status: 'published', managed_by: 'pipeline', ...fields })
}

export function linkTo({ path, title }: PageLink): string {
  // A pipe would start another label, and a backslash would escape the closing bracket.
  return wikilink(path, title.replace(/[|\\]/g, ' '))
}

export function linkList(links: PageLink[], say: Say): string {
  return links.map(linkTo).join(say('separator'))
}

export function blockquote(markdown: string): string {
  return markdown.replace(/^/gm, '> ').replace(/^> $/gm, '>')
}

export function callout(head: string, body: string): string {
  return blockquote(`${head}\n${body}`)
}

export function blockIdFor(identity: string[]): string {
  return `q-${sha256(JSON.stringify(identity)).slice(0, CARD_ID_DIGITS)}`
}

export function selfTest({ identity, block, question, answer }: Card, say: Say): string {
  const folded = callout(`[!success]- ${say('answer')}`, answer)
  return `${callout(`[!question] ${say('card')}`, `${question}\n${folded}`)}\n\n^${block ?? blockIdFor(identity)}`
}
