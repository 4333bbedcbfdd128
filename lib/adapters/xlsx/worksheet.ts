import { ConversionError } from '../../document/diagnostics.js';
import { plural } from '../../document/excerpt.js';
import { parseRange } from '../../document/range.js';
import type { ReadContext } from '../adapter.js';
import type { Part } from '../ooxml/package.js';
import type { Row, Sheet } from '../sheet/model.js';
import { headOf, linkUrl } from './parts.js';
import { piecesOf } from './pieces.js';
import { RowReader, type Book } from './rows.js';
import { idOf, Scanner } from './scanner.js';

const [MERGE, HYPERLINK, DIMENSION, ROW] = ['mergeCell', 'hyperlink', 'dimension', 'row'].map(idOf);
const [REF, ID, LOCATION] = [idOf('ref'), idOf('id'), idOf('location')];
const CLOSED_RANGE = /^[A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7}$/;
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

/** The range that a worksheet declares. Programs that stream one out declare none, or `A1`, so rows are estimated. */
export async function readDimension(part: Part): Promise<string> {
  const head = await headOf(part);
  let rows = 0;
  for (const scanner = new Scanner(head); scanner.next();) {
    const declared = scanner.tag === DIMENSION && scanner.find(REF)?.match(CLOSED_RANGE)?.[0];
    if (declared) return declared;
    if (scanner.tag === ROW && !scanner.closing) rows++;
  }
  const scale = part.owner.zip.size(part.name)! / head.length;
  return scale > 1 ? `about ${plural(Number((rows * scale).toPrecision(2)), 'row')}` : plural(rows, 'row');
}
