/** Finds the separator of delimited text. */
import { RecordReader } from './records.js';

/** Of two that explain a file equally well the earlier wins, being the less likely to stand inside a value. */
const SEPARATORS = ['\t', ';', ',', '|'];
const SAMPLE_RECORDS = 200;
const SAMPLE_CHARS = 256 * 1024;
/** The share of records that must agree on their fields when the first one has only one. */
const MIN_AGREEMENT = 0.4;
/** Excel's own first line for naming the separator. */
const DECLARATION = /^"?sep=(.)"?[,;\t]*(?:\r\n|\r|\n)/i;
/** A character that text does not hold. */
const SINGLE_COLUMN = '\uffff';

export interface Dialect {
  separator: string;
  /** Where the first record starts. */
  start: number;
  /** The number of fields that most records have. */
  width: number;
}

/** `expected` is the separator that the file's name or type promises. */
export function dialectOf(text: string, expected: string): Dialect {
  const declared = DECLARATION.exec(text);
  const start = declared?.[0].length ?? 0;
  const sample = text.slice(start, SAMPLE_CHARS);
  if (declared) return { separator: declared[1]!, start, width: fitOf(sample, declared[1]!, true).width };
  let best = { separator: expected, score: 0, width: 1 };
  for (const separator of SEPARATORS.filter((candidate) => sample.includes(candidate))) {
    const fit = fitOf(sample, separator, separator === expected);
    if (fit.score > best.score) best = { separator, ...fit };
  }
  if (best.separator === ',' && isColumnOfDecimals(sample)) return { separator: SINGLE_COLUMN, start, width: 1 };
  return { separator: best.separator, start, width: best.width };
}

/** How well a separator gives the records one width and accounts for their quotes. */
function fitOf(sample: string, separator: string, expected: boolean): { score: number; width: number } {
  const reader = new RecordReader(sample, separator);
  const counts: number[] = [];
  let strayQuotes = 0;
  while (counts.length < SAMPLE_RECORDS && reader.next()) {
    if (reader.count > 1 || reader.field(0).trim()) counts.push(reader.count);
    for (let i = 0; i < reader.count; i++) if (/^[^"]+"$/.test(reader.field(i))) strayQuotes++;
  }
  const tally = new Map<number, number>();
  for (const count of counts) if (count > 1) tally.set(count, (tally.get(count) ?? 0) + 1);
  const [width = 1, agreeing = 0] = [...tally].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [];
  const divided = counts.filter((count) => count > 1).length;
  const incidental = !expected && counts[0] === 1 && (agreeing < 2 || agreeing < counts.length * MIN_AGREEMENT);
  if (divided === 0 || incidental) return { score: 0, width };
  const agreement = (agreeing + divided) / (2 * counts.length);
  const quoting = (reader.quoted + 1) / (reader.quoted + 1 + (reader.misquoted + strayQuotes) / counts.length);
  return { score: agreement * quoting, width };
}

/** One name above numbers with a decimal comma, as a spreadsheet saves a single column in much of the world. */
function isColumnOfDecimals(sample: string): boolean {
  const [name = '', ...values] = sample.split(/[\r\n]+/, SAMPLE_RECORDS).filter(Boolean);
  return !name.includes(',') && /\p{L}/u.test(name) && values.every((value) => /^-?\d[\d. ]*(?:,\d+)?$/.test(value));
}
