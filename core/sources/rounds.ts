import { join } from 'node:path'
import { z } from 'zod'
import type { VaultPath } from '../contract/brands.ts'
import { StudyKbError } from '../contract/errors.ts'
import type { RoundWindow } from '../contract/writing.ts'
import { defineRecord, type Entry } from '../records/kind.ts'
import { entriesIn } from '../store/files.ts'
import { unlessDamaged } from '../store/local-files.ts'
import type { Vault } from '../vault/vault.ts'

const FOLDER = 'writing'

/** One round of writing from one source. The round is a counter, not a time. */
export interface RoundRef {
  source: string
  round: number
}

/** What a round of writing was asked to do, and what it recorded. */
export interface Round extends RoundRef {
  domain: string
  /** The physical pages in scope. */
  pages: number[]
  windows: RoundWindow[]
  /** The paths that the concept resolver returned. */
  resolved: VaultPath[]
  /** The closing step's writes, or null while the round is open. */
  closing: VaultPath[] | null
  /** What the checks found in the writer's first tries, from which the backlog is made. */
  faults: { code: string; page: string; message: string }[]
}

const Paths = z.array(z.custom<VaultPath>((path) => typeof path === 'string'))

const StoredRound: z.ZodType<Round> = z.object({
  source: z.string(),
  round: z.int(),
  domain: z.string(),
  pages: z.array(z.int()),
  windows: z.array(
    z.object({
      id: z.string(),
      served: z.boolean(),
      finished: z.boolean(),
      writes: Paths,
      reason: z.string().nullable(),
    }),
  ),
  resolved: Paths,
  closing: Paths.nullable(),
  faults: z.array(z.object({ code: z.string(), page: z.string(), message: z.string() })),
})

/** A round is a local file until what it wrote is applied, and then a record. */
const PUBLISHED = defineRecord('round', StoredRound, ({ source }) => source)

/** The name of a local file about the writing from a source, which goes when the source does. */
export function writingFile(source: string, name: string | number): string {
  return `${FOLDER}/${source}/${name}`
}

function openNumbers({ local }: Vault, source: string): number[] {
  return local.list(`${FOLDER}/${source}`).map(Number).filter(Number.isInteger)
}

/** 0 when there has been none. */
export function latestRound(vault: Vault, source: string): number {
  const published = vault.records.all(PUBLISHED, source).map(({ round }) => round)
  return Math.max(0, ...published, ...openNumbers(vault, source))
}

export function loadRound(vault: Vault, source: string, round: number): Round {
  const open = vault.local.read(writingFile(source, round), StoredRound)
  if (open) return open

  // Two computers may each have published a round under this number.
  const published = vault.records.all(PUBLISHED, source).filter((other) => other.round === round)
  const last = published.at(-1)
  if (!last) throw new StudyKbError('NOT_FOUND', `Source "${source}" has no round ${round}.`)
  const windows = new Map<string, RoundWindow>()
  for (const window of published.flatMap((other) => other.windows))
    if (window.finished || !windows.has(window.id)) windows.set(window.id, window)
  const written = new Set(windows.values().flatMap(({ writes }) => writes))
  return { ...last, windows: [...windows.values()], resolved: [...written] }
}

/** The published rounds of every source, and then the open ones. One may be among both. */
export function allRounds(vault: Vault): Round[] {
  const open = entriesIn(join(vault.state, FOLDER)).flatMap(({ name: source }) =>
    openNumbers(vault, source)
      .sort((first, second) => first - second)
      .flatMap((round) => unlessDamaged(() => loadRound(vault, source, round)) ?? []),
  )
  return [...vault.records.all(PUBLISHED), ...open]
}

/** A book's round changes hundreds of times, and no proposal rests on it until it is closed. */
export function saveRound({ local }: Vault, round: Round): void {
  local.write(writingFile(round.source, round.round), round, { durable: round.closing !== null })
}

/** The round that each vault is in the middle of changing. */
const changing = new WeakMap<Vault, Round>()

/** Changes that are made within `change` go to the same copy, which is read and saved once. */
export function changeRound<Result>(
  vault: Vault,
  ref: RoundRef,
  change: (round: Round) => Result,
): Result {
  const held = changing.get(vault)
  if (held?.source === ref.source && held.round === ref.round) return change(held)
  return vault.atomically(() => {
    const round = loadRound(vault, ref.source, ref.round)
    changing.set(vault, round)
    try {
      const result = change(round)
      saveRound(vault, round)
      return result
    } finally {
      changing.delete(vault)
    }
  })
}

/** Its resolved paths are left out, since its windows name those that were written. */
export function publishedEntry(round: Round): Entry {
  return PUBLISHED.entry({ ...round, resolved: [] })
}

export function forgetRound({ local }: Vault, { source, round }: RoundRef): void {
  local.remove(writingFile(source, round))
}

/** Drops all that is open in the writing from a source. */
export function forgetRounds({ local }: Vault, source: string): void {
  for (const name of local.list(`${FOLDER}/${source}`)) local.remove(writingFile(source, name))
}
