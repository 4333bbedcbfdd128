import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { httpServer, stdioServer, tempFolder, toolCall } from '../support/server.js';

const folder = tempFolder();
const settings = { ALLOWED_ROOTS: folder, MAX_OUTPUT_CHARS: '10000000' };
const TEXT = 'A "quoted" tide 😀 comes in.\n\n'.repeat(40_000).slice(0, -1);
writeFileSync(join(folder, 'long.txt'), TEXT);
const convert = (id) => toolCall(id, 'convert_to_markdown', { uri: join(folder, 'long.txt'), mode: 'full' });

test('long replies on stdio do not mix with each other or with short ones', async () => {
  const server = stdioServer({ settings });
  for (const id of [1, 2, 3]) server.write(convert(id));
  const bodies = [];
  for (let id = 4; bodies.length < 3; id++) {
    server.write({ jsonrpc: '2.0', id, method: 'ping' });
    const { result } = await server.read();
    if (result.content) bodies.push(result.content[1].text);
  }
  server.child.kill();
  assert.ok(bodies.every((body) => body === TEXT));
});

test('a long reply arrives whole over HTTP', async () => {
  const server = await httpServer({ settings });
  const { result } = await (await server.post(convert(1))).json();
  await server.stop();
  assert.ok(result.content[1].text === TEXT);
});

test.run();
