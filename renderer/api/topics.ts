import { OPERATIONS, type OperationName } from '../../core/contract/operations.ts'

const EVERYTHING = [
  /** This computer's readers and models, and the members of a shared vault. */
  'settings',
  /** How long work ended. Every job changes this, without saying so below. */
  'activity',
  /** What was added, how it was read, and what was decided about that. */
  'sources',
  /** Proposals and open rounds: what they would write. */
  'drafts',
  /** What was said about a proposal, and which of its files were viewed. */
  'reviews',
  /** The vault's files and their history. */
  'pages',
  'inbox',
  /** A student's reviews, limits and exams. */
  'study',
] as const

type Topics = readonly (typeof EVERYTHING)[number][]

const LIBRARY: Topics = ['pages', 'sources']
const PROPOSAL: Topics = ['drafts', ...LIBRARY]
/** A source's stage follows from its drafts and pages, and from the work that is done on it. */
const SOURCE: Topics = ['activity', ...PROPOSAL]
const INBOX: Topics = ['inbox', ...SOURCE]
const CARDS: Topics = ['study', ...LIBRARY]
const SEARCH: Topics = ['settings', ...LIBRARY]
const REVISION: Topics = ['drafts', 'reviews']
const DRAFTING: Topics = ['sources', ...REVISION]

/** What each query reads, and what each mutation or job changes. When in doubt, name more. */
const TOPICS: Record<OperationName, Topics> = {
  'app.state': ['settings', ...INBOX],
  'app.listFolder': ['pages'],
  'app.chooseFolder': [],
  'vault.init': EVERYTHING,
  'vault.open': EVERYTHING,
  'vault.close': EVERYTHING,
  'vault.sample': EVERYTHING,
  'job.list': ['activity'],
  'job.cancel': ['activity'],
  'activity.list': ['activity'],
  'activity.dismiss': ['activity'],

  'source.list': SOURCE,
  'source.get': SOURCE,
  'source.moved': SOURCE,
  'source.pages': SOURCE,
  'source.page': SOURCE,
  'source.evidence': LIBRARY,
  'source.image': ['sources'],
  'source.crop': ['sources'],
  'source.asset': ['sources'],
  'source.add': DRAFTING,
  'source.addUploads': DRAFTING,
  'source.resume': ['sources'],
  'source.update': DRAFTING,
  'source.remove': DRAFTING,
  'source.givePassword': ['sources'],

  'settings.get': ['settings'],
  'settings.set': ['settings'],
  'ocr.languages': ['settings'],
  'ocr.install': ['settings'],
  'mineru.check': ['settings'],

  'queue.list': SOURCE,
  'queue.get': SOURCE,
  'queue.packet': SOURCE,
  'queue.decide': ['sources'],
  'queue.reopen': ['sources'],
  'queue.flag': ['sources'],
  'queue.correct': ['sources'],
  'queue.correctFormula': ['sources'],
  'queue.putBack': ['sources'],
  'source.waive': ['sources'],
  'source.setAside': SOURCE,
  'source.annotations': INBOX,

  'source.workOrder': SOURCE,
  'source.outline': SOURCE,
  'source.excerpt': SOURCE,
  'source.draft': DRAFTING,
  'source.draftIdea': DRAFTING,
  'source.ingest': EVERYTHING,

  'model.status': ['settings', 'activity'],
  'model.estimate': ['settings', ...INBOX],
  'model.set': ['settings'],
  'model.test': ['settings'],
  'model.arbitrate': ['sources'],
  'localModels.list': ['settings'],
  'localModels.install': ['settings'],
  'localModels.remove': ['settings'],

  'concept.resolve': PROPOSAL,
  'round.resume': SOURCE,
  'round.check': SOURCE,
  'round.start': DRAFTING,
  'round.show': DRAFTING,
  'round.stage': DRAFTING,
  'round.finish': DRAFTING,
  'round.skip': DRAFTING,
  'round.close': DRAFTING,
  'agents.setUp': ['settings', 'pages'],

  'library.ask': [],
  'library.missingModels': SEARCH,
  'answer.save': REVISION,
  'source.qa': [],
  'source.qaEstimate': PROPOSAL,
  'guide.backlog': SOURCE,
  'guide.propose': REVISION,

  'conversation.list': INBOX,
  'conversation.enrol': ['inbox', 'sources'],
  'conversation.read': ['inbox'],
  'conversation.file': ['inbox', ...DRAFTING],
  'conversation.skip': ['inbox', ...DRAFTING],
  'inbox.list': INBOX,
  'inbox.capture': ['inbox', 'pages'],
  'inbox.promote': ['inbox', ...REVISION],
  'inbox.merge': ['inbox', ...REVISION],
  'inbox.dismiss': ['inbox', ...REVISION],

  'member.list': ['settings'],
  'member.invite': ['settings'],
  'member.relink': ['settings'],
  'member.setRole': ['settings'],
  'member.remove': ['settings'],

  'proposal.list': ['reviews', ...PROPOSAL],
  'proposal.get': ['reviews', ...PROPOSAL],
  'proposal.inspect': PROPOSAL,
  'proposal.claims': ['settings', ...PROPOSAL],
  'proposal.preview': PROPOSAL,
  'proposal.comment': ['reviews'],
  'proposal.markViewed': ['reviews'],
  'proposal.requestChanges': REVISION,
  'proposal.answer': REVISION,
  'proposal.approve': REVISION,
  'proposal.refresh': REVISION,
  'proposal.edit': REVISION,
  'proposal.leaveOut': REVISION,
  'proposal.split': REVISION,
  'proposal.discard': ['inbox', ...DRAFTING],
  'proposal.apply': EVERYTHING,
  'page.propose': REVISION,
  'page.release': ['pages'],
  'history.list': ['pages'],
  'history.get': ['pages'],
  'history.preview': ['pages'],
  'history.rollback': REVISION,
  'bundle.inspect': LIBRARY,
  'bundle.apply': EVERYTHING,

  'library.list': LIBRARY,
  'library.page': LIBRARY,
  'library.image': LIBRARY,
  'library.search': SEARCH,
  'library.related': SEARCH,
  'library.lint': SEARCH,

  'vault.status': EVERYTHING,
  'vault.next': EVERYTHING,
  'vault.context': EVERYTHING,
  'vault.examine': [],
  'vault.doctor': EVERYTHING,
  'vault.salvage': EVERYTHING,
  'vault.unlock': EVERYTHING,
  'source.retract': DRAFTING,
  'source.replace': DRAFTING,
  'source.reread': DRAFTING,
  'page.adopt': REVISION,
  'page.mergeCopy': REVISION,
  'concept.duplicates': ['settings', ...PROPOSAL],
  'concept.rename': REVISION,
  'concept.merge': REVISION,
  'concept.promote': REVISION,
  'concept.keepApart': ['pages'],

  'study.material': LIBRARY,
  'study.graph': LIBRARY,
  'study.rebuild': ['pages'],
  'export.anki': [],
  'export.site': [],

  'study.cards': CARDS,
  'study.due': CARDS,
  'study.today': CARDS,
  'study.progress': CARDS,
  'study.practice': CARDS,
  'study.formulas': LIBRARY,
  'study.grade': ['study'],
  'study.undo': ['study'],
  'study.suspend': ['study'],
  'study.limit': ['study'],
  'study.exam': ['study'],
  'study.dropExam': ['study'],
  'study.write': REVISION,
}

/** Whether the answer to `query` may be another after `change`. */
export function outdates(change: OperationName, query: OperationName): boolean {
  const isJob = OPERATIONS[change].kind === 'job'
  return TOPICS[query].some(
    (topic) => TOPICS[change].includes(topic) || (isJob && topic === 'activity'),
  )
}
