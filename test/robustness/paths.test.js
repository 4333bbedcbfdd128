// Awkward file names work in every interface, as a path and as a file URL.
import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { convert } from '#lib/index.js';
import { httpServer, ROOT, stdioServer, tempFolder, toolCall } from '../support/server.js';

// oxfmt-ignore
const NAMES = ['two  words .txt', 'résumé.txt', 'cafe\u0301.txt', '季度报告.txt', '~draft.txt', '100%.txt', 'a%20b.txt', 'a b.txt', '#1.txt', "it's $HOME & (more); [x].txt", '😀.txt'];

const folder = join(tempFolder(), 'my é 文件 ~ %41 #2');
mkdirSync(folder);
const files = NAMES.map((name, i) => ({ name, path: join(folder, name), markdown: `File ${i}\n` }));
for (const { path, markdown } of files) writeFileSync(path, markdown);

const absolute = ({ path }) => [path, pathToFileURL(path).href];
const command = (...args) =>
  promisify(execFile)(process.execPath, [join(ROOT, 'bin', 'moonbitmark'), ...args], { cwd: folder });

async function checkServer(server, send) {
  try {
    for (const file of files) {
      for (const uri of [...absolute(file), file.name]) {
        const { result } = await send(toolCall(1, 'convert_to_markdown', { uri }));
        assert.is(result.content.at(-1).text, file.markdown, `${uri}: ${result.content[0].text}`);
      }
    }
  } finally {
    await server.stop();
  }
}

test('on stdio, with the folder as the working directory', () => {
  const server = stdioServer({ cwd: folder });
  return checkServer(server, (message) => (server.write(message), server.read()));
});

test('over HTTP, with the folder as a root', async () => {
  const server = await httpServer({ args: ['--root', folder] });
  await checkServer(server, async (message) => (await server.post(message)).json());
});

test('in the library', async () => {
  for (const file of files) {
    for (const source of [...absolute(file), pathToFileURL(file.path)]) {
      assert.is((await convert(source)).markdown, file.markdown);
    }
  }
});

for (const [form, inputOf] of [
  ['names', ({ name }) => name],
  ['file URLs', (file) => absolute(file)[1]],
]) {
  test(`in the command, as a batch of ${form}`, async () => {
    const out = join(tempFolder(), 'out é 文 ~ %41 #3');
    await command('--out-dir', out, ...files.map(inputOf));
    for (const { name, markdown } of files) assert.is(readFileSync(join(out, `${name}.md`), 'utf8'), markdown);
  });
}

test('in the command, as its input and output', async () => {
  const { name, markdown } = files.find((file) => file.name.includes('%20'));
  await command(name, '~é 文 %41 #4.md');
  assert.is(readFileSync(join(folder, '~é 文 %41 #4.md'), 'utf8'), markdown);
});

test.run();
