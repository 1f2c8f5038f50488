import { availableParallelism, totalmem } from 'node:os'
import { childModule } from '../../process/child.ts'
import { Pool } from '../../process/pool.ts'
import type { Methods } from './reader.child.ts'

const MEGABYTE = 2 ** 20
/** A child's memory on a long book, besides the copies of the file that the engines make. */
const CHILD_BYTES = 400 * MEGABYTE
const FILE_COPIES = 4
const MEMORY_SHARE = 0.5
/** More would take a long book past 1.2 GB. */
const MOST_CHILDREN = 7
/** Left to itself, V8 lets each child's garbage grow to hundreds of megabytes. */
const NODE_FLAGS = ['--min-semi-space-size=8', '--max-semi-space-size=8']

/** The children that read PDFs and run OCR, and how long they are waited for. */
export interface Readers {
  pool: Pool<Methods>
  /** How long a call on so many pages may take before it counts as hung. */
  deadlineMs(pages: number): number
}

/** Shared by all conversions, so that two books at once still use each core once. */
export const sharedReaders: Readers = {
  pool: new Pool(
    childModule(import.meta.url, 'reader'),
    Math.min(availableParallelism(), MOST_CHILDREN),
    NODE_FLAGS,
  ),
  // Some forty times what a page takes, for slow and busy computers.
  deadlineMs: (pages) => 30_000 + 200 * pages,
}

/** How many children may work on a file of this size at once. */
export function workersFor({ pool }: Readers, fileBytes: number): number {
  const fitting = (totalmem() * MEMORY_SHARE) / (CHILD_BYTES + FILE_COPIES * fileBytes)
  return Math.max(1, Math.min(pool.size, Math.floor(fitting)))
}
