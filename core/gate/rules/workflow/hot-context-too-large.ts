import type { Rule } from '../../rule.ts'

const MOST_WORDS = 500
const MOST_KIB = 32

export const hotContextTooLarge: Rule = {
  code: 'HOT_CONTEXT_TOO_LARGE',
  firesOn: `\`hot.md\` has more than ${MOST_WORDS} words or ${MOST_KIB} KiB.`,
  why: 'Every writer reads it first, so it has to stay short.',
  remedy: 'Move what has outgrown it to a page of its own, and link to that.',
  passes: [{ change: 'It has 500 words', writes: { 'wiki/hot.md': 'word '.repeat(500) } }],
  fails: [
    { change: 'It has 501', writes: { 'wiki/hot.md': 'word '.repeat(501) } },
    { change: 'It is 33 KiB without a space', writes: { 'wiki/hot.md': '字'.repeat(11 * 1024) } },
  ],
  inChange({ written, after, layout }) {
    const text = (written.has(layout.hot) && after.text(layout.hot)) || ''
    const words = text.match(/\S+/g)?.length ?? 0
    const bytes = Buffer.byteLength(text)
    if (words <= MOST_WORDS && bytes <= MOST_KIB * 1024) return []

    const message = `It has ${words} words in ${bytes} bytes, and the limit is ${MOST_WORDS} in ${MOST_KIB} KiB.`
    return [{ path: layout.hot, message }]
  },
}
