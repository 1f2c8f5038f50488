import { expect } from 'vitest'
import { openStudio } from '../../support/studio.ts'

/** A paragraph in which `*words*` are italic, `**words**` bold and `$symbols$` unreadable maths. */
export function marked(written, type = 'text') {
  const marks = []
  let text = ''
  for (const piece of written.split(/(\*\*.+?\*\*|\*.+?\*|\$.+?\$)/)) {
    const [, sign, words = piece] = /^(\*\*|\*|\$)(.+)\1$/.exec(piece) ?? []
    const kind = { '**': 'bold', '*': 'italic', $: 'math' }[sign]
    if (kind) marks.push({ kind, start: text.length, end: text.length + words.length })
    text += words
  }
  return { type, text, marks }
}

/** The concept pages that a one-page source gets, by name. */
export async function conceptsOf(blocks, facts = {}) {
  const studio = await openStudio()
  const read = blocks.map((block) => (typeof block === 'string' ? marked(block) : block))
  await studio.ingest('book', [{ blocks: read, ...facts }])
  expect((await studio.lint()).filter(({ severity }) => severity === 'error')).toEqual([])
  const { pages } = await studio.call('library.list')
  const concepts = pages.filter(({ type }) => type === 'concept')
  return Object.fromEntries(concepts.map(({ title, path }) => [title, studio.read(path)]))
}

/** Without these, a source is so short that every name in it counts. */
export const FILLER = Array.from({ length: 100 }, (_, at) => `It rained on day ${at}.`)

export const openingOf = (page) =>
  /\[!quote\] (.*\n[^]*?)\[\^/.exec(page)[1].replace(/^> ?|==|\[\[[^|]*\||\]\]/gm, '')
