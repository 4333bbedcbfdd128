import type { Block } from '../../document/tree.js';
import { chartBlocks } from '../shared/charts.js';
import { attribute, child, descendants, elements, textOf, type XmlElement } from '../shared/xml.js';
import { openOdf, readContent } from './package.js';

/** The chart in a package of its own, if that is what the package holds. */
export async function readChartFile(bytes: Buffer): Promise<Block[] | undefined> {
  const chart = child(readContent(await openOdf({ bytes, name: '' })), 'body', 'chart', 'chart');
  return chart && readChart(chart);
}

const linesOf = (holder: XmlElement | undefined) =>
  descendants(holder, 'p')
    .map((line) => textOf(line).trim())
    .join(' ');

/** A `chart:chart`, from the table of its data that it carries. The first row names the columns. */
export function readChart(chart: XmlElement): Block[] {
  const [header, ...rows] = descendants(child(chart, 'table'), 'table-row').map((row) => elements(row).map(linesOf));
  const columns = (header ?? []).map((name) => ({ name, values: new Map<number, string>() }));
  rows.forEach((row, point) => {
    row.forEach((value, i) => value && value !== 'NaN' && columns[i]?.values.set(point, value));
  });
  const axes = elements(child(chart, 'plot-area'), 'axis');
  const axisOf = (dimension: string) => axes.find((axis) => attribute(axis, 'chart:dimension') === dimension);
  const axisTitle = (dimension: string) => linesOf(child(axisOf(dimension), 'title'));
  if (columns[0]) columns[0].name ||= axisTitle('x') || 'Category';
  const kind = attribute(chart, 'chart:class')?.replace(/.*:/, '');
  const title = [child(chart, 'title'), child(chart, 'subtitle')].map(linesOf).filter(Boolean).join(': ');
  return chartBlocks({
    kind: kind === 'circle' ? 'pie' : kind === 'ring' ? 'doughnut' : kind,
    title,
    unit: axisTitle('y'),
    columns,
  });
}
