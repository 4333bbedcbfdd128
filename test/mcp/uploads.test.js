import { mkdirSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { UploadStore } from '#lib/mcp/uploads.js';
import { failure, fixture } from '../support/convert.js';
import { localServer, stdioServer, tempFolder, toolCall } from '../support/server.js';

const UPLOAD_DIR = join(tempFolder(), 'store');
const { json, send, close } = localServer({ UPLOAD_DIR });
test.after(close);

function editRecord({ path }, changes) {
  const file = join(dirname(path), 'record.json');
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), ...changes }));
}

test('an upload made by one process is read by another, and described by its URI', async () => {
  const other = stdioServer({ settings: { UPLOAD_DIR } });
  other.write(
    toolCall(1, 'upload_document', {
      filename: 'C:\\..\\*notes*.md',
      data_base64: btoa('# Kelp'),
      response_mode: 'json',
    }),
  );
  const [{ result }] = await Promise.all([other.read(), other.stop()]);
  const { resource_uri } = result.structuredContent.metadata;
  const { content, metadata } = await json('convert_to_markdown', { resource_uri });
  assert.equal([content, metadata.input_kind], ['# Kelp\n', 'resource']);
  const read = await send({ jsonrpc: '2.0', id: 1, method: 'resources/read', params: { uri: resource_uri } });
  assert.match(read.result.contents[0].text, /^# \\\*notes\\\*\.md\n\nBytes: 6/);
});

test('a store of format 1 opens', async () => {
  const server = localServer({ UPLOAD_DIR: fixture('upload-store-v1') });
  const resource_uri = 'moonbitmark://document/00112233445566778899aabbccddeeff';
  assert.equal((await server.json('extract_tables', { resource_uri }).finally(server.close)).tables[0].rows, [
    ['1', '2'],
  ]);
});

test('a cut conversion of an upload goes on from its resource_uri, and a whole one stores nothing', async () => {
  const upload = { filename: 'a.txt', data_base64: btoa('one two three') };
  assert.is((await json('convert_uploaded_document', upload)).metadata.resource_uri, undefined);
  const { content, metadata, diagnostics } = await json('convert_uploaded_document', { ...upload, max_chars: 9 });
  const rest = await json('convert_to_markdown', {
    resource_uri: metadata.resource_uri,
    cursor: diagnostics.next_cursor,
  });
  assert.is(content + rest.content, 'one two three\n');
});

test('only its user can read an upload', async () => {
  const { path } = await new UploadStore(UPLOAD_DIR).put(Buffer.from('a'), 'a');
  assert.equal(
    [path, dirname(path), UPLOAD_DIR].map((made) => statSync(made).mode & 0o077),
    [0, 0, 0],
  );
});

test('a full store refuses new uploads, even ones that race, and keeps the live ones', async () => {
  const folder = tempFolder();
  const put = () => new UploadStore(folder, 2.5e6).put(Buffer.alloc(1e6), 'a');
  const first = await put();
  const raced = await Promise.allSettled([put(), put(), put(), put()]);
  const stored = raced.filter(({ status }) => status === 'fulfilled').length;
  assert.ok(stored <= 1);
  assert.match(raced.find(({ reason }) => reason).reason.message, 'uploadStoreBytes');
  assert.is(readdirSync(folder).length, 1 + stored);
  assert.ok(await new UploadStore(folder).get(first.uri));
});

test('expired and abandoned uploads go, and other files stay', async () => {
  const folder = tempFolder();
  const store = new UploadStore(folder);
  const upload = await store.put(Buffer.from('a'), 'a');
  editRecord(upload, { expires_at: new Date(0).toISOString() });
  assert.is(await store.get(upload.uri), undefined);
  for (const name of [`${'a'.repeat(32)}.partial`, 'mine']) {
    mkdirSync(join(folder, name));
    utimesSync(join(folder, name), 0, 0);
  }
  await store.sweep();
  assert.equal(readdirSync(folder), ['mine']);
});

test('an upload in a later format is named as such', async () => {
  const store = new UploadStore(tempFolder());
  const upload = await store.put(Buffer.from('a'), 'a');
  editRecord(upload, { version: 2 });
  assert.is((await failure(store.get(upload.uri))).code, 'upload_version');
});

test('a store that cannot be written says how to move it, and does not fail a conversion', async () => {
  const server = localServer({ UPLOAD_DIR: join(fixture('conformance/files/tides.md'), 'store') });
  const upload = { filename: 'a.txt', data_base64: btoa('one two three') };
  assert.match(await server.error('upload_document', upload), 'MOONBITMARK_MCP_UPLOAD_DIR');
  const { diagnostics } = await server
    .json('convert_uploaded_document', { ...upload, max_chars: 5 })
    .finally(server.close);
  assert.match(diagnostics.next_step, 'convert_uploaded_document again');
});

test.run();
