import { createRequire } from 'node:module'
import type * as Parser from 'htmlparser2'
import type { Annotation } from '../../../contract/margins.ts'
import type { Rect } from '../../page/geometry.ts'
import { bind, type Handle } from '../primary/pdfium.ts'

/** By PDFium's number for the subtype. Links, pop-up windows and form fields are nobody's marks. */
const KINDS: Record<number, Annotation['kind']> = {
  1: 'note',
  3: 'typed',
  // A line, a square, a circle, a polygon and an open polygon.
  ...{ 4: 'drawing', 5: 'drawing', 6: 'drawing', 7: 'drawing', 8: 'drawing' },
  9: 'highlight',
  10: 'underline',
  11: 'underline',
  12: 'strike-out',
  // A stamp, which is how Preview saves a sketch.
  13: 'drawing',
  // A caret, which holds words to insert.
  14: 'note',
  15: 'drawing',
}
const MARKS_TEXT: Annotation['kind'][] = ['highlight', 'underline', 'strike-out']
const HIDDEN_FLAG = 2
/** AutoCAD stores the lettering of a drawing as comments by this author. */
const NOT_A_PERSON = 'AutoCAD SHX Text'

const count = bind<[Handle]>('int FPDFPage_GetAnnotCount(H)')
const open = bind<[Handle, number]>('H FPDFPage_GetAnnot(H, int)')
const close = bind<[Handle], void>('void FPDFPage_CloseAnnot(H)')
const indexOf = bind<[Handle, Handle]>('int FPDFPage_GetAnnotIndex(H, H)')
const subtypeOf = bind<[Handle]>('int FPDFAnnot_GetSubtype(H)')
const flagsOf = bind<[Handle]>('int FPDFAnnot_GetFlags(H)')
const hasKey = bind<[Handle, string]>('int FPDFAnnot_HasKey(H, const char *)')
const linked = bind<[Handle, string]>('H FPDFAnnot_GetLinkedAnnot(H, const char *)')
const rectOf = bind<[Handle, Float32Array]>('int FPDFAnnot_GetRect(H, void *)')
const countQuads = bind<[Handle]>('size_t FPDFAnnot_CountAttachmentPoints(H)')
const quadAt = bind<[Handle, number, Float32Array]>(
  'int FPDFAnnot_GetAttachmentPoints(H, size_t, void *)',
)
const stringValue = bind<[Handle, string, Buffer | null, number]>(
  'ulong FPDFAnnot_GetStringValue(H, const char *, void *, ulong)',
)

/** An annotation as the file has it. */
export interface Stored extends Pick<Annotation, 'kind' | 'comment' | 'author'> {
  /** In PDF's page space. */
  rects: Rect[]
  marksText: boolean
  /** The index of the one that it replies to, or -1. */
  answers: number
}

/** By their index on the page. */
export function storedAnnotations(page: Handle): Map<number, Stored> {
  const stored = new Map<number, Stored>()
  for (let index = 0, total = count(page); index < total; index++) {
    const annotation = open(page, index)
    if (!annotation) continue
    const read = readOne(page, annotation)
    if (read) stored.set(index, read)
    close(annotation)
  }
  return stored
}

function readOne(page: Handle, annotation: Handle): Stored | null {
  const kind = KINDS[subtypeOf(annotation)]
  // One with a state only says that another was ticked off.
  if (!kind || hasKey(annotation, 'State')) return null

  const subject = linked(annotation, 'IRT')
  const answers = subject ? indexOf(page, subject) : -1
  if (subject) close(subject)
  const author = textOf(annotation, 'T') || null
  const comment = textOf(annotation, 'Contents') || plainText(textOf(annotation, 'RC'))
  if (author === NOT_A_PERSON || (answers < 0 && flagsOf(annotation) & HIDDEN_FLAG)) return null

  const marksText = MARKS_TEXT.includes(kind)
  return { kind, comment, author, answers, marksText, rects: rectsOf(annotation, marksText) }
}

function rectsOf(annotation: Handle, marksText: boolean): Rect[] {
  const points = new Float32Array(new ArrayBuffer(32))
  const around = (length: number): Rect => {
    const [xs, ys] = [0, 1].map((axis) =>
      points.slice(0, length).filter((_, at) => at % 2 === axis),
    )
    return {
      x0: Math.min(...xs!),
      y0: Math.min(...ys!),
      x1: Math.max(...xs!),
      y1: Math.max(...ys!),
    }
  }
  const quads = Array.from({ length: marksText ? Number(countQuads(annotation)) : 0 }, (_, at) => {
    quadAt(annotation, at, points)
    return around(8)
  })
  if (quads.length > 0) return quads
  rectOf(annotation, points)
  return [around(4)]
}

function textOf(annotation: Handle, key: string): string {
  const buffer = Buffer.alloc(stringValue(annotation, key, null, 0))
  stringValue(annotation, key, buffer, buffer.length)
  const text = buffer.toString('utf16le').toWellFormed().replace(/\r\n?/g, '\n')
  return text.replace(/[^\P{Cc}\n]/gu, ' ').trim()
}

function plainText(richText: string): string {
  if (richText === '') return ''
  // Few files need it, and it is slow to load.
  const { DomUtils, parseDocument } = createRequire(import.meta.url)('htmlparser2') as typeof Parser
  const lines = richText.replace(/<\/p>|<br\s*\/?>/g, '\n')
  return DomUtils.textContent(parseDocument(lines, { xmlMode: true })).trim()
}
