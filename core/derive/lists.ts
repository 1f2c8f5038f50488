import { refersTo, type SourceRef } from '../concepts/source-refs.ts'
import { placeLink } from '../contract/place.ts'
import { escapeMarkdown } from '../markdown/escape.ts'
import { stringsOf } from '../markdown/frontmatter.ts'
import { wikilink, withoutMd } from '../markdown/rewrite-links.ts'
import { sourceOfPath } from '../sources/whereabouts.ts'
import { sourcesOf, type Note } from '../vault/note.ts'
import type { VaultView } from '../vault/view.ts'
import { ALWAYS, indented, listByDomain, type FileGenerator, type Listed } from './generated.ts'
import { nameKeyOf, type Library } from './library.ts'

const MOST_NAMES_LISTED = 3

export const quizIndex: FileGenerator<Listed> = {
  name: 'the quiz index',
  rows: ({ cards }) =>
    cards.map(({ page, block, stem }) => {
      const target = `${withoutMd(page.path)}${block ? `#^${block}` : ''}`
      const line = `${wikilink(target, page.title)}:${apart(stem)}`
      return { page, row: { domain: page.domain, line } }
    }),
  ties: ({ cardTies }) => cardTies,
  files: (rows) => ({
    'quiz.generated.md': listByDomain(
      'Quiz',
      'Each question links to the page that answers it.',
      rows,
    ),
  }),
}

export const propositionList: FileGenerator<Listed & { namesake?: string }> = {
  name: 'the list of propositions',
  rows: ({ propositions }) =>
    propositions.map(({ page, name, statement, duplicate }) => {
      const warning = duplicate ? ' *Another proposition has this name.*' : ''
      const line = `**${escapeMarkdown(name)}** (${wikilink(page.path, page.title)})${warning}:${apart(statement)}`
      return { page, row: { domain: page.domain, line, ...(duplicate && { namesake: name }) } }
    }),
  ties: ({ propositions }) => propositions.map(nameKeyOf),
  files: (rows) => ({
    'propositions.generated.md': listByDomain(
      'Propositions',
      'The named results of every page.',
      rows,
    ),
  }),
  warnings(rows) {
    const names = new Set(rows.flatMap(({ namesake }) => (namesake ? `“${namesake}”` : [])))
    if (names.size === 0) return []
    const listed = [...names].slice(0, MOST_NAMES_LISTED).join(', ')
    const more = names.size > MOST_NAMES_LISTED ? ', and others' : ''
    return [
      `More than one proposition is called ${listed}${more}. The list of propositions marks them.`,
    ]
  },
}

export const sourceImageIndex: FileGenerator<Listed> = {
  name: 'the source-image index',
  rows: (library) =>
    library.pages.filter(isFromSources).flatMap((page) => {
      const places = placesBehind(library, page)
      const line = `${wikilink(page.path, page.title)}: ${places.join(', ')}`
      return places.length > 0 ? { page, row: { domain: page.domain, line } } : []
    }),
  // The original of a source that is not cited is looked for among the vault's files.
  ties: ({ pages, view }) =>
    pages.some((page) => isFromSources(page) && uncitedSources(view, page).length > 0)
      ? [ALWAYS]
      : [],
  files: (rows) => ({
    'source-images.generated.md': listByDomain(
      'Source images',
      'The pages of the originals behind each page.',
      rows,
    ),
  }),
}

function isFromSources({ type }: Note): boolean {
  return type !== 'source' && type !== 'overview'
}

function uncitedSources(view: VaultView, note: Note): string[] {
  const cited = new Set(note.citations.map(({ target }) => sourceOfPath(view, target)))
  return sourcesOf(note).filter((source) => !cited.has(source))
}

/** More than a line starts on one of its own, since it may open with a fence or a table. */
function apart(markdown: string): string {
  return markdown.includes('\n') ? indented(`\n\n${markdown}`) : ` ${markdown}`
}

function placesBehind({ view }: Library, note: Note): string[] {
  const cited = note.citations.map((at) => placeLink(at.target, at, at.label))
  const uncited = uncitedSources(view, note).flatMap((source) => {
    const row = [note.frontmatter.source_refs].flat().find((ref) => refersTo(ref, source)) as
      SourceRef | undefined
    const pages = stringsOf(row?.pages)
    const original = view
      .filesNamed(`${source}.pdf`)
      .find((path) => sourceOfPath(view, path) === source)
    if (pages.length === 0) return escapeMarkdown(`${source} (known only for the whole source)`)
    return pages.map((page) =>
      original
        ? `[[${original}#page=${page}|${source}, page ${page}]]`
        : escapeMarkdown(`${source}, page ${page}`),
    )
  })
  return [...new Set([...cited, ...uncited])]
}
