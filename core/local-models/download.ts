import { open } from 'node:fs/promises'
import type { Fetch } from '../contract/network.ts'
import { sizeOf } from './installed.ts'

/** A mirror may first have to fetch a large file itself. */
const SILENCE_MS = 5 * 60_000
const PARTIAL_CONTENT = 206

export interface Download {
  url: string
  /** What it already holds is not fetched again, where the server can go on from there. */
  into: string
  bytes: number
  signal: AbortSignal
  onProgress: (bytes: number) => void
}

export async function download(fetch: Fetch, wanted: Download): Promise<void> {
  const { url, into, bytes, signal } = wanted
  const silence = new AbortController()
  const timer = setTimeout(() => silence.abort(new Error('the server fell silent')), SILENCE_MS)
  const file = await open(into, 'a')
  try {
    let done = sizeOf(into)
    const response = await fetch(url, {
      signal: AbortSignal.any([signal, silence.signal]),
      headers: done > 0 ? { range: `bytes=${done}-` } : {},
    })
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`)

    // A server that ignores the range sends the start again.
    let repeated = response.status === PARTIAL_CONTENT ? 0 : done
    for await (const chunk of response.body as AsyncIterable<Uint8Array>) {
      const fresh = chunk.subarray(Math.min(repeated, chunk.length))
      repeated -= chunk.length - fresh.length
      await file.appendFile(fresh)
      done += fresh.length
      // It is some other file, as its hash will show, and might never end.
      if (done > bytes) return
      timer.refresh()
      wanted.onProgress(done)
    }
  } finally {
    clearTimeout(timer)
    await file.close()
  }
}
