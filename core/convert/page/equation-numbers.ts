import { EQUATION_NUMBER } from './cues.ts'
import type { Row, Segment, Stretch } from './lines.ts'
import type { Token } from './token.ts'

const NUMBER_GAP_EMS = 0.45

export function isNumbered(row: Row): boolean {
  return splitNumber(row).number !== undefined
}

/** A display has one number, so rows that each have their own are so many displays. */
export function byNumber(rows: Row[], first: number, end: number): Stretch[] {
  const numbered = (from: number, to: number): boolean => rows.slice(from, to).some(isNumbered)
  for (let cut = first + 1; cut < end; cut++) {
    const runsOn = !isNumbered(rows[cut]!) && /^[+−×·]/.test(rows[cut]!.tokens[0]!.text)
    if (
      !runsOn &&
      numbered(first, cut) &&
      numbered(cut, end) &&
      splitNumber(rows[cut]!).body.length > 0
    )
      return [{ first, end: cut }, ...byNumber(rows, cut, end)]
  }
  return [{ first, end }]
}

/** A line's equation number, from either margin and without its brackets, and the rest of it. */
export function splitNumber({ tokens, size }: Segment): { body: Token[]; number?: string } {
  const mayBeNumbered =
    /^[([]/.test(tokens[0]?.text ?? '') || /[)\]]$/.test(tokens.at(-1)?.text ?? '')
  if (!mayBeNumbered) return { body: tokens }

  const isApart = (at: number): boolean =>
    at === 0 || at === tokens.length || tokens[at]!.x0 - tokens[at - 1]!.x1 > NUMBER_GAP_EMS * size
  const cuts = [...tokens.keys(), tokens.length].filter(isApart)
  for (const [first, end] of [cuts.slice(-2), cuts.slice(0, 2)]) {
    const text = tokens
      .slice(first, end)
      .map((token) => token.text)
      .join('')
    if (EQUATION_NUMBER.test(text))
      return { body: tokens.toSpliced(first!, end! - first!), number: text.slice(1, -1) }
  }
  return { body: tokens }
}
