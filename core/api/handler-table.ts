import { activityOperations } from '../contract/activity.ts'
import { agentOperations } from '../contract/agents.ts'
import { arbitrationOperations } from '../contract/arbitration.ts'
import { askingOperations } from '../contract/asking.ts'
import { conversationOperations } from '../contract/conversations.ts'
import { inboxOperations } from '../contract/inbox.ts'
import { marginOperations } from '../contract/margins.ts'
import { libraryOperations } from '../contract/library.ts'
import { localModelOperations } from '../contract/local-models.ts'
import { modelOperations } from '../contract/models.ts'
import type { OperationName } from '../contract/operations.ts'
import { applyingOperations, proposalOperations } from '../contract/proposals.ts'
import { readerOperations } from '../contract/readers.ts'
import { reviewOperations } from '../contract/review.ts'
import { sharingOperations } from '../contract/sharing.ts'
import { sourceOperations } from '../contract/sources.ts'
import { studyOperations } from '../contract/study.ts'
import { upkeepOperations } from '../contract/upkeep.ts'
import { workspaceOperations } from '../contract/workspace.ts'
import { writingOperations } from '../contract/writing.ts'
import type { Context, Handlers } from './context.ts'

type Handler = (input: unknown, context: Context) => unknown

function part<Table extends object>(
  operations: Table,
  load: () => Promise<Handlers<Table>>,
): { operations: object; load(): Promise<object> } {
  return { operations, load }
}

/** Loaded on demand, so that a short command starts quickly. */
const PARTS = [
  part(
    workspaceOperations,
    async () => (await import('./handlers/workspace.ts')).workspaceHandlers,
  ),
  part(activityOperations, async () => (await import('./handlers/activity.ts')).activityHandlers),
  part(sourceOperations, async () => (await import('./handlers/sources.ts')).sourceHandlers),
  part(readerOperations, async () => (await import('./handlers/readers.ts')).readerHandlers),
  part(
    arbitrationOperations,
    async () => (await import('./handlers/arbitration.ts')).arbitrationHandlers,
  ),
  part(writingOperations, async () => (await import('./handlers/writing.ts')).writingHandlers),
  part(modelOperations, async () => (await import('./handlers/models.ts')).modelHandlers),
  part(
    localModelOperations,
    async () => (await import('./handlers/local-models.ts')).localModelHandlers,
  ),
  part(agentOperations, async () => (await import('./handlers/agents.ts')).agentHandlers),
  part(askingOperations, async () => (await import('./handlers/asking.ts')).askingHandlers),
  part(
    conversationOperations,
    async () => (await import('./handlers/conversations.ts')).conversationHandlers,
  ),
  part(marginOperations, async () => (await import('./handlers/margins.ts')).marginHandlers),
  part(inboxOperations, async () => (await import('./handlers/inbox.ts')).inboxHandlers),
  part(sharingOperations, async () => (await import('./handlers/sharing.ts')).sharingHandlers),
  part(proposalOperations, async () => (await import('./handlers/proposals.ts')).proposalHandlers),
  part(applyingOperations, async () => (await import('./handlers/applying.ts')).applyingHandlers),
  part(libraryOperations, async () => (await import('./handlers/library.ts')).libraryHandlers),
  part(studyOperations, async () => (await import('./handlers/study.ts')).studyHandlers),
  part(reviewOperations, async () => (await import('./handlers/review.ts')).reviewHandlers),
  part(upkeepOperations, async () => (await import('./handlers/upkeep.ts')).upkeepHandlers),
]

export async function handlerOf(name: OperationName): Promise<Handler> {
  const handlers = await PARTS.find(({ operations }) => name in operations)!.load()
  return (handlers as Record<OperationName, Handler>)[name]
}
