import type { Progress, Task } from '../../contract/events.ts'

/** From here on, a book is put together and audited, which leaves cores idle. */
const NEARLY_DONE = 0.75

export interface Turn {
  /** Its progress is shown once those before it have ended. */
  task: Task
  /** Resolves when those before it have ended, however they did. */
  earlier: Promise<unknown>
}

/** Works on the items in order, but begins each when the one before is nearly done. */
export async function overlapping<Item>(
  items: Item[],
  task: Task,
  work: (item: Item, turn: Turn) => Promise<void>,
): Promise<void> {
  const begun: Promise<void>[] = []
  let ended: Promise<unknown> = Promise.resolve()
  for (const item of items) {
    if (task.signal.aborted) {
      await ended
      throw task.signal.reason
    }
    const earlier = ended
    const nearlyDone = Promise.withResolvers<void>()
    let isShown = false
    const report = (progress: Progress): void => {
      if (isShown) task.report(progress)
      if (progress.done > progress.total * NEARLY_DONE) nearlyDone.resolve()
    }
    const running = work(item, { task: { signal: task.signal, report }, earlier })
    begun.push(running)
    ended = Promise.allSettled([earlier, running])

    await earlier
    isShown = true
    await Promise.race([nearlyDone.promise, ended])
  }
  await ended
  await Promise.all(begun)
}
