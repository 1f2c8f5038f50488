import { reviewWithInspector } from '../../review/inspector.ts'
import { reviewWithPdfjs } from '../../review/pdfjs.ts'
import type { ReviewerName } from '../../review/review.ts'
import { reviewsIn, type Batch } from './batch.ts'

const REVIEWERS = { 'pdf-inspector': reviewWithInspector, 'pdf.js': reviewWithPdfjs }

export async function review(request: Batch & { reviewer: ReviewerName }): Promise<void> {
  const { original, cacheFolder, pages, reviewer } = request
  const cache = reviewsIn(cacheFolder, reviewer)
  const missing = cache.missing(pages)
  const isCached = pages.length > 0 && missing.length === 0
  if (!isCached) cache.save(await REVIEWERS[reviewer](original, missing))
}
