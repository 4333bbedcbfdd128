import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { makeCompound } from '../../support/compound.js';
import { convert, failure, markdownOf } from '../../support/convert.js';
import { outlineOf, packed } from '../../support/workbook.js';

const record = (type, ...fields) => packed([2, type], [2, packed(...fields).length], ...fields);
const begin = (kind, version = 0x600) => record(0x809, [2, version], [2, kind]);
const END = record(0x0a);
const wide = (text) => Buffer.from(text, 'utf16le');
const string = (text) => packed([2, text.length], [1, 1], wide(text));
const at = (column, style = 0) => packed([2, 0], [2, column], [2, style]);
const label = (text) => record(0x204, at(0), string(text));
const special = (kind, value) => record(0x06, at(0), [2, kind], [4, value], [2, 0xffff], [8, 0]);

/** A workbook of one sheet, named S. */
function makeXls(sheet, { globals = [], version = 0x600, kind = 0x10 } = {}) {
  const name = version === 0x600 ? packed([1, 1], [1, 0], 'S') : packed([1, 1], 'S');
  const head = (offset) => packed(begin(5, version), ...globals, record(0x85, [4, offset], [2, 0], name), END);
  return makeCompound({ Workbook: packed(head(head(0).length), begin(kind, version), ...sheet, END) });
}

const FLAG = { moniker: 1, location: 8, label: 0x10 };
const counted = (text) => packed([4, text.length + 1], wide(`${text}\0`));
const link = (flags, ...fields) => record(0x1b8, [8, 0], [20, 0], [4, flags], ...fields);
const DATE_1904 = [record(0x22, [2, 1]), record(0xe0, [2, 0], [2, 14])];
const SPLIT_STRING = [
  record(0xfc, [8, 0], [2, 1], [1, 4], [4, 3], 'x', 'pho', [2, 4], [1, 0], 'ab'),
  record(0x3c, [1, 1], wide('вг')),
];

const cases = [
  [
    'unpacks integers, hundredths and short doubles',
    [record(0xbd, [4, 0], [2, 0], [4, 0xfffffff6], [2, 0], [4, 1234 * 4 + 3], [2, 0], [4, 0x3ff80000], [2, 2])],
    '| -3 | 12.34 | 1.5 |',
  ],
  ['counts days from 1904', [record(0x203, at(0), [1])], '1904-01-02', { globals: DATE_1904 }],
  [
    'reads a string that changes width where it is split',
    [record(0xfd, at(0), [4, 1])],
    'abвг',
    { globals: SPLIT_STRING },
  ],
  ['shows an error', [record(0x205, at(0), [1, 0x2a], [1, 1])], '#N/A'],
  ["shows a formula's boolean", [special(1, 1)], 'TRUE'],
  [
    "finds a formula's text after a shared formula",
    [special(0, 0), record(0x4bc, [8, 0]), record(0x207, string('sum'))],
    'sum',
  ],
  ['orders cells', [record(0x203, at(1), [2]), label('a')], '| a | 2 |'],
  ["passes over a chart's own cells", [label('a'), begin(0x20), record(0x203, at(1), [2]), END], 'a'],
  [
    'links to a file',
    [
      label('a'),
      link(
        FLAG.moniker | FLAG.location | FLAG.label,
        counted('a'),
        [4, 0x303],
        [12, 0],
        [2, 1],
        [4, 2],
        'x\0',
        [24, 0],
        [4, 1],
        [4, 14],
        [2, 3],
        wide('d\\x.pdf'),
        counted('p2'),
      ),
    ],
    '[a](../d/x.pdf#p2)',
  ],
  ['leaves a link within the workbook as text', [label('a'), link(FLAG.location, counted('S!A2'))], 'a'],
  [
    "reads Excel 95's code page",
    [record(0x204, at(0), [2, 2], [2, 0xe0e4])],
    'да',
    { version: 0x500, globals: [record(0x42, [2, 1251])] },
  ],
  [
    "joins the pieces of Excel 95's note",
    [record(0x1c, [4, 0], [2, 4], 'ab'), record(0x1c, [4, 0xffff], [2, 2], 'cd')],
    '> **Comment:** (A1) abcd',
    { version: 0x500 },
  ],
];

for (const [name, sheet, expected, options] of cases) {
  test(name, async () =>
    assert.equal(outlineOf(await markdownOf('a.xls', makeXls(sheet, options))), ['# S', expected]),
  );
}

const reports = [
  ['a hidden column', makeXls([record(0x7d, [8, 0], [2, 1]), label('a')]), 'hidden_cells'],
  ['a chart sheet', makeXls([], { kind: 0x20 }), 'chart'],
  ['a picture that it cannot find', makeXls([record(0x5d, [4, 0], [2, 8], [2, 1])]), 'embedded_object'],
];

for (const [name, file, code] of reports) {
  test(`reports ${name}`, async () =>
    assert.equal(
      (await convert('a.xls', file)).diagnostics.map((found) => found.code),
      [code],
    ));
}

const failures = [
  ['an encrypted workbook', makeXls([], { globals: [record(0x2f, [2, 1])] }), 'is encrypted'],
  ['a stream that is cut short', makeCompound({ Workbook: begin(5) }), 'cut short'],
  ['a string that is not in the table', makeXls([record(0xfd, at(0), [4, 9])]), 'string table'],
];

for (const [name, file, words] of failures) {
  test(`names the cause for ${name}`, async () =>
    assert.match((await failure(markdownOf('a.xls', file))).message, words));
}

test.run();
