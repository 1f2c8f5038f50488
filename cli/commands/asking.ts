import { Command } from 'commander'
import type { Answer, Verdicts } from '../../core/contract/asking.ts'
import { describeUsage } from '../../core/contract/models.ts'
import { announceModel, budgetOf, withBudgetOptions, type BudgetFlags } from '../model-use.ts'
import { columns, count, tone } from '../output/text.ts'
import { action, Session } from '../session.ts'
import { printProposed, proposedLines } from './proposals.ts'

export function askingCommands(program: Command): void {
  withBudgetOptions(program.command('ask'))
    .description('answer from the published sources and pages, with citations; changes nothing')
    .argument('<question...>')
    .option('--no-model', 'give the best passages, even if a model is set up')
    .option('--after <question>', 'the question that this one follows up')
    .option('--save', 'propose the answer as a page')
    .action(action(ask))

  withBudgetOptions(program.command('qa'))
    .description('report what the pages leave out of a source')
    .argument('<source>')
    .option('--model', 'also have the model look for unsupported claims and contradictions')
    .action(action(report))

  program
    .command('backlog')
    .description('list the findings that recur across ingests')
    .option('--propose', 'propose their advice as lines of the writing guide')
    .action(action(backlog))
}

async function ask(
  session: Session,
  words: string[],
  flags: BudgetFlags & { model: boolean; save?: boolean; after?: string },
): Promise<void> {
  const model = flags.model && (await announceModel(session))
  const answer = await session.call('library.ask', {
    question: words.join(' '),
    earlier: flags.after ? [{ question: flags.after }] : [],
    model,
    ...budgetOf(flags),
  })
  const isAnswered = answer.kind !== 'abstained'
  const saved = flags.save && isAnswered ? await session.call('answer.save', answer) : null
  session.print({ ...answer, ...saved }, () => [
    isAnswered &&
      answer.match === 'weak' &&
      tone('yellow', 'Your sources may not cover this. Here is what is nearest.\n'),
    isAnswered ? forReading(answer) : 'The published sources and pages do not answer this.',
    answer.kind === 'answer' &&
      tone(
        'dim',
        `\nWritten by ${answer.model}. The quotations are real; whether they support it is for you to judge.`,
      ),
    ...answer.notes.map((note) => tone('yellow', note)),
    answer.missing_models.length > 0 &&
      tone(
        'dim',
        `\nLocal models find passages by meaning and check claims. To add those that this lacked: studykb local-models install ${answer.missing_models.join(' ')}`,
      ),
    ...(saved ? ['', ...proposedLines(session, saved)] : []),
  ])
}

/** A passage's footnote only repeats it, and at a terminal a link's path only hides its words. */
function forReading({ kind, markdown }: Answer): string {
  const text =
    kind === 'passages' ? markdown.replace(/^(\[\^\w+\]: .*?\]\]) “.*$/gm, '$1') : markdown
  return process.stdout.isTTY
    ? text.replace(/(?<!!)\[\[[^[\]|]*\/[^[\]|]*\|([^[\]]*)\]\]/g, '$1')
    : text
}

async function report(
  session: Session,
  source: string,
  flags: BudgetFlags & { model?: boolean },
): Promise<void> {
  if (flags.model) await announceModel(session, await session.call('source.qaEstimate', { source }))
  const result = await session.call('source.qa', { source, model: flags.model, ...budgetOf(flags) })
  const { proposal, windows, uncovered_windows, terms, uncovered_terms, verdicts } = result
  session.print(result, () => [
    proposal && `The pages of proposal ${proposal} are counted as if applied.\n`,
    tone('bold', `${uncovered_windows.length} of ${count(windows, 'window')} are cited by no page`),
    ...columns(
      uncovered_windows.map(({ id, title, pages }) => [id, `from page ${pages[0]}`, title]),
    ),
    tone(
      'bold',
      `\n${uncovered_terms.length} of the ${count(terms, 'idea')} that it names have no page`,
    ),
    ...columns(uncovered_terms.map(({ name, label }) => [name, label])),
    uncovered_terms.length > 0 && session.next('draft-idea', source, 'NAME'),
    ...(verdicts ? verdictLines(verdicts) : []),
  ])
}

function verdictLines({
  model,
  claims_judged,
  unsupported,
  contradictions,
  notes,
  used,
}: Verdicts): string[] {
  return [
    tone(
      'bold',
      `\nThe opinion of ${model} on ${count(claims_judged, 'claim')}, which blocks and approves nothing`,
    ),
    ...unsupported.map(
      ({ page, text, reason }) => `Unsupported, in ${page.path}: ${text}\n  ${reason}`,
    ),
    ...contradictions.map(
      ({ first, second, reason }) =>
        `Contradiction between ${first.page.path} and ${second.page.path}:\n  ${reason}`,
    ),
    ...notes,
    `Used: ${describeUsage(used)}.`,
  ]
}

async function backlog(session: Session, { propose }: { propose?: boolean }): Promise<void> {
  if (propose) return printProposed(session, await session.call('guide.propose', {}))
  const result = await session.call('guide.backlog', {})
  const rows = result.entries.map(({ code, occurrences, ingests, advice, in_guide }) => [
    code,
    `${occurrences} in ${count(ingests, 'ingest')}`,
    in_guide ? 'The guide covers it.' : advice,
  ])
  session.print(result, () => [
    ...columns(rows, 'No finding has come up in more than one ingest.'),
    result.entries.some(({ in_guide }) => !in_guide) && session.next('backlog', '--propose'),
  ])
}
