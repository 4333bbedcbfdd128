import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { localServer, stdioServer, tempFolder, toolCall } from '../support/server.js';

const top = tempFolder();
const root = join(top, 'docs');
const ODD = 'é 文 ~ 100% #1.txt';
for (const folder of ['docs/.hidden', 'docs-private']) mkdirSync(join(top, folder), { recursive: true });
for (const file of [`docs/${ODD}`, 'docs/..dots.txt', 'docs/.hidden/a.txt', 'docs-private/a.txt']) {
  writeFileSync(join(top, file), 'content');
}
symlinkSync(join(top, 'docs-private'), join(root, 'out'));
symlinkSync(join(top, 'docs-private/none.txt'), join(root, 'dangling.txt'));
symlinkSync(root, join(top, 'alias'));
symlinkSync('loop', join(root, 'loop'));
execFileSync('mkfifo', [join(root, 'pipe.txt')]);

const { json, error, close } = localServer({ ALLOWED_ROOTS: `${join(top, 'alias')}\n/dev` });
test.after(close);

for (const uri of [
  join(root, ODD),
  pathToFileURL(join(root, ODD)).href,
  ODD,
  join(top, 'alias', ODD),
  '..dots.txt',
  join(root, '.hidden/a.txt'),
]) {
  test(`reads ${uri}`, async () => assert.is((await json('convert_to_markdown', { uri })).content, 'content\n'));
}

const outside = [
  `${top}/docs-private/a.txt`,
  `${top}/docs-private/none.txt`,
  `${root}/../docs-private/a.txt`,
  '../docs-private/a.txt',
  `${root}/out/a.txt`,
  `${root}/out/none.txt`,
  `${root}/dangling.txt`,
  `file://${root}/%2e%2e/docs-private/a.txt`,
  `FILE://localhost${top}/docs-private/a.txt`,
];
for (const tool of [
  'inspect_document',
  'convert_to_markdown',
  'dump_normalized_ast',
  'extract_structure',
  'extract_tables',
  'compare_with_baseline',
  'view_image',
  'search_document',
]) {
  test(`${tool} refuses every way out in the same words, whether or not the file exists`, async () => {
    const messages = await Promise.all(
      outside.map((uri) => error(tool, { uri, ...(tool === 'search_document' && { query: 'a' }) })),
    );
    assert.is(new Set(messages).size, 1);
    assert.match(messages[0], 'MOONBITMARK_MCP_ALLOWED_ROOTS');
  });
}

const refusals = [
  ['pipe.txt', /pipe, socket or device/],
  ['/dev/zero', /pipe, socket or device/],
  ['loop', /cannot be read/],
  ['file://host/a', /not a usable file URL/],
  [`${root}/a\0b`, /cannot be read/],
];
for (const [uri, message] of refusals) {
  test(`refuses ${JSON.stringify(uri)}`, async () =>
    assert.match(await error('convert_to_markdown', { uri }), message));
}

async function isAllowed(uri, options) {
  const server = stdioServer(options);
  server.write(toolCall(1, 'inspect_document', { uri }));
  const [{ result }] = await Promise.all([server.read(), server.stop()]);
  return !result.isError;
}

test('by default the working directory is read, but not its hidden files', async () => {
  assert.equal([await isAllowed(ODD, { cwd: root }), await isAllowed('.hidden/a.txt', { cwd: root })], [true, false]);
});

test('by default nothing is read from a filesystem root or the home folder, which --root and ~ can allow', async () => {
  const { HOME } = process.env;
  process.env.HOME = root;
  try {
    assert.is(await isAllowed(join(root, ODD), { cwd: '/' }), false);
    assert.is(await isAllowed(ODD, { cwd: root }), false);
    assert.is(await isAllowed(`~/${ODD}`, { cwd: '/', args: ['--root', '~'] }), true);
  } finally {
    process.env.HOME = HOME;
  }
});

test.run();
