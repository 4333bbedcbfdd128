/** A chart's data as a table. */
import { paragraph, text, type Block } from '../../document/tree.js';
import { limitError } from '../../document/diagnostics.js';
import { LIMITS } from '../../limits.js';

export interface Column {
  name: string;
  /** By the index of the data point. */
  values: ReadonlyMap<number, string>;
}

export interface Chart {
  /** Such as `bar` or `pie`. */
  kind?: string;
  title?: string;
  /** The title of the value axis, which often gives the unit. */
  unit?: string;
  /** The categories or x values, then a column for each series. */
  columns: Column[];
}

export function chartBlocks({ kind, title, unit, columns }: Chart): Block[] {
  const details = [kind, unit && `values: ${unit}`].filter(Boolean).join('; ');
  const caption = `Chart${details && ` (${details})`}${title ? `: ${title}` : ''}`;
  const label: Block = { ...paragraph([text(caption)]), role: 'Caption' };

  const points = [...new Set(columns.flatMap(({ values }) => [...values.keys()]))].sort((a, b) => a - b);
  if (points.length === 0) return [label];
  const gaps = columns.reduce((sum, { values }) => sum + points.length - values.size, 0);
  if (gaps > LIMITS.impliedCells) throw limitError('impliedCells', "The number of gaps in a chart's data");
  const rows = points.map((point) => columns.map(({ values }) => values.get(point) ?? ''));
  const reason = `the data stored with a chart: ${points.length} points in ${columns.length} columns`;
  return [
    label,
    { type: 'table', rows: [columns.map(({ name }) => name), ...rows], header_rows: 1, caption, evidence: { reason } },
  ];
}
