import { BLANK, type Blanked } from './blanks.ts'

const LISTING = /^```.*\n([^]*?)\n```/gm
const PROMPT = /^(?:>>>|[a-z]*>) /
const MOST_LINES = 6
const MOST_LETTERS_OF_A_RESULT = 40
const STRING = /'[^']*'|"[^"]*"/g
const NAME = /(?<![\w.$])[A-Za-z_]\w*/g
const ASSIGNED = /^([\w, ]+?) *(?:=(?!=)|<-|:=)/
const KEYWORD = /^(?:in|not|and|or|is|del|true|false|none|null|na)$/i
const DEFINITION = /\b(?:def|class|function|import) (\w+)|(\w+) *(?:<-|:=) *function/g
/** Nobody can work out an address, a path, a long fraction, or what comes from outside. */
const UNFORESEEABLE = /0x|\.\d{3}|['"]\/|\b(?:random|rnorm|runif|sample|time|open|input|ls)\b/
const ARITHMETIC = /^[\d\s+*:-]+$/
/** The order in which its items come is chance. */
const UNORDERED = /^\{.*,/

/** The names of the functions and classes that these passages write out or import. */
export function namesDefinedIn(passages: string[]): Set<string> {
  return new Set(
    passages.flatMap((text) =>
      Array.from(text.matchAll(DEFINITION), (found) => found[1] ?? found[2]!),
    ),
  )
}

/**
 * Each session at an interpreter's prompt, with its last result left out. It must need nothing from
 * an earlier session, and none of the book's own functions.
 */
export function withoutResults(
  passage: string,
  ownNames: Set<string>,
): (Blanked & { isWithheld: boolean })[] {
  return [...passage.matchAll(LISTING)].flatMap(([, listing]) => {
    const lines = listing!.split('\n')
    const result = lines.pop()!
    const inputs = lines.filter((line) => PROMPT.test(line)).map((line) => line.replace(PROMPT, ''))
    const isFair =
      lines.length < MOST_LINES &&
      [lines[0], lines.at(-1)].every((line) => PROMPT.test(line ?? '')) &&
      !PROMPT.test(result) &&
      result.length <= MOST_LETTERS_OF_A_RESULT &&
      !result.includes('`') &&
      !UNORDERED.test(result) &&
      !ARITHMETIC.test(inputs.at(-1)!) &&
      !UNFORESEEABLE.test(listing!) &&
      !lines.some((line) => line.endsWith(`= ${result}`)) &&
      needsNothing(inputs, ownNames)
    const question = ['```', ...lines, BLANK, '```'].join('\n')
    return isFair ? { question, answer: `\`${result}\``, isWithheld: lines.includes(result) } : []
  })
}

function needsNothing(inputs: string[], ownNames: Set<string>): boolean {
  const given = new Set<string>()
  return inputs.every((input) => {
    const code = input.replace(STRING, "''").replace(/#.*/, '')
    const [target = '', variables = ''] = ASSIGNED.exec(code) ?? []
    const used = code.slice(target.length)
    const isKnown = [...used.matchAll(NAME)].every(({ 0: name, index }) =>
      used[index + name.length] === '('
        ? /^[a-z]+$/.test(name) && !ownNames.has(name)
        : given.has(name) || KEYWORD.test(name),
    )
    for (const name of variables.split(/, */)) given.add(name)
    return isKnown
  })
}
