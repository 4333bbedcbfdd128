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
}

/** `expected` is the separator that the file's name or type promises. */
export function dialectOf(text: string, expected: string): Dialect {
  const declared = DECLARATION.exec(text);
  if (declared) return { separator: declared[1]!, start: declared[0].length };
  const sample = text.slice(0, SAMPLE_CHARS);
  let best = { separator: expected, score: 0 };
  for (const separator of SEPARATORS) {
    const score = sample.includes(separator) ? scoreOf(sample, separator, separator === expected) : 0;
    if (score > best.score) best = { separator, score };
  }
  const decimals = best.separator === ',' && isColumnOfDecimals(sample);
  return { separator: decimals ? SINGLE_COLUMN : best.separator, start: 0 };
}

/** How well a separator gives the records one width and accounts for their quotes. */
function scoreOf(sample: string, separator: string, expected: boolean): number {
  const reader = new RecordReader(sample, separator);
  const counts: number[] = [];
  let strayQuotes = 0;
  while (counts.length < SAMPLE_RECORDS && reader.next()) {
    if (reader.count > 1 || reader.field(0).trim()) counts.push(reader.count);
    for (let i = 0; i < reader.count; i++) if (/^[^"]+"$/.test(reader.field(i))) strayQuotes++;
  }
  const tally = new Map<number, number>();
  for (const count of counts) if (count > 1) tally.set(count, (tally.get(count) ?? 0) + 1);
  const [width, agreeing] = [...tally].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [];
  if (!width || !agreeing) return 0;
  const divided = counts.filter((count) => count > 1).length;
  if (!expected && counts[0] === 1 && (agreeing < 2 || agreeing < counts.length * MIN_AGREEMENT)) return 0;
  const agreement = (agreeing + divided) / (2 * counts.length);
  const quoting = (reader.quoted + 1) / (reader.quoted + 1 + (reader.misquoted + strayQuotes) / counts.length);
  return agreement * quoting;
}

/** One name above numbers with a decimal comma, as a spreadsheet saves a single column in much of the world. */
function isColumnOfDecimals(sample: string): boolean {
  const [name, ...values] = sample.split(/[\r\n]+/, SAMPLE_RECORDS).filter(Boolean);
  return /^[^,]*\p{L}[^,]*$/u.test(name ?? '') && values.every((value) => /^-?\d[\d. ]*(?:,\d+)?$/.test(value));
}
