import { isUtf8 } from 'node:buffer'
import type { Sha256, VaultPath } from '../../contract/brands.ts'
import type { Finding } from '../../contract/findings.ts'
import { parseNote, type ParsedNote } from '../../markdown/parse.ts'
import type { BlobBatch } from '../../transaction/blobs.ts'
import { confine } from '../../transaction/paths.ts'
import { changesFile, writeOf, type Write } from '../../transaction/plan.ts'
import { hashRegular, readRegular } from '../../transaction/regular-file.ts'
import { LinkTargets } from '../../vault/link-targets.ts'
import { decode, isNotePath, MAX_NOTE_BYTES } from '../../vault/note.ts'
import type { Vault } from '../../vault/vault.ts'
import type { VaultView } from '../../vault/view.ts'
import { describeFile, isBookkeeping } from '../showing/describe.ts'
import type { Conflict } from '../merge/page.ts'
import type { ReviewedWrite, WriteDetails } from '../store/writes.ts'

interface DraftFile {
  before: Sha256 | null
  after: Sha256 | null
  /** Among the writes even when its bytes stay the same. */
  pinned: boolean
  details: Partial<WriteDetails>
  parsed?: ParsedNote | null
}

/** A page that a proposal is about, and how it would read. Null once it is deleted. */
export interface DraftPage extends Write {
  moved_from: VaultPath | null
  note: ParsedNote | null
}

/** A proposal's writes while they are worked out. Each file is read once, and pinned to that reading. */
export class Draft {
  readonly vault: Vault
  /** The vault without the proposal. */
  readonly view: VaultView
  readonly blobs: BlobBatch
  readonly findings: Finding[] = []
  readonly #files = new Map<VaultPath, DraftFile>()

  constructor(vault: Vault, view: VaultView, blobs: BlobBatch) {
    this.vault = vault
    this.view = view
    this.blobs = blobs
  }

  /** Brings in a file that is only ever created or deleted whole, and may be too large to read. */
  async openByHash(path: VaultPath): Promise<void> {
    if (!this.#files.has(path)) this.#add(path, await hashRegular(confine(this.vault.root, path)))
  }

  #open(path: VaultPath): DraftFile {
    const known = this.#files.get(path)
    if (known) return known
    const bytes = readRegular(confine(this.vault.root, path))
    return this.#add(path, bytes && this.blobs.borrow(bytes))
  }

  #add(path: VaultPath, hash: Sha256 | null): DraftFile {
    const file: DraftFile = { before: hash, after: hash, pinned: false, details: {} }
    this.#files.set(path, file)
    return file
  }

  has(path: VaultPath): boolean {
    return this.#files.has(path)
  }

  /** Whether the vault would have the file. Unlike the others, it does not bring the file in. */
  exists(path: VaultPath): boolean {
    const file = this.#files.get(path)
    return file ? file.after !== null : this.view.files.has(path)
  }

  /** The file's hash as things stand in the draft. */
  hash(path: VaultPath): Sha256 | null {
    return this.#open(path).after
  }

  originOf(path: VaultPath): WriteDetails['origin'] | undefined {
    return this.#files.get(path)?.details.origin
  }

  /** Null when the file is absent, or is not UTF-8 and so could not be written back as it was. */
  text(path: VaultPath): string | null {
    return this.textOf(this.hash(path))
  }

  textOf(hash: Sha256 | null): string | null {
    const bytes = hash && this.blobs.read(hash)
    return bytes && isUtf8(bytes) ? decode(bytes) : null
  }

  parsed(path: VaultPath): ParsedNote | null {
    const file = this.#open(path)
    if (file.parsed === undefined) {
      const text = isNotePath(this.vault.layout, path) ? this.text(path) : null
      file.parsed = text === null || text.length > MAX_NOTE_BYTES ? null : parseNote(text)
    }
    return file.parsed
  }

  /** The notes that it has parsed, as they would be. */
  parses(): ParsedNote[] {
    return [...this.#files.values()].flatMap(({ parsed }) => parsed ?? [])
  }

  set(path: VaultPath, hash: Sha256 | null, details: Partial<WriteDetails> = {}): void {
    const file = this.#open(path)
    if (hash !== file.after) delete file.parsed
    file.after = hash
    file.details = { ...file.details, ...details }
  }

  /** Tells the reviewer more of a file, if the proposal has met it. */
  describe(path: VaultPath, details: Partial<WriteDetails>): void {
    if (this.has(path)) this.set(path, this.hash(path), details)
  }

  write(path: VaultPath, text: string, details: Partial<WriteDetails> = {}): void {
    this.set(path, this.blobs.add(text), details)
  }

  /** Core's own upkeep of a file, which needs no consent unless the author changes it too. */
  keepBook(path: VaultPath, text: string): void {
    const { before, after, details } = this.#open(path)
    const isAuthors = before !== after && details.origin !== 'restored'
    this.write(path, text, isAuthors ? {} : { origin: 'bookkeeping' })
  }

  /** Takes back whatever was to happen to a file. */
  revert(path: VaultPath): void {
    this.set(path, this.#open(path).before)
  }

  pin(path: VaultPath): void {
    const file = this.#open(path)
    file.pinned = file.after !== null
    if (file.after !== null && file.after === file.before) {
      this.set(path, this.blobs.add(this.blobs.read(file.after)), { origin: 'bookkeeping' })
    }
  }

  conflict(path: VaultPath, { line, message }: Conflict): void {
    const remedy = 'Nothing is lost. If the change is still wanted there, make it by hand.'
    this.findings.push({
      code: 'merge-conflict',
      severity: 'warning',
      path,
      line,
      column: 1,
      message,
      remedy,
    })
  }

  /** The files that it has met so far, changed or not. */
  files(): Write[] {
    return [...this.#files].map(([path, { before, after }]) => writeOf(path, before, after))
  }

  /** Those of them that are pages, which the books must account for. */
  pages(): DraftPage[] {
    const { layout } = this.vault
    return this.files()
      .filter(({ path }) => isNotePath(layout, path) && !isBookkeeping(layout, path))
      .map((write) => {
        const moved_from = this.#open(write.path).details.moved_from ?? null
        return { ...write, moved_from, note: this.parsed(write.path) }
      })
  }

  /** Resolves links among the files that the vault would have. */
  targets(): LinkTargets {
    const files = new Set(this.view.files)
    for (const [path, { after }] of this.#files) {
      if (after === null) files.delete(path)
      else files.add(path)
    }
    return new LinkTargets(files)
  }

  writes(): ReviewedWrite[] {
    return this.files()
      .filter((write) => changesFile(write) || this.#open(write.path).pinned)
      .map((write) => {
        const { path } = write
        const written = isBookkeeping(this.vault.layout, path) ? null : this.parsed(path)
        const fields = written?.frontmatter.data ?? this.view.notes.get(path)?.frontmatter ?? {}
        return { ...write, ...describeFile(this.vault, path, fields), ...this.#open(path).details }
      })
  }
}
