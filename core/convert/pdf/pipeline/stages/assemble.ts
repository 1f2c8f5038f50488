import type { Annotation } from '../../../../contract/margins.ts'
import type { Discarded, OutlineEntry } from '../../../conversion.ts'
import { assembleDocument } from '../../../page/assemble.ts'
import { isScanned } from '../../../page/reading.ts'
import type { AuditSubject } from '../../audit/audit-page.ts'
import { setAsideByPage } from '../../audit/words.ts'
import { readingsIn, type Batch } from './batch.ts'

export interface Assembly {
  /** An `AuditSubject` a page, as JSON, so that the parent can parse a book a little at a time. */
  subjects: Map<number, string>
  /** The pages that have no text to audit, and need OCR. */
  scanned: number[]
  discarded: Discarded[]
  annotations: Annotation[]
  outline: OutlineEntry[]
  title: string | null
}

export function assemble(request: Batch & { outline: OutlineEntry[] }): Assembly {
  const readings = readingsIn(request.cacheFolder).load(request.pages)
  const { pages, ...document } = assembleDocument(readings, request.outline)
  const setAside = setAsideByPage(document.discarded)

  const subjects = pages.map((page, index): [number, string] => {
    const { unexplained } = readings[index]!
    const subject: AuditSubject = { page, setAside: setAside.get(page.page) ?? [], unexplained }
    return [page.page, JSON.stringify(subject)]
  })
  const scanned = readings.filter(isScanned).map(({ page }) => page)
  const annotations = readings.flatMap(({ page, annotations = [] }) =>
    annotations.map((each) => ({ page, ...each })),
  )
  return { ...document, scanned, annotations, subjects: new Map(subjects) }
}
