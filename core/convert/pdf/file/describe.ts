import type { Original, OutlineEntry } from '../../conversion.ts'
import { bind, type Handle } from '../primary/pdfium.ts'
import { withDocument } from './document.ts'

/** What authoring programs leave in the title field when the author gave none. */
const DEFAULT_TITLES = [
  /^(untitled|unknown|title|document|presentation|slide|folie|dokument|präsentation)[\s\d-]*$/i,
  /^(microsoft \w+ - |powerpoint[ -](pr|演示))/i,
  /\.(docx?|pptx?|odt|rtf|pdf|tex|dvi|e?ps|indd|qxd|html?|txt|md)$/i,
  /^[a-z]:\\/i,
  /^\P{L}*$/u,
]
/** Bookmarks below this are too fine to be chapters, and a damaged file may nest without end. */
const DEEPEST_LEVEL = 12

const countPages = bind<[Handle]>('int FPDF_GetPageCount(H)')
const metadata = bind<[Handle, string, Buffer | null, number]>(
  'ulong FPDF_GetMetaText(H, const char *, void *, ulong)',
)
const firstChild = bind<[Handle, Handle]>('H FPDFBookmark_GetFirstChild(H, H)')
const nextSibling = bind<[Handle, Handle]>('H FPDFBookmark_GetNextSibling(H, H)')
const bookmarkTitle = bind<[Handle, Buffer | null, number]>(
  'ulong FPDFBookmark_GetTitle(H, void *, ulong)',
)
const destinationOf = bind<[Handle, Handle]>('H FPDFBookmark_GetDest(H, H)')
const pageIndexOf = bind<[Handle, Handle]>('int FPDFDest_GetDestPageIndex(H, H)')

export interface Description {
  totalPages: number
  title: string | null
  /** The names of the programs that made it. */
  makers: string
  /** Unset when the file opens without one. */
  password: string | undefined
}

export function describePdf(original: Original): Description {
  return withDocument(original, ({ document, password }) => {
    const totalPages = countPages(document)
    const property = (name: string): string =>
      readLine((...out) => metadata(document, name, ...out))
    const [title, makers] = [property('Title'), `${property('Creator')}\n${property('Producer')}`]
    const isDefault = DEFAULT_TITLES.some((pattern) => pattern.test(title))
    return { totalPages, title: isDefault ? null : title, makers, password }
  })
}

/** The bookmarks, flattened in order. One that leads nowhere takes its first child's page. */
export function readOutline(original: Original): OutlineEntry[] {
  return withDocument(original, ({ document }) => {
    const seen = new Set<Handle>()

    function entriesUnder(parent: Handle, level: number): OutlineEntry[] {
      const entries: OutlineEntry[][] = []
      let bookmark = level > DEEPEST_LEVEL ? 0 : firstChild(document, parent)
      for (; bookmark && !seen.has(bookmark); bookmark = nextSibling(document, bookmark)) {
        seen.add(bookmark)
        const children = entriesUnder(bookmark, level + 1)
        const title = readLine((...out) => bookmarkTitle(bookmark, ...out))
        const page = pageOf(document, bookmark) ?? children[0]?.page
        entries.push(page && title ? [{ title, level, page }] : [], children)
      }
      return entries.flat()
    }
    return entriesUnder(0, 1)
  })
}

function pageOf(document: Handle, bookmark: Handle): number | undefined {
  const destination = destinationOf(document, bookmark)
  const index = destination ? pageIndexOf(document, destination) : -1
  return index >= 0 && index < countPages(document) ? index + 1 : undefined
}

/** Calls a getter of UTF-16 text twice: for its length, then for the text. */
function readLine(getter: (buffer: Buffer | null, capacity: number) => number): string {
  const buffer = Buffer.alloc(getter(null, 0))
  getter(buffer, buffer.length)
  const text = buffer.toString('utf16le').toWellFormed()
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim()
}
