import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { formatPages, parsePages } from '#lib/engine/pages.js';
import { pathAt } from '#lib/engine/sections.js';
import { makePdf, text, textLines } from '../support/pdf.js';
import { ledger, manualPdf } from '../support/long-documents.js';
import { convert, failure, markdownOf, readingOf } from '../support/convert.js';

const GUIDE =
  '# 1 Boats\n\na\n\n## 1.1 Café rules\n\nb\n\n### Notes\n\nc\n\n## 1.2 Fees and dues\n\nd\n\n### Notes\n\ne\n\n# 2 Gates\n\nf\n';
const bodyOf = async (section) => (await markdownOf('a.md', GUIDE, { section })).match(/^[a-f]$/gm).join('');

const sections = [
  ['its text, with its subsections', '1 Boats', 'abcde'],
  ['its text without number, case or accent', 'cafe RULES', 'bc'],
  ['its number', '1.2', 'de'],
  ['a part of its text', 'dues', 'de'],
  ['its id', 'b1-9', 'e'],
  ['the last heading', 'Gates', 'f'],
];
for (const [name, section, expected] of sections) {
  test(`selects a section by ${name}`, async () => assert.is(await bodyOf(section), expected));
}

for (const section of ['Chapter 7: Results', '2', '2024 Fees']) {
  test(`${section} does not select a section with another number`, async () => {
    const guide = '# Chapter 1: Results\n\n# 12 things\n\n# 2022 Fees';
    assert.is((await failure(convert('a.md', guide, { section }))).code, 'bad_selection');
  });
}

test('punctuation tells titles apart', async () =>
  assert.is(await markdownOf('a.md', '# C\n\n# C++', { section: 'c++' }), '# C++\n'));

test('the blocks before any heading are selected by the id of the first', async () => {
  assert.is(await markdownOf('a.md', 'a\n\nb\n\n## C', { section: 'b1-1' }), 'a\n\nb\n');
});

test('a section brings its footnotes', async () => {
  const guide = '# A\n\nclaim[^a]\n\n# B\n\nother[^b]\n\n[^a]: mine\n[^b]: theirs';
  assert.is(await markdownOf('a.md', guide, { section: 'A' }), '# A\n\nclaim[^1]\n\n[^1]: mine\n');
});

test('a bookmark on the page before its heading, or with no heading, loses nothing', async () => {
  const body = (words, y) => textLines(Array(6).fill(`${words} and some more words.`), 72, y);
  const pages = [
    [text('Tides', 72, 110, { size: 20 }), body('First', 140)],
    [text('2 Sluices', 72, 110, { size: 20 }), body('Second', 140)],
    [body('Third', 140)],
  ];
  const bookmarks = [
    { title: 'Tides', page: 1 },
    { title: 'Sluices', page: 1 },
    { title: 'Unprinted', page: 3 },
  ];
  const read = (section) => convert('early.pdf', makePdf(pages, { bookmarks }), { section });
  const words = async (section) => [...new Set((await read(section)).markdown.match(/First|Second|Third/g))].join();
  assert.equal(
    [await words('Tides'), await words('Sluices'), await words('Unprinted')],
    ['First', 'Second,Third', 'Third'],
  );
  assert.is((await read('Unprinted')).diagnostics[0].code, 'section_start');
});

test('an ambiguous name gives the first, and the ids of the others', async () => {
  const { markdown, diagnostics } = await convert('a.md', GUIDE, { section: 'notes' });
  assert.is(markdown, '### Notes\n\nc\n');
  assert.match(diagnostics[0].message, '"Notes" (b1-9)');
});

test('a bookmarked section is read without the pages around it', async () => {
  const reading = await readingOf('manual.pdf', manualPdf(), { section: 'sluices' });
  const markdown = await reading.markdown();
  assert.match(markdown, /^# Sluices\n[^#]*barometer[^#]*$/);
  const converted = [...Array(40).keys()].filter((part) => reading.document.cached({ part, run: 0 }));
  assert.is(formatPages(converted.map((part) => part + 1)), '11-21');
});

test('a bookmark that points astray does not become the context of later pages', async () => {
  const titles = ['Tides', 'Sluices', 'Lanterns'];
  const pages = titles.map((title) => [
    text(`${title} in brief`, 72, 110, { size: 20 }),
    textLines(Array(9).fill('Some words.'), 72, 140),
  ]);
  const bookmarks = [...titles.map((title, i) => ({ title, page: i + 1 })), { title: 'Astray', page: 1 }];
  const reading = await readingOf('astray.pdf', makePdf(pages, { bookmarks }), { pages: '3' });
  await reading.markdown();
  const { sections } = await pathAt(reading.document, { part: 2, run: 0, index: 1 });
  assert.equal(
    sections.map(({ title }) => title),
    ['Lanterns'],
  );
});

test('a page reads the same alone as in the whole', async () => {
  const page = await markdownOf('alone.pdf', manualPdf(), { pages: '22' });
  assert.match(page, '| Argand | colza | 14 |');
  assert.match(await markdownOf('whole.pdf', manualPdf()), page);
});

test('pages are read in document order, each once', () => {
  assert.equal(parsePages('9, 3-5,4,8-', 9, 'page'), [2, 3, 4, 7, 8]);
  assert.equal(parsePages('2-99', 3, 'page'), [1, 2]);
  for (const bad of ['0', '5-3', 'a', '1,,2', '10', '-2']) assert.throws(() => parsePages(bad, 9, 'page'), /pages: /);
});

const book = ledger(5);

test('a hidden sheet is left out, named, and read when selected', async () => {
  const { markdown, diagnostics } = await convert('a.xlsx', book);
  assert.not.match(markdown, 'secret');
  assert.match(diagnostics[0].message, '"_Notes"');
  assert.match(await markdownOf('a.xlsx', book, { sheet: '_notes' }), 'secret');
  assert.match(await markdownOf('a.xlsx', book, { section: 's3' }), 'secret');
});

const refusals = [
  [{ sheet: 'Rate' }, /nearest are "Rates"/],
  [{ range: 'A1:B2' }, /Add sheet, one of "Orders", "Rates"/],
  [{ sheet: 'Rates', range: 'top left' }, /Write it as A1:D50/],
  [{ sheet: 'Rates', pages: '1' }, /only one/],
  [{ pages: '4' }, /has 3 sheets/],
];
for (const [selection, hint] of refusals) {
  test(`refuses ${JSON.stringify(selection)}`, async () =>
    assert.match((await failure(convert('a.xlsx', book, selection))).hint, hint));
}

test.run();
