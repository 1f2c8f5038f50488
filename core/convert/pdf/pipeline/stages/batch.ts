import { join } from 'node:path'
import type { Original } from '../../../conversion.ts'
import type { PageReading } from '../../../page/reading.ts'
import type { Drawing } from '../../primary/drawing.ts'
import type { Review, ReviewerName } from '../../review/review.ts'
import { PageCache } from '../page-cache.ts'

export interface Batch {
  original: Original
  /** Holds a folder for each stage. */
  cacheFolder: string
  pages: number[]
}

export function readingsIn(cacheFolder: string): PageCache<PageReading> {
  return new PageCache(join(cacheFolder, 'primary'))
}

export function drawingsIn(cacheFolder: string): PageCache<Drawing> {
  return new PageCache(join(cacheFolder, 'drawn'))
}

export function reviewsIn(cacheFolder: string, reviewer: ReviewerName): PageCache<Review> {
  return new PageCache(join(cacheFolder, reviewer))
}
