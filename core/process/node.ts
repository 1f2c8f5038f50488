import { fork, type ChildProcess } from 'node:child_process'
import { enableCompileCache } from 'node:module'
import { fileURLToPath } from 'node:url'

/** Without this, Electron's program starts a second app in place of the script. Node ignores it. */
export const AS_NODE = { ELECTRON_RUN_AS_NODE: '1' }

/** No child sets type on a canvas, which would otherwise spend half a second listing fonts. */
const WITHOUT_FONTS = { DISABLE_SYSTEM_FONTS_LOAD: '1' }

interface NodeOptions {
  args?: string[]
  nodeFlags?: string[]
  /** Another Node than this process's own program. */
  execPath?: string
  stdout?: 'ignore' | 'pipe'
}

/** The only place that starts a Node child, since in the app `process.execPath` is Electron. */
export function forkNode(module: URL, options: NodeOptions): ChildProcess {
  const { args = [], nodeFlags = [], execPath, stdout = 'ignore' } = options
  // Electron's hook on `fork` passes over a URL, and on a Mac it also picks the helper program.
  return fork(fileURLToPath(module), args, {
    env: {
      ...process.env,
      ...AS_NODE,
      ...WITHOUT_FONTS,
      NODE_COMPILE_CACHE: enableCompileCache().directory,
    },
    serialization: 'advanced',
    execPath,
    execArgv: nodeFlags,
    stdio: ['ignore', stdout, 'pipe', 'ipc'],
  })
}

/** The line of a dead child's standard error that says why: the last error's, or else the last. */
export function reasonIn(stderr: string): string | undefined {
  const lines = stderr.split('\n').flatMap((line) => line.trim() || [])
  return lines.findLast((line) => /^(\[cause\]: )?\w*Error\b/.test(line)) ?? lines.at(-1)
}
