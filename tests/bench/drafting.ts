// Drafting, inspecting and applying a book from the command line, against the time of adding it.
// BOOK gives its path; the default is a manual of Debian's r-doc-pdf.
import { existsSync, mkdtempSync, rmSync } from 'node:fs'
import { availableParallelism, tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { Core } from '../../core/api/core.ts'
import { OWNER } from '../../core/api/owner.ts'
import { studykb } from '../support/cli.ts'
import { median, report, secondsOf } from '../support/report.ts'

const { BOOK = '/usr/share/R/doc/manual/R-intro.pdf', ROUNDS = '3' } = process.env
if (!existsSync(BOOK)) throw new Error(`There is no ${BOOK}. Install r-doc-pdf, or set BOOK.`)
const scratch = mkdtempSync(join(tmpdir(), 'studykb-bench-'))
const times = { add: [], draft: [], inspect: [], apply: [] }

async function run(vault, command, ...args) {
  let result
  const seconds = await secondsOf(async () => (result = await studykb(vault, command, ...args)))
  if (result.status !== 0) throw new Error(`${command} failed: ${JSON.stringify(result.json)}`)
  times[command]?.push(seconds)
  return result.json
}

/** With a cache of its own, and so with nothing kept from the draft. */
async function longestPause(vault, proposal) {
  const core = new Core({ home: join(scratch, 'another') })
  await core.workspace.open(vault)
  await core.call('proposal.get', { proposal }, OWNER)
  const delays = monitorEventLoopDelay()
  delays.enable()
  await core.call('proposal.inspect', { proposal }, OWNER)
  await core.close()
  return delays.max / 1e9
}

try {
  let pause, files
  for (let round = 1; round <= Number(ROUNDS); round++) {
    const vault = mkdtempSync(join(scratch, 'vault-'))
    await run(vault, 'init', vault)
    await run(vault, 'add', BOOK, '--id', 'book')
    const { proposal } = await run(vault, 'draft', 'book', '--arbitrate', 'render')
    const { approval_sha256, writes } = await run(vault, 'inspect', proposal)
    pause ??= await longestPause(vault, proposal)
    await run(vault, 'apply', proposal, '--approved-plan-sha256', approval_sha256)
    files = writes.length
  }

  const [add, draft, inspect, apply] = Object.values(times).map(median)
  report(
    `${basename(BOOK)}, ${files} files: ${availableParallelism()} cores, median of ${ROUNDS}`,
    [
      { measure: 'add, s', figure: add },
      { measure: 'draft, s', figure: draft },
      { measure: 'inspect, s', figure: inspect },
      { measure: 'apply, s', figure: apply },
      { measure: 'those three ÷ add', figure: (draft + inspect + apply) / add, target: '≤ 2' },
      { measure: 'longest pause in a first inspection, s', figure: pause },
    ],
  )
} finally {
  rmSync(scratch, { recursive: true, force: true })
}
