import { statSync } from 'node:fs'
import { StudyKbError } from '../../contract/errors.ts'
import { LOCAL_MODEL_NAMES, type localModelOperations } from '../../contract/local-models.ts'
import { installModels, removeModels } from '../../local-models/install.ts'
import { listModels } from '../../local-models/installed.ts'
import { unloadModels } from '../../local-models/run.ts'
import type { Handlers } from '../context.ts'
import { absolutePath } from '../typed-path.ts'

export const localModelHandlers: Handlers<typeof localModelOperations> = {
  'localModels.list': (_, { caller }) => ({
    ...listModels(),
    ...(caller.role !== 'owner' && { folder: '' }),
  }),

  'localModels.install': async ({ names, from }, { workspace, task }) => {
    const origin = from ? { folder: existingFolder(from) } : { fetch: workspace.fetch }
    await installModels(names.length > 0 ? names : LOCAL_MODEL_NAMES, origin, task)
    return listModels()
  },

  'localModels.remove': async ({ names }) => {
    unloadModels()
    await removeModels(names)
    return listModels()
  },
}

function existingFolder(typed: string): string {
  const path = absolutePath(typed)
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return path
  throw new StudyKbError('FILE_NOT_FOUND', `${path} is not a folder.`)
}
