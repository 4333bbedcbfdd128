// Inputs, processes, clocks and memory for the benchmarks.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { environment, ROOT, SERVER, tempFolder } from '../support/server.js';
import { GENERATORS } from './generate.js';

export const HERE = fileURLToPath(new URL('.', import.meta.url));
export const COMMAND = join(ROOT, 'bin', 'moonbitmark');
export const SETTINGS = { ALLOWED_ROOTS: '/', MAX_OUTPUT_CHARS: '500000000' };
const WARM_UPS = 3;
const ROUNDS = 7;
/** Rounds stop early, at three, once they have taken this long. */
const ROUNDS_MS = 8000;

/** The path of a generated input, which is kept for later runs. */
export function generated(extension, size = 1, name = `${size}.${extension}`) {
  const path = join(HERE, 'inputs', name);
  mkdirSync(join(path, '..'), { recursive: true });
  if (!existsSync(path)) writeFileSync(path, GENERATORS[extension](size));
  return path;
}

const copies = tempFolder();
let serial = 0;

/** The same content under a new name, which no cache holds. */
export function fresh(path) {
  const copy = join(copies, `${serial++}-${basename(path)}`);
  copyFileSync(path, copy);
  return copy;
}

/** The median wall time of each job in ms. The jobs take turns, so that all meet the same machine. */
export async function race(jobs, prepare = async () => undefined) {
  const samples = jobs.map(() => []);
  const began = performance.now();
  for (let round = -WARM_UPS; round < ROUNDS && (round < 3 || performance.now() - began < ROUNDS_MS); round++) {
    for (const [i, job] of jobs.entries()) {
      const input = await prepare(i);
      const start = performance.now();
      const ended = await job(input);
      if (round >= 0) samples[i].push((ended?.at ?? performance.now()) - start);
    }
    if (round < 0 && performance.now() - began > ROUNDS_MS) round = -1;
  }
  return samples.map((own) => own.sort((a, b) => a - b)[own.length >> 1]);
}

/** The most resident memory, in MB, of a process and its descendants while `work` runs. */
export async function peakMemory(pid, work) {
  const state = { done: false };
  const finished = work.finally(() => (state.done = true));
  let peak = 0;
  do {
    const { stdout } = await promisify(execFile)('ps', ['-A', '-o', 'pid=,ppid=,rss=']);
    const rows = stdout
      .trim()
      .split('\n')
      .map((row) => row.trim().split(/\s+/).map(Number));
    const total = (root) =>
      rows.reduce((sum, [own, parent, rss]) => sum + (own === root ? rss : parent === root ? total(own) : 0), 0);
    peak = Math.max(peak, total(pid));
  } while (!state.done);
  await finished;
  return Math.round(peak / 1024);
}

/** Runs a Node program to its end, discarding what it prints. */
export function runProgram(...args) {
  const child = spawn(process.execPath, args, { stdio: 'ignore' });
  const done = once(child, 'close').then(
    ([status]) => status === 0 || Promise.reject(new Error(`${args.join(' ')} exited with ${status}`)),
  );
  return Object.assign(done, { pid: child.pid });
}

/** An MCP server on stdio, after its handshake. */
export async function connect(program = SERVER) {
  const child = spawn(process.execPath, [program], { env: environment(SETTINGS), stdio: ['pipe', 'pipe', 'ignore'] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  async function request(method, params) {
    send({ id: 1, method, params });
    for (;;) {
      const { id, result, error } = JSON.parse((await lines.next()).value);
      if (error || result?.isError) throw new Error(JSON.stringify(error ?? result));
      if (id === 1) return result;
    }
  }
  await request('initialize', {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'bench', version: '1' },
  });
  send({ method: 'notifications/initialized' });
  async function close() {
    child.stdin.end();
    child.kill();
    await once(child, 'close');
  }
  return { pid: child.pid, request, close, call: (name, args) => request('tools/call', { name, arguments: args }) };
}

export const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);
export const header = (...cells) => console.log(`\n| ${cells.join(' | ')} |\n|${'-|'.repeat(cells.length)}`);
export const ms = (time) => (time < 10 ? time.toFixed(1) : Math.round(time).toLocaleString('en'));
export const ratio = (value) => `${value < 10 ? value.toPrecision(2) : Math.round(value)}x`;
