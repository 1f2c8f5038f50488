import {
  notifyManager,
  QueryClient,
  skipToken,
  useQuery as useCachedQuery,
  type Query as CachedQuery,
} from '@tanstack/react-query'
import { useMemo, useState } from 'react'
import { toErrorBody, type ErrorBody } from '../../core/contract/errors.ts'
import {
  OPERATIONS,
  type Input,
  type OperationName,
  type Output,
} from '../../core/contract/operations.ts'
import { call } from './client.ts'
import { outdates } from './topics.ts'

/** Neither field is set while the first answer is on its way. */
export interface Query<Data> {
  data?: Data
  error?: ErrorBody
}

const PENDING: Query<never> = {}

/** These can take minutes and only add to what is shown, so no action waits for them. */
const BACKGROUND: OperationName[] = ['proposal.claims', 'library.related', 'library.missingModels']

// Core says when an answer is out of date, and answers whether or not the computer is online.
const client = new QueryClient({
  defaultOptions: { queries: { staleTime: Infinity, retry: false, networkMode: 'always' } },
})
const cache = client.getQueryCache()

// With the default, a timer, a button would come alive before its screen showed the result.
notifyManager.setScheduler(queueMicrotask)

/** The mutations that this window is waiting for. */
const underWay: OperationName[] = []

const nameOf = ({ queryKey }: CachedQuery): OperationName => queryKey[0] as OperationName

/**
 * An answer that is on its way may predate the change. Core cannot be called off, so that answer is
 * waited for: however many changes come, one request is in flight and one follows it.
 */
async function askAgain(query: CachedQuery): Promise<void> {
  const answered = (): Promise<unknown> => query.fetch().catch(() => undefined)
  if (query.isActive() && query.state.fetchStatus === 'fetching') await answered()
  // What is off the screen is forgotten, so that no screen opens on an old answer.
  if (query.isActive()) await answered()
  else if (query.getObserversCount() === 0) cache.remove(query)
}

async function refetch(isOutdated: (query: OperationName) => boolean): Promise<void> {
  const outdated = cache.getAll().filter((query) => isOutdated(nameOf(query)))
  const asked = outdated.map((query) => ({ name: nameOf(query), done: askAgain(query) }))
  await Promise.all(asked.flatMap(({ name, done }) => (BACKGROUND.includes(name) ? [] : done)))
}

/** Asks again for all that is on screen. */
export function refetchAll(): Promise<void> {
  return refetch(() => true)
}

/** Follows core's news of a change, whose cause is unknown when it came from outside. */
export function noteChange(cause?: OperationName): void {
  if (!cause) void refetchAll()
  // `mutate` is about to ask. A job also has news while it runs.
  else if (!underWay.includes(cause) || OPERATIONS[cause].kind === 'job')
    void refetch((query) => outdates(cause, query))
}

/** Resolves once the screen shows the result, so that a next action starts from it. */
export async function mutate<Name extends OperationName>(
  name: Name,
  input: Input<Name>,
): Promise<Output<Name>> {
  underWay.push(name)
  const result = call(name, input)
  const [{ status }] = await Promise.allSettled([result])
  underWay.splice(underWay.indexOf(name), 1)
  // A refusal often means that the screen was behind, in ways that the operation does not change.
  await refetch((query) => status === 'rejected' || outdates(name, query))
  return result
}

/** An operation's answer, kept current as things change. A null input asks nothing. */
export function useQuery<Name extends OperationName>(
  name: Name,
  input: Input<Name> | null,
): Query<Output<Name>> {
  const { data, error } = useCachedQuery(
    { queryKey: [name, input], queryFn: input ? () => call(name, input) : skipToken },
    client,
  )
  return useMemo(() => {
    if (error) return { error: toErrorBody(error) }
    return data === undefined ? PENDING : { data }
  }, [data, error])
}

/** Keeps showing the last answer while the next is on its way, where a blank would flicker. */
export function useSteady<Data>(query: Query<Data>): Query<Data> {
  const [last, setLast] = useState(query)
  if (
    query !== PENDING &&
    (query.data !== last.data || query.error?.message !== last.error?.message)
  )
    setLast(query)
  return query === PENDING ? last : query
}
