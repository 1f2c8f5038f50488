import { foldName, nameKey, newNames } from '../../concepts/fold.ts'
import { PLAIN } from './definitions.ts'
import type { Idea } from './idea.ts'
import type { Language } from './language.ts'
import type { Excerpt } from './text/paragraphs.ts'

/** One idea for each set that are the same thing. Of two, the one that is listed first stands. */
export function withoutTwins(ideas: Idea[], language: Language): Idea[] {
  noteSynonyms(ideas, language)
  const kept: Idea[] = []
  const byName = new Map<string, Idea>()
  for (const idea of ideas) {
    const keys = [idea.name, ...idea.aliases].map(nameKey)
    const twin =
      [byName.get(keys[0]!), ...keys.map((key) => ownerOf(key, byName))].find(
        (other) => other && !areBothEntries(idea, other),
      ) ??
      kept.find(
        (other) =>
          other.home.window.chapter === idea.home.window.chapter && areTwins(idea, other, language),
      )

    const owner = twin ?? idea
    if (twin) absorb(twin, idea)
    else kept.push(idea)
    for (const key of keys) if (!byName.has(key)) byName.set(key, owner)
  }

  const names = new Set(kept.map(({ name }) => nameKey(name)))
  return kept.map((idea) => ({
    ...idea,
    aliases: newNames(idea.aliases, [idea.name]).filter((alias) => !names.has(nameKey(alias))),
  }))
}

/** "Called indirection or dereferencing" names one thing twice, and so does "the mean, also called the average". */
function noteSynonyms(ideas: Idea[], language: Language): void {
  const uses = ideas.flatMap((idea) => idea.uses.map((use) => ({ idea, use })))
  const byParagraph = Map.groupBy(uses, ({ use }) => use.sentence.paragraph)
  const termsOf = ({ definition, others }: Idea): Excerpt[] =>
    definition ? [definition, ...others].flatMap(({ term }) => term ?? []) : []
  for (const term of ideas.flatMap(termsOf)) {
    const [earlier] = (byParagraph.get(term.paragraph) ?? [])
      .filter(({ use }) => use.end < term.start)
      .sort((first, second) => second.use.end - first.use.end || first.use.start - second.use.start)
    const between = term.paragraph.text
      .slice(earlier?.use.end, term.start)
      .replace(/[“”‘’"⁰¹²³⁴-⁹]/g, '')
    // "This isomorphism is also called the constraint" gives no other name for an isomorphism.
    const own = earlier?.idea.definition
    const isDefinedHere = !own || (own.term ?? own.passage[0]).paragraph === term.paragraph
    const isSubject =
      earlier &&
      language.subjectFollows.test(
        term.paragraph.text.slice(earlier.use.sentence.start, earlier.use.start),
      )
    const isOtherName =
      (isDefinedHere && language.sameAs.test(between)) ||
      (isSubject && language.alsoNamed.test(between))
    if (earlier && isOtherName) earlier.idea.aliases.unshift(term.text)
  }
}

/** Two ideas that only share an alias stay apart. */
function ownerOf(key: string, byName: Map<string, Idea>): Idea | undefined {
  const idea = byName.get(key)
  return idea && nameKey(idea.name) === key ? idea : undefined
}

/** A glossary that has an entry for each has told them apart. */
function areBothEntries(...ideas: Idea[]): boolean {
  return ideas.every(({ signs }) => signs.includes('glossary'))
}

function areTwins(idea: Idea, other: Idea, language: Language): boolean {
  if (areBothEntries(idea, other)) return false
  const [short = '', long = ''] = [idea.name, other.name].sort((a, b) => a.length - b.length)
  const bare = (name: string): string => foldName(name.replace(language.kindWord, ''))
  const isLonger = bare(long) === bare(short)
  if (isLonger || long.toLowerCase() === `${short}s`.toLowerCase()) return true

  const [first, second] = [idea.definition, other.definition]
  // A title that the text puts in other words is the idea that those words name.
  const [term, same] = [first?.term, second?.term]
  if (
    term &&
    term.paragraph === same?.paragraph &&
    term.start === same.start &&
    term.end === same.end
  )
    return true
  if (!first || !second || first.passage[0].paragraph !== second.passage[0].paragraph) return false
  // "Definition (Independent events)" has named the "independent" that its text then stresses.
  const [labelled, ...more] = [idea, other].filter(({ signs }) => signs.includes('label'))
  if (!labelled || more.length > 0) return false
  return labelled.name === long
    ? foldName(long).includes(foldName(short))
    : long.toLowerCase().startsWith(`${short.toLowerCase()} `)
}

function absorb(idea: Idea, twin: Idea): void {
  idea.aliases.push(...twin.aliases, twin.name)
  idea.signs = [...new Set([...idea.signs, ...twin.signs])]
  idea.uses = [...idea.uses, ...twin.uses]
  const [best = null, other] = [idea.definition, twin.definition]
    .filter((each) => each !== null)
    .sort((first, second) => Number(second.score >= PLAIN) - Number(first.score >= PLAIN))
  if (best && best !== idea.definition) idea.home = twin.home
  idea.definition = best
  if (other) idea.others.push(other)
}
