import { matterByTitle } from '../../structure/matter.ts'
import { numberingOf } from '../../structure/numbering.ts'
import { STATEMENT } from '../cues.ts'
import { centreX } from '../geometry.ts'
import { isSlide, type Draft } from '../reading.ts'
import { prominence, type Book } from './entry.ts'

const TITLE_PAGES = 5
const BYLINE = /^(?:(?:edited|written) by|by|von|par|por|prof\.?|professor|dr\.?)\s/i
const BETWEEN_NAMES = /\s*(?:[,;&·]|\s(?:and|und|et|y)\s)\s*/i
const NAME = /^(?:\p{Lu}[\p{L}.'’-]*[\d*†‡¹²³]*(?: (?:van|von|de[rnl]?|da|di|la))* ?){2,4}$/u
const INITIAL = /(?:^|\s)\p{Lu}\./u

/** What stands with the title on its page, such as the author and the edition. */
export function besideTitles(book: Book): Draft[] {
  if (book.readings.length <= TITLE_PAGES) return []
  return book.readings.flatMap((reading) => {
    const { page, blocks } = reading
    if (page > TITLE_PAGES || (page > 1 && isSlide(reading))) return []
    const isTitlePage =
      !book.hasProse(page) && blocks.every(({ type }) => type !== 'list' && type !== 'table')
    const headings = blocks.filter(
      ({ type, text }) => type === 'heading' && matterByTitle(text) === 'body',
    )
    const [, ...lesser] = headings.sort((a, b) => b.setting.size - a.setting.size)
    return isTitlePage ? lesser.filter(({ text }) => !numberingOf(text)) : []
  })
}

/**
 * The authors and the date of an article: lines that are centred under its title, as no later heading
 * of their size is, and that head no text.
 */
export function titleBlock(book: Book): Draft[] {
  const blocks = book.blocksOn(1)
  const { first = [], later = [] } = Object.groupBy(book.headings(), ({ page }) =>
    page === 1 ? 'first' : 'later',
  )
  const title = first[0]?.heading
  if (!title || later.length === 0 || isSlide(book.readings[0]!)) return []

  const isProse = ({ type, lines = [] }: Draft): boolean => type !== 'heading' && lines.length > 1
  const isCentred = ({ setting }: Draft): boolean =>
    Math.abs(centreX(setting.rect) - centreX(title.setting.rect)) < setting.size / 2
  const centred = later.map(({ heading }) => heading).filter(isCentred)
  const styles = new Set(centred.map(({ setting }) => prominence(setting)))
  const rest = blocks.slice(blocks.indexOf(title) + 1)
  const end = rest.findIndex((block) => !isCentred(block) || matterByTitle(block.text) !== 'body')
  return rest
    .slice(0, end < 0 ? undefined : end)
    .filter(
      ({ type, setting }, at) =>
        type === 'heading' &&
        setting.size < title.setting.size &&
        !styles.has(prominence(setting)) &&
        !(rest[at + 1] && isProse(rest[at + 1]!)),
    )
}

/**
 * Authors' names. They stand right under a title, in a style that is used nowhere else, and the
 * book never writes their words in lower case.
 */
export function bylines(book: Book): Draft[] {
  const styles = Map.groupBy(
    book.readings.flatMap(({ blocks }) =>
      blocks.flatMap((block, at) => (block.type === 'heading' ? { block, at, blocks } : [])),
    ),
    ({ block: { setting, text } }) => `${prominence(setting)} ${text === text.toUpperCase()}`,
  )
  let common: Set<string> | undefined
  const isCommon = (word: string): boolean => (common ??= lowerCaseWords(book)).has(word)

  return [...styles.values()].flatMap((alike) => {
    const underTitle = alike.filter(({ block, at, blocks }) => {
      const title = blocks.slice(Math.max(0, at - 2), at).findLast(({ type }) => type === 'heading')
      const isNext = title === blocks[at - 1] || blocks[at - 1]!.lines?.length === 1
      return title && isNext && title.setting.size > block.setting.size
    })
    const named = underTitle
      .map(({ block }) => block)
      .filter(({ text }) => areNames(text, isCommon))
    const certain = named.filter(({ text }) => BYLINE.test(text) || INITIAL.test(text))
    const isEvident = named.length > 1 || book.readings.length > 1
    return isEvident && named.length * 2 > alike.length
      ? underTitle.map(({ block }) => block).filter(({ text }) => areNames(text, () => false))
      : certain
  })
}

function areNames(text: string, isCommon: (word: string) => boolean): boolean {
  if (numberingOf(text)?.kind === 'chapter' || matterByTitle(text) !== 'body') return false
  const names = text.replace(BYLINE, '').split(BETWEEN_NAMES).filter(Boolean)
  const words = names.flatMap((name) => name.toLowerCase().match(/\p{L}{2,}/gu) ?? [])
  return names.every((name) => NAME.test(name)) && words.filter(isCommon).length * 2 < words.length
}

function lowerCaseWords({ readings }: Book): Set<string> {
  const words = new Set<string>()
  for (const { text } of readings.flatMap(({ blocks }) => blocks)) {
    for (const word of text.split(/[\s,;:()]+|\.\s/)) words.add(word)
  }
  return words
}

/** `Example 2.4` and its like, unless they are what the document is divided into. */
export function statements(book: Book): Draft[] {
  const headings = book.headings().filter(({ page }) => page > 1 || book.readings.length === 1)
  const slideTitles = new Set(book.readings.filter(isSlide).map(({ blocks }) => blocks[0]))
  const isStatement = ({ text }: Draft): boolean => {
    const [label, number] = text.split(/\s+|(?=\d)(?<=\p{L})/u)
    return (
      /^\d/.test(number ?? '') && STATEMENT.test(`${label![0]}${label!.slice(1).toLowerCase()}`)
    )
  }
  const others = headings.map(({ heading }) => heading).filter((each) => !isStatement(each))
  const largest = others.reduce((most, { setting }) => Math.max(most, setting.size), 0)
  return book
    .headings()
    .map(({ heading }) => heading)
    .filter((heading) => isStatement(heading) && !slideTitles.has(heading))
    .filter(({ text, setting }) => /^\S+\s*\d+[.-]\d/.test(text) || setting.size < largest)
}
