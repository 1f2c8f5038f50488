import { Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { mutate, useQuery } from '../../api/queries.ts'
import { Button } from '../../components/Button.tsx'
import { InstallButton, useIsInstalling } from '../../components/ModelOffer.tsx'
import { Notice } from '../../components/Notice.tsx'
import { dotted, formatBytes } from '../../components/words.ts'
import { Section } from './Section.tsx'

export function LocalModels(): ReactNode {
  const { models = [], obstacle } = useQuery('localModels.list', {}).data ?? {}
  const isInstalling = useIsInstalling()
  return (
    <Section
      title="Local models"
      about="Optional helpers for search and checking. Each is downloaded once from Hugging Face, a public library of AI models, and runs on this computer."
    >
      {obstacle && <Notice tone="warn">{obstacle}</Notice>}
      {models.map((model) => (
        <div key={model.name} className="row" role="group" aria-label={model.purpose}>
          <div className="grow">
            <p>{model.purpose}</p>
            <p className="soft small">
              {dotted(model.repository, model.installed && formatBytes(model.bytes))}
            </p>
          </div>
          {model.bytes_present > 0 && (
            <Button
              variant="quiet"
              icon={Trash2}
              disabled={isInstalling}
              action={() => mutate('localModels.remove', { names: [model.name] })}
            >
              Remove
            </Button>
          )}
          {!model.installed && !obstacle && <InstallButton models={[model]} />}
        </div>
      ))}
    </Section>
  )
}
