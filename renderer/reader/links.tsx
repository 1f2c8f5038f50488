import { createContext, use, type ReactNode } from 'react'
import { FIGURES_FOLDER } from '../../core/markdown/figures.ts'
import { isPicture, pictureNamedBy } from '../../core/markdown/links.ts'
import { useHost } from './host.ts'

const WEB_ADDRESS = /^(?:https?|mailto):/i
/** A picture's label may end in its width, or its width and height: `A map|300x200`. */
const SIZED = /^(?:(.*)\|)?\s*(\d+)(?:x(\d+))?$/

const InWebLink = createContext(false)

interface WikiLinkProps {
  target?: string
  anchor?: string
  embed?: string
  children?: ReactNode
}

function readLabel(label: string): { words?: string; width?: string; height?: string } {
  const [, words, width, height] = SIZED.exec(label) ?? [label, label]
  return { words, width, height }
}

export function WikiLink({ target = '', anchor, embed, children }: WikiLinkProps): ReactNode {
  const { renderLink, renderEmbed = renderLink, imageUrl } = useHost()
  const link = { target, anchor: anchor ?? null }
  if (!embed) return renderLink(link, children)
  if (!isPicture(target)) return renderEmbed(link, children)

  const { words, ...size } = readLabel(typeof children === 'string' ? children : target)
  const picture = imageUrl(target)
  if (!picture) return renderLink(link, words ?? target)

  const isFigure = target.includes(`${FIGURES_FOLDER}/`)
  const alt = words ?? (isFigure ? 'As it is printed in the source' : target)
  return <img src={picture} alt={alt} {...size} className={isFigure ? 'crop' : undefined} />
}

/** Any address but a web or mail one stays text. */
export function WebLink({
  href = '',
  children,
}: {
  href?: string
  children?: ReactNode
}): ReactNode {
  if (use(InWebLink) || !WEB_ADDRESS.test(href)) return children
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      <InWebLink value>{children}</InWebLink>
    </a>
  )
}

interface PictureProps {
  src?: string
  alt?: string
  width?: number | string
  height?: number | string
}

/** Fetching a remote picture would tell its host who is reading, so it is only linked. */
export function Picture({ src = '', alt = '', width, height }: PictureProps): ReactNode {
  const { imageUrl } = useHost()
  const target = pictureNamedBy(src)
  const picture = target && imageUrl(target)
  if (picture) return <img src={picture} alt={alt || target} {...{ width, height }} />

  const { words } = readLabel(alt)
  return <WebLink href={src}>{words ? `Picture: ${words}` : 'Picture'}</WebLink>
}
