// Keeps the passages and their words in the cache as the notes and sources are now.
import { setImmediate as breathe } from 'node:timers/promises'
import type { EmbeddingModel } from '../local-models/run.ts'
import type { TextLanguage } from '../markdown/language.ts'
import { placeName } from '../sources/citations.ts'
import { openDocument, revisionOf } from '../sources/document.ts'
import { languageOfSource } from '../sources/language.ts'
import { homePath } from '../sources/original.ts'
import type { SourceRecord } from '../sources/registry.ts'
import { shrink } from '../store/cache.ts'
import { sha256 } from '../store/hash.ts'
import { isPublishedPage } from '../vault/published.ts'
import { searchable, stemmed } from '../vault/search-index.ts'
import type { Vault } from '../vault/vault.ts'
import type { VaultView } from '../vault/view.ts'
import { gistOf } from './gist.ts'
import { passagesOfNote } from './note-passages.ts'
import type { Passage } from './passage.ts'
import { passagesIn } from './source-passages.ts'

/** Raise it whenever passages or their words would come out differently. */
const VERSION = 2
/** Between these, other calls are answered. */
const NOTES_A_COMMIT = 50
/** It is stored four times over, and only has to tell one vault's passages apart. */
const HASH_DIGITS = 20

type Write = () => unknown

const viewsIndexed = new WeakSet<VaultView>()

export function modelFor(language: TextLanguage): EmbeddingModel {
  return language === 'en' ? 'embedding' : 'multilingual'
}

export async function indexSources(vault: Vault, sources: SourceRecord[]): Promise<void> {
  const { cache, layout } = vault
  const isIndexed = cache.prepare('SELECT 1 FROM indexed WHERE owner = ? AND revision = ?')
  const addPlace = cache.prepare('INSERT INTO places VALUES (NULL, ?, ?, ?, ?, ?, ?)')
  const addWords = cache.prepare('INSERT INTO place_words (rowid, heading, body) VALUES (?, ?, ?)')

  for (const record of sources) {
    const [owner, revision] = [`source:${record.id}`, `${VERSION} ${revisionOf(record)}`]
    if (isIndexed.get(owner, revision)) continue

    const document = openDocument(vault, record)
    const language = languageOfSource(document)
    const windows = document.windows.filter(
      ({ matter }) => matter !== 'contents' && matter !== 'index',
    )
    const writes = [startAnew(vault, owner, revision)]
    // A list of references answers no question, though a search may look for a name in it.
    for (const window of windows.filter(({ matter }) => matter !== 'bibliography')) {
      writes.push(addPassages(vault, owner, passagesIn(document, document.blocksOf(window))))
      await breathe()
    }
    const blocks = windows.flatMap((window) => document.blocksOf(window))
    for (const [place, here] of Map.groupBy(blocks, (block) => document.placeOf(block))) {
      const prose = here.map(({ text }) => text).join('\n')
      const headings = here.filter(({ type }) => type === 'heading').map(({ text }) => text)
      const path = homePath(layout, record, here[0]?.file)
      const row = [owner, record.id, place, path, placeName(document, place), shrink(prose)]
      const words = [headings.join('\n'), prose].map((text) => searchable(text, language))
      writes.push(() => addWords.run(addPlace.run(row).lastInsertRowid, words))
      await breathe()
    }
    commit(vault, writes)
  }
}

export async function indexNotes(vault: Vault, view: VaultView): Promise<void> {
  if (viewsIndexed.has(view)) return
  const { cache, layout } = vault
  const stored = cache.prepare<[], [string, string]>(
    "SELECT owner, revision FROM indexed WHERE owner GLOB 'note:*'",
  )
  const left = new Map(stored.raw().all())
  const stale = [...view.notes.values()]
    .filter((note) => isPublishedPage(layout, note))
    .map((note) => ({ note, owner: `note:${note.path}`, revision: `${VERSION} ${note.sha256}` }))
    .filter(({ owner, revision }) => {
      const isCurrent = left.get(owner) === revision
      left.delete(owner)
      return !isCurrent
    })
  const forget = cache.prepare('DELETE FROM indexed WHERE owner = ?')
  commit(
    vault,
    Array.from(left.keys(), (owner) => () => forget.run(owner)),
  )

  for (let at = 0; at < stale.length; at += NOTES_A_COMMIT) {
    const writes = stale.slice(at, at + NOTES_A_COMMIT).flatMap(({ note, owner, revision }) => {
      const parsed = view.parsed(note.path)
      const passages = parsed ? passagesOfNote(note, parsed) : []
      return [startAnew(vault, owner, revision), addPassages(vault, owner, passages)]
    })
    commit(vault, writes)
    await breathe()
  }
  viewsIndexed.add(view)
}

function commit({ cache }: Vault, writes: Write[]): void {
  if (writes.length > 0) cache.transaction(() => writes.forEach((write) => write())).immediate()
}

function startAnew({ cache }: Vault, owner: string, revision: string): Write {
  return () => {
    cache.prepare('DELETE FROM indexed WHERE owner = ?').run(owner)
    cache.prepare('INSERT INTO indexed VALUES (?, ?)').run(owner, revision)
  }
}

/** The slow part is done at once, so that the write holds the lock briefly. */
function addPassages({ cache }: Vault, owner: string, passages: Passage[]): Write {
  const rows = passages.map((passage) => {
    const model = modelFor(passage.language)
    const hash = sha256(`${model}\n${gistOf(passage)}`).slice(0, HASH_DIGITS)
    const source = 'source' in passage ? passage.source : null
    const isRepeat = 'isQuotation' in passage && passage.isQuotation
    const stressed = 'stressed' in passage ? passage.stressed.join('\n') : ''
    return {
      row: { owner, source, model, hash, details: shrink(passage) },
      words: isRepeat
        ? null
        : [passage.heading, passage.text, stressed].map((text) => stemmed(text, passage.language)),
    }
  })
  return () => {
    const add = cache.prepare(`INSERT INTO passages VALUES
      (NULL, :owner, :source, :model, :hash, (SELECT id FROM vectors WHERE hash = :hash), :details)`)
    const addWords = cache.prepare(
      'INSERT INTO passage_words (rowid, heading, body, stressed) VALUES (?, ?, ?, ?)',
    )
    for (const { row, words } of rows) {
      const { lastInsertRowid } = add.run(row)
      if (words) addWords.run(lastInsertRowid, words)
    }
  }
}
