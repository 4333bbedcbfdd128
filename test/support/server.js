import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { McpServer } from '#lib/mcp/server.js';
import { Environment } from '#lib/mcp/settings.js';
import { Dispatcher } from '#lib/rpc/dispatcher.js';
import { piecesOf } from '#lib/rpc/json.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const SERVER = join(ROOT, 'bin', 'moonbitmark-mcp');

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'moonbitmark-test-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** A new folder that is removed when the tests end. */
export const tempFolder = () => mkdtempSync(join(scratch, 'd'));

/** The environment of a server with `settings`, named without their prefix, and an upload store of its own. */
export function environment(settings = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('MOONBITMARK_'));
  const own = Object.entries({ UPLOAD_DIR: tempFolder(), ...settings }).map(([name, value]) => [
    `MOONBITMARK_MCP_${name}`,
    value,
  ]);
  return Object.fromEntries([...inherited, ...own]);
}

/** The `key: value` lines of a tool's reply. */
export const summaryOf = ({ content }) =>
  Object.fromEntries(content[0].text.split('\n').map((line) => line.split(/: (.*)/s, 2)));

export const toolCall = (id, name, args) => ({
  jsonrpc: '2.0',
  id,
  method: 'tools/call',
  params: { name, arguments: args },
});

/** A server in this process, for tests of what the tools do. */
export function localServer(settings, env = {}) {
  const server = new McpServer(new Environment({ ...environment(settings), ...env }));
  const dispatcher = new Dispatcher(server, (line, isFault) => isFault && console.error(line));
  const send = async (message) =>
    JSON.parse([...piecesOf((await dispatcher.dispatch(JSON.stringify(message), {})).body)].join(''));
  const call = async (name, args) => (await send(toolCall(1, name, args))).result;
  async function json(name, args) {
    const result = await call(name, { ...args, response_mode: 'json' });
    if (result.isError) throw new Error(result.content[0].text);
    return result.structuredContent;
  }
  async function error(name, args) {
    const { isError, content } = await call(name, args);
    if (!isError) throw new Error(`expected a failure, and got ${content[0].text}`);
    return content[0].text;
  }
  return { send, call, json, error, close: () => server.close() };
}

function start(args, { settings, cwd = ROOT } = {}) {
  const child = spawn(process.execPath, [SERVER, ...args], { env: environment(settings), cwd });
  const server = { child, stderr: '', exited: once(child, 'close').then(([code]) => code) };
  child.stderr.setEncoding('utf8').on('data', (chunk) => (server.stderr += chunk));
  return server;
}

/** The real program on stdio. */
export function stdioServer(options) {
  const server = start(options?.args ?? [], options);
  const lines = (async function* () {
    let rest = '';
    for await (const chunk of server.child.stdout.setEncoding('utf8')) {
      const parts = (rest + chunk).split('\n');
      rest = parts.pop();
      yield* parts;
    }
  })();
  return Object.assign(server, {
    write: (message) =>
      server.child.stdin.write(`${typeof message === 'string' ? message : JSON.stringify(message)}\n`),
    /** The next message, or undefined once there are no more. */
    async read() {
      const { value } = await lines.next();
      return value && JSON.parse(value);
    },
    stop() {
      server.child.stdin.end();
      return server.exited;
    },
  });
}

/** The real program on a free loopback port. */
export async function httpServer(options) {
  const server = start(['--http', '--port', '0', ...(options?.args ?? [])], options);
  await Promise.race([once(server.child.stderr, 'data'), server.exited]);
  const url = /http:\S+/.exec(server.stderr)?.[0];
  return Object.assign(server, {
    url,
    post: (message, init) => fetch(url, { method: 'POST', body: JSON.stringify(message), ...init }),
    stop() {
      server.child.kill('SIGTERM');
      return server.exited;
    },
  });
}

/** Waits until `condition` holds. The runner's own time limit ends a wait that never does. */
export async function until(condition) {
  while (!(await condition())) await new Promise((resolve) => setTimeout(resolve, 20));
}
