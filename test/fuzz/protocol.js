// Damaged messages, odd arguments and altered cursors, sent to real servers that this file starts.
import { copyFileSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { ledger, manualPdf } from '../support/long-documents.js';
import { httpServer, stdioServer, summaryOf, tempFolder, toolCall } from '../support/server.js';
import { DOCUMENTS } from './documents.js';
import { faultInMessage } from './judge.js';
import { mutateBytes } from './mutate.js';

const REPLY_MS = 60_000;
const FILES = ['manual.pdf', 'ledger.xlsx', 'sample.docx', 'sample.pptx', 'sample.epub', 'sample.zip', 'sample.csv'];
const WINDOWED = ['convert_to_markdown', 'dump_normalized_ast', 'extract_structure', 'extract_tables'];

// oxfmt-ignore
const ODD_VALUES = [null, true, 0, -1, 1.5, 2 ** 53, 1e308, '', ' ', '\0', '\ud800', '__proto__', 'constructor', 'x'.repeat(20_000), [], [[]], [256], {}, { length: 9 }];
// oxfmt-ignore
const BITS = {
  query: ['key', 'sluice', 'Boat', ' ', ' ', '"', '(', '[', '*', '+', '?', '\\', '.', '-', '^', '$', '|', '中', 'é', 'İ', 'ß', '\u0301', '😀', '\ud800', '1,5', 'constructor'],
  pages: ['1', '2', '9', '0', '-', '-', ',', ' ', '99999999999', 'iv', '.'],
  range: ['A', 'B', 'XFD', 'ZZZZ', '1', '9', '0', '1048577', ':', ':', '$', '!'],
  section: ['Tides', 's', 'b', '1', '2', '0', '-', '.', ' ', '>', '(', '99999999999'],
  sheet: ['Orders', 'rates', '_Notes', '1', ' '],
  asset: ['page', 'm', 'image', '1', '2', '0', '-', '.png', '99999999999', 'moonbitmark-asset://', '%'],
  filename: ['a', '.', '..', '/', '\\', '.csv', '.pdf', 'é', '\n', ' ', '\0'],
  data_base64: ['YSxi', 'Cg==', 'UEsDBA', '=', '\n', '-', '!'],
};
const CHOICES = {
  uri: [...FILES, 'missing.pdf', '.'],
  format_hint: ['csv', 'json', 'pdf', 'html', 'eml', 'ipynb', 'xlsx'],
  encoding: ['utf-8', 'utf-16be', 'gbk', 'replacement', 'x-user-defined', 'none'],
  baseline: ['builtin'],
  ocr: ['off', 'auto'],
  ocr_images: [false],
};

function valueFor(name, schema, random) {
  if (random.chance(0.06)) return random.pick(ODD_VALUES);
  if (BITS[name]) return random.list(1, random.pick([1, 3, 8]), () => random.pick(BITS[name])).join('');
  const byType = { integer: [1, 2, 7, 100, 5000, 2 ** 31], boolean: [true, false], array: [[97, 44, 98]] };
  return random.pick(CHOICES[name] ?? schema.enum ?? byType[schema.type] ?? ['eng', 'text/csv', '# a']);
}

/** A call of one of the listed tools, with its needed arguments and some of the others. */
function randomCall(tools, random) {
  const { name, inputSchema } = random.pick(tools);
  const needed = ['uri', 'data_base64', ...(inputSchema.required ?? [])];
  const given = Object.entries(inputSchema.properties).filter(([key]) =>
    random.chance(needed.includes(key) ? 0.98 : 0.15),
  );
  return toolCall(1, name, Object.fromEntries(given.map(([key, schema]) => [key, valueFor(key, schema, random)])));
}

function randomMessage(tools, random) {
  const request = (method, params) => ({ jsonrpc: '2.0', id: 1, method, params });
  const message = random.pick([
    request('initialize', { protocolVersion: '2025-03-26', capabilities: {}, clientInfo: { name: 'a', version: '1' } }),
    request('resources/read', { uri: 'moonbitmark://capabilities' }),
    request('prompts/get', { name: 'convert-document', arguments: { uri: 'a.pdf', max_chars: '9' } }),
    request(random.pick(['ping', 'tools/list', 'resources/list', 'server/discover']), { _meta: {} }),
    { jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: 7 } },
    randomCall(tools, random),
  ]);
  const odd = (key, value) => (key && random.chance(0.04) ? random.pick(ODD_VALUES) : value);
  return Buffer.from(JSON.stringify(random.chance(0.1) ? [message, message] : message, odd));
}

function alteredCursor(cursor, random) {
  const decoded = Buffer.from(cursor, 'base64url');
  return random.pick([
    () =>
      cursor.replace(/\d+/g, (digits) => (random.chance(0.3) ? random.pick(['0', '1', '77', '9'.repeat(20)]) : digits)),
    () => mutateBytes(decoded, random).toString('base64url'),
    () => mutateBytes(Buffer.from(cursor), random).toString(),
  ])();
}

function judgeReply(reply) {
  if (Array.isArray(reply)) return reply.map(judgeReply).find(({ fault }) => fault) ?? { outcome: 'answered' };
  if (reply?.jsonrpc !== '2.0' || 'result' in reply === 'error' in reply) {
    return { fault: `not a reply: ${JSON.stringify(reply)}` };
  }
  const refusal = reply.error?.message ?? (reply.result.isError ? reply.result.content[0].text : undefined);
  return refusal === undefined ? { outcome: 'answered' } : { outcome: 'refused', fault: faultInMessage(refusal) };
}

/** Sends the bytes in pieces, then a ping. Whatever came of them, the ping must be answered. */
async function throughStdio(server, bytes, random) {
  const cut = random.int(0, bytes.length);
  await new Promise((written) => server.child.stdin.write(bytes.subarray(0, cut), written));
  server.child.stdin.write(bytes.subarray(cut));
  server.write(`${random.pick(['\n', '\r\n', '\n\n'])}{"jsonrpc":"2.0","id":"after","method":"ping"}`);
  let verdict = { outcome: 'answered' };
  for (let reply; (reply = await server.read())?.id !== 'after';) {
    if (reply === undefined) return { fault: 'the server ended' };
    if (!verdict.fault) verdict = judgeReply(reply);
  }
  return verdict;
}

/** Sends a request whose head or body is damaged. */
async function throughSocket(server, body, random) {
  const { hostname, port, host } = new URL(server.url);
  const head = Buffer.from(
    `POST /mcp HTTP/1.1\r\nHost: ${host}\r\nOrigin: http://${host}\r\nMCP-Protocol-Version: 2025-06-18\r\nContent-Type: application/json\r\nContent-Length: ${body.length}\r\n\r\n`,
  );
  const socket = connect(Number(port), hostname).end(Buffer.concat([mutateBytes(head, random), body]));
  const response = await socket.toArray().then(String, () => '');
  if (/^HTTP\/1.1 5/.test(response)) return { fault: response };
  const { ok } = await fetch(new URL('/healthz', server.url));
  return ok ? { outcome: response.startsWith('HTTP/1.1 2') ? 'answered' : 'refused' } : { fault: 'unhealthy' };
}

async function post(server, body) {
  const response = await fetch(server.url, { method: 'POST', body, signal: AbortSignal.timeout(REPLY_MS) });
  return response.status === 204 ? { outcome: 'answered' } : judgeReply(await response.json());
}

async function withCursor(server, random) {
  const name = random.pick(WINDOWED);
  const args = { uri: random.pick(FILES), max_chars: random.pick([1, 300, 3000]) };
  const { result } = await (await server.post(toolCall(1, name, args))).json();
  const cursor = alteredCursor(summaryOf(result).next_cursor ?? 'none', random);
  return JSON.stringify(toolCall(1, name, { ...args, cursor }));
}

/** `{ targets, close }`. The servers may read one folder of ours, and no URL. */
export async function protocolTargets() {
  const cwd = tempFolder();
  writeFileSync(join(cwd, FILES[0]), manualPdf(24));
  writeFileSync(join(cwd, FILES[1]), ledger(3000));
  for (const name of FILES.slice(2)) copyFileSync(join(DOCUMENTS, name), join(cwd, name));
  const [stdio, http] = [stdioServer({ cwd }), await httpServer({ cwd })];
  const { tools } = (await (await http.post({ jsonrpc: '2.0', id: 1, method: 'tools/list' })).json()).result;
  const damaged = (random) => {
    const message = randomMessage(tools, random);
    return random.chance(0.7) ? mutateBytes(message, random) : message;
  };

  /** A server that says anything on stderr has met a fault. */
  const target = (server, make, send) => async (random) => {
    const input = await make(random);
    server.stderr = '';
    const { outcome, fault } = await send(server, input, random);
    return { input, outcome, fault: server.stderr || fault };
  };
  const search = tools.filter(({ name }) => name === 'search_document');
  return {
    targets: {
      'stdio framing': target(stdio, damaged, throughStdio),
      'HTTP bodies': target(http, damaged, post),
      'HTTP framing': target(http, damaged, throughSocket),
      'tool arguments': target(http, (random) => JSON.stringify(randomCall(tools, random)), post),
      'search queries': target(http, (random) => JSON.stringify(randomCall(search, random)), post),
      cursors: target(http, (random) => withCursor(http, random), post),
    },
    async close() {
      const stopped = Promise.all([stdio.stop(), http.stop()]);
      // A process does not close while its late replies lie unread.
      while (await stdio.read());
      await stopped;
    },
  };
}
