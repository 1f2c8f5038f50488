import { hasCode, StudyKbError } from '../../../contract/errors.ts'
import type { Original, OutlineEntry } from '../../conversion.ts'
import type { PageAudit } from '../audit/audit-page.ts'
import type { ReviewerName } from '../review/review.ts'
import { planBatches, runBatches, taperBatches, type PageFailure } from './batches.ts'
import type { Assembly } from './stages/assemble.ts'
import type { Batch } from './stages/batch.ts'
import type { Methods } from '../../readers/reader.child.ts'
import { workersFor, type Readers } from '../../readers/readers.ts'

/** Each call opens the file again, which costs pdf-inspector as much as 130 pages of a long book. */
const LARGEST_BATCH = { primary: 200, 'pdf-inspector': 750, 'pdf.js': 200, audit: 200 }
/** Scanned pages are large and slow to draw, so the primary reader takes fewer at a time. */
const LARGEST_BATCH_BYTES = 4 * 2 ** 20
/** Scans are too heavy for so many to fit in that. */
const LIGHT_PAGES = 100

/** More would take more memory than they save time. */
const MOST_REVIEWERS = 2
/** pdf.js reads so many pages in the time that a second child takes to load it and open the file. */
const FEW_FOR_PDFJS = 50
/** pdf-inspector reads this share of a book in the time that the whole takes to assemble. */
const LATE_SHARE = 1 / 8
/** A shorter book leaves too little behind in a child to pay for starting another. */
const LONG_BOOK_PAGES = 500

/** The pool, or one of its children. */
type Children = Pick<Readers['pool'], 'call'>

export interface JobSettings {
  original: Original
  cacheFolder: string
  fileBytes: number
  totalPages: number
  signal: AbortSignal
}

/** The stages of one conversion, each spread over the pool's children. */
export class Job {
  readonly #readers: Readers
  readonly #settings: JobSettings
  readonly #workers: number
  readonly #largestRead: number
  readonly #isLong: boolean

  constructor(readers: Readers, settings: JobSettings) {
    this.#readers = readers
    this.#settings = settings
    this.#workers = workersFor(readers, settings.fileBytes)
    const byWeight = Math.ceil((LARGEST_BATCH_BYTES * settings.totalPages) / settings.fileBytes)
    this.#largestRead = Math.min(LARGEST_BATCH.primary, byWeight)
    this.#isLong = settings.totalPages > LONG_BOOK_PAGES
  }

  /** A book whose bookmarks cannot be read is divided by its headings instead. */
  async outline(): Promise<OutlineEntry[]> {
    const { original, totalPages, signal } = this.#settings
    try {
      return await this.#call('outline', original, totalPages)
    } catch {
      signal.throwIfAborted()
      return []
    }
  }

  /** The primary reading. `onRead` hears of the pages that are done, and which of them need OCR. */
  async read(
    pages: number[],
    onRead: (pages: number[], scanned: number[]) => void,
  ): Promise<PageFailure[]> {
    const { original, signal } = this.#settings
    try {
      const workers = this.#workers
      const batches = taperBatches(pages, workers, this.#largestRead)
      return await runBatches(batches, { workers, signal }, async (batch) => {
        onRead(batch, await this.#call('read', this.#batch(batch), batch.length))
      })
    } catch (error) {
      signal.throwIfAborted()
      if (hasCode(error, 'IO_ERROR')) throw error
      const message = `${original.name} is damaged: ${(error as Error).message} Save a new copy from a PDF viewer, or download it again.`
      throw new StudyKbError('FILE_DAMAGED', message)
    }
  }

  /**
   * The pages that the second reader takes beside the first, though they may prove to be scans.
   * The rest it takes beside the assembly, which keeps only one core busy.
   */
  reviewedEarly(pages: number[]): number[] {
    const mayBeScanned = this.#largestRead < LIGHT_PAGES
    if (mayBeScanned || this.#workers === 1) return []
    const needsSeveralCalls = pages.length > LARGEST_BATCH['pdf-inspector']
    return needsSeveralCalls ? pages.slice(0, -pages.length * LATE_SHARE) : pages
  }

  /** One child does it all, since pdf-inspector holds the whole parsed file. */
  async reviewWithInspector(pages: number[]): Promise<PageFailure[]> {
    if (pages.length === 0) return []
    return this.#readers.pool.withChild(this.#settings.signal, (child) =>
      this.#review('pdf-inspector', pages, 1, child, () => {
        if (this.#isLong) child.stop()
      }),
    )
  }

  reviewWithPdfjs(pages: number[]): Promise<PageFailure[]> {
    const workers = pages.length > FEW_FOR_PDFJS ? MOST_REVIEWERS : 1
    return this.#review('pdf.js', pages, workers, this.#readers.pool)
  }

  assemble(pages: number[], outline: OutlineEntry[]): Promise<Assembly> {
    return this.#call('assemble', { ...this.#batch(pages), outline }, pages.length)
  }

  /** Leaves out any page that the audit itself fails on. */
  async audit(
    assembly: Assembly,
    pages: number[],
    reviewers: ReviewerName[],
    onAudited?: (pages: number[]) => void,
  ): Promise<PageAudit[]> {
    const audits: PageAudit[] = []
    await this.#inBatches(pages, LARGEST_BATCH.audit, MOST_REVIEWERS, async (batch) => {
      const subjects = batch.map((page) => assembly.subjects.get(page)!)
      const request = { ...this.#batch(batch), subjects, reviewers }
      audits.push(...(await this.#call('audit', request, batch.length)))
      onAudited?.(batch)
    })
    return audits.sort((a, b) => a.page - b.page)
  }

  render(page: number, dpi: number): Promise<Uint8Array> {
    return this.#call('render', { original: this.#settings.original, page, dpi }, 1)
  }

  /** The engines never give memory back, so between stages the children are replaced. */
  freeMemory(): void {
    if (this.#isLong) this.#readers.pool.stopIdle()
  }

  /** A reviewer that cannot open the file leaves its pages unreviewed, which the audit notices. */
  async #review(
    reviewer: ReviewerName,
    pages: number[],
    workers: number,
    children: Children,
    afterBatch?: () => void,
  ): Promise<PageFailure[]> {
    try {
      return await this.#inBatches(pages, LARGEST_BATCH[reviewer], workers, (batch) =>
        this.#call('review', { ...this.#batch(batch), reviewer }, batch.length, children).then(
          afterBatch,
        ),
      )
    } catch (error) {
      this.#settings.signal.throwIfAborted()
      if (hasCode(error, 'IO_ERROR')) throw error
      return []
    }
  }

  #batch(pages: number[]): Batch {
    const { original, cacheFolder } = this.#settings
    return { original, cacheFolder, pages }
  }

  #inBatches(
    pages: number[],
    largest: number,
    mostWorkers: number,
    work: (batch: number[]) => Promise<void>,
  ): Promise<PageFailure[]> {
    const [workers, { signal }] = [Math.min(mostWorkers, this.#workers), this.#settings]
    return runBatches(planBatches(pages, workers, largest), { workers, signal }, work)
  }

  #call<Name extends keyof Methods>(
    method: Name,
    input: Parameters<Methods[Name]>[0],
    pages: number,
    children: Children = this.#readers.pool,
  ): Promise<Awaited<ReturnType<Methods[Name]>>> {
    const deadlineMs = this.#readers.deadlineMs(pages)
    return children.call(method, input, { deadlineMs, signal: this.#settings.signal })
  }
}
