import { GridBuilder } from '../../document/grid.js';
import type { Table } from '../../document/tree.js';
import { integer, isOn } from '../ooxml/markup.js';
import type { Part } from '../ooxml/package.js';
import { textBlocks } from '../ooxml/text.js';
import { plainCell } from '../shared/inlines.js';
import { child, elements, type XmlElement } from '../shared/xml.js';

/** A DrawingML table, which spells out the cells that a merged one covers. */
export function readTable(table: XmlElement, part: Part): Table {
  const grid = new GridBuilder();
  for (const row of elements(table, 'tr')) {
    grid.row();
    for (const cell of elements(row, 'tc')) {
      const { gridSpan, rowSpan, hMerge, vMerge } = cell.attributes;
      if (isOn(hMerge) || isOn(vMerge)) continue;
      grid.cell(plainCell(textBlocks(child(cell, 'txBody'), part)), integer(gridSpan), integer(rowSpan));
    }
  }
  const rows = grid.build();
  const hasHeader = isOn(child(table, 'tblPr')?.attributes.firstRow);
  const reason = `a table on the slide, ${rows.length} rows by ${rows[0]?.length ?? 0} columns${hasHeader ? ', with its first row styled as a header' : ''}`;
  return { type: 'table', rows, header_rows: Number(hasHeader), evidence: { reason } };
}
