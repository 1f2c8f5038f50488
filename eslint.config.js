import js from '@eslint/js'
import importX from 'eslint-plugin-import-x'
import reactHooks from 'eslint-plugin-react-hooks'
import { defineConfig } from 'eslint/config'
import globals from 'globals'
import tseslint from 'typescript-eslint'

/** The rooms of core, lowest first. Each may import only those before it. */
const ROOMS = [
  'contract',
  'markdown',
  'process',
  'store',
  'local-models',
  'records',
  'convert',
  'vault',
  'sources',
  'search',
  'models',
  'concepts',
  'contributions',
  'gate',
  'claims',
  'transaction',
  'derive',
  'proposals',
  'writers',
  'asking',
  'capture',
  'study',
  'upkeep',
  'sample',
  'api',
]
const PLATFORM_FREE = ['contract', 'markdown']
/** Only these may write SQL, since nothing that is only in the cache lasts. */
const CACHE_USERS = [
  'core/derive/rows.ts',
  'core/proposals/applying/groundwork.ts',
  'core/study/cards/deck.ts',
  'core/{vault,search,claims}/**',
  'core/api/open-vault.ts',
  'core/capture/conversations/snapshot.ts',
]
const SOURCE = ['core', 'cli', 'electron', 'renderer'].map((folder) => `${folder}/**/*.{ts,tsx}`)

/** The readers of pages, lowest first. `readers` is their pool, whose child runs both OCR and PDFs. */
const PAGE_READERS = ['page', 'ocr', 'pdf', 'mineru']

const layerZones = [
  ...PAGE_READERS.slice(0, -1).map((reader, index) => ({
    target: `core/convert/${reader}`,
    from: PAGE_READERS.slice(index + 1).map((higher) => `core/convert/${higher}`),
    message: 'Imports among the readers of pages point one way: see docs/pdf.md.',
  })),
  ...ROOMS.slice(0, -1).map((room, index) => ({
    target: `core/${room}`,
    from: ROOMS.slice(index + 1).map((higher) => `core/${higher}`),
    message: 'Imports in core point one way: see docs/architecture.md.',
  })),
  { target: 'core', from: ['cli', 'electron', 'renderer', 'build', 'tests'] },
  { target: 'renderer', from: ['cli', 'electron', 'build', 'tests'] },
  { target: 'renderer', from: 'core', except: PLATFORM_FREE.map((room) => `./${room}`) },
  { target: ['cli', 'electron'], from: ['renderer', 'tests'] },
  { target: ['cli', 'electron'], from: 'core', except: ['./contract', './api'] },
]

const forbid = (...group) => ({ 'no-restricted-imports': ['error', { patterns: [{ group }] }] })
const imported = (module, names, message) => ({
  selector: `ImportDeclaration[source.value=/^node:${module}/] > [imported.name=/^(${names})$/]`,
  message,
})
const USER_INTERFACE = ['electron', 'react', 'react-dom']

export default defineConfig(
  { ignores: ['dist', 'release', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: SOURCE,
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts', '.tsx'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts', '.tsx'] },
      'import-x/resolver-next': [importX.createNodeResolver()],
    },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      'import-x/no-restricted-paths': ['error', { zones: layerZones }],
      eqeqeq: 'error',
    },
  },
  {
    files: SOURCE,
    ignores: ['renderer/**', 'core/process/node.ts', 'core/store/files.ts', 'core/store/disk.ts'],
    rules: {
      'no-restricted-globals': ['error', { name: 'fetch', message: "Use the workspace's fetch." }],
      'no-restricted-properties': [
        'error',
        { object: 'koffi', property: 'view', message: 'It throws in Electron: use decode.' },
      ],
      'no-restricted-syntax': [
        'error',
        imported('child_process', 'fork', 'Use Child or forkNode, which work in Electron too.'),
        imported('fs', 'rename|renameSync', 'Use renameWhenFree, which waits for Windows.'),
      ],
    },
  },
  {
    files: ['core/**/*.ts'],
    ignores: CACHE_USERS,
    rules: {
      'no-restricted-properties': [
        'error',
        { object: 'vault', property: 'cache', message: 'Use vault.records or vault.local.' },
      ],
    },
  },
  { files: ['core/**', 'cli/**'], rules: forbid(...USER_INTERFACE) },
  {
    files: PLATFORM_FREE.map((room) => `core/${room}/**`),
    rules: forbid(...USER_INTERFACE, 'node:*'),
  },
  {
    files: ['renderer/**/*.{ts,tsx}'],
    extends: [reactHooks.configs.flat.recommended],
    rules: forbid('electron', 'node:*'),
  },
)
