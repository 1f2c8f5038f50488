import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { Archive } from '../../core/convert/markup/archive.ts'
import { Audit } from '../../core/convert/markup/audit/audit.ts'
import { Census } from '../../core/convert/markup/audit/census.ts'
import { countOffice } from '../../core/convert/markup/audit/count-office.ts'
import { Part } from '../../core/convert/markup/office/part.ts'
import { Pictures } from '../../core/convert/markup/pictures.ts'
import { runCli, studykb } from '../support/cli.ts'
import { scratchFolder } from '../support/scratch.ts'
import { writeFiles } from '../support/vault.ts'
import { docxParts, equation, math, omml, word, zip } from './support/files.ts'
import { readPath } from './support/read.ts'

const { p, run, table, picture } = word
const BODY =
  p('Said twice.') +
  p(run('Before ') + equation(omml('f', { num: 'α', den: '2' })) + run(' and after it.')) +
  table(['a', 'b'], ['c', 'd']) +
  p(picture('r:embed="png"')) +
  p('Said twice.')

/** What the audit says when a converter's blocks are spoilt in some way. */
async function auditAfter(spoil) {
  const folder = scratchFolder()
  const path = join(folder, 'a.docx')
  writeFileSync(path, zip(docxParts(BODY)))
  const { blocks } = await readPath(path, folder)
  const [census, audit] = [new Census(), new Audit('test')]
  await Archive.read({ path, name: 'a.docx' }, (archive) =>
    countOffice(new Part(archive, 'word/document.xml'), census, new Pictures(folder)),
  )
  audit.check(1, census, spoil(blocks), [])
  return audit.disagreements.map(({ cause = 'equation', reviewer }) =>
    `${cause} ${reviewer?.text ?? ''}`.trim(),
  )
}

const replacing = (from, to) => (blocks) =>
  blocks.map((block) => ({ ...block, text: block.text.replace(from, to) }))

test.each([
  ['nothing', (blocks) => blocks, []],
  ['one of two equal paragraphs', (blocks) => blocks.slice(1), ['text Said twice.']],
  ['a word', replacing('after ', ''), ['text and after it.']],
  ['the order of words', replacing('after it', 'it after'), ['text and after it.']],
  ['a letter of an equation', replacing('alpha', 'gamma'), ['equation α2']],
  ['a row', replacing('\nc\td', ''), ['text c', 'text d', 'table a b c d']],
  ['a picture', (blocks) => blocks.filter(({ asset }) => !asset), ['picture']],
])('the audit notices when a converter loses %s', async (_, spoil, expected) => {
  expect(await auditAfter(spoil)).toEqual(expected)
})

test('what the converter cannot read reaches the queue, and can be added from there', async () => {
  const folder = scratchFolder()
  const unknown = `<w:novel>${run('Text outside any paragraph.')}</w:novel>`
  const object = p('<w:r><w:object><o:OLEObject ProgID="Equation.3"/></w:object></w:r>')
  writeFiles(folder, {
    'a.docx': zip(
      docxParts(
        p(run('Kept ') + equation(math('x'))) +
          unknown +
          object +
          p('Last.') +
          '<w:altChunk r:id="x"/>',
      ),
    ),
  })
  const vault = join(folder, 'vault')
  await runCli(['init', vault])
  expect((await studykb(vault, 'add', join(folder, 'a.docx'))).json.sources).toMatchObject([
    { open_items: 2 },
  ])
  const { items } = (await studykb(vault, 'queue')).json
  await studykb(vault, 'arbitrate', items[0].id, '--decision', 'reviewer')
  expect((await studykb(vault, 'pages')).json.sources[0].pages[0].markdown).toMatch(
    /Kept.*Text outside any paragraph\..*Last\./s,
  )
})
