import type { VaultPath } from '../contract/brands.ts'
import type { Block, Box, Mark } from '../contract/document.ts'
import { StudyKbError } from '../contract/errors.ts'
import type { Crop } from '../convert/conversion.ts'
import { readIfPresent, replaceFile } from '../store/files.ts'
import type { Layout } from '../vault/layout.ts'
import type { Vault } from '../vault/vault.ts'
import { loadDocument, type SourceDocument } from './document.ts'
import { unquotable } from './evidence/quotable.ts'
import { originalOf } from './original.ts'
import { findSource, sourcePath } from './registry.ts'
import { viewerOf } from './viewing.ts'

/** A crop's name is its page and its box in ten-thousandths, so any text that embeds it can have it drawn. */
const CROP_PATH = /^([^/]+)\/p(\d{1,6})-(\d{1,5})-(\d{1,5})-(\d{1,5})-(\d{1,5})\.png$/
export const PARTS = 10_000
/** A line of the source's text is shown as many pixels high as a line of a note's. */
const LINE_PIXELS = 15
const USUAL_LINE_POINTS = 10
const CROPS_A_CALL = 200

type Part = Pick<Crop, 'page' | 'box'>

/** Where a stretch that may not be quoted is printed. None when that is not known. */
export function boxesOf(document: SourceDocument, block: Block, gap: Mark): Box[] {
  if (!hasCrops(document)) return []
  return gap.boxes ?? (block.type === 'formula' && block.bbox ? [block.bbox] : [])
}

/** Embeds of these boxes of a page, at the size of the text around them. */
export function cropEmbeds(
  layout: Layout,
  document: SourceDocument,
  page: number,
  boxes: Box[],
): string {
  const { width, height } = sizeOf(document, page)
  const lines = document
    .blocksAt(page)
    .flatMap(({ type, lines = [] }) => (type === 'text' || type === 'list' ? lines : []))
    .map(({ bbox }) => (bbox[3] - bbox[1]) * height)
    .sort((a, b) => a - b)
  const scale = LINE_PIXELS / (lines[lines.length >> 1] || USUAL_LINE_POINTS)
  const embeds = boxes.map((box) => {
    const path = `${layout.figures}/${document.source.id}/${nameOf({ page, box })}`
    return `![[${path}|${Math.ceil((box[2] - box[0]) * width * scale) + 2}]]`
  })
  return embeds.join(' ')
}

/** The crops that these paths name, as PNG files. A path that names none is passed over. */
export async function cropsAt(
  vault: Vault,
  paths: string[],
  keep = false,
): Promise<Map<VaultPath, Uint8Array>> {
  const named = paths.flatMap((path) => cropAt(vault.layout, path) ?? [])
  const pictures = new Map<VaultPath, Uint8Array>()
  for (const [source, all] of Map.groupBy(named, ({ source }) => source)) {
    if (!findSource(vault, source)?.reading) continue
    const document = loadDocument(vault, source)
    const parts = all.filter(({ page }) => hasCrops(document) && document.hasPlace(page))
    const drawn = await drawCrops(vault, document, parts, keep)
    parts.forEach(({ path }, at) => pictures.set(path, drawn[at]!))
  }
  return pictures
}

/** After this, `cropsAt` passes these paths to their viewer within one turn of the event loop. */
export async function loadViewers(vault: Vault, paths: string[]): Promise<void> {
  for (const id of new Set(paths.flatMap((path) => cropAt(vault.layout, path)?.source ?? []))) {
    const source = findSource(vault, id)
    if (source) await viewerOf(source)
  }
}

export function cropAt(
  layout: Layout,
  path: string,
): (Part & { path: VaultPath; source: string }) | null {
  const folder = `${layout.figures}/`
  const [, source, page, ...edges] = CROP_PATH.exec(path.slice(folder.length)) ?? []
  if (!source || !path.startsWith(folder)) return null
  const box = edges.map((edge) => Number(edge) / PARTS) as Box
  return { path: path as VaultPath, source, page: Number(page), box }
}

/** `keep` caches them, which is not for a box that any viewer can name. */
export async function drawCrops(
  vault: Vault,
  document: SourceDocument,
  parts: Part[],
  keep = false,
): Promise<Uint8Array[]> {
  const { source } = document
  const fileOf = (part: Part): string =>
    sourcePath(vault, source.id, 'cache', 'crops', nameOf(part))
  const pictures = new Map<string, Uint8Array | null>(
    parts.map((part) => [nameOf(part), readIfPresent(fileOf(part))]),
  )
  const missing = parts
    .filter((part) => !pictures.get(nameOf(part)))
    .map(({ page, box }): Crop => ({ page, box: rounded(box), size: sizeOf(document, page) }))
    .sort((a, b) => a.page - b.page)

  for (let at = 0; at < missing.length; at += CROPS_A_CALL) {
    const crops = missing.slice(at, at + CROPS_A_CALL)
    const drawn = await (await viewerOf(source))?.crops?.(originalOf(vault, source), crops)
    if (!drawn) throw new StudyKbError('NOT_FOUND', `"${source.title}" has no page images.`)
    crops.forEach((crop, index) => {
      pictures.set(nameOf(crop), drawn[index]!)
      if (keep) replaceFile(fileOf(crop), drawn[index]!)
    })
  }
  return parts.map((part) => pictures.get(nameOf(part))!)
}

/** A password is not stored, so a locked file's crops are drawn while it is at hand. */
export async function drawEveryCrop(vault: Vault, document: SourceDocument): Promise<void> {
  const parts = document.blocks.flatMap((block) =>
    unquotable(block)
      .flatMap((gap) => boxesOf(document, block, gap))
      .map((box) => ({ page: block.page, box })),
  )
  await drawCrops(vault, document, parts, true)
}

function hasCrops({ source }: SourceDocument): boolean {
  return source.format === 'pdf' || source.format === 'image'
}

function nameOf({ page, box }: Part): string {
  return `p${page}-${inParts(box).join('-')}.png`
}

export function inParts([x0, y0, x1, y1]: Box): number[] {
  const edges = [x0, y0, Math.max(x0, x1), Math.max(y0, y1)]
  return edges.map((edge) => Math.round(Math.min(Math.max(edge, 0), 1) * PARTS))
}

/** As its name has it, so that a name always gives the same picture. */
function rounded(box: Box): Box {
  return inParts(box).map((edge) => edge / PARTS) as Box
}

function sizeOf({ source, pages }: SourceDocument, page: number): Crop['size'] {
  const size = pages.find((facts) => facts.page === page)?.size
  if (size) return size
  throw new StudyKbError('NOT_FOUND', `"${source.title}" has no image of page ${page}.`)
}
