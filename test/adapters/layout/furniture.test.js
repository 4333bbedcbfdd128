import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { layOut, line, markdownOf, page, PROSE, prose, rule, turned } from '../../support/typeset.js';

const small = { size: 8 };
const ORDINALS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
/** Pages of prose, each with what `extra` makes of its number. */
const book = (count, extra) =>
  layOut(Array.from({ length: count }, (_, i) => page(extra(i + 1), prose(200), prose(260))));
const droppedFrom = (layouts) => layouts.map(({ dropped }) => dropped.map(({ text }) => text).join('|'));
const stamp = (text) => turned(line(text, 30, { x: 300 }), 270);

const cases = [
  [
    'removes headers that alternate',
    4,
    (n) => line(n % 2 ? 'Rivers' : 'Survey Team', 40),
    ['Rivers', 'Survey Team', 'Rivers', 'Survey Team'],
  ],
  ['keeps exercises that come one to a page', 4, (n) => line(`Exercise ${n}`, 60, { font: 'bold' }), ['', '', '', '']],
  [
    'keeps notes that come one to a page',
    4,
    (n) => line(`${n} See the report of ${ORDINALS[n]} May.`, 740, small),
    ['', '', '', ''],
  ],
  [
    'keeps a line that two pages share by chance',
    4,
    (n) => line(n % 3 === 1 ? 'Description' : `On ${ORDINALS[n]}`, 82),
    ['', '', '', ''],
  ],
  [
    'keeps the heads of columns once',
    2,
    () => ['Day', 'Site', 'Level', 'Flow'].map((head, i) => line(head, 60, { x: 72 + 100 * i })),
    ['', 'Day Site Level Flow'],
  ],
  ['removes a repeated header', 3, () => line('River survey', 40, small), Array(3).fill('River survey')],
  ['removes a footer that counts pages', 2, (n) => line(`Page ${n} of 2`, 770), ['Page 1 of 2', 'Page 2 of 2']],
  ['removes a lone page number', 1, () => line('- 17 -', 770, { x: 290 }), ['- 17 -']],
  [
    'removes changing titles beside the page number',
    3,
    (n) => [line(`On ${ORDINALS[n]}`, 40), line(`${n + 40}`, 40, { x: 500 })],
    ['On two 41', 'On three 42', 'On four 43'],
  ],
  [
    'removes the header of a chapter that was not sampled',
    12,
    (n) => line(n > 10 ? 'Lakes' : 'Rivers', 40, small),
    [...Array(10).fill('Rivers'), 'Lakes', 'Lakes'],
  ],
  ['keeps a header that nothing repeats', 1, () => line('River survey', 40, small), ['']],
  ['keeps a repeated title', 3, () => line('Results', 60, { size: 20 }), ['', '', '']],
  ['keeps a repeated field once', 2, () => line('Invoice no: 1042', 40), ['', 'Invoice no: 1042']],
  [
    'keeps lines that differ in more than a page number',
    3,
    (n) => line(`Carried forward ${n * 137}`, 770),
    ['', '', ''],
  ],
  ['keeps a repeated line that runs into the text', 3, () => line('Dear reader, as ever', 188), ['', '', '']],
  [
    'keeps a number that is not that of its page',
    4,
    (n) => line(n === 4 ? '75' : `${n}`, n === 4 ? 740 : 770),
    ['1', '2', '3', ''],
  ],
  ['keeps a turned stamp once', 2, () => stamp('Preprint under review'), ['', 'Preprint under review']],
  ['removes a download stamp', 1, () => stamp('Fetched from www.example.org'), ['Fetched from www.example.org']],
];

for (const [name, count, extra, expected] of cases) {
  test(name, () => assert.equal(droppedFrom(book(count, extra)), expected));
}

test('says which pages show a line to be running', () => {
  const layouts = book(3, () => line('River survey', 40, small));
  assert.is(layouts[1].dropped[0].reason, 'Header: repeated in the same place on page 1, 3');
  assert.is(markdownOf(layouts[1]), `${PROSE}\n\n${PROSE}`);
});

test('marks what only looks like a header, and takes it for no heading', () => {
  const [{ blocks }] = book(1, () => line('RIVER SURVEY', 40, { size: 9, font: 'bold' }));
  assert.equal([blocks[0].type, blocks[0].role], ['paragraph', 'FooterLike']);
});

test('keeps a watermark out of the text that it crosses', () => {
  const watermark = line('DRAFT', 240, { x: 200, size: 60, angle: 315 });
  assert.equal(book(2, () => watermark).map(markdownOf), [`${PROSE}\n\n${PROSE}\n\nDRAFT`, `${PROSE}\n\n${PROSE}`]);
});

test("removes a header at the paper's edge though a table starts just under it", () => {
  const row = (n, y) => [line(`Site ${ORDINALS[n + y]}`, 40 + 14 * y), line(`${n * 7 + y}`, 40 + 14 * y, { x: 300 })];
  const table = (n) => [0, 1, 2, 3].map((y) => [row(n, y), rule(70, 340, 28 + 14 * y), rule(70, 340, 84)]);
  const layouts = book(3, (n) => [line('River survey', 24, small), table(n)]);
  assert.equal(droppedFrom(layouts), Array(3).fill('River survey'));
});

test.run();
