import { setFlagsFromString } from 'node:v8'
import { serveParent } from '../../process/serve-parent.ts'
import { ocrMethods } from '../ocr/methods.ts'
import { readerMethods } from '../pdf/pipeline/reader.ts'

/** Set here, since on the command line a flag that V8 has dropped would stop the child from starting. */
const V8_FLAGS = [
  // A child lives for seconds, so only its hottest code repays the last tier of the compiler.
  '--invocation-count-for-turbofan=60000',
  // Otherwise the heap grows to four times what is alive before it is collected.
  '--heap-growing-percent=150',
  // A page's glyphs outlive one collection, which V8 takes as a sign that they will all live long.
  '--no-allocation-site-pretenuring',
  // Every core has a child of its own.
  '--no-parallel-scavenge',
]

const methods = { ...readerMethods, ...ocrMethods }
export type Methods = typeof methods

for (const flag of V8_FLAGS) setFlagsFromString(flag)
serveParent(methods)
