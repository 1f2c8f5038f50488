import { overlaps } from '../../../contract/document.ts'
import type { Concept, Idea } from '../../inventory/idea.ts'
import { hasDefinition } from '../../inventory/ideas.ts'
import type { Language } from '../../inventory/language.ts'
import { excerptOf, type Excerpt } from '../../inventory/text/paragraphs.ts'
import { carriedOn, type Passage } from '../../inventory/text/passages.ts'

const GLOSSARY_JOINT = /^\s*(?:\([^()]*\)\s*)?[:：.|–—]\s*(?=\S)/

/** The ideas that nothing in `said` defines, the most used first. */
export function unexplained(ideas: Idea[], said: Excerpt[]): Concept[] {
  // A passage that only brings a term in does not stand for its entry in the glossary.
  const isSaid = ({ definition, others }: Concept): boolean =>
    others
      .filter(({ kind }) => definition.kind !== 'glossary' || kind === 'environment')
      .concat(definition)
      .some(({ passage }) => sharesWords(passage, said))
  return ideas
    .filter(hasDefinition)
    .filter((concept) => !isSaid(concept))
    .filter(({ definition }, at, all) =>
      all.slice(0, at).every((other) => !sharesWords(definition.passage, other.definition.passage)),
    )
    .sort((first, second) => second.uses.length - first.uses.length)
}

export function sharesWords(first: Excerpt[], second: Excerpt[]): boolean {
  return first.some((own) =>
    second.some((other) => own.paragraph === other.paragraph && overlaps(own, other)),
  )
}

/** A definition as far as the sentence that names it. A glossary's need not repeat the name. */
export function gistOf(
  { definition: { kind, passage, term } }: Concept,
  language: Language,
): Passage {
  const [lead, ...rest] = passage
  const { paragraph } = lead
  if (term?.paragraph !== paragraph) return passage

  const isHeaded = kind === 'glossary' && term.start === lead.start
  const joint = isHeaded && GLOSSARY_JOINT.exec(paragraph.text.slice(term.end, lead.end))
  const start = joint ? term.end + joint[0].length : lead.start
  const naming = paragraph.sentences.find(({ end }) => end > Math.max(start, term.end))
  const end = naming && rest.length === 0 ? carriedOn(naming, language).end : lead.end
  return [excerptOf(paragraph, start, Math.min(end, lead.end)), ...rest]
}
