// The manual's reference tables agree with the code, and its links lead somewhere.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { HELP } from '#lib/cli/arguments.js';
import { TOOLS } from '#lib/generated/schemas.js';
import { Converter } from '#lib/index.js';
import { formatsPage } from '#lib/mcp/pages.js';
import { Environment } from '#lib/mcp/settings.js';
import { assertGolden } from './support/golden.js';
import { ROOT } from './support/server.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const rowsOf = (path) =>
  read(path)
    .split('\n')
    .filter((line) => line.startsWith('| '))
    .map((line) => line.slice(2, -2).split(' | '));
const namesIn = (cell) => cell.replaceAll('`', '').split(', ');
const pages = readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`);

test('the formats page is the adapter table', () => assertGolden(formatsPage(), join(ROOT, 'docs/formats.md')));

test("the command's page has its help", () => assert.match(read('docs/command.md'), HELP));

test("the tools page lists each tool's arguments", () => {
  const rows = rowsOf('docs/tools.md');
  const cellOf = (key) => rows.find(([first]) => first === key)?.[1];
  for (const { name, inputSchema } of TOOLS.map(({ definition }) => definition)) {
    const listed = cellOf(`\`${name}\``)
      .split(', ')
      .flatMap((item) => namesIn(item.startsWith('`') ? item : cellOf(item)));
    assert.equal([...listed, 'response_mode'].sort(), Object.keys(inputSchema.properties).sort(), name);
  }
});

test('the configuration page lists each variable that is read', () => {
  const asked = new Set();
  new Environment(new Proxy({}, { get: (_, name) => void asked.add(name) })).settings();
  const listed = rowsOf('docs/configuration.md').flatMap(([first]) => /MOONBITMARK_\w+/.exec(first) ?? []);
  assert.equal(listed.sort(), [...asked].sort());
});

test("the library's page lists each method", () => {
  const listed = rowsOf('docs/library.md').flatMap(([first]) => /^`(\w+)\(/.exec(first)?.[1] ?? []);
  assert.equal(['constructor', ...listed].sort(), Object.getOwnPropertyNames(Converter.prototype).sort());
});

test('every link leads to a file, and the README to every page', () => {
  for (const page of ['README.md', ...pages]) {
    for (const [, target] of read(page).matchAll(/\]\(([\w./-]+\.md)[#)]/g)) {
      assert.ok(existsSync(join(ROOT, dirname(page), target)), `${page}: ${target}`);
    }
  }
  assert.equal(
    pages.filter((page) => !read('README.md').includes(`(${page})`)),
    [],
  );
});

test.run();
