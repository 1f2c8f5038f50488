// A source often names an equation by its number, at some distance from the equation itself.
import type { Use } from './idea.ts'
import type { Opening } from './openings.ts'
import type { Reading } from './reading.ts'
import { FORMULA_NUMBER } from './text/footing.ts'
import { excerptOf, sentenceOf, type Paragraph } from './text/paragraphs.ts'
import { passageFrom, textOf, type Passage } from './text/passages.ts'

/** It is as plain as any naming, but comes after a passage that says in words what the thing is. */
const NAMING = { score: 3, merit: 4 }
/** A sentence that cites more only lists them. */
const MOST_CITED = 3
const NUMBER_AFTER = /^ \([\d.]+\)/

const numbered = new WeakMap<Paragraph[], Map<string | undefined, Paragraph[]>>()

/** "Equation (4.2) is the divergence theorem." */
export function namedByNumber(uses: Use[], reading: Reading): Opening[] {
  return uses.flatMap(({ sentence, start, end }): Opening | [] => {
    const before = sentence.paragraph.text.slice(sentence.start, start)
    if (!reading.language.namesFormula.test(before) || citedIn(before, reading).length === 0)
      return []
    return {
      kind: 'sentence',
      passage: [sentence],
      term: excerptOf(sentence.paragraph, start, end),
      ...NAMING,
      evidence: NAMING.score,
      isSound: true,
      isClean: true,
      isAboutIt: true,
      isAtHome: true,
      hasRunUp: false,
      leans: false,
      opensSection: false,
    }
  })
}

/** The equations that an opening lacks: the one whose number follows a result's name, or those that its sentence cites. */
export function formulasMeant(
  { passage, term }: Opening,
  uses: Use[],
  reading: Reading,
): Passage[] {
  const numbers = uses
    .filter(({ text }) => text.includes(' ') && reading.language.resultName.test(text))
    .flatMap(({ sentence, end }) => NUMBER_AFTER.exec(sentence.paragraph.text.slice(end)) ?? [])
  const [[commonest] = []] = [...Map.groupBy(numbers, (number) => number)].sort(
    ([, first], [, second]) => second.length - first.length,
  )
  const cited = citedIn(commonest ?? (term ? sentenceOf(term).text : ''), reading)
  if (cited.length > MOST_CITED) return []

  const lacking = cited.filter((formula) => !textOf(passage).includes(formula.text))
  const shown = lacking.map((formula) => passageFrom(excerptOf(formula)))
  // The sentence of one may run on through the next.
  return shown.filter((own, at) =>
    shown.slice(0, at).every((earlier) => !textOf(earlier).includes(own[0].text)),
  )
}

/** A number that several formulas have, as where each chapter starts again, cites none. */
function citedIn(words: string, { paragraphs }: Reading): Paragraph[] {
  if (!numbered.has(paragraphs)) {
    const formulas = paragraphs.filter(({ type }) => type === 'formula')
    numbered.set(
      paragraphs,
      Map.groupBy(formulas, ({ text }) => /\\tag\{(.*?)\}/.exec(text)?.[1]),
    )
  }
  return [...words.replace(/\$[^$]*\$/g, '').matchAll(FORMULA_NUMBER)].flatMap(([, number]) => {
    const namesakes = numbered.get(paragraphs)!.get(number) ?? []
    return namesakes.length === 1 ? namesakes : []
  })
}
