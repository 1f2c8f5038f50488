/** What folding leaves of a character that no text has: a reader could not decode it. */
export const JUNK = '\ufffd'

const UNDECODED = /[\p{Co}\p{Cn}\p{Cs}\u2701-\u2775]|[^\P{Cc}\s]/gu
/** Readers rightly differ on spaces, accents, dashes and punctuation, but not within a number. */
const INSIGNIFICANT = /[^\p{L}\p{N}\ufffd=<>+%.,]|\p{Lm}|[.,](?!\s*\d)|(?<!\d\s*)[.,]/gu
/** The same for printable ASCII, which is most text, and is matched several times faster. */
const INSIGNIFICANT_ASCII = /[^A-Za-z\d=<>+%.,]+|[.,](?! *\d)|(?<!\d *)[.,]/g

/** The characters on which two correct readings of the same text must agree. */
export function fold(text: string): string {
  if (!/[^ -~]/.test(text)) return text.replace(INSIGNIFICANT_ASCII, '')
  const decoded = text.replace(/[^ -~]+/g, (run) => run.normalize('NFKD').replace(UNDECODED, JUNK))
  return decoded.replace(INSIGNIFICANT, '')
}

/** For each UTF-16 unit of `fold(text)`, the offset in `text` of the character that it came from. */
export function foldedOffsets(text: string): number[] {
  const folded = fold(text)
  const offsets: number[] = []
  let offset = 0
  for (const character of text) {
    const part = /[.,]/.test(character) ? character : fold(character)
    if (folded.startsWith(part, offsets.length)) {
      offsets.push(...Array<number>(part.length).fill(offset))
    }
    offset += character.length
  }
  return offsets
}

export function junkShare(folded: string): number {
  return folded === '' ? 0 : (folded.split(JUNK).length - 1) / folded.length
}
