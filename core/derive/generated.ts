import type { PageEntry } from '../contract/library.ts'
import { escapeMarkdown } from '../markdown/escape.ts'
import type { Library } from './library.ts'

/** The tie of a page whose rows depend on other files too, and so are never kept. */
export const ALWAYS = ''

/** Makes files from the vault's pages alone, so that they can always be made again. */
export interface FileGenerator<Row = unknown> {
  /** For messages: "the concept registry". */
  name: string
  /** What each of these pages adds to the files, as JSON. */
  rows(library: Library): { page: Pick<PageEntry, 'path'>; row: Row }[]
  /** Asked of one page. Pages that share none of these must not change each other's rows. */
  ties?(library: Library): string[]
  /**
   * Each file's text, by its path under StudyKB's folder, which ends in `.generated.<extension>`.
   * Null when there is nothing to say, and the file should not exist.
   */
  files(rows: Row[], vault: Pick<Library, 'view' | 'obsidianUrl'>): Record<string, string | null>
  /** What its reader should know of the pages. */
  warnings?(rows: Row[]): string[]
}

export interface Listed {
  domain: string | null
  line: string
}

/** A generated note that lists lines under each page's domain. Null when there are none. */
export function listByDomain(title: string, lead: string, rows: Listed[]): string | null {
  if (rows.length === 0) return null
  const sections = [...Map.groupBy(rows, ({ domain }) => domain ?? 'Other pages')].map(
    ([domain, own]) =>
      `## ${escapeMarkdown(domain)}\n\n${own.map(({ line }) => `- ${line}\n`).join('')}`,
  )
  return [
    `# ${title}\n`,
    `${lead} StudyKB writes this file again after each change, so edits to it are lost.\n`,
    ...sections,
  ].join('\n')
}

/** Markdown of several lines, kept inside one list item. */
export function indented(markdown: string): string {
  return markdown.replace(/\n(?=.)/g, '\n  ')
}
