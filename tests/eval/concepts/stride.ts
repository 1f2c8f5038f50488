/** So many of them at an even stride, or all if there are no more. */
export function atAStride(all, most) {
  const count = Math.min(most, all.length)
  return Array.from(
    { length: count },
    (_, at) => all[Math.floor(((at + 0.5) * all.length) / count)],
  )
}
