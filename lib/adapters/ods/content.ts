/** The sheets in a spreadsheet's content. Those of a package are parsed a row at a time, and only when they are read. */
import { bodyOf, CONTENT, missingBody, type OdfFile } from '../odf/package.js';
import { cutShort, parseHead, parseSpan, spansOf } from '../odf/spans.js';
import { child, descendants, elements, type Attributes, type XmlElement } from '../shared/xml.js';

export interface TableParts {
  /** The shapes that are tied to the page and not to a cell. */
  shapes: XmlElement | undefined;
  columns: XmlElement[];
  rows: Iterable<XmlElement>;
}

export interface TableSource {
  attributes: Attributes;
  /** The number of rows that it spells out, a repeated one counting once. */
  rowCount(): number;
  parts(): TableParts;
}

export interface Content {
  automaticStyles: XmlElement | undefined;
  tables: TableSource[];
}

export function readContent({ zip, flat }: OdfFile): Content {
  if (flat) {
    const tables = elements(bodyOf(flat, 'spreadsheet'), 'table').map(flatTable);
    return { automaticStyles: child(flat, 'automatic-styles'), tables };
  }
  const xml = zip.read(CONTENT) ?? Buffer.alloc(0);
  const start = xml.indexOf('<office:spreadsheet');
  if (start < 0) throw missingBody('spreadsheet');
  if (xml.lastIndexOf('</office:body') < start) throw cutShort();
  const [styles] = spansOf(xml.subarray(0, start), 'office:automatic-styles');
  const tables = Array.from(spansOf(xml.subarray(start), 'table:table'), (span) => ({
    attributes: parseHead(span).attributes,
    rowCount: () => count(spansOf(span.bytes, 'table:table-row')),
    parts: () => packedParts(span.bytes),
  }));
  return { automaticStyles: styles && parseSpan(styles), tables };
}

function flatTable(table: XmlElement): TableSource {
  const grid = { ...table, children: elements(table).filter(({ local }) => local !== 'shapes') };
  const rows = descendants(grid, 'table-row');
  const heads = { ...table, children: elements(grid).filter(({ local }) => local.includes('column')) };
  return {
    attributes: table.attributes,
    rowCount: () => rows.length,
    parts: () => ({ shapes: child(table, 'shapes'), columns: descendants(heads, 'table-column'), rows }),
  };
}

function headOf(table: Buffer): Buffer {
  const firstRow = table.indexOf('<table:table-row');
  return firstRow < 0 ? table : table.subarray(0, firstRow);
}

/** A table's shapes come before its columns, and those before its rows. */
function packedParts(table: Buffer): TableParts {
  const [shapes] = headOf(table).includes('<table:shapes') ? spansOf(table, 'table:shapes') : [];
  const grid = table.subarray(shapes ? shapes.bytes.byteOffset - table.byteOffset + shapes.bytes.length : 0);
  return {
    shapes: shapes && parseSpan(shapes),
    columns: Array.from(spansOf(headOf(grid), 'table:table-column'), parseHead),
    rows: rowsIn(grid),
  };
}

function* rowsIn(grid: Buffer): Generator<XmlElement> {
  for (const span of spansOf(grid, 'table:table-row')) yield parseSpan(span);
}

function count(items: Iterator<unknown>): number {
  let total = 0;
  while (!items.next().done) total++;
  return total;
}
