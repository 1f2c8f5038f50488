import { memo, useEffect, useRef, type ReactNode } from 'react'
import Markdown, { type Components } from 'react-markdown'
import { remarkObsidian, type Showing } from '../../core/markdown/remark.ts'
import { Callout } from './Callout.tsx'
import { remarkClaims } from './claims.ts'
import { Code } from './Code.tsx'
import { CitedClaim, CiteMark, FootNote } from './footnotes.tsx'
import { HostContext, type ReaderHost } from './host.ts'
import { rehypeHarmlessHtml } from './html.ts'
import { Picture, WebLink, WikiLink } from './links.tsx'
import { Maths } from './Maths.tsx'
import './Reader.css'

const COMPONENTS = {
  a: WebLink,
  img: Picture,
  pre: Code,
  input: ({ checked }: { checked?: boolean }) => (
    <input type="checkbox" aria-label="Done" checked={checked} disabled />
  ),
  'anchor-mark': () => <span className="anchor-mark" />,
  'wiki-link': WikiLink,
  'math-tex': Maths,
  'callout-box': Callout,
  'callout-title': ({ children }: { children?: ReactNode }) => children,
  'cited-claim': CitedClaim,
  'cite-mark': CiteMark,
  'foot-note': FootNote,
} as Components

/** Choosing a claim changes only the context, so the note is not parsed again. */
const Body = memo(function Body({ text, ...showing }: Showing & { text: string }): ReactNode {
  return (
    <Markdown
      remarkPlugins={[[remarkObsidian, showing], remarkClaims]}
      rehypePlugins={[rehypeHarmlessHtml]}
      components={COMPONENTS}
    >
      {text}
    </Markdown>
  )
})

interface Props extends ReaderHost, Pick<Showing, 'only'> {
  text: string
  /** A heading or block to scroll to. */
  anchor?: string
}

/** Shows a note as Obsidian would. It knows nothing of the app: see `ReaderHost`. */
export function Reader({ text, anchor, only, ...host }: Props): ReactNode {
  const root = useRef<HTMLDivElement>(null)

  useEffect(() => {
    const mark = root.current!.querySelector('.anchor-mark')
    if (!mark) return
    for (const fold of root.current!.querySelectorAll('details')) fold.open ||= fold.contains(mark)
    mark.scrollIntoView()
  }, [anchor])

  return (
    <div ref={root} className="reader">
      <HostContext value={host}>
        <Body text={text} only={only} marked={anchor} />
      </HostContext>
    </div>
  )
}
