import type { Paragraph } from '../../inventory/text/paragraphs.ts'
import { shownLengthOf } from '../sheets/room.ts'
import type { Weighed } from '../sheets/selecting.ts'
import type { Stems, Vocabulary } from '../sheets/vocabulary.ts'
import type { Section, Step } from './steps.ts'

/** In characters. It is added to a piece's length, so that a short one is not all new for one word. */
const A_CLAUSE = 50
/** As new as this, a piece is worth twice what it is when all its words have been used. */
const SOMEWHAT_NEW = 0.05
/** Someone's name or address is new, and teaches nothing. */
const PROPER_NAME = /(?<=[\p{Ll},] )\p{Lu}\p{L}+(?:(?: of|,)? \p{Lu}[\p{L}.]+)+/gu

/** A step's words, or the long code that it leads into. */
interface Piece {
  step: Step
  isCode: boolean
  length: number
  /** That of its best sentence, and less as far as it is code. */
  worth: number
  stems: Stems
  /** It is shown only after this. */
  needs: Piece | undefined
}

/**
 * The steps that are worth most and say most that is new, whole, in no more than `room`. One comes
 * with those that it takes up. Its long code is weighed by itself, and may be left in the source.
 */
export function condensed(
  sections: Section[],
  room: number,
  weighed: Weighed,
  vocabulary: Vocabulary,
): Section[] {
  const pieces = sections.flatMap(({ steps }) => piecesOf(steps, weighed, vocabulary))
  const byStep = Map.groupBy(chosenOf(pieces, room, vocabulary), ({ step }) => step)
  return sections.flatMap(({ heading, steps }) => {
    const own = steps.flatMap((step) => {
      const hasCode = byStep.get(step)?.some(({ isCode }) => isCode)
      if (hasCode === undefined) return []
      return hasCode ? step : { ...step, folded: [], skipped: step.folded[0] }
    })
    return own.length > 0 ? { heading, steps: own } : []
  })
}

function chosenOf(pieces: Piece[], room: number, vocabulary: Vocabulary): Set<Piece> {
  const [chosen, used] = [new Set<Piece>(), new Set<string>()]
  const valueOf = ({ worth, stems, length }: Piece): number =>
    worth * (SOMEWHAT_NEW + vocabulary.weightOf(stems.difference(used)) / (length + A_CLAUSE))
  const queue = pieces
    .map((piece) => ({ piece, value: valueOf(piece) }))
    .sort((first, second) => second.value - first.value)

  for (let best = queue.shift(); best; best = queue.shift()) {
    // A value only ever falls, so it is worked out again only when it comes first.
    const [{ piece }, value] = [best, valueOf(best.piece)]
    const rank = queue.findLastIndex((other) => other.value > value) + 1
    if (rank > 0) {
      queue.splice(rank, 0, { piece, value })
      continue
    }

    const wanted: Piece[] = []
    for (let at: Piece | undefined = piece; at && !chosen.has(at); at = at.needs) wanted.push(at)
    const length = wanted.reduce((sum, own) => sum + own.length, 0)
    if (length > room) continue
    room -= length
    for (const own of wanted) {
      chosen.add(own)
      for (const stem of own.stems) used.add(stem)
    }
  }
  return chosen
}

function piecesOf(steps: Step[], { worthOf }: Weighed, vocabulary: Vocabulary): Piece[] {
  const measured = (
    texts: { text: string }[],
    paragraphs: Paragraph[],
  ): Pick<Piece, 'length' | 'worth' | 'stems'> => {
    const length = shownLengthOf(texts)
    const code = shownLengthOf(paragraphs.filter(({ type }) => type === 'code'))
    const sentences = paragraphs.flatMap((own) => own.sentences)
    const best = Math.max(0, ...sentences.map(worthOf))
    const words = sentences.map(({ text }) => text.replace(PROPER_NAME, '')).join(' ')
    return { length, worth: best * (1 - code / (length + 1) / 2), stems: vocabulary.stemsOf(words) }
  }

  let last: Piece | undefined
  return steps.flatMap((step) => {
    const { excerpts, folded, goesOn } = step
    const open = excerpts.map(({ paragraph }) => paragraph)
    last = { step, isCode: false, ...measured(excerpts, open), needs: goesOn ? last : undefined }
    if (folded.length === 0) return last
    return [last, { step, isCode: true, ...measured(folded, folded), needs: last }]
  })
}
