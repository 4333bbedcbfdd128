import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { isLoopback } from '#lib/transports/loopback.js';
import { httpServer, stdioServer } from '../support/server.js';

test('knows loopback hosts', () => {
  assert.ok(['127.0.0.1', '127.8.8.8', 'LocalHost', '::1', '[::1]'].every(isLoopback));
  assert.equal(['0.0.0.0', '::', '', 'localhost.example', '127.0.0.1.example'].filter(isLoopback), []);
});

const refusals = [
  [['--host', '0.0.0.0'], 1, /MOONBITMARK_MCP_HTTP_ALLOW_NONLOCAL=1/],
  [['--port', '70000'], 1, /--port must be/],
  [['--sse'], 2, /See --help/],
];
for (const [args, status, message] of refusals) {
  test(`does not start with ${args.join(' ')}`, async () => {
    const server = await httpServer({ args });
    assert.is(await server.exited, status);
    assert.match(server.stderr, message);
  });
}

test('a taken port is named', async () => {
  const first = await httpServer();
  const second = await httpServer({ args: ['--port', new URL(first.url).port] });
  assert.equal([await second.exited, await first.stop()], [1, 0]);
  assert.match(second.stderr, /EADDRINUSE.*another --port/);
});

test('--verbose logs each request, and a signal ends the server cleanly', async () => {
  const server = stdioServer({ args: ['--verbose'] });
  server.write({ jsonrpc: '2.0', id: 5, method: 'ping' });
  await server.read();
  server.child.kill('SIGINT');
  assert.is(await server.exited, 0);
  assert.match(server.stderr, /^moonbitmark-mcp: "ping" 5 took \d+ ms\n$/);
});

test('a message past the cap is refused under its own id, wherever that stands', async () => {
  const server = stdioServer({ settings: { MAX_UPLOAD_BYTES: '1' } });
  const params = { padding: 'x'.repeat(2e6) };
  server.write({ jsonrpc: '2.0', id: 'first', method: 'ping', params });
  server.write({ method: 'ping', params, jsonrpc: '2.0', id: 2 });
  const replies = [await server.read(), await server.read()];
  await server.stop();
  assert.equal(
    replies.map(({ id }) => id),
    ['first', 2],
  );
  assert.match(replies[0].error.message, 'MOONBITMARK_MCP_MAX_UPLOAD_BYTES');
});

test('a client that stops reading ends the server quietly', async () => {
  const server = stdioServer();
  server.child.stdout.destroy();
  server.write({ jsonrpc: '2.0', id: 1, method: 'ping' });
  assert.equal([await server.exited, server.stderr], [0, '']);
});

test.run();
