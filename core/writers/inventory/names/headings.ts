import { foldName } from '../../../concepts/fold.ts'
import type { Language } from '../language.ts'
import type { Reading } from '../reading.ts'
import { withoutNumber, type Paragraph } from '../text/paragraphs.ts'
import { emphasesIn } from '../text/emphasis.ts'
import { namesAThing, readName, readTerm, type Name } from './names.ts'
import type { Nomination } from './nomination.ts'

/** A heading that comes more often than this, such as "Debugging", is part of every chapter's frame. */
const MAX_REPEATS = 3
/** "The keyword ‘const’" is the const keyword. */
const QUOTED_WORD = /(?<=^|: )(?:the )?(\p{L}+(?: \p{L}+)?) ‘(\p{L}+)’$/iu
const CALL = /[\p{L}.]+(?=\(\))/u
const TASK = /^\p{L}+ing /u

/** The names in headings, and in the stressed words that open a paragraph as its title. */
export function headedNames({ paragraphs, language }: Reading): Nomination[] {
  const titles = paragraphs
    .filter(({ zone, label }) => zone === 'body' && !label)
    .flatMap((heading) => {
      const title = heading.type === 'heading' ? withoutNumber(heading.text) : runInTitle(heading)
      return title ? { heading, title } : []
    })

  return [...Map.groupBy(titles, ({ title }) => foldName(title)).values()]
    .filter((same) => same.length <= MAX_REPEATS)
    .flat()
    .flatMap(({ heading, title }) =>
      partsOf(title, language).flatMap((part): Nomination[] => {
        const name = (CALL.test(part) ? routineName : readName)(part, language)
        const isWholeTitle = !language.joinsNames.test(title.replace(language.titleTrim, ''))
        const own: Nomination[] = name ? [{ ...name, sign: 'heading', heading, isWholeTitle }] : []
        const inner = thingsIn(part, language).map((thing): Nomination => ({
          ...thing,
          sign: null,
          within: heading,
        }))
        return [...own, ...inner]
      }),
    )
}

/** A routine with a section of its own is taught, though its name is a program's: "The read.csv() function". */
function routineName(title: string, language: Language): Name | null {
  const [routine] = CALL.exec(title)!
  const [kind, ...more] = title
    .replace(`${routine}()`, '')
    .replace(language.nameTrim, '')
    .split(' ')
    .filter(Boolean)
  const name = kind && more.length === 0 && readTerm(`${routine} ${kind}`, language)
  return name ? { ...name, aliases: routine.includes('.') ? [routine] : [] } : null
}

/** What a title that is a task or a phrase speaks of: "Storing keys in hash maps" has two things. */
function thingsIn(title: string, language: Language): Name[] {
  if (!language.isTagged || namesAThing(title, language)) return []
  const words = title.replace(TASK, '').split(' ')
  const parted = words.map((word) => (language.functionWords.has(word.toLowerCase()) ? '\n' : word))
  return parted
    .join(' ')
    .split('\n')
    .flatMap((run) => readName(run, language) ?? [])
    .filter(({ name }) => namesAThing(name, language))
}

function runInTitle({ sentences: [first, second], text }: Paragraph): string | null {
  const [run] = first && second ? emphasesIn(first) : []
  const isTitle = run?.start === 0 && run.style !== 'quoted' && run.end + 1 === first?.end
  return isTitle ? text.slice(0, run.end) : null
}

/** "Hinges and the Sample Median" names two things, and "Method of lines approach" one, in two ways. */
function partsOf(title: string, language: Language): string[] {
  const parts = title
    .replace(language.titleTrim, '')
    .replace(QUOTED_WORD, '$2 $1')
    .replace(/‘(\p{L}+)’/gu, '$1')
    .split(language.joinsNames)
    .map((part) => part.replace(language.titleTrim, ''))
  const [first = '', second = ''] = parts
  const shared = /^\S+$/.test(first) && /(?<=^\S+) \S+$/.exec(second)?.[0]
  const forms = [...parts, ...(shared ? [first + shared] : [])]
  return [...new Set([...forms, ...forms.map((form) => form.replace(language.kindWord, ''))])]
}
