import type { applyingOperations } from '../../contract/proposals.ts'
import { applyProposal } from '../../proposals/applying/apply.ts'
import { inspectProposal } from '../../proposals/applying/inspect.ts'
import { applyBundle, inspectBundle } from '../../proposals/bundles/run.ts'
import { withGenerated } from '../after-apply.ts'
import type { Handlers } from '../context.ts'
import { absolutePath } from '../typed-path.ts'

export const applyingHandlers: Handlers<typeof applyingOperations> = {
  'proposal.inspect': ({ proposal, consent, claims }, { vault, task }) =>
    inspectProposal(vault, proposal, consent, claims ? task : undefined),
  'proposal.apply': async ({ proposal, ...given }, context) => {
    const { name: by, role } = context.caller
    const approval = { ...given, by, mustBeApproved: role !== 'owner' }
    return withGenerated(await applyProposal(context.vault, proposal, approval), context)
  },

  'bundle.inspect': ({ file, checks, consent }, { vault, task }) =>
    inspectBundle(vault, { file: absolutePath(file), checks }, consent, task),
  'bundle.apply': async ({ file, checks, ...approval }, context) =>
    withGenerated(
      await applyBundle(
        context.vault,
        { file: absolutePath(file), checks },
        { ...approval, by: context.caller.name },
      ),
      context,
    ),
}
