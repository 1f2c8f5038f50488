import { describe, expect, test } from 'vitest'
import { conceptPage, EXAMPLE_BOOK, sourcePage, titledPage } from '../../core/gate/examples.ts'
import { judgeChange } from '../../core/gate/judge.ts'
import { lintVault } from '../../core/gate/lint.ts'
import { RULES } from '../../core/gate/rules/index.ts'
import { applyEdits } from '../../core/markdown/edits.ts'
import { flagPage } from '../../core/sources/arbitration/flag.ts'
import { updateSource } from '../../core/sources/registry.ts'
import {
  allowPath,
  closeRound,
  finishWindow,
  openRound,
  serveWindow,
} from '../../core/sources/work-order.ts'
import { scratchVault } from '../support/scratch.ts'
import { addConverted } from '../support/sources.ts'
import { writeFiles } from '../support/vault.ts'

const NOTE = 'wiki/notes/example.md'

async function exampleVault(example, conversion = {}) {
  const vault = scratchVault()
  const document = await addConverted(
    vault,
    EXAMPLE_BOOK.map((text) => [text]),
    { title: 'Book', ...conversion },
  )
  writeFiles(vault.root, {
    'wiki/notes/mean.md': '## Definition\n\nAn average. ^b1\n',
    ...example.vault,
  })
  return { vault, document }
}

async function findingsOfNote(example) {
  const { vault } = await exampleVault(example)
  writeFiles(vault.root, { 'wiki/sources/files/book.pdf': '%PDF', [NOTE]: example.text })
  return lintVault(vault)
}

/** Everything that a complete ingest of one concept writes, as the example changes it. */
function writesOf({ writes = {}, without = [] }) {
  const pages = {
    'wiki/concepts/mean.md': conceptPage(),
    'wiki/sources/book.md': sourcePage(),
    'wiki/overview.md': titledPage('overview', 'Start with [[wiki/sources/book|the book]].'),
  }
  const linked = Object.keys({ ...pages, ...writes }).filter((path) => path.endsWith('.md'))
  const all = {
    ...pages,
    'wiki/sources/files/book.pdf': '%PDF',
    'wiki/index.md': linked.map((path) => `- [[${path.slice(0, -3)}]]\n`).join(''),
    'wiki/log.md':
      '# Log\n\nWhat changed in this vault, newest first.\n\n## [2026-01-05] ingest | Book\n',
    'wiki/hot.md': '# Hot context\n\nReading the book.\n',
    'wiki/meta/ledgers/source-ledger.json': JSON.stringify({
      schema: 'claude-obsidian.source-ledger.v1',
      sources: { book: { title: 'Book' } },
    }),
    'wiki/meta/ledgers/claim-ledger.json': JSON.stringify({
      schema: 'claude-obsidian.claim-ledger.v1',
      claims: {},
    }),
    ...writes,
  }
  return Object.entries(all)
    .filter(([path]) => !without.includes(path))
    .map(([path, content]) => ({ path, content }))
}

function roundFor(vault, document, state, paths) {
  const order = openRound(vault, document, {})
  const concepts = paths.filter((path) => path.startsWith('wiki/concepts/'))
  for (const path of concepts) allowPath(vault, order, path)
  for (const { id } of order.windows) {
    if (state !== 'unserved') serveWindow(vault, order, id)
    if (state !== 'unfinished')
      finishWindow(vault, order, id, { writes: concepts, reason: 'None.' })
  }
  closeRound(
    vault,
    order,
    paths.filter((path) => !concepts.includes(path)),
  )
  if (state === 'open-item') flagPage(vault, document, { page: 1, reason: 'Blurred.', by: 'test' })
  if (state === 'waived')
    updateSource(vault, 'book', { waiver: { reason: 'Read it.', by: 'test', at: '' } })
  return { source: order.source, round: order.round }
}

async function findingsOfChange(example) {
  const degraded = ['degraded', 'waived'].includes(example.round) ? 'No second reader.' : null
  const { vault, document } = await exampleVault(example, { degraded })
  const writes = writesOf(example)
  const type = example.type ?? 'ingest'
  const hasRound = type === 'ingest' && !example.bundle
  const { findings } = await judgeChange(vault, {
    type,
    writes,
    rounds: hasRound
      ? [
          roundFor(
            vault,
            document,
            example.round,
            writes.map(({ path }) => path),
          ),
        ]
      : [],
    catalogs: example.catalogs,
    consent: example.consent,
    isProtected: (path) => example.protected?.includes(path) ?? false,
  })
  return findings
}

const normalised = (example) => (typeof example === 'string' ? { text: example } : example)
const nameOf = (example) => example.change ?? JSON.stringify(example.text).slice(-70)

async function findingsOf({ code }, example) {
  const findings = await (example.change ? findingsOfChange : findingsOfNote)(example)
  expect(findings.filter((finding) => finding.code === 'rule-failed')).toEqual([])
  return findings.filter((finding) => finding.code === code)
}

test('the complete change that the examples vary has no error', async () => {
  expect((await findingsOfChange({})).filter(({ severity }) => severity === 'error')).toEqual([])
})

describe.each(Object.values(RULES).flat())('$code', (rule) => {
  test('has examples of both kinds', () => {
    expect(Math.min(rule.passes.length, rule.fails.length)).toBeGreaterThan(0)
  })

  for (const example of rule.passes.map(normalised)) {
    test(`passes ${nameOf(example)}`, async () => {
      expect(await findingsOf(rule, example)).toEqual([])
    })
  }

  for (const example of rule.fails.map(normalised)) {
    test(`fails ${nameOf(example)}`, async () => {
      const [first] = await findingsOf(rule, example)
      expect(first?.severity).toBe(example.warns ? 'warning' : (rule.severity ?? 'error'))
      if (example.at) expect(`${first.line}:${first.column}`).toBe(example.at)
      if (example.fixed) expect(applyEdits(example.text, first.fix.edits)).toBe(example.fixed)
    })
  }
})
