/** List and heading numbers as a word processor displays them. */
import { formatNumber } from './numerals.js';

export interface NumberingLevel {
  /** An OOXML `numFmt` name, such as `decimal`, `lowerRoman`, `bullet` or `none`. */
  format: string;
  /** The displayed text, in which `%1` to `%9` stand for the count at each level, as in `%1.%2)`. */
  template: string;
  start: number;
  /** Only items of the first so many levels restart this one. By default, every outer level does. */
  restartedBy?: number;
  /** Shows the outer levels' counts in digits, whatever their own format. */
  legal?: boolean;
}

/** The counts of one list, which go on across whatever stands between its items. Levels are 0-based. */
export class ListCounter {
  readonly #counts: (number | undefined)[] = [];
  readonly #starts: (number | undefined)[] = [];

  /** Makes `value` the number of the next item at `level`. */
  restart(level: number, value: number): void {
    this.#starts[level] = value;
  }

  /** Counts an item and returns its displayed number, or undefined if it has a bullet. */
  next(levels: readonly (NumberingLevel | undefined)[], level: number): string | undefined {
    const counts = this.#counts;
    const startOf = (at: number) => this.#takeStart(at) ?? levels[at]?.start ?? 1;
    for (let outer = 0; outer < level; outer++) counts[outer] ??= startOf(outer);
    const last = counts[level];
    counts[level] = last === undefined ? startOf(level) : (this.#takeStart(level) ?? last + 1);
    for (let inner = level + 1; inner < counts.length; inner++) {
      if (level < (levels[inner]?.restartedBy ?? inner)) counts[inner] = undefined;
    }

    const own = levels[level];
    if (!own || own.format === 'bullet') return undefined;
    const shown = (at: number) => {
      const format = levels[at]?.format ?? 'decimal';
      const count = counts[at] ?? levels[at]?.start ?? 1;
      return formatNumber(count, own.legal && format !== 'decimalZero' ? 'decimal' : format);
    };
    return own.template.replace(/%([1-9])/g, (_, digit: string) => shown(Number(digit) - 1)).trim();
  }

  #takeStart(level: number): number | undefined {
    const start = this.#starts[level];
    this.#starts[level] = undefined;
    return start;
  }
}
