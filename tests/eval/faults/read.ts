import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { readerMethods } from '../../../core/convert/pdf/pipeline/reader.ts'
import { drawingsIn } from '../../../core/convert/pdf/pipeline/stages/batch.ts'
import { reviewWithInspector } from '../../../core/convert/pdf/review/inspector.ts'
import { reviewWithPdfjs } from '../../../core/convert/pdf/review/pdfjs.ts'

/** What the audit is given for up to `most` pages from the middle of a file. */
export async function readMiddle(path: string, most: number) {
  const original = { path, name: basename(path) }
  const { totalPages } = await readerMethods.describe(original)
  const count = Math.min(most, totalPages)
  const first = Math.floor((totalPages - count) / 2) + 1
  const pages = Array.from({ length: count }, (_, at) => first + at)

  const cacheFolder = mkdtempSync(join(tmpdir(), 'studykb-eval-'))
  try {
    const batch = { original, cacheFolder, pages }
    const scanned = await readerMethods.read(batch)
    const { subjects } = await readerMethods.assemble({ ...batch, outline: [] })
    const drawings = drawingsIn(cacheFolder).load(pages)
    const reviews = [
      await reviewWithInspector(original, pages),
      await reviewWithPdfjs(original, pages),
    ]
    return pages.map((page, at) => ({
      path,
      isScanned: scanned.includes(page),
      subject: JSON.parse(subjects.get(page)),
      drawing: drawings[at],
      reviews: reviews.map((each) => each[at]),
    }))
  } finally {
    rmSync(cacheFolder, { recursive: true, force: true })
  }
}
