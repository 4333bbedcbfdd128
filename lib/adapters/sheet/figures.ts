/** Places a sheet's text boxes, pictures and charts among its tables. */
import { cellName, contains, type Range } from '../../document/range.js';
import type { Block } from '../../document/tree.js';
import type { ReadContext } from '../adapter.js';
import type { Placed } from './composer.js';
import type { Figure } from './model.js';

/** A chart plots cells that are shown anyway, so its copy of them is kept only while it reads as a summary. */
const MAX_CHART_ROWS = 25;

const isLongChartData = (block: Block) =>
  block.type === 'table' && block.caption !== undefined && block.rows.length > MAX_CHART_ROWS;

/** Hands out each figure once, before the first block that starts below its row. */
export class Figures {
  /** From the bottom up. */
  #waiting: Figure[] = [];

  constructor(
    private readonly source: Figure[],
    private readonly range: Range,
    private readonly context: ReadContext,
  ) {}

  among(placed: Placed[]): Block[] {
    const fresh = this.source.splice(0).filter(({ row, column }) => contains(this.range, row, column));
    if (fresh.length > 0) {
      this.#waiting = fresh
        .reverse()
        .concat(this.#waiting)
        .sort((a, b) => b.row - a.row || b.column - a.column);
    }
    return placed.flatMap(({ row, block }) => {
      const followsTitle = block.type === 'table' && block.caption !== undefined;
      return followsTitle ? [block] : [...this.above(row), block];
    });
  }

  above(row: number): Block[] {
    const due = this.#waiting.splice(this.#waiting.findLastIndex((figure) => figure.row >= row) + 1).reverse();
    return due.flatMap((figure) => {
      const range = cellName(figure.row, figure.column);
      const kept = figure.blocks.filter((block) => !isLongChartData(block));
      if (kept.length < figure.blocks.length) {
        const message = `The chart at ${range} is named without its long copy of the cells that it plots.`;
        this.context.warn('chart_data', message, { level: 'Info' });
      }
      return kept.map((block) => ({ ...block, provenance: { range } }));
    });
  }
}
