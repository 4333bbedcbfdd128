/** Makes displayed cells from the stored values and style numbers of Excel's formats. */
import { lines, type Inline, type Marks } from '../../document/tree.js';
import { GENERAL, NumberFormat, serialOf } from './formats.js';
import { isBlank, makeCell, PLAIN_FONT, type Font, type Row, type SheetCell } from './model.js';

export interface StyleSource {
  code: string;
  font: Font | undefined;
}

interface Style {
  format: NumberFormat;
  font: Font;
}

/** A piece of a cell's text, with those of its marks that change its meaning. */
export interface TextRun {
  text: string;
  marks?: Pick<Marks, 'sup' | 'sub' | 'strike'>;
}

export type CellText = string | TextRun[];

const DEFAULT_STYLE: Style = { format: new NumberFormat(GENERAL, false), font: PLAIN_FONT };

const ERRORS: Record<number, string> = {
  0x00: '#NULL!',
  0x07: '#DIV/0!',
  0x0f: '#VALUE!',
  0x17: '#REF!',
  0x1d: '#NAME?',
  0x24: '#NUM!',
  0x2a: '#N/A',
  0x2b: '#GETTING_DATA',
};

/** The text of an error, from its code in the binary formats. */
export const errorText = (code: number) => ERRORS[code] ?? '#ERROR!';

/** Plain text, unless a run has a mark. */
export const joinRuns = (runs: TextRun[]): CellText =>
  runs.some(({ marks }) => marks?.sup || marks?.sub || marks?.strike) ? runs : plainText(runs);

export const plainText = (content: CellText) =>
  typeof content === 'string' ? content : content.reduce((all, { text }) => all + text, '');

/** Each method gives undefined for a cell that shows nothing. */
export class CellMaker {
  readonly #styles: Style[];
  readonly #date1904: boolean;

  constructor(sources: StyleSource[], date1904: boolean) {
    this.#date1904 = date1904;
    const formats = new Map(sources.map(({ code }) => [code, new NumberFormat(code, date1904)]));
    this.#styles = sources.map(({ code, font = PLAIN_FONT }) => ({ format: formats.get(code)!, font }));
  }

  number(column: number, style: number, value: number): SheetCell | undefined {
    const { format, font } = this.#style(style);
    if (!Number.isFinite(value)) return makeCell(column, '#NUM!', null, font);
    const text = format.number(value);
    return text === '' ? undefined : makeCell(column, text, value, font);
  }

  boolean(column: number, style: number, value: boolean): SheetCell {
    return makeCell(column, value ? 'TRUE' : 'FALSE', value, this.#style(style).font);
  }

  text(column: number, style: number, content: CellText): SheetCell | undefined {
    const { format, font } = this.#style(style);
    const text = plainText(content);
    if (isBlank(text)) return undefined;
    const cell = makeCell(column, format.text(text), null, font);
    if (typeof content !== 'string') cell.inlines = content.flatMap((run): Inline[] => lines(run.text, run.marks));
    return cell;
  }

  /** A date in ISO 8601 form, which it keeps if its style has no format. */
  date(column: number, style: number, iso: string): SheetCell | undefined {
    const serial = serialOf(iso, this.#date1904);
    if (Number.isNaN(serial)) return this.text(column, style, iso);
    const { format, font } = this.#style(style);
    if (!format.isGeneral) return this.number(column, style, serial);
    return makeCell(column, iso.replace(/(?:T00:00:00)?(?:\.0+)?Z?$/, ''), serial, font);
  }

  #style(index: number): Style {
    return this.#styles[index] ?? DEFAULT_STYLE;
  }
}

/** A row of cells that a file may have stored out of order. */
export function rowOf(index: number, cells: SheetCell[]): Row {
  for (let i = 1; i < cells.length; i++) {
    if (cells[i]!.column > cells[i - 1]!.column) continue;
    const latest = new Map(cells.map((cell) => [cell.column, cell]));
    return { index, cells: [...latest.values()].sort((a, b) => a.column - b.column) };
  }
  return { index, cells };
}
