import type { Disagreement } from '../../contract/arbitration.ts'
import {
  type Box,
  type Line,
  overlaps,
  type ReadBlock,
  type Span,
} from '../../contract/document.ts'
import { enclose } from '../page/frame.ts'
import { splitWhere } from '../page/lines.ts'
import { STEADY } from './legibility.ts'
import { sum } from './measures.ts'
import { boxOnPage, type Pose, type Unread } from './scan.ts'

export const READER = 'tesseract'
/** A line with this share of doubtful characters cannot be understood without them. */
const DOUBTFUL_LINE = 0.4
/** Less text than this is not worth a person's time: the page's image is attached instead. */
const WORTH_ASKING = 20
/** A page with this share of doubtful characters is a poor scan, or in another language. */
const DOUBTFUL_PAGE = 0.12
const LEAST_DOUBTFUL_ON_PAGE = 30
/** Ink of fewer letters than this is a speck or a stray mark. */
const LEAST_LETTERS = 4
/** Up to this many places of one kind are separate questions, so that each can be typed in. */
const MOST_ASKED_APART = 3
/** Ranks a page that could not be read as a full page of text. */
const PAGE_CHARACTERS = 3000

const KINDS = {
  handwriting: 'handwriting',
  illegible: 'doubtful-ocr',
  unread: 'unexplained-ink',
} as const

const WHY = {
  words: 'OCR was not sure of these words.',
  passage:
    'OCR was unsure of much of this passage. Compare it with the page, and correct it if it matters.',
  page:
    'OCR was unsure of many words on this page, and they are never quoted. If it is in ' +
    'another language, add the file again with that language. Otherwise keep the page’s ' +
    'image, or add a sharper scan.',
  handwriting:
    'This looks like handwriting, which OCR cannot read, so it is not in the text. Type in ' +
    'what matters, or keep the page’s image. If it is print in another script, add the file ' +
    'again with its language.',
  illegible:
    'OCR could not read this print, so it is not in the text. If it is in another language, ' +
    'add the file again with that language. Otherwise type in what matters, or keep the ' +
    'page’s image.',
  unread:
    'There is writing here in which OCR found no words. Type in what matters, or keep the page’s image.',
}

const KEEP_IMAGE: Disagreement['policy'] = {
  decision: 'render',
  reason: 'Little text is at stake. It is never quoted, and the page’s image is attached.',
}

/** The doubtful words of a block. Lines that are full of them become one passage. */
export function doubtsInBlock(block: ReadBlock, page: number, index: number): Disagreement[] {
  const { text, lines = [] } = block
  const marks = block.marks?.filter(({ kind }) => kind === 'doubtful') ?? []
  const within = (span: Span): number =>
    sum(marks, ({ start, end }) =>
      Math.max(0, Math.min(end, span.end) - Math.max(start, span.start)),
    )
  const isDoubtful = (line: Line): boolean =>
    within(line) >= (line.end - line.start) * DOUBTFUL_LINE
  const passages = splitWhere(lines, (sofar, line) => isDoubtful(line) !== isDoubtful(sofar[0]!))
    .filter((run) => block.type !== 'table' && isDoubtful(run[0]!))
    .map((run) => ({ start: run[0]!.start, end: run.at(-1)!.end }))
    .filter((passage) => within(passage) >= WORTH_ASKING)
    .map((passage) => {
      const all = [passage, ...marks.filter((mark) => overlaps(mark, passage))]
      return {
        start: Math.min(...all.map(({ start }) => start)),
        end: Math.max(...all.map(({ end }) => end)),
      }
    })

  const doubt = ({ start, end }: Span, cause: 'words' | 'passage'): Disagreement => {
    const boxes = lines.filter((line) => overlaps(line, { start, end })).map(({ bbox }) => bbox)
    return {
      ...found('doubtful-ocr', cause, page, end - start),
      bbox: enclose(boxes),
      primary: { reader: READER, text: text.slice(start, end) },
      target: { block: index, start, end },
      ...(cause === 'words' && { policy: KEEP_IMAGE }),
    }
  }
  const stray = marks.filter((mark) => !passages.some((passage) => overlaps(mark, passage)))
  return [
    ...passages.map((span) => doubt(span, 'passage')),
    ...stray.map((span) => doubt(span, 'words')),
  ]
}

/** Writing that is not in the text. */
export interface Place {
  cause: keyof typeof KINDS
  bbox: Box
  letters: number
  guess: string
}

export function unreadPlace(row: Unread, pose: Pose): Place {
  const cause = row.steadiness < STEADY ? 'handwriting' : 'unread'
  return { cause, bbox: boxOnPage(pose, row), letters: row.letters, guess: '' }
}

/** What the page shows and its text lacks: at most one question of each kind. */
export function doubtsOnPage(all: Place[], page: number): Disagreement[] {
  const places = all.filter(({ letters }) => letters >= LEAST_LETTERS)
  return [...Map.groupBy(places, ({ cause }) => cause)].map(([seen, group]) => {
    const letters = sum(group, (place) => place.letters)
    const guess = group.map((place) => place.guess).join(' ')
    // A few unsteady marks are as likely an ornament as a hand's.
    const cause = seen === 'handwriting' && letters < WORTH_ASKING ? 'unread' : seen
    return {
      ...found(KINDS[cause], cause, page, letters),
      bbox: enclose(group.map(({ bbox }) => bbox)),
      reviewer: cause === 'illegible' ? { reader: READER, text: guess } : null,
      ...(letters < WORTH_ASKING && { policy: KEEP_IMAGE }),
    }
  })
}

/** Stray doubts are settled by policy, so a page that is full of them is asked about as a whole. */
export function doubtOfWholePage(
  blocks: ReadBlock[],
  doubts: Disagreement[],
  page: number,
): Disagreement[] {
  const unsure = sum(
    doubts.filter(({ cause }) => cause === 'words'),
    ({ at_stake }) => at_stake,
  )
  const least = Math.max(
    LEAST_DOUBTFUL_ON_PAGE,
    sum(blocks, ({ text }) => text.length) * DOUBTFUL_PAGE,
  )
  return unsure >= least ? [found('doubtful-ocr', 'page', page, unsure)] : []
}

export function pageFailed(page: number, problem: string): Disagreement {
  const why = `OCR failed on this page, so none of its text is in the source. ${problem} Type in what matters, or go on without it.`
  return { ...found('page-failed', 'unread', page, PAGE_CHARACTERS), cause: 'ocr', why }
}

function found(
  kind: Disagreement['kind'],
  cause: keyof typeof WHY,
  page: number,
  letters: number,
): Disagreement {
  const nothing = {
    bbox: null,
    primary: { reader: READER, text: '' },
    reviewer: null,
    target: null,
  }
  return { ...nothing, kind, cause, page, why: WHY[cause], at_stake: letters }
}

/** A few open questions stand alone. Many of one cause stay one item. */
export function separateFew(all: Disagreement[]): Disagreement[] {
  const open = Map.groupBy(
    all.filter(({ policy }) => !policy),
    ({ cause }) => cause,
  )
  return all.map((each) =>
    each.policy || open.get(each.cause)!.length > MOST_ASKED_APART
      ? each
      : { ...each, cause: undefined },
  )
}
