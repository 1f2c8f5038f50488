import { isScanned } from '../../../page/reading.ts'
import { readPages } from '../../primary/read-pages.ts'
import { drawingsIn, readingsIn, type Batch } from './batch.ts'

/** Gives the pages that need OCR. */
export async function read({ original, cacheFolder, pages }: Batch): Promise<number[]> {
  const cache = readingsIn(cacheFolder)
  const kept = cache.load(pages)
  const fresh = await readPages(original, cache.missing(pages))
  // Saved first, so that a page which counts as read always has its drawing.
  drawingsIn(cacheFolder).save(fresh.map(({ drawing }) => drawing))
  const readings = [...kept, ...cache.save(fresh.map(({ reading }) => reading))]
  return readings.filter(isScanned).map(({ page }) => page)
}
