import { mkdirSync, rmSync } from 'node:fs'
import { copyFile, glob, rm } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { StudyKbError } from '../contract/errors.ts'
import type { Task } from '../contract/events.ts'
import type { LocalModelName } from '../contract/local-models.ts'
import type { Fetch } from '../contract/network.ts'
import { lockFile } from '../store/file-lock.ts'
import { renameWhenFree } from '../store/files.ts'
import { sha256OfFile } from '../store/hash.ts'
import { CATALOG, filesOf, type PinnedFile } from './catalog.ts'
import { download, type Download } from './download.ts'
import { isStored, modelsFolder, NO_RUNTIME, partialFile, sizeOf, storedFile } from './installed.ts'
import { hasRuntime } from './runtime.ts'

const HUB = 'https://huggingface.co'
const BYTES_A_MEGABYTE = 1e6
/** Deep enough for the Hugging Face cache, which has `hub/REPOSITORY/snapshots/COMMIT/onnx/`. */
const FOLDERS_DOWN = '{,*/,*/*/,*/*/*/,*/*/*/*/,*/*/*/*/*/}'

export type Origin = { fetch: Fetch } | { folder: string }

function failure(message: string): StudyKbError {
  return new StudyKbError('LOCAL_MODEL_MISSING', message)
}

/** What was fetched before a failure or a cancellation is kept, and the next install goes on from it. */
export async function installModels(
  names: readonly LocalModelName[],
  origin: Origin,
  task: Task,
): Promise<void> {
  if (!hasRuntime()) throw failure(NO_RUNTIME)
  const wanted = names.flatMap((name) => filesOf(name).map((file) => ({ name, file })))
  const total = Math.round(wanted.reduce((sum, { file }) => sum + file.bytes, 0) / BYTES_A_MEGABYTE)
  const label = `${'folder' in origin ? 'Copying' : 'Downloading'} local models`
  let bytesBefore = 0
  const onProgress = (bytes: number): void =>
    task.report({ label, done: Math.floor((bytesBefore + bytes) / BYTES_A_MEGABYTE), total })

  await whileLocked(async () => {
    for (const { name, file } of wanted) {
      task.signal.throwIfAborted()
      if (!(await isSound(name, file))) {
        mkdirSync(dirname(storedFile(name, file)), { recursive: true })
        onProgress(sizeOf(partialFile(name, file)))
        if ('folder' in origin) await copyFrom(origin.folder, name, file, task.signal)
        else await fetchFromHub(origin.fetch, name, file, { signal: task.signal, onProgress })
        renameWhenFree(partialFile(name, file), storedFile(name, file))
      }
      bytesBefore += file.bytes
    }
  })
}

export function removeModels(names: readonly LocalModelName[]): Promise<void> {
  return whileLocked(async () => {
    // Windows frees a file a moment after the process that ran it has gone.
    const options = { recursive: true, force: true, maxRetries: 5 }
    for (const name of names) await rm(join(modelsFolder(), name), options)
  })
}

async function whileLocked(work: () => Promise<void>): Promise<void> {
  mkdirSync(modelsFolder(), { recursive: true })
  const release = lockFile(join(modelsFolder(), 'install.lock'))
  if (release === 'held')
    throw failure('Local models are being installed. Wait for that to end, or cancel it.')
  try {
    await work()
  } finally {
    if (release !== 'damaged') release()
  }
}

/** Hashed again, so that installing mends a file that the disk has spoiled. */
async function isSound(name: LocalModelName, file: PinnedFile): Promise<boolean> {
  return isStored(name, file) && isPinned(storedFile(name, file), file)
}

async function isPinned(path: string, { bytes, sha256 }: PinnedFile): Promise<boolean> {
  return sizeOf(path) === bytes && (await sha256OfFile(path)) === sha256
}

async function fetchFromHub(
  fetch: Fetch,
  name: LocalModelName,
  file: PinnedFile,
  { signal, onProgress }: Pick<Download, 'signal' | 'onProgress'>,
): Promise<void> {
  const hub = (process.env.HF_ENDPOINT || HUB).replace(/\/+$/, '')
  const url = `${hub}/${CATALOG[name].repository}/resolve/main/${file.path}`
  const into = partialFile(name, file)
  try {
    if (sizeOf(into) < file.bytes)
      await download(fetch, { url, into, bytes: file.bytes, signal, onProgress })
  } catch (error) {
    signal.throwIfAborted()
    const { message, cause } = error as Error
    const why = cause instanceof Error ? cause.message : message
    throw failure(
      `The ${name} model could not be downloaded from ${hub} (${why}). Check the connection and try again: it goes on from where it stopped.`,
    )
  }
  if (await isPinned(into, file)) return
  rmSync(into)
  throw failure(`${url} is not the file that StudyKB expects: its hash differs. It was not kept.`)
}

/** Files are known by their hashes, so the folder may be laid out in any way. */
async function copyFrom(
  folder: string,
  name: LocalModelName,
  file: PinnedFile,
  signal: AbortSignal,
): Promise<void> {
  for await (const path of glob(FOLDERS_DOWN + basename(file.path), { cwd: folder })) {
    signal.throwIfAborted()
    const found = join(folder, path)
    if (await isPinned(found, file)) return copyFile(found, partialFile(name, file))
  }
  throw failure(
    `${folder} has no ${file.path} of ${CATALOG[name].repository}, whose SHA-256 is ${file.sha256}.`,
  )
}
