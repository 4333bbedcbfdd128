// Replays fixtures/conformance/*.json against the real server: on stdio, and over HTTP with raw curl.
// A reply must hold what the fixture gives; `{ "$match": PATTERN }` stands for any text that matches.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { fixture } from '../support/convert.js';
import { httpServer, stdioServer } from '../support/server.js';

function assertHolds(actual, expected, path) {
  if (expected?.$match) {
    return assert.match(actual ?? '', new RegExp(expected.$match), `${path} is ${JSON.stringify(actual)}`);
  }
  if (typeof expected !== 'object' || expected === null) return assert.is(actual, expected, path);
  assert.ok(typeof actual === 'object' && actual, `${path} is ${JSON.stringify(actual)}`);
  if (Array.isArray(expected)) assert.is(actual.length, expected.length, `${path} is ${JSON.stringify(actual)}`);
  for (const [key, value] of Object.entries(expected)) assertHolds(actual[key], value, `${path}.${key}`);
}

const textOf = ({ request, repeat = 1 }) =>
  typeof request === 'string' ? request.repeat(repeat) : JSON.stringify(request);

function curl(url, exchange) {
  const { method = 'POST', path = '/mcp', headers = {} } = exchange;
  const sent = Object.entries({ 'Content-Type': 'application/json', Expect: '', ...headers }).flatMap((header) => [
    '-H',
    header.join(': '),
  ]);
  const input = textOf(exchange);
  const args = [
    '-sSi',
    '--noproxy',
    '*',
    '-X',
    method,
    ...sent,
    ...(input ? ['--data-binary', '@-'] : []),
    new URL(path, url).href,
  ];
  const [head, body] = execFileSync('curl', args, { input, encoding: 'utf8' }).split(/\r\n\r\n(.*)/s);
  const [status, ...lines] = head.split('\r\n');
  const fields = lines.map((line) => line.split(': ')).map(([name, value]) => [name.toLowerCase(), value]);
  return { status: Number(status.split(' ')[1]), headers: Object.fromEntries(fields), body };
}

for (const file of readdirSync(fixture('conformance')).filter((name) => name.endsWith('.json'))) {
  const { settings, exchanges } = JSON.parse(readFileSync(fixture(`conformance/${file}`), 'utf8'));
  let http, stdio;
  test.after(() => Promise.all([http?.stop(), stdio?.stop()]));

  for (const exchange of exchanges) {
    test(`curl, ${file}: ${exchange.name}`, async () => {
      http ??= await httpServer({ settings });
      const { status, headers, body } = curl(http.url, exchange);
      assert.is(status, exchange.status);
      assert.is(headers['content-type'], status === 204 ? undefined : 'application/json');
      assertHolds(headers, exchange.replyHeaders ?? {}, 'headers');
      if (exchange.reply) assertHolds(JSON.parse(body), exchange.reply, 'reply');
      if (status === 204) assert.is(body, '');
    });
    if (exchange.only === 'http') continue;
    test(`stdio, ${file}: ${exchange.name}`, async () => {
      stdio ??= stdioServer({ settings });
      stdio.write(`\n${textOf(exchange)}`);
      // Where no reply is due, the next one must be to the request that follows.
      if (!exchange.reply) stdio.write({ jsonrpc: '2.0', id: 'next', method: 'ping' });
      assertHolds(await stdio.read(), exchange.reply ?? { id: 'next' }, 'reply');
    });
  }

  test(`${file}: both servers end cleanly, having said nothing but where they listen`, async () => {
    assert.equal(await Promise.all([http.stop(), stdio.stop()]), [0, 0]);
    assert.equal([await stdio.read(), stdio.stderr], [undefined, '']);
    assert.match(http.stderr, /^moonbitmark-mcp: listening on http:\/\/127\.0\.0\.1:\d+\/mcp\n$/);
  });
}

test.run();
