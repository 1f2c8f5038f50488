import { statSync } from 'node:fs'
import { homedir } from 'node:os'
import { extname, join } from 'node:path'
import {
  LOCAL_MODEL_NAMES,
  type LocalModelName,
  type LocalModels,
} from '../contract/local-models.ts'
import { absolutePath } from '../store/typed-path.ts'
import { CATALOG, filesOf, type PinnedFile } from './catalog.ts'
import { hasRuntime } from './runtime.ts'

export const NO_RUNTIME =
  'Local models need the package onnxruntime-node, which is not installed or has no build for this computer.'

export function modelsFolder(): string {
  const { STUDYKB_MODELS, STUDYKB_HOME, XDG_CACHE_HOME, LOCALAPPDATA } = process.env
  if (STUDYKB_MODELS) return absolutePath(STUDYKB_MODELS)
  if (STUDYKB_HOME) return join(absolutePath(STUDYKB_HOME), 'local-models')
  const usual = join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache')
  return join(XDG_CACHE_HOME || LOCALAPPDATA || usual, 'studykb', 'local-models')
}

/** A file gets this name only once its hash has been checked. */
export function storedFile(name: LocalModelName, { path, sha256 }: PinnedFile): string {
  return join(modelsFolder(), name, sha256 + extname(path))
}

export function partialFile(name: LocalModelName, file: PinnedFile): string {
  return `${storedFile(name, file)}.partial`
}

export function sizeOf(file: string): number {
  return statSync(file, { throwIfNoEntry: false })?.size ?? 0
}

export function isStored(name: LocalModelName, file: PinnedFile): boolean {
  return sizeOf(storedFile(name, file)) === file.bytes
}

export function isInstalled(name: LocalModelName): boolean {
  return filesOf(name).every((file) => isStored(name, file)) && hasRuntime()
}

export function listModels(): LocalModels {
  const models = LOCAL_MODEL_NAMES.map((name) => {
    const { purpose, repository } = CATALOG[name]
    const total = (size: (file: PinnedFile) => number): number =>
      filesOf(name).reduce((sum, file) => sum + size(file), 0)
    const present = (file: PinnedFile): number =>
      isStored(name, file) ? file.bytes : sizeOf(partialFile(name, file))
    const sizes = { bytes: total(({ bytes }) => bytes), bytes_present: total(present) }
    return { name, purpose, repository, ...sizes, installed: isInstalled(name) }
  })
  return { folder: modelsFolder(), obstacle: hasRuntime() ? null : NO_RUNTIME, models }
}
