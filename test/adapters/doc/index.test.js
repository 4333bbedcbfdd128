import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { open } from '#lib/adapters/doc/index.js';
import { openCompound } from '#lib/adapters/shared/compound.js';
import { join, record, shapeProperties, u16, u32, u8, wide } from '../../support/binary.js';
import { makeCompound } from '../../support/compound.js';
import { convert, failure, fixture, markdownOf } from '../../support/convert.js';
import { makeDoc } from '../../support/doc.js';

const set = (code, value = 1) => join(u16(code), u8(value));
const [BOLD, DELETED, HIDDEN, IN_TABLE] = [0x0835, 0x0800, 0x083c, 0x2416].map((code) => set(code));
const dataAt = (offset) => join(u16(0x6a03), u32(offset));
const dataEntry = (...content) => join(u32(68 + join(content).length), u16(68), Buffer.alloc(62), content);
const counted = (text) => [u16(text.length), wide(text)];

const ROW_END = join(IN_TABLE, set(0x2417), u16(0xd608, 8), u8(2), u16(0, 1000, 2000));
const row = (a, b, { run, end = ROW_END } = {}) => [
  [`${a}\x07${b}\x07`, run, IN_TABLE],
  ['\x07', run, end],
];

function formField(name, flags, ...rest) {
  const data = dataEntry(u32(-1), u16(flags, 0, 0), counted('name'), u16(0), rest);
  return makeDoc([`\x13 ${name} `, ['\x01', join(dataAt(0), set(0x0806))], '\x15\r'], { streams: { Data: data } });
}

const listLevel = (start, format, text) => [u32(start), u8(format), Buffer.alloc(23), counted(text)];
const override = (count) => [u32(7, 0, 0), u8(count, 0, 0, 0)];
const LISTS = {
  73: join(u16(1), u32(7), Buffer.alloc(22), u8(1, 0), listLevel(1, 0, '\0.')),
  74: join(u32(3), [0, 1, 1].map(override), u32(0), u32(0, 8, 0x10), u32(0, 0, 0x30), listLevel(3, 3, '(\0)')),
};
const item = (text, list) => [`${text}\r`, undefined, u16(0x460b, list)];

// oxfmt-ignore
const cases = [
  ['a built-in style is known in any language', makeDoc([['Kapitel\r', undefined, undefined, 1]], { styles: [{ name: 'Standard' }, { name: 'Rubrik 2', id: 2 }] }), '## Kapitel'],
  ['a style that is based on itself ends', makeDoc(['a\r'], { styles: [{ name: 'Loop', parent: 0 }] }), 'a'],
  ['a toggle reverses its style', makeDoc(['a ', ['b', set(0x0835, 0x81)], '\r'], { styles: [{ name: 'Loud', character: BOLD }] }), '**a** b'],
  ["a quick save's change applies", makeDoc(['a\r'], { change: (1 << 8) | (0x56 << 1) }), '*a*'],
  ['hidden and deleted text is left out, and a deleted mark joins paragraphs', makeDoc(['a', ['b', HIDDEN], ['c\r', DELETED], 'd\r']), 'ad'],
  ['breaks and hyphens', makeDoc(['a\x1eb\x1fc\x0bd\x0ce\r']), 'a‑bc  \nd\n\ne'],
  ['a symbol shows its sign', makeDoc([['(', u16(0x6a09, 1, 0xf061)], '\r'], { fonts: ['Arial', 'Symbol'] }), 'α'],
  ['tab settings of any length are passed over', makeDoc([['a\r', undefined, join(u16(0xc615), u8(255, 1), u16(1, 1), u8(1), u16(1), u8(0), set(0x2640, 1))]]), '## a'],
  ['a link goes on over paragraphs', makeDoc(['\x13HYPERLINK "https://example.org"\x14a\rb\x15\r']), '[a](https://example.org)\n\n[b](https://example.org)'],
  ['a field that never ends loses nothing', makeDoc(['a\r\x13b\r']), 'a\n\nb'],
  ['a checkbox shows its state', formField('FORMCHECKBOX', 1 | (25 << 2), u16(1)), '☒'],
  ['a drop-down list shows its choice', formField('FORMDROPDOWN', 2 | (1 << 2), u16(0), Buffer.alloc(20), u16(-1, 2, 0), counted('a'), counted('b')), 'b'],
  ['overrides restart a list or change its format', makeDoc([item('a', 1), 'b\r', item('c', 2), 'd\r', item('e', 3)], { tables: LISTS }), '1. a\n\nb\n\n8. c\n\nd\n\n- (C) e'],
  ['a deleted row is left out', makeDoc([...row('a', 'b'), ...row('x', 'y', { run: DELETED }), ...row('c', 'd'), '\r']), '| a | b |\n| --- | --- |\n| c | d |'],
  ['a long row definition is in the data stream', makeDoc([...row('a', 'b'), ...row('c', 'd', { end: join(u16(0x6646), u32(0)) }), '\r'], { streams: { Data: join(u16(ROW_END.length), ROW_END) } }), '| a | b |\n| --- | --- |\n| c | d |'],
];

for (const [name, bytes, expected] of cases) {
  test(name, async () => assert.is(await markdownOf('a.doc', bytes), `${expected}\n`));
}

test('a picture has its description, and a metafile is unpacked', async () => {
  const shape = record(0xf004, 0, record(0xf00a, 75, u32(1, 0)), shapeProperties({ 0x381: 'A map' }));
  const picture = record(0xf01a, 0x3d4, Buffer.alloc(16 + 34), deflateSync('strokes'));
  const bytes = makeDoc([['\x01', dataAt(0)], '\r'], { streams: { Data: dataEntry(shape, picture) } });
  assert.is(await markdownOf('a.doc', bytes), '![A map](moonbitmark-asset://image-0.emf)\n');
  assert.is(open({ bytes }).asset('image-0.emf').bytes.toString(), 'strokes');
});

test('an embedded workbook reads as it does on its own', async () => {
  const workbook = openCompound(readFileSync(fixture('documents/sample.xls'))).get('Workbook');
  const content = ['\x13 EMBED Excel.Sheet.8 ', ['\x14', dataAt(12)], '\x15\r'];
  const markdown = await markdownOf('a.doc', makeDoc(content, { streams: { 'ObjectPool/_12/Workbook': workbook } }));
  const rowsOf = (text) => text.match(/\|.*/g);
  assert.match(markdown, /^> \*\*Embedded workbook:/);
  assert.equal(rowsOf(markdown), rowsOf(await markdownOf('documents/sample.xls')));
});

test('an object of another program is reported by its name', async () => {
  const { diagnostics } = await convert('a.doc', makeDoc(['a\x13 EMBED Visio.Drawing.11 \x14\x15\r']));
  assert.match(diagnostics[0].message, 'Visio.Drawing.11');
});

const refusals = [
  ['an encrypted file', makeDoc(['a\r'], { flags: 0x100 }), /encrypted/],
  ['a Word 95 file', makeDoc(['a\r'], { version: 104 }), /Word 95 or older/],
  ['a missing table stream', makeDoc(['a\r'], { flags: 0x200 }), /table stream is missing/],
  ['a missing header', makeCompound({ WordDocument: u8(1) }), /no header/],
  [
    'text outside the file',
    makeDoc(['a\r'], { tables: { 33: join(u8(2), u32(16, 0, 2), u16(0), u32(1e6), u16(0)) } }),
    /outside the file/,
  ],
  ['a table that is cut short', makeDoc(['a\r'], { tables: { 1: u8(1) } }), /cut short/],
];

for (const [name, bytes, message] of refusals) {
  test(`refuses ${name}`, async () => assert.match((await failure(convert('a.doc', bytes))).message, message));
}

test('refuses a Word 2 file', () => assert.throws(() => open({ bytes: u8(0xdb, 0xa5, 0x2d, 0) }), /Word 95 or older/));

test.run();
