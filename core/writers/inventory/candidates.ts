import { overlaps } from '../../contract/document.ts'
import { foldName, isAbbreviation, nameKey } from '../../concepts/fold.ts'
import type { Use } from './idea.ts'
import type { Language } from './language.ts'
import { glossaryNames } from './names/glossary.ts'
import { headedNames } from './names/headings.ts'
import { indexedNames } from './names/index.ts'
import { labelledNames } from './names/labelled.ts'
import { spells } from './names/names.ts'
import type { Nomination } from './names/nomination.ts'
import { namesInProse } from './names/prose.ts'
import { slideNames } from './names/slides.ts'
import type { Reading } from './reading.ts'
import { echoesOf } from './text/echoes.ts'
import { NameMatcher } from './text/mentions.ts'
import { excerptOf, withoutNumber } from './text/paragraphs.ts'

/** A name, with every place that singles it out and every sentence that uses it. */
export interface Candidate {
  nominations: [Nomination, ...Nomination[]]
  uses: Use[]
  /** Where its section starts to speak of it in other words. */
  echoes: Use[]
  /** How many headings have it. */
  headings: number
}

export function candidatesOf(reading: Reading): Candidate[] {
  const nominations = [
    ...glossaryNames(reading),
    ...labelledNames(reading),
    ...slideNames(reading),
    ...namesInProse(reading),
    ...headedNames(reading),
    ...indexedNames(reading),
    ...reading.known.map((name): Nomination => ({ name, aliases: [], sign: 'known' })),
  ]
  const keyOf = keysOf(nominations, reading.language)
  const uses = usesOf(nominations, keyOf, reading)
  const headed = keysInHeadings(nominations, keyOf, reading)
  const singled = new Set(nominations.flatMap(({ name, sign }) => (sign ? keyOf(name) : [])))
  // Under "Time series analysis", a time series is another idea.
  const echoesOfTitle = ({ name, heading, isWholeTitle }: Nomination): Use[] =>
    heading && isWholeTitle && reading.language.isTagged
      ? echoesOf(name, heading, reading.language).filter(
          ({ text }) =>
            keyOf(text) === keyOf(name) ||
            !singled.has(keyOf(text)) ||
            !keyOf(name).startsWith(keyOf(text)),
        )
      : []
  return [...Map.groupBy(nominations, ({ name }) => keyOf(name))].map(([key, group]) => ({
    nominations: group as Candidate['nominations'],
    uses: uses.get(key) ?? [],
    echoes: group.flatMap(echoesOfTitle),
    headings: headed.get(key)?.length ?? 0,
  }))
}

/** `CDF` goes under the name that it is first said to stand for, or else the only one that spells it. */
function keysOf(nominations: Nomination[], language: Language): (name: string) => string {
  // "Democratic peace theory" is "democratic peace", while "set theory" is not "set".
  const keyOf = (name: string): string => {
    const bare = name.replace(language.kindWord, '')
    return nameKey(bare.includes(' ') ? bare : name)
  }
  const long = nominations.filter(({ name, sign }) => sign && !isAbbreviation(name))
  const longForms = new Map<string, string>()
  for (const { name, aliases } of long.toReversed())
    for (const alias of aliases.filter(isAbbreviation)) longForms.set(foldName(alias), keyOf(name))

  const phrases = [...new Set(long.map(({ name }) => name))].filter((name) => name.includes(' '))
  for (const short of new Set(nominations.map(({ name }) => name).filter(isAbbreviation))) {
    if (longForms.has(foldName(short))) continue
    const keys = new Set(phrases.filter((name) => spells(short, name)).map(keyOf))
    if (keys.size === 1) longForms.set(foldName(short), [...keys][0]!)
  }
  const longFormOf = (word: string): string | undefined =>
    isAbbreviation(word) ? longForms.get(foldName(word)) : undefined
  // "Empirical CDF" is "empirical cumulative distribution function".
  return (name) => {
    const [, lead = '', last = ''] = /^(.*?)(\S*)$/s.exec(name)!
    const long = longFormOf(last)
    return long ? (lead && foldName(lead)) + long : keyOf(name)
  }
}

/** Of the names that running text has, since the longest name in a heading is the heading itself. */
function keysInHeadings(
  nominations: Nomination[],
  keyOf: (name: string) => string,
  { paragraphs }: Reading,
): Map<string, string[]> {
  const matcher = new NameMatcher<string>()
  for (const { name, heading, within, pages } of nominations)
    if (!heading && !within && !pages) matcher.add(name, keyOf(name))
  const headings = paragraphs.filter(({ type, zone }) => type === 'heading' && zone === 'body')
  const distinct = new Map(headings.map((heading) => [withoutNumber(heading.text), heading]))
  const keys = [...distinct.values()].flatMap((heading) => matcher.find(excerptOf(heading)))
  return Map.groupBy(
    keys.map(({ value }) => value),
    (key) => key,
  )
}

function usesOf(
  nominations: Nomination[],
  keyOf: (name: string) => string,
  { paragraphs, language }: Reading,
): Map<string, Use[]> {
  // A phrase that is only some sentence's subject takes no use away from a name that is singled out.
  const singled = new NameMatcher<string>({ mayStartInCode: true })
  const all = new NameMatcher<string>({ mayStartInCode: true })
  for (const { name, aliases, sign } of nominations) {
    for (const form of [name, ...aliases.filter(isAbbreviation)]) {
      all.add(form, keyOf(name))
      if (sign) singled.add(form, keyOf(name))
    }
  }
  const marked = Map.groupBy(
    nominations.flatMap(({ name, use, sign }) =>
      use && sign ? { ...use, value: keyOf(name) } : [],
    ),
    ({ sentence }) => sentence,
  )

  const mentions = paragraphs
    .flatMap(({ sentences }) => sentences)
    .flatMap((sentence) => {
      // Where the source marks a name's extent, that stands, whatever else could be read there.
      const given = marked.get(sentence) ?? []
      const found = [...singled.find(sentence), ...all.find(sentence)].filter(
        (mention) => !given.some((use) => overlaps(use, mention)),
      )
      return [...given, ...found]
        .filter(
          (use, at, uses) =>
            uses.findIndex((other) => other.value === use.value && overlaps(other, use)) === at,
        )
        .map((use) => withKindWord({ ...use, sentence }, language))
    })
  return Map.groupBy(mentions, ({ value }) => value)
}

/** In "democratic peace theory is…", the name runs up to the verb. */
function withKindWord<Found extends Use>(use: Found, { kindWord }: Language): Found {
  const { text } = use.sentence.paragraph
  const [next = ''] = /^ \p{L}+/u.exec(text.slice(use.end, use.sentence.end)) ?? []
  if (!/[ -]/.test(use.text) || !kindWord.test(next)) return use
  return { ...use, end: use.end + next.length, text: use.text + next }
}
