import { readFileSync } from 'node:fs';
import { sharp } from '../../support/sharp.js';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { open } from '#lib/adapters/image/index.js';
import { fitPicture } from '#lib/adapters/image/scale.js';
import { blocksOf, convert, failure, fixture, markdownOf } from '../../support/convert.js';
import { text } from '../../support/pdf.js';
import { drawn, SENTENCE } from '../ocr/support.js';
import { recorder } from '../pdf/support.js';

const PNG = readFileSync(fixture('documents/sample.png'));
const BMP = readFileSync(fixture('scans/text.bmp'));

const files = [
  ['JPEG', () => sharp(PNG).jpeg().toBuffer()],
  ['GIF', () => sharp(PNG).gif().toBuffer()],
  ['WebP', () => sharp(PNG).webp().toBuffer()],
  ['TIFF that holds JPEG', () => sharp(PNG).tiff({ compression: 'jpeg' }).toBuffer()],
  ['PNG of 16 bits', () => sharp(PNG).toColourspace('rgb16').png().toBuffer()],
  ['PNG on a transparent ground', () => sharp(PNG).unflatten().png().toBuffer()],
  ['JPEG that EXIF mirrors', () => sharp(PNG).flop().withMetadata({ orientation: 2 }).jpeg().toBuffer()],
  ['BMP', () => BMP],
];

for (const [name, make] of files) {
  test(`reads a ${String(name)}`, async () => assert.is(await markdownOf('picture', await make()), SENTENCE));
}

async function twoPages() {
  const pages = [await drawn(text('First sailing', 20, 60)), await drawn(text('Second sailing', 20, 60))];
  return sharp(pages, { join: { animated: true } });
}

test('reads every page of a TIFF file, and places text in its pixels', async () => {
  const blocks = await blocksOf('a.tif', await (await twoPages()).tiff({ compression: 'lzw' }).toBuffer());
  assert.equal(
    blocks.map(({ inlines, provenance }) => [inlines[0].text, provenance.page_no]),
    [
      ['First sailing', 1],
      ['Second sailing', 2],
    ],
  );
  assert.ok(Math.abs(blocks[0].provenance.bbox[0] - (20 * 200) / 72) < 5);
});

test('reads the first frame of an animation, and says so', async () => {
  const { markdown, diagnostics } = await convert('a.gif', await (await twoPages()).gif().toBuffer());
  assert.equal([markdown, diagnostics[0].code], ['First sailing\n', 'frames_skipped']);
});

const HUGE_BMP = Buffer.from(BMP).fill(0x7f, 18, 26);
const refusals = [
  ['a cut-off header', PNG.subarray(0, 30), 'damaged'],
  ['cut-off pixels', PNG.subarray(0, 900), 'damaged'],
  ['a cut-off bitmap', BMP.subarray(0, 900), 'damaged'],
  ['text', Buffer.from('no picture'), 'damaged'],
  ['too many pixels', HUGE_BMP, 'limit_exceeded'],
];

for (const [name, bytes, code] of refusals) {
  test(`refuses ${String(name)}`, async () => {
    const error = await failure(open({ bytes, name: '' }, recorder()).then((document) => document.read(0, recorder())));
    assert.is(error.code, code);
  });
}

const shape = async ({ bytes, mimeType }) => [mimeType, (await sharp(bytes).metadata()).width];

test('scales a picture down but never up', async () => {
  assert.equal(await shape(await (await open({ bytes: BMP, name: '' }, recorder())).picture(0, 310)), [
    'image/png',
    310,
  ]);
  assert.equal(await shape(await fitPicture({ bytes: await sharp(PNG).jpeg().toBuffer() }, 5000)), ['image/jpeg', 620]);
});

test('says which pictures can be shown', async () => {
  assert.match(
    (await failure(fitPicture({ bytes: Buffer.alloc(9), mimeType: 'image/emf' }, 99))).message,
    /image\/emf cannot be shown; PNG/,
  );
});

test.run();
