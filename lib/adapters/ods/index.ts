/** OpenDocument spreadsheets, packaged or flat. */
import { plural } from '../../document/excerpt.js';
import type { Open } from '../adapter.js';
import { Media } from '../odf/media.js';
import { openOdf, readMetadata, readStyleRoot } from '../odf/package.js';
import { Styles } from '../odf/styles.js';
import { workbookOf, type SheetEntry } from '../sheet/workbook.js';
import { readContent } from './content.js';
import { SheetReader } from './sheet.js';

/** The copy that a spreadsheet keeps of a sheet in another file that it refers to. */
const EXTERNAL_SHEET = /^'.*'#/;

export const open: Open = async (input, openContext) => {
  const file = await openOdf(input);
  const { automaticStyles, tables } = readContent(file);
  const styles = new Styles(readStyleRoot(file, openContext), automaticStyles);
  const media = new Media(file);
  const sheets = tables.flatMap((table): SheetEntry | [] => {
    const { 'table:name': name, 'table:style-name': style } = table.attributes;
    if (name === undefined || EXTERNAL_SHEET.test(name)) return [];
    return {
      name,
      hidden: styles.get('table', style).properties.display === 'false',
      size: () => `about ${plural(table.rowCount(), 'row')}`,
      open: (context) => new SheetReader({ styles, media, context }).read(table.parts()),
    };
  });
  return { ...workbookOf(sheets, readMetadata(file, openContext)), asset: (name) => media.asset(name) };
};
