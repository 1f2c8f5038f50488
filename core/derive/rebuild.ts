import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import type { VaultPath } from '../contract/brands.ts'
import { toErrorBody } from '../contract/errors.ts'
import type { Output } from '../contract/operations.ts'
import { GENERATED, type GeneratedName } from '../contract/study.ts'
import { isDamage } from '../store/database.ts'
import { renameWhenFree } from '../store/files.ts'
import { requireRealFolders, TEMPORARY_PREFIX } from '../transaction/paths.ts'
import { exclusively } from '../transaction/recover.ts'
import { readRegular } from '../transaction/regular-file.ts'
import { recentView } from '../vault/recent-view.ts'
import type { Vault } from '../vault/vault.ts'
import { ankiFile } from './anki.ts'
import { conceptRegistry } from './concept-registry.ts'
import type { FileGenerator } from './generated.ts'
import { graphFiles } from './graph.ts'
import { propositionList, quizIndex, sourceImageIndex } from './lists.ts'
import { Rows } from './rows.ts'

const GENERATORS: Record<GeneratedName, FileGenerator> = {
  concepts: conceptRegistry,
  graph: graphFiles,
  quiz: quizIndex,
  propositions: propositionList,
  'source-images': sourceImageIndex,
  anki: ankiFile,
}

/**
 * Brings the generated files up to date, and writes only those that differ. A generator that
 * fails is reported as a warning, and the others still run.
 */
export function rebuildGenerated(
  vault: Vault,
  names: readonly GeneratedName[] = GENERATED,
): Promise<Output<'study.rebuild'>> {
  return exclusively(vault, async () => {
    const pages = new Rows(vault, recentView(vault))
    const result: Output<'study.rebuild'> = { changed: [], warnings: [] }
    for (const generator of names.map((name) => GENERATORS[name])) {
      try {
        const changedBefore = result.changed.length
        const rows = pages.of(generator)
        for (const [name, text] of Object.entries(generator.files(rows, pages.library([])))) {
          const path = vault.layout.at(name)
          if (update(vault, path, text)) result.changed.push(path)
        }
        // Said when the file changes, and not again at every apply.
        if (result.changed.length > changedBefore)
          result.warnings.push(...(generator.warnings?.(rows) ?? []))
      } catch (error) {
        if (isDamage(error)) throw error
        result.warnings.push(`Could not rebuild ${generator.name}: ${toErrorBody(error).message}`)
      }
      // The app goes on answering between them.
      await setImmediate()
    }
    return result
  })
}

/** Whether the file changed. */
function update({ root }: Vault, path: VaultPath, text: string | null): boolean {
  if (!/\.generated\.[^/]+$/.test(path))
    throw new RangeError(`${path} is not the name of a generated file.`)
  requireRealFolders(root, path)
  const file = join(root, path)
  const [old, bytes] = [readRegular(file), text === null ? null : Buffer.from(text)]
  if (old && bytes ? old.equals(bytes) : old === bytes) return false
  if (bytes === null) {
    rmSync(file)
    return true
  }

  // The name is fixed, so what a killed process leaves is cleared by the next.
  const partial = join(dirname(file), `${TEMPORARY_PREFIX}generated`)
  mkdirSync(dirname(file), { recursive: true })
  rmSync(partial, { force: true })
  try {
    writeFileSync(partial, bytes, { flag: 'wx' })
    renameWhenFree(partial, file)
    return true
  } finally {
    rmSync(partial, { force: true })
  }
}
