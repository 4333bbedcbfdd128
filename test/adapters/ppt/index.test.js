import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { open } from '#lib/adapters/ppt/index.js';
import { join, record, shapeProperties, u16, u32, u8, wide } from '../../support/binary.js';
import { makeCompound } from '../../support/compound.js';
import { blocksOf, convert, failure, markdownOf } from '../../support/convert.js';

const [TITLE, BODY, OTHER] = [0, 1, 4];
const MASTER_ID = 0x80000000;

const text = (kind, characters, ...more) => [
  record(0xf9f, 0, u32(kind)),
  record(0xfa8, 0, Buffer.from(characters, 'latin1')),
  more,
];
const shape = (top, ...records) =>
  record(0xf004, 0, record(0xf00a, 1, u32(1, 0)), record(0xf010, 0, u16(top, 0, 900, top + 90)), records);
const box = (top, content, ...more) => shape(top, record(0xf00d, 0, content), more);
const fromOutline = (top, index) => box(top, record(0xf9e, 0, u32(index)));
const clientData = (...records) => record(0xf011, 0, records);
const string = (instance, value) => record(0xfba, instance, wide(value));
const click = (id) => record(0xff2, 0, record(0xff3, 0, u32(0, id, 4, 0)));
const link = (id, target) => record(0xfd7, 0, record(0xfd3, 0, u32(id)), string(1, target));

const slide = (...shapes) =>
  record(
    0x3ee,
    0,
    record(0x3ef, 0, u32(0, 0, 0, MASTER_ID, 0, 0)),
    record(0x40c, 0, record(0xf002, 0, record(0xf003, 0, shape(0), shapes))),
  );

/** Body text has bullets, from the master. `resaved` replaces the first slide in a later save. */
function makePpt(slides, { outline = [], more, resaved, token = 0xe391c05f, streams } = {}) {
  const entry = (persistentId, id) => record(0x3f3, 0, u32(persistentId, 0, 0, id, 0));
  const master = record(0x3f8, 0, record(0xfa3, BODY, u16(1), u32(1), u16(1), u32(0)));
  const slideList = record(
    0xff0,
    0,
    slides.map((_, i) => [entry(3 + i, 256 + i), outline[i]]),
  );
  const document = record(0x3e8, 0, more, record(0xff0, 1, entry(2, MASTER_ID)), slideList);
  let [main, editAt] = [join(), 0];
  const save = (firstId, objects) => {
    const offsets = objects.map((object) => u32((main = join(main, object)).length - object.length));
    const directory = record(0x1772, 0, u32(firstId | (objects.length << 20)), offsets);
    const edit = record(0xff5, 0, u32(0, 0, editAt, main.length, 1, 0, 0));
    [editAt, main] = [main.length + directory.length, join(main, directory, edit)];
  };
  save(1, [document, master, ...slides]);
  if (resaved) save(3, [resaved]);
  return makeCompound({
    'PowerPoint Document': main,
    'Current User': record(0xff6, 0, u32(20, token, editAt)),
    ...streams,
  });
}

const titled = (title, ...shapes) => slide(box(0, text(TITLE, title)), ...shapes);
/** Paragraphs as `[length, level]`, with no formatting of their own. */
const levels = (...runs) =>
  record(
    0xfa1,
    0,
    runs.map(([length, level]) => [u32(length), u16(level), u32(0)]),
  );
const numbering = record(0xfac, 0, u32(0x3000000), u16(1, 7, 4), u32(0, 0));
const outlineNumbering = record(
  0x7d0,
  0,
  record(
    0x1388,
    0,
    record(
      0x138a,
      0,
      string(0, '___PPT9'),
      record(0x138b, 0, record(0xfae, 0, record(0xfaf, 1, u32(256, BODY)), numbering)),
    ),
  ),
);
const OUTLINE = [[text(TITLE, 'Plan'), text(BODY, 'a\rb\rc', levels([2, 0], [2, 1], [2, 0]))]];
const OUTLINED = [slide(fromOutline(0, 0), fromOutline(200, 1))];

// oxfmt-ignore
const cases = [
  ['text in the outline goes to its shapes, with bullets from the master', makePpt(OUTLINED, { outline: OUTLINE }), '## Plan\n\n- a\n  - b\n- c'],
  ['text in the outline has its numbers', makePpt(OUTLINED, { outline: OUTLINE, more: outlineNumbering }), '## Plan\n\n- IV. a\n  - IV. b\n- V. c'],
  ['the latest save wins', makePpt([titled('Old')], { resaved: titled('New') }), '## New'],
  ['a title of several lines is one', makePpt([titled('a\vb\rc')]), '## a b c'],
  ['shapes are read from the top', makePpt([titled('T', box(500, text(OTHER, 'low')), box(200, text(OTHER, 'high')))]), '## T\n\nhigh\n\nlow'],
  ['a hidden shape is left out', makePpt([titled('T', box(200, text(OTHER, 'x'), shapeProperties({ 0x3bf: 0x20002 })))]), '## T'],
  ['a linked picture keeps its address', makePpt([titled('T', shape(200, shapeProperties({ 0x105: 'map.png', 0x381: 'Map' })))]), '## T\n\n![Map](map.png)'],
  ['WordArt shows its text', makePpt([titled('T', shape(200, shapeProperties({ 0xc0: 'Art' })))]), '## T\n\nArt'],
  ['a slide number shows in text and not alone', makePpt([titled('T', box(200, text(OTHER, 'No. *', record(0xfd8, 0, u32(4)))), box(400, text(OTHER, '*', record(0xfd8, 0, u32(0)))))]), '## T\n\nNo. 1'],
  ['a footer shows where it first appears', makePpt(['A', 'B'].map((title) => titled(title, box(500, text(OTHER, 'Draft'), clientData(record(0x420, 0, u8(9))))))), '## A\n\n**Page footer:** Draft\n\n## B'],
  ['a shape may be a link', makePpt([titled('T', box(200, text(OTHER, 'go'), clientData(click(5))))], { more: record(0x409, 0, link(5, 'https://example.org')) }), '## T\n\n[go](https://example.org)'],
];

for (const [name, bytes, expected] of cases) {
  test(name, async () => assert.is(await markdownOf('a.ppt', bytes), `${expected}\n`));
}

test('slides are parts, with their titles as the outline', async () => {
  const bytes = makePpt([titled('A'), record(1, 0), titled('C')]);
  assert.equal(open({ bytes }).outline(), [
    { title: 'A', level: 2, part: 0 },
    { title: 'C', level: 2, part: 2 },
  ]);
  const [block] = await blocksOf('a.ppt', bytes, { pages: '3' });
  assert.is(block.provenance.slide_no, 3);
  assert.match((await convert('a.ppt', bytes)).diagnostics[0].message, 'slide 2 is missing');
});

test('a missing picture and an unknown object are reported', async () => {
  const object = shape(200, shapeProperties({ 0x104: 3 }), clientData(record(0xbc1, 0, u32(9))));
  const { diagnostics } = await convert('a.ppt', makePpt([titled('T', object)]));
  assert.equal(diagnostics.map(({ code }) => code).sort(), ['embedded_object', 'missing_picture']);
});

const refusals = [
  ['an encrypted file', makePpt([], { token: 0xf3d1c4df }), /encrypted/],
  ['a PowerPoint 95 file', makePpt([], { streams: { Header: u8(1) } }), /PowerPoint 95 or older/],
  ['a missing stream', makeCompound({ 'PowerPoint Document': u8(1) }), /streams is missing/],
  [
    'a save that is not there',
    makePpt([], { streams: { 'Current User': record(0xff6, 0, u32(20, 0, 4)) } }),
    /save is missing/,
  ],
  ['a record that is cut short', makePpt([], { more: record(0xff0, 2, record(0x3f3, 0)) }), /cut short/],
];

for (const [name, bytes, message] of refusals) {
  test(`refuses ${name}`, async () => assert.match((await failure(convert('a.ppt', bytes))).message, message));
}

test.run();
