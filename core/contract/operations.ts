import type { z } from 'zod'
import { activityOperations } from './activity.ts'
import { agentOperations } from './agents.ts'
import { arbitrationOperations } from './arbitration.ts'
import { askingOperations } from './asking.ts'
import { conversationOperations } from './conversations.ts'
import { inboxOperations } from './inbox.ts'
import { marginOperations } from './margins.ts'
import { libraryOperations } from './library.ts'
import { localModelOperations } from './local-models.ts'
import { modelOperations } from './models.ts'
import { applyingOperations, proposalOperations } from './proposals.ts'
import { readerOperations } from './readers.ts'
import { reviewOperations } from './review.ts'
import { sharingOperations } from './sharing.ts'
import { sourceOperations } from './sources.ts'
import { studyOperations } from './study.ts'
import { upkeepOperations } from './upkeep.ts'
import { workspaceOperations } from './workspace.ts'
import { writingOperations } from './writing.ts'

/** The one table behind the window, the loopback host and the command line. */
export const OPERATIONS = {
  ...workspaceOperations,
  ...activityOperations,
  ...sourceOperations,
  ...readerOperations,
  ...arbitrationOperations,
  ...writingOperations,
  ...modelOperations,
  ...localModelOperations,
  ...agentOperations,
  ...askingOperations,
  ...conversationOperations,
  ...inboxOperations,
  ...marginOperations,
  ...sharingOperations,
  ...proposalOperations,
  ...applyingOperations,
  ...libraryOperations,
  ...upkeepOperations,
  ...studyOperations,
  ...reviewOperations,
}

export type OperationName = keyof typeof OPERATIONS
export type Input<Name extends OperationName> = z.input<(typeof OPERATIONS)[Name]['input']>
export type ParsedInput<Name extends OperationName> = z.output<(typeof OPERATIONS)[Name]['input']>
export type Output<Name extends OperationName> = NonNullable<(typeof OPERATIONS)[Name]['output']>
