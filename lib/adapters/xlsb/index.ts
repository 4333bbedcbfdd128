/** Excel binary workbooks: packaged like XLSX, with records in place of XML. */
import type { Open } from '../adapter.js';
import { openPackage } from '../ooxml/package.js';
import { readProperties } from '../ooxml/properties.js';
import type { Reporter } from '../shared/report.js';
import type { Zip } from '../shared/zip.js';
import { once, workbookOf, type SheetEntry } from '../sheet/workbook.js';
import { annotationsOf, requireSheet } from '../xlsx/parts.js';
import { loadBook } from './book.js';
import { recordsOf, TYPE } from './records.js';
import { readDimension, readNotes, readSheet } from './sheet.js';

const DATE_1904_FLAG = 1;
/** Parts that would read as holding nothing if they were emptied. A sound one has at least its opening record. */
const OPTIONAL_PART = /^xl\/(?:styles|comments\d*)\.bin$/;

export const open: Open = async ({ bytes }, context) => {
  const file = await openPackage(bytes);
  const workbook = file.main('xl/workbook.bin');
  workbook.reportLosses(context);
  reportEmptied(file.zip, context);
  let date1904 = false;
  const book = once(() => loadBook(workbook, date1904));
  const sheets: SheetEntry[] = [];
  for (const records = recordsOf(workbook); records.next();) {
    if (records.type === TYPE.bookProperties) date1904 = (records.uint(4) & DATE_1904_FLAG) !== 0;
    if (records.type !== TYPE.sheet) continue;
    const [state, , id, name] = [records.uint(4), records.skip(4), records.string(), records.string()];
    sheets.push({
      name,
      hidden: state !== 0,
      size: () => readDimension(requireSheet(workbook, id)),
      async open(reading) {
        const part = requireSheet(workbook, id);
        const annotations = await annotationsOf({ part, workbook, context: reading, readNotes });
        return { ...readSheet(part, book(), reading), ...annotations };
      },
    });
  }
  return { ...workbookOf(sheets, readProperties(file, context)), asset: (name) => file.assets.read(name) };
};

function reportEmptied({ entries }: Zip, context: Reporter): void {
  for (const { name, size } of entries) {
    if (size > 0 || !OPTIONAL_PART.test(name)) continue;
    context.warn('damaged', `The part ${name} is empty, so what it held is left out.`, { hint: 'Get another copy.' });
  }
}
