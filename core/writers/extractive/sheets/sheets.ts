import { linkList, linkTo, type PageLink } from '../../../contributions/pages/markup.ts'
import type { Idea } from '../../inventory/idea.ts'
import type { Passage } from '../../inventory/text/passages.ts'
import { isPractice, type Unit } from '../../inventory/units/unit.ts'
import type { Topic } from '../../round.ts'
import { quoteShown } from '../compose/explanations.ts'
import { isQuotable } from '../compose/quotation.ts'
import { Quoter } from '../compose/quoter.ts'
import { quoteUnit, quoteWhole, unlabelled } from '../compose/unit-quote.ts'
import type { Stretch } from '../explaining/owners.ts'
import { Anchors } from './anchors.ts'
import { chaptersOf, isConversation, isWorthASheet, type Chapter } from './chapters.ts'
import type { Entry } from './entry.ts'
import { leadOf, sourceLink } from './lead.ts'
import { underHeadings, type Body } from './outline.ts'
import { selectingFor } from './selecting.ts'
import { entriesOf } from './selection.ts'
import type { Sheeting } from './sheeting.ts'

interface Sheet {
  chapter: Chapter
  page: PageLink
  entries: Entry[]
  exercises: PageLink | null
}

/**
 * Stages for each chapter a sheet to revise from, and beside it a page of its exercises. `stretches`
 * are those that the writer has shared out among the concepts' pages and the sheets.
 */
export function addSheets(
  sheeting: Sheeting,
  selecting = selectingFor(sheeting),
  stretches: Stretch[] = [],
): void {
  const { reading, round, say, paths } = sheeting
  const ideas = [...paths.keys()]
  const pageOf = (title: string): PageLink => ({ path: round.topicPage(title).path, title })

  const anchors = new Anchors(selecting.references)
  const chapters = chaptersOf(ideas, reading, isConversation(round)).filter(isWorthASheet)
  const sheets = chapters.map((chapter): Sheet => {
    const { title, units } = chapter
    const [page, entries] = [pageOf(title), entriesOf(chapter, selecting, stretches)]
    const exercises = units.some(isPractice) ? pageOf(say('exercises_title', { title })) : null
    anchors.place(
      entries.flatMap((entry) => (entry.kind === 'unit' ? entry.unit : [])),
      page.path,
    )
    if (exercises) anchors.place(units.filter(isPractice), exercises.path)
    return { chapter, page, entries, exercises }
  })
  const writer = new SheetWriter(sheeting, anchors)
  for (const sheet of sheets) {
    for (const topic of [writer.sheet(sheet), writer.exercises(sheet) ?? []].flat()) {
      round.addTopic(topic)
      round.staging.quoting.set(round.topicPage(topic.title).path, say)
    }
  }
}

class SheetWriter {
  readonly #sheeting: Sheeting
  readonly #anchors: Anchors

  constructor(sheeting: Sheeting, anchors: Anchors) {
    this.#sheeting = sheeting
    this.#anchors = anchors
  }

  sheet({ chapter, entries, exercises }: Sheet): Topic {
    const placed = entries.map((entry) => ({
      order: entry.at.paragraph.order,
      bodies: this.#bodiesOf(entry),
    }))
    return {
      title: chapter.title,
      chapter: chapter.id,
      lead: leadOf(chapter, exercises, this.#sheeting),
      parts: underHeadings(this.#sheeting.reading, chapter, placed),
    }
  }

  exercises({ chapter, page, exercises }: Sheet): Topic | null {
    if (!exercises) return null
    const { say, reading } = this.#sheeting
    const placed = chapter.units
      .filter(isPractice)
      .map((unit) => ({ order: unit.order, bodies: [this.#unit(unit, unit.kind === 'answer')] }))
    return {
      title: exercises.title,
      chapter: chapter.id,
      role: 'exercises',
      lead: say('exercises_lead', { sheet: linkTo(page), source: sourceLink(this.#sheeting) }),
      parts: underHeadings(reading, chapter, placed),
    }
  }

  #bodiesOf(entry: Entry): Body[] {
    switch (entry.kind) {
      case 'idea':
        return this.#idea(entry.idea, entry.gist)
      case 'pointer': {
        const { say, paths } = this.#sheeting
        const pages = entry.ideas.map((idea) => ({ path: paths.get(idea)!, title: idea.name }))
        return [
          { markdown: say('explained_under', { concepts: linkList(pages, say) }), citations: [] },
        ]
      }
      case 'unit':
        return [this.#unit(entry.unit, entry.isFolded)]
      case 'passage':
        return quoteShown(this.#sheeting, entry, this.#anchors.links()).map(bodyOf)
      case 'slide': {
        const { title, shown, notes } = entry.slide
        const label = this.#sheeting.say('speaker_notes')
        const sequel = notes.length > 0 ? unlabelled(notes, label) : null
        return [this.#unit({ ...unlabelled(shown, title), sequel }, entry.isFolded)]
      }
      case 'summary': {
        const paragraphs = entry.excerpts.map(({ paragraph }) => paragraph)
        return [this.#unit(unlabelled(paragraphs), entry.isFolded)]
      }
    }
  }

  #unit(unit: Unit, isFolded: boolean): Body {
    const links = this.#anchors.links(unit)
    const { markdown, citations } = quoteUnit(this.#sheeting.round, unit, links, isFolded)
    return { markdown: this.#anchors.marked(unit, markdown), citations }
  }

  /** A gist of one line stands beside the name, and a longer one under it. */
  #idea(idea: Idea, gist: Passage | null): Body[] {
    const { round, reading, say, paths } = this.#sheeting
    const item = `- ${linkTo({ path: paths.get(idea)!, title: idea.name })}`
    const bare = { markdown: item, citations: [] }
    if (!gist) return [bare]

    const quoted = isQuotable(gist, reading) ? new Quoter(round).quote(gist) : null
    const mark = `[^${quoted?.citation.id}]`
    if (!quoted || quoted.markdown.includes('\n') || quoted.gapPlace !== null)
      return [bare, bodyOf(quoteWhole(round, gist, this.#anchors.links()))]
    const words = quoted.markdown.replace(mark, '')
    return [{ markdown: `${item}${say('colon')}“${words}”${mark}`, citations: [quoted.citation] }]
  }
}

function bodyOf({ markdown, citations }: Body): Body {
  return { markdown, citations }
}
