/** `[x0, y0, x1, y1]` in fractions of the page as it is displayed, from its top left. */
export type Box = [number, number, number, number]

export type BlockType =
  'heading' | 'text' | 'list' | 'code' | 'table' | 'formula' | 'figure' | 'caption' | 'footnote'

/** A stretch of a block's text, in UTF-16 offsets. */
export interface Span {
  start: number
  end: number
}

export function overlaps(first: Span, second: Span): boolean {
  return first.start < second.end && second.start < first.end
}

/**
 * - `math`: symbols read off a page that may not say what the page shows, so are never quoted.
 *   Simple sub- and superscripts are Unicode characters in the text and need no mark.
 * - `latex`: exact maths, between `$` signs that are part of the text.
 * - `note`: a footnote's mark, as printed.
 * - `doubtful`: words that a reader was not sure of, never quoted either.
 */
export interface Mark extends Span {
  kind: 'italic' | 'bold' | 'code' | 'link' | 'math' | 'latex' | 'note' | 'doubtful'
  href?: string
  /** Where it is printed, for a crop: a box for each line of text that it is in, one for a display. */
  boxes?: Box[]
  /** On `latex` and `math` that was read off a page. An author's own LaTeX has none. */
  formula?: Formula
  /** On `doubtful`: the unknown glyph that it covers. */
  glyph?: UnknownGlyph
}

export interface UnknownGlyph {
  /** The same wherever the source draws it. */
  id: string
  /** What the file says that it is, which its shape does not bear out. */
  claimed?: string
  /** What it most looks like. */
  guess?: string
}

/**
 * How far a formula can be trusted.
 * - `passed`: typeset again, it matched the page. Its mark is `latex`.
 * - `confirmed`: a person compared it with the page. Its mark is `latex`.
 * - `failed`: it did not match the page, or could not be read. Its mark is `math`.
 * - `unchecked`: a model read it from the page's image. Its mark is `math`.
 */
export interface Formula {
  state: 'passed' | 'confirmed' | 'failed' | 'unchecked'
  /** On `math`: the best reading, without `$` signs, for a person to correct or confirm. */
  latex?: string
  /** An equation's number, such as `2.1`. The LaTeX has it as `\tag`, and the boxes leave it out. */
  number?: string
}

/** Where one printed line of a block is. */
export interface Line extends Span {
  bbox: Box
}

/**
 * A part of a page that is read apart from the text around it: a framed or tinted `box`, such as
 * a worked example or a sidebar, or a note in the `margin`.
 */
export interface Aside {
  role: 'box' | 'margin'
  /** Its whole extent. The blocks of one aside are consecutive, and have the same. */
  bbox: Box
}

/** A block as a converter gives it. */
export interface ReadBlock {
  type: BlockType
  /**
   * Plain text, never Markdown. Prose is one line. Code keeps its lines and indentation, a table
   * has a line a row and a tab between cells, and a figure has only its description, if any.
   */
  text: string
  bbox: Box | null
  /** May nest or overlap. A formula is exact only when one `latex` mark covers it. */
  marks?: Mark[]
  lines?: Line[]
  /** A heading's level or a list item's depth, from 1. A list block is one item. */
  level?: number
  /** A list item's bullet or number, a footnote's mark, or the language of code. Not in `text`. */
  marker?: string
  /** Carries on the last block of its type and role, from the page or column before. */
  continues?: boolean
  /** A picture, as a file name under the source's `assets/`. */
  asset?: string
  /** Words that belong to the picture, such as axis labels. Kept, but not given to writers. */
  inner_text?: string
  /** The same words, a label at a time, each with its place on the page. */
  labels?: Word[]
  /** What holds it, unless that is the body of the page. */
  aside?: Aside
  /** On a sheet of several slides or pages, the one that it is on, from 1. */
  panel?: number
  /** Part of a slide's speaker notes. */
  speaker_note?: boolean
  /** In a folder source, the file that it came from. */
  file?: string
}

export interface Block extends ReadBlock {
  /** `p12-b3`: the fourth block that was read on page 12. */
  id: string
  /** The physical page or slide, from 1. A format without pages has only page 1. */
  page: number
  /** The ordinal, from 1, of the section that holds it. Every heading starts one. */
  section: number
  heading_path: string[]
}

/** What a correction to nothing leaves of a block. */
export function isDeleted({ type, text }: ReadBlock): boolean {
  return type === 'text' && text === ''
}

export interface Region {
  kind: 'figure' | 'table' | 'formula' | 'header' | 'footer' | 'doubtful'
  bbox: Box | null
}

export type Risk =
  | 'figure'
  | 'table'
  | 'formula'
  | 'inline-math'
  | 'doubtful-text'
  | 'ocr'
  | 'handwriting'
  | 'hidden-text'
  | 'hidden-slide'
  | 'unread'

export interface PageFacts {
  page: number
  /** The printed page number, such as `iv` or `101`. */
  label: string
  /** In points, as displayed. Null where there is no page image. */
  size: { width: number; height: number } | null
  /** It is hard: it has a figure, a table, a formula or doubtful text. */
  needs_vision: boolean
  risks: Risk[]
  regions: Region[]
  /** A later page shows all that this one does, as with a slide's overlays. */
  superseded_by?: number
}

export interface Word {
  text: string
  bbox: Box
}

export type SourceFormat = 'pdf' | 'docx' | 'pptx' | 'markdown' | 'text' | 'epub' | 'image'

export type Matter = 'body' | 'front' | 'contents' | 'index' | 'bibliography'

/** An entry of the outline. It runs from its first block to the next entry of its level or above. */
export interface Chapter {
  id: string
  title: string
  level: number
  matter: Matter
  /** The title of the part that it is in. A part's opening is the start of its first chapter. */
  part?: string
  first_block: string
  first_page: number
  last_page: number
}

export interface Window {
  id: string
  /** The id and title of the top-level chapter that holds it. */
  chapter: string
  chapter_title: string
  title: string
  matter: Matter
  blocks: string[]
  pages: number[]
  /** The pages whose image travels with the window. */
  images: number[]
  risks: Risk[]
  tokens: number
}
