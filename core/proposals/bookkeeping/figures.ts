import { setImmediate as breathe } from 'node:timers/promises'
import type { VaultPath } from '../../contract/brands.ts'
import type { Contribution } from '../../contributions/contribution.ts'
import { figuresIn } from '../../markdown/figures.ts'
import { cropsAt, loadViewers } from '../../sources/crops.ts'
import { picturesAt } from '../../sources/pictures.ts'
import { isFigurePath } from '../../vault/layout.ts'
import type { Draft } from '../drafting/draft.ts'

/** Has the crops that these will need drawn in another process, while `compose` keeps this one busy. */
export async function whileDrawing<Result>(
  { vault, view }: Pick<Draft, 'vault' | 'view'>,
  contributions: Contribution[],
  compose: () => Result | Promise<Result>,
): Promise<Result> {
  const embedded = contributions
    .flatMap((made) => (made.kind === 'account' ? [] : made.parts))
    .flatMap(({ markdown }) => figuresIn(markdown) as VaultPath[])
  const absent = [...new Set(embedded)].filter((path) => !view.files.has(path))
  if (absent.length === 0) return compose()

  await loadViewers(vault, absent)
  // A crop that fails is asked for again by `keepFigures`, which reports it.
  const drawing = cropsAt(vault, absent, true).catch(() => null)
  await breathe()
  try {
    return await compose()
  } finally {
    await drawing
  }
}

/** A figure is in the vault exactly while a page embeds it, so it comes and goes with its passage. */
export async function keepFigures(draft: Draft): Promise<void> {
  const { vault, view } = draft
  const pages = draft.pages()
  const embedded = (text: string | null | undefined): VaultPath[] =>
    figuresIn(text ?? '').filter((path): path is VaultPath => isFigurePath(vault.layout, path))

  const wanted = new Set(pages.flatMap(({ note }) => embedded(note?.text)))
  const absent = [...wanted].filter((path) =>
    draft.has(path) ? draft.hash(path) === null : !view.files.has(path),
  )
  for (const [path, bytes] of await picturesAt(vault, absent, true))
    draft.set(path, draft.blobs.add(bytes))
  for (const { path, mode } of draft.files()) {
    const isBroughtBack = mode === 'create' && isFigurePath(vault.layout, path)
    if (isBroughtBack && !wanted.has(path)) draft.revert(path)
  }

  const changed = new Set(pages.map(({ path }) => path))
  const dropped = new Set(pages.flatMap(({ path }) => embedded(view.text(path)))).difference(wanted)
  const stillShown = view.notesNaming([...dropped]).filter(({ path }) => !changed.has(path))
  const kept = new Set(stillShown.flatMap(({ path }) => view.linksFrom(path)))
  for (const path of dropped.difference(kept)) if (view.files.has(path)) draft.set(path, null)
}
