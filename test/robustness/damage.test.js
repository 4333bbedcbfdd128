import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { diagnose } from '#lib/document/diagnostics.js';
import { DOCUMENTS, documentTarget, filesIn } from '../fuzz/documents.js';
import { judgeConversion } from '../fuzz/judge.js';
import { unpack } from '../fuzz/mutate.js';
import { makeEpub, xhtml } from '../support/books.js';
import { convert, converter, failure, fixture } from '../support/convert.js';
import { makeOdf, p } from '../support/odf.js';
import { a, makeDocx, makePptx, w } from '../support/ooxml.js';
import { makePdf, stream, text } from '../support/pdf.js';
import { seeded } from '../support/random.js';
import { makeXlsx, rowsXml, worksheet } from '../support/workbook.js';
import { makeZip } from '../support/zip.js';

const MUTATIONS = 12;
const CUTS = [0.4, 0.7, 0.9];
/** Formats with no mark at their end, so that a cut cannot be told. */
const ENDLESS = /\.(?:csv|tsv|txt|md|html|jsonl)$/;

for (const { name, bytes } of filesIn(DOCUMENTS)) {
  test(`${name}, damaged, gives Markdown or a clear error`, async () => {
    const target = await documentTarget(converter, { name, bytes });
    for (let seed = 0; seed < MUTATIONS; seed++) {
      const { fault } = await target(seeded(seed));
      assert.not.ok(fault, `seed ${seed}: ${fault}`);
    }
    for (const share of CUTS) {
      const { fault, outcome } = await judgeConversion(
        convert(name, bytes.subarray(0, bytes.length * share), { ocr: 'off' }),
      );
      assert.not.ok(fault, `cut to ${share}: ${fault}`);
      if (!ENDLESS.test(name)) assert.is.not(outcome, 'converted', `cut to ${share} without a warning`);
    }
  });
}

/** The archive with some of one member's packed bytes overwritten. */
function scratched(archive, member) {
  const start = archive.indexOf(member) + member.length;
  return archive.fill(0xff, start, start + 4);
}

const WORDS = ['Alpha', 'Beta', 'Gamma'];
const pdf = (objects) =>
  makePdf(
    WORDS.map((word) => text(word, 72, 300)),
    { objects },
  );
const sheets = (beta) =>
  Object.fromEntries(WORDS.map((word, i) => [`S${i + 1}`, (i === 1 && beta) || worksheet(rowsXml([[word]]))]));
const chapters = Object.fromEntries(WORDS.map((word, i) => [`${i + 1}.xhtml`, xhtml(`<p>${word}</p>`)]));
const broken = WORDS.map((word, i) => (i === 1 ? `${word}</b>` : word));
const odsSheet = (word, i) =>
  `<table:table table:name="S${i + 1}"><table:table-row><table:table-cell>${p(word)}</table:table-cell></table:table-row></table:table>`;

// oxfmt-ignore
const onePartDamaged = [
  ['a.pdf', 'a page whose stream does not unpack', () => pdf({ content2: stream('x\x9c\xff\xff\xff\xff', '/Filter /FlateDecode') }), /page 2/i],
  ['a.pdf', 'a page that is no page', () => pdf({ page2: '17' }), /page 2/i],
  ['a.pdf', 'a page whose stream is gone', () => pdf({ content2: 'null' }), /page 2/i],
  ['a.pdf', 'a page whose stream is noise', () => pdf({ content2: stream('\x81\x07)>\xfe'.repeat(99)) }), /page 2/i],
  ['a.pptx', 'a slide that is not XML', () => makePptx(broken.map((word) => a.sp(word))), /Slide 2/],
  ['a.pptx', 'a slide that does not unpack', () => scratched(makePptx(WORDS.map((word) => a.sp(word))), 'ppt/slides/slide2.xml'), /Slide 2/],
  ['a.xlsx', 'a sheet that is cut short', () => makeXlsx(sheets('<worksheet><sheetData><row><c><v>1')), /Sheet 2/],
  ['a.xlsx', 'a sheet that is noise', () => makeXlsx(sheets('\0\x01\x02')), /Sheet 2/],
  ['a.xlsx', 'a sheet that does not unpack', () => scratched(makeXlsx(sheets()), 'xl/sheet2.xml'), /Sheet 2/],
  ['a.ods', 'a sheet that is not XML', () => makeOdf('spreadsheet', broken.map(odsSheet).join('')), /Sheet 2/],
  ['a.odp', 'a slide that is not XML', () => makeOdf('presentation', broken.map((word) => `<draw:page><draw:frame><draw:text-box>${p(word)}</draw:text-box></draw:frame></draw:page>`).join('')), /Slide 2/],
  ['a.epub', 'a chapter that is missing', () => makeEpub({ ...chapters, '2.xhtml': undefined }), /Chapter 2/],
  ['a.epub', 'a chapter that does not unpack', () => scratched(makeEpub(chapters), 'book/2.xhtml'), /Chapter 2/],
  ['a.epub', 'a chapter that is cut short', () => makeEpub({ ...chapters, '2.xhtml': '<html><body><p>Be' }), /2\.xhtml stops/],
  ['a.epub', 'a picture that is missing', () => makeEpub({ ...chapters, '2.xhtml': xhtml('<img src="gone.png"/>') }), /gone\.png/],
  ['a.docx', 'a header that is missing', () => makeDocx(WORDS.map((word) => w.p(word)).join(''), { links: { h: ['header', 'header1.xml'] } }), /word\/header1\.xml/],
  ['a.pptx', 'notes that are missing', () => makePptx(WORDS.map((word) => ({ shapes: a.sp(word), links: { n: ['notesSlide', '../notes.xml'] } }))), /ppt\/notes\.xml/],
  ['a.zip', 'a member that does not unpack', () => scratched(makeZip({ '1.txt': 'Alpha', '2.txt': 'Beta', '3.txt': 'Gamma' }), '2.txt'), /2\.txt/],
];

for (const [name, subject, make, naming] of onePartDamaged) {
  test(`${name} names ${subject}, and converts the rest`, async () => {
    const { markdown, diagnostics } = await convert(name, make());
    assert.match(markdown, /Alpha[^]*Gamma/);
    assert.match(diagnostics.find(({ level }) => level !== 'Info')?.message ?? 'nothing', naming);
  });
}

/** A sample in which one stream or member is changed. */
async function altered(name, member, alter) {
  const { members, pack } = await unpack(readFileSync(join(DOCUMENTS, name)));
  return pack({ ...members, [member]: alter(members[member]) });
}

const zeroedFrom = (word, encoding) => (bytes) =>
  bytes.fill(0, bytes.indexOf(word, 0, encoding), bytes.indexOf(word, 0, encoding) + 512);

// oxfmt-ignore
const binaryDamage = [
  ['sample.doc', 'Data', (bytes) => bytes.subarray(0, 99), /A picture is left out/, 'River survey'],
  ['sample.xlsb', 'xl/worksheets/sheet2.bin', (bytes) => bytes.fill(0), /Sheet 2 .* zeros/, 'Pears'],
  ['sample.doc', 'WordDocument', zeroedFrom('Method', 'utf16le'), /The text .* zeros/, 'River survey'],
  ['sample.ppt', 'PowerPoint Document', zeroedFrom('Dry in August', 'utf16le'), /Slide 3 .* zeros/, 'Spring results'],
  ['sample.xls', 'Workbook', zeroedFrom('\xfd\0\x0a\0', 'latin1'), /Sheet "Harvest" .* zeros/, 'Organic'],
  ['sample.xlsb', 'xl/worksheets/sheet1.bin', (bytes) => bytes.subarray(0, 0), /Sheet 1 .* cut short/, 'Organic'],
  ['sample.xlsb', 'xl/styles.bin', () => '', /styles\.bin is empty/, 'Pears'],
  ['sample.xlsb', 'xl/comments1.bin', () => '', /comments1\.bin is empty/, 'Pears'],
  ['sample.odt', 'styles.xml', () => '', /lacks its part styles\.xml/, 'River survey'],
  ['sample.odp', 'styles.xml', () => '', /lacks its part styles\.xml/, 'Spring results'],
  ['sample.ods', 'styles.xml', () => '', /lacks its part styles\.xml/, 'Pears'],
  ['sample.ods', 'meta.xml', () => '<a>', /title and author is left out/, 'Pears'],
];

for (const [name, member, alter, naming, kept] of binaryDamage) {
  test(`${name} names what is wiped in ${member}, and converts the rest`, async () => {
    const { markdown, diagnostics } = await convert(name, await altered(name, member, alter));
    assert.match(markdown, kept);
    assert.match(diagnostics.map(({ message }) => message).join('\n'), naming);
  });
}

test('a PDF whose key is said to be gigabits long is refused at once', async () => {
  const file = readFileSync(fixture('pdf/restricted.pdf'), 'latin1').replace('/Length 128', '/Length 2000000000');
  assert.match((await failure(convert('a.pdf', Buffer.from(file, 'latin1')))).message, 'impossible length');
});

test('a changed letter in a packed part is noticed, although the part still unpacks', async () => {
  const archive = makeZip({ mimetype: 'Pay 100' });
  archive.write('9', archive.indexOf('100'));
  assert.match((await failure(convert('a.zip', archive))).message, 'does not match its checksum');
});

test("an error of the language's own is not quoted", () => {
  const { message, hint } = diagnose(new TypeError("Cannot read properties of undefined (reading 'x')"), 'Page 2');
  assert.is(message, 'Page 2 could not be read: a piece of its structure is missing or out of range.');
  assert.match(hint, 'damaged');
});

test.run();
