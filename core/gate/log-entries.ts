import type { ParsedNote } from '../markdown/parse.ts'
import type { Trial } from './trial.ts'

export interface LogEntry {
  start: number
  /** Its first line, as written. */
  heading: string
  /** With `\n` line ends, and without the blank lines after it. */
  text: string
}

export interface Logs {
  before: { text: string; entries: LogEntry[] }
  /** Null when the change does not write the log. */
  after: Logs['before'] | null
}

const logsByTrial = new WeakMap<Trial, Logs>()

/** Null when the log is not text, which has a rule of its own. */
export function logsOf(trial: Trial): Logs | null {
  const { log } = trial.layout
  if (trial.before.notes.get(log)?.isUtf8 === false) return null

  const logs = logsByTrial.get(trial) ?? {
    before: readLog(trial.before.parsed(log)) ?? { text: '', entries: [] },
    after: trial.written.has(log) ? readLog(trial.after.parsed(log)) : null,
  }
  logsByTrial.set(trial, logs)
  return logs
}

function readLog(note: ParsedNote | null): Logs['after'] {
  if (!note) return null

  const heads = note.tree.children.flatMap((node) => {
    const start = node.position?.start.offset ?? 0
    return node.type === 'heading' && note.text.startsWith('## ', start) ? start : []
  })
  const entries = heads.map((start, index) => {
    const text = note.text
      .slice(start, heads[index + 1])
      .replace(/\r\n?/g, '\n')
      .trimEnd()
    return { start, heading: text.split('\n', 1)[0] ?? '', text }
  })
  return { text: note.text, entries }
}
