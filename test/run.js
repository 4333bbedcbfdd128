// Runs each test file in its own process: node test/run.js [part of a path]...
// uvu can exit 0 on a broken run, so a file passes only if its own totals say that every test ran and passed.
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { judge } from './support/verdict.js';

const FILE_TIMEOUT_MS = 600_000;
const root = fileURLToPath(new URL('.', import.meta.url));
const filters = process.argv.slice(2);

const testsIn = (folder) =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return entry.name === 'node_modules' ? [] : testsIn(path);
    return path.endsWith('.test.js') ? [path] : [];
  });

const run = (file) =>
  new Promise((resolve) => {
    const options = { env: { ...process.env, NO_COLOR: '1' }, timeout: FILE_TIMEOUT_MS, maxBuffer: 1e8 };
    execFile(process.execPath, [file], options, (error, stdout, stderr) =>
      resolve({ ok: !error, output: stdout + stderr }),
    );
  });

const queue = testsIn(root).filter((file) => filters.length === 0 || filters.some((part) => file.includes(part)));
const totals = { passed: 0, failed: 0 };

async function lane() {
  for (let file; (file = queue.shift());) {
    const { ok, output } = await run(file);
    const { passed, failed, problem } = judge(readFileSync(file, 'utf8'), output, ok);
    totals.passed += passed;
    totals.failed += failed;
    console.log(
      problem ? `FAIL ${relative(root, file)}: ${problem}\n${output}` : `ok   ${relative(root, file)} (${passed})`,
    );
  }
}

await Promise.all(Array.from({ length: availableParallelism() }, lane));
console.log(`${totals.passed} passed, ${totals.failed} failed`);
process.exitCode = totals.failed > 0 || totals.passed === 0 ? 1 : 0;
