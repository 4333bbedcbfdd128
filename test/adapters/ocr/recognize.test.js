import { sharp } from '../../support/sharp.js';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { convert, markdownOf } from '../../support/convert.js';
import { line, rectangle, text, textLines } from '../../support/pdf.js';
import { seeded } from '../../support/random.js';
import { drawn, LINES, SENTENCE, WRITING } from './support.js';

const read = async (image) => markdownOf('a.png', await image.png().toBuffer());

async function shaded(image) {
  const { data, info } = await image.greyscale().raw().toBuffer({ resolveWithObject: true });
  const dimmed = data.map((value, at) => value * (1 - (0.6 * (at % info.width)) / info.width));
  return sharp(dimmed, { raw: info });
}

const mishaps = [
  ['on its side', (image) => image.rotate(90)],
  ['on its other side', (image) => image.rotate(270)],
  ['upside down', (image) => image.rotate(180)],
  ['askew', (image) => image.rotate(4, { background: 'white' })],
  ['in small type', (image) => image.resize(280)],
  ['white on black', (image) => image.negate()],
  ['on grey paper', (image) => image.linear(0.7, 0)],
  [
    'pale, on a dark desk',
    (image) => image.linear(0.4, 153).extend({ top: 300, bottom: 300, left: 200, right: 200, background: '#222' }),
  ],
  ['half in shadow', shaded],
];

for (const [name, spoil] of mishaps) {
  test(`reads a picture that is ${String(name)}`, async () =>
    assert.is(await read(await spoil(sharp(await drawn(WRITING)))), SENTENCE));
}

test('picks Chinese by itself, and writes it without spaces', async () => {
  assert.match(await markdownOf('scans/chinese.png'), /每天中午从北码头出发，傍晚涨潮以前回到港口。/);
});

test('recovers a ruled table with a dark header and lone digits', async () => {
  const rows = [
    ['Pier', 'Berths', 'Free'],
    ['North', '40', '2'],
    ['South', '25', '6'],
    ['Floating', '12', '5'],
  ];
  const cells = rows.map((row, y) => [y ? '0 g' : '1 g', row.map((cell, x) => text(cell, 26 + 70 * x, 35 + 22 * y))]);
  const grid = [0, 1, 2, 3, 4].map((i) => [
    line(20, 20 + 22 * i, 230, 20 + 22 * i),
    i < 4 ? line(20 + 70 * i, 20, 20 + 70 * i, 108) : '',
  ]);
  const markdown = await markdownOf('a.png', await drawn([rectangle(20, 20, 210, 22, 0.2), grid, cells]));
  assert.is(
    markdown,
    '| Pier | Berths | Free |\n| --- | --- | --- |\n| North | 40 | 2 |\n| South | 25 | 6 |\n| Floating | 12 | 5 |\n',
  );
});

test('finds tables in pale shading, and not in the paper between them', async () => {
  const cell = (value, x, y) => [rectangle(20 + 101 * x, y, 100, 16, 0.92), text(value, 26 + 101 * x, y + 12)];
  const rows = [
    ['Pier', 'Berths'],
    ['North', '40'],
    ['South', '25'],
  ];
  const cells = rows.map((row, y) => row.map((value, x) => cell(value, x, 10 + 17 * y)));
  const markdown = await markdownOf('a.png', await drawn([cells, text(LINES[0], 20, 100)]));
  assert.match(markdown, `| North | 40 |\n| South | 25 |\n\n${LINES[0]}`);
});

test('reads pale type beside black type', async () => {
  const content = [text(LINES[0], 20, 40, { size: 12, font: 'bold' }), '0.68 g', text(LINES[1], 20, 90, { size: 12 })];
  assert.match(await markdownOf('a.png', await drawn(content)), LINES[1]);
});

test('finds a heading and bullets', async () => {
  const bullets = textLines(['•  Paint the harbour light', '•  Dredge the inner channel'], 20, 95, { pitch: 14 });
  const markdown = await markdownOf(
    'a.png',
    await drawn([text('Sailings', 20, 32, { size: 18, font: 'bold' }), textLines(LINES, 20, 58), bullets]),
  );
  assert.is(markdown, `# Sailings\n\n${SENTENCE}\n- Paint the harbour light\n- Dredge the inner channel\n`);
});

test('makes no words of a picture without any', async () => {
  const random = seeded(3);
  const noise = Uint8Array.from({ length: 40 * 30 }, () => random.int(0, 255));
  const blotches = sharp(noise, { raw: { width: 40, height: 30, channels: 1 } }).resize(600);
  const blank = sharp({ create: { width: 50, height: 50, channels: 3, background: 'white' } });
  for (const image of [blotches, blank]) {
    const { markdown, diagnostics } = await convert('a.png', await image.png().toBuffer());
    assert.is(markdown.trim(), '');
    assert.ok(diagnostics.some(({ code }) => code === 'no_text'));
  }
});

test.run();
