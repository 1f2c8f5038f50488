import type { VaultPath } from '../contract/brands.ts'
import { toErrorBody } from '../contract/errors.ts'
import type { Finding } from '../contract/findings.ts'
import { Lines } from '../markdown/lines.ts'
import { parseNote, type ParsedNote } from '../markdown/parse.ts'
import { isDamage } from '../store/database.ts'
import type { Layout } from '../vault/layout.ts'
import { isPipelinePage, type Note } from '../vault/note.ts'
import type { VaultView } from '../vault/view.ts'
import type { CitedSources } from './evidence.ts'
import type { Fault, FileFault, Rule } from './rule.ts'
import { RULES } from './rules/index.ts'

/** One file of nothing but faults should not bury the rest. */
const MOST_OF_A_KIND_IN_A_FILE = 200
const CONTEXT_CHARACTERS = 60

export interface Found {
  finding: Finding
  /** The same for the same fault in another version of the file. */
  identity: string
  /** The words that it points at, which tell it from its twins. */
  context: string
}

const RULES_FOR_NOTES = [...RULES.note, ...RULES.evidence]
const RULES_FOR_PIPELINE = [...RULES_FOR_NOTES, ...RULES.pipeline]
const textFindings = new WeakMap<Note, Found[]>()

function rulesFor(note: Note): Rule[] {
  return isPipelinePage(note) ? RULES_FOR_PIPELINE : RULES_FOR_NOTES
}

/** A file's text and lines, read only once a fault needs them. */
export class Locator {
  readonly #read: (path: VaultPath) => string | null
  readonly #files = new Map<VaultPath, { text: string; lines: Lines }>()

  constructor(read: (path: VaultPath) => string | null) {
    this.#read = read
  }

  /** Runs one of a rule's checks. A rule that throws blocks: what it guards is then unknown. */
  run(rule: Rule, path: VaultPath, check: () => (Fault | FileFault)[] | undefined): Found[] {
    try {
      return (check() ?? []).map((fault) => this.#locate(rule, { path, ...fault }))
    } catch (error) {
      // Core makes the cache again, and then asks once more.
      if (isDamage(error)) throw error
      const message = `The rule ${rule.code} could not run: ${toErrorBody(error).message}`
      const remedy =
        'Run the check-up in Settings (studykb doctor). If it finds nothing, please report this as a bug.'
      return [this.#locate({ code: 'rule-failed', remedy }, { path, message })]
    }
  }

  #locate(rule: Pick<Rule, 'code' | 'severity' | 'remedy'>, fault: FileFault): Found {
    const { path, at, message, fix, subject = '' } = fault
    const file = at === undefined ? null : this.#file(path)
    const severity = fault.severity ?? rule.severity ?? 'error'
    const point = file?.lines.pointAt(at ?? 0) ?? { line: 1, column: 1 }
    const remedy = fault.remedy ?? rule.remedy
    const from = (at ?? 0) - Math.min(point.column - 1, CONTEXT_CHARACTERS)
    return {
      finding: { code: rule.code, severity, path, ...point, message, remedy, ...(fix && { fix }) },
      identity: [rule.code, severity, message, subject].join('\n'),
      context: file?.text.slice(from, (at ?? 0) + CONTEXT_CHARACTERS).split('\n')[0] ?? '',
    }
  }

  #file(path: VaultPath): { text: string; lines: Lines } {
    const known = this.#files.get(path)
    if (known) return known

    const text = this.#read(path) ?? ''
    const file = { text, lines: new Lines(text) }
    this.#files.set(path, file)
    return file
  }
}

/** What the note's own text is found to have. It is remembered, and so can be asked for early. */
export function checkText(note: Note, parsed: ParsedNote, layout: Layout): Found[] {
  const locator = new Locator(() => parsed.text)
  const found =
    textFindings.get(note) ??
    rulesFor(note).flatMap((rule) =>
      locator.run(rule, note.path, () => rule.inText?.(parsed, note, layout)),
    )
  textFindings.set(note, found)
  return found
}

/** Takes what `checkText` gave for this note at another time. */
export function recallText(note: Note, found: Found[]): void {
  textFindings.set(note, found)
}

/** Everything that a note is found to have, or with `only`, what those rules find in the vault. */
export function checkNote(
  view: VaultView,
  note: Note,
  evidence: CitedSources,
  only?: Rule[],
): Found[] {
  let parsed: ParsedNote | undefined
  const page = {
    note,
    view,
    evidence,
    parsed: (): ParsedNote => (parsed ??= view.parsed(note.path) ?? parseNote('')),
  }
  const locator = new Locator((path) => parsed?.text ?? view.text(path))
  const found = [
    ...(only ? [] : (textFindings.get(note) ?? checkText(note, page.parsed(), view.layout))),
    ...(only ?? rulesFor(note)).flatMap((rule) =>
      locator.run(rule, note.path, () => rule.inVault?.(page)),
    ),
  ]
  // A fix is made on the decoded text, and would write its replacement characters back.
  return note.isUtf8 ? found : found.map(withoutFix)
}

function withoutFix(found: Found): Found {
  const finding = { ...found.finding }
  delete finding.fix
  return { ...found, finding }
}

/** By file and position, and with errors first where a file has too many of one kind to list. */
export function inOrder(findings: Finding[]): Finding[] {
  const errorsFirst = findings.toSorted((a, b) => a.severity.localeCompare(b.severity))
  const kinds = Map.groupBy(errorsFirst, ({ path, code }) => `${code} ${path}`)
  return [...kinds.values()]
    .flatMap((ofAKind) => ofAKind.slice(0, MOST_OF_A_KIND_IN_A_FILE))
    .sort(
      (a, b) =>
        Number(a.path > b.path) - Number(a.path < b.path) || a.line - b.line || a.column - b.column,
    )
}
