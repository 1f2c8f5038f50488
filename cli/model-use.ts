import type { Command } from 'commander'
import { StudyKbError } from '../core/contract/errors.ts'
import {
  describeCost,
  dollars,
  type Estimate,
  type ModelStatus,
  type Traffic,
} from '../core/contract/models.ts'
import { Budget, Scope } from '../core/contract/writing.ts'
import { decimalNumber, wholeNumber } from './options.ts'
import { count, printable } from './output/text.ts'
import { Session } from './session.ts'

export function withBudgetOptions(command: Command): Command {
  return command
    .option(
      '--max-tokens <number>',
      'stop a model before it uses more tokens than this',
      wholeNumber,
    )
    .option('--max-cost <dollars>', 'stop a model before it costs more than this', decimalNumber)
}

export function budgetOf({ maxTokens, maxCost }: BudgetFlags): Budget {
  return { max_tokens: maxTokens, max_cost: maxCost }
}

export interface BudgetFlags {
  maxTokens?: number
  maxCost?: number
}

export function destinationLine({ settings, destination, is_local }: ModelStatus): string {
  return `Text and page images go to ${settings.model} at ${destination}${is_local ? ', on this computer' : ''}.`
}

export function estimateLines(estimate: Estimate): string[] {
  const {
    input_tokens,
    image_tokens,
    output_tokens,
    cost,
    pages,
    vision_pages,
    windows,
    saved_windows,
  } = estimate
  const images = image_tokens > 0 ? `, ${count(image_tokens, 'token')} of images` : ''
  return [
    destinationLine(estimate.model),
    `About ${count(input_tokens, 'token')} of text${images}, and ${output_tokens.toLocaleString('en')} in reply.`,
    cost === null ? 'No price is known for this model.' : `Estimated cost: ${dollars(cost)}.`,
    `${vision_pages} of ${count(pages, 'page')} need vision.`,
    ...(saved_windows > 0
      ? [`${saved_windows} of ${count(windows, 'window')} are saved from an earlier run.`]
      : []),
  ]
}

/** Says, on standard error, where the chosen model is. False when there is none. */
export async function announceModel(session: Session, traffic?: Traffic): Promise<boolean> {
  const { model } = await session.callAlone('model.status', {})
  if (model) console.error(printable(destinationLine(model)))
  if (model && traffic) console.error(describeCost(model.price, traffic))
  return model !== null
}

/** Shows what drafting would send and, at a terminal, asks whether to go on. */
export async function confirmDraft(
  session: Session,
  sources: string[],
  scope: Scope,
  isConfirmed = false,
): Promise<void> {
  for (const source of sources)
    console.error(
      printable(
        estimateLines(await session.call('model.estimate', { source, ...scope })).join('\n'),
      ),
    )
  if (isConfirmed || !process.stdin.isTTY || sources.length === 0) return
  const { createInterface } = await import('node:readline/promises')
  const terminal = createInterface({ input: process.stdin, output: process.stderr })
  const answer = await terminal.question('Send it? [y/N] ').finally(() => terminal.close())
  if (!/^y/i.test(answer.trim())) throw new StudyKbError('CANCELLED', 'Nothing was sent.')
}
