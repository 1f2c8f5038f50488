import type { Disagreement } from '../../../contract/arbitration.ts'
import type { Mark, ReadBlock } from '../../../contract/document.ts'
import type { ReadPage } from '../../conversion.ts'
import type { Drawing } from '../primary/drawing.ts'
import type { Difference } from './differences.ts'
import { fold, JUNK } from './fold.ts'

/** A wrong character can change what a sentence says, so each place counts as a few words. */
const AT_STAKE = 20

/** Other readers drop these where a font has no map. The first reader has seen their shapes. */
const LIGATURES = ['ff', 'fi', 'fl', 'ffi', 'ffl']

const ORNAMENT: Disagreement['policy'] = {
  decision: 'render',
  reason: 'It stands among no words. It is never quoted, and the page’s image is attached.',
}

/** A disagreement for each place of an unknown glyph. Those of one glyph make one question. */
export function unknownGlyphs({ page, reader, blocks }: ReadPage): Disagreement[] {
  return blocks.flatMap(({ text, marks = [] }, block) =>
    marks.flatMap(({ glyph, start, end, boxes }): Disagreement[] => {
      // A formula that cannot be read is shown as a crop, and is never a question.
      const isInFormula = marks.some(
        (mark) => mark.formula && mark.start <= start && end <= mark.end,
      )
      if (!glyph || isInFormula) return []
      return [
        {
          kind: 'unknown-glyph',
          page,
          bbox: boxes![0]!,
          cause: glyph.id,
          why: whyUnknown(glyph),
          primary: { reader, text: text.slice(start, end) },
          reviewer: glyph.guess ? { reader: 'its shape', text: glyph.guess } : null,
          target: { block, start, end },
          at_stake: AT_STAKE,
          ...(!/\p{L}{2}|\d/u.test(text) && { policy: ORNAMENT }),
        },
      ]
    }),
  )
}

function whyUnknown({ claimed }: NonNullable<Mark['glyph']>): string {
  const cause = claimed
    ? `The file calls this character “${claimed}”, but does not draw it so.`
    : 'The file does not say which character this is.'
  return `${cause} Say once what it is, and that holds wherever it appears. Until then it is never quoted.`
}

/** Whether a difference is about an unknown glyph of which the reviewer can only repeat the file's claim. */
export function repeatsClaim({ target, core }: Difference, block: ReadBlock | undefined): boolean {
  const unknown = block?.marks?.filter(
    ({ glyph, start, end }) => glyph && (!target || (start < target.end && end > target.start)),
  )
  return !!unknown?.some(
    ({ glyph }) => glyph!.claimed !== undefined || glyph!.guess !== core.reviewer,
  )
}

/** Whether the readings agree once each glyph that was put right may be as the file claims it. */
export function differsOnlyByClaims(
  { primary, reviewer }: Difference,
  redrawn: Drawing['redrawn'],
): boolean {
  const [mine, theirs] = [fold(primary), fold(reviewer)]
  const pairs = redrawn.flatMap(([claimed, drawn]) =>
    [fold(claimed), JUNK, ''].map((other) => [fold(drawn), other] as const),
  )
  pairs.push(...LIGATURES.map((letters) => [letters, ''] as const))
  const failed = new Set<number>()

  function agreeFrom(a: number, b: number): boolean {
    if (a === mine.length && b === theirs.length) return true
    const state = a * (theirs.length + 1) + b
    if (failed.has(state)) return false
    failed.add(state)
    return (
      (a < mine.length && mine[a] === theirs[b] && agreeFrom(a + 1, b + 1)) ||
      pairs.some(
        ([drawn, claimed]) =>
          mine.startsWith(drawn, a) &&
          theirs.startsWith(claimed, b) &&
          agreeFrom(a + drawn.length, b + claimed.length),
      )
    )
  }
  return agreeFrom(0, 0)
}
