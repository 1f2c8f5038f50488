/**
 * What the pool's children do. Readings go through the cache on disk, never through the parent.
 * A child may live for one stage, so it loads no other.
 */
export const readerMethods = {
  describe: onDemand(async () => (await import('../file/describe.ts')).describePdf),
  outline: onDemand(async () => (await import('../file/describe.ts')).readOutline),
  render: onDemand(async () => (await import('../file/render.ts')).renderPage),
  read: onDemand(async () => (await import('./stages/read.ts')).read),
  review: onDemand(async () => (await import('./stages/review.ts')).review),
  assemble: onDemand(async () => (await import('./stages/assemble.ts')).assemble),
  audit: onDemand(async () => (await import('./stages/audit.ts')).audit),
}

function onDemand<Input, Output>(
  load: () => Promise<(input: Input) => Output | Promise<Output>>,
): (input: Input) => Promise<Output> {
  return async (input) => (await load())(input)
}
