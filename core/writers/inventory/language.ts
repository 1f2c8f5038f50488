import { foldName } from '../../concepts/fold.ts'
import de from './languages/de.json' with { type: 'json' }
import en from './languages/en.json' with { type: 'json' }
import zh from './languages/zh.json' with { type: 'json' }

type CueData = { strength: number; before?: string; after?: string; emphasised?: boolean }
type LanguageData = Omit<typeof en, 'cues' | 'macros' | 'subjects'> & {
  subjects: string[]
  cues: CueData[]
  macros: Record<string, string>
}
type Patterns<Table> = Record<keyof Table, RegExp>

/** Words around a term which show that its sentence defines it. */
export interface Cue {
  strength: number
  before: RegExp
  after: RegExp | null
  /** Holds only for a term that the source itself emphasises. */
  emphasised: boolean
}

/** A file of `languages/`, compiled. docs/writing.md says what each field is for. */
export interface Language {
  code: string
  functionWords: Set<string>
  shortForms: Set<string>
  genericNames: Set<string>
  naming: RegExp[]
  subjects: RegExp[]
  /** The strongest first. */
  cues: Cue[]
  synonyms: RegExp[]
  sections: Patterns<LanguageData['sections']>
  labels: Patterns<LanguageData['labels']>
  closings: Patterns<LanguageData['closings']>
  capitalisesNouns: boolean
  /** Whether its parts of speech can be told, so that grammar does the work of most cues. */
  isTagged: boolean
  technical: RegExp
  kindWord: RegExp
  definite: RegExp
  condition: RegExp
  gloss: RegExp
  tie: RegExp
  restates: RegExp
  synonymBefore: RegExp
  exemplifies: RegExp
  renames: RegExp
  announces: RegExp
  see: RegExp
  seeAlso: RegExp
  pronoun: RegExp
  connective: RegExp
  phraseGoesOn: RegExp
  opinion: RegExp
  praise: RegExp
  narrates: RegExp
  particular: RegExp
  meaning: RegExp
  copula: RegExp
  joinsNames: RegExp
  sameAs: RegExp
  alsoNamed: RegExp
  trailingSymbol: RegExp
  nameTrim: RegExp
  titleTrim: RegExp
  notAName: RegExp
  person: RegExp
  resultName: RegExp
  leansBack: RegExp
  showsPicture: RegExp
  namesFormula: RegExp
  moreItems: RegExp
  turns: RegExp
  adds: RegExp
  carriesOn: RegExp
  pointsAway: RegExp
  refersBack: RegExp
  demonstrative: RegExp
  joinsSynonyms: RegExp
  leadsIn: RegExp
  emptyWord: RegExp
  setsUp: RegExp
  takesSymbol: RegExp
  explains: RegExp
  instance: RegExp
  nounFollows: RegExp
  subjectFollows: RegExp
  subjectEnds: RegExp
}

/** The first is used for a text in none of them, whose glossaries and headings still count. */
const LANGUAGES: LanguageData[] = [en, de, zh]
const SAMPLE_WORDS = 5000

/** The language whose function words are commonest in these texts. */
export function languageOf(texts: string[]): Language {
  const words = texts
    .values()
    .flatMap((text) => text.toLowerCase().match(/\p{Script=Han}|[\p{Script=Latin}]{2,}/gu) ?? [])
    .take(SAMPLE_WORDS)
    .toArray()
  const counts = LANGUAGES.map((data) => {
    const common = new Set(data.function_words.split(' '))
    return words.filter((word) => common.has(word)).length
  })
  return compile(LANGUAGES[counts.indexOf(Math.max(...counts))] ?? en)
}

function compile(data: LanguageData): Language {
  const functionWords = data.function_words.split(' ')
  const functionWord = `(?:${functionWords.join('|')})(?![\\p{L}\\p{N}'’-])`
  const macros: Record<string, string> = {
    ...data.macros,
    function_word: functionWord,
    word: `(?!${functionWord})\\p{L}[\\p{L}\\p{N}'’+#-]*(?![\\p{L}\\p{N}])`,
  }
  const expand = (source: string): string =>
    source.replace(/(?<!\\p)\{([a-z_]+)\}/g, (_, name: string) => expand(macros[name] ?? name))
  const pattern = (source: string, flags = ''): RegExp => new RegExp(expand(source), `iu${flags}`)
  const patterns = <Table extends Record<string, string>>(
    table: Table,
    end: string,
  ): Patterns<Table> =>
    Object.fromEntries(
      Object.entries(table).map(([key, source]) => [key, pattern(`^(?:${source})${end}`)]),
    ) as Patterns<Table>

  return {
    code: data.code,
    functionWords: new Set(functionWords),
    shortForms: new Set(data.short_forms.split(' ')),
    genericNames: new Set(data.generic_names.split(' ').map(foldName)),
    naming: data.naming.map((source) => pattern(source, 'dg')),
    subjects: data.subjects.map((source) => pattern(source, 'dg')),
    cues: data.cues.map(({ strength, before = '', after, emphasised = false }) => ({
      strength,
      before: pattern(before),
      after: after === undefined ? null : pattern(after),
      emphasised,
    })),
    synonyms: data.synonyms.map((source) => pattern(source)),
    sections: patterns(data.sections, '$'),
    closings: patterns(data.closings, '$'),
    labels: patterns(data.labels, '(?!\\p{L})'),
    capitalisesNouns: data.capitalises_nouns,
    isTagged: data === en,
    technical: pattern(data.technical),
    kindWord: pattern(data.kind_word),
    definite: pattern(data.definite),
    condition: pattern(data.condition),
    gloss: pattern(data.gloss),
    tie: pattern(data.tie),
    restates: pattern(data.restates),
    synonymBefore: pattern(data.synonym_before),
    exemplifies: pattern(data.exemplifies),
    renames: pattern(data.renames),
    announces: pattern(data.announces),
    see: pattern(data.see),
    seeAlso: pattern(data.see_also),
    pronoun: pattern(data.pronoun),
    connective: pattern(data.connective),
    phraseGoesOn: pattern(data.phrase_goes_on),
    opinion: pattern(data.opinion),
    praise: pattern(data.praise),
    narrates: pattern(data.narrates),
    particular: pattern(data.particular),
    meaning: pattern(data.meaning),
    copula: pattern(data.copula),
    joinsNames: pattern(data.joins_names),
    sameAs: pattern(data.same_as),
    alsoNamed: pattern(data.also_named),
    trailingSymbol: pattern(
      `(?<lead>${data.symbol_lead})? (?<letter>[a-zα-ω])(?<scripts>[\\p{Lm}\\p{No}]*)$`,
    ),
    nameTrim: pattern(data.name_trim, 'g'),
    titleTrim: pattern(data.title_trim, 'g'),
    notAName: pattern(data.not_a_name),
    person: pattern(data.person),
    resultName: pattern(data.result_name),
    leansBack: pattern(data.leans_back),
    showsPicture: pattern(data.shows_picture),
    namesFormula: pattern(data.names_formula),
    moreItems: pattern(data.more_items),
    turns: pattern(data.turns),
    adds: pattern(data.adds),
    carriesOn: pattern(data.carries_on),
    pointsAway: pattern(data.points_away),
    refersBack: pattern(data.refers_back),
    emptyWord: pattern(`^(?:${data.empty_words})$`),
    demonstrative: pattern(data.demonstrative, 'g'),
    joinsSynonyms: pattern(data.joins_synonyms),
    leadsIn: pattern(data.leads_in),
    setsUp: pattern(data.sets_up),
    takesSymbol: pattern(data.takes_symbol),
    explains: pattern(data.explains),
    instance: pattern(data.instance),
    subjectFollows: pattern(data.subject_follows),
    subjectEnds: pattern(data.subject_ends),
    nounFollows: pattern(data.noun_follows),
  }
}
