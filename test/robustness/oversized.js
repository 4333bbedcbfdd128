// Small inputs that are past a limit, or that would expand without bound if they were followed.
import { constants, crc32, deflateRawSync } from 'node:zlib';
import { LIMITS } from '#lib/limits.js';
import { join, u16, u32, u8 } from '../support/binary.js';
import { makeEpub, xhtml } from '../support/books.js';
import { makeDoc } from '../support/doc.js';
import { makeOdf, p } from '../support/odf.js';
import { a, makeDocx, makePptx, w } from '../support/ooxml.js';
import { PIXEL } from '../support/opened.js';
import { makePdf, picture, stream, text } from '../support/pdf.js';
import { makeXlsx, merged, rowsXml, worksheet } from '../support/workbook.js';
import { makeZip } from '../support/zip.js';
import { WRITERS } from './writers.js';

const MB = 1024 * 1024;
const DEEP = 6000;
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const nested = (open, inner, close, depth = DEEP) => open.repeat(depth) + inner + close.repeat(depth);
const sample = (name) => WRITERS[name].paragraphs(['Body']);
const PACKAGES = {
  'a.docx': 'word/document.xml',
  'a.pptx': 'ppt/slides/slide1.xml',
  'a.xlsx': 'xl/workbook.xml',
  'a.odt': 'content.xml',
  'a.odp': 'content.xml',
  'a.ods': 'content.xml',
  'a.epub': 'book/a.xhtml',
};

/** The archive, with a directory that gives one member another size. */
function claiming(archive, member, size) {
  const [NAME_AT, SIZE_AT] = [46, 24];
  archive.writeUInt32LE(size, archive.lastIndexOf(member) - NAME_AT + SIZE_AT);
  return archive;
}

/** An empty ZIP64 archive that claims `count` members. */
function manyMembers(count) {
  const [end64, locator, end] = [Buffer.alloc(56), Buffer.alloc(20), Buffer.alloc(22, 0xff)];
  const head = Buffer.from('PK\x03\x04');
  end64.write('PK\x06\x06');
  end64.writeUInt32LE(count, 32);
  locator.write('PK\x06\x07');
  locator.writeUInt32LE(head.length, 8);
  end.write('PK\x05\x06\0\0\0\0');
  end.writeUInt16LE(0, 20);
  return Buffer.concat([head, end64, locator, end]);
}

/** A zlib stream of `megabytes` of one character, made without holding them. */
function bomb(megabytes, char = ' ') {
  const piece = deflateRawSync(Buffer.alloc(MB, char), { finishFlush: constants.Z_FULL_FLUSH });
  return Buffer.concat([Buffer.from([0x78, 0x9c]), ...times(megabytes, () => piece), Buffer.from([3, 0])]);
}

const pdfWith = (content, objects, resources = '') => makePdf([{ content, resources }], { objects });
const pdfOfStream = (bytes, filter) => makePdf([''], { objects: { content1: stream(bytes, `/Filter ${filter}`) } });
const form = (content, next) =>
  stream(content, `/Subtype /Form /BBox [0 0 612 792] /Resources << /XObject << /X @${next} >> >>`);
const forms = (count, content) =>
  Object.fromEntries(times(count, (i) => [`f${i}`, form(i + 1 < count ? content : '', `f${(i + 1) % count}`)]));

function hugePng(side) {
  const png = Buffer.from(PIXEL);
  png.writeUInt32BE(side, 16);
  png.writeUInt32BE(side, 20);
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
  return png;
}

function hugeBmp(side) {
  const bmp = Buffer.alloc(64);
  bmp.write('BM');
  [
    [2, 64],
    [10, 54],
    [14, 40],
    [18, side],
    [22, side],
    [26, 0x180001],
  ].forEach(([at, value]) => bmp.writeUInt32LE(value, at));
  return bmp;
}

const wrapped = (depth, wrap, inner) => (depth === 0 ? inner : wrapped(depth - 1, wrap, wrap(inner)));
const odfTable = (rows) => `<table:table table:name="S">${rows}</table:table>`;
const odfRepeats = odfTable(
  `<table:table-row table:number-rows-repeated="1000000"><table:table-cell table:number-columns-repeated="16000">${p('a')}</table:table-cell></table:table-row>`,
);
const odfSpans = odfTable(
  `<table:table-row><table:table-cell table:number-columns-spanned="99999" table:number-rows-spanned="99999">${p('a')}</table:table-cell></table:table-row>`.repeat(
    3,
  ),
);
const htmlSpans = `<table>${'<tr><td colspan="1000" rowspan="65534">a</td><td>b</td></tr>'.repeat(3000)}</table>`;
const ragged = [times(1500, (i) => `c${i}`), ...times(1500, () => ['a'])];
const slide = (content) => makeOdf('presentation', `<draw:page>${content}</draw:page>`);
const LAUGHS = `<!DOCTYPE a [<!ENTITY e0 "ha">${times(12, (i) => `<!ENTITY e${i + 1} "${`&e${i};`.repeat(10)}">`).join('')}]>`;

/** `[limit, file name, what is past it, make]` */
// oxfmt-ignore
export const PAST_LIMITS = [
  ...Object.entries(PACKAGES).flatMap(([name, member]) => [
    ['unpackedBytes', name, 'its parts', () => claiming(sample(name), member, LIMITS.unpackedBytes + 1)],
    ['memberBytes', name, 'one part', () => claiming(sample(name), member, LIMITS.memberBytes + 1)],
  ]),
  ['unpackedBytes', 'a.zip', 'its members', () => claiming(makeZip({ 'a.txt': 'a' }), 'a.txt', LIMITS.unpackedBytes + 1)],
  ['unpackedBytes', 'a.zip', 'inner archives together', () => makeZip(Object.fromEntries(times(6, (i) => [`${i}.zip`, claiming(makeZip({ '.DS_Store': 'a', 'a.txt': 'a' }), '.DS_Store', LIMITS.memberBytes)])))],
  ['memberBytes', 'a.zip', 'one member', () => claiming(makeZip({ 'a.txt': 'a' }), 'a.txt', LIMITS.memberBytes + 1)],
  ['pageBytes', 'a.pdf', 'a deflated stream', () => pdfOfStream(bomb(2000), '/FlateDecode')],
  ['pageBytes', 'a.pdf', 'a run-length stream', () => pdfOfStream(bomb(40, '\x81'), '[/FlateDecode /RunLengthDecode]')],
  ['pageBytes', 'a.pdf', 'forms that each draw the next twice', () => pdfWith('/X Do', forms(60, '/X Do /X Do'), '/XObject << /X @f0 >>')],
  ['archiveEntries', 'a.zip', 'its members', () => manyMembers(LIMITS.archiveEntries + 1)],
  ['containerDepth', 'a.zip', 'archives', () => wrapped(9, (inner) => makeZip({ 'a.zip': inner }), 'a')],
  ['containerDepth', 'a.eml', 'forwarded mail', () => wrapped(9, (inner) => `MIME-Version: 1.0\nContent-Type: message/rfc822\n\n${inner}`, 'Subject: a\n\na')],
  ['containerDepth', 'a.docx', 'imported documents', () => wrapped(9, (inner) => makeDocx('<w:altChunk r:id="c"/>', { links: { c: ['aFChunk', 'a.docx'] }, files: { 'word/a.docx': inner } }), sample('a.docx'))],
  ['mailParts', 'a.eml', 'its parts', () => `MIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=b\n\n${'--b\n\na\n'.repeat(LIMITS.mailParts + 1)}`],
  ['mailHeaderBytes', 'a.eml', 'its subject', () => `Subject: ${'a'.repeat(LIMITS.mailHeaderBytes)}\n\na`],
  ['nestingDepth', 'a.eml', 'MIME parts', () => `MIME-Version: 1.0\n${times(2000, (i) => `Content-Type: multipart/mixed; boundary=b${i}\n\n--b${i}\n`).join('')}\na`],
  ['nestingDepth', 'a.docx', 'tables', () => makeDocx(nested('<w:tbl><w:tr><w:tc>', w.p('a'), '</w:tc></w:tr></w:tbl>'))],
  ['nestingDepth', 'a.docx', 'fields', () => makeDocx(w.p(w.r('<w:fldChar w:fldCharType="begin"/>').repeat(DEEP)))],
  ['nestingDepth', 'a.pptx', 'groups', () => makePptx([nested('<p:grpSp>', a.sp('a'), '</p:grpSp>')])],
  ['nestingDepth', 'a.xlsx', 'elements', () => makeXlsx({ S: worksheet('') }, { settings: nested('<a>', '', '</a>') })],
  ['nestingDepth', 'a.odt', 'lists', () => makeOdf('text', nested('<text:list><text:list-item>', p('a'), '</text:list-item></text:list>'))],
  ['nestingDepth', 'a.odp', 'groups', () => slide(nested('<draw:g>', '', '</draw:g>'))],
  ['nestingDepth', 'a.ods', 'styles in a cell', () => makeOdf('spreadsheet', odfTable(`<table:table-row><table:table-cell>${p(nested('<text:span>', 'a', '</text:span>'))}</table:table-cell></table:table-row>`))],
  ['nestingDepth', 'a.rtf', 'groups', () => `{\\rtf1 ${nested('{', 'a', '}')}}`],
  ['nestingDepth', 'a.rtf', 'tables', () => '{\\rtf1 \\intbl\\itap999999 a\\nestcell}'],
  ['nestingDepth', 'a.doc', 'tables', () => makeDoc([['a\r', undefined, join(u16(0x2416), u8(1), u16(0x6649), u32(DEEP))]])],
  ['nestingDepth', 'a.json', 'arrays', () => nested('[', '1', ']')],
  ['nestingDepth', 'a.xml', 'elements', () => nested('<a>', 'a', '</a>')],
  ['nestingDepth', 'a.md', 'quotes', () => `${'> '.repeat(DEEP)}a`],
  ['nestingDepth', 'a.md', 'lists', () => `${'- '.repeat(DEEP)}a`],
  ['nestingDepth', 'a.ipynb', 'JSON output', () => `{"cells":[{"cell_type":"code","source":"a","outputs":[{"output_type":"display_data","data":{"application/json":${nested('[', '1', ']')}}}]}]}`],
  ['pixels', 'a.png', 'its size', () => hugePng(60_000)],
  ['pixels', 'a.bmp', 'its size', () => hugeBmp(60_000)],
  ['impliedCells', 'a.html', 'spans', () => htmlSpans],
  ['impliedCells', 'a.epub', 'spans', () => makeEpub({ 'a.xhtml': xhtml(htmlSpans) })],
  ['impliedCells', 'a.md', 'spans', () => htmlSpans],
  ['impliedCells', 'a.docx', 'spans', () => makeDocx(w.tbl([w.tc('a', w.val('gridSpan', 2e9))], ['a', 'b']))],
  ['impliedCells', 'a.docx', 'skipped columns', () => makeDocx(w.tbl(w.tr(['a'], w.val('gridBefore', 2e9)), ['a', 'b']))],
  ['impliedCells', 'a.pptx', 'spans', () => makePptx([a.frame(`<a:tbl><a:tr><a:tc gridSpan="99999" rowSpan="99999"><a:txBody>${a.p('a')}</a:txBody></a:tc></a:tr></a:tbl>`)])],
  ['impliedCells', 'a.odt', 'repeats', () => makeOdf('text', odfRepeats)],
  ['impliedCells', 'a.odt', 'spans', () => makeOdf('text', odfSpans)],
  ['impliedCells', 'a.odp', 'repeats', () => slide(`<draw:frame>${odfRepeats}</draw:frame>`)],
  ['impliedCells', 'a.ods', 'repeats', () => makeOdf('spreadsheet', odfRepeats)],
  ['impliedCells', 'a.ods', 'repeats of a long text', () => makeOdf('spreadsheet', odfRepeats.replace('1000000', '9999').replace('16000', '9').replace('>a<', `>${'a'.repeat(99_999)}<`))],
  ['impliedCells', 'a.csv', 'fields in a line', () => `a${','.repeat(LIMITS.impliedCells)}b`],
  ...['a.html', 'a.docx', 'a.pptx', 'a.odt', 'a.rtf', 'a.csv', 'a.xlsx', 'a.ods', 'workbook.xml'].map((name) => ['impliedCells', name, 'the padding of short rows', () => WRITERS[name].table(ragged)]),
];

const pageTree = (kids) => ({ pages: `<< /Type /Pages /Count 1 /Kids [${kids}] /MediaBox [0 0 612 792] >>` });
const body = text('Body', 72, 100);

/** `[file name, what it holds, make]` of inputs that convert, since what would be endless is not followed. */
// oxfmt-ignore
export const BOUNDED = [
  ['a.html', 'deep elements', () => nested('<div><b>', 'Body', '</b></div>')],
  ['a.html', 'deep tables', () => nested('<table><tr><td>', 'Body', '</td></tr></table>')],
  ['a.html', 'deep formulas', () => `<p>Body<math>${nested('<msqrt>', '<mi>x</mi>', '</msqrt>')}</math>`],
  ['a.epub', 'deep elements', () => makeEpub({ 'a.xhtml': xhtml(nested('<div>', 'Body', '</div>')) })],
  ['a.md', 'deep emphasis', () => nested('*a ', 'Body', ' a*')],
  ['a.xml', 'entities that multiply', () => `${LAUGHS}<a>Body&e12;</a>`],
  ['a.epub', 'entities that multiply', () => makeEpub({ 'a.xhtml': `${LAUGHS}<html><body><p>Body&e12;</p></body></html>` })],
  ['a.xlsx', 'a merge of the whole sheet', () => makeXlsx({ S: worksheet(rowsXml([['Body']]), merged('A1:XFD1048576')) })],
  ['a.xlsx', 'cells in opposite corners', () => makeXlsx({ S: worksheet(`${rowsXml([['Body']])}<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>`) })],
  ['a.ods', 'spans over the whole sheet', () => makeOdf('spreadsheet', odfSpans.replace('>a<', '>Body<'))],
  ['a.odt', 'two billion spaces', () => makeOdf('text', p('Body<text:s text:c="2000000000"/>'))],
  ['a.html', 'a list from two billion in Roman numerals', () => '<ol type="I" start="2000000000"><li>Body</ol>'],
  ['a.pdf', 'a page tree that holds itself', () => makePdf([body], { objects: pageTree('@page1 @pages') })],
  ['a.pdf', 'a page count of two billion', () => makePdf([body], { objects: { pages: pageTree('@page1').pages.replace('Count 1', 'Count 2000000000') } })],
  ['a.pdf', 'a page tree that doubles at each level', () => makePdf([body], { objects: { ...Object.fromEntries(times(40, (i) => [`n${i}`, `<< /Type /Pages /Count ${2 ** (40 - i)} /Kids [${`@${i < 39 ? `n${i + 1}` : 'page1'} `.repeat(2)}] >>`])), ...pageTree('@page1 @n0') } })],
  ['a.pdf', 'a form that draws itself', () => pdfWith([body, '/X Do'], { f: form('/X Do', 'f') }, '/XObject << /X @f >>')],
  ['a.pdf', 'bookmarks in a ring', () => makePdf([body], { objects: { outline: '<< /First @mark >>', mark: '<< /Title (a) /Next @mark /First @mark /Dest [@page1 /Fit] >>' } })],
  ['a.pdf', 'form fields in a ring', () => makePdf([{ content: body, entries: '/Annots [@field]' }], { catalog: '/AcroForm << /Fields [@field] >>', objects: { field: '<< /Subtype /Widget /FT /Tx /T (a) /V (b) /Rect [0 0 9 9] /Parent @field /Kids [@field @field] >>' } })],
  ['a.pdf', 'tags in a ring', () => makePdf([{ content: `/P << /MCID 0 >> BDC ${body} EMC`, entries: '/StructParents 0' }], { catalog: '/StructTreeRoot << /K [@tag] /ParentTree @tree /RoleMap << /A /B /B /A >> >>', objects: { tree: '<< /Nums [0 [@tag]] /Kids [@tree] >>', tag: '<< /S /A /P @tag /K [0 @tag @tag] >>' } })],
  ['a.pdf', 'a character map of 16 million codes', () => makePdf([body], { objects: { regular: '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /ToUnicode @map >>', map: stream('1 beginbfrange <0100> <ffffff> <0100> endbfrange') } })],
  ['a.pdf', 'deep arrays', () => makePdf([[body, nested('[', '', ']'), 'TJ']])],
  ['a.pdf', 'a page label of two billion letters', () => makePdf([body], { catalog: '/PageLabels << /Nums [0 << /S /A /St 2000000000 >>] >>' })],
  ['a.pdf', 'a picture of 3.6 billion pixels', () => pdfWith([body, picture('X', 72, 200, 20, 20)], { i: stream('a', '/Subtype /Image /Width 60000 /Height 60000 /BitsPerComponent 8 /ColorSpace /DeviceGray') }, '/XObject << /X @i >>')],
];

const NEARLY = LIMITS.nestingDepth - 8;

/** `[file name, what it holds, make]` of inputs that are just within a limit. */
// oxfmt-ignore
export const NEAR_LIMITS = [
  ['a.zip', 'archives as deep as they may be', () => wrapped(LIMITS.containerDepth, (inner) => makeZip({ 'a.zip': inner }), 'Body')],
  ['a.json', 'the deepest arrays', () => nested('[', '"Body"', ']', LIMITS.nestingDepth)],
  ['a.xml', 'the deepest elements', () => nested('<a>', 'Body', '</a>', LIMITS.nestingDepth)],
  ['a.md', 'the deepest quotes', () => `${'> '.repeat(NEARLY)}Body`],
  ['a.rtf', 'the deepest groups', () => `{\\rtf1 ${nested('{', 'Body', '}', NEARLY)}}`],
  ['a.rtf', 'the deepest tables', () => `{\\rtf1 \\intbl\\itap${NEARLY} Body\\nestcell}`],
  ['a.docx', 'the deepest tables', () => makeDocx(nested(`<w:tbl>${w.tr(['a', 'b|'])}<w:tr>${w.tc('c')}<w:tc>`, w.p('Body'), '</w:tc></w:tr></w:tbl>', Math.floor(NEARLY / 3)))],
  ['a.pptx', 'the deepest groups', () => makePptx([nested('<p:grpSp>', a.sp('Body'), '</p:grpSp>', NEARLY)])],
  ['a.odt', 'the deepest lists', () => makeOdf('text', nested(`<text:list><text:list-item>${p('a')}`, p('Body'), '</text:list-item></text:list>', NEARLY / 2))],
  ['a.html', 'spans of half the limit', () => `<table><tr><td colspan="1000" rowspan="999">Body<td>a${'<tr><td>a'.repeat(999)}`],
];
