import { setMaxListeners } from 'node:events'
import { join } from 'node:path'
import { hasCode, StudyKbError } from '../../contract/errors.ts'
import { LIMITS } from '../../contract/sources.ts'
import type { Conversion, Converter, ConvertRequest, ReadPage } from '../conversion.ts'
import { recognisePages } from '../ocr/recognise.ts'
import type { Description } from './file/describe.ts'
import { believedTitle } from './file/title.ts'
import { checkWhole } from './file/truncation.ts'
import { Job } from './pipeline/job.ts'
import { Progress } from './pipeline/progress.ts'
import { readText, type TextReading } from './pipeline/read-text.ts'
import { sharedReaders, type Readers } from '../readers/readers.ts'
import { degradedReason, listDisagreements, unreadPage } from './pipeline/report.ts'
import { pdfViewer } from './viewer/viewer.ts'

const VERSION = 5

export const pdfConverter: Converter = {
  format: 'pdf',
  version: VERSION,
  convert: (request) => convertPdf(request, sharedReaders),
  viewer: pdfViewer,
}

export async function convertPdf(request: ConvertRequest, readers: Readers): Promise<Conversion> {
  // When one stage fails, the children that work on the others stop too.
  const ended = new AbortController()
  const signal = AbortSignal.any([request.signal, ended.signal])
  setMaxListeners(0, signal)
  try {
    return await convertBuiltin({ ...request, signal }, readers)
  } finally {
    ended.abort()
  }
}

async function convertBuiltin(request: ConvertRequest, readers: Readers): Promise<Conversion> {
  const { path, name, signal } = request
  const fileBytes = await checkWhole(request)
  const description = await describe(request, readers)
  const { totalPages, password } = description
  checkPageCount(name, totalPages)
  const original = { path, name, password }
  const wanted = wantedPages(request, totalPages)

  const cacheFolder = join(request.cacheFolder, `pdf-${VERSION}`)
  const job = new Job(readers, { original, cacheFolder, fileBytes, totalPages, signal })
  const progress = new Progress(wanted.length, (...count) => request.onProgress(...count))
  const text = await readText(job, wanted, progress, (pages) => request.onPreview(pages))
  const ocr = await recogniseScans(request, job, text, progress)
  progress.reach(wanted.length)

  const pages = mergePages(text, ocr.pages)
  const disagreements = [...listDisagreements(text), ...ocr.disagreements]
  const recognised = new Set(ocr.pages.map(({ page }) => page))
  return {
    title: believedTitle(description, pages) ?? text.title,
    unit: 'page',
    totalPages,
    pages,
    // A heading of a page that had to be recognised was read from its garbled text.
    outline: text.outline.filter(({ page, block }) => !recognised.has(page) || block === undefined),
    disagreements: disagreements.sort((a, b) => a.page - b.page),
    discarded: [...text.discarded, ...ocr.discarded].sort((a, b) => a.page - b.page),
    annotations: text.annotations,
    readers: [
      ...new Set([
        ...[...text.pages, ...ocr.pages].map(({ reader }) => reader),
        ...text.audits.flatMap(({ reviewers }) => reviewers),
      ]),
    ],
    degraded: degradedReason(text),
  }
}

async function describe(
  { path, name, password, signal }: ConvertRequest,
  readers: Readers,
): Promise<Description> {
  try {
    const deadlineMs = readers.deadlineMs(1)
    return await readers.pool.call('describe', { path, name, password }, { deadlineMs, signal })
  } catch (error) {
    if (!hasCode(error, 'CHILD_CRASHED', 'CHILD_TIMED_OUT')) throw error
    const { code, message, details } = error as StudyKbError
    const advice = 'Save a new copy from a PDF viewer, and add that.'
    throw new StudyKbError(code, `${name} cannot be opened. ${message} ${advice}`, details)
  }
}

function checkPageCount(name: string, pages: number): void {
  if (pages === 0) throw new StudyKbError('FILE_EMPTY', `${name} has no pages. Export it again.`)
  if (pages > LIMITS.pages) {
    const message = `${name} has ${pages} pages, and the limit is ${LIMITS.pages}. Split it into volumes.`
    throw new StudyKbError('TOO_LARGE', message)
  }
}

/** A range that runs past the end stops at the last page. */
function wantedPages({ name, pages }: ConvertRequest, totalPages: number): number[] {
  const { first = 1, last = totalPages } = pages ?? {}
  if (first > totalPages) {
    const message = `${name} ends at page ${totalPages}, so it has no page ${first}. Choose pages from 1 to ${totalPages}.`
    throw new StudyKbError('INVALID_INPUT', message)
  }
  return Array.from({ length: Math.min(last, totalPages) - first + 1 }, (_, i) => first + i)
}

async function recogniseScans(
  { language, machine, cacheFolder, signal }: ConvertRequest,
  job: Job,
  { pages: read, scanned, audits }: TextReading,
  progress: Progress,
): ReturnType<typeof recognisePages> {
  const garbled = audits.filter((audit) => audit.garbled).map(({ page }) => page)
  const pages = [...scanned, ...garbled].sort((a, b) => a - b)
  if (pages.length === 0) return { pages: [], disagreements: [], discarded: [] }

  progress.reach(read.length - pages.length)
  const render = (page: number, dpi: number): Promise<Uint8Array> => job.render(page, dpi)
  const onPage = (): void => progress.recognised()
  return recognisePages({ pages, render, language, machine, cacheFolder, signal, onPage })
}

function mergePages({ pages, failures }: TextReading, recognised: ReadPage[]): ReadPage[] {
  const byNumber = new Map(recognised.map((page) => [page.page, page]))
  const merged = pages.map((read) => {
    const scan = byNumber.get(read.page)
    return scan ? { ...scan, label: read.label, size: read.size } : read
  })
  return [...merged, ...failures.map(unreadPage)].sort((a, b) => a.page - b.page)
}
