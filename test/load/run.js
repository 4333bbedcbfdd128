// Many clients on one HTTP server of our own: node test/load/run.js [SECONDS]. It needs `ps`, to weigh the workers.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Worker } from 'node:worker_threads';
import { LIMITS } from '#lib/limits.js';
import { seeded } from '../support/random.js';
import { httpServer, tempFolder, toolCall } from '../support/server.js';
import { requestsOn } from './clients.js';

const MB = 1024 * 1024;
const CLIENTS = 32;
const HEALTH_P99_MS = 50;
const REPLY_MS = 60_000;
/** Memory is weighed once a second. The first quarter of the run is warm-up, and the second is held against the last. */
const QUARTERS = 4;
/** Memory is level if it grows by no more than this, besides what the cache may still take. */
const GROWTH = 1.15;
/** A shorter run ends while workers still start and compile, so its memory is shown and not judged. */
const LEVEL_SECONDS = 60;

const seconds = Number(process.argv[2] ?? 120);
if (!(seconds >= QUARTERS)) throw new Error(`Give the duration in seconds, at least ${QUARTERS}.`);

const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

/** The resident bytes of a process and its children. */
async function memoryOf(pid) {
  const { stdout } = await promisify(execFile)('ps', ['-A', '-o', 'pid=,ppid=,rss=']);
  const rows = stdout.split('\n').map((line) => line.trim().split(/\s+/).map(Number));
  return rows.reduce((sum, [own, parent, kilobytes]) => sum + ([own, parent].includes(pid) ? kilobytes * 1024 : 0), 0);
}

const folder = tempFolder();
const server = await httpServer({ args: ['--root', folder] });
process.on('exit', () => server.child.kill());
server.stderr = '';

async function call(name, args) {
  const response = await server.post(toolCall(1, name, args), { signal: AbortSignal.timeout(REPLY_MS) });
  const { result, error } = await response.json();
  if (error) throw new Error(error.message);
  return result;
}

const requests = await requestsOn(folder, call);
const times = Object.fromEntries(Object.keys(requests).map((kind) => [kind, []]));
const wrong = [];
const memory = [];
const end = Date.now() + seconds * 1000;

async function client(random) {
  while (Date.now() < end) {
    const [kind, began] = [random.pick(Object.keys(requests)), performance.now()];
    await requests[kind](random).catch((error) => wrong.push(`${kind}: ${error.message.slice(0, 500)}`));
    times[kind].push(performance.now() - began);
  }
}

async function weigh() {
  for (; Date.now() < end; await sleep(1000)) memory.push(await memoryOf(server.child.pid));
}

const probe = new Worker(new URL('probe.js', import.meta.url), {
  workerData: { url: new URL('/healthz', server.url).href, end },
});
const [[health]] = await Promise.all([
  once(probe, 'message'),
  weigh(),
  ...Array.from({ length: CLIENTS }, (_, i) => client(seeded(i))),
]);
await server.stop();

const quarter = (n) =>
  percentile(memory.slice((memory.length * (n - 1)) / QUARTERS, (memory.length * n) / QUARTERS), 0.5);
const [warm, last] = [quarter(2), quarter(QUARTERS)];
const spread = (values) =>
  `median ${Math.round(percentile(values, 0.5))} ms, 99th percentile ${Math.round(percentile(values, 0.99))} ms`;
const megabytes = (bytes) => `${Math.round(bytes / MB)} MB`;

console.log(
  `${CLIENTS} clients, ${seconds} s: ${Object.values(times).flat().length} requests, ${wrong.length} answered wrongly`,
);
for (const [kind, values] of Object.entries({ ...times, '/healthz': health })) {
  console.log(`${kind}: ${values.length} requests, ${spread(values)}`);
}
console.log(
  `memory of all processes: ${megabytes(warm)} after warm-up, ${megabytes(last)} at the end, ${megabytes(Math.max(...memory))} at most`,
);

const failures = [
  ...new Set(wrong),
  server.stderr && `the server said: ${server.stderr}`,
  percentile(health, 0.99) >= HEALTH_P99_MS && `/healthz is not under ${HEALTH_P99_MS} ms at the 99th percentile`,
  seconds >= LEVEL_SECONDS && last > warm * GROWTH + LIMITS.cacheBytes && 'memory is not level',
].filter(Boolean);
for (const failure of failures.slice(0, 20)) console.log(`FAIL ${failure}`);
process.exitCode = failures.length > 0 ? 1 : 0;
