import type { Blanked } from './blanks.ts'
import { hasGap, pointsAway, standsAlone, stemsIn, wordCount } from './fairness.ts'
import type { Names } from './mentions.ts'
import { detached, proseOnly, sentencesOf } from './sentences.ts'
import { CUES } from './wording.ts'

/** What stands for the answer in a formula. */
export const FORMULA_BLANK = String.raw`\boxed{\,?\,}`

const MOST_WORDS = 50
const LEAST_WORDS_OF_A_LEAD_IN = 7
/** The quantity, and what it belongs to. */
const LEAST_NAMING_WORDS = 2
/** A formula that could not be read exactly: its pictures, in a paragraph of their own. */
const CROP = /(?<=\n)(?:!\[\[[^\]]*\]\]\s*?)+(?=\n\n[^!]|\n[^\n!]|$)/g
const LIST_ITEM = /^(?:-|\d+\.) /m
const MATHS = /(?<!\\)\$\$([^]*?)\$\$|(?<!\\)\$([^$]+)\$/g
const TEX_TOKEN = /\\[a-zA-Z]+|\\.|./gs
const OPENERS = ['{', '(', '[', '\\{', '\\begin']
const CLOSERS = ['}', ')', ']', '\\}', '\\end']
/** After these, a formula goes on to say for which values it holds. */
const ASIDES = [',', '\\quad', '\\qquad', '\\tag']
/** After these, it goes on to a second statement. */
const JOINERS = ['\\sim', '\\Longleftrightarrow', '\\Longrightarrow', '\\Rightarrow', '\\iff']
/** What is left of a right side without these must have a symbol, or it is only a value. */
const LAYOUT = /\\(?:left|right|q?quad|[cdlv]dots|(?:mathrm|begin|end)\{\w+\})/g
/** A shorter right side is a symbol or a value, and no formula. */
const LEAST_TOKENS = 7
/** Of an answer's runs of three symbols. */
const MOST_SHOWN = 0.5
const ELLIPSIS = /\\[cl]?dots/
const OPERATION = /[-+=<>/^]|\\(?:frac|sum|prod|[lg]eq|times|cdot\b)/

/** A passage as far as its first displayed formula, with that left out, or its right side. */
export function withoutFormula(passage: string): Blanked | null {
  const sentences = sentencesOf(passage)
  const displayed = sentences.findIndex((one) => one.includes('$$') || one.search(CROP) >= 0)
  const text = detached(sentences.slice(0, displayed + 1 || undefined).join(''))
  if (!standsAlone(text) || CUES.for_example.test(text) || wordCount(text) > MOST_WORDS) return null
  // What is only supposed is notation, and nothing to learn.
  if (CUES.supposes.test(sentencesOf(text).at(-1)!)) return null
  // A step of a derivation or one item of several cannot be told from its words.
  if (CUES.derives.test(proseOnly(text)) || LIST_ITEM.test(text)) return null
  return text.search(CROP) < 0 ? withoutRightSide(text) : withoutCrop(text)
}

/** One sentence that says what its formula is: "The area of a disc is given by…". */
export function withoutNamedFormula(sentence: string): Blanked | null {
  const isGeneral = !CUES.narrates.test(proseOnly(sentence))
  const isLedInto = leadsIntoFormula(sentence) || statesInWords(sentence)
  return isLedInto && isGeneral ? withoutFormula(sentence) : null
}

/** "The survival curve is the complement of the CDF:", and then the same in symbols. */
function statesInWords(sentence: string): boolean {
  const words = proseOnly(sentence.split('$$')[0]!).trim()
  return sentence.includes('$$') && CUES.restates_next.test(words) && !CUES.comments.test(words)
}

/** A sentence that ends "…is the wave equation:" and gives it. Its other words are not needed. */
export function equationNamedIn(sentence: string): { name: string; answer: string } | null {
  const at = sentence.indexOf('$$')
  const name = at > 0 && CUES.names_equation.exec(sentence.slice(0, at).trimEnd())?.[1]
  const answer = sentence.slice(at)
  const isOne = answer.split('$$').length === 3
  return name && isOne && !pointsAway(answer) && !hasGap(answer) ? { name, answer } : null
}

/** The last idea that the words before a formula name. "The variance is" does not say of what. */
export function ideaOfFormula<Named>(passage: string, known: Names<Named>): Named | undefined {
  const leadIn = passage.split('$$')[0]!
  const named = new Set(known.in(leadIn).map((mention) => mention.named))
  const isSpecific =
    (named.size > 1 && wordCount(leadIn) >= LEAST_WORDS_OF_A_LEAD_IN) ||
    known.in(leadIn).some(({ start, end }) => wordCount(leadIn.slice(start, end)) > 1)
  return isSpecific || CUES.qualifies.test(leadIn) ? [...named].at(-1) : undefined
}

/**
 * Whether its words alone pick out one formula. "The density of $X$ is" could lead into any density,
 * and what follows another equation is a step from that.
 */
export function picksOneOut(question: string): boolean {
  const relations = question.split(FORMULA_BLANK)[0]!.match(/=|\\equiv/g) ?? []
  return stemsIn(question.split('$$')[0]!).size >= LEAST_NAMING_WORDS && relations.length <= 1
}

/** Whether these words end in "is", "is defined by" or the like, and a displayed formula follows. */
export function leadsIntoFormula(words: string): boolean {
  const at = [words.indexOf('$$'), words.search(CROP)].find((index) => index >= 0)
  return at !== undefined && CUES.gives_next.test(words.slice(0, at).trimEnd())
}

/** Nobody knows where a picture's `=` is, so the words must ask for all of it. */
function withoutCrop(passage: string): Blanked | null {
  const [crop, ...others] = passage.matchAll(CROP)
  const before = passage.slice(0, crop!.index)
  // Several pictures are the pieces of a diagram.
  const isOne = others.length === 0 && passage.split('![[').length === 2 && !passage.includes('$$')
  if (!isOne || !leadsIntoFormula(passage)) return null
  const after = passage.slice(before.length + crop![0].length)
  return { question: `${before}$$${FORMULA_BLANK}$$${after}`, answer: crop![0].trim() }
}

/** A statement with the right side of its equation left out. */
function withoutRightSide(passage: string): Blanked | null {
  const formulas = [...passage.matchAll(MATHS)]
  const displays = formulas.filter(([, display]) => display !== undefined)
  // A second equation, or the same one as code, would give the first away.
  if (displays.length > 1 || passage.includes('`')) return null
  if (displays.length === 0 && formulas.filter(([tex]) => tex.includes('=')).length > 1) return null
  const last = displays[0] ?? formulas.at(-1)
  const tex = last?.[1] ?? last?.[2]
  const side = tex && rightSideOf(tex)
  if (!last || !side) return null

  const start = last.index + last[0].indexOf(tex) + side.start
  const question = passage.slice(0, start) + FORMULA_BLANK + passage.slice(start + side.tex.length)
  const isShown = symbolsOf(question).includes(symbolsOf(side.tex))
  return isShown ? null : { question, answer: `$$${side.tex}$$` }
}

/** Whether the answer only spells out a row of things, or can be pieced together from its question. */
export function isNothingToRecall({ question, answer }: Blanked): boolean {
  if (ELLIPSIS.test(answer) && !OPERATION.test(answer)) return true
  const runsIn = (markdown: string): string[] =>
    [...markdown.matchAll(MATHS)].flatMap(([tex]) => {
      const tokens = tex
        .replace(/\\(?:frac|left|right|math\w+|[,;! ])/g, '')
        .match(TEX_TOKEN)!
        .filter((token) => !/^[\s${}()_^]$/.test(token))
      return tokens.slice(2).map((_, at) => tokens.slice(at, at + 3).join(' '))
    })
  const [shown, asked] = [new Set(runsIn(question)), runsIn(answer)]
  return asked.filter((run) => shown.has(run)).length > asked.length * MOST_SHOWN
}

/** Without what only sets them out, so that `a/b` is `\frac{a}{b}`. */
export function symbolsOf(tex: string): string {
  return tex.replace(/\\(?:frac|left|right)|[\s{}[\]/]/g, '')
}

/** All that follows the first `=` outside any bracket. */
function rightSideOf(tex: string): { start: number; tex: string } | null {
  let depth = 0
  let [start, end] = [-1, tex.length]
  for (const { 0: token, index } of tex.matchAll(TEX_TOKEN)) {
    if (OPENERS.includes(token)) depth++
    else if (CLOSERS.includes(token)) depth--
    else if (depth === 0 && (start < 0 ? token === ',' : JOINERS.includes(token))) return null
    else if (depth === 0 && start < 0 && token === '=') start = index + 1
    else if (
      depth === 0 &&
      start >= 0 &&
      (ASIDES.includes(token) || CUES.and_also.test(tex.slice(index)))
    ) {
      end = index
      break
    }
  }
  if (start < 0 || depth !== 0 || tex.slice(0, start - 1).trim() === '') return null
  const side = tex.slice(start, end).replace(/(?<!\\right|\\)[\s.;]+$/, '')
  const written = side.trimStart()
  if ((written.replace(/\s/g, '').match(TEX_TOKEN) ?? []).length < LEAST_TOKENS) return null
  if (!/[a-z]/i.test(written.replace(LAYOUT, ''))) return null
  return { start: start + side.length - written.length, tex: written }
}
