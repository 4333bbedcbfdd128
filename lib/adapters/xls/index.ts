/** Excel 5 to 2003 workbooks. */
import type { Open } from '../adapter.js';
import { openCompound } from '../shared/compound.js';
import { damaged } from '../shared/errors.js';
import { readSummary } from '../shared/summary.js';
import { CellMaker } from '../sheet/cells.js';
import { once, workbookOf, type SheetEntry } from '../sheet/workbook.js';
import { Globals } from './globals.js';
import { readDimensions, SheetReader } from './sheet.js';

/** A file for both Excel 95 and 97 has both streams. */
const STREAMS = ['workbook', 'book'];

export const open: Open = ({ bytes }) => {
  const compound = openCompound(bytes);
  const streams = new Map([...compound].map(([name, content]) => [name.toLowerCase(), content]));
  const stream = STREAMS.map((name) => streams.get(name)).find(Boolean);
  if (!stream) throw damaged('The file holds no Excel workbook.');
  const globals = new Globals(stream);
  const maker = once(() => new CellMaker(globals.styles, globals.date1904));
  const sheets = globals.sheets.map(({ name, hidden, offset }): SheetEntry => ({
    name,
    hidden,
    size: () => readDimensions(globals, offset),
    open: (context) => new SheetReader(name, globals, context).read(offset, maker()),
  }));
  return { ...workbookOf(sheets, readSummary(compound)), asset: (name) => globals.gallery.read(name) };
};
