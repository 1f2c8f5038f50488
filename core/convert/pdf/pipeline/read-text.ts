import { setImmediate as nextTurn } from 'node:timers/promises'
import type { OutlineEntry, ReadPage } from '../../conversion.ts'
import type { AuditSubject, PageAudit } from '../audit/audit-page.ts'
import type { PageFailure } from './batches.ts'
import type { Job } from './job.ts'
import type { Progress } from './progress.ts'
import type { Assembly } from './stages/assemble.ts'

const PREVIEW_PAGES = 12
/** So many pages are parsed in one turn of the event loop, which may be the app's. */
const PAGES_A_TURN = 50

/** All that the file's own text gives: everything but OCR. */
export interface TextReading extends Omit<Assembly, 'subjects'> {
  pages: ReadPage[]
  audits: PageAudit[]
  /** The pages that the primary reader failed on, which are not in `pages`. */
  failures: PageFailure[]
  reviewFailures: PageFailure[]
}

export async function readText(
  job: Job,
  wanted: number[],
  progress: Progress,
  onPreview: (pages: ReadPage[]) => void,
): Promise<TextReading> {
  const scanned = new Set<number>()
  const onRead = (pages: number[], needOcr: number[]): void => {
    for (const page of needOcr) scanned.add(page)
    progress.read(pages.length - needOcr.length)
  }
  const readFirst = async (pages: number[]): Promise<PageFailure[]> => {
    const failures = await job.read(pages, onRead)
    onPreview(await parsePages(await job.assemble(pages, [])))
    return failures
  }
  const readRest = (): Promise<[PageFailure[], OutlineEntry[]]> =>
    Promise.all([job.read(wanted.slice(PREVIEW_PAGES), onRead), job.outline()])

  const early = job.reviewedEarly(wanted)
  const preview = readFirst(wanted.slice(0, PREVIEW_PAGES))
  const [firstFailures, earlyFailures, [laterFailures, outline]] = await Promise.all([
    preview,
    job.reviewWithInspector(early),
    // While the reviewer keeps a child, the first pages would have to wait for the other.
    early.length > 0 ? preview.then(readRest) : readRest(),
  ])

  job.freeMemory()
  const hasText = (page: number): boolean => !scanned.has(page)
  const [assembly, lateFailures] = await Promise.all([
    job.assemble(wanted, outline),
    job.reviewWithInspector(wanted.slice(early.length).filter(hasText)),
  ])
  const reviewFailures = [...earlyFailures.filter(({ page }) => hasText(page)), ...lateFailures]

  job.freeMemory()
  const [audits, pages] = await Promise.all([
    auditPages(job, assembly, progress),
    parsePages(assembly),
  ])
  job.freeMemory()
  markDoubts(pages, audits)
  const { discarded, annotations, title } = assembly
  return {
    pages,
    discarded,
    annotations,
    title,
    outline: assembly.outline,
    scanned: assembly.scanned,
    audits,
    failures: [...firstFailures, ...laterFailures],
    reviewFailures,
  }
}

/** pdf.js is several times slower, so it reads only the pages that pdf-inspector leaves unsettled. */
async function auditPages(job: Job, assembly: Assembly, progress: Progress): Promise<PageAudit[]> {
  const scanned = new Set(assembly.scanned)
  const pages = [...assembly.subjects.keys()].filter((page) => !scanned.has(page))
  const first = await job.audit(assembly, pages, ['pdf-inspector'], ({ length }) =>
    progress.audited(length),
  )

  const unsettled = first.filter((audit) => audit.wantsAnotherReader).map(({ page }) => page)
  await job.reviewWithPdfjs(unsettled)
  const second = await job.audit(assembly, unsettled, ['pdf-inspector', 'pdf.js'])
  return [...new Map([...first, ...second].map((audit) => [audit.page, audit])).values()]
}

function markDoubts(pages: ReadPage[], audits: PageAudit[]): void {
  const byNumber = new Map(pages.map((page) => [page.page, page]))
  for (const { page, doubts } of audits.filter(({ doubts }) => doubts.length > 0)) {
    const read = byNumber.get(page)!
    for (const { block, mark } of doubts) (read.blocks[block]!.marks ??= []).push(mark)
    read.risks = [...new Set([...read.risks, 'doubtful-text' as const])]
  }
}

async function parsePages({ subjects }: Assembly): Promise<ReadPage[]> {
  const pages: ReadPage[] = []
  for (const json of subjects.values()) {
    if (pages.push((JSON.parse(json) as AuditSubject).page) % PAGES_A_TURN === 0) await nextTurn()
  }
  return pages
}
