import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { expect, onTestFinished, test, vi } from 'vitest'
import { OWNER } from '../../core/api/owner.ts'
import { OPERATIONS } from '../../core/contract/operations.ts'
import { MEMBER_ROLES } from '../../core/contract/sharing.ts'
import { sha256 } from '../../core/store/hash.ts'
import { addConverted } from '../support/sources.ts'
import { BOOKS, conceptPath } from '../support/studio.ts'
import { openGroup } from './support/group.ts'

// Written out by hand, so that a new operation fails here until someone has decided who may call it.
const FROM_ROLE = {
  viewer: `app.state activity.list job.list source.list source.get source.pages source.page source.image source.crop source.asset
    source.annotations source.setAside source.evidence source.moved source.workOrder source.outline source.excerpt source.qa source.qaEstimate ocr.languages queue.list
    queue.get queue.packet model.status model.estimate concept.resolve concept.duplicates library.ask
    localModels.list library.related library.missingModels proposal.claims library.list library.page library.image library.search library.lint guide.backlog inbox.list
    proposal.list proposal.get proposal.inspect proposal.preview history.list history.get
    history.preview vault.status vault.next vault.context study.material study.graph
    study.cards study.due study.today study.progress study.practice study.formulas`,
  agent: `source.addUploads round.start round.resume round.show round.check round.stage round.finish
    round.close answer.save guide.propose inbox.capture proposal.refresh proposal.edit page.propose
    concept.merge round.skip source.draftIdea`,
  learner: `activity.dismiss job.cancel source.resume source.update source.givePassword source.draft source.retract
    source.replace source.reread queue.flag proposal.comment proposal.answer proposal.discard proposal.leaveOut
    history.rollback page.adopt page.mergeCopy concept.rename concept.promote study.rebuild
    study.grade study.undo study.suspend study.write study.limit study.exam study.dropExam`,
  reviewer: `source.remove source.waive queue.decide queue.reopen queue.correct queue.correctFormula model.arbitrate
    inbox.promote inbox.merge inbox.dismiss proposal.requestChanges proposal.markViewed proposal.split
    concept.keepApart queue.putBack`,
  approver: 'proposal.approve proposal.apply page.release',
  admin: 'member.list member.invite member.relink member.setRole member.remove',
  owner: `app.listFolder app.chooseFolder vault.init vault.open vault.close vault.sample vault.examine
    vault.doctor vault.salvage vault.unlock source.add source.ingest settings.get settings.set
    localModels.install localModels.remove ocr.install mineru.check model.set model.test agents.setUp conversation.list conversation.enrol
    conversation.read conversation.file conversation.skip bundle.inspect bundle.apply export.anki
    export.site`,
}
const LADDER = Object.keys(FROM_ROLE)
const leastRole = (name) => LADDER.find((role) => FROM_ROLE[role].split(/\s+/).includes(name))

test('every operation is tried as every role and as nobody, and no answer holds a secret', async () => {
  const key = 'sk-test-0123456789abcdefghijklmn'
  vi.stubEnv('STUDYKB_MODEL_KEY', key)
  const logged = ['log', 'warn', 'error'].map((level) => vi.spyOn(console, level))
  onTestFinished(() => void (vi.unstubAllEnvs(), vi.restoreAllMocks()))
  const { studio, as, open, tokens, served, heard } = await openGroup()
  await studio.ingest('averages')
  await studio.call('model.set', {
    settings: { provider: 'compatible', model: 'any', url: `http://127.0.0.1:${served.port}/v1` },
  })
  const input = { source: 'averages', path: conceptPath('mean') }

  for (const name of Object.keys(OPERATIONS)) {
    expect(leastRole(name), `Who may call ${name}?`).toBeDefined()
    expect((await as('nobody', name)).code, name).toBe('NOT_SIGNED_IN')
    for (const role of MEMBER_ROLES) {
      const { status, code } = await as(role, name, OPERATIONS[name].kind === 'query' ? input : {})
      expect(status === 403, `${name} as ${role}`).toBe(
        LADDER.indexOf(role) < LADDER.indexOf(leastRole(name)),
      )
      expect(code, `${name} as ${role}`).not.toBe('INTERNAL')
    }
  }
  for (const [who, status] of [
    ['nobody', 401],
    ['viewer', 403],
    ['learner', 200],
  ])
    expect(
      (await open(who, `/api/uploads/${randomUUID()}/a.md`, { method: 'PUT', body: 'A.' })).resume()
        .statusCode,
    ).toBe(status)

  await as('learner', 'source.retract', input)
  const said = JSON.stringify([heard, logged.map(({ mock }) => mock.calls)])
  const secrets = [...Object.values(tokens), served.token]
  for (const secret of [...secrets, ...secrets.map((token) => sha256(token)), key, studio.root])
    expect(said).not.toContain(secret)
  const stored = studio.read('.studykb/members.json')
  for (const token of secrets) expect(stored).not.toContain(token)
})

test('a proposal is applied only once it is approved, as it stands, by someone who may', async () => {
  const { studio, as, propose } = await openGroup()
  const [own, agents] = [await propose('learner'), await propose('agent', 'its')]
  for (const name of ['proposal.approve', 'proposal.apply']) {
    expect(await as('learner', name, own)).toMatchObject({
      status: 403,
      code: 'SELF_APPLY_NOT_ADMITTED',
    })
    expect(await as('agent', name, agents)).toMatchObject({
      status: 403,
      code: 'SELF_APPLY_NOT_ADMITTED',
    })
    expect(await as('reviewer', name, own)).toMatchObject({ status: 403, code: 'FORBIDDEN' })
  }
  expect(await as('admin', 'proposal.apply', own)).toMatchObject({
    status: 409,
    code: 'NOT_APPROVED',
    applied: false,
  })
  expect((await as('learner', 'proposal.discard', agents)).code).toBe('FORBIDDEN')

  await as('approver', 'proposal.approve', own)
  await as('learner', 'proposal.edit', { ...own, path: 'wiki/mine.md', text: 'Slipped in.\n' })
  const changed = {
    ...own,
    approved_plan_sha256: (await as('admin', 'proposal.inspect', own)).approval_sha256,
  }
  for (const attempt of [own, changed])
    expect((await as('admin', 'proposal.apply', attempt)).code).toBe('NOT_APPROVED')
  expect(studio.has('wiki/mine.md')).toBe(false)

  await as('approver', 'proposal.approve', changed)
  expect(await as('admin', 'proposal.apply', changed)).toMatchObject({ status: 200, applied: true })
  expect((await as('viewer', 'library.list')).pages.map(({ path }) => path)).toContain(
    'wiki/mine.md',
  )
  const { reviews } = await as('viewer', 'proposal.get', own)
  expect(reviews.map(({ kind, by }) => `${by} ${kind}`)).toEqual([
    'approver approved',
    'learner revised',
    'approver approved',
  ])
  expect((await as('viewer', 'history.list')).operations[0].applied_by).toBe('admin')
})

test('when two reviewers act on one item, the second is told who was first', async () => {
  const { studio, as, propose } = await openGroup()
  await addConverted(studio.vault, BOOKS.averages, { id: 'averages' })
  const { id: item } = await as('learner', 'queue.flag', {
    source: 'averages',
    page: 1,
    reason: 'Smudged.',
  })
  const { id: candidate } = await as('learner', 'inbox.capture', { kind: 'steps', text: 'Guess.' })
  const [one, other] = [await propose('learner'), await propose('learner', 'other')]
  const acts = {
    'queue.decide': { items: [item], decision: 'render' },
    'inbox.dismiss': { candidate },
    'proposal.approve': one,
    'proposal.requestChanges': { ...other, text: 'More.', seen: 0 },
  }
  for (const [name, input] of Object.entries(acts)) {
    const answers = await Promise.all(['approver', 'admin'].map((who) => as(who, name, input)))
    const first = ['approver', 'admin'][answers.findIndex(({ status }) => status === 200)]
    expect(
      answers.filter(({ status }) => status !== 200),
      name,
    ).toMatchObject([
      { code: 'ALREADY_DECIDED', error: { message: expect.stringContaining(first) } },
    ])
  }
})

test('a revoked token stops working at once, on an open event stream too', async () => {
  const { as, open } = await openGroup()
  const ended = once((await open('learner', '/api/events', { method: 'GET' })).resume(), 'end')
  await as('admin', 'member.remove', { name: 'learner' })
  await ended
  const { token } = await as('admin', 'member.relink', { name: 'viewer' })
  for (const who of ['learner', 'viewer']) expect((await as(who, 'app.state')).status).toBe(401)
  expect((await as('nobody', 'app.state', {}, { authorization: `Bearer ${token}` })).me).toEqual({
    name: 'viewer',
    role: 'viewer',
  })
  for (const name of ['Viewer', OWNER.name])
    expect((await as('admin', 'member.invite', { name, role: 'admin' })).code).toBe('NAME_TAKEN')

  expect((await as('admin', 'member.list')).removed).toMatchObject([{ name: 'learner' }])
  const back = await as('admin', 'member.invite', { name: 'Learner', role: 'reviewer' })
  const asBack = { authorization: `Bearer ${back.token}` }
  expect((await as('nobody', 'app.state', {}, asBack)).me).toEqual({
    name: 'learner',
    role: 'reviewer',
  })
  expect((await as('learner', 'app.state')).status).toBe(401)
})

test('another vault’s tokens, ids and approvals mean nothing here', async () => {
  const [ours, theirs] = [await openGroup(), await openGroup()]
  const [own, foreign] = [await ours.propose('learner'), await theirs.propose('learner')]
  expect(
    (await ours.as('nobody', 'app.state', {}, { authorization: `Bearer ${theirs.tokens.admin}` }))
      .status,
  ).toBe(401)
  for (const name of ['proposal.get', 'proposal.approve', 'proposal.apply'])
    expect((await ours.as('admin', name, foreign)).status).toBe(404)
  expect(
    (await ours.as('admin', 'proposal.approve', { ...foreign, proposal: own.proposal })).code,
  ).toBe('APPROVAL_MISMATCH')
})

test('behind a proxy it answers its public name alone, and never another site', async () => {
  const { as, open, tokens } = await openGroup({ publicUrl: new URL('https://study.example') })
  const statusWith = async (headers) =>
    (await as('admin', 'app.state', {}, { host: 'study.example', ...headers })).status
  expect(await statusWith({ origin: 'https://study.example' })).toBe(200)
  for (const headers of [
    { host: 'other.example' },
    { origin: 'https://other.example' },
    { origin: 'http://study.example' },
    { origin: 'null' },
    { 'sec-fetch-site': 'cross-site' },
  ])
    expect(await statusWith(headers), JSON.stringify(headers)).toBe(403)
  const { headers } = (
    await open('nobody', `/?token=${tokens.learner}`, {
      method: 'GET',
      headers: { host: 'study.example' },
    })
  ).resume()
  expect(headers['set-cookie'][0]).toMatch(/HttpOnly; Secure; SameSite=Lax/)
})
