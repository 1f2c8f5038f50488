import { auditPage, type AuditSubject, type PageAudit } from '../../audit/audit-page.ts'
import type { ReviewerName } from '../../review/review.ts'
import { drawingsIn, reviewsIn, type Batch } from './batch.ts'

export function audit(
  request: Batch & { subjects: string[]; reviewers: ReviewerName[] },
): PageAudit[] {
  const { cacheFolder, pages, subjects, reviewers } = request
  const reviews = Map.groupBy(
    reviewers.flatMap((reviewer) => reviewsIn(cacheFolder, reviewer).load(pages)),
    ({ page }) => page,
  )
  const drawings = drawingsIn(cacheFolder).load(pages)
  return subjects.map((json, at) =>
    auditPage(JSON.parse(json) as AuditSubject, drawings[at]!, reviews.get(pages[at]!) ?? []),
  )
}
