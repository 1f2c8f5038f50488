import { symbolsOf } from '../convert/maths/check/typeset.ts'
import { shrink } from '../store/cache.ts'
import type { Db } from '../store/database.ts'
import { withoutMd } from '../markdown/rewrite-links.ts'
import { stringsOf } from '../markdown/frontmatter.ts'
import type { ParsedNote } from '../markdown/parse.ts'
import { proseOf } from '../markdown/prose.ts'
import type { Layout } from './layout.ts'
import { fileNameOf, sourcesOf, type Note } from './note.ts'
import { stemOf } from './stems.ts'
import { languageOfText, type TextLanguage } from '../markdown/language.ts'
import { wordsOf } from '../markdown/words.ts'

const FORMULA = /\$\$([^$]+)\$\$|\$([^$\n]+)\$/g
const LANGUAGE_SAMPLE = 1000
const QUICKLY_PARSED_BYTES = 8 * 1024

export function spaced(text: string): string {
  return wordsOf(text).join(' ')
}

/** A text's words, and then the symbols of its formulas, so that `σ²` finds `$\sigma^2$`. */
function wordsAndSymbols(text: string): string[] {
  const symbols = Array.from(text.matchAll(FORMULA), ([, display, inline]) =>
    symbolsOf(display ?? inline!),
  )
  return wordsOf([text, ...symbols].join('\n'))
}

export function stemmed(text: string, language: TextLanguage): string {
  return wordsAndSymbols(text)
    .map((word) => stemOf(word, language))
    .join(' ')
}

/** Its words as they are, for phrases and the starts of words, and then the stems that differ. */
export function searchable(text: string, language: TextLanguage): string {
  const words = wordsAndSymbols(text)
  const stems = words.map((word) => stemOf(word, language)).filter((stem, at) => stem !== words[at])
  return [...words, ...stems].join(' ')
}

/** What makes a note searchable. */
export interface SearchWords {
  names: string
  /** Of its title, its other names and its body. */
  columns: string[]
  /** Only of a note that is too long to parse again for a snippet. */
  prose: string | null
}

export function searchWordsOf(note: Note, parsed: ParsedNote, layout: Layout): SearchWords {
  const prose = proseOf(parsed.tree)
  const title = spaced(note.title)
  const aliases = [...note.aliases, withoutMd(fileNameOf(note.path))].map(spaced)
  const others = aliases.filter((alias) => alias !== title).join(' ')
  const body = [prose, ...stringsOf(note.frontmatter.tags)].join('\n')
  // These name every page, which is itself found by its stems, and each change writes them again.
  const namesAll = note.path === layout.index || note.path === layout.log
  const language = namesAll ? 'other' : (languageOfText(prose.slice(0, LANGUAGE_SAMPLE)) ?? 'en')
  return {
    names: `|${[title, ...aliases].join('|')}|`,
    columns: [title, others, body].map((text) => searchable(text, language)),
    prose: Buffer.byteLength(parsed.text) > QUICKLY_PARSED_BYTES ? prose : null,
  }
}

/** Gives a function that makes a stored note searchable. Deleting its row undoes that. */
export function searchIndexer(db: Db): (id: number, note: Note, words: SearchWords) => void {
  const addLabels = db.prepare('INSERT INTO note_labels VALUES (?, ?, ?, ?, ?)')
  const addProse = db.prepare('INSERT INTO note_prose VALUES (?, ?)')
  const addWords = db.prepare(
    'INSERT INTO note_words (rowid, title, aliases, body) VALUES (?, ?, ?, ?)',
  )

  return (id, note, { names, columns, prose }) => {
    addLabels.run(id, note.type, note.domain, JSON.stringify(sourcesOf(note)), names)
    if (prose !== null) addProse.run(id, shrink(prose))
    addWords.run(id, ...columns)
  }
}
