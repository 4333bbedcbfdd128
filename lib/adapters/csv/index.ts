/** Comma-, semicolon-, tab- and bar-separated values. */
import { limitError } from '../../document/diagnostics.js';
import { LIMITS } from '../../limits.js';
import type { Open } from '../adapter.js';
import { decodeText } from '../shared/text.js';
import { isBlank, makeCell, type Row, type SheetCell } from '../sheet/model.js';
import { runsOf } from '../sheet/runs.js';
import { dialectOf } from './dialect.js';
import { RecordReader } from './records.js';

const TAB_SEPARATED = /\.(?:tsv|tab)$|tab-separated|^tsv$/i;
/** Excel's way to keep a code's leading zeros: `="00742"`. */
const TEXT_FORMULA = /^="([^"]*)"$/;
const EQUALS = 61;
/** The character with which DOS programs end a file. */
const END_OF_FILE = '\x1a';

export const open: Open = async (input, { options }) => {
  const decoded = await decodeText(input, options);
  const text = decoded.endsWith(END_OF_FILE) ? decoded.slice(0, -1) : decoded;
  const tabs = [input.name, input.contentType, options.format].some((hint) => TAB_SEPARATED.test(hint ?? ''));
  const { separator, start } = dialectOf(text, tabs ? '\t' : ',');
  const reader = () => new RecordReader(text, separator, start);
  return {
    info: { metadata: {}, parts: [{}] },
    read(_, { options: { range } }) {
      const width = widthOf(reader());
      return runsOf({ batches: [rowsOf(reader())], records: { width } }, { subject: 'The file', prefix: 'r', range });
    },
  };
};

function widthOf(reader: RecordReader): number {
  let width = 0;
  while (reader.next()) if (reader.count > width) width = Math.max(width, reader.width);
  if (width > LIMITS.impliedCells) throw limitError('impliedCells', 'The number of fields in a line');
  return width;
}

function* rowsOf(reader: RecordReader): Generator<Row> {
  for (let index = 0; reader.next(); index++) {
    const cells: SheetCell[] = [];
    for (let column = 0; column < reader.count; column++) {
      let field = reader.field(column);
      if (field === '') continue;
      if (field.charCodeAt(0) === EQUALS) field = field.replace(TEXT_FORMULA, '$1');
      if (!isBlank(field)) cells.push(makeCell(column, field));
    }
    if (cells.length > 0) yield { index, cells };
  }
}
