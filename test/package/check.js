// Installs the package outside the checkout, and uses it as a user would: node test/package/check.js [SPEC]
// SPEC is what npm installs, such as a git URL. The default is a tarball of this checkout.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fixture } from '../support/convert.js';
import { environment, ROOT, tempFolder, toolCall } from '../support/server.js';

const home = tempFolder();
const run = (program, args, options) =>
  execFileSync(program, args, { cwd: home, env: environment(), encoding: 'utf8', stdio: 'pipe', ...options });
const installed = (name) => join(home, 'node_modules', '.bin', name);

function pack() {
  const [{ filename, files }] = JSON.parse(
    run('npm', ['pack', '--json', '--ignore-scripts', '--pack-destination', home], { cwd: ROOT }),
  );
  assert.deepEqual(
    files.map(({ path }) => path).filter((path) => /^(?:test|fixtures|lib)\//.test(path)),
    [],
  );
  return join(home, filename);
}

writeFileSync(join(home, 'package.json'), '{ "type": "module" }');
run('npm', ['install', '--prefer-offline', '--no-audit', process.argv[2] ?? pack()]);
copyFileSync(fixture('documents/sample.pdf'), join(home, 'report.pdf'));
copyFileSync(fixture('scans/ccitt-jbig2-jpx.pdf'), join(home, 'scan.pdf'));
const before = readdirSync(home);
const report = readFileSync(fixture('expected/sample.pdf.md'), 'utf8');
const scanned = 'The ferry leaves the north pier at noon';

assert.equal(run(installed('moonbitmark'), ['report.pdf']), report);
assert.ok(run(installed('moonbitmark'), ['scan.pdf']).includes(scanned));

const resources = ['capabilities', 'supported-formats', 'known-issues', 'ocr-boundaries', 'mcp-usage'];
const requests = [
  ...['report.pdf', 'scan.pdf'].map((uri) => toolCall(uri, 'convert_to_markdown', { uri })),
  ...resources.map((name) => ({
    jsonrpc: '2.0',
    id: name,
    method: 'resources/read',
    params: { uri: `moonbitmark://${name}` },
  })),
];
const lines = run(installed('moonbitmark-mcp'), [], {
  input: requests.map((request) => JSON.stringify(request)).join('\n'),
});
const results = Object.fromEntries(
  lines
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .map(({ id, result }) => [id, result]),
);
assert.ok(results['report.pdf'].content[1].text.startsWith('<!-- page 1'));
assert.ok(results['scan.pdf'].content[1].text.includes(scanned));
for (const name of resources) assert.match(results[name].contents[0].text, /^# /);
assert.deepEqual(readdirSync(home), before, 'it leaves no file behind');

// The manual's own example, as TypeScript.
const [, example] = /```js\n(.*?)```/s.exec(readFileSync(join(ROOT, 'docs', 'library.md'), 'utf8'));
writeFileSync(
  join(home, 'example.ts'),
  `${example}\nconsole.log((await convert('scan.pdf')).markdown satisfies string);\n`,
);
const types = ['--typeRoots', join(ROOT, 'node_modules', '@types'), '--types', 'node'];
run(join(ROOT, 'node_modules', '.bin', 'tsc'), [
  'example.ts',
  '--strict',
  '--module',
  'nodenext',
  '--target',
  'es2023',
  ...types,
]);
const output = run(process.execPath, ['example.js']);
assert.ok([report, 'empty_file', scanned].every((part) => output.includes(part)));

console.log('The installed package works.');
