import { join } from 'node:path'
import { getMimeType } from 'hono/utils/mime'
import { claimingOf, claimsOfPages } from '../../claims/checker.ts'
import { toVaultPath, type VaultPath } from '../../contract/brands.ts'
import { StudyKbError } from '../../contract/errors.ts'
import type { libraryOperations, LibraryPage } from '../../contract/library.ts'
import { lintNote, lintVault } from '../../gate/lint.ts'
import { inOrder } from '../../gate/run.ts'
import { taggedPictures } from '../../markdown/tagged-pictures.ts'
import { isBookkeeping } from '../../proposals/showing/describe.ts'
import { protectionOfNote } from '../../proposals/applying/protection.ts'
import { installedModels } from '../../search/embedding.ts'
import { relatedTo } from '../../search/related.ts'
import { publishedScope } from '../../search/scope.ts'
import { scopeOfSearch, search } from '../../search/search.ts'
import { housekeepingOf } from '../../vault/layout.ts'
import { entryOf, readNote } from '../../vault/note.ts'
import { recentView } from '../../vault/recent-view.ts'
import { sheetOf, taughtBy } from '../../vault/sheets.ts'
import { parseNote } from '../../markdown/parse.ts'
import { picturesAt } from '../../sources/pictures.ts'
import type { Vault } from '../../vault/vault.ts'
import type { Handlers } from '../context.ts'
import { catchUp } from '../indexing.ts'

export const libraryHandlers: Handlers<typeof libraryOperations> = {
  'library.list': (_, { vault }) => {
    const view = recentView(vault)
    const notes = [...view.notes.values()]
    return {
      pages: notes.map(entryOf),
      housekeeping: housekeepingOf(vault.layout).filter((path) => view.notes.has(path)),
      topics: notes
        .filter(({ type }) => type === 'topic')
        .map((note) => ({
          path: note.path,
          concepts: taughtBy(view, note),
          sheet: sheetOf(note),
        })),
    }
  },

  'library.page': ({ path }, { vault, caller }) => {
    const page = libraryPage(vault, toVaultPath(path))
    return caller.role === 'owner' ? page : { ...page, obsidian_url: null }
  },

  'library.image': async ({ path }, { vault }) => {
    const media_type = getMimeType(path.toLowerCase())
    const bytes = media_type?.startsWith('image/') && recentView(vault).bytes(toVaultPath(path))
    if (bytes && media_type) return { bytes, media_type }
    // A draft, or a note in the Inbox, may embed a picture that is not in the vault yet.
    const [picture] = (await picturesAt(vault, [path])).values()
    if (picture && media_type) return { bytes: picture, media_type }
    throw new StudyKbError('NOT_FOUND', `The vault has no picture ${path}.`)
  },

  'library.search': async (request, context) => {
    const { vault, task } = context
    const view = recentView(vault)
    const scope = scopeOfSearch(vault, view, request)
    // A note's words are indexed as it is read, so only its meaning needs its passages.
    await catchUp(context, view, { ...scope, hasNotes: installedModels().length > 0 })
    return { results: await search(vault, view, request, scope, task.signal) }
  },

  'library.lint': async ({ claims }, { vault, task }) => {
    const findings = lintVault(vault)
    if (!claims) return { findings }
    const view = recentView(vault)
    const pages = [...view.notes.values()]
      .filter(({ citations }) => citations.length > 0)
      .map(({ path }) => ({ path, read: () => claimingOf(parseNote(view.text(path) ?? '')) }))
    const { counts, needs_model, failure, ...found } = await claimsOfPages(vault, view, pages, task)
    return {
      findings: inOrder([...findings, ...found.findings]),
      claims: { counts, needs_model, failure },
    }
  },

  'library.related': async ({ path }, context) => {
    const { vault } = context
    const view = recentView(vault)
    const note = view.notes.get(toVaultPath(path))
    if (!note || installedModels().length === 0) return { results: [] }
    const scope = publishedScope(vault, view)
    await catchUp(context, view, scope)
    return { results: relatedTo(vault, view, scope, note) }
  },
}

function libraryPage(vault: Vault, path: VaultPath): LibraryPage {
  const view = recentView(vault)
  const bytes = (view.notes.has(path) || view.copies.has(path)) && view.bytes(path)
  if (!bytes) throw new StudyKbError('NOT_FOUND', `There is no page ${path}.`)
  // Read from these bytes, since an edit is pinned to the hash of the text that was shown.
  const { note, parsed } = readNote(path, bytes)
  return {
    ...entryOf(note),
    text: parsed.text,
    sha256: note.sha256,
    protection: protectionOfNote(vault, view, note),
    copy_of: view.copies.get(path)?.of ?? null,
    links: Object.fromEntries(
      [...taggedPictures(parsed.tree), ...note.links].map((link) => [
        link.target,
        view.resolve(path, link),
      ]),
    ),
    backlinks: view
      .backlinks(path)
      .filter((other) => !isBookkeeping(vault.layout, other.path))
      .map(entryOf),
    outlinks: view
      .linksFrom(path)
      .flatMap((other) => view.notes.get(other) ?? [])
      .map(entryOf),
    findings: lintNote(vault, view, note),
    obsidian_url: `obsidian://open?path=${encodeURIComponent(join(vault.root, path))}`,
  }
}
