import type { SourceDocument } from '../../sources/document.ts'
import { languageOf, type Language } from './language.ts'
import { drawingsIn } from './text/drawings.ts'
import { paragraphsOf, type Paragraph } from './text/paragraphs.ts'
import { wordCount } from './text/sentences.ts'

/** A PDF is a deck when its pages are wider than high and hold fewer words than this. */
const MAX_WORDS_A_SLIDE = 150
const FORMULA_SHARE = 0.02

/** The windows of one round, as paragraphs and sentences. */
export interface Reading {
  document: SourceDocument
  language: Language
  paragraphs: Paragraph[]
  isDeck: boolean
  /** It works in displayed formulas, so that a section starts with a problem, and not with its subject. */
  isMathematical: boolean
  /** The names of the concepts that other sources have given its domain. */
  known: string[]
}

export function read(
  document: SourceDocument,
  served = document.windows.map((window) => ({ window, blocks: document.blocksOf(window) })),
  known: string[] = [],
): Reading {
  const language = languageOf(
    document.blocks.filter(({ type }) => type !== 'code').map(({ text }) => text),
  )
  const unshown = new Set(
    document.pages
      .filter(
        ({ superseded_by, risks }) => superseded_by !== undefined || risks.includes('hidden-slide'),
      )
      .map(({ page }) => page),
  )
  const shown = served.map(({ window, blocks }) => ({
    window,
    blocks: blocks.filter(({ page }) => !unshown.has(page)),
  }))
  const formulas = document.blocks.filter(({ type }) => type === 'formula')
  const isSlides = isDeck(document)
  // A slide's or a note's pictures are shown by themselves.
  const hasDrawings = !isSlides && document.source.format !== 'markdown'
  const drawings = drawingsIn(hasDrawings ? document.blocks : [], language)
  return {
    document,
    known,
    language,
    paragraphs: paragraphsOf(shown, language, drawings),
    isDeck: isSlides,
    isMathematical: formulas.length > document.blocks.length * FORMULA_SHARE,
  }
}

function isDeck({ source, pages, blocks }: SourceDocument): boolean {
  if (source.unit === 'slide') return true
  const words = blocks.reduce((sum, { text }) => sum + wordCount(text), 0)
  return (
    pages.length > 1 &&
    pages.every(({ size }) => size && size.width > size.height) &&
    words < pages.length * MAX_WORDS_A_SLIDE
  )
}
