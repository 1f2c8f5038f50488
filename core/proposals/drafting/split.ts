import { StudyKbError, toErrorBody } from '../../contract/errors.ts'
import type { ProposalCreated } from '../../contract/proposals.ts'
import { BlobBatch } from '../../transaction/blobs.ts'
import type { Vault } from '../../vault/vault.ts'
import { readVault } from '../../vault/view.ts'
import { Draft } from './draft.ts'
import { isIncluded, loadIntents, type Intent } from '../store/intents.ts'
import { planProposal, saveProposal } from '../planning/plan.ts'
import { drafting } from './propose.ts'
import { getPending, newProposalId, type ProposalRecord } from '../store/record.ts'
import { withWindows } from './ingest.ts'
import { titleOfIngest } from './title.ts'

/**
 * Moves some chapters to a new proposal. Both parts keep the pages about the whole round, and in
 * each, links to the other's pages are text until those are applied.
 */
export function splitProposal(
  vault: Vault,
  id: string,
  chapters: string[],
): Promise<ProposalCreated> {
  return drafting(vault, async ({ view }) => {
    const rest = getPending(vault, id)
    const intents = loadIntents(vault, rest.id)
    if (rest.events.length > 0)
      throw new StudyKbError(
        'INVALID_INPUT',
        'A part of a conversation is filed whole, so this cannot be split.',
      )
    checkChapters(intents, chapters)

    const plan = (record: ProposalRecord, isChosen: boolean): Promise<() => void> => {
      const own = partOf(intents, (chapter) => chapters.includes(chapter) === isChosen)
      const rounds = withWindows(record.rounds, own)
      const title = titleOfIngest(own) ?? record.title
      const draft = new Draft(vault, view, new BlobBatch(vault))
      return planProposal(draft, { ...record, title, rounds }, own)
    }
    const part = { ...rest, id: newProposalId(), created_at: new Date().toISOString() }
    const saves = [await plan(part, true), await plan(rest, false)]
    vault.atomically(() => saves.forEach((save) => save()))
    return { proposal: part.id }
  })
}

/** Each part accounts only for the windows of its own chapters. */
function partOf(intents: Intent[], isOwn: (chapter: string) => boolean): Intent[] {
  return intents.map((intent) => {
    if (intent.chapter !== null && !isOwn(intent.chapter))
      return { ...intent, standing: 'elsewhere', typed: null }
    const adds = intent.adds.map((made) => {
      if (made.kind !== 'account') return made
      const read = made.read.filter(({ chapter }) => isOwn(chapter))
      return { ...made, read, windows: read.map(({ key }) => key) }
    })
    return { ...intent, adds }
  })
}

function checkChapters(intents: Intent[], chosen: string[]): void {
  const present = new Set(intents.filter(isIncluded).flatMap(({ chapter }) => chapter ?? []))
  const unknown = chosen.find((chapter) => !present.has(chapter))
  if (unknown !== undefined) {
    throw new StudyKbError('NOT_FOUND', `This proposal has no page from the chapter "${unknown}".`)
  }
  if (present.isSubsetOf(new Set(chosen))) {
    throw new StudyKbError(
      'INVALID_INPUT',
      'Those are all of its chapters: apply the proposal as it is.',
    )
  }
}

/**
 * Works the other parts out again once one is applied. They then build on its pages, and put back
 * the links that had to wait. Failures are returned as warnings.
 */
export async function refreshParts(vault: Vault, others: ProposalRecord[]): Promise<string[]> {
  const warnings: string[] = []
  for (const other of others) {
    const draft = new Draft(vault, readVault(vault), new BlobBatch(vault))
    await saveProposal(draft, other, loadIntents(vault, other.id)).catch((error: unknown) =>
      warnings.push(`The remaining chapters need a refresh: ${toErrorBody(error).message}`),
    )
  }
  return warnings
}
