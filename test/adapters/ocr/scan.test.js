import { execFileSync } from 'node:child_process';
import { sharp } from '../../support/sharp.js';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readEmbeddedPictures } from '#lib/adapters/ocr/embedded.js';
import { open } from '#lib/adapters/pdf/index.js';
import { assetUrl } from '#lib/document/tree.js';
import { blocksText } from '#lib/document/walk.js';
import { failure, fixture, markdownOf } from '../../support/convert.js';
import { makePdf, picture, stream, text, textLines } from '../../support/pdf.js';
import { recorder } from '../pdf/support.js';
import { CROP, drawn, HEIGHT, imageObject, SENTENCE, WIDTH, WRITING } from './support.js';

const SCAN = picture('I', 0, 0, WIDTH, HEIGHT);

async function pdfOf(content, file) {
  const image = await imageObject(file ?? (await drawn(WRITING)));
  return makePdf([{ content, entries: CROP, resources: '/XObject << /I @image >>' }], { objects: { image } });
}

async function readFirst(bytes, options) {
  const context = recorder(options);
  const blocks = await (await open({ bytes, name: '' }, context)).read(0, context);
  const [{ triggered, attempted, used, reason }] = context.told.decisions;
  return { ...context.told, blocks, text: blocksText(blocks), outcome: [triggered, attempted, used], reason };
}

const decisions = [
  ['reads a scan', SCAN, {}, [true, true, true], /no text, and pictures cover 100%.*read 14 words as eng/],
  ['leaves a text layer alone', WRITING, {}, [false, false, false], /characters of text of its own/],
  ['reads a text layer when forced', WRITING, { ocr: 'force' }, [true, true, true], /^OCR is forced/],
  ['reads in the language given', SCAN, { ocrLang: 'ENG, chi_sim' }, [true, true, true], /as eng\+chi_sim/],
  ['leaves a scan unread when off', SCAN, { ocr: 'off' }, [true, false, false], /OCR is off/],
  ['leaves a scan unread when time runs out', SCAN, { ocrTimeoutMs: 1 }, [true, false, false], /stopped after 1 ms/],
];

for (const [name, content, options, outcome, reason] of decisions) {
  test(name, async () => {
    const result = await readFirst(await pdfOf(content), options);
    assert.equal(result.outcome, outcome);
    assert.match(result.reason, reason);
    assert.is(result.text, outcome[0] && !outcome[2] ? '' : SENTENCE.trim());
    assert.is(result.isTransient, 'ocrTimeoutMs' in options);
  });
}

test('places what it reads in the points of the page', async () => {
  const [left, top] = (await readFirst(await pdfOf(SCAN))).blocks[0].provenance.bbox;
  assert.ok(Math.abs(left - 20) < 2 && Math.abs(top - 50.4) < 2, `${left}, ${top}`);
});

test('keeps a stamp on a skewed scan, once', async () => {
  const skewed = await sharp(await drawn(WRITING))
    .rotate(2, { background: 'white' })
    .toBuffer();
  const result = await readFirst(await pdfOf([SCAN, text('Exhibit l1I-O0', 20, 100)], skewed));
  assert.is(result.text.replace(/\s+/g, ' '), `${SENTENCE.trim()} Exhibit l1I-O0`);
});

test('replaces a text layer whose font map is broken', async () => {
  const map = stream('begincmap 1 beginbfrange <21> <7e> <e021> endbfrange endcmap');
  const regular = '<< /Subtype /Type1 /BaseFont /Helvetica /ToUnicode @map >>';
  const result = await readFirst(makePdf([{ content: WRITING, entries: CROP }], { objects: { map, regular } }));
  assert.is(result.text, SENTENCE.trim());
  assert.match(result.reason, /no meaning for 100%/);
});

test('keeps a text layer of codes that only looks scrambled', async () => {
  const result = await readFirst(
    makePdf([{ content: textLines(Array(9).fill('BUZZ HUMP MUCK DUMP BACK JUMP'), 20, 15), entries: CROP }]),
  );
  assert.equal(result.outcome, [true, true, false]);
  assert.match(result.reason, /looks scrambled.*only the page's own text/);
});

test('reads CCITT, JBIG2 and JPEG 2000 scans', async () => {
  assert.is(await markdownOf('scans/ccitt-jbig2-jpx.pdf'), [SENTENCE, SENTENCE, SENTENCE].join('\n'));
});

test('voices doubt about words that it cannot be sure of', async () => {
  const { doubts } = await readFirst(
    await pdfOf(SCAN, await drawn([WRITING, text('Then þæðß ¶øÿ½ sailed home again', 20, 89, { size: 12 })])),
  );
  assert.match(doubts[0].message, /page 1 with a mean confidence of \d+.*may be wrong/);
});

test('names the package of a missing language, and refuses a path', async () => {
  const bytes = await pdfOf(SCAN);
  assert.match((await failure(readFirst(bytes, { ocrLang: 'eng+fao' }))).hint, /npm install @tesseract\.js-data\/fao/);
  assert.is((await failure(readFirst(bytes, { ocrLang: '../eng' }))).code, 'bad_ocr_language');
});

test('quotes the text of embedded pictures, and says why it passes others over', async () => {
  const png = (bytes) => ({ bytes, mimeType: 'image/png' });
  const written = await drawn(WRITING);
  const assets = {
    'text.png': png(written),
    'icon.png': png(await sharp(written).resize(16).toBuffer()),
    'chart.emf': { bytes: Buffer.from([1, 0, 0, 0]), mimeType: 'image/emf' },
    'cut.png': png(written.subarray(0, 20)),
    'gone.png': undefined,
  };
  const images = Object.keys(assets).map((name) => ({ type: 'image', alt: '', url: assetUrl(name) }));
  const context = recorder();
  const blocks = await readEmbeddedPictures(images, { asset: (name) => assets[name] }, context);
  assert.is(blocks.length, images.length + 1);
  assert.is(blocksText([blocks[1]]), `Text in the picture:\n${SENTENCE.trim()}`);
  assert.equal(
    context.told.decisions.map(({ asset, used }) => [asset, used].join(' ')),
    ['text.png true', 'icon.png false', 'chart.emf false', 'gone.png false'],
  );
  assert.match(context.told.warnings[0].message, /cut\.png was not read/);
});

/** What a script prints on both outputs. It must end by itself. */
function runScript(file) {
  const script = `import('#lib/index.js').then(async ({ Converter }) => {
    await new Converter({ isolate: false }).convert(${JSON.stringify(fixture(file))});
    console.log(Object.keys(require.cache).filter((path) => /\\.node$|tesseract/.test(path)).length > 0);
  })`;
  return execFileSync(process.execPath, ['-e', script], { encoding: 'utf8', timeout: 120_000 });
}

test('loads neither OCR nor native code for a PDF of text', () =>
  assert.is(runScript('documents/sample.pdf'), 'false\n'));

test('prints nothing and lets the process end after OCR', () => assert.is(runScript('documents/sample.png'), 'true\n'));

test.run();
