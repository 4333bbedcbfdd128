import { ConversionError } from '../../document/diagnostics.js';
import { parseRange } from '../../document/range.js';
import type { ReadContext } from '../adapter.js';
import type { Part } from '../ooxml/package.js';
import type { Row, Sheet } from '../sheet/model.js';
import { linkUrl } from './parts.js';
import { piecesOf } from './pieces.js';
import { RowReader, type Book } from './rows.js';
import { idOf, Scanner } from './scanner.js';

const [MERGE, HYPERLINK, DIMENSION, DATA] = ['mergeCell', 'hyperlink', 'dimension', 'sheetData'].map(idOf);
const [REF, ID, LOCATION] = [idOf('ref'), idOf('id'), idOf('location')];
const ROOTS = ['worksheet', 'chartsheet', 'dialogsheet', 'macrosheet'].map(idOf);

/** The cells of a worksheet, with the merges and links that the file lists after them. */
export async function readWorksheet(part: Part, book: Book, context: ReadContext): Promise<Sheet> {
  const pieces = piecesOf(part);
  let tail!: Buffer;
  for await (tail of pieces());
  return { batches: batchesOf(pieces(), new RowReader(book, context)), ...readTail(tail, part) };
}

async function* batchesOf(pieces: AsyncIterable<Buffer>, reader: RowReader): AsyncGenerator<Iterable<Row>> {
  for await (const piece of pieces) yield reader.rows(piece);
}

function readTail(tail: Buffer, part: Part): Pick<Sheet, 'merges' | 'links'> {
  const found: Required<Pick<Sheet, 'merges' | 'links'>> = { merges: [], links: [] };
  const scanner = new Scanner(tail);
  while (scanner.next()) {
    if (scanner.tag !== MERGE && scanner.tag !== HYPERLINK) continue;
    const values = new Map<number, string>();
    for (let name; (name = scanner.attribute());) values.set(name, scanner.string());
    const range = parseRange(values.get(REF) ?? '');
    const url = linkUrl(part, values.get(ID), values.get(LOCATION));
    if (range && scanner.tag === MERGE) found.merges.push(range);
    else if (range && url) found.links.push({ range, url });
  }
  if (ROOTS.includes(scanner.tag) && (scanner.closing || !scanner.enter())) return found;
  const message = `${part.name} is cut short, or is not a worksheet.`;
  throw new ConversionError('XmlParseError', 'bad_xml', message, 'Open the file in its own program and save it again.');
}

/** The range that a worksheet declares at its start. Programs that do not know it write `A1`. */
export async function readDimension(part: Part): Promise<string | undefined> {
  for await (const head of part.owner.zip.stream(part.name)) {
    const scanner = new Scanner(head);
    while (scanner.next() && scanner.tag !== DATA) {
      if (scanner.tag === DIMENSION) return scanner.find(REF)?.match(/^[A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7}$/)?.[0];
    }
    break;
  }
  return undefined;
}
