import { createHash } from 'node:crypto'
import { globSync, readFileSync } from 'node:fs'
import { sep } from 'node:path'
import react from '@vitejs/plugin-react'
import { defineConfig, type UserConfig } from 'vite'
import { ownPlace, ROOT_MODULE } from './build/own-place.js'

const renderer: UserConfig = {
  root: 'renderer',
  plugins: [react()],
  build: {
    outDir: '../dist/renderer',
    emptyOutDir: true,
    // The content security policy allows no data: fonts.
    assetsInlineLimit: 0,
    // Monaco is one large chunk, loaded on demand.
    chunkSizeWarningLimit: 4000,
  },
}

/** Each keeps its place in `dist/`. */
const ENTRIES = [ROOT_MODULE, 'cli/main.ts', 'electron/{main,platform}.ts', 'core/**/*.child.ts']

const node: UserConfig = {
  plugins: [ownPlace()],
  define: { BUILT_FROM: JSON.stringify(hashOfCore()) },
  // Those that most commands load, and that need no files of their own.
  ssr: { noExternal: ['zod', 'commander', 'yaml', 'diff', /^@lezer\//] },
  build: {
    ssr: true,
    target: 'node24',
    outDir: 'dist',
    emptyOutDir: false,
    rolldownOptions: {
      input: Object.fromEntries(globSync(ENTRIES).map((file) => [nameInDist(file), file])),
      output: { entryFileNames: '[name].js', chunkFileNames: 'chunks/[name]-[hash].js' },
    },
  },
}

function hashOfCore(): string {
  const digest = createHash('sha256')
  for (const file of globSync(['core/**/*.{ts,json}', 'package-lock.json']).sort())
    digest.update(readFileSync(file))
  return digest.digest('hex')
}

function nameInDist(file: string): string {
  return file.replaceAll(sep, '/').replace(/\.[jt]s$/, '')
}

/** A viewer as one script and one style sheet, which core puts into a single HTML file. */
function standalone(name: string): UserConfig {
  return {
    plugins: [react()],
    define: { 'process.env.NODE_ENV': '"production"' },
    build: {
      outDir: 'dist/standalone',
      emptyOutDir: false,
      lib: {
        entry: `renderer/standalone/${name}.tsx`,
        name,
        formats: ['iife'],
        fileName: () => `${name}.js`,
        cssFileName: name,
      },
    },
  }
}

export default defineConfig(({ mode }) => ({ node, renderer })[mode] ?? standalone(mode))
