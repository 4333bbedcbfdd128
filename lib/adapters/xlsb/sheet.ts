import { formatRange } from '../../document/range.js';
import type { ReadContext } from '../adapter.js';
import type { Part } from '../ooxml/package.js';
import { damaged } from '../shared/errors.js';
import { unpackNumber } from '../sheet/binary.js';
import { errorText, plainText, rowOf } from '../sheet/cells.js';
import type { Comment, Hyperlink, Row, Sheet, SheetCell } from '../sheet/model.js';
import { noteHiddenCells } from '../sheet/workbook.js';
import { headOf, linkUrl } from '../xlsx/parts.js';
import type { Book } from './book.js';
import { Records, recordsOf, TYPE } from './records.js';

const HIDDEN = { rowAt: 11, rowFlag: 0x10, columnAt: 16, columnFlag: 0x01 };

export async function readDimension(part: Part): Promise<string | undefined> {
  for (const records = new Records(await headOf(part)); records.next() && records.type !== TYPE.beginData;) {
    if (records.type === TYPE.dimension) return formatRange(records.range());
  }
  return undefined;
}

export function readSheet(part: Part, book: Book, context: ReadContext): Sheet {
  const records = recordsOf(part);
  const merges = [];
  const links: Hyperlink[] = [];
  let hides = false;
  while (records.type !== TYPE.endSheet) {
    if (!records.next()) throw damaged('The sheet is cut short.');
    if (records.type === TYPE.row) hides ||= (records.rest[HIDDEN.rowAt]! & HIDDEN.rowFlag) !== 0;
    else if (records.type === TYPE.column) hides ||= (records.rest[HIDDEN.columnAt]! & HIDDEN.columnFlag) !== 0;
    else if (records.type === TYPE.merge) merges.push(records.range());
    else if (records.type === TYPE.link) {
      const [range, url] = [records.range(), linkUrl(part, records.string(), records.string())];
      if (url) links.push({ range, url });
    }
  }
  if (hides) noteHiddenCells(context);
  return { batches: [rowsOf(new Records(records.bytes), book)], merges, links };
}

function* rowsOf(records: Records, book: Book): Generator<Row> {
  let [index, column] = [0, -1];
  let cells: SheetCell[] = [];
  while (records.next()) {
    const { type } = records;
    if (type === TYPE.row) {
      if (cells.length > 0) yield rowOf(index, cells);
      [index, column, cells] = [records.uint(4), -1, []];
    } else if (type <= TYPE.lastShort || type === TYPE.richText) {
      // A short record is like a long one without its column, which is the next.
      const isShort = type >= TYPE.firstShort && type <= TYPE.lastShort;
      column = isShort ? column + 1 : records.uint(4);
      const cell = cellOf(records, isShort ? type - TYPE.firstShort + TYPE.blank : type, column, book);
      if (cell) cells.push(cell);
    }
  }
  if (cells.length > 0) yield rowOf(index, cells);
}

function cellOf(records: Records, type: number, column: number, book: Book): SheetCell | undefined {
  const { cells } = book;
  const style = records.uint(3);
  records.skip(1);
  switch (type) {
    case TYPE.packedNumber:
      return cells.number(column, style, unpackNumber(records.uint(4)));
    case TYPE.number:
    case TYPE.formulaNumber:
      return cells.number(column, style, records.double());
    case TYPE.boolean:
    case TYPE.formulaBoolean:
      return cells.boolean(column, style, records.uint(1) !== 0);
    case TYPE.error:
    case TYPE.formulaError:
      return cells.text(column, style, errorText(records.uint(1)));
    case TYPE.text:
    case TYPE.formulaText:
      return cells.text(column, style, records.string());
    case TYPE.sharedText:
      return cells.text(column, style, book.sharedString(records.uint(4)));
    case TYPE.richText:
      return cells.text(column, style, records.richString(book.fonts));
    default:
      return undefined;
  }
}

export function readNotes(sheet: Part): Comment[] {
  const authors: string[] = [];
  const comments: Comment[] = [];
  for (const records = recordsOf(sheet.first('comments')); records.next();) {
    if (records.type === TYPE.author) authors.push(records.string());
    else if (records.type === TYPE.comment) {
      const [author, { top, left }] = [authors[records.uint(4)], records.range()];
      comments.push({ row: top, column: left, author, text: '' });
    } else if (records.type === TYPE.commentText && comments.length > 0) {
      comments.at(-1)!.text = plainText(records.richString([]));
    }
  }
  return comments;
}
