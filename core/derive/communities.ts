/** Each node's neighbours are `targets` from `starts[node]` up to `starts[node + 1]`. */
interface Graph {
  starts: Int32Array
  targets: Int32Array
  weights: Int32Array
  /** With the weight of the edges inside a node that stands for a group. */
  degrees: Int32Array
}

type Edges = { from: number[]; to: number[] }

/**
 * A group's number for each of `size` nodes, by Louvain's method: nodes move to the neighbouring
 * group that gains most modularity, each group then becomes a node, and so on until none moves.
 * Every apply needs it, and on arrays it takes a tenth of the time of building a graph of objects.
 */
export function communitiesOf(size: number, edges: Edges): Int32Array {
  const found = new Int32Array(size).map((_, node) => node)
  let graph = graphOf(size, edges)
  for (;;) {
    const { groupOf, count } = numbered(moveNodes(graph))
    if (count === graph.degrees.length) return found
    found.forEach((group, node) => (found[node] = groupOf[group]!))
    graph = contracted(graph, groupOf, count)
  }
}

/** Two nodes are joined once, however many of the edges join them. */
function graphOf(size: number, { from, to }: Edges): Graph {
  const graph = summed(size, from.concat(to), to.concat(from))
  graph.weights.fill(1)
  const degrees = graph.starts.subarray(1).map((end, node) => end - graph.starts[node]!)
  return { ...graph, degrees }
}

function contracted(graph: Graph, groupOf: Int32Array, count: number): Graph {
  const { starts, targets, weights } = graph
  const from = new Int32Array(targets.length)
  const degrees = new Int32Array(count)
  groupOf.forEach((group, node) => {
    from.fill(group, starts[node], starts[node + 1])
    degrees[group]! += graph.degrees[node]!
  })
  const to = targets.map((node) => groupOf[node]!)
  return { ...summed(count, from, to, weights), degrees }
}

/** Sorts arcs by where they start, adds up those that are alike, and drops those that go nowhere. */
function summed(
  size: number,
  from: ArrayLike<number>,
  to: ArrayLike<number>,
  weightOf?: Int32Array,
): Omit<Graph, 'degrees'> {
  const lastArc = new Int32Array(size).fill(-1)
  const earlierArc = new Int32Array(from.length)
  for (let arc = 0; arc < from.length; arc++) {
    earlierArc[arc] = lastArc[from[arc]!]!
    lastArc[from[arc]!] = arc
  }

  const starts = new Int32Array(size + 1)
  const [targets, weights] = [new Int32Array(from.length), new Int32Array(from.length)]
  const slotOf = new Int32Array(size).fill(-1)
  let used = 0
  for (let node = 0; node < size; node++) {
    for (let arc = lastArc[node]!; arc >= 0; arc = earlierArc[arc]!) {
      const target = to[arc]!
      if (target === node) continue
      if (slotOf[target]! < starts[node]!) targets[(slotOf[target] = used++)] = target
      weights[slotOf[target]!]! += weightOf ? weightOf[arc]! : 1
    }
    starts[node + 1] = used
  }
  return { starts, targets: targets.subarray(0, used), weights: weights.subarray(0, used) }
}

/** A node is looked at again only after a neighbour has moved. Gains are whole numbers, so it ends. */
function moveNodes({ starts, targets, weights, degrees }: Graph): Int32Array {
  const total = degrees.reduce((sum, degree) => sum + degree, 0)
  const groupOf = degrees.map((_, node) => node)
  const groupDegrees = degrees.slice()
  const towards = new Int32Array(degrees.length)
  const isWaiting = new Uint8Array(degrees.length).fill(1)
  const queue = Array.from(groupOf)

  for (let next = 0; next < queue.length; next++) {
    const node = queue[next]!
    const own = groupOf[node]!
    const degree = degrees[node]!
    const end = starts[node + 1]!
    isWaiting[node] = 0
    groupDegrees[own]! -= degree
    for (let at = starts[node]!; at < end; at++) towards[groupOf[targets[at]!]!]! += weights[at]!

    let best = own
    let bestGain = towards[own]! * total - groupDegrees[own]! * degree
    for (let at = starts[node]!; at < end; at++) {
      const group = groupOf[targets[at]!]!
      const gain = towards[group]! * total - groupDegrees[group]! * degree
      towards[group] = 0
      if (gain <= bestGain) continue
      best = group
      bestGain = gain
    }
    groupOf[node] = best
    groupDegrees[best]! += degree

    for (let at = starts[node]!; best !== own && at < end; at++) {
      const neighbour = targets[at]!
      if (isWaiting[neighbour] || groupOf[neighbour] === best) continue
      isWaiting[neighbour] = 1
      queue.push(neighbour)
    }
  }
  return groupOf
}

function numbered(groups: Int32Array): { groupOf: Int32Array; count: number } {
  const numbers = new Int32Array(groups.length).fill(-1)
  let count = 0
  const groupOf = groups.map((group) =>
    numbers[group]! < 0 ? (numbers[group] = count++) : numbers[group]!,
  )
  return { groupOf, count }
}
