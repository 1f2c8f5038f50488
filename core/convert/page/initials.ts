import type { Token } from './token.ts'
import { isEnglishWord } from './document/english.ts'
import { overlapY } from './geometry.ts'

/** An initial this many times the size of the text beside it spans several lines. */
export const DROP_CAP_SIZE = 2

/** Sets each dropped capital on the line whose first word it begins, whenever it is drawn. */
export function raiseInitials(tokens: Token[], em: number): Token[] {
  const capitals = tokens.filter(
    ({ size, text }) => size > em * DROP_CAP_SIZE && /^[“‘"]?\p{Lu}$/u.test(text),
  )
  let raised = tokens
  for (const capital of capitals) {
    const [first, second] = tokens
      .filter(
        (token) =>
          token.size * DROP_CAP_SIZE < capital.size &&
          overlapY(token, capital) > 0 &&
          Math.abs(token.x0 - capital.x1) < token.size * 1.5,
      )
      .sort((a, b) => Math.round((a.baseline - b.baseline) / a.size) || a.x0 - b.x0)
      .filter(
        (token, at, all) => at === 0 || token.baseline - all[at - 1]!.baseline > token.size / 2,
      )
    if (!first || capital.baseline - first.baseline < first.size / 2) continue

    // A capital that is a word leaves a space, by which the first line starts later than the next.
    const isSpaced = !!second && first.x0 - second.x0 > first.size / 6
    const isWord = /[AIO]/.test(capital.text) && (isSpaced || areTwoWords(capital.text, first.text))
    const x1 = first.x0 - (isWord ? first.size / 3 : 0)
    const initial = { ...first, text: capital.text, glyphs: capital.glyphs, x0: capital.x0, x1 }
    const opening = { ...first, spaced: false }
    raised = raised.flatMap((token) =>
      token === capital ? [] : token === first ? [initial, opening] : token,
    )
  }
  return raised
}

function areTwoWords(capital: string, rest: string): boolean {
  const [word = ''] = /^\p{L}*/u.exec(rest) ?? []
  return word.length > 2 && isEnglishWord(word) && !isEnglishWord(capital.slice(-1) + word)
}
