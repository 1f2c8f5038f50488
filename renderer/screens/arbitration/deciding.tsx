import { create } from 'zustand'
import type { Decision, QueueItemDetail } from '../../../core/contract/arbitration.ts'
import { mutate } from '../../api/queries.ts'
import { PromptDialog } from '../../components/PromptDialog.tsx'
import { count } from '../../components/words.ts'
import { openDialog } from '../../state/dialog.ts'
import { updateRoute } from '../../state/route.ts'
import { notify } from '../../state/toasts.ts'
import { CorrectionDialog } from '../windows/correcting.tsx'
import { DECISIONS } from './wording.ts'

/** The items of each decision made here, the latest last. */
export const useDecided = create<string[][]>(() => [])

export async function reopen(items: string[]): Promise<void> {
  useDecided.setState((decided) => decided.filter((other) => other !== items), true)
  await mutate('queue.reopen', { items })
  updateRoute({ state: null, item: items[0] })
}

interface Choice {
  item: QueueItemDetail
  decision: Decision
  /** Other items to settle in the same way. */
  alike: string[]
  /** The item to show afterwards. */
  next: string | undefined
}

export async function decide({ item, decision, alike, next }: Choice): Promise<void> {
  const items = decision === 'correct' ? [item.id] : [item.id, ...alike]

  async function send(details: { reason?: string; text?: string }): Promise<void> {
    await mutate('queue.decide', { items, decision, ...details })
    useDecided.setState((decided) => [...decided, items], true)
    updateRoute({ item: next })
    const extent = items.length > 1 ? ` for ${count(items.length, 'question')}` : ''
    notify({
      tone: 'good',
      message: `${DECISIONS[decision].done}${extent}.`,
      action: { label: 'Undo', run: () => reopen(items) },
    })
  }

  if (decision === 'correct' && item.kind === 'unknown-glyph') {
    return openDialog(
      <PromptDialog
        title="Type the character"
        description={`It is put in ${count(item.occurrences, 'place')}. For a ligature, type its letters.`}
        label="Character"
        submit="Use throughout"
        onSubmit={(text) => send({ text })}
      />,
    )
  }
  if (decision === 'correct') {
    const [example] = item.examples
    return openDialog(
      <CorrectionDialog
        title="Type what the original says"
        description={
          example?.target
            ? 'It takes the place of the marked words.'
            : `It is added to the text that was read${example?.follows ? ', after the part that is shown' : ''}.`
        }
        initial={example?.primary.text ?? ''}
        onSubmit={(text) => send({ text })}
      />,
    )
  }
  if (decision === 'ignore') {
    return openDialog(
      <PromptDialog
        title="Ignore this question"
        description="The text stays as it was read."
        label="Reason, for the record"
        submit="Ignore"
        onSubmit={(reason) => send({ reason })}
      />,
    )
  }
  return send({})
}
