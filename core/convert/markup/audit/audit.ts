import { parse } from 'node:path'
import type { Disagreement } from '../../../contract/arbitration.ts'
import type { ReadBlock } from '../../../contract/document.ts'
import type { Conversion } from '../../conversion.ts'
import type { SetAside } from '../reading.ts'
import { Census, type Stretch } from './census.ts'
import { AUDIT_READER, lossOf, type LossKind } from './losses.ts'
import { missingText, signatureOf, Stock } from './matching.ts'
import { placesOf } from './places.ts'

const LONGEST_TABLE_SHOWN = 300

/** Compares what a plain pass counted with what the converter gave, page by page. */
export class Audit {
  readonly disagreements: Disagreement[] = []
  readonly inventory: NonNullable<Conversion['inventory']> = {}
  readonly #reader: string
  readonly #hasPages: boolean

  constructor(reader: string, { hasPages = false } = {}) {
    this.#hasPages = hasPages
    this.#reader = reader
  }

  get findings(): Pick<Conversion, 'disagreements' | 'inventory' | 'readers'> {
    const { disagreements, inventory } = this
    return { disagreements, inventory, readers: [this.#reader, AUDIT_READER] }
  }

  /** What was set aside counts as carried over: it is on record, with its reason. */
  check(page: number, census: Census, blocks: ReadBlock[], aside: SetAside): void {
    const all = [...blocks, ...aside.map(({ block }) => block)]
    const settle = (kind: LossKind, source: number, lost: string[]): void => {
      this.#count(kind, source, lost.length)
      for (const text of lost) this.disagreements.push(lossOf(kind, page, text, this.#reader))
    }

    const { stretches, charts, pictures, unread } = census
    const missing = new Set(
      missingText([...stretches, ...charts.flatMap(({ values }) => values)], all),
    )
    const lostText = stretches.filter((stretch) => missing.has(stretch))
    this.#count('text', runsIn(stretches), runsIn(lostText))
    const places = this.#hasPages ? undefined : placesOf(missing, stretches, blocks)
    for (const stretch of lostText) {
      const follows = places?.get(stretch)
      const loss = lossOf('text', page, stretch.text.trim(), this.#reader)
      this.disagreements.push({ ...loss, ...(follows && { follows }) })
    }
    const lostCharts = charts.filter(
      ({ values }) => values.length === 0 || values.some((value) => missing.has(value)),
    )
    settle(
      'chart',
      charts.length,
      lostCharts.map(({ name }) => name),
    )

    const heights = new Stock(
      all.flatMap(({ type, text }) => (type === 'table' ? [text.split('\n').length] : [])),
    )
    const lostTables = census.tables.filter(({ rows }) => !heights.take(rows))
    settle(
      'table',
      census.tables.length,
      lostTables.map(({ text }) => text.slice(0, LONGEST_TABLE_SHOWN)),
    )

    const assets = new Stock(all.flatMap(({ asset }) => (asset ? [parse(asset).name] : [])))
    const lostPictures = pictures.filter(({ stem }) => !stem || !assets.take(stem))
    settle(
      'picture',
      pictures.length,
      lostPictures.map(({ name }) => name),
    )

    for (const { kind, name } of unread) settle(kind, 1, [name])
    this.#checkEquations(page, census.equations, all, blocks.length)
  }

  /** The first `shown` blocks are the page's, and so can take a correction. */
  #checkEquations(page: number, equations: string[], blocks: ReadBlock[], shown: number): void {
    const marked = blocks.flatMap(({ text, marks = [] }, block) =>
      marks
        .filter(({ kind }) => kind === 'latex' || kind === 'math')
        .map(({ kind, start, end }) => ({
          kind,
          text: text.slice(start, end),
          target: { block, start, end },
        })),
    )
    const inexact = marked.filter(({ kind }) => kind === 'math')
    const written = new Stock(
      marked.filter(({ kind }) => kind === 'latex').map(({ text }) => signatureOf(text)),
    )
    const flagged = new Stock(inexact.map(({ text }) => signatureOf(text)))
    const lost = equations.filter((text) => !written.take(signatureOf(text)))
    this.#count('equation', equations.length, lost.length)
    for (const { text, target } of inexact.filter(({ target }) => target.block < shown)) {
      const loss = lossOf('equation', page, text, this.#reader)
      this.disagreements.push({
        ...loss,
        primary: { ...loss.primary, text },
        reviewer: null,
        target,
      })
    }
    for (const text of lost.filter((each) => !flagged.take(signatureOf(each)))) {
      this.disagreements.push(lossOf('equation', page, text, this.#reader))
    }
  }

  #count(kind: LossKind, source: number, lost: number): void {
    if (source === 0) return
    const counts = (this.inventory[kind] ??= { source: 0, intact: 0 })
    counts.source += source
    counts.intact += source - lost
  }
}

function runsIn(stretches: Stretch[]): number {
  return stretches.reduce((sum, { runs }) => sum + runs, 0)
}
