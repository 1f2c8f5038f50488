import { readFrontmatter, type Frontmatter } from '../../markdown/frontmatter.ts'
import { lineEndOf } from '../../markdown/lines.ts'
import { conceptPage, type ChangeExample } from '../examples.ts'
import { replacement, type Fault, type Rule } from '../rule.ts'

const OWN_NOTE = '---\ntags: [exam]\n---\nText.\n'

function edit(before: string, after: string): Pick<ChangeExample, 'type' | 'vault' | 'writes'> {
  const path = 'wiki/notes/tea.md'
  return { type: 'edit', vault: { [path]: before }, writes: { [path]: after } }
}

export const propertiesLost: Rule = {
  code: 'properties-lost',
  firesOn:
    "A change that turns a page's properties into text, as a line typed above them does. " +
    "It only warns of a person's own note, and of a StudyKB page whose properties are deleted whole.",
  why: 'The page would lose its name, its type and its place in its chapter.',
  remedy: 'Properties must come first on the page, between two lines of three hyphens.',
  passes: [
    { change: 'A line is added below them', ...edit(OWN_NOTE, `${OWN_NOTE}More.\n`) },
    { change: "They are deleted from a person's note", ...edit(OWN_NOTE, 'Text.\n') },
  ],
  fails: [
    { change: 'A line is typed above them', ...edit(conceptPage(), `Hi.\n${conceptPage()}`) },
    { change: "So it is in a person's note", ...edit(OWN_NOTE, `Hi.\n${OWN_NOTE}`), warns: true },
    { change: 'They are deleted from a concept', ...edit(conceptPage(), 'Text.\n'), warns: true },
  ],
  inChange({ change, before, after, written }) {
    if (['rollback', 'retract'].includes(change.type)) return []
    return [...written].flatMap(([path, { note }]) => {
      if (Object.keys(note.frontmatter).length > 0) return []
      const text = after.text(path) ?? ''
      if (readFrontmatter(text).error) return []
      const fault = lossBetween(before.text(path) ?? '', text)
      return fault ? { path, ...fault } : []
    })
  },
}

function lossBetween(oldText: string, text: string): Fault | null {
  const old = readFrontmatter(oldText)
  const keys = Object.keys(old.data)
  const isManaged = 'managed_by' in old.data
  const lines = text.split(/[\r\n]+/)
  const strays = keys.filter((key) => lines.some((line) => line.startsWith(`${key}:`)))

  if (strays.length > keys.length / 2) {
    const message = 'This edit turns the page’s properties into ordinary text.'
    return { message, severity: isManaged ? 'error' : 'warning', fix: moveUp(oldText, old, text) }
  }
  if (!isManaged) return null
  const fix = replacement('Put the properties back', 0, 0, oldText.slice(0, old.bodyStart))
  return { message: 'This edit deletes the page’s properties.', severity: 'warning', fix }
}

/** Keeps all that was typed, even on a line of hyphens. Not offered if the properties were edited too. */
function moveUp(oldText: string, { yaml, bodyStart }: Frontmatter, text: string): Fault['fix'] {
  const properties = oldText.slice(yaml!.start, yaml!.end)
  const start = text.indexOf(properties)
  if (start < 0) return undefined

  const above = text.slice(0, start).replace(/---(.*\s*)$/, '$1')
  const below = text.slice(start + properties.length).replace(/^(.*?)---/, '$1')
  const lineEnd = lineEndOf(text)
  const body = [above.trim(), below.replace(/^[\r\n]+/, '')].filter(Boolean).join(lineEnd.repeat(2))
  const mended = oldText.slice(0, bodyStart).trimEnd() + lineEnd + body
  return replacement('Move the properties back to the top', 0, text.length, mended)
}
