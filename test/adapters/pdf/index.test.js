import { readFileSync } from 'node:fs';
import { sharp } from '../../support/sharp.js';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { open } from '#lib/adapters/pdf/index.js';
import { Outline } from '#lib/adapters/pdf/outline.js';
import { openSource } from '#lib/adapters/pdf/page.js';
import { convert, failure, fixture, markdownOf } from '../../support/convert.js';
import { makePdf, picture, rectangle, stream, text, unicode } from '../../support/pdf.js';
import { seeded } from '../../support/random.js';
import { recorder, shown } from './support.js';

const opened = async (bytes, context = recorder()) => open({ bytes, name: 'a.pdf' }, context);
const PROSE = text('The harbour stayed open all winter.', 72, 300);

const cases = [
  ['keeps form values beside their labels', 'pdf/pdf-filled-form.pdf', /Vessel name\W+Harbour Wren[^]*Season\W+Winter/],
  ['reads overprinted text once', 'pdf/pdf-overprinted-text.pdf', /^# Kiln Cooling Schedule\n\nShelves need 1100/],
  ['keeps the rows of a sparse table', 'pdf/pdf-sparse-table.pdf', /\| Snow pea \| \| \| 9\.75 \|/],
  ['opens a file that only restricts copying', 'pdf/restricted.pdf', /under the mat/],
  ['reads a tagged file with object streams', 'documents/sample.pdf', /## Berths[^]*\| South \| 25 \| 19 \|/],
];

for (const [name, file, pattern] of cases) test(name, async () => assert.match(await markdownOf(file), pattern));

test('opens a locked file with its password alone', async () => {
  const bytes = readFileSync(fixture('pdf/locked.pdf'));
  assert.is((await failure(opened(bytes))).code, 'password_required');
  assert.is((await failure(opened(bytes, recorder({ password: 'barley' })))).code, 'wrong_password');
  assert.is((await opened(bytes, recorder({ password: 'sesame' }))).info.encrypted, true);
  assert.is(await markdownOf('pdf/locked.pdf', undefined, { password: 'sesame' }), 'The key is under the mat.\n');
});

test('names the cause for a file that is cut short or has no pages', async () => {
  assert.match((await failure(opened(Buffer.from('%PDF-1.7\n1 0 obj\n<<')))).message, /damaged or cut short/);
  assert.match((await failure(opened(makePdf([])))).message, /no pages/);
});

test('recovers a file whose cross-reference table is wrong', async () => {
  const shifted = makePdf([PROSE])
    .toString('latin1')
    .replace('\n', `\n%${'x'.repeat(99)}\n`);
  assert.match(await markdownOf('a.pdf', Buffer.from(shifted, 'latin1')), /harbour/);
});

const trees = [
  ['an uneven page tree', '/Count 3 /Kids [@empty @page1 @inner]', '/Count 2 /Kids [@page2 @page3]'],
  ['a page tree whose count is too high', '/Count 900000000 /Kids [@page1 @inner]', '/Count 2 /Kids [@page2 @page3]'],
  ['a page tree without inner counts', '/Count 3 /Kids [@inner @page3]', '/Kids [@page1 @page2]'],
];

for (const [name, root, inner] of trees) {
  test(`reads ${String(name)}`, async () => {
    const objects = { pages: `<< ${root} >>`, inner: `<< ${inner} >>`, empty: '<< /Count 0 /Kids [] >>' };
    const pages = ['One.', 'Two.', 'Three.'].map((word) => text(word, 72, 300));
    assert.is(await markdownOf('a.pdf', makePdf(pages, { objects })), 'One.\n\nTwo.\n\nThree.\n');
  });
}

test('keeps apart documents that are opened at once', async () => {
  const documents = await Promise.all([1, 2, 3].map((count) => opened(makePdf(Array(count).fill(PROSE)))));
  assert.equal(
    documents.map(({ info }) => info.parts.length),
    [1, 2, 3],
  );
});

test('gives metadata, and page labels where they differ', async () => {
  const info = `/Title ${unicode('Tides')} /Author (Quay office) /CreationDate (D:20240305101500+01'00') /ModDate (D:20240306)`;
  const catalog = '/Lang (en) /PageLabels << /Nums [0 << /S /r >> 1 << /S /D /St 2 >>] >>';
  const { title, metadata, parts } = (await opened(makePdf([PROSE, PROSE], { info, catalog }))).info;
  assert.is(title, 'Tides');
  assert.equal(metadata, {
    author: 'Quay office',
    created: '2024-03-05T10:15:00+01:00',
    modified: '2024-03-06',
    language: 'en',
  });
  assert.equal(
    parts.map((part) => part.provenance),
    [{ page_no: 1, page_label: 'i' }, { page_no: 2 }],
  );
});

test('ignores page labels that would be megabytes of letters', async () => {
  const catalog = '/PageLabels << /Nums [0 << /S /A /St 2000000000 >>] >>';
  assert.equal((await opened(makePdf([PROSE], { catalog }))).info.parts, [{ provenance: { page_no: 1 } }]);
});

test('takes the title from XMP if there is no other', async () => {
  const xmp = stream(
    '<rdf:RDF><rdf:Description><dc:title>Tides</dc:title></rdf:Description></rdf:RDF>',
    '/Type /Metadata /Subtype /XML',
  );
  assert.is((await opened(makePdf([PROSE], { catalog: '/Metadata @xmp', objects: { xmp } }))).info.title, 'Tides');
});

test('follows direct and named bookmarks, and skips those that lead nowhere', async () => {
  const bookmarks = [
    { title: 'One', page: 1, children: [{ title: 'Named', target: '/A << /S /GoTo /D (there) >>' }] },
    { title: 'Lost', target: '/Dest (nowhere)' },
    { title: 'Loop', target: '/Dest [@page2 /Fit] /Next @outline_0' },
  ];
  const catalog = '/Names << /Dests << /Names [(there) [@page2 /Fit]] >> >>';
  assert.equal(await (await opened(makePdf([PROSE, PROSE], { bookmarks, catalog }))).outline(), [
    { title: 'One', level: 1, part: 0 },
    { title: 'Named', level: 2, part: 1 },
    { title: 'Loop', level: 1, part: 1 },
  ]);
});

test('finds the same bookmarks for a page as the whole outline has', async () => {
  const random = seeded(1);
  let page = 1;
  const mark = (depth) => ({
    title: `Mark ${random.int(0, 9999)}`,
    page: (page = Math.min(80, page + Number(random.chance(0.2)))),
    children: depth > 0 && random.chance(0.2) ? random.list(1, 40, () => mark(depth - 1)) : [],
  });
  const bookmarks = random.list(60, 60, () => mark(1));
  const outline = new Outline((await openSource(makePdf(Array(80).fill(''), { bookmarks }))).document);
  const all = await outline.all();
  for (let part = 0; part < 80; part++) {
    assert.equal(
      await outline.on(part),
      all.filter((entry) => entry.part === part),
    );
  }
});

const FILE = '<< /UF (rates.xlsx) >>';
const reports = [
  [
    'an attached file',
    PROSE,
    `/Names << /EmbeddedFiles << /Names [(a) ${FILE}] >> >>`,
    'attachment_skipped',
    /rates\.xlsx/,
  ],
  [
    'a file pinned to a page',
    { content: PROSE, entries: `/Annots [<< /Subtype /FileAttachment /FS ${FILE} >>]` },
    '',
    'attachment_skipped',
    /rates/,
  ],
  ['a page whose content is missing', { content: '', entries: '/Contents 99 0 R' }, '', 'damaged', /page 1.*missing/],
  ['a page whose content is noise', '\x81\x07)>\xfe'.repeat(9), '', 'damaged', /page 1.*garbled/],
  ['a dynamic form', PROSE, '/NeedsRendering true', 'xfa_form', /placeholder/],
  ['text off the page', [PROSE, text('slug', 900, 100)], '', 'hidden_text', /"slug"/],
  ['characters without a meaning', [PROSE, shown('(a\\001) Tj')], '', 'unknown_glyphs', /1 of its characters/],
];

for (const [name, page, catalog, code, pattern] of reports) {
  test(`reports ${String(name)}`, async () => {
    const { diagnostics } = await convert('a.pdf', makePdf([page], { catalog }));
    assert.match(diagnostics.find((diagnostic) => diagnostic.code === code).message, pattern);
  });
}

const pixelsOf = async ({ bytes }) => [...(await sharp(bytes).removeAlpha().raw().toBuffer())];

test('gives embedded pictures by name', async () => {
  const jpeg = await sharp({ create: { width: 2, height: 1, channels: 3, background: 'red' } })
    .jpeg()
    .toBuffer();
  const image = (data, entries) => stream(data, `/Subtype /Image /Width 2 /Height 1 ${entries}`);
  const objects = {
    a: image('\xff\0\0\0\0\xff', '/ColorSpace /DeviceRGB /BitsPerComponent 8'),
    b: image(jpeg, '/ColorSpace /DeviceRGB /BitsPerComponent 8 /Filter /DCTDecode'),
    c: image('\x40', '/ImageMask true'),
    d: image('', '/Width 20000 /Height 20000'),
  };
  const content = Object.keys(objects).map((name, i) => picture(name, 100 * i, 100, 50, 50));
  const document = await opened(
    makePdf([{ content, resources: '/XObject << /a @a /b @b /c @c /d @d >>' }], { objects }),
  );
  assert.equal(await pixelsOf(await document.asset('page1-1.png')), [255, 0, 0, 0, 0, 255]);
  assert.ok(jpeg.equals((await document.asset('page1-2.jpg')).bytes));
  assert.equal(await pixelsOf(await document.asset('page1-3.png')), [0, 0, 0, 255, 255, 255]);
  assert.is((await failure(document.asset('page1-4.png'))).code, 'limit_exceeded');
  for (const name of ['page1-5.png', 'page2-1.png', 'other.png']) assert.is(await document.asset(name), undefined);
});

test('draws a page to the size asked for', async () => {
  const document = await opened(makePdf([{ content: rectangle(0, 0, 612, 396, 0), entries: '/Rotate 90' }]));
  const { data, info } = await sharp((await document.picture(0, 99)).bytes)
    .greyscale()
    .raw()
    .toBuffer({ resolveWithObject: true });
  assert.equal([info.width, info.height, data[0], data[98]], [99, 77, 255, 0]);
});

test('names the pictures that it leaves out', async () => {
  const icons = [picture('Icon', 72, 200, 12, 12), picture('Icon', 72, 220, 12, 12)];
  const { diagnostics } = await convert(
    'a.pdf',
    makePdf([{ content: [PROSE, ...icons].join('\n'), resources: '/XObject << /Icon @icon >>' }], {
      objects: { icon: stream('a', '/Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8') },
    }),
  );
  assert.equal(
    diagnostics.map(({ level, code, message }) => [level, code, message]),
    [['Info', 'page_furniture', 'Left out the pictures "page1-1.png, page1-2.png": Icon: too small to be a figure.']],
  );
});

test.run();
