/** Cell text, inline or from the workbook's table of shared strings. */
import { isOff } from '../ooxml/markup.js';
import { joinRuns, type CellText, type TextRun } from '../sheet/cells.js';
import { idOf, Scanner } from './scanner.js';

const [ITEM, RUN, TEXT, PHONETIC] = [idOf('si'), idOf('r'), idOf('t'), idOf('rPh')];
const [VERTICAL, STRIKE, VAL] = [idOf('vertAlign'), idOf('strike'), idOf('val')];
/** Strings are numbered in order of first use, so those that repeat are among the first. */
const REMEMBERED = 100_000;

/** Excel writes a character that XML cannot hold as `_x000D_`. */
export const unescapeText = (text: string) =>
  text.includes('_x')
    ? text
        .replace(/_x([\da-f]{4})_/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))
        .replace(/\r\n?/g, '\n')
    : text;

/** The text of the `si` or `is` element at the scanner, without its phonetic guide. */
export function readText(scanner: Scanner): CellText {
  const parent = scanner.tag;
  if (!scanner.enter()) return '';
  const runs: TextRun[] = [];
  let marks: TextRun['marks'];
  while (scanner.within(parent)) {
    const { tag } = scanner;
    if (tag === TEXT) runs.push({ text: scanner.content() ? unescapeText(scanner.string()) : '', marks });
    else if (tag === RUN) marks = undefined;
    else if (tag === STRIKE && !isOff(scanner.find(VAL))) marks = { ...marks, strike: true };
    else if (tag === VERTICAL) marks = { ...marks, ...scriptOf(scanner.find(VAL)) };
    else if (tag === PHONETIC && scanner.enter()) while (scanner.within(PHONETIC));
  }
  return joinRuns(runs);
}

const scriptOf = (place: string | undefined) =>
  place === 'superscript' ? { sup: true } : place === 'subscript' ? { sub: true } : {};

/** Looks no further into the table than the highest string that is asked for. */
export class SharedStrings {
  readonly #load: () => Buffer;
  #scanner?: Scanner;
  /** Where each string that has been passed starts, and where the search for the next one goes on. */
  readonly #starts: number[] = [];
  #frontier = 0;
  readonly #known = new Array<CellText | undefined>(REMEMBERED);

  constructor(load: () => Buffer) {
    this.#load = load;
  }

  get(index: number): CellText | undefined {
    return index < REMEMBERED ? (this.#known[index] ??= this.#read(index)) : this.#read(index);
  }

  #read(index: number): CellText | undefined {
    const scanner = (this.#scanner ??= new Scanner(this.#load()));
    const starts = this.#starts;
    scanner.at = this.#frontier;
    for (let before = scanner.at; starts.length <= index && scanner.next(); before = scanner.at) {
      if (scanner.tag === ITEM && !scanner.closing) starts.push(before);
    }
    this.#frontier = scanner.at;
    const start = starts[index];
    if (start === undefined) return undefined;
    scanner.at = start;
    scanner.next();
    const text = readText(scanner);
    if (index === starts.length - 1) this.#frontier = scanner.at;
    return text;
  }
}
