import type { Rule } from '../../rule.ts'

export const missingHotContext: Rule = {
  code: 'MISSING_HOT_CONTEXT',
  firesOn: '`hot.md` is not written, or is left empty.',
  why: 'It tells whoever comes next what is under way.',
  remedy: 'Write the current work and the next steps to it, in the same operation.',
  passes: [{ change: 'It is written' }],
  fails: [{ change: 'It is not', without: ['wiki/hot.md'] }],
  inChange: ({ written, after, layout }) =>
    written.has(layout.hot) && after.text(layout.hot)?.trim()
      ? []
      : [{ path: layout.hot, message: 'The operation does not write the hot context.' }],
}
