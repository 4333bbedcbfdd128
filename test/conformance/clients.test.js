// The official clients drive both transports.
import * as v2 from '@modelcontextprotocol/client';
import { StdioClientTransport as StdioV2 } from '@modelcontextprotocol/client/stdio';
import { Client as ClientV1 } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as StdioV1 } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as HttpV1 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { environment, httpServer, ROOT, SERVER } from '../support/server.js';

const info = { name: 'test', version: '1' };
const uri = 'fixtures/conformance/files/tides.md';
const clients = [
  ['sdk', () => new ClientV1(info), StdioV1, HttpV1],
  ['client, legacy', () => new v2.Client(info), StdioV2, v2.StreamableHTTPClientTransport],
  [
    'client, stateless',
    () => new v2.Client(info, { versionNegotiation: { mode: { pin: '2026-07-28' } } }),
    StdioV2,
    v2.StreamableHTTPClientTransport,
  ],
];

async function drive(client, transport) {
  await client.connect(transport);
  try {
    assert.is((await client.listTools()).tools.length, 10);
    const text = await client.callTool({ name: 'convert_to_markdown', arguments: { uri } });
    assert.match(text.content[1].text, /^# Tide tables/);
    const json = await client.callTool({
      name: 'search_document',
      arguments: { uri, query: 'causeway', response_mode: 'json' },
    });
    assert.is(json.structuredContent.hits[0].section, 'Tide tables > Warnings');
    assert.is((await client.callTool({ name: 'inspect_document', arguments: { uri: 'none.pdf' } })).isError, true);
    assert.match((await client.readResource({ uri: 'moonbitmark://capabilities' })).contents[0].text, /view_image/);
    assert.is((await client.getPrompt({ name: 'convert-document', arguments: { uri } })).messages.length, 1);
  } finally {
    await client.close();
  }
}

let http;
test.before(async () => void (http = await httpServer()));
test.after(() => http.stop());

for (const [name, makeClient, Stdio, Http] of clients) {
  test(`${name} on stdio`, () =>
    drive(makeClient(), new Stdio({ command: process.execPath, args: [SERVER], cwd: ROOT, env: environment() })));
  test(`${name} on HTTP`, () => drive(makeClient(), new Http(new URL(http.url))));
}

test.run();
