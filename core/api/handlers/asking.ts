import { answerQuestion } from '../../asking/answer.ts'
import { backlogOf, proposeGuide } from '../../asking/backlog.ts'
import { proposeAnswer } from '../../asking/cited-page.ts'
import { estimateJudging, reportOn } from '../../asking/qa.ts'
import { askingOperations } from '../../contract/asking.ts'
import { Budget } from '../../contract/writing.ts'
import { ModelRun } from '../../models/run.ts'
import { indexNotes, indexSources } from '../../search/catch-up.ts'
import { missingModels } from '../../search/embedding.ts'
import { publishedScope } from '../../search/scope.ts'
import { recentView } from '../../vault/recent-view.ts'
import type { Context, Handlers } from '../context.ts'
import { catchUp } from '../indexing.ts'
import { startModelRun } from '../model-run.ts'

export const askingHandlers: Handlers<typeof askingOperations> = {
  'library.ask': async ({ question, earlier, ...use }, context) => {
    const { vault, task } = context
    const run = await runFor(use, context)
    const view = recentView(vault)
    const scope = publishedScope(vault, view)
    await catchUp(context, view, scope)
    return answerQuestion({ vault, view, scope, signal: task.signal }, question, earlier, run)
  },
  'library.missingModels': async (_, { vault }) => {
    const view = recentView(vault)
    const scope = publishedScope(vault, view)
    await indexSources(vault, scope.sources)
    await indexNotes(vault, view)
    return { names: missingModels(vault, scope) }
  },
  'answer.save': (answer, { vault, caller }) => proposeAnswer(vault, answer, caller.name),
  'source.qa': async ({ source, ...use }, context) =>
    reportOn(context.vault, source, await runFor(use, context), context.task),
  'source.qaEstimate': ({ source }, { vault }) => estimateJudging(vault, source),
  'guide.backlog': (_, { vault }) => ({ entries: backlogOf(vault) }),
  'guide.propose': ({ lines }, { vault, caller }) => proposeGuide(vault, lines, caller.name),
}

async function runFor(
  { model, ...budget }: Budget & { model: boolean },
  context: Context,
): Promise<ModelRun | null> {
  return model ? startModelRun(context, budget) : null
}
