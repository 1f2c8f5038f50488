import { join } from 'node:path'
import type { VaultPath } from '../contract/brands.ts'
import { parseNote, type ParsedNote } from '../markdown/parse.ts'
import { findCopies, type Copy } from './copies.ts'
import type { Layout } from './layout.ts'
import { foldPath, linkNameOf, LinkTargets, type Destination } from './link-targets.ts'
import { NoteCache, type NoteContents, type OnParse } from './note-cache.ts'
import { decode, isHidden, isNotePath, MAX_NOTE_BYTES, readNote, type Note } from './note.ts'
import { hold, Notes } from './notes.ts'
import type { Vault } from './vault.ts'
import { listVault, readPlainFile } from './walk.ts'

export interface ProposedWrite {
  path: VaultPath
  /** Null deletes the file. An original's bytes are never looked at, so they may be left empty. */
  content: Uint8Array | string | null
}

interface Contents {
  files: ReadonlySet<VaultPath>
  notes: Notes
  copies: ReadonlyMap<VaultPath, Copy>
  unread: ReadonlyMap<VaultPath, string>
  proposed: ReadonlyMap<string, Uint8Array | null>
}

const caches = new WeakMap<Vault, NoteCache>()
const linkNames = new WeakMap<Note, Set<string>>()

function cacheOf(vault: Vault): NoteCache {
  if (!caches.has(vault)) caches.set(vault, new NoteCache(vault))
  return caches.get(vault)!
}

/** Tells the cache what was read from notes that have just been written. */
export function expectNotes(vault: Vault, written: NoteContents[]): void {
  cacheOf(vault).expect(written)
}

/** The vault as it is on disk now. `onParse` sees each note that was not in the cache. */
export function readVault(vault: Vault, onParse?: OnParse): VaultView {
  const listing = listVault(vault)
  const held = cacheOf(vault).refresh(listing, onParse)
  const copies = findCopies(vault.layout, new Notes(held))
  for (const path of copies.keys()) held.delete(path)
  const notes = new Notes(held)
  const files = new Set([...listing.files, ...listing.shortcuts])
  return new VaultView(vault, { files, notes, copies, unread: listing.unread, proposed: new Map() })
}

/** A vault's files and notes at one moment, or as they would be after some writes. */
export class VaultView {
  readonly root: string
  readonly layout: Layout
  /** Every file that a link can open. */
  readonly files: Contents['files']
  readonly notes: Contents['notes']
  /** The files that only repeat a note, after a conflict in syncing. They are not among the notes. */
  readonly copies: Contents['copies']
  /** What could not be read, and why. */
  readonly unread: Contents['unread']
  readonly #proposed: Contents['proposed']
  readonly #targets: LinkTargets
  #byAlias: Map<string, VaultPath> | undefined

  constructor({ root, layout }: Pick<Vault, 'root' | 'layout'>, contents: Contents) {
    this.root = root
    this.layout = layout
    this.files = contents.files
    this.notes = contents.notes
    this.copies = contents.copies
    this.unread = contents.unread
    this.#proposed = contents.proposed
    this.#targets = new LinkTargets(contents.files)
  }

  /** The vault as it would be. Nothing is written, and this view stays as it is. */
  with(
    writes: Iterable<ProposedWrite>,
    noteOf = (path: VaultPath, bytes: Uint8Array): Note => readNote(path, bytes).note,
  ): VaultView {
    const files = new Set(this.files)
    const notes = new Map(this.notes.held)
    const copies = new Map(this.copies)
    const unread = new Map(this.unread)
    const proposed = new Map(this.#proposed)

    for (const { path, content } of writes) {
      const bytes = typeof content === 'string' ? Buffer.from(content) : content
      proposed.set(path, bytes)
      for (const known of [files, notes, copies, unread]) known.delete(path)
      if (bytes === null || isHidden(path)) continue

      files.add(path)
      if (!isNotePath(this.layout, path)) continue
      if (bytes.length > MAX_NOTE_BYTES) {
        unread.set(path, `it is larger than ${MAX_NOTE_BYTES / 2 ** 20} MiB`)
        continue
      }
      notes.set(path, hold(noteOf(path, bytes)))
    }
    return new VaultView(this, { files, notes: new Notes(notes), copies, unread, proposed })
  }

  /** Null when the view has no such file. */
  bytes(path: VaultPath): Uint8Array | null {
    const proposed = this.#proposed.get(path)
    if (proposed !== undefined) return proposed
    return this.files.has(path) && !this.unread.has(path)
      ? readPlainFile(join(this.root, path))
      : null
  }

  text(path: VaultPath): string | null {
    const bytes = this.bytes(path)
    return bytes && decode(bytes)
  }

  parsed(path: VaultPath): ParsedNote | null {
    const text = this.text(path)
    return text === null ? null : parseNote(text)
  }

  /** The file that a link in the note at `from` opens. */
  resolve(from: VaultPath, link: Destination): VaultPath | null {
    return this.#targets.resolve(from, link)
  }

  /** The files, in any folder, with the name that this target ends in. */
  filesNamed(target: string): VaultPath[] {
    return this.#targets.named(target)
  }

  /** The note that lists this name among its `aliases`. Obsidian does not follow such a link. */
  aliased(name: string): VaultPath | null {
    this.#byAlias ??= new Map(
      this.notes
        .values()
        .flatMap(({ path, aliases }) => aliases.map((alias) => [foldPath(alias), path] as const)),
    )
    return this.#byAlias.get(foldPath(name)) ?? null
  }

  /** The other files that a note links to, each once, in reading order. */
  linksFrom(path: VaultPath): VaultPath[] {
    const targets = this.notes.get(path)?.links.flatMap((link) => this.resolve(path, link) ?? [])
    return [...new Set(targets)].filter((target) => target !== path)
  }

  /** The notes that link to any of these files. */
  backlinks(...paths: VaultPath[]): Note[] {
    const wanted = new Set(paths)
    return this.notesNaming(paths).filter((note) =>
      this.linksFrom(note.path).some((target) => wanted.has(target)),
    )
  }

  /** The notes with a link that ends in the name of one of these files, wherever it leads. */
  notesNaming(paths: VaultPath[]): Note[] {
    const names = new Set(paths.map(linkNameOf))
    return [...this.notes.values()].filter((note) => !names.isDisjointFrom(linkNamesOf(note)))
  }
}

function linkNamesOf(note: Note): Set<string> {
  const names = linkNames.get(note) ?? new Set(note.links.map(({ target }) => linkNameOf(target)))
  linkNames.set(note, names)
  return names
}
