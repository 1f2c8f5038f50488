import type { Alphabet, Font } from '../../page/font.ts'

const FLAG = { italic: 1 << 6, forceBold: 1 << 18 }
/** The weight is guessed from the stem's width and runs high, so it counts only where the name is mute. */
const BOLD_WEIGHT = 690

const BOLD =
  /bold|black|heavy|demi|-medi(?:ital)?$|[-,.](?:bd|b|bi|blk|sb)(?:it|cn)?(?:\+\w+)?$|^(?:cm|ec|sf)(?:ss)?(?:bx|b\d)|^cm(?:mib|bsy)|^eu[frs]b|^kp.*medium|^(?:r|new)?[tp]xb|^t1xb|^lin\w+T[BZ]I?$/i
const STATES_WEIGHT =
  /regu|roman?\b|light|book|thin|medium|normal|ital|MT$|^(?:cm|ms[ab]m|eu|symbol|standardsym|r?(?:n|new)?[tp]x)/i
const ITALIC =
  /ital|obli|slant|kursiv|[-,.](?:bold|semibold|light|bd|b)?(?:it|i)(?:\+\w+)?$|^(?:cm|ec|sf)(?:bx)?(?:ti|sl|ssi|bi)\d|^r?[tp]xb?i$|^lin\w+T[BZ]?I$/i
const MONO =
  /mono(?!type)|courier|consol|menlo|monaco|typewriter|nimbusmon|cursor|lettergothic|(?:source|fira|cascadia)code|^(?:cm|ec|sf)(?:sl|i)?tt|^(?:t1|t|tc)xb?tt/i
const SYMBOLS =
  /^(?:cmb?sy|cmex|ms[ab]m|lasy|stmary|wasy|esint|euex|line\d|lcircle|r?(?:n|new)?[tp]xb?(?:sy|ex)|mt-?(?:sy|ex)|mtextra|mnsymbol|mathematicalpi|kp.*-m-(?:sy|ex))|math.*(?:symbol|extension)|^(?:katex|mathjax)_(?:size|ams)/i
const MATH_ITALIC =
  /^(?:cmmi|eur[mb]|r?mtmi)|^r?(?:n|new)?[tp]xb?mi(?!a)|(?:math|-m-|sym).*(?:ital|slant)/i
const SANS = /sans|helvet|arial|nimbussan|heros|^(?:cm|ec|sf)ss/i
const MATH =
  /math|^cmmi|^r?(?:n|new)?[tp]xb?mi|^eu[frs][mb]|^rsfs|^(?:open)?symbol|^standardsym|^kp.*-m-|^r?mtmi|^bbm|^dsrom|^stix(?:size|non|int)|^katex_(?!sans|type)/i
export const DINGBATS = /dingbat|wingding|webding|marvosym|fontawesome|icons/i

const ALPHABETS: [Alphabet, RegExp][] = [
  ['blackboard', /^(?:msbm|[tp]xb?syb|bbm|dsrom|kp.*-syb)|blackboard|^(?:katex|mathjax)_ams/i],
  ['fraktur', /^euf[mb]|^[tp]xb?mia$|^kp--m-(?:regular|medium)$|(?:math|katex_|mathjax_)fraktur/i],
  [
    'script',
    /^(?:cmb?sy|eus[mb]|rsfs|[tp]xb?sys?$|lmmathsym|mnsymbol|kp.*-sy-)|(?:math-?|katex_|mathjax_)(?:cal|script)/i,
  ],
]
const FACES: [Font['face'], RegExp][] = [
  ['kai', /kai|fang|楷|仿宋|^FZ(?:KT|FS)/i],
  ['hei', /hei(?!sei)|sans(?:cjk|[st]c|jp)|hansans|黑|^FZHT|[ms]s?-?p?gothic/i],
  ['song', /song|sun|ming|mincho|serif(?:cjk|[st]c|jp)|hanserif|宋|^FZSS/i],
]

export function isMathFont(name: string): boolean {
  return SYMBOLS.test(name) || MATH.test(name)
}

export const isNamedBold = (name: string): boolean => BOLD.test(name)
export const statesWeight = (name: string): boolean => BOLD.test(name) || STATES_WEIGHT.test(name)

export function describeFont(baseName: string, flags: number, weight: number): Font {
  const name = baseName.replace(/^[A-Z]{6}\+/, '').replace(/-Identity-[HV]$/, '')
  const symbols = SYMBOLS.test(name)
  const math = isMathFont(name)
  const heavy = weight >= BOLD_WEIGHT && !math && !STATES_WEIGHT.test(name)

  return {
    name,
    bold: BOLD.test(name) || (flags & FLAG.forceBold) !== 0 || heavy,
    italic: !math && (ITALIC.test(name) || (flags & FLAG.italic) !== 0),
    mono: MONO.test(name),
    sans: SANS.test(name),
    math,
    mathItalic: math && MATH_ITALIC.test(name) && !/regular-mathitalic/i.test(name),
    symbols,
    dingbats: DINGBATS.test(name),
    alphabet: ALPHABETS.find(([, pattern]) => pattern.test(name))?.[0] ?? null,
    face: FACES.find(([, pattern]) => pattern.test(name))?.[0] ?? null,
    garbled: false,
  }
}
