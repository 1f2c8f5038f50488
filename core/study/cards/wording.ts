import wordings from './wording.json' with { type: 'json' }

type Wording = typeof wordings.en
export type TestKind = keyof Wording['tests']

/** A self-test in the built-in writer's words. Those of pages that were drafted earlier name the book. */
export interface KnownTest {
  kind: TestKind
  name: string
  /** The second name of a contrast. */
  other?: string
  /** The same question, without the book. */
  question: string
  /** Opens the card that asks for the name. */
  askTerm: string
}

const ALL: (Omit<Wording, 'cues'> & { cues: Partial<Wording['cues']> })[] = Object.values(wordings)
type Cue = keyof Wording['cues']
/** Capitals tell a person's name from other words. */
const CASED: Cue[] = ['attributes']

/** Each matches in any of the languages that have it. docs/review.md says what they are for. */
export const CUES = Object.fromEntries(
  (Object.keys(wordings.en.cues) as Cue[]).map((cue) => {
    const sources = ALL.flatMap(({ cues }) => cues[cue] ?? [])
    return [cue, new RegExp(sources.join('|'), CASED.includes(cue) ? 'du' : 'diu')]
  }),
) as Record<Cue, RegExp>

const TESTS = ALL.flatMap(({ tests, asks }) =>
  Object.entries(tests).map(([kind, source]) => ({
    kind: kind as TestKind,
    pattern: new RegExp(source, 'u'),
    asks,
  })),
)
const RESULTS = ALL.map(({ result, asks }) => ({
  pattern: new RegExp(`^[\\d. ]*(?<unit>${result})(?!\\p{L})[^(]*(?:\\((?<name>.+)\\))?`, 'iu'),
  asks,
}))

/** Maths, a picture, or only whose result it is. */
const NO_NAME = /\$|!\[\[|^\p{Lu}\. ?\S+$/u

function fill(phrase: string, names: Record<string, string>): string {
  return phrase.replace(/\{(\w+)\}/g, (_, slot: string) => names[slot]!)
}

export function knownTest(stem: string): KnownTest | null {
  for (const { kind, pattern, asks } of TESTS) {
    const names = pattern.exec(stem)?.groups
    if (names)
      return {
        kind,
        name: names.name!,
        other: names.other,
        question: fill(asks[kind], names),
        askTerm: asks.term,
      }
  }
  return null
}

/** In the language of the figure's caption. */
export function askLabel(caption: string): string {
  const own = ALL.find(({ cues }) => new RegExp(cues.common!, 'iu').test(caption))
  return (own ?? wordings.en).asks.label
}

/** Only English has the cue that finds an equation's name. */
export function askEquation(name: string): string {
  return fill(wordings.en.asks.statement, { name })
}

/** Reads a title such as `Theorem 3.1 (Square-root law)`. Only a result with a name can be asked for. */
export function resultTitled(title: string): { name?: string; question?: string } | null {
  const { pattern, asks } = RESULTS.find((result) => result.pattern.test(title)) ?? {}
  if (!pattern || !asks) return null
  const { name, unit } = pattern.exec(title)!.groups!
  if (!name || NO_NAME.test(name)) return {}
  // One word may be only whose it is.
  const isClear = name.includes(' ') || name.includes(unit!)
  return { name, question: fill(asks.statement, { name: isClear ? name : `${unit} (${name})` }) }
}
