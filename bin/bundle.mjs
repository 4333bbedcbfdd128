// Bundles the programs from tsc's output. Node spends about a millisecond on each module, and a conversion needs a
// hundred. In a CommonJS bundle a module's code, and the packages that it imports, still load only on first use.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { bytecodeOf, load, saveBytecode } from './load.js';

const common = {
  outdir: 'dist/bundle',
  outExtension: { '.js': '.cjs' },
  bundle: true,
  format: 'cjs',
  platform: 'node',
  packages: 'external',
  supported: { 'dynamic-import': false },
  define: { 'import.meta.url': '__filename' },
  minifyWhitespace: true,
  lineLimit: 200,
  sourcemap: true,
  sourcesContent: false,
  logLevel: 'warning',
};

/** Only the host runs adapters. It is a bundle of its own, to which only plain data crosses. */
const withoutAdapters = {
  name: 'without-adapters',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/(?:host|\w+\/index)\.js$/ }, () => ({ path: './host.cjs', external: true }));
  },
};

const programs = {
  cli: 'dist/cli/main.js',
  mcp: 'dist/mcp/main.js',
  worker: 'dist/engine/workers/child.js',
  watchdog: 'dist/engine/workers/watchdog.js',
  'ocr-thread': 'dist/adapters/ocr/thread.js',
};

await Promise.all([
  build({ ...common, entryPoints: programs, plugins: [withoutAdapters] }),
  build({ ...common, entryPoints: { host: 'dist/engine/workers/host.js' } }),
]);

// ASCII is read and held several times more cheaply. esbuild escapes all else, but for the letters of patterns.
const escaped = (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
const [cli, mcp, host] = ['cli', 'mcp', 'host'].map((name) => resolve(`dist/bundle/${name}.cjs`));
for (const path of [cli, mcp, host]) {
  writeFileSync(path, readFileSync(path, 'utf8').replace(/[^\0-\x7f]/g, escaped));
  rmSync(bytecodeOf(path), { force: true });
}

// A function is compiled when it first runs, so the command converts a sample before the bytecode is saved.
const scratch = mkdtempSync(join(tmpdir(), 'moonbitmark-'));
process.exitCode = await load(cli).main(['fixtures/documents/sample.docx', '-o', join(scratch, 'sample.md')]);
rmSync(scratch, { recursive: true });
load(mcp);
saveBytecode();
