import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, openSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PassThrough } from 'node:stream';
import { pathToFileURL } from 'node:url';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { FLAGS, HELP } from '#lib/cli/arguments.js';
import { Terminal } from '#lib/cli/terminal.js';
import { manualPdf, orderRows } from '../support/long-documents.js';
import { fixture } from '../support/convert.js';
import { environment, ROOT, tempFolder, until } from '../support/server.js';

const COMMAND = join(ROOT, 'bin', 'moonbitmark');
const PAGE = '<title>Gates: "all"</title><h1>Gates</h1><h4>Times</h4><ol><li>Open <b>early</b></ol>';
const LONG_CSV = orderRows(150_000).join('\n');

/** A folder with `files`, and the command run in it under limits that bind only the servers. */
function inFolder(files = {}) {
  const cwd = tempFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
  }
  const env = environment({ ALLOWED_ROOTS: '/nowhere', MAX_OUTPUT_CHARS: '1' });
  return {
    cwd,
    run: (args, input) => spawnSync(process.execPath, [COMMAND, ...args], { cwd, env, input, encoding: 'utf8' }),
    start: (args) => spawn(process.execPath, [COMMAND, ...args], { cwd, env }),
    read: (name) => readFileSync(join(cwd, name), 'utf8'),
    list: (name = '.') => readdirSync(join(cwd, name), { recursive: true }).sort(),
  };
}

const ODD = 'é 文 ~ 100% #1.html';
const { run } = inFolder({ [ODD]: PAGE, 'manual.pdf': manualPdf() });

const outputs = [
  [[], '# Gates\n\n## Times\n\n1. Open **early**\n'],
  [['--section', 'times', '--plain-text'], 'Times\n\n1. Open early\n'],
  [
    ['--frontmatter', '--section', 'b1-2'],
    '---\ntitle: "Gates: \\"all\\""\nformat: "html"\n---\n\n## Times\n\n1. Open **early**\n',
  ],
  [['--frontmatter', '--no-metadata', '--section', 'b1-2'], '## Times\n\n1. Open **early**\n'],
  [['--detect-only'], 'html\n'],
];
for (const [args, expected] of outputs) {
  test(`writes ${args.join(' ') || 'Markdown'}`, () => {
    const { status, stdout, stderr } = run([...args, ODD]);
    assert.equal({ status, stdout, stderr }, { status: 0, stdout: expected, stderr: '' });
  });
}

test('dumps the trees and the diagnostics', () => {
  const dump = (flag) => JSON.parse(run([flag, ODD]).stdout);
  assert.equal(
    [dump('--dump-raw-ast'), dump('--dump-normalized-ast')].map(({ blocks }) => blocks[1].level),
    [4, 2],
  );
  assert.is(dump('--dump-semantic').sections[0].children[0].title, 'Times');
  const { metadata, stats, diagnostics } = dump('--diag-json');
  assert.equal(
    [metadata.detected_format, stats.block_count, stats.chars, diagnostics],
    ['html', 3, outputs[0][1].length, []],
  );
});

test('says its decisions on stderr', () =>
  assert.match(run(['--debug', ODD]).stderr, /b1-2 heading_levels: level 4 directly under/));

test('marks pages when asked', () => {
  assert.match(
    run(['manual.pdf', '--pages', '2,11', '--page-markers']).stdout,
    /^<!-- page 2, printed ii -->\n[^]*<!-- page 11, printed 7 -->\n\n# Sluices/,
  );
});

test('reads standard input', () =>
  assert.is(run(['-', '--format', 'csv'], 'a;b\n1;2').stdout, '| a | b |\n| --- | --- |\n| 1 | 2 |\n'));

const failures = [
  [[], 2, /Name a file/],
  [['--nope', 'a'], 2, /--nope.*See moonbitmark --help/],
  [['a', 'b', 'c'], 2, /add --out-dir/],
  [['a', '--ocr', 'yes'], 2, /auto, off or force/],
  [['a', '--ocr-timeout', '1s'], 2, /milliseconds/],
  [['a', '--dump-ast', '--diag-json'], 2, /cannot be combined/],
  [['a', '--format', 'wpd'], 2, /names no format/],
  [[fixture('documents/sample.png'), '--ocr', 'off'], 1, /needs OCR/],
  [['none.pdf'], 1, /File not found: none\.pdf/],
  [['manual.pdf', '--pages', '99'], 1, /has 40 pages/],
  [[ODD, '--encoding', 'klingon'], 1, /encoding "klingon" is not known/],
];
for (const [args, expected, message] of failures) {
  test(`fails on ${JSON.stringify(args)}`, () => {
    const { status, stdout, stderr } = run(args);
    assert.equal([status, stdout, stderr.split('\n').length], [expected, '', 2]);
    assert.match(stderr, message);
  });
}

test('the help names every flag and fits a screen', () => {
  assert.is(run(['--help']).stdout, HELP);
  assert.equal(
    Object.keys(FLAGS).filter((flag) => !HELP.includes(`--${flag}`)),
    [],
  );
  assert.ok(HELP.split('\n').length <= 24 && HELP.split('\n').every((line) => line.length <= 80));
});

test('only -o replaces a file, and never the input', () => {
  const here = inFolder({ 'a.txt': 'one', 'b.txt': 'two' });
  symlinkSync('a.txt', join(here.cwd, 'alias.txt'));
  assert.match(here.run(['a.txt', 'b.txt']).stderr, 'b.txt exists');
  assert.match(here.run(['a.txt', '-o', 'alias.txt']).stderr, 'is the input');
  assert.match(here.run([pathToFileURL(join(here.cwd, 'a.txt')).href, '-o', 'a.txt']).stderr, 'is the input');
  const redirected = { cwd: here.cwd, stdio: [openSync(join(here.cwd, 'a.txt')), 'pipe', 'pipe'] };
  assert.match(String(spawnSync(process.execPath, [COMMAND, '-', '-o', 'a.txt'], redirected).stderr), 'is the input');
  assert.match(here.run(['a.txt', '--section', 'none', '-o', 'b.txt']).stderr, 'section:');
  assert.equal([here.read('a.txt'), here.read('b.txt')], ['one', 'two']);
  here.run(['a.txt', 'new/c.md']);
  here.run(['a.txt', '-o', 'b.txt']);
  assert.equal([here.read('new/c.md'), here.read('b.txt')], ['one\n', 'one\n']);
});

test('a batch keeps trees, parts equal names, and goes on past a failure', () => {
  const here = inFolder({
    'in/a.txt': '1',
    'in/sub/a.txt': '2',
    'in/bad.pdf': '%PDF-1.4',
    'in/.git/x.txt': '',
    'in/x.exe': '',
    'other/A.txt': '3',
  });
  const { status, stderr } = here.run(['--out-dir', 'out', 'in', 'other/A.txt']);
  assert.equal([status, here.list('out')], [1, ['A.txt.2.md', 'a.txt.md', 'sub', join('sub', 'a.txt.md')]]);
  assert.equal(
    ['a.txt.md', 'sub/a.txt.md', 'A.txt.2.md'].map((name) => here.read(`out/${name}`)),
    ['1\n', '2\n', '3\n'],
  );
  assert.match(stderr, /passed over 1 file.*x\.exe\n.*1 of 4 files failed: in.bad\.pdf\n$/);
});

test('a folder converted into itself twice gains nothing, and a named input is never replaced', () => {
  const here = inFolder({ 'a.txt': '1' });
  assert.equal(
    [here.run(['--out-dir', '.', '.']).status, here.run(['--out-dir', '.', '.']).status, here.list()],
    [0, 0, ['a.txt', 'a.txt.md']],
  );
  assert.match(here.run(['--out-dir', '.', 'a.txt', 'a.txt.md']).stderr, 'is one of the inputs');
});

test('pictures are saved, and linked from where the Markdown stands', () => {
  const here = inFolder();
  assert.is(here.run([fixture('documents/sample.docx'), 'text/a.md', '--asset-dir', 'my pictures']).status, 0);
  const [, link] = /!\[[^\]]*\]\(([^)]+)\)/.exec(here.read('text/a.md'));
  assert.match(link, /^\.\.\/my%20pictures\/[\w.-]+$/);
  assert.ok(existsSync(join(here.cwd, 'text', decodeURIComponent(link))));
});

test('a closed pipe is quiet', async () => {
  const child = inFolder({ 'long.csv': LONG_CSV }).start(['long.csv']);
  child.stdout.once('data', () => child.stdout.destroy());
  const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, 'close')]);
  assert.equal([status, stderr], [0, []]);
});

test('an interrupted conversion leaves no file', async () => {
  const here = inFolder({ 'long.csv': LONG_CSV });
  const child = here.start(['long.csv', 'out.md']);
  await until(() => here.list().length > 1);
  child.kill('SIGINT');
  const [status] = await once(child, 'close');
  assert.equal(here.list(), status === 0 ? ['long.csv', 'out.md'] : ['long.csv']);
});

test('a full disk is reported', () => {
  if (!existsSync('/dev/full')) return;
  assert.match(run([ODD, '-o', '/dev/full']).stderr, /could not be written: ENOSPC/);
});

test('a terminal shows progress, and takes it away for a message', async () => {
  const screen = Object.assign(new PassThrough({ encoding: 'utf8' }), { isTTY: true, columns: 8 });
  const terminal = new Terminal(screen);
  terminal.progress('3 of 9 pages');
  await until(() => screen.readableLength > 0);
  terminal.say('a\x1b[2Jb');
  terminal.close();
  assert.ok(screen.read().endsWith('\r\x1b[K3 of 9 \r\x1b[Kmoonbitmark: a [2Jb\n'));
});

test.run();
