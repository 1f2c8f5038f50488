import { stat } from 'node:fs/promises'
import { basename, dirname, resolve } from 'node:path'
import { hasCode, StudyKbError, toErrorBody } from '../contract/errors.ts'
import type { AddOptions, AddResult, PageRange } from '../contract/sources.ts'
import { slugOf } from '../vault/names.ts'
import type { Vault } from '../vault/vault.ts'
import type { Candidate } from './intake/candidate.ts'
import { checkCandidate } from './intake/check.ts'
import { convertSource, type JobContext } from './intake/convert.ts'
import { noteEarlierEdition } from './intake/edition.ts'
import { candidatesInFolder } from './intake/folder.ts'
import { overlapping, type Turn } from './intake/overlapping.ts'
import { register } from './intake/register.ts'
import { checkId } from './intake/source-id.ts'
import { forgetSource, getSource, updateSource, type SourceRecord } from './registry.ts'
import { requirePages } from './scope.ts'
import type { ConversionSettings } from './store/entry.ts'
import { settleSources } from './store/publishing.ts'

export interface Adding extends AddOptions {
  /** A source that is already in the vault keeps its domain and tags, whatever is given. */
  keepsFiling?: boolean
}

export interface Added {
  sources: SourceRecord[]
  failed: AddResult['failed']
  already?: string[]
}

/** One bad file does not stop the rest, and leaves nothing behind. */
export async function addSources(
  vault: Vault,
  paths: string[],
  options: Adding,
  jobContext: JobContext,
): Promise<Added> {
  const added: Added = { sources: [], failed: [] }
  const fail = (file: string, error: unknown): [] => {
    jobContext.task.signal.throwIfAborted()
    const { code, message } = toErrorBody(explain(file, error))
    added.failed.push({ file, code, message })
    return []
  }

  const candidates: Candidate[] = []
  for (const path of paths.map((given) => resolve(given))) {
    candidates.push(...(await candidatesAt(path).catch((error) => fail(basename(path), error))))
  }
  if (options.id !== undefined) checkSingleId(options.id, candidates)

  await overlapping(candidates, jobContext.task, (candidate, { task, earlier }) =>
    addSource(vault, candidate, options, { ...jobContext, task }, earlier).then(
      ({ source, wasThere }) => {
        added.sources.push(source)
        if (wasThere) (added.already ??= []).push(source.id)
      },
      (error) => earlier.then(() => void fail(candidate.name, error)),
    ),
  )
  return added
}

async function candidatesAt(path: string): Promise<Candidate[]> {
  const isFolder = (await stat(path)).isDirectory()
  return isFolder ? candidatesInFolder(path) : [{ path, name: basename(path) }]
}

function checkSingleId(id: string, candidates: Candidate[]): void {
  checkId(id)
  if (candidates.length <= 1) return
  const message = `An id names one source, but ${candidates.length} are being added. Add them one by one.`
  throw new StudyKbError('INVALID_INPUT', message)
}

function explain(file: string, error: unknown): unknown {
  if (hasCode(error, 'ENOENT', 'ENOTDIR')) {
    const { path = file } = error as NodeJS.ErrnoException
    return new StudyKbError('FILE_NOT_FOUND', `There is no file ${path}. Check its name.`)
  }
  if (hasCode(error, 'ENOSPC')) {
    return new StudyKbError('DISK_FULL', `The disk has no room for ${file}. Free some space.`)
  }
  return error
}

async function addSource(
  vault: Vault,
  candidate: Candidate,
  options: Adding,
  jobContext: JobContext,
  earlier?: Turn['earlier'],
): Promise<{ source: SourceRecord; wasThere: boolean }> {
  const checked = await checkCandidate(candidate)
  if (options.pages) requirePages({ file: checked.name, format: checked.format })
  const { source, isNew } = await register(vault, checked, options)
  if (earlier && !isNew && !source.reading) {
    // It may be a copy of the file before it, whose outcome then decides its own.
    await earlier
    return addSource(vault, candidate, options, jobContext)
  }
  const settings = extendedSettings(source, options)
  const besideFolder = candidate.files ? undefined : dirname(candidate.path)
  try {
    const { password } = options
    await convertSource(vault, source, { settings, password, besideFolder }, jobContext)
  } catch (error) {
    // What was cancelled stays, to be resumed.
    if (isNew && !jobContext.task.signal.aborted) forgetSource(vault, source.id)
    throw error
  }

  await earlier
  settleSources(vault)
  const current = getSource(vault, source.id)
  const lastEdition = isNew ? noteEarlierEdition(vault, current) : undefined
  const { domain, tags } = lastEdition ?? current
  const filing: AddOptions = options.keepsFiling && !isNew ? {} : options
  const labelled = updateSource(vault, source.id, {
    domain: filing.domain === undefined ? domain : slugOf(filing.domain),
    tags: filing.tags ?? tags,
  })
  const wasThere = !isNew && source.reading?.text === current.reading?.text
  return { source: { ...labelled, file: candidate.name }, wasThere }
}

/** Adding a source again never takes away pages that citations may rest on. */
function extendedSettings({ settings }: SourceRecord, options: AddOptions): ConversionSettings {
  return {
    pages: settings.pages && options.pages && hull(settings.pages, options.pages),
    language: options.language ?? settings.language,
    reviewer: options.reviewer ?? settings.reviewer,
  }
}

function hull(a: PageRange, b: PageRange): PageRange {
  return { first: Math.min(a.first, b.first), last: Math.max(a.last, b.last) }
}
