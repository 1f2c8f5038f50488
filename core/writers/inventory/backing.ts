import { PLAIN } from './definitions.ts'
import { SAYS_WHAT, type Opening } from './openings.ts'
import { textOf, type Passage } from './text/passages.ts'
import { joined } from './text/context.ts'
import { wordCount } from './text/sentences.ts'

const MAX_WORDS = 130
/** A passage that backs another starts within this many paragraphs of its end. */
const REACH = 3
/** It says at least what the thing does. */
const LEAST_SCORE = 1.5
/** And it comes to the name at once. */
const MAX_LEAD_WORDS = 3

/** An opening that only brings its name in, with the best passage close after it that says more. */
export function withBacking(opening: Opening, others: Opening[]): Opening {
  const { passage, kind, score } = opening
  if (kind === 'slide' || (score >= SAYS_WHAT && opening.isClean) || score >= PLAIN) return opening

  const last = passage.at(-1)!
  const backing = others.find(({ isClean, term, score: said, passage: other }) => {
    const [{ paragraph, start }] = other
    const distance = paragraph.order - last.paragraph.order
    return (
      isClean &&
      said >= LEAST_SCORE &&
      term?.paragraph === paragraph &&
      wordCount(paragraph.text.slice(start, term.start)) <= MAX_LEAD_WORDS &&
      (distance || start - last.end) >= 0 &&
      distance <= REACH &&
      paragraph.block.heading_path.at(-1) === last.paragraph.block.heading_path.at(-1) &&
      wordCount(textOf([...passage, ...other])) <= MAX_WORDS
    )
  })
  return backing ? { ...opening, passage: followedBy(passage, backing.passage) } : opening
}

function followedBy(passage: Passage, [first, ...rest]: Passage): Passage {
  const { paragraph, end } = passage.at(-1)!
  const between =
    first.paragraph === paragraph
      ? paragraph.text.slice(end, first.start)
      : paragraph.text.slice(end) + first.paragraph.text.slice(0, first.start)
  const adjoins = between.trim() === '' && first.paragraph.order - paragraph.order <= 1
  return adjoins
    ? joined([...passage, first, ...rest])
    : [...passage, { ...first, followsGap: true }, ...rest]
}
