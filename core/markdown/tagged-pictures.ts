import type { Root } from 'mdast'
import { decodeString } from 'micromark-util-decode-string'
import { pictureNamedBy, type NoteLink } from './links.ts'
import { htmlIn } from './prose.ts'

const COMMENT = /<!--[^]*?(?:-->|$)/g
const IMAGE_TAG = /<img\s(?:[^<>"']|"[^"]*"|'[^']*')*>/gi
const SOURCE = /\ssrc\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))/i

/** The pictures of a note's `<img>` tags. Obsidian shows these, but does not count them as links. */
export function taggedPictures(tree: Root): Pick<NoteLink, 'kind' | 'target'>[] {
  return htmlIn(tree)
    .flatMap((piece) => piece.replace(COMMENT, '').match(IMAGE_TAG) ?? [])
    .flatMap((tag) => {
      const src = SOURCE.exec(tag)?.slice(1).join('') ?? ''
      // A backslash escapes nothing in HTML.
      const target = pictureNamedBy(decodeString(src.replaceAll('\\', '/')))
      return target ? { kind: 'markdown', target } : []
    })
}
