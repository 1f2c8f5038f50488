import { basename, join } from 'node:path'
import { getMimeType } from 'hono/utils/mime'
import { hasCode } from '../contract/errors.ts'
import type { Task } from '../contract/events.ts'
import {
  QUOTATION_WARNING,
  type Exported,
  type ExportTarget,
  type SiteData,
  type SitePage,
} from '../contract/study.ts'
import { CitedSources } from '../gate/evidence.ts'
import { applyEdits } from '../markdown/edits.ts'
import { locateFrontmatter } from '../markdown/frontmatter.ts'
import { rangeOf, walk } from '../markdown/nodes.ts'
import { parseNote } from '../markdown/parse.ts'
import { taggedPictures } from '../markdown/tagged-pictures.ts'
import { evidenceFor } from '../sources/evidence/evidence.ts'
import { pageImage, viewerOf } from '../sources/viewing.ts'
import { replaceFile } from '../store/files.ts'
import type { Destination } from '../vault/link-targets.ts'
import { entryOf, isOriginalPath, type Note } from '../vault/note.ts'
import { emptiness, fileAt, refuseToReplace } from './export-target.ts'
import { graphOf } from './graph.ts'
import { Library } from './library.ts'
import { standalonePage } from './standalone.ts'

const PLATE_WIDTH = 1000

const NO_PAGES =
  'There are no pages to export yet. Draft and approve some, or include your own notes.'

/** Writes the site: one file at `out` or, with `images`, a folder that also has the cited pages. */
export async function exportSite(
  library: Library,
  target: ExportTarget & { images: boolean },
  task: Task,
): Promise<Exported> {
  const { view, vault } = library
  const { out, images } = target
  const empty = library.pages.every(({ type }) => type === 'overview')
  const warnings = [...emptiness(empty && NO_PAGES, target), QUOTATION_WARNING]
  const path = images ? join(out, 'index.html') : fileAt(out, 'index.html')
  refuseToReplace(path, 'site', target)

  const included = new Set<string>(library.pages.map(({ path }) => path))
  const pictures: SiteData['pictures'] = {}

  const opens = (note: Note, link: Destination): string | null => {
    const path = view.resolve(note.path, link)
    if (!path || included.has(path)) return path
    const type = getMimeType(path.toLowerCase())
    const bytes =
      type?.startsWith('image/') && !isOriginalPath(vault.layout, path) && view.bytes(path)
    if (bytes) pictures[path] ??= `data:${type};base64,${Buffer.from(bytes).toString('base64')}`
    return bytes ? path : null
  }
  const pages = library.pages.map((note): SitePage => {
    const text = publicText(view.text(note.path) ?? '')
    const tagged = /<img/i.test(text) ? taggedPictures(parseNote(text).tree) : []
    const links = [...tagged, ...note.links].flatMap((link): [string, string][] => {
      const path = opens(note, link)
      return path ? [[link.target, path]] : []
    })
    return { ...entryOf(note), text, links: Object.fromEntries(links) }
  })

  const plates = images ? await writePlates(library, out, task, warnings) : {}
  const title = basename(vault.root)
  const data: SiteData = {
    title,
    pages,
    pictures,
    plates,
    graph: graphOf(library),
    ...library.material,
  }
  replaceFile(path, standalonePage('site', title, data))
  return { path, empty, warnings }
}

/** Properties and comments are for the author, and are not even in the file. */
function publicText(text: string): string {
  const cuts = [{ start: 0, end: locateFrontmatter(text).bodyStart }]
  if (/%%|<!--/.test(text))
    walk(parseNote(text).tree, (node) => void (node.type === 'comment' && cuts.push(rangeOf(node))))
  // The line end keeps a rule at the top from being read as frontmatter.
  return `\n${applyEdits(
    text,
    cuts.map((cut) => ({ ...cut, text: '' })),
  )}`
}

async function writePlates(
  { vault, view, pages }: Library,
  out: string,
  task: Task,
  warnings: string[],
): Promise<SiteData['plates']> {
  const sources = new CitedSources(vault)
  const cited = pages.flatMap(({ path, citations }) =>
    citations.map((citation) => ({ path, citation })),
  )
  const plates: SiteData['plates'] = {}
  const written = new Set<string>()
  for (const [done, { path, citation }] of cited.entries()) {
    task.signal.throwIfAborted()
    task.report({ label: 'Drawing the cited pages', done, total: cited.length })
    const document = sources.cited(view, path, citation)
    if (!document || !(await viewerOf(document.source))) continue
    const { place, quote, id } = citation
    const image = `images/${document.source.id}-${place}.png`
    try {
      if (!written.has(image))
        replaceFile(join(out, image), await pageImage(vault, document.source, place, PLATE_WIDTH))
      written.add(image)
      const { highlights } = await evidenceFor(vault, document, place, quote ?? undefined)
      plates[`${path} ${id}`] = {
        image,
        boxes: highlights.filter(({ page }) => page === place).map(({ bbox }) => bbox),
      }
    } catch (error) {
      if (!hasCode(error, 'PASSWORD_REQUIRED')) throw error
      const warning = `"${document.source.title}" is locked, so the site has none of its pages.`
      if (!warnings.includes(warning)) warnings.push(warning)
    }
  }
  return plates
}
