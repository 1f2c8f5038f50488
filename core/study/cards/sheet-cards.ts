import { foldName } from '../../concepts/fold.ts'
import { stringsOf } from '../../markdown/frontmatter.ts'
import type { Quotation } from '../../markdown/study.ts'
import { sourcesOf, type Note } from '../../vault/note.ts'
import { cardId, type PageCard } from './card.ts'
import { statementIn } from './definitions.ts'
import { sidesOfExercise } from './exercise-cards.ts'
import { standsAlone } from './fairness.ts'
import { isNothingToRecall, withoutFormula } from './formulas.ts'
import type { Ideas } from './ideas.ts'
import { detached } from './sentences.ts'
import { CUES, resultTitled } from './wording.ts'

/**
 * The results on a chapter's sheet, or the exercises beside it. Each is known by its label in the
 * book. `hasPage` says whether a result is asked for on a page of its own.
 */
export function cardsOfSheet(
  vaultId: string,
  sheet: Note,
  quotations: Quotation[],
  ideas: Ideas,
  hasPage: (folded: string) => boolean,
): PageCard[] {
  const where = [vaultId, ...sourcesOf(sheet), ...stringsOf(sheet.frontmatter.chapter)]
  const labelled = quotations.filter(({ title }) => title !== null)
  const namesakes = Map.groupBy(labelled, ({ title }) => title)

  return labelled.flatMap((unit): PageCard[] => {
    const { title, text, start, footnote, block } = unit
    const id = cardId(...where, block ?? `${title} ${namesakes.get(title)!.indexOf(unit)}`)
    const own = { id, idea: id, start, footnote }
    if (sheet.frontmatter.role === 'exercises') {
      const sides = sidesOfExercise(unit, ideas.citedBy(sheet, footnote))
      return sides ? [{ ...own, ...sides, kind: 'exercise' }] : []
    }

    const result = resultTitled(title!)
    if (!result || (result.name && hasPage(foldName(result.name.replace(CUES.article, '')))))
      return []
    const { question } = result
    const isStated =
      question !== undefined && standsAlone(detached(text)) && statementIn(text) !== null
    const blanked = withoutFormula(text)
    return [
      isStated && { ...own, kind: 'result' as const, question, answer: detached(text) },
      blanked && {
        ...own,
        ...blanked,
        kind: 'formula' as const,
        id: cardId(id, 'formula'),
        isWithheld: isStated || isNothingToRecall(blanked),
      },
    ].filter((card) => !!card)
  })
}
