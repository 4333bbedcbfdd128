import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { columnIndex, columnName, formatRange, parseRange } from '#lib/document/range.js';

const ranges = [
  ['reads two corners', 'B2:D50', [1, 1, 49, 3]],
  ['reads one cell', 'AA10', [9, 26, 9, 26]],
  ['reads whole columns', 'A:C', [0, 0, Infinity, 2]],
  ['reads whole rows', '5:20', [4, 0, 19, Infinity]],
  ['reads an open bottom', 'A2:C', [1, 0, Infinity, 2]],
  ['takes any case, dollars and spaces', ' $b$2 : d3', [1, 1, 2, 3]],
  ['orders the corners', 'D3:B2', [1, 1, 2, 3]],
];

for (const [name, text, [top, left, bottom, right]] of ranges) {
  test(name, () => assert.equal(parseRange(text), { top, left, bottom, right }));
}

test('refuses what is not a range', () => {
  for (const text of ['', 'A', '5', 'A0', 'A1:', 'A1:B2:C3', '1A', 'A1-B2']) {
    assert.is(parseRange(text), undefined, text);
  }
});

test('names columns and reads them back', () => {
  assert.equal([0, 25, 26, 701, 702, 16383].map(columnName), ['A', 'Z', 'AA', 'ZZ', 'AAA', 'XFD']);
  for (let column = 0; column < 20_000; column += 7) assert.is(columnIndex(`${columnName(column)}12`), column);
});

test('writes one cell without a colon', () => {
  assert.equal(['C3', 'A1:B9'].map(parseRange).map(formatRange), ['C3', 'A1:B9']);
});

test.run();
