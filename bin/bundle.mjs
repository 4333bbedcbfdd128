// Bundles the programs from tsc's output. Node spends about a millisecond on each module, and a conversion needs a
// hundred. In a CommonJS bundle a module's code, and the packages that it imports, still load only on first use.
import { build } from 'esbuild';
import { saveBytecode } from './load.js';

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
for (const name of ['cli', 'mcp', 'host']) saveBytecode(`dist/bundle/${name}.cjs`);
