import { randomUUID } from 'node:crypto'

/** The build puts the hash of core's sources and dependencies in its place. */
declare const BUILT_FROM: string | undefined

/**
 * Differs whenever the code does, so that nothing kept under it outlives a change to a rule.
 * Run from source, a process trusts only what it worked out itself.
 */
export const CODE_STAMP = typeof BUILT_FROM === 'string' ? BUILT_FROM : randomUUID()
