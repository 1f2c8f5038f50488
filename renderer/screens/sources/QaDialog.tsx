import { Bot, PenLine, ScanSearch } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Claim, QaReport, Verdicts } from '../../../core/contract/asking.ts'
import { describeUsage } from '../../../core/contract/models.ts'
import { linkUnit } from '../../../core/contract/place.ts'
import type { SourceSummary } from '../../../core/contract/sources.ts'
import { call } from '../../api/client.ts'
import { useQuery } from '../../api/queries.ts'
import { Button } from '../../components/Button.tsx'
import { Destination } from '../../components/Destination.tsx'
import { InfoDialog } from '../../components/Dialog.tsx'
import { Notice } from '../../components/Notice.tsx'
import { count } from '../../components/words.ts'
import { closeDialog, openDialog } from '../../state/dialog.ts'
import { href, type Params } from '../../state/route.ts'
import { review } from '../proposals/review.ts'

export async function openQaDialog(source: SourceSummary): Promise<void> {
  openDialog(<QaDialog source={source} first={await call('source.qa', { source: source.id })} />)
}

function shareOf({ length }: unknown[], total: number): string {
  return length > 0 ? `${length} of ${total}` : 'none'
}

function QaDialog({ source, first }: { source: SourceSummary; first: QaReport }): ReactNode {
  const [report, setReport] = useState(first)
  const model = useQuery('model.status', {}).data?.model
  const { windows, uncovered_windows, terms, uncovered_terms, verdicts, proposal } = report
  const traffic = useQuery('source.qaEstimate', model ? { source: source.id } : null).data
  const isPublished = source.stage === 'published' || source.ideas !== null
  const judge = async (): Promise<void> =>
    setReport(await call('source.qa', { source: source.id, model: true }))
  const draft = (name: string): Promise<void> =>
    review(call('source.draftIdea', { source: source.id, name })).then(closeDialog)
  const link = (params: Params, label: string): ReactNode => (
    <a href={href('windows', { source: source.id, ...params })} onClick={closeDialog}>
      {label}
    </a>
  )
  return (
    <InfoDialog
      title={`What is missing from your pages on ${source.title}`}
      description={proposal && 'Pages that are waiting for your review are counted too.'}
      size="wide"
    >
      <h3>Ideas that it names, without a page: {shareOf(uncovered_terms, terms)}</h3>
      <ul className="link-list">
        {uncovered_terms.map(({ name, place, label }) => (
          <li key={name} className="row">
            <span className="grow truncate">
              {link({ [linkUnit(source.unit)]: place }, `${name} (${label})`)}
            </span>
            {isPublished && (
              <Button
                variant="quiet"
                icon={PenLine}
                label={`Draft a page on ${name}`}
                needs="source.draftIdea"
                action={() => draft(name)}
              >
                Draft
              </Button>
            )}
          </li>
        ))}
      </ul>
      <h3>Parts that no page quotes: {shareOf(uncovered_windows, windows)}</h3>
      <ul className="link-list">
        {uncovered_windows.map(({ id, title }) => (
          <li key={id}>{link({ window: id }, title)}</li>
        ))}
      </ul>
      {verdicts ? (
        <Opinions verdicts={verdicts} />
      ) : (
        model && (
          <Notice
            icon={Bot}
            actions={
              <Button icon={ScanSearch} needs="source.draft" disabled={!traffic} action={judge}>
                Send
              </Button>
            }
          >
            A model can look for unsupported claims and contradictions.{' '}
            <Destination model={model} what="The pages’ claims and quotations" traffic={traffic} />
          </Notice>
        )
      )}
    </InfoDialog>
  )
}

function Opinions({ verdicts }: { verdicts: Verdicts }): ReactNode {
  const { model, claims_judged, unsupported, contradictions, notes, used } = verdicts
  const claim = ({ page, text }: Claim): ReactNode => (
    <p>
      <strong>{page.title}:</strong> {text}
    </p>
  )
  return (
    <>
      <h3>
        The opinion of {model} on {count(claims_judged, 'claim')}
      </h3>
      <p className="soft">
        It may be wrong, and it blocks and approves nothing. Used: {describeUsage(used)}.
      </p>
      {unsupported.map((found, at) => (
        <Notice key={at} tone="warn">
          {claim(found)}
          <p className="soft">May be unsupported: {found.reason}</p>
        </Notice>
      ))}
      {contradictions.map(({ first, second, reason }, at) => (
        <Notice key={at} tone="warn">
          {claim(first)}
          {claim(second)}
          <p className="soft">May contradict: {reason}</p>
        </Notice>
      ))}
      {notes.map((note) => (
        <Notice key={note}>{note}</Notice>
      ))}
      {unsupported.length + contradictions.length + notes.length === 0 && (
        <p>It found nothing to question.</p>
      )}
    </>
  )
}
