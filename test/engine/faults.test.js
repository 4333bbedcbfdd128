// Workers that die, hang or grow, and servers that are cancelled or killed. It finds the workers with pgrep.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Engine } from '#lib/engine/engine.js';
import { startReading } from '#lib/engine/reading.js';
import { snapshotBytes, snapshotFile } from '#lib/engine/snapshot.js';
import { Converter } from '#lib/index.js';
import { manualPdf } from '../support/long-documents.js';
import { failure, source } from '../support/convert.js';
import { httpServer, stdioServer, tempFolder, toolCall, until } from '../support/server.js';

const workersOf = (pid) =>
  spawnSync('pgrep', ['-P', String(pid), '-f', 'worker.cjs'], { encoding: 'utf8' })
    .stdout.split('\n')
    .filter(Boolean)
    .map(Number);
const isRunning = (pid) =>
  /^[^Z]/.test(spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).stdout);
const note = (content) => source('a.txt', content);

/** A converter whose only worker is warm, and frozen as if it were stuck in a loop. */
async function stuckConverter(options) {
  await until(() => workersOf(process.pid).length === 0);
  const converter = new Converter({ workers: 1, ...options });
  await converter.convert(note('warm'));
  const [pid] = workersOf(process.pid);
  process.kill(pid, 'SIGSTOP');
  return { converter, pid };
}

test('a killed worker fails its own call, and the next one works', async () => {
  const { converter, pid } = await stuckConverter();
  const doomed = failure(converter.convert(note('a')));
  setImmediate(() => process.kill(pid, 'SIGKILL'));
  assert.is((await doomed).code, 'worker_died');
  assert.is((await converter.convert(note('a'))).markdown, 'a\n');
  converter.close();
});

test('a stuck worker is ended at its deadline', async () => {
  const { converter, pid } = await stuckConverter({ jobMs: 4000 });
  assert.match((await failure(converter.convert(note('a')))).message, 'jobMs limit');
  await until(() => !isRunning(pid));
  converter.close();
});

test('a short call gets past a long one, which stops when it is cancelled', async () => {
  const { converter, pid } = await stuckConverter();
  const controller = new AbortController();
  const long = failure(converter.convert(note('long'), { signal: controller.signal }));
  assert.is((await converter.convert(note('short'))).markdown, 'short\n');
  controller.abort();
  assert.is((await long).name, 'AbortError');
  await until(() => !isRunning(pid));
  converter.close();
});

test('a worker past its memory is ended, and the limit is named', async () => {
  const converter = new Converter({ workerBytes: 100e6 });
  assert.match(
    (await failure(converter.convert(source('a.html', '<p>a<b>b</b>'.repeat(2e6))))).message,
    'workerBytes limit',
  );
  converter.close();
});

test('idle workers end', async () => {
  const converter = new Converter({ idleMs: 10 });
  await converter.convert(note('a'));
  await until(() => workersOf(process.pid).length === 0);
  assert.is((await converter.convert(note('b'))).markdown, 'b\n');
});

test('parts converted side by side give the same bytes as a serial run', async () => {
  const manual = source('manual.pdf', manualPdf(600));
  const [serial, parallel] = [new Converter({ workers: 1 }), new Converter({ workers: 3, cacheBytes: 0 })];
  await Promise.all(['a', 'b', 'c'].map((content) => parallel.convert(note(content))));
  const [one, many] = await Promise.all(
    [serial, parallel].map((converter) =>
      converter.convert(manual, { pageMarkers: true }).finally(() => converter.close()),
    ),
  );
  assert.is(many.markdown, one.markdown);
});

test('calls on one document at once convert each page once', async () => {
  const engine = new Engine({ workers: 2 });
  const pages = [];
  const run = engine.pool.run.bind(engine.pool);
  engine.pool.run = async (...job) => {
    const result = await run(...job);
    for (const { part } of result.runs ?? []) pages.push(part);
    return result;
  };
  const snapshot = snapshotBytes({ name: 'manual.pdf', bytes: manualPdf() });
  const texts = await Promise.all([1, 2, 3].map(async () => (await startReading(engine, snapshot, {}, {})).markdown()));
  engine.close();
  assert.equal([new Set(texts).size, pages.length], [1, 40]);
});

test('a file that changes during a call is refused, not mixed', async () => {
  const path = join(tempFolder(), 'a.txt');
  writeFileSync(path, 'one');
  const snapshot = await snapshotFile(path);
  writeFileSync(path, 'two');
  assert.is((await failure(new Engine({ isolate: false }).open(snapshot, {}))).code, 'file_changed');
});

const uri = 'fixtures/conformance/files/tides.md';
const ping = (id) => ({ jsonrpc: '2.0', id, method: 'ping' });

/** Freezes a server's workers once they have started. */
async function freeze(server) {
  await until(() => workersOf(server.child.pid).length > 0);
  const workers = workersOf(server.child.pid);
  for (const pid of workers) process.kill(pid, 'SIGSTOP');
  return workers;
}

const thaw = (workers) => workers.filter(isRunning).forEach((pid) => process.kill(pid, 'SIGCONT'));

test('on stdio a cancelled call gets no reply, and EOF waits for the others', async () => {
  const server = stdioServer();
  server.write(toolCall('cancelled', 'convert_to_markdown', { uri }));
  server.write({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: 'cancelled' } });
  server.write(toolCall('kept', 'convert_to_markdown', { uri }));
  server.write(ping('quick'));
  const exited = server.stop();
  assert.equal(
    [(await server.read()).id, (await server.read()).id, await server.read(), await exited],
    ['quick', 'kept', undefined, 0],
  );
});

test('on HTTP health is served beside a stuck call, and hanging up on a stateless call stops it', async () => {
  const server = await httpServer();
  await server.post(ping(1));
  const workers = await freeze(server);
  const call = toolCall(2, 'convert_to_markdown', { uri });
  call.params._meta = {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientCapabilities': {},
  };
  const headers = {
    'MCP-Protocol-Version': '2026-07-28',
    'Mcp-Method': 'tools/call',
    'Mcp-Name': 'convert_to_markdown',
  };
  const abandoned = failure(server.post(call, { headers, signal: AbortSignal.timeout(3000) }));
  assert.is((await fetch(new URL('/healthz', server.url))).status, 200);
  await abandoned;
  await until(() => !workers.every(isRunning));
  thaw(workers);
  assert.is(await server.stop(), 0);
});

test('a killed server leaves no worker behind', async () => {
  const server = stdioServer();
  server.write(ping(1));
  const workers = await freeze(server);
  server.child.kill('SIGKILL');
  thaw(workers);
  await until(() => !workers.some(isRunning));
  assert.is(await server.exited, null);
});

test.run();
