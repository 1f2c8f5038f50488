import type { OutlineEntry } from '../../conversion.ts'
import { matterByTitle } from '../../structure/matter.ts'
import { numberingOf } from '../../structure/numbering.ts'
import { PART_LEVEL, partsOver } from '../../structure/parts.ts'
import { SENTENCE_END } from '../cues.ts'
import { isSlide, type Draft, type PageReading, type Style } from '../reading.ts'
import { credible, placeBookmarks, printedTitle, withParts } from './bookmarks.ts'
import { findContentsTables } from './contents-table.ts'
import { completeByStyle, depthsByNumber, hear, type Depths } from './depths.ts'
import { Book, commonest, prominence, type Entry } from './entry.ts'
import { besideTitles, bylines, statements, titleBlock } from './not-headings.ts'
import { placeContents } from './printed-contents.ts'
import { settleTop } from './top-level.ts'

const DEEPEST_LEVEL = 6
/** A heading that no list names is in the outline only if it is a chapter's or a section's. */
const DEEPEST_UNLISTED = 2
/** A title may be on the cover, and again on pages up to this one. */
const TITLE_PAGES = 5

/**
 * Settles the document's parts, chapters and sections from its bookmarks, its printed contents and
 * its headings together, and gives each heading its level.
 */
export function settleOutline(
  readings: PageReading[],
  pageByLabel: Map<string, number>,
  given: OutlineEntry[],
  body: Style,
): OutlineEntry[] {
  const book = new Book(readings, body)
  const tables = findContentsTables(book)
  const [rows = []] = tables
  book.bar(tables.flat().map(({ block }) => block))
  book.bar(besideTitles(book))
  book.bar(bylines(book))
  book.bar(titleBlock(book))
  const contents = withParts(placeContents(rows, book, pageByLabel))
  const placed = placeBookmarks(given, book)
  const inContents = new Set(contents.map(({ heading }) => heading))
  book.bar(statements(book).filter((heading) => !inContents.has(heading)))
  const bookmarks = withParts(credible(placed, contents, rows, book))

  const listed = new Map([...contents, ...bookmarks].map((entry) => [entry.heading, entry]))
  const isDeck = contents.length === 0 && readings.filter(isSlide).length * 2 > readings.length
  const title = isDeck ? undefined : titleOf(book)
  const inFlow = book.headings().filter(({ heading }) => !heading.aside || listed.has(heading))
  const ranked = inFlow.map(({ heading }) => heading).filter((heading) => heading !== title)
  const stated = isDeck ? depthsOf(bookmarks) : statedDepths(ranked, bookmarks, contents)
  const depths = new Map(stated)
  if (isDeck) completeDeck(depths, ranked, book)
  else completeByStyle(depths, ranked)

  const headed = inFlow.map(({ page, heading }) => ({
    title: listed.get(heading)?.title ?? heading.text,
    page,
    level: depths.get(heading) ?? 1,
    heading,
  }))
  const all = inOrder(headed, [bookmarks, contents], book)
  // A listed chapter whose title is worded differently on its page still vouches for that.
  const begun = new Set(
    bookmarks.flatMap(({ heading, level, page }) => (heading || level > 1 ? [] : page)),
  )
  const vouched = headed.filter(({ level, page }) => level === 1 && begun.has(page))
  const known = new Set([...stated.keys(), ...vouched.map(({ heading }) => heading)])
  const entries = isDeck ? all : settleTop(all, known, book, title)
  writeLevels(entries, book, title)

  const contentsPage = book.readings.find(({ blocks }) => blocks.includes(rows[0]?.block as Draft))
  const isWanted = ({ title, page, level, heading }: Entry): boolean => {
    if (page < (contentsPage?.page ?? 0) && page < (contents[0]?.page ?? 0)) {
      // Covers and title pages are all one opening.
      return level === 1 && (matterByTitle(title) !== 'body' || (!!heading && book.hasProse(page)))
    }
    return !heading || listed.has(heading) || (!isDeck && level <= DEEPEST_UNLISTED)
  }
  return entries.filter(isWanted).map((entry) => {
    const { page, level, heading } = entry
    const title = level === PART_LEVEL ? printedTitle(entry) : entry.title
    return {
      title,
      level,
      page,
      ...(heading && { block: startOf(heading, level, book.blocksOn(page)) }),
    }
  })
}

/** A chapter begins with the artwork and the label above its title. */
function startOf(heading: Draft, level: number, blocks: Draft[]): number {
  const at = blocks.indexOf(heading)
  const isOrnament = ({ type, text, lines }: Draft): boolean =>
    type === 'figure' || (type === 'text' && lines?.length === 1 && !SENTENCE_END.test(text))
  return level <= 1 && blocks.slice(0, at).every(isOrnament) ? 0 : at
}

function depthsOf(entries: Entry[]): Depths {
  return new Map(entries.flatMap(({ heading, level }) => (heading ? [[heading, level]] : [])))
}

/** The witnesses, the most reliable first. Flat bookmarks say only that something is listed. */
function statedDepths(headings: Draft[], bookmarks: Entry[], contents: Entry[]): Depths {
  const bookmarked = depthsOf(bookmarks)
  const isNested = bookmarks.some(({ level }) => level > 1)
  const depths: Depths = new Map([...bookmarked].filter(([, at]) => isNested || at === PART_LEVEL))
  hear(depths, depthsByNumber(headings), true)
  hear(depths, depthsOf(contents))
  completeByStyle(
    depths,
    headings.filter((heading) => bookmarked.has(heading)),
  )
  return depths
}

/** Slides' titles are alike whatever their size, and all else on a slide is under its title. */
function completeDeck(depths: Depths, headings: Draft[], { readings }: Book): void {
  const titles = new Set(readings.map(({ blocks }) => blocks[0]))
  const depth = commonest([...depths.values()]) || 1
  for (const heading of headings) {
    if (!depths.has(heading)) depths.set(heading, titles.has(heading) ? depth : depth + 1)
  }
}

/** The largest heading of the opening, if nothing later is set like it. */
function titleOf(book: Book): Draft | undefined {
  const headings = book.headings()
  const [first] = headings
  if (!first || first.page > TITLE_PAGES || !book.has(1)) return undefined
  const rank = ({ heading }: { heading: Draft }): number => prominence(heading.setting)
  const largest = headings
    .filter(({ page }) => page === first.page)
    .reduce((most, each) => (rank(each) > rank(most) ? each : most))
  const { text } = largest.heading
  const isAlone = headings.every(
    (each) =>
      each.heading === largest.heading || each.heading.text === text || rank(each) < rank(largest),
  )
  return isAlone && !numberingOf(text) && matterByTitle(text) === 'body'
    ? largest.heading
    : undefined
}

/** An entry with no heading goes after the one before it in its list, or else first on its page. */
function inOrder(headed: Entry[], lists: Entry[][], book: Book): Entry[] {
  const indexOf = ({ page, heading }: Entry): number => book.blocksOn(page).indexOf(heading!)
  const places = new Map(headed.map((entry) => [entry, indexOf(entry)]))
  for (const list of lists) {
    const own = new Set(list.map(({ heading }) => heading))
    const others = [...places.keys()].filter(({ heading }) => !heading || !own.has(heading))
    const begun = new Set(others.map(({ page, level }) => `${page} ${level}`))
    let place = -1
    for (const [at, entry] of list.entries()) {
      if (entry.page !== list[at - 1]?.page) place = -1
      if (entry.heading) place = indexOf(entry)
      else if (!begun.has(`${entry.page} ${entry.level}`)) places.set(entry, place)
    }
  }
  return [...places.keys()].sort((a, b) => a.page - b.page || places.get(a)! - places.get(b)!)
}

/** A heading is one level down for the part above it, or for a title that its text follows. */
function writeLevels(entries: Entry[], book: Book, title: Draft | undefined): void {
  const parts = partsOver(entries)
  const titled = entries.find(({ heading }) => title && heading === title)
  const isUnderTitle = !!titled && book.hasProse(titled.page)
  for (const [at, { heading, level }] of entries.entries()) {
    const above = Number(parts[at] !== undefined) + Number(isUnderTitle && heading !== title)
    if (heading) heading.level = Math.min(level + above, DEEPEST_LEVEL)
  }
  // A box's title is under the section that the box stands in.
  let section = 0
  for (const { heading } of book.headings()) {
    section = heading.level ?? section
    heading.level ??= Math.min(section + 1, DEEPEST_LEVEL)
  }
}
