import { Download } from 'lucide-react'
import type { ReactNode } from 'react'
import type { LocalModel, LocalModelName } from '../../core/contract/local-models.ts'
import { useActivity } from '../api/events.ts'
import { mutate, useQuery } from '../api/queries.ts'
import { notify } from '../state/toasts.ts'
import { Button } from './Button.tsx'
import { Notice } from './Notice.tsx'
import { formatBytes } from './words.ts'

export function useIsInstalling(): boolean {
  return useActivity(({ jobs }) =>
    jobs.some(({ operation }) => operation === 'localModels.install'),
  )
}

/** The bar of work in progress then shows the download, and can cancel it. */
export function InstallButton({ models }: { models: LocalModel[] }): ReactNode {
  const isInstalling = useIsInstalling()
  const left = models.reduce((sum, { bytes, bytes_present }) => sum + bytes - bytes_present, 0)
  const isBegun = models.some(({ bytes_present }) => bytes_present > 0)
  async function install(): Promise<void> {
    await mutate('localModels.install', { names: models.map(({ name }) => name) })
    notify({ message: 'Downloaded. It is used from now on.', tone: 'good' })
  }
  return (
    <Button icon={Download} needs="localModels.install" disabled={isInstalling} action={install}>
      {isBegun ? 'Resume' : 'Download'} ({formatBytes(left)})
    </Button>
  )
}

/** Offers those of these local models that are missing. `children` says what is lost without them. */
export function ModelOffer(props: { names: LocalModelName[]; children: ReactNode }): ReactNode {
  const { models = [], obstacle } = useQuery('localModels.list', {}).data ?? {}
  const missing = models.filter(({ name, installed }) => props.names.includes(name) && !installed)
  if (missing.length === 0) return null
  return (
    <Notice banner actions={!obstacle && <InstallButton models={missing} />}>
      {props.children} {obstacle ?? 'It runs on this computer, and sends nothing anywhere.'}
    </Notice>
  )
}
