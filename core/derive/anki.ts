import type { VaultPath } from '../contract/brands.ts'
import type { NamedPage } from '../contract/review.ts'
import { escapeHtml, withFigures } from '../markdown/anki-html.ts'
import { stringsOf } from '../markdown/frontmatter.ts'
import { withoutMd } from '../markdown/rewrite-links.ts'
import { sourcesOf } from '../vault/note.ts'
import { ALWAYS, type FileGenerator } from './generated.ts'
import { Library, type FiledCard } from './library.ts'

/**
 * The columns are GUID, deck, front, back and tags. Given their names, Anki would look for fields so
 * called, and it translates those. Given none, it fills the fields in order.
 */
const HEADER = [
  '#separator:tab',
  '#html:true',
  '#notetype:Basic',
  '#guid column:1',
  '#deck column:2',
  '#tags column:5',
]

export const ankiFile: FileGenerator<string> = {
  name: 'the Anki file',
  rows: rowsOf,
  ties: ({ cardTies, selfTests }) => [
    ...cardTies,
    ...selfTests.flatMap(({ front, back }) => (hasFigure(front + back) ? [front, ALWAYS] : front)),
  ],
  files: (rows) => ({ 'anki.generated.tsv': rows.length > 0 ? tsvOf(rows) : null }),
}

export function ankiTsv(library: Library): string {
  return tsvOf(rowsOf(library).map(({ row }) => row))
}

function tsvOf(rows: string[]): string {
  return `${[...HEADER, ...rows].join('\n')}\n`
}

function hasFigure(html: string): boolean {
  return withFigures(html, () => '') !== html
}

/** No field holds a tab, a line end or a double quote, so none needs quoting. */
function rowsOf(library: Library): { page: NamedPage; row: string }[] {
  const twins = Map.groupBy(library.cards, ({ front }) => front)
  const pictureOf = (path: string): string =>
    `data:image/png;base64,${Buffer.from(library.view.bytes(path as VaultPath) ?? []).toString('base64')}`
  return library.cards.map((card) => {
    const { id, page, block, front, back } = card
    const deck = ['StudyKB', ...(page.domain ? [asName(page.domain, ' ')] : [])].join('::')
    const fields = [
      id,
      deck,
      withFigures(front, pictureOf) + distinction(card, twins.get(front)!),
      withFigures(back, pictureOf) + linkBack(library, page, block),
      tagsOf(library, page),
    ]
    return { page, row: fields.join('\t') }
  })
}

export function linkBack(library: Library, page: NamedPage, block: string | null): string {
  const url = library.obsidianUrl(block ? `${withoutMd(page.path)}#^${block}` : page.path)
  return `<p><small><a href='${escapeHtml(url).replaceAll("'", '%27')}'>${escapeHtml(page.title)}</a></small></p>`
}

/** Says which page a question is from, when another card asks the same. */
function distinction(card: FiledCard, twins: FiledCard[]): string {
  if (twins.length === 1) return ''
  const placeOf = ({ page }: FiledCard): string =>
    [page.title, page.domain].filter(Boolean).join(', ')
  const alike = twins.filter((twin) => placeOf(twin) === placeOf(card))
  const ordinal = alike.length > 1 ? `, ${alike.indexOf(card) + 1}` : ''
  return `<p><small>(${escapeHtml(placeOf(card))}${ordinal})</small></p>`
}

export function tagsOf({ view }: Library, page: NamedPage): string {
  const note = view.notes.get(page.path)!
  const sources = sourcesOf(note).map((source) => `source::${asName(source, '_')}`)
  const own = stringsOf(note.frontmatter.tags).map((tag) =>
    asName(tag.replace(/^#/, ''), '_').replaceAll('/', '::'),
  )
  return ['studykb', ...sources, ...own].join(' ')
}

export function asName(text: string, space: string): string {
  return text.replace(/(?:::|["\s\p{Cc}])+/gu, space)
}
