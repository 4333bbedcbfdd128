import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { blocksOf, convert, markdownOf } from '../../support/convert.js';
import { seeded } from '../../support/random.js';

const fenced = (content, lang = '') => `\`\`\`${lang}\n${content}\n\`\`\``;

const cases = [
  ['keeps the lines of a paragraph', 'one\ntwo\n\nthree', 'one  \ntwo\n\nthree'],
  ['takes any line ending', 'one\rtwo\r\n\r\nthree', 'one  \ntwo\n\nthree'],
  ['leaves markup as text', '# not *this*', '\\# not \\*this\\*'],
  ['finds underlined headings', 'Tides\n=====\nHigh.\n\nNeaps\n-----', '# Tides\n\nHigh.\n\n## Neaps'],
  [
    'finds numbered divisions',
    'PART I\n\nCHAPTER 2. The Mole\n\n第三章 潮',
    '# PART I\n\n## CHAPTER 2. The Mole\n\n## 第三章 潮',
  ],
  ['leaves a sentence about a chapter alone', 'Chapter 2 is short.', 'Chapter 2 is short.'],
  [
    'nests lists',
    'Pack:\n  - rope\n    - long\n  - oil,\n    two cans',
    'Pack:\n\n- rope\n  - long\n- oil,  \n  two cans',
  ],
  ['keeps the numbers of a list', '3. a\n4. b', '3. a\n4. b'],
  ['never renumbers', '1. a\n5. b', '1\\. a  \n5\\. b'],
  ['keeps indentation', 'server:\n  port: 80\n\nlog:\n  to: file', fenced('server:\n  port: 80\n\nlog:\n  to: file')],
  ['keeps columns', 'Port     High\nBrest    7.2', fenced('Port     High\nBrest    7.2')],
  [
    'keeps a log',
    '2024-01-02 10:00:00 up\n2024-01-02 10:00:05 down',
    fenced('2024-01-02 10:00:00 up\n2024-01-02 10:00:05 down'),
  ],
  ['reads a first-line indent as prose', '    It was late\nand dark.', 'It was late  \nand dark.'],
  ['drops terminal colours', '\x1b[32mpassed\x1b[0m', 'passed'],
];
for (const [name, text, expected] of cases) {
  test(name, async () => assert.is(await markdownOf('a.txt', text), `${expected}\n`));
}

const sources = [
  ['tide.py', 'def f():\n\n    pass', 'python'],
  ['Makefile', 'all:\n\tcc a.c', 'makefile'],
  ['APP.YML', 'a: 1', 'yaml'],
  ['server.log.1', 'started', 'log'],
  ['deploy', '#!/usr/bin/env bash\nls', 'bash'],
];
for (const [name, text, lang] of sources) {
  test(`fences ${name} as ${lang}`, async () => assert.is(await markdownOf(name, text), `${fenced(text, lang)}\n`));
}

test('a long log is several blocks and one fence', async () => {
  const log = Array.from({ length: 9000 }, (_, i) => (i % 3 === 2 ? '' : `  line ${i}`))
    .join('\n')
    .trimEnd();
  assert.ok((await blocksOf('a.log', log)).length > 3);
  assert.is(await markdownOf('a.log', log), `${fenced(log, 'log')}\n`);
});

test('an endless line is cut between sentences', async () => {
  const paragraphs = (await markdownOf('a.txt', 'The tide turns. '.repeat(4000))).trim().split('\n\n');
  assert.ok(paragraphs.length > 2);
  assert.is(paragraphs.join(' '), 'The tide turns. '.repeat(4000).trim());
});

test('a long list keeps counting', async () => {
  const lists = await blocksOf('a.txt', '- item\n'.repeat(2500));
  assert.equal(
    lists.map(({ items }) => items.length),
    [1000, 1000, 500],
  );
});

const SENTENCE = 'Le café près du môle était fermé à cause de la marée, déjà très haute.';
const encodings = [
  ['UTF-16 with no mark', Buffer.from(SENTENCE, 'utf16le').swap16(), ['guessed_encoding']],
  ['UTF-16 with a byte order mark', Buffer.from(`\ufeff${SENTENCE}`, 'utf16le'), []],
  ['Latin-1', Buffer.from(SENTENCE, 'latin1'), ['guessed_encoding']],
];
for (const [name, bytes, codes] of encodings) {
  test(`reads ${name}`, async () => {
    const { markdown, diagnostics } = await convert('a.txt', bytes);
    assert.is(markdown, `${SENTENCE}\n`);
    assert.equal(
      diagnostics.map(({ code }) => code),
      codes,
    );
  });
}

test('takes the encoding that the user names', async () => {
  assert.is(await markdownOf('a.txt', [0x8c, 0xae, 0xe0, 0xa5], { encoding: 'ibm866' }), 'Море\n');
});

test('warns of bytes that the encoding does not have', async () => {
  const { diagnostics } = await convert('a.txt', Buffer.from(SENTENCE, 'latin1'), { encoding: 'utf-8' });
  assert.is(diagnostics[0].code, 'bad_encoding');
});

test('any layout keeps every word in order', async () => {
  for (let seed = 0; seed < 150; seed++) {
    const random = seeded(seed);
    const line = (i) =>
      random.pick(['', '', '  ', '\t', '- ', '  * ', '1. ', '2) ']) +
      `w${i}` +
      random.pick(['', '    x', '\n', '\n===']);
    const text = random.list(1, 12, line).join('\n');
    assert.equal((await markdownOf('a.txt', text)).match(/w\d+/g), text.match(/w\d+/g), text);
  }
});

test.run();
