import { foldName } from '../../../concepts/fold.ts'
import { overlaps, type Span } from '../../../contract/document.ts'
import { PLAIN } from '../definitions.ts'
import { nounAfter, nounPhrasesIn } from '../grammar/phrases.ts'
import { statementAbout } from '../grammar/statements.ts'
import { tokensOf } from '../grammar/tags.ts'
import type { Sign } from '../idea.ts'
import type { Language } from '../language.ts'
import type { Reading } from '../reading.ts'
import { emphasesIn, isRunningText } from '../text/emphasis.ts'
import { excerptOf, marksIn, unquotableIn, type Excerpt } from '../text/paragraphs.ts'
import { byConvention } from './conventions.ts'
import { abbreviates, readName, readTerm, withoutSymbol, type Name } from './names.ts'
import type { Nomination } from './nomination.ts'

/** What is left of the quotation marks in “‘classical’ realists”. */
const INNER_QUOTE = /(?<!s)’(?= )|”/
const SHORT_FORM = / ?[(（](?:\p{L}+\.? ){0,2}(?<short>\p{Lu}[\p{L}\d/-]{1,7})\p{No}*[),）]/gu

/** The names that running text singles out by stress, by wording or by a short form, and those that it is about. */
export function namesInProse({ paragraphs, language }: Reading): Nomination[] {
  const sentences = paragraphs.filter(isRunningText).flatMap((paragraph) => paragraph.sentences)
  const nominations = sentences.flatMap((sentence) => [
    ...singledOut(sentence, language),
    ...abbreviated(sentence, language),
  ])
  return byConvention(nominations, sentences, language)
}

function singledOut(sentence: Excerpt, language: Language): Nomination[] {
  const nominate = ({ start, end }: Span, sign: Sign | null): Nomination[] => {
    const written = excerptOf(sentence.paragraph, start, end)
    const isCode = marksIn(written, 'code').some((mark) => mark.end - mark.start === end - start)
    const isNumbered = /^\.[\d$]/.test(sentence.paragraph.text.slice(end))
    // Only a placeholder of some syntax opens a sentence in small letters.
    const isPlaceholder =
      sign === 'italic' && start === sentence.start && /^\p{Ll}+ is /u.test(sentence.text)
    if (isCode || isPlaceholder || isNumbered || unquotableIn(written).length > 0) return []
    const text = withoutSymbol(written.text.replace(INNER_QUOTE, ''), sentence.text, language)
    const name = readName(text, language) ?? (sign && everydayTerm(written, sentence, language))
    const use = excerptOf(
      sentence.paragraph,
      start,
      written.text.startsWith(text) ? start + text.length : end,
    )
    return name ? [{ ...name, sign, use: { start, end: use.end, text: use.text, sentence } }] : []
  }
  const named = language.naming.flatMap((pattern) => spansOf(pattern, sentence))
  const stressed = emphasesIn(sentence).map((run) => ({
    ...run,
    end: wholeEnd(run, sentence, language),
  }))
  const isPlain = (phrase: Span): boolean => !stressed.some((run) => overlaps(run, phrase))
  const isNamed = ({ start }: Span): boolean => named.some((phrase) => phrase.start === start)
  const isGlossed = ({ end }: Span): boolean =>
    language.gloss.test(sentence.paragraph.text.slice(end, sentence.end))

  const phrases = language.isTagged ? nounPhrasesIn(sentence) : []
  const called = language.isTagged
    ? phrases.filter((phrase) => isNamed(phrase) || isGlossed(phrase))
    : named
  const subjects = [
    ...language.subjects.flatMap((pattern) => spansOf(pattern, sentence)),
    ...phrases.filter((phrase) => statementAbout(phrase, sentence) > 0),
  ]
  return [
    ...stressed.flatMap((run) => nominate(run, run.style)),
    ...[...stressed.filter(isNamed), ...called.filter(isPlain)].flatMap((span) =>
      nominate(span, 'wording'),
    ),
    ...subjects.filter(isPlain).flatMap((phrase) => nominate(phrase, null)),
  ]
}

/** "Solution" and "reference" head a book's parts, and are still terms where it stresses and defines them. */
function everydayTerm(term: Excerpt, sentence: Excerpt, language: Language): Name | null {
  if (!language.isTagged || !language.genericNames.has(foldName(term.text))) return null
  const isStressed = emphasesIn(sentence).some(({ start }) => start === term.start)
  const isAny = /\ban? $/i.test(sentence.paragraph.text.slice(sentence.start, term.start))
  const isCalled = language.naming.some((pattern) =>
    spansOf(pattern, sentence).some(({ start }) => start === term.start),
  )
  const isDefined = isCalled || statementAbout(term, sentence) >= PLAIN
  return isStressed && isAny && isDefined ? readTerm(term.text, language) : null
}

/** A writer may stress only the first word of a name: "called *compound* integration." */
function wholeEnd(run: Span, sentence: Excerpt, language: Language): number {
  const noun = language.isTagged ? nounAfter(run, sentence) : undefined
  const isNext = noun && /^[’”]? $/.test(sentence.paragraph.text.slice(run.end, noun.start))
  if (!isNext) return run.end
  const tokens = tokensOf(sentence)
  const isAdjective = tokens.findLast(({ start }) => start < run.end)?.tag !== 'NOUN'
  const endsPhrase = /^(?:PUNCT|ADP|AUX)$/.test(tokens[tokens.indexOf(noun) + 1]?.tag ?? '')
  return isAdjective || endsPhrase ? noun.end : run.end
}

/** "…by an analysis of variance (ANOVA)": the fewest words before a short form that spell it. */
function abbreviated({ text }: Excerpt, language: Language): Nomination[] {
  return [...text.matchAll(SHORT_FORM)].flatMap(({ index, groups }): Nomination[] => {
    const short = groups!.short!.replace(/(?<=\p{Lu})s$/u, '')
    const words = text.slice(0, index).split(' ')
    const name = Array.from(`${short} `, (_, more) => words.slice(-more - 1).join(' '))
      .filter((form) => abbreviates(short, form))
      .map((form) => readName(form, language))
      .find((found) => found && abbreviates(short, found.name))
    return name ? [{ name: name.name, aliases: [short], sign: 'short form' }] : []
  })
}

function spansOf(pattern: RegExp, sentence: Excerpt): Span[] {
  return [...sentence.text.matchAll(pattern)].map(({ indices }) => {
    const [start = 0, end = 0] = indices?.groups?.term ?? []
    return { start: sentence.start + start, end: sentence.start + end }
  })
}
