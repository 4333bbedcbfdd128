/** OpenDocument spreadsheets, packaged or flat. */
import type { Open } from '../adapter.js';
import { Media } from '../odf/media.js';
import { CONTENT, openOdf, readMetadata, readStyleRoot } from '../odf/package.js';
import { Styles } from '../odf/styles.js';
import { damaged, workbookOf, type SheetEntry } from '../sheet/workbook.js';
import { SheetReader } from './sheet.js';
import { parseHead, parseSpan, spansOf } from './spans.js';

/** The copy that a spreadsheet keeps of a sheet in another file that it refers to. */
const EXTERNAL_SHEET = /^'.*'#/;

export const open: Open = async (input) => {
  const file = await openOdf(input);
  const content = file.zip ? file.zip.read(CONTENT) : input.bytes;
  const [body] = content ? spansOf(content, 'office:spreadsheet') : [];
  if (!content || !body) throw damaged('The file has no OpenDocument spreadsheet body.');
  const [automatic] = spansOf(
    content.subarray(0, body.bytes.byteOffset - content.byteOffset),
    'office:automatic-styles',
  );
  const styles = new Styles(await readStyleRoot(file), automatic && parseSpan(automatic));
  const media = new Media(file);
  const sheets = [...spansOf(body.bytes, 'table:table')].flatMap((span): SheetEntry[] => {
    const { 'table:name': name, 'table:style-name': style } = parseHead(span).attributes;
    if (name === undefined || EXTERNAL_SHEET.test(name)) return [];
    const hidden = styles.get('table', style).properties.display === 'false';
    const size = () => `${Math.ceil(span.bytes.length / 1024).toLocaleString('en')} KB of XML`;
    return [{ name, hidden, size, open: (context) => new SheetReader({ styles, media, context }).read(span.bytes) }];
  });
  return { ...workbookOf(sheets, await readMetadata(file)), asset: (name) => media.asset(name) };
};
