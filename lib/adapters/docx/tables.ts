/** The properties of rows and cells, in the forms from which mammoth works out spans. */
import { attribute, child, descendants, elements, type XmlElement, type XmlNode } from '../shared/xml.js';
import { columnWidths, element, type Element } from './mammoth.js';
import { integerProperty, isSet, points, valueOf } from './values.js';

const spanOf = (cell: XmlElement) => Math.max(1, integerProperty(child(cell, 'tcPr'), 'gridSpan') ?? 1);

const gridSpan = (columns: number) => element('w:gridSpan', { 'w:val': String(columns) });

export function tableStart(table: XmlElement): Element[] {
  const columns = elements(child(table, 'tblGrid'), 'gridCol');
  return [columnWidths(columns.map((column) => points(attribute(column, 'w:w') ?? '')))];
}

/** A row's properties, and an empty cell for any columns that it skips. */
export function rowStart(row: XmlElement): Element[] {
  const properties = child(row, 'trPr');
  const flags = ['tblHeader', 'del'].filter((name) => isSet(child(properties, name)));
  const start =
    flags.length > 0
      ? [
          element(
            'w:trPr',
            {},
            flags.map((name) => element(`w:${name}`)),
          ),
        ]
      : [];
  const skipped = integerProperty(properties, 'gridBefore') ?? 0;
  if (skipped > 0) start.push(element('w:tc', {}, [element('w:tcPr', {}, [gridSpan(skipped)])]));
  return start;
}

export function cellStart(cell: XmlElement): Element[] {
  const columns = spanOf(cell);
  const merge = child(cell, 'tcPr', 'vMerge');
  const properties = columns > 1 ? [gridSpan(columns)] : [];
  if (merge) properties.push(element('w:vMerge', { 'w:val': valueOf(merge) }));
  return properties.length > 0 ? [element('w:tcPr', {}, properties)] : [];
}

/** Whether this is a row in which no cell goes on from the row above. */
export const startsAfresh = (row: XmlElement) =>
  row.local === 'tr' && descendants(row, 'vMerge').every((merge) => valueOf(merge) === 'restart');

/** The content of a row, in which the cells that old files join with `hMerge` have become one with a `gridSpan`. */
export function withoutHorizontalMerges(row: XmlElement): XmlNode[] {
  let start: XmlElement | undefined;
  return elements(row).filter((cell) => {
    const merge = child(cell, 'tcPr', 'hMerge');
    if (!merge || !start || valueOf(merge) === 'restart') {
      start = merge && cell;
      return true;
    }
    const properties = child(start, 'tcPr')!;
    const attributes = { 'w:val': String(spanOf(start) + spanOf(cell)) };
    properties.children = [
      { name: 'w:gridSpan', local: 'gridSpan', attributes, children: [] },
      ...elements(properties, 'vMerge'),
    ];
    for (const content of cell.children) start.children.push(content);
    return false;
  });
}
