import { setImmediate as breathe } from 'node:timers/promises'
import type { VaultPath } from '../contract/brands.ts'
import type { CheckedClaim, ClaimReport, ClaimsOfPages, ClaimState } from '../contract/claims.ts'
import { hasCode, toErrorBody } from '../contract/errors.ts'
import type { Task } from '../contract/events.ts'
import type { Finding } from '../contract/findings.ts'
import { CitedSources } from '../gate/evidence.ts'
import { shown } from '../gate/rule.ts'
import { isInstalled } from '../local-models/installed.ts'
import { citedSentences, type CitedSentence } from '../markdown/cited-sentences.ts'
import { FIGURE_EMBED } from '../markdown/figures.ts'
import { languageOfText } from '../markdown/language.ts'
import { Lines } from '../markdown/lines.ts'
import { parseNote, type ParsedNote } from '../markdown/parse.ts'
import { languageOfSource } from '../sources/language.ts'
import type { Vault } from '../vault/vault.ts'
import type { VaultView } from '../vault/view.ts'
import { premisesOf, type Quotation } from './premises.ts'
import { isSupported } from './support.ts'

/** The marks around a quotation, and a name that stands before it. */
const WRAPPING = /^(?:[^“"„«「]{0,200}?[:：]\s*)?[“"„«「]|[”"“»」]$/g

/** What the check takes from a note. */
export interface Claiming extends Pick<ParsedNote, 'text' | 'citations'> {
  sentences: CitedSentence[]
}

export function claimingOf(note: ParsedNote): Claiming {
  return { text: note.text, citations: note.citations, sentences: citedSentences(note) }
}

/** Says of each cited sentence whether its quotations bear it out. It never blocks anything. */
export class ClaimChecker {
  readonly #view: VaultView
  readonly #evidence: CitedSources
  readonly #signal: AbortSignal
  readonly #hasModel = isInstalled('claims')
  readonly report: ClaimReport = {
    counts: { quoted: 0, supported: 0, doubtful: 0, unchecked: 0 },
    needs_model: false,
    failure: null,
  }

  constructor(vault: Vault, view: VaultView, signal: AbortSignal) {
    this.#view = view
    this.#evidence = new CitedSources(vault)
    this.#signal = signal
  }

  async check(path: VaultPath, note: Claiming): Promise<CheckedClaim[]> {
    const lines = new Lines(note.text)
    const claims: CheckedClaim[] = []
    for (const sentence of note.sentences) {
      const { start, text, citations } = sentence
      const state = sentence.isQuotation
        ? 'quoted'
        : await this.#stateOf(sentence, this.#quotationsOf(path, note, citations))
      if (!state) continue
      this.report.counts[state]++
      claims.push({ ...lines.pointAt(start), text, citations, state })
    }
    return claims
  }

  /** Markdown that is not a page yet. Its lines count from its own first. */
  async checkMarkdown(markdown: string): Promise<CheckedClaim[]> {
    const claims = await this.check(
      this.#view.layout.at('part.md'),
      claimingOf(parseNote(`\n${markdown}`)),
    )
    return claims.map((claim) => ({ ...claim, line: claim.line - 1 }))
  }

  #quotationsOf(path: VaultPath, note: Claiming, ids: string[]): Quotation[] {
    return note.citations.flatMap((citation) => {
      const { id, place, quote } = citation
      const document = ids.includes(id) && this.#evidence.cited(this.#view, path, citation)
      return document && quote !== null ? { document, place, quote } : []
    })
  }

  /** Null for a sentence that only says where the quotation after it is from. */
  async #stateOf(sentence: CitedSentence, quotations: Quotation[]): Promise<ClaimState | null> {
    const { text, leadsIn } = sentence
    if (quotations.some((each) => this.#repeats(text, each))) return 'quoted'
    if (leadsIn && quotations.some(({ document }) => text.includes(document.source.title)))
      return null

    // A quotation that is not in its source supports nothing, and the gate says so.
    const real = quotations.filter(({ document, place, quote }) =>
      this.#evidence.holds(document, place, quote),
    )
    const languages = [
      languageOfText(text) ?? 'en',
      ...real.map(({ document }) => languageOfSource(document)),
    ]
    if (real.length === 0 || languages.some((language) => language !== 'en')) return 'unchecked'
    this.report.needs_model = !this.#hasModel
    if (!this.#hasModel || this.report.failure) return 'unchecked'
    try {
      const holds = await isSupported(this.#evidence.vault, text, premisesOf(real), this.#signal)
      return holds ? 'supported' : 'doubtful'
    } catch (error) {
      if (!hasCode(error, 'LOCAL_MODEL_FAILED')) throw error
      this.report.failure = toErrorBody(error).message
      return 'unchecked'
    }
  }

  #repeats(text: string, { document, place, quote }: Quotation): boolean {
    const quoted = quote.replace(FIGURE_EMBED, '[…]')
    const readings = [text, text.replace(WRAPPING, '').replace(/[.。]$/, '')].filter(Boolean)
    return (
      readings.some((words) => quoted.includes(words)) ||
      readings.some((words) => this.#evidence.holds(document, place, words))
    )
  }
}

export const CLAIM_UNSUPPORTED = 'claim-unsupported'

export function doubtAbout({ text }: CheckedClaim): string {
  return `${shown(text)} may not be supported by the words that it cites.`
}

/** `pages` are read one at a time, as their turn comes. */
export async function claimsOfPages(
  vault: Vault,
  view: VaultView,
  pages: { path: VaultPath; read: () => Claiming | null }[],
  task: Task,
): Promise<ClaimsOfPages> {
  const checker = new ClaimChecker(vault, view, task.signal)
  const claims: ClaimsOfPages['claims'] = []
  for (const [done, { path, read }] of pages.entries()) {
    task.report({ label: 'Checking claims', done, total: pages.length })
    const note = read()
    if (note) claims.push(...(await checker.check(path, note)).map((claim) => ({ path, ...claim })))
    await breathe()
  }
  const findings = claims
    .filter(({ state }) => state === 'doubtful')
    .map((claim): Finding => ({
      code: CLAIM_UNSUPPORTED,
      severity: 'warning',
      path: claim.path,
      line: claim.line,
      column: claim.column,
      message: doubtAbout(claim),
      remedy:
        'Compare it with its quotation. If it says more or otherwise, reword it or cite what does say so.',
    }))
  return { ...checker.report, claims, findings }
}
