import { conceptPage } from '../../examples.ts'
import { shown, type Rule } from '../../rule.ts'

export const duplicateCanonical: Rule = {
  code: 'duplicate-canonical',
  firesOn: 'A `canonical_id` that another page has too.',
  why: 'A concept has one page, which every source adds to.',
  remedy: 'Merge the two pages, or give this one an id of its own.',
  passes: [{ text: conceptPage(), vault: { 'wiki/median.md': conceptPage(undefined, 'median') } }],
  fails: [{ text: conceptPage(), vault: { 'wiki/mean-2.md': conceptPage() } }],
  inVault({ note, view }) {
    const id = note.frontmatter.canonical_id
    if (typeof id !== 'string') return []

    const twin = view.notes.ofConcept(id).find((path) => path !== note.path)
    if (!twin) return []
    const remedy = `Merge it with ${twin}, or give it an id of its own.`
    return [{ message: `Another page also has the id ${shown(id)}.`, remedy }]
  },
}
