import type { Frame } from './frame.ts'
import {
  compose,
  greater,
  height,
  intersection,
  lesser,
  mapRect,
  union,
  width,
  type Matrix,
  type Rect,
} from '../../page/geometry.ts'
import type { Shape } from '../../page/print.ts'
import { fillColourOf, hasClearFill, pdfium, type Handle } from './pdfium.ts'

interface Point {
  x: number
  y: number
  /** Reached by a Bézier curve, or a control point of one. */
  curved: boolean
}

const OBJECT = { path: 2, image: 3, shading: 4, form: 5 }
const SEGMENT = { bezier: 1, move: 2 }

const THICKEST_RULE = 3
const STRAIGHT = 0.6
/** A rounded box is straight along at least this share of its width. */
const ROUNDED_STRAIGHT_SHARE = 0.6
/** Longer paths are plots or outlines, and are not worth reading point by point. */
const MOST_SEGMENTS = 400
/** Past this many shapes a page is a dense plot, and bounds alone place it. */
const MOST_TRACED_SHAPES = 6000
/** Smaller things are not moved far by being clipped. */
const LEAST_CLIPPED_SIZE = 30
const DEEPEST_FORM = 12

const numbers = new Float32Array(new ArrayBuffer(24))
const [first, second, third, fourth] = [0, 1, 2, 3].map((at) => numbers.subarray(at, at + 1))
const [filled, stroked] = [0, 1].map(() => new Int32Array(new ArrayBuffer(4)))

export function readShapes(page: Handle, frame: Frame): Shape[] {
  const shapes: Shape[] = []

  function visit(object: Handle, map: Matrix, outerClip: Rect, depth: number): void {
    const type = pdfium.objectType(object)
    if (type < OBJECT.path || !pdfium.objectBounds(object, first!, second!, third!, fourth!)) return

    const bounds = mapRect(map, numbers[0]!, numbers[1]!, numbers[2]!, numbers[3]!)
    const isLarge = Math.max(width(bounds), height(bounds)) > LEAST_CLIPPED_SIZE
    const clip = isLarge ? clipOf(object, map, outerClip) : outerClip

    if (type === OBJECT.form) {
      const inner = ownMap(object, map)
      const count = depth < DEEPEST_FORM ? pdfium.countFormObjects(object) : 0
      for (let at = 0; at < count; at++)
        visit(pdfium.formObjectAt(object, at), inner, clip, depth + 1)
      return
    }

    const drawn: Shape[] =
      type === OBJECT.path && shapes.length < MOST_TRACED_SHAPES
        ? tracePath(object, map, bounds)
        : [shape(bounds, type === OBJECT.image ? 'image' : type === OBJECT.path ? 'curve' : 'fill')]
    for (const part of drawn) {
      const shown = intersection(part, clip)
      if (width(shown) >= 0 && height(shown) >= 0) shapes.push(shape(shown, part.kind, part.colour))
    }
  }

  const count = pdfium.countObjects(page)
  for (let at = 0; at < count; at++) visit(pdfium.objectAt(page, at), frame.fromPage, frame, 0)
  return shapes
}

function shape({ x0, y0, x1, y1 }: Rect, kind: Shape['kind'], colour = 0): Shape {
  return { x0, y0, x1, y1, kind, colour }
}

function ownMap(object: Handle, outer: Matrix): Matrix {
  return pdfium.objectMatrix(object, numbers) ? compose(numbers, outer) : outer
}

function pointOf(segment: Handle, map: Matrix, curved: boolean): Point {
  pdfium.segmentPoint(segment, first!, second!)
  const x = numbers[0]!
  const y = numbers[1]!
  return { x: map[0] * x + map[2] * y + map[4], y: map[1] * x + map[3] * y + map[5], curved }
}

function outline(points: Point[]): Rect {
  const box = union([])
  for (const { x, y } of points) {
    box.x0 = lesser(box.x0, x)
    box.y0 = lesser(box.y0, y)
    box.x1 = greater(box.x1, x)
    box.y1 = greater(box.y1, y)
  }
  return box
}

function clipOf(object: Handle, map: Matrix, outer: Rect): Rect {
  const clip = pdfium.clipOf(object)
  let shown = outer
  for (let path = clip ? pdfium.countClipPaths(clip) - 1 : -1; path >= 0; path--) {
    const length = pdfium.countClipSegments(clip, path)
    if (length < 1 || length > MOST_SEGMENTS) continue

    const points = Array.from({ length }, (_, at) =>
      pointOf(pdfium.clipSegmentAt(clip, path, at), map, false),
    )
    shown = intersection(shown, outline(points))
  }
  return shown
}

function tracePath(object: Handle, outer: Matrix, bounds: Rect): Shape[] {
  pdfium.drawMode(object, filled!, stroked!)
  const [isFilled, isStroked] = [filled![0] !== 0 && !hasClearFill(object), stroked![0] !== 0]
  if (!isFilled && !isStroked) return []

  const colour = isFilled ? fillColourOf(object) : 0
  const freeform = [shape(bounds, isFilled ? 'solid' : 'curve', colour)]
  const count = pdfium.countSegments(object)
  if (count > MOST_SEGMENTS || isRoundMark(object, count, bounds)) return freeform

  const shapes: Shape[] = []
  for (const points of subpaths(object, count, ownMap(object, outer))) {
    const box = outline(points)
    if (Math.min(width(box), height(box)) <= THICKEST_RULE && !points.some((p) => p.curved)) {
      shapes.push(shape(box, 'rule', colour))
      continue
    }

    const sides = straightSides(points, box)
    if (!sides) return freeform
    if (isFilled) shapes.push(shape(box, 'fill', colour))
    if (isStroked) shapes.push(...sides.map((side) => shape(side, 'rule')))
  }
  return shapes
}

/** A scatter plot has thousands, each too small to be a rounded box. */
function isRoundMark(object: Handle, count: number, bounds: Rect): boolean {
  if (count < 2 || width(bounds) > LEAST_CLIPPED_SIZE) return false
  return pdfium.segmentType(pdfium.segmentAt(object, 1)) === SEGMENT.bezier
}

function subpaths(object: Handle, count: number, map: Matrix): Point[][] {
  const paths: Point[][] = []
  for (let at = 0; at < count; at++) {
    const segment = pdfium.segmentAt(object, at)
    const type = pdfium.segmentType(segment)
    if (type === SEGMENT.move || paths.length === 0) paths.push([])
    paths.at(-1)!.push(pointOf(segment, map, type === SEGMENT.bezier))
  }
  return paths.filter((points) => points.length > 1)
}

/** The sides of a path made of horizontals and verticals, with rounded corners at most. */
function straightSides(points: Point[], box: Rect): Rect[] | null {
  const sides: Rect[] = []
  for (let at = 1; at < points.length; at++) {
    if (points[at]!.curved) continue
    const side = outline([points[at - 1]!, points[at]!])
    if (Math.min(width(side), height(side)) > STRAIGHT) return null
    sides.push(side)
  }
  if (!points.some((point) => point.curved)) return sides

  const isRounded =
    width(box) > LEAST_CLIPPED_SIZE &&
    sides.some((side) => width(side) > ROUNDED_STRAIGHT_SHARE * width(box))
  if (!isRounded) return null
  return [
    { ...box, y1: box.y0 },
    { ...box, y0: box.y1 },
    { ...box, x1: box.x0 },
    { ...box, x0: box.x1 },
  ]
}
