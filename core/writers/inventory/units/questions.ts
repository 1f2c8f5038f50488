import type { Language } from '../language.ts'
import type { Reading } from '../reading.ts'
import { withoutNumber, type Paragraph } from '../text/paragraphs.ts'
import { unitOf, type Unit } from './unit.ts'

const MIN_QUESTIONS = 2
const MAX_QUESTION_LENGTH = 300

/** Exercises and answers that have no label: the items under "Exercises", or in a box of questions. */
export function listedQuestions({ paragraphs, language }: Reading, taken: Set<Paragraph>): Unit[] {
  return paragraphs
    .filter(({ type, window }) => type === 'heading' && window.matter === 'body')
    .flatMap((heading) => {
      const section = sectionUnder(heading).filter((paragraph) => !taken.has(paragraph))
      const kind = kindOf(heading, section, language)
      if (!kind) return []

      const numbered = numberedIn(section)
      const heads = numbered.length > 0 ? numbered : section.filter(standsAsItem)
      // Running text beside labelled exercises only introduces them.
      if (numbered.length === 0 && section.length < sectionUnder(heading).length) return []
      return heads.map((head, at) => {
        const next = heads[at + 1]
        const rest = section.slice(section.indexOf(head) + 1, next && section.indexOf(next))
        const label = numbered.length > 0 ? markerOf(head) : ''
        const start = label && head.type === 'text' ? label.length + 1 : 0
        const number = /\d+(?:\.\d+)*/.exec(label)?.[0] ?? null
        return unitOf({ kind, label, number, name: null, start }, head, [head, ...rest])
      })
    })
}

function sectionUnder(heading: Paragraph): Paragraph[] {
  const section: Paragraph[] = []
  for (let next = heading.next; next && next.type !== 'heading'; next = next.next) {
    if (heading.block.aside && !next.block.aside) break
    section.push(next)
  }
  return section
}

function kindOf(
  heading: Paragraph,
  section: Paragraph[],
  { sections, closings }: Language,
): 'exercise' | 'answer' | null {
  const titles = [...heading.block.heading_path, heading.text].map(withoutNumber)
  const isKey = titles.some((title) => closings.answers.test(title))
  if (titles.some((title) => sections.exercises.test(title))) return isKey ? 'answer' : 'exercise'
  // "Solutions of the wave equation" is a section like any other, so a key must name its chapter.
  if (isKey && /\d$/.test(heading.text) && section.some(isNumberedItem)) return 'answer'

  const questions = section.filter(({ text }) => /[?？]$/.test(text))
  const isQuiz =
    heading.block.aside !== undefined &&
    questions.length >= Math.max(MIN_QUESTIONS, section.length / 2) &&
    section.every(({ text }) => text.length <= MAX_QUESTION_LENGTH)
  return isQuiz ? 'exercise' : null
}

/**
 * Those numbered in the style of the first. After a page's end, an item's own parts can look as deep
 * as it, and "10)" can leave no gap before its words and be read as one of them.
 */
function numberedIn(section: Paragraph[]): Paragraph[] {
  const styleOf = (paragraph: Paragraph): string => markerOf(paragraph).replace(/\d+/g, '0')
  const first = section.find(isNumberedItem)
  if (!first) return []
  return section.filter(
    (paragraph) =>
      paragraph.order >= first.order &&
      (isNumberedItem(paragraph) || paragraph.type === 'text') &&
      styleOf(paragraph) === styleOf(first),
  )
}

function markerOf({ type, block, text }: Paragraph): string {
  return (type === 'text' ? /^\d+[.)](?= )/.exec(text)?.[0] : block.marker) ?? ''
}

function isNumberedItem({ type, block }: Paragraph): boolean {
  return type === 'list' && (block.level ?? 1) === 1 && /\d/.test(block.marker ?? '')
}

function standsAsItem({ type, block, text }: Paragraph): boolean {
  return type === 'list' ? (block.level ?? 1) === 1 : type === 'text' && !/^\p{Ll}/u.test(text)
}
