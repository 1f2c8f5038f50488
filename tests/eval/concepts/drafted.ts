import { cpSync, globSync } from 'node:fs'
import { join, parse } from 'node:path'
import { parseNote } from '../../../core/markdown/parse.ts'
import { applyByCli, studykb } from '../../support/cli.ts'
import { readText } from '../../support/vault.ts'
import { scratch, vaultWith } from './added.ts'

/** A vault in which the built-in writer's draft of a book was applied, and its concepts' pages. */
export async function drafted(book: string) {
  const root = join(scratch, `drafted-${parse(book).name}`)
  cpSync(await vaultWith(book), root, { recursive: true })
  const [{ id }] = (await studykb(root, 'sources')).json.sources
  await applyByCli(root, (await studykb(root, 'draft', id, '--arbitrate', 'render')).json.proposal)
  const pages = globSync('wiki/domains/*/concepts/*.md', { cwd: root })
    .sort()
    .map((path) => parseNote(readText(root, path)))
  return { root, pages }
}

export const namesOf = ({ frontmatter: { data } }) => [data.canonical_name, ...data.aliases]
