/** Comma-, semicolon-, tab- and bar-separated values. */
import type { Open } from '../adapter.js';
import { decodeText } from '../shared/text.js';
import { isBlank, makeCell, type Row, type SheetCell } from '../sheet/model.js';
import { runsOf } from '../sheet/runs.js';
import { dialectOf, type Dialect } from './dialect.js';
import { RecordReader } from './records.js';

const TAB_SEPARATED = /\.(?:tsv|tab)$|tab-separated|^tsv$/i;
/** Excel's way to keep a code's leading zeros: `="00742"`. */
const TEXT_FORMULA = /^="([^"]*)"$/;
const EQUALS = 61;
/** The character with which DOS programs end a file. */
const END_OF_FILE = '\x1a';

export const open: Open = async (input, context) => {
  const { options } = context;
  const decoded = await decodeText(input, options, context);
  const text = decoded.endsWith(END_OF_FILE) ? decoded.slice(0, -1) : decoded;
  const tabs = [input.name, input.contentType, options.format].some((hint) => TAB_SEPARATED.test(hint ?? ''));
  const dialect = dialectOf(text, tabs ? '\t' : ',');
  const reader = () => new RecordReader(text, dialect.separator, dialect.start);
  return {
    info: { metadata: {}, parts: [{}] },
    read(_, reading) {
      const sheet = { batches: [rowsOf(reader(), dialect)], records: { width: widthOf(reader()) } };
      return runsOf(sheet, { subject: 'The file', prefix: 'r' }, reading);
    },
  };
};

function widthOf(reader: RecordReader): number {
  let width = 0;
  while (reader.next()) if (reader.count > width) width = Math.max(width, reader.width);
  return width;
}

function* rowsOf(reader: RecordReader, { separator, width }: Dialect): Generator<Row> {
  let atTop = true;
  for (let index = 0; reader.next(); index++) {
    const cells = cellsOf(reader);
    if (cells.length === 0) continue;
    // Instruments and exports start with comment lines, in which a separator is only punctuation.
    atTop &&= reader.count !== width && reader.field(0).startsWith('#');
    yield { index, cells: atTop ? [makeCell(0, cells.map(({ text }) => text).join(separator))] : cells };
  }
}

function cellsOf(reader: RecordReader): SheetCell[] {
  const cells: SheetCell[] = [];
  for (let column = 0; column < reader.count; column++) {
    let field = reader.field(column);
    if (field === '') continue;
    if (field.charCodeAt(0) === EQUALS) field = field.replace(TEXT_FORMULA, '$1');
    if (!isBlank(field)) cells.push(makeCell(column, field));
  }
  return cells;
}
