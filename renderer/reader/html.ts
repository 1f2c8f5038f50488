import rehypeRaw from 'rehype-raw'
import rehypeSanitize, { type Options as Schema } from 'rehype-sanitize'
import { escapingNonTags, HARMLESS_TAGS, HIDDEN_TAGS } from '../../core/markdown/html.ts'

type Transform = ReturnType<typeof rehypeRaw>
type Root = ReturnType<Transform>
type Nodes = Root | Root['children'][number]

/** What the Markdown itself becomes. A note that writes one of these tags gets it as text. */
const OWN: Record<string, string[]> = {
  'anchor-mark': [],
  'callout-box': ['kind', 'fold'],
  'callout-title': [],
  'cite-mark': ['footnote', 'number'],
  'cited-claim': ['footnote'],
  'foot-note': ['footnote', 'number'],
  'math-tex': ['tex', 'display'],
  'wiki-link': ['target', 'anchor', 'embed'],
}

const SCHEMA: Schema = {
  tagNames: [...HARMLESS_TAGS, ...Object.keys(OWN)],
  strip: HIDDEN_TAGS,
  attributes: {
    ...OWN,
    '*': ['align', 'colSpan', 'dir', 'lang', 'rowSpan', 'style', 'title'],
    a: ['href'],
    code: [['className', /^language-/]],
    details: ['open'],
    div: [['className', 'paragraph']],
    font: ['color'],
    img: ['src', 'alt', 'width', 'height'],
    input: ['checked'],
    li: [['className', 'task-list-item']],
    ol: ['start', ['className', 'footnotes', 'contains-task-list']],
    ul: [['className', 'contains-task-list']],
  },
  protocols: { href: ['http', 'https', 'mailto'], src: ['http', 'https'] },
}

/** Nothing that places an element, or that could name an address. */
const HARMLESS_STYLE =
  /^\s*(?:color|background(?:-color)?|font-(?:style|weight)|text-(?:align|decoration))\s*:\s*(?:[\w#\s-]+|(?:rgb|hsl)a?\([\d.,%/\s]+\)\s*)$/i

function everyNode(node: Nodes): Nodes[] {
  return 'children' in node ? [node, ...node.children.flatMap(everyNode)] : [node]
}

/** Draws a note's harmless HTML and hides the rest. A note with none is left as it is. */
export function rehypeHarmlessHtml(): Transform {
  return (tree, file): Root => {
    const written = everyNode(tree).filter((node) => node.type === 'raw')
    if (written.length === 0) return tree

    const escaped = escapingNonTags(written.map(({ value }) => value))
    for (const node of written) node.value = escaped(node.value)
    const safe = rehypeSanitize(SCHEMA)(rehypeRaw()(tree, file))
    for (const node of everyNode(safe)) {
      if (node.type !== 'element' || !node.properties.style) continue
      const declarations = String(node.properties.style).split(';')
      node.properties.style = declarations.filter((each) => HARMLESS_STYLE.test(each)).join(';')
    }
    return safe
  }
}
