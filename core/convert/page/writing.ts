// Writing, in any hand or script, is band under band of upright strokes. That holds where words touch
// each other or the paper's lines, and so are taken for a drawing.
import { height, type Rect, union, width } from './geometry.ts'

/** A byte a pixel. */
export interface GreyImage {
  width: number
  height: number
  pixels: Uint8Array
}

export interface WrittenLine extends Rect {
  letters: number
}

/** A line may slope, so the page is taken in so many upright slices. */
const SLICES = 5
/** The step in brightness, out of 255, that is a stroke. */
const CONTRAST = 48
/** The height of a line's small letters, as a share of the page's longer side. */
const BAND = { least: 0.003, most: 0.035 }
/** Between two lines, and at a line's edge, a row has less than this share of its strokes. */
const VALLEY = 0.45
const STROKES = { least: 6, aLetter: 1.8 }
/** Strokes follow each other within this many heights of their band. */
const WIDEST_PITCH = 1.5

/** The lines of writing outside the `read` parts of an image, a slice at a time. In pixels. */
export function findWriting(image: GreyImage, read: Rect[]): WrittenLine[] {
  const slice = Math.ceil(image.width / SLICES)
  const side = Math.max(image.width, image.height)
  return Array.from({ length: SLICES }, (_, at) => at * slice).flatMap((left) => {
    const right = Math.min(image.width, left + slice)
    const covers = read.filter(({ x0, x1 }) => x0 < right && x1 > left)
    const rows = Array.from({ length: image.height }, (_, y) =>
      strokesIn(image, y, left, right, covers),
    )
    return bandsOf(rows, side).filter((band) => {
      const isLineHigh = height(band) >= side * BAND.least && height(band) <= side * BAND.most
      const strokes = band.letters * STROKES.aLetter
      return (
        isLineHigh &&
        strokes >= STROKES.least &&
        width(band) / strokes <= height(band) * WIDEST_PITCH
      )
    })
  })
}

interface Row {
  strokes: number
  x0: number
  x1: number
}

function strokesIn(
  { width, pixels }: GreyImage,
  y: number,
  left: number,
  right: number,
  covers: Rect[],
): Row {
  const row: Row = { strokes: 0, x0: Infinity, x1: -Infinity }
  let isDark = false
  let extreme = pixels[y * width + left]!
  for (let x = left; x < right; x++) {
    const level = pixels[y * width + x]!
    const step = isDark ? level - extreme : extreme - level
    if (step < 0) extreme = level
    if (step < CONTRAST) continue

    isDark = !isDark
    extreme = level
    if (!isDark || isCovered(x, y, covers)) continue
    row.strokes++
    row.x0 = Math.min(row.x0, x)
    row.x1 = x + 1
  }
  return row
}

function isCovered(x: number, y: number, covers: Rect[]): boolean {
  return covers.some(({ x0, y0, x1, y1 }) => y >= y0 && y < y1 && x >= x0 && x < x1)
}

/** The runs of busy rows that have quiet ones above and below. A texture has no quiet rows. */
function bandsOf(rows: Row[], side: number): WrittenLine[] {
  const reach = Math.ceil(side * BAND.least)
  const smooth = rows.map((_, y) => {
    const around = rows.slice(Math.max(0, y - (reach >> 1)), y + (reach >> 1) + 1)
    return around.reduce((sum, { strokes }) => sum + strokes, 0) / around.length
  })
  const bands: WrittenLine[] = []
  const taken = new Uint8Array(rows.length)
  const peaks = [...smooth.keys()]
    .filter((y) => smooth[y]! >= STROKES.least)
    .sort((a, b) => smooth[b]! - smooth[a]!)

  for (const peak of peaks) {
    if (taken[peak]) continue
    const isBusy = (y: number): boolean => (smooth[y] ?? 0) > smooth[peak]! * VALLEY
    let [y0, y1] = [peak, peak + 1]
    while (isBusy(y0 - 1)) y0--
    while (isBusy(y1)) y1++
    const isApart = !taken.subarray(y0, y1).includes(1)
    taken.fill(1, y0, y1)
    const inner = rows.slice(y0, y1)
    const [x0, x1] = [
      Math.min(...inner.map((row) => row.x0)),
      Math.max(...inner.map((row) => row.x1)),
    ]
    if (isApart)
      bands.push({ x0, y0, x1, y1, letters: Math.round(smooth[peak]! / STROKES.aLetter) })
  }
  return bands
}

/** Fewer unread letters than this may be a texture, or a figure's own lettering. */
const LEAST_LETTERS = 40

/** The lines as one place, when they are a good part of all the writing on their page. */
export function asUnreadPassage(lines: WrittenLine[], lettersRead: number): WrittenLine | null {
  const letters = lines.reduce((sum, line) => sum + line.letters, 0)
  return letters >= Math.max(LEAST_LETTERS, lettersRead / 2) ? { ...union(lines), letters } : null
}
