/** The styles and strings that a workbook's sheets share. */
import type { Part } from '../ooxml/package.js';
import { damaged } from '../shared/errors.js';
import { fontOf, type BinaryFont } from '../sheet/binary.js';
import { CellMaker, type CellText, type StyleSource } from '../sheet/cells.js';
import { formatCode } from '../sheet/formats.js';
import { once } from '../sheet/workbook.js';
import { recordsOf, TYPE } from './records.js';

const FONT_WEIGHT_AT = 4;

export interface Book {
  cells: CellMaker;
  fonts: BinaryFont[];
  sharedString(index: number): CellText;
}

export function loadBook(workbook: Part, date1904: boolean): Book {
  const { fonts, styles } = readStyles(workbook.first('styles'));
  const unread = once(() => recordsOf(workbook.first('sharedStrings')));
  const strings: CellText[] = [];
  return {
    cells: new CellMaker(styles, date1904),
    fonts,
    sharedString(index) {
      const records = unread();
      while (strings.length <= index) {
        if (!records.next()) throw damaged("A cell's text is not in the workbook's string table.");
        if (records.type === TYPE.string) strings.push(records.richString(fonts));
      }
      return strings[index]!;
    },
  };
}

function readStyles(part: Part | undefined): { fonts: BinaryFont[]; styles: StyleSource[] } {
  const fonts: BinaryFont[] = [];
  const styles: StyleSource[] = [];
  const formats = new Map<number, string>();
  let ofCells = false;
  for (const records = recordsOf(part); records.next() && records.type !== TYPE.endCellStyles;) {
    if (records.type === TYPE.format) formats.set(records.uint(2), records.string());
    else if (records.type === TYPE.font) fonts.push(fontOf(records.rest, FONT_WEIGHT_AT));
    else if (records.type === TYPE.beginCellStyles) ofCells = true;
    else if (records.type === TYPE.style && ofCells) {
      records.skip(2);
      styles.push({ code: formatCode(records.uint(2), formats), font: fonts[records.uint(2)] });
    }
  }
  return { fonts, styles };
}
