/** Excel workbooks in Office Open XML, with their macro and template variants. */
import type { Open } from '../adapter.js';
import { isOn } from '../ooxml/markup.js';
import { openPackage, type Part } from '../ooxml/package.js';
import { readProperties } from '../ooxml/properties.js';
import { attribute, child, elements, type XmlElement } from '../shared/xml.js';
import { CellMaker } from '../sheet/cells.js';
import { once, workbookOf, type SheetEntry } from '../sheet/workbook.js';
import { readNotes } from './comments.js';
import { annotationsOf, requireSheet } from './parts.js';
import { utf8Of } from './pieces.js';
import type { Book } from './rows.js';
import { SharedStrings, unescapeText } from './strings.js';
import { readStyles } from './styles.js';
import { readDimension, readWorksheet } from './worksheet.js';

export const open: Open = async ({ bytes }, context) => {
  const file = await openPackage(bytes);
  const workbook = file.main('xl/workbook.xml');
  const root = workbook.xml();
  workbook.reportLosses(context);
  const book = once(() => loadBook(workbook, root));
  const sheets = elements(child(root, 'sheets')).map((sheet): SheetEntry => {
    const part = () => requireSheet(workbook, attribute(sheet, 'r:id'));
    return {
      name: unescapeText(sheet.attributes.name ?? ''),
      hidden: /hidden/i.test(sheet.attributes.state ?? ''),
      size: () => readDimension(part()),
      open: async (reading) => ({
        ...(await readWorksheet(part(), book(), reading)),
        ...(await annotationsOf({ part: part(), workbook, context: reading, readNotes })),
      }),
    };
  });
  return { ...workbookOf(sheets, readProperties(file, context)), asset: (name) => file.assets.read(name) };
};

function loadBook(workbook: Part, root: XmlElement): Book {
  const date1904 = isOn(child(root, 'workbookPr')?.attributes.date1904);
  const strings = workbook.first('sharedStrings');
  return {
    cells: new CellMaker(readStyles(workbook.first('styles')), date1904),
    strings: new SharedStrings(() => (strings ? utf8Of(strings) : Buffer.alloc(0))),
    stale: isOn(child(root, 'calcPr')?.attributes.fullCalcOnLoad),
  };
}
