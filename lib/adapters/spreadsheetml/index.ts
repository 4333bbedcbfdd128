/** Excel 2003 XML spreadsheets, which many programs export under the name `.xls`. */
import { plural } from '../../document/excerpt.js';
import type { Open } from '../adapter.js';
import { decodeText } from '../shared/text.js';
import { attribute, child, elements, parseXml, textOf } from '../shared/xml.js';
import { CellMaker } from '../sheet/cells.js';
import { workbookOf, type SheetEntry } from '../sheet/workbook.js';
import { readSheet } from './sheet.js';
import { readStyles } from './styles.js';

const PROPERTIES = { author: 'Author', subject: 'Subject', created: 'Created', modified: 'LastSaved' };

export const open: Open = async (input, context) => {
  const xml = await decodeText(input, { encoding: context.options.encoding, markup: true }, context);
  const workbook = parseXml(xml.trimStart(), input.name || 'The workbook');
  const styles = readStyles(workbook);
  const book = {
    cells: new CellMaker([...styles.values()], false),
    styles: new Map([...styles.keys()].map((id, index) => [id, index])),
  };
  const sheets = elements(workbook, 'Worksheet').map((sheet, i): SheetEntry => {
    const table = child(sheet, 'Table');
    return {
      name: attribute(sheet, 'ss:Name') ?? `Sheet${i + 1}`,
      hidden: textOf(child(sheet, 'WorksheetOptions', 'Visible')).includes('Hidden'),
      size: () => plural(elements(table, 'Row').length, 'row'),
      open: (reading) => readSheet(table, book, reading),
    };
  });
  const property = (name: string) => textOf(child(workbook, 'DocumentProperties', name)).trim();
  const entries = Object.entries(PROPERTIES).map(([key, name]) => [key, property(name)] as const);
  const metadata = Object.fromEntries(entries.filter(([, value]) => value));
  return workbookOf(sheets, { title: property('Title') || undefined, metadata });
};
