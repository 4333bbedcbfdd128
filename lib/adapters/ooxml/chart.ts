/** The values that a chart stores beside its references to cells. */
import type { Block } from '../../document/tree.js';
import { chartBlocks, type Chart, type Column } from '../shared/charts.js';
import { attribute, child, descendants, elements, textOf, type XmlElement } from '../shared/xml.js';
import { NumberFormat } from '../sheet/formats.js';
import { integer, isOn } from './markup.js';
import type { Part } from './package.js';
import { plainText } from './text.js';

type Points = Map<number, string>;

interface Series {
  name: string;
  /** The categories or x values, outermost level first. */
  labels: Points[];
  values: Points;
  sizes?: Points;
}

/** A caption and a table for a chart part, whether it is a classic chart or one of Office 2016's. */
export function readChart(part: Part): Block[] {
  const space = part.xml();
  const chart = child(space, 'chart');
  const area = child(chart, 'plotArea');
  const { kinds, series } = child(space, 'chartData') ? extendedSeries(space, area) : classicSeries(space, area);

  const titleOf = (owner: XmlElement | undefined) => label(child(owner, 'title', 'tx'), part);
  const axes = ['catAx', 'dateAx', 'valAx', 'axis'].flatMap((local) => elements(area, local));
  const found: Chart = {
    kind: [...new Set(kinds)].join(' and '),
    title: titleOf(chart),
    unit: axes.slice(1).map(titleOf).filter(Boolean).join(', '),
    columns: columnsOf(series, titleOf(axes[0])),
  };
  return chartBlocks(found);
}

function label(text: XmlElement | undefined, part: Part): string {
  const rich = child(text, 'rich');
  return rich ? plainText(rich, part) : storedText(text);
}

const storedText = (text: XmlElement | undefined) => descendants(text, 'v').map(textOf).join(' ');

function classicSeries(space: XmlElement, area: XmlElement | undefined) {
  const date1904 = child(space, 'date1904');
  const is1904 = !!date1904 && isOn(date1904.attributes.val ?? '1');
  const levels = (data: XmlElement | undefined) => {
    const source = elements(data)[0];
    const cache = elements(source).find(({ local }) => local.endsWith('Cache')) ?? source;
    const nested = elements(cache, 'lvl').reverse();
    const format = textOf(child(cache, 'formatCode'));
    const isNumeric = cache?.local.startsWith('num');
    return (nested.length > 0 ? nested : [cache]).map((level) =>
      pointsOf(level, isNumeric ? format : undefined, is1904),
    );
  };
  const plots = elements(area).filter(({ local }) => local.endsWith('Chart'));
  const series = plots
    .flatMap((plot) => elements(plot, 'ser'))
    .map((one): Series => ({
      name: storedText(child(one, 'tx')),
      labels: levels(child(one, 'cat') ?? child(one, 'xVal')),
      values: levels(child(one, 'val') ?? child(one, 'yVal'))[0]!,
      sizes: child(one, 'bubbleSize') && levels(child(one, 'bubbleSize'))[0],
    }));
  return { kinds: plots.map(({ local }) => local.replace(/(?:3D)?Chart$/, '')), series };
}

function extendedSeries(space: XmlElement, area: XmlElement | undefined) {
  const data = new Map(elements(child(space, 'chartData'), 'data').map((set) => [set.attributes.id, set]));
  const plots = descendants(area, 'series').filter((plot) => child(plot, 'dataId'));
  const series = plots.map((plot): Series => {
    const set = data.get(attribute(child(plot, 'dataId'), 'val'));
    const values = child(set, 'numDim', 'lvl');
    return {
      name: storedText(child(plot, 'tx')),
      labels: elements(child(set, 'strDim'), 'lvl')
        .reverse()
        .map((level) => pointsOf(level)),
      values: pointsOf(values, values?.attributes.formatCode ?? ''),
    };
  });
  return { kinds: plots.map(({ attributes }) => attributes.layoutId), series };
}

/** The format's `code` is given for numbers. */
function pointsOf(cache: XmlElement | undefined, code?: string, is1904 = false): Points {
  const format = code === undefined ? undefined : new NumberFormat(code, is1904);
  return new Map(
    elements(cache, 'pt').map((point, place) => {
      const { idx, formatCode } = point.attributes;
      const stored = textOf(child(point, 'v') ?? point).trim();
      const own = formatCode ? new NumberFormat(formatCode, is1904) : format;
      const isNumber = own && stored && Number.isFinite(Number(stored));
      return [integer(idx) ?? place, isNumber ? own.number(Number(stored)) : stored];
    }),
  );
}

/** Series share a column of labels for as long as their labels are the same. */
function columnsOf(series: Series[], axisTitle: string): Column[] {
  let shown = '';
  return series.flatMap(({ name, labels, values, sizes }, place) => {
    const filled = labels.filter((level) => level.size > 0);
    const key = JSON.stringify(filled.map((level) => [...level]));
    const columns = key === shown ? [] : filled.map((level) => ({ name: axisTitle || 'Category', values: level }));
    if (filled.length > 0) shown = key;
    const title = name || `Series ${place + 1}`;
    return [...columns, { name: title, values }, ...(sizes ? [{ name: `${title} (size)`, values: sizes }] : [])];
  });
}
