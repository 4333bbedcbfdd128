import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ListCounter } from '#lib/adapters/shared/numbering.js';
import { formatNumber } from '#lib/adapters/shared/numerals.js';

// oxfmt-ignore
const formats = {
  lowerRoman: { 4: 'iv', 9: 'ix', 1994: 'mcmxciv', 3999: 'mmmcmxcix', 4000: '4000', 0: '0' },
  upperLetter: { 1: 'A', 26: 'Z', 27: 'AA', 28: 'BB', 2000000000: '2000000000' },
  decimalZero: { 7: '07', 12: '12' },
  ordinal: { 1: '1st', 12: '12th', 22: '22nd', 113: '113th' },
  cardinalText: { 21: 'Twenty-one', 1100: 'One thousand one hundred' },
  ordinalText: { 3: 'Third', 20: 'Twentieth', 104: 'One hundred fourth' },
  chineseCounting: { 10: '十', 12: '十二', 20: '二十', 101: '一百零一', 110: '一百一十' },
  japaneseCounting: { 101: '百一', 2010: '二千十' },
  ideographDigital: { 10: '一〇' },
  decimalEnclosedCircle: { 20: '⑳', 21: '21' },
  chicago: { 2: '†', 5: '**' },
  hex: { 255: 'FF' },
  none: { 1: '' },
  unheardOf: { 3: '3' },
};

for (const [format, expected] of Object.entries(formats)) {
  test(`writes ${format}`, () => {
    for (const [count, text] of Object.entries(expected)) assert.is(formatNumber(Number(count), format), text);
  });
}

const levels = (third = {}) => [
  { format: 'upperRoman', template: '%1.', start: 1 },
  { format: 'lowerLetter', template: '%1.%2', start: 1 },
  { format: 'decimal', template: '%1.%2.%3', start: 5, ...third },
];

// oxfmt-ignore
const counts = [
  ['restarts inner levels at their own start', levels(), [0, 1, 2, 2, 1, 2], ['I.', 'I.a', 'I.a.5', 'I.a.6', 'I.b', 'I.b.5']],
  ['counts a level that is skipped', levels(), [2, 1, 0], ['I.a.5', 'I.b', 'II.']],
  ['runs on past a level that does not restart it', levels({ restartedBy: 1 }), [2, 1, 2, 0, 2], ['I.a.5', 'I.b', 'I.b.6', 'II.', 'II.a.5']],
  ['writes a legal number in digits', levels({ legal: true }), [2], ['1.1.5']],
  ['gives a bullet no number', levels({ format: 'bullet' }), [2, 3], [undefined, undefined]],
];

for (const [name, definition, sequence, expected] of counts) {
  test(name, () => {
    const counter = new ListCounter();
    assert.equal(
      sequence.map((level) => counter.next(definition, level)),
      expected,
    );
  });
}

test.run();
