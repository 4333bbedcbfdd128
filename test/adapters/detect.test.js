import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { detectFormat } from '#lib/adapters/detect.js';
import { makeCompound } from '../support/compound.js';
import { convert, failure } from '../support/convert.js';
import { makeZip } from '../support/zip.js';

const detect = async (name, content, format, contentType) =>
  (await detectFormat({ name, bytes: Buffer.from(content), contentType }, { format })).name;

const cases = [
  ['a PDF named as text', 'pdf', 'a.txt', '%PDF-1.4\n'],
  ['a PDF after blank lines', 'pdf', '', '\r\n\r\n%PDF-1.4\n'],
  ['a PDF after download headers', 'pdf', 'a.PDF', 'HTTP/1.1 200 OK\n\n%PDF-1.4\n'],
  ['notes about PDF', 'markdown', 'a.md', 'Files start with %PDF-1.4'],
  ['cars, not a bitmap', 'csv', 'a.csv', 'BMW,Audi,Opel,Fiat,Seat\n1,2,3,4,5'],
  ['RTF named .doc', 'rtf', 'a.doc', '{\\rtf1 a}'],
  ['an HTML table named .xls', 'html', 'a.xls', '<table><tr><td>1'],
  ['tab-separated text named .xls', 'csv', 'a.xls', 'a\tb\n1\t2'],
  ['a page in UTF-16', 'html', 'a.txt', Buffer.from('\ufeff<!DOCTYPE html><p>a', 'utf16le')],
  ['Markdown that opens with HTML', 'markdown', 'a.md', '<div align="center">'],
  ['JSON with no name', 'json', '', '{"a": 1}'],
  ['a log with no name', 'text', '', '[12:00] started'],
  ['mail with no name', 'eml', '', 'From: a@b.example\nMIME-Version: 1.0\n\nHi'],
  ['a hint for plain bytes', 'csv', 'a.txt', 'a;b', '.TSV'],
  ['a hint against a signature', 'pdf', 'a', '%PDF-1.4', 'csv'],
  ['a media type against a name', 'csv', 'a.html', 'a,b', undefined, 'text/csv; charset=utf-8'],
  ['a workbook named .docx', 'xlsx', 'a.docx', makeZip({ 'xl/workbook.xml': '' })],
  ['OpenDocument', 'ods', '', makeZip({ mimetype: 'application/vnd.oasis.opendocument.spreadsheet-template' })],
  ['an archive of documents', 'zip', '', makeZip({ 'x/word/document.xml': '' })],
  ['a compound file', 'xls', 'a.doc', makeCompound({ Workbook: Buffer.from('a') })],
];
for (const [name, expected, ...input] of cases) test(name, async () => assert.is(await detect(...input), expected));

const refusals = [
  ['an empty file', 'a.pdf', '', /is empty/],
  ['another known kind', 'a.docx', Buffer.from('1f8b0800000000000003', 'hex'), /application\/gzip/],
  ['zeros', 'a.docx', Buffer.alloc(100), /does not begin as a Word file does/],
  [
    'an encrypted Office file',
    'a.xlsx',
    makeCompound({ EncryptedPackage: Buffer.from('a') }),
    /encrypted with a password/,
  ],
  ['another compound file', 'a.vsd', makeCompound({ VisioDocument: Buffer.from('a') }), /no Word, Excel/],
  ['a cut archive', 'a.docx', makeZip({ a: 'b' }).subarray(0, 40), /ZIP structure/],
];
for (const [name, file, content, message] of refusals) {
  test(`refuses ${name}`, async () => assert.match((await failure(detect(file, content))).message, message));
}

test('text under the name of a binary format is read, with a warning', async () => {
  const { markdown, diagnostics } = await convert('report.pdf', 'Access denied');
  assert.equal([markdown, diagnostics[0].level, diagnostics[0].code], ['Access denied\n', 'Warning', 'misnamed']);
});

test.run();
