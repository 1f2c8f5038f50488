import { forgetExtracts } from '../../capture/conversations/extracts.ts'
import { toVaultPath } from '../../contract/brands.ts'
import type { ProposalCreated, proposalOperations, Review } from '../../contract/proposals.ts'
import { discardProposal } from '../../proposals/drafting/discard.ts'
import { claimsOfCandidate } from '../../proposals/applying/claims.ts'
import { candidateOf } from '../../proposals/applying/inspect.ts'
import {
  describeOperation,
  describeProposal,
  listOperations,
  listProposals,
} from '../../proposals/showing/listing.ts'
import { previewOperation, previewProposal } from '../../proposals/showing/preview.ts'
import { proposePage } from '../../proposals/drafting/propose.ts'
import { releasePage } from '../../proposals/applying/protection.ts'
import { getPending } from '../../proposals/store/record.ts'
import { getRecord } from '../../proposals/store/record.ts'
import { addReview, approveProposal, requestChanges } from '../../proposals/store/reviews.ts'
import {
  editDraft,
  leaveOut,
  recordAnswer,
  refreshProposal,
} from '../../proposals/drafting/revise.ts'
import { proposeRollback } from '../../proposals/history/rollback.ts'
import { splitProposal } from '../../proposals/drafting/split.ts'
import { getWrite, setViewed } from '../../proposals/store/writes.ts'
import type { Context, Handlers } from '../context.ts'
import { changeable } from '../own-proposals.ts'

export const proposalHandlers: Handlers<typeof proposalOperations> = {
  'proposal.list': (_, { vault }) => ({ proposals: listProposals(vault) }),
  'proposal.get': ({ proposal }, { vault }) => describeProposal(vault, proposal),
  'proposal.claims': ({ proposal }, { vault, task }) =>
    claimsOfCandidate(vault, candidateOf(vault, getPending(vault, proposal)), task),
  'proposal.preview': ({ proposal, path }, { vault }) => previewProposal(vault, proposal, path),
  'proposal.comment': ({ proposal, path, line, text }, { vault, caller }) => {
    const { id } = getPending(vault, proposal)
    getWrite(vault, id, path)
    addReview(vault, id, { kind: 'comment', by: caller.name, path, line, text })
    return {}
  },
  'proposal.requestChanges': async (request, { vault, caller }) => {
    await requestChanges(vault, request, caller.name)
    return {}
  },
  'proposal.approve': async (approval, { vault, caller }) => {
    await approveProposal(vault, approval, caller.name)
    return {}
  },

  'proposal.refresh': ({ proposal }, context) =>
    change(context, proposal, 'Brought it up to date.', (id) => refreshProposal(context.vault, id)),
  'proposal.discard': async ({ proposal }, context) => {
    const { vault } = context
    const result = await change(
      context,
      proposal,
      '',
      (id) => discardProposal(vault, id),
      'discarded',
    )
    forgetExtracts(vault, getRecord(vault, result.proposal).sources)
    return result
  },
  'proposal.edit': ({ proposal, path, text, base }, context) =>
    change(context, proposal, `Edited ${path}.`, (id) =>
      editDraft(context.vault, id, path, text, base),
    ),
  'proposal.leaveOut': ({ proposal, path, others, left_out }, context) => {
    const paths = [path, ...others]
    const deed = `${left_out ? 'Left out' : 'Put back'} ${paths.join(', ')}.`
    return change(context, proposal, deed, (id) => leaveOut(context.vault, id, paths, left_out))
  },
  'proposal.answer': ({ proposal, question, text }, context) =>
    change(context, proposal, `Answered question ${question}.`, (id) =>
      recordAnswer(context.vault, id, question, { text, by: context.caller.name }),
    ),
  'proposal.markViewed': ({ proposal, path, viewed }, { vault }) => {
    setViewed(vault, getPending(vault, proposal).id, toVaultPath(path), viewed)
    return {}
  },
  'proposal.split': ({ proposal, chapters }, { vault }) => splitProposal(vault, proposal, chapters),

  'page.propose': (page, { vault, caller }) => proposePage(vault, page, caller.name),
  'page.release': async ({ path }, { vault }) => {
    await releasePage(vault, path)
    return {}
  },

  'history.list': (_, { vault }) => ({ operations: listOperations(vault) }),
  'history.get': ({ operation }, { vault }) => describeOperation(vault, operation),
  'history.preview': ({ operation, path }, { vault }) => previewOperation(vault, operation, path),
  'history.rollback': ({ operation }, { vault, caller }) =>
    proposeRollback(vault, operation, caller.name),
}

/** Changes a proposal that the caller may change, and records who did. */
async function change(
  { vault, caller }: Context,
  proposal: string,
  text: string,
  work: (id: string) => Promise<ProposalCreated>,
  kind: Review['kind'] = 'revised',
): Promise<ProposalCreated> {
  const result = await work(changeable(vault, proposal, caller))
  addReview(vault, result.proposal, { kind, by: caller.name, text })
  return result
}
