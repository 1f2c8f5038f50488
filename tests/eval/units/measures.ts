// Nothing here uses the product's reading of a book, which is what it measures.
import { readFrontmatter } from '../../../core/markdown/frontmatter.ts'
import { median } from '../../support/report.ts'

const WORDS =
  'Definition|Theorem|Lemma|Proposition|Corollary|Axiom|Fact|Assumption|Example|Exercise'
const LABEL = new RegExp(
  String.raw`^\s*((?:${WORDS}) (?:[A-Z]\.)?\d+(?:\.\d+)*)(?:\.(?:\s|$)| \(|$)`,
)
const REMARK = /^(?:Remark|Note) +\w+\.\d+ *\./
const STATEMENT = /^(?!Example|Exercise)/
const RUN = /<text top="(\d+)" left="(\d+)" width="(\d+)" height="(\d+)" font="(\d+)">(.*)<\/text>/g
/** In `pdftohtml`'s pixels, of which a line of text has about 18. */
const SAME_LINE = 9
const INDENT = 30
const WIDE_GAP = 1.35

/** The lines of `pdftohtml -xml`, less each page's running head, with words only in the text's faces. */
function linesOf(xml: string) {
  const faces = new Map(
    xml
      .matchAll(/<fontspec id="(\d+)" size="(\d+)" family="(.*?)"/g)
      .map(([, id, size, family]) => [id, { size: +size, family }]),
  )
  const runs = [...xml.matchAll(RUN)].filter((run) => run[6].length > 60)
  const [body] = [...Map.groupBy(runs, (run) => run[5])].sort((a, b) => b[1].length - a[1].length)
  // A deck may have no line of running text.
  if (!body) return []
  const { size, family } = faces.get(body[0])
  const nameOf = (face) => face.replace(/^\w+\+|-.*/g, '')

  return xml.split('<page ').flatMap((page) => {
    const lines = []
    for (const [, top, left, , , font, markup] of page.matchAll(RUN)) {
      const face = faces.get(font)
      // Footnotes and the lettering of figures are in another size or face.
      if (nameOf(face.family) !== nameOf(family) || face.size < size) continue
      const text = markup.replace(/<.*?>/g, '')
      const last = lines.at(-1)
      if (last && Math.abs(last.top - top) <= SAME_LINE) last.text += ` ${text}`
      else lines.push({ top: +top, left: +left, text, isBold: /Medi|Bold|BX/.test(face.family) })
    }
    const margin = Math.min(...lines.map(({ left }) => left))
    return lines
      .map((line, at) => ({
        ...line,
        indent: line.left - margin,
        gap: line.top - lines[at - 1]?.top,
      }))
      .filter((line, at) => at > 0 || line.isBold)
  })
}

/**
 * The numbered units that a PDF prints. One runs to the next line that opens in bold, as labels and
 * headings do, or to a remark. A definition or a result also ends at a new paragraph that is indented or set off.
 */
export function printedUnits(xml: string) {
  const lines = linesOf(xml)
  const pitch = median(lines.map(({ gap }) => gap).filter((gap) => gap > 0))
  return lines.flatMap(({ text, isBold }, start) => {
    const label = isBold && LABEL.exec(text.replace(/ +/g, ' '))?.[1]
    if (!label) return []
    const resumes = (line) =>
      /^\p{Lu}\p{Ll}* /u.test(line.text) &&
      line.indent < INDENT &&
      (line.indent > 2 || line.gap > pitch * WIDE_GAP)
    const end = lines.findIndex(
      (line, at) =>
        at > start &&
        (line.isBold || REMARK.test(line.text) || (STATEMENT.test(label) && resumes(line))),
    )
    const own = lines.slice(start, end < 0 ? undefined : end)
    return {
      label,
      text: withoutCaptions(own, pitch)
        .map((line) => line.text)
        .join('\n'),
    }
  })
}

/** A figure floats into whatever is on its page. */
function withoutCaptions(lines, pitch: number) {
  let isCaption = false
  return lines.filter(({ text, gap }) => {
    isCaption = /^(?:Figure|Table) \w+\.\d+:/.test(text) || (isCaption && gap <= pitch * WIDE_GAP)
    return !isCaption
  })
}

/** The text of each callout, by the label that it opens with. */
export function quotedUnits(pages: string[]) {
  const callouts = pages.flatMap((page) => [
    ...page.matchAll(/^> \[!quote\]-? (\p{L}+ [\w.]+).*(?:\n>.*)*/gmu),
  ])
  return new Map(callouts.map(([text, label]) => [label, text]))
}

function wordsIn(text: string) {
  return (
    text
      .normalize('NFKC')
      .replace(/-\n\s*/g, '')
      .toLowerCase()
      .match(/[a-z]{4,}/g) ?? []
  )
}

export function shareKept(printed: string, quoted = '') {
  const [words, kept] = [wordsIn(printed), wordsIn(quoted).join('')]
  return words.filter((word) => kept.includes(word)).length / words.length
}

/** The share of a text's runs of three words that some page has, however often. */
export function shareHeld(printed: string, pages: string[]) {
  const runsOf = (text) => wordsIn(text).map((_, at, words) => words.slice(at, at + 3).join())
  const held = new Set(
    pages.flatMap((page) => runsOf(page.replace(/\[\[[^\]|]*\||\[\^[^\]]+\]/g, ''))),
  )
  const runs = runsOf(printed)
  return runs.filter((run) => held.has(run)).length / runs.length
}

/** In characters that a reader sees, where a LaTeX command is one. */
export function shownLength(page: string, withFolded: boolean) {
  const body = page.slice(readFrontmatter(page).bodyStart)
  return (
    withFolded ? body : body.replace(/^((?:> )+)(\[!quote\]-.*)(?:\n(?:\1|>(?: >)*$).*)*/gm, '$2')
  )
    .replace(/^\[\^.*|^\^.*|\[\^[^\]]+\]|!\[\[.*?\]\]|\[\[[^\]|]*\||\]\]|\[!quote\]-?|^[> ]+/gm, '')
    .replace(/\\[a-zA-Z]+(\{)?/g, (_, opens) => (opens ? '' : 'x'))
    .replace(/[\s$`{}_^\\#]/g, '').length
}
