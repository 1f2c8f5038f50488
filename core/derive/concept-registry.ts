import { conceptOn } from '../concepts/known.ts'
import type { FileGenerator } from './generated.ts'

const SCHEMA = 'studykb.concept-registry.v1'

/** Every concept's id, names and page, for scripts and agents. A line each keeps its diffs small. */
export const conceptRegistry: FileGenerator<string> = {
  name: 'the concept registry',
  rows: ({ notes, vault }) =>
    notes.flatMap((page) => {
      const concept = conceptOn(vault.layout, page)
      if (!concept) return []
      const { id, name, aliases, domain, shared, path } = concept
      return { page, row: JSON.stringify({ id, name, aliases, domain, shared, path }) }
    }),
  files(rows) {
    const text = `{"schema":"${SCHEMA}","concepts":[\n${rows.join(',\n')}\n]}\n`
    return { 'meta/concepts.generated.json': rows.length > 0 ? text : null }
  },
}
