import type { Original } from '../../conversion.ts'
import { readAnnotations } from '../annotations/read.ts'
import { renderAndSift } from '../ink/hidden-text.ts'
import { findLostLines, findUnreadWriting } from '../ink/lost-text.ts'
import { judgePage } from '../ink/verdict.ts'
import { isIllustration, isPictured, layOutPage, plainPassages } from '../../page/page.ts'
import type { PageReading } from '../../page/reading.ts'
import { displayedBox } from '../../page/frame.ts'
import { displayedSize, type Frame, uprightFrame } from './frame.ts'
import { clusters, height } from '../../page/geometry.ts'
import type { Glyph } from '../../page/glyph.ts'
import { Records } from './records.ts'
import { restoreDroppedGlyphs } from './dropped-glyphs.ts'
import { type Drawing, drawingOf } from './drawing.ts'
import { readOverprints } from './overprints.ts'
import { type PdfFile, withPdf } from './pdf-file.ts'
import { type Handle, pdfium } from './pdfium.ts'
import { mainAngle, readRuns } from './runs.ts'
import { readShapes } from './shapes.ts'
import type { Shape } from '../../page/print.ts'
import { readTags } from './tags.ts'
import { readTokens } from './tokens.ts'
import { settleAlphabets } from './alphabets.ts'
import { weighByStrokes } from './weights.ts'
import type { Token } from '../../page/token.ts'

/** Lost lines this close, in points, are one passage. */
const LOST_LINE_REACH = 12

interface PrimaryReading {
  reading: PageReading
  drawing: Drawing
}

/** Reads, renders and lays out each page on its own. Throws when the file or a page will not load. */
export function readPages(original: Original, pageNumbers: number[]): Promise<PrimaryReading[]> {
  return new Promise((resolve) => {
    resolve(withPdf(original, (file) => pageNumbers.map((number) => readPage(file, number))))
  })
}

function readPage(file: PdfFile, number: number): PrimaryReading {
  const page = file.page(number)
  const { frame, tokens, textObjects } = readText(page)
  const annotations = readAnnotations(page, frame, tokens)
  const shapes = readShapes(page, frame)
  const rendering = renderAndSift(page, frame, tokens, textObjects, shapes)
  const lostLines = findLostLines(rendering.bitmap, rendering.shown, shapes)
  const verdict = judgePage(frame, rendering, shapes, lostLines)

  const drawing = { page: number, ...drawingOf(frame, rendering.shown) }
  const facts = {
    page: number,
    label: file.label(number),
    size: displayedSize(frame),
    height: height(frame),
    verdict,
    annotations,
  }
  if (verdict === 'needs-ocr') {
    return {
      drawing,
      reading: { ...facts, blocks: [], setAside: [], panels: [], hidden: [], unexplained: [] },
    }
  }

  const layout = layOutPage({ frame, tokens: rendering.shown, shapes, ink: rendering.bitmap })
  const lost = lostLines.filter((line) => !isPictured(layout, displayedBox(frame, line)))
  const hidden = plainPassages(frame, rendering.hidden)
  const writing = findUnreadWriting(rendering.bitmap, rendering.shown, shapes)
  if (writing && !isIllustration(layout, displayedBox(frame, writing))) lost.push(writing)
  const unexplained = clusters(lost, LOST_LINE_REACH).map((rect) => displayedBox(frame, rect))
  return { drawing, reading: { ...facts, ...layout, hidden, unexplained } }
}

/** All that one page draws, before any layout. */
export function readPageGlyphs(
  original: Original,
  page: number,
): { frame: Frame; glyphs: Glyph[]; rules: Shape[] } {
  return withPdf(original, (file) => {
    const handle = file.page(page)
    const { frame, tokens } = readText(handle)
    const rules = readShapes(handle, frame).filter(({ kind }) => kind === 'rule')
    return { frame, glyphs: tokens.flatMap((token) => token.glyphs), rules }
  })
}

export function readText(page: Handle): { frame: Frame; tokens: Token[]; textObjects: Handle[] } {
  const bounds = new Float32Array(new ArrayBuffer(16))
  pdfium.pageBounds(page, bounds)
  const rotation = pdfium.pageRotation(page)

  const textPage = pdfium.loadText(page)
  try {
    const records = new Records(textPage)
    const runs = readRuns(textPage, records)
    const tagOf = readTags(page)
    for (const run of runs) run.tag = tagOf(run.object)
    const angle = mainAngle(runs) ?? rotation
    const frame = uprightFrame(bounds, rotation, angle)
    const tokens = readTokens(records, runs, frame, angle)
    restoreDroppedGlyphs(page, runs, frame, tokens)
    const fonts = [...new Set(runs.map(({ font }) => font))]
    settleAlphabets(fonts, tokens)
    weighByStrokes(fonts, tokens)
    readOverprints(page, records, runs, frame, tokens)
    return { frame, tokens, textObjects: runs.map((run) => run.object) }
  } finally {
    pdfium.closeText(textPage)
  }
}
