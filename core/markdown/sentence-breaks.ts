const SEGMENTER = new Intl.Segmenter('en', { granularity: 'sentence' })
/** These lead into a name or a number. One that may close a sentence, like "etc.", is not here. */
const SHORT_FORM =
  /(?<![\p{L}\p{N}])(?:Dr|Mrs?|Ms|Prof|St|Figs?|Eqs?|Sec|Ch|Vol|Abb|Kap|[Cc]f|vs|[Ee]\.g|i\.e|bzw|[Vv]gl|z\. ?B|d\. ?h)\.[^\S\n]*$/u
const INITIAL = /(?<=^|[\s(“‘"—])(?:\p{Lu}\.-?)+[^\S\n]*$/u
/** No name starts so, and the capital before one is a variable or a label, as in "Appendix B." */
const OPENER =
  /^(?:A|An|And|As|At|But|By|For|Hence|Here|How|However|If|In|It|Its|Let|Note|Now|On|See|Since|So|Suppose|That|The|Then|There|Therefore|These|They|This|Thus|To|We|What|When|You|Dann|Das|Der|Die|Eine?|Es|Sei|Wir)[\s,]/
const LONGEST_ENDING = 24

export interface Sentence {
  start: number
  end: number
  /** With the space after it, so that a text is its sentences joined. */
  text: string
}

/** Unicode's sentences, but for those that it ends at an initial or a short form. */
export function splitSentences(text: string): Sentence[] {
  const sentences: Sentence[] = []
  for (const { index, segment } of SEGMENTER.segment(text)) {
    const last = sentences.at(-1)
    const start = last && goesOn(last.text, segment) ? sentences.pop()!.start : index
    const end = index + segment.length
    sentences.push({ start, end, text: text.slice(start, end) })
  }
  return sentences
}

function goesOn(before: string, after: string): boolean {
  const ending = before.slice(-LONGEST_ENDING)
  const isInsideForm = ending.endsWith(' z. ') && after.startsWith('B.')
  return isInsideForm || SHORT_FORM.test(ending) || (INITIAL.test(ending) && !OPENER.test(after))
}
