// Bundles the programs from tsc's output. Node takes about a millisecond a module, and a conversion needs a hundred.
import { rmSync } from 'node:fs';
import { build } from 'esbuild';

const outdir = 'dist/bundle';
rmSync(outdir, { recursive: true, force: true });
await build({
  entryPoints: {
    cli: 'dist/cli/main.js',
    mcp: 'dist/mcp/main.js',
    worker: 'dist/engine/workers/child.js',
    watchdog: 'dist/engine/workers/watchdog.js',
    'ocr-thread': 'dist/adapters/ocr/thread.js',
  },
  outdir,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
  sourcemap: 'external',
  logLevel: 'warning',
});
