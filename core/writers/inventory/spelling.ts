import { foldName, isAbbreviation } from '../../concepts/fold.ts'
import type { Candidate } from './candidates.ts'
import { formOf, nounDescribedBy } from './grammar/phrases.ts'
import type { Definition } from './idea.ts'
import type { Language } from './language.ts'
import type { Name } from './names/names.ts'
import { sentenceOf } from './text/paragraphs.ts'

/** The title of an idea's page, chosen from the ways in which the source writes its name. */
export function spellingOf({ nominations, uses }: Candidate, language: Language): Name {
  const given = nominations.find(({ name }) => !isAbbreviation(name)) ?? nominations[0]
  const key = foldName(given.name)
  // "A trie" shows the singular of "tries", and "we try" does not.
  const running = uses
    .filter(
      ({ text, start, end, sentence }) =>
        text.length >= given.name.length ||
        ((text.includes(' ') ||
          language.nounFollows.test(sentence.paragraph.text.slice(sentence.start, start))) &&
          (!language.isTagged || formOf({ start, end }, sentence) === 'noun')),
    )
    .map(({ text }) => text)
  const written = nominations.filter(({ sign }) => sign && sign !== 'known').map(({ name }) => name)

  const inside = uses.filter(({ start, sentence }) => start > sentence.start)
  const countOf = (form: string): number => inside.filter(({ text }) => text === form).length

  // The shortest form is the singular, and running text has the right capitals.
  const [name = given.name] = [given.name, ...written, ...running]
    .filter((form) => skeleton(form) === skeleton(given.name) && foldName(form) === key)
    .filter((form) => given.sign !== 'glossary' || form.length === given.name.length)
    .sort(
      (first, second) =>
        first.length - second.length ||
        countOf(second) - countOf(first) ||
        capitalsIn(first) - capitalsIn(second),
    )

  const aliases = nominations.flatMap((each) => [each.name, ...each.aliases])
  return { name: capitalised(name), aliases }
}

/** "A matrix is *square* if…" defines a square matrix, and not a square. */
export function withItsNoun(known: Name, definition: Definition | null, language: Language): Name {
  const { term } = definition ?? {}
  const isWord = /^\p{L}+$/u.test(known.name)
  const noun = term && isWord && language.isTagged && nounDescribedBy(term, sentenceOf(term))
  if (!noun || definition?.kind === 'glossary') return known
  return { name: `${known.name} ${noun}`, aliases: [known.name, ...known.aliases] }
}

/** Its spaces and punctuation, so that `data set` does not turn into `dataset`. */
function skeleton(name: string): string {
  return name.replace(/[\p{L}\p{M}]/gu, '')
}

function capitalsIn(name: string): number {
  return isAbbreviation(name) ? 0 : (name.match(/\p{Lu}/gu)?.length ?? 0)
}

/** Names such as `mRNA`, `p-value` and `α decay` keep their small first letter. */
function capitalised(name: string): string {
  return name.replace(/^(?=\p{Ll}{2,}(?![\p{L}\p{N}.]))\p{Script=Latin}/u, (letter) =>
    letter.toUpperCase(),
  )
}
