import { setImmediate as breathe } from 'node:timers/promises'
import type { VaultPath } from '../contract/brands.ts'
import type { Finding } from '../contract/findings.ts'
import type { Note } from '../vault/note.ts'
import type { Vault } from '../vault/vault.ts'
import { readVault, type VaultView } from '../vault/view.ts'
import type { Change, GateResult } from './change.ts'
import type { Known } from './checked-text.ts'
import { Debt } from './debt.ts'
import type { Rule } from './rule.ts'
import { LINK_RULES, RULES } from './rules/index.ts'
import { checkNote, inOrder, Locator, recallText, type Found } from './run.ts'
import { Trial } from './trial.ts'

const UNDOING = ['rollback', 'retract']
const COUPLED = ['save', 'ingest']

interface Sorted {
  introduced: Finding[]
  old: Finding[]
}

/** Judges the vault as it would be. A change answers only for what it introduces. */
export async function judgeChange(
  vault: Vault,
  change: Change,
  view: VaultView = readVault(vault),
  known?: Known,
): Promise<GateResult> {
  const trial = new Trial(vault, change, view, known)
  const pages = await judgeWrittenPages(trial)
  const whole = judgeWhole(trial)
  const said = new Set(whole.map(placeOf))

  const findings = inOrder([
    ...whole,
    ...pages.introduced.filter((found) => found.severity === 'error' || !said.has(placeOf(found))),
    ...judgeLinksIn(trial),
  ])
  return {
    findings,
    old_findings: inOrder(pages.old),
    workflow_complete: findings.every(({ severity }) => severity !== 'error'),
  }
}

function placeOf({ code, path, line, column }: Finding): string {
  return `${code} ${line}:${column} ${path}`
}

async function judgeWrittenPages(trial: Trial): Promise<Sorted> {
  const { before, after, evidence, change } = trial
  const findingsBefore = (note?: Note): Found[] => (note ? checkNote(before, note, evidence) : [])

  // A rename or a merge carries a deleted page's text, and its debt, to another path.
  let inherited: Debt | undefined
  const judgePage = (note: Note): Sorted => {
    const found = checkNote(after, note, evidence)
    // A person can always undo, so restored bytes are old debt whatever they hold.
    if (found.length === 0 || change.type === 'rollback') return sortBy(found, () => true)

    // A draft that was dropped into the vault never faced the gate, so its faults are not old.
    const earlier = before.notes.get(note.path)
    const wasDraft =
      earlier?.frontmatter.status === 'proposed' && note.frontmatter.status !== 'proposed'
    const own = new Debt(findingsBefore(wasDraft ? undefined : earlier)).excuse(found)
    inherited ??= new Debt(trial.deleted.flatMap(findingsBefore))
    const carried = inherited.excuse(found.filter((fault) => !own.has(fault)))
    return sortBy(found, (fault) => own.has(fault) || carried.has(fault))
  }

  const sorted: Sorted[] = []
  for (const { note, found } of trial.written.values()) {
    recallText(note, found)
    sorted.push(judgePage(note))
    await breathe()
  }

  const introduced = sorted.flatMap((page) => page.introduced)
  return {
    introduced: change.type === 'retract' ? introduced.map(asWarning) : introduced,
    old: sorted.flatMap((page) => page.old),
  }
}

function sortBy(found: Found[], isOld: (fault: Found) => boolean): Sorted {
  // Nothing is known of what a failed rule would have found, so its failure is never excused.
  const excused = (fault: Found): boolean => fault.finding.code !== 'rule-failed' && isOld(fault)
  return {
    introduced: found.filter((fault) => !excused(fault)).map(({ finding }) => finding),
    old: found.filter(excused).map(({ finding }) => finding),
  }
}

function asWarning(finding: Finding): Finding {
  return { ...finding, severity: 'warning' }
}

/** The links that the change breaks in pages that it does not write. */
function judgeLinksIn(trial: Trial): Finding[] {
  const { before, after, evidence, change } = trial
  const shrunk = change.writes.map(({ path }) => path).filter((path) => losesTargets(trial, path))
  if (shrunk.length === 0) return []

  const bystanders = after.notesNaming(shrunk).filter(({ path }) => !trial.written.has(path))
  return bystanders.flatMap((note) => {
    const found = checkNote(after, note, evidence, LINK_RULES)
    if (found.length === 0) return []

    const old = new Debt(checkNote(before, note, evidence, LINK_RULES)).excuse(found)
    const { introduced } = sortBy(found, (fault) => old.has(fault))
    const onlyWarns = UNDOING.includes(change.type) && change.isProtected?.(note.path)
    return onlyWarns ? introduced.map(asWarning) : introduced
  })
}

/** Whether a file, or a heading or block that could be linked to, goes. */
function losesTargets({ before, after }: Trial, path: VaultPath): boolean {
  const anchorsIn = (view: VaultView): Set<string> => {
    const { headings = [], blockIds = [] } = view.notes.get(path) ?? {}
    return new Set([...headings, ...blockIds])
  }
  return !after.files.has(path) || !anchorsIn(before).isSubsetOf(anchorsIn(after))
}

function judgeWhole(trial: Trial): Finding[] {
  const locator = new Locator((path) => trial.after.text(path))
  return rulesForChange(trial.change)
    .flatMap((rule) => locator.run(rule, trial.layout.index, () => rule.inChange?.(trial)))
    .map(({ finding }) => finding)
}

function rulesForChange({ type, rounds = [] }: Change): Rule[] {
  if (UNDOING.includes(type)) return RULES.write
  return [
    ...RULES.note,
    ...RULES.pipeline,
    ...RULES.evidence,
    ...(rounds.length > 0 ? RULES.ingest : []),
    ...RULES.write,
    ...(COUPLED.includes(type) ? RULES.workflow : []),
  ]
}
