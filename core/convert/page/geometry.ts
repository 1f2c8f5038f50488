/** In points, from the top left of the page once its text is upright. */
export interface Rect {
  x0: number
  y0: number
  x1: number
  y1: number
}

// Below V8's last tier, `Math.min` and `Math.max` are calls that allocate, and these run for every glyph.
export const lesser = (a: number, b: number): number => (a < b ? a : b)
export const greater = (a: number, b: number): number => (a > b ? a : b)

export const width = (rect: Rect): number => rect.x1 - rect.x0
export const height = (rect: Rect): number => rect.y1 - rect.y0
export const area = (rect: Rect): number => greater(0, width(rect)) * greater(0, height(rect))
export const centreX = (rect: Rect): number => (rect.x0 + rect.x1) / 2
export const centreY = (rect: Rect): number => (rect.y0 + rect.y1) / 2

/** The length that two rectangles share along an axis. Negative when there is a gap. */
export const overlapX = (a: Rect, b: Rect): number => lesser(a.x1, b.x1) - greater(a.x0, b.x0)
export const overlapY = (a: Rect, b: Rect): number => lesser(a.y1, b.y1) - greater(a.y0, b.y0)

export function isNear(a: Rect, b: Rect, reachX: number, reachY = reachX): boolean {
  return overlapY(a, b) >= -reachY && overlapX(a, b) >= -reachX
}

export function holdsCentre(outer: Rect, inner: Rect): boolean {
  const x = centreX(inner)
  const y = centreY(inner)
  return x >= outer.x0 && x <= outer.x1 && y >= outer.y0 && y <= outer.y1
}

export function encloses(outer: Rect, inner: Rect, slack = 0): boolean {
  return (
    inner.x0 >= outer.x0 - slack &&
    inner.y0 >= outer.y0 - slack &&
    inner.x1 <= outer.x1 + slack &&
    inner.y1 <= outer.y1 + slack
  )
}

export function intersection(a: Rect, b: Rect): Rect {
  return {
    x0: greater(a.x0, b.x0),
    y0: greater(a.y0, b.y0),
    x1: lesser(a.x1, b.x1),
    y1: lesser(a.y1, b.y1),
  }
}

/** Grows `target` to cover `rect`. */
export function extend(target: Rect, rect: Rect): void {
  if (rect.x0 < target.x0) target.x0 = rect.x0
  if (rect.y0 < target.y0) target.y0 = rect.y0
  if (rect.x1 > target.x1) target.x1 = rect.x1
  if (rect.y1 > target.y1) target.y1 = rect.y1
}

export function union(rects: Iterable<Rect>): Rect {
  const all = { x0: Infinity, y0: Infinity, x1: -Infinity, y1: -Infinity }
  for (const rect of rects) extend(all, rect)
  return all
}

export function grow({ x0, y0, x1, y1 }: Rect, byX: number, byY = byX): Rect {
  return { x0: x0 - byX, y0: y0 - byY, x1: x1 + byX, y1: y1 + byY }
}

/** The share of a rectangle that others take up. */
export function cover(rect: Rect, others: Iterable<Rect>): number {
  let covered = 0
  for (const other of others) covered += area(intersection(rect, other))
  return covered / (area(rect) || 1)
}

/** Whether a rectangle lies wholly within this share of a page's head or foot. */
export function isInMargin(rect: Rect, page: Rect, share: number): boolean {
  return lesser(rect.y1 - page.y0, page.y1 - rect.y0) < height(page) * share
}

export interface Cluster<T> extends Rect {
  members: T[]
}

/** Groups whose outlines come within reach of each other. */
export function clusters<T extends Rect>(
  items: T[],
  reachX: number,
  reachY = reachX,
): Cluster<T>[] {
  const groups: Cluster<T>[] = []
  for (const item of items) {
    let group: Cluster<T> = { ...union([item]), members: [item] }
    for (let index = groups.length - 1; index >= 0; index--) {
      const other = groups[index]!
      if (!isNear(other, group, reachX, reachY)) continue

      const [large, small] =
        other.members.length >= group.members.length ? [other, group] : [group, other]
      extend(large, small)
      for (const member of small.members) large.members.push(member)
      group = large
      groups.splice(index, 1)
      index = groups.length
    }
    groups.push(group)
  }
  return groups
}

/** An affine map `[a, b, c, d, e, f]`, as PDF writes one. */
export type Matrix = readonly [number, number, number, number, number, number]

/** `first`, then `second`. */
export function compose(first: ArrayLike<number>, second: Matrix): Matrix {
  const { 0: a, 1: b, 2: c, 3: d, 4: e, 5: f } = first as Matrix
  const { 0: g, 1: h, 2: i, 3: j, 4: k, 5: l } = second
  return [
    a * g + b * i,
    a * h + b * j,
    c * g + d * i,
    c * h + d * j,
    e * g + f * i + k,
    e * h + f * j + l,
  ]
}

/** The outline of a rectangle, given by two opposite corners, under a map. */
export function mapRect(
  map: Matrix,
  x0: number,
  y0: number,
  x1: number,
  y1: number,
  into: Rect = { x0, y0, x1, y1 },
): Rect {
  const { 0: a, 1: b, 2: c, 3: d, 4: e, 5: f } = map
  into.x0 = lesser(a * x0, a * x1) + lesser(c * y0, c * y1) + e
  into.y0 = lesser(b * x0, b * x1) + lesser(d * y0, d * y1) + f
  into.x1 = greater(a * x0, a * x1) + greater(c * y0, c * y1) + e
  into.y1 = greater(b * x0, b * x1) + greater(d * y0, d * y1) + f
  return into
}
