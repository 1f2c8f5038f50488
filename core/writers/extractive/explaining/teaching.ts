import { overlaps } from '../../../contract/document.ts'
import {
  excerptOf,
  marksIn,
  type Excerpt,
  type Paragraph,
} from '../../inventory/text/paragraphs.ts'
import { readsWell, type Passage } from '../../inventory/text/passages.ts'
import { endsSentence } from '../../inventory/text/sentences.ts'
import { isPicture, isStatement, wholeOf } from '../../inventory/units/unit.ts'
import type { Chapter } from '../sheets/chapters.ts'
import { leans, type Wording } from '../sheets/points.ts'
import type { Selecting } from '../sheets/selecting.ts'
import type { Section, Step } from './steps.ts'

/**
 * What a step's best sentence must be worth, and a sentence that opens it. One is technical
 * if it names an idea, or has notation or code.
 */
const LEAST_WORTH = {
  step: { technical: 0.1, plain: 0.22 },
  opening: { technical: 0.04, plain: 0.08 },
}

/** Each step without the filler at its ends, and only those that teach, or that a later one takes up. */
export function teachingIn(sections: Section[], chapter: Chapter, selecting: Selecting): Section[] {
  const { isFiller, teaches } = judging(chapter, selecting)
  const examples = chapter.units.filter((unit) => !isStatement(unit) && !isPicture(unit))
  const ofExamples = new Set<Paragraph | null>(examples.flatMap(wholeOf))
  const citesExample = ({ paragraphs: [{ sentences }] }: Step): boolean =>
    selecting.references.in(sentences[0]!).some(({ unit }) => unit.kind === 'example')

  return sections.flatMap(({ heading, steps }) => {
    // A section that opens with "Continuing Example 4…" is that example's to its end.
    if (citesExample(steps[0]!)) return []
    const standing = steps.flatMap((step) => {
      const { paragraphs, goesOn } = step
      if (citesExample(step) || (goesOn && ofExamples.has(paragraphs[0].previous))) {
        ofExamples.add(paragraphs.at(-1)!)
        return []
      }
      const excerpts = trimmed(step.excerpts, isFiller, selecting)
      if (!excerpts || !readsWell(excerpts) || !excerpts.every(selecting.canShow)) return []
      return { ...step, excerpts }
    })

    const kept: Step[] = []
    let isTakenUp = false
    for (const step of standing.reverse()) {
      const stays: boolean = isTakenUp || teaches(step)
      if (stays) kept.unshift(step)
      isTakenUp = stays && step.goesOn
    }
    return kept.length > 0 ? { heading, steps: kept } : []
  })
}

function judging(
  chapter: Chapter,
  selecting: Selecting,
): { isFiller: (sentence: Excerpt) => boolean; teaches: (step: Step) => boolean } {
  const { cues, language, references } = selecting
  const { worthOf } = selecting.weighed(chapter)
  const naming = new Set(chapter.ideas.flatMap(({ uses }) => uses.map((use) => use.sentence)))
  const isTechnical = (sentence: Excerpt): boolean =>
    naming.has(sentence) || marksIn(sentence, 'latex', 'math', 'code').length > 0
  const units = new Set<Paragraph | null>(
    chapter.units.flatMap((unit) => (isPicture(unit) ? [] : unit.head)),
  )
  /** "The following theorem…" is not followed by it here. */
  const announcesUnit = (sentence: Excerpt): boolean =>
    sentence === sentence.paragraph.sentences.at(-1) &&
    units.has(sentence.paragraph.next) &&
    (language.pointsAway.test(sentence.text) || !endsSentence(sentence.text))
  const explains = ({ text }: Excerpt): boolean =>
    [cues.reason, cues.naming, cues.lesson].some((cue) => cue.test(text))

  return {
    isFiller(sentence) {
      const { text, paragraph } = sentence
      if (paragraph.type !== 'text' || !paragraph.sentences.includes(sentence)) return false
      const isAside = (cues.signpost.test(text) || cues.chatter.test(text)) && !explains(sentence)
      if (isAside || announcesUnit(sentence) || selecting.isRefrain(sentence)) return true
      // A paragraph's last words are often its point, however plain.
      const mayBeIdle =
        (sentence === paragraph.sentences[0] && endsSentence(text)) || /[?？]\W*$/.test(text)
      const least = LEAST_WORTH.opening[isTechnical(sentence) ? 'technical' : 'plain']
      return mayBeIdle && worthOf(sentence) < least && references.in(sentence).length === 0
    },
    teaches({ paragraphs }) {
      const sentences = paragraphs.flatMap((own) => own.sentences)
      const hasDisplay = paragraphs.some((own) => own.sentences.length === 0)
      const least =
        LEAST_WORTH.step[hasDisplay || sentences.some(isTechnical) ? 'technical' : 'plain']
      return sentences.some((sentence) => worthOf(sentence) >= least || explains(sentence))
    },
  }
}

/**
 * Without the unwanted sentences at either end, or null if all are. Its middle is never cut. Given
 * `wording`, neither is what the rest leans on, or what leads into a display.
 */
export function trimmed(
  excerpts: Passage,
  isUnwanted: (piece: Excerpt) => boolean,
  wording?: Wording,
): Passage | null {
  const pieces = excerpts.flatMap((excerpt) => {
    const { type, sentences } = excerpt.paragraph
    const own = sentences.filter((sentence) => overlaps(sentence, excerpt))
    return type === 'text' && own.length > 0 ? own : excerpt
  })
  const wanted = pieces.map((piece) => !isUnwanted(piece))
  const needsLast = (piece: Excerpt, last: Excerpt, known: Wording): boolean =>
    piece.paragraph.type !== 'text' ||
    leans(piece, known) ||
    known.cues.tied.test(piece.text) ||
    /[?？:：]\W*$/.test(last.text)

  let [first, last] = [wanted.indexOf(true), wanted.lastIndexOf(true)]
  if (first < 0) return null
  while (wording && first > 0 && needsLast(pieces[first]!, pieces[first - 1]!, wording)) first--
  // A sentence that runs through a display is finished, and so is one that leads into folded code.
  const [end, after] = [pieces.at(-1)!, pieces[last + 1]]
  if (!endsSentence(end.text) && end.paragraph.next?.type === 'code') last = pieces.length - 1
  else if (after && /^\p{Ll}/u.test(after.text)) last++

  const kept = Map.groupBy(pieces.slice(first, last + 1), ({ paragraph }) => paragraph)
  return [...kept].map(([paragraph, own]) =>
    excerptOf(paragraph, own[0]!.start, own.at(-1)!.end),
  ) as Passage
}
