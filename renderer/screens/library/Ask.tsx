import { Inbox, MessageCircleQuestion, Save, SearchX } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { create } from 'zustand'
import { createJSONStorage, persist } from 'zustand/middleware'
import type { Answer, Turn } from '../../../core/contract/asking.ts'
import { withWriter } from '../../../core/markdown/written-by.ts'
import { call } from '../../api/client.ts'
import { mutate, useQuery } from '../../api/queries.ts'
import { Button } from '../../components/Button.tsx'
import { Destination } from '../../components/Destination.tsx'
import { Empty } from '../../components/Empty.tsx'
import { Checkbox } from '../../components/Field.tsx'
import { ModelOffer } from '../../components/ModelOffer.tsx'
import { Notice } from '../../components/Notice.tsx'
import { useMay } from '../../state/me.ts'
import { attempt } from '../../state/toasts.ts'
import { capture } from '../inbox/capturing.tsx'
import { review } from '../proposals/review.ts'
import { CitedText } from './CitedText.tsx'

const TURNS_KEPT = 3

interface Asked {
  answer: Answer | null
  /** What a model has been asked and has answered, which its next question follows. */
  turns: Turn[]
  byModel: boolean
  vault: string | null
}

/** The answer, which may have been paid for, outlasts a visit to one of its pages and a reload. */
const useAsked = create(
  persist<Asked>(() => ({ answer: null, turns: [], byModel: false, vault: null }), {
    name: 'asked',
    storage: createJSONStorage(() => sessionStorage),
  }),
)

export function Ask(): ReactNode {
  const vault = useQuery('app.state', {}).data?.vault?.root ?? null
  const asked = useAsked()
  const answer = asked.vault === vault ? asked.answer : null
  const [question, setQuestion] = useState(answer?.question ?? '')
  const [busy, setBusy] = useState(false)
  const missing = useQuery('library.missingModels', {}).data?.names ?? []
  const chosen = useQuery('model.status', {}).data?.model
  const model = useMay()('source.draft') ? chosen : null

  const byModel = asked.byModel && !!model
  const earlier = byModel && answer ? asked.turns : []

  async function ask(): Promise<void> {
    setBusy(true)
    await attempt(async () => {
      const next = await call('library.ask', { question, earlier, model: byModel })
      const turns = byModel ? [...earlier, { question, answer: next.markdown }] : []
      useAsked.setState({ vault, answer: next, turns: turns.slice(-TURNS_KEPT) })
    })
    setBusy(false)
  }
  return (
    <>
      <form
        className="ask stack"
        onSubmit={(event) => {
          event.preventDefault()
          if (!busy) void ask()
        }}
      >
        <div className="row">
          <input
            className="input grow"
            aria-label="Question"
            placeholder={earlier.length > 0 ? 'Ask a follow-up' : 'Ask your sources a question'}
            autoFocus
            value={question}
            onChange={(event) => setQuestion(event.target.value)}
          />
          <Button
            type="submit"
            variant="primary"
            icon={MessageCircleQuestion}
            busy={busy}
            disabled={!question.trim()}
          >
            Ask
          </Button>
          {earlier.length > 0 && (
            <Button variant="quiet" action={() => useAsked.setState({ turns: [] })}>
              New subject
            </Button>
          )}
        </div>
        {model && (
          <Checkbox checked={asked.byModel} onChange={(byModel) => useAsked.setState({ byModel })}>
            <span>
              Have a model write the answer.{' '}
              <Destination model={model} what="The question and the best passages" />
            </span>
          </Checkbox>
        )}
      </form>
      {missing.length > 0 ? (
        <ModelOffer names={missing}>
          {missing.every((name) => name === 'reranking')
            ? 'A second small model can put the best passage first.'
            : 'Answers now need the words that your sources use. An optional download lets you ask in your own.'}
        </ModelOffer>
      ) : (
        <ModelOffer names={answer?.missing_models.includes('claims') ? ['claims'] : []}>
          A small model can check each sentence against the passage that it cites.
        </ModelOffer>
      )}
      {answer ? (
        <Answered answer={answer} />
      ) : (
        <Empty icon={MessageCircleQuestion} title="Answers come from your pages and sources">
          Each opens its place in the original. Asking changes nothing in your vault.
        </Empty>
      )}
    </>
  )
}

function Answered({ answer }: { answer: Answer }): ReactNode {
  const { question, kind, match, markdown, model, notes } = answer
  if (kind === 'abstained') {
    return (
      <Empty icon={SearchX} title="Your sources do not answer this">
        {notes[0] ?? 'Try the words that your sources use, or add a source that covers it.'}
      </Empty>
    )
  }
  const header = (
    <>
      <header className="pane-bar">
        <span className="soft small grow truncate">
          {kind === 'answer'
            ? `Written by ${model}. Check it against its citations.`
            : 'The best passages, quoted.'}
        </span>
        <Button
          variant="quiet"
          icon={Inbox}
          needs="inbox.capture"
          action={() =>
            capture({ kind: 'answer', title: question, text: withWriter(markdown, model) })
          }
        >
          To the Inbox
        </Button>
        <Button
          icon={Save}
          needs="answer.save"
          action={() => review(mutate('answer.save', { question, markdown, model }))}
        >
          Save as a page…
        </Button>
      </header>
      {match === 'weak' && (
        <Notice banner role="status" tone="warn">
          <strong>Your sources may not cover this.</strong> Or they may put it in other words: see
          whether the nearest passages, below, answer it.
        </Notice>
      )}
      {kind === 'passages' &&
        notes.map((note) => (
          <Notice key={note} banner>
            {note}
          </Notice>
        ))}
    </>
  )
  return (
    <div className="panes">
      <CitedText
        id={question}
        title={question}
        markdown={markdown}
        checked={answer.claims}
        header={header}
      >
        {kind === 'answer' &&
          notes.map((note) => (
            <Notice key={note} tone="warn">
              {note}
            </Notice>
          ))}
      </CitedText>
    </div>
  )
}
