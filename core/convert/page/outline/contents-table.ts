import { numberingOf } from '../../structure/numbering.ts'
import { rowsOf, type Row } from './contents-rows.ts'
import type { Book } from './entry.ts'
import { nameOf } from './naming.ts'

/** The contents start this near the front of a book, or the back. */
const SEARCHED_PAGES = { first: 50, last: 15 }
const FEWEST_NAMED = 3
/** An index names headings too, but its page numbers are in no order. */
const SHARE_RISING = 0.8
const SHARE_NUMBERED = 0.25
/** A line that is so much larger than the next is a title over its own short contents. */
const TITLE_SIZE = 1.5
const SECOND_COLUMN = 0.48

/**
 * The tables of contents, in any language, the fullest first. Such a table is a stretch of lines
 * that name the book's headings, with page numbers that rise.
 */
export function findContentsTables(book: Book): Row[][] {
  const headings = Map.groupBy(book.headings(), ({ heading }) => nameOf(heading.text))
  const namesHeading = ({ title, block }: Row): boolean =>
    headings.get(nameOf(title))?.some(({ heading }) => heading !== block) ?? false

  const tables: Row[][] = []
  let lastFound = -Infinity
  for (const [at, reading] of book.readings.entries()) {
    const carriesOn = at === lastFound + 1
    const isNearCover =
      at < SEARCHED_PAGES.first || at >= book.readings.length - SEARCHED_PAGES.last
    if (!carriesOn && !isNearCover) continue

    const rows = withIndents(stretchOf(rowsOf(reading), namesHeading))
    const folios = foliosOf(rows)
    const rising = folios.filter((folio, index) => folio >= (folios[index - 1] ?? 0))
    const goesOn = carriesOn && folios[0]! >= foliosOf(tables.at(-1)!).at(-1)!
    const fewest = goesOn ? 1 : FEWEST_NAMED
    const isTable =
      Math.min(rows.filter(namesHeading).length, folios.length) >= fewest &&
      rising.length >= folios.length * SHARE_RISING &&
      // Some give the pages of chapters alone.
      (folios.length >= rows.length * SHARE_NUMBERED ||
        rows.filter(namesHeading).length * 2 > rows.length)
    if (!isTable) continue
    if (goesOn) tables.at(-1)!.push(...rows)
    else tables.push(rows)
    lastFound = at
  }
  return tables.sort((a, b) => b.filter(namesHeading).length - a.filter(namesHeading).length)
}

function foliosOf(rows: Row[]): number[] {
  return rows.map(({ folio }) => Number(folio)).filter(Boolean)
}

/** From the first line that names a heading to the last, and the numbered lines that adjoin them. */
function stretchOf(rows: Row[], namesHeading: (row: Row) => boolean): Row[] {
  const isEntry = (row: Row, at: number): boolean =>
    namesHeading(row) &&
    (row.folio !== null || (!!rows[at + 1]?.folio && row.size < TITLE_SIZE * rows[at + 1]!.size))
  let [first, last] = [rows.findIndex(isEntry), rows.findLastIndex(isEntry)]
  if (first < 0) return []
  const leads = (row?: Row): boolean =>
    !!row && (row.folio !== null || numberingOf(row.title)?.kind === 'part')
  while (leads(rows[first - 1])) first--
  while (rows[last + 1]?.folio) last++
  return rows.slice(first, last + 1)
}

/** Makes `left` the indent within its column, which a page's side does not change. */
function withIndents(rows: Row[]): Row[] {
  const columns = Map.groupBy(rows, ({ left }) => left > SECOND_COLUMN)
  const margins = new Map(
    [...columns].map(([side, own]) => [side, Math.min(...own.map(({ left }) => left))]),
  )
  return rows.map((row) => ({ ...row, left: row.left - margins.get(row.left > SECOND_COLUMN)! }))
}
