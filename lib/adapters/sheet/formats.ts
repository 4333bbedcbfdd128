/** Numbers as a spreadsheet displays them. */
import type * as Numfmt from 'numfmt';
import { require } from '../shared/require.js';

export const GENERAL = 'General';

const ISO_DATE = 'yyyy-mm-dd';
const CLOCK = 'h:mm:ss';

const each = (first: number, last: number, code: string) =>
  Object.fromEntries(Array.from({ length: last - first + 1 }, (_, i) => [first + i, code]));

/** The formats that files name by number alone. Those that follow the reader's locale are given in ISO form. */
const BUILT_IN: Record<number, string> = {
  1: '0',
  2: '0.00',
  3: '#,##0',
  4: '#,##0.00',
  5: '$#,##0_);($#,##0)',
  6: '$#,##0_);($#,##0)',
  7: '$#,##0.00_);($#,##0.00)',
  8: '$#,##0.00_);($#,##0.00)',
  9: '0%',
  10: '0.00%',
  11: '0.00E+00',
  12: '# ?/?',
  13: '# ??/??',
  14: ISO_DATE,
  15: 'd-mmm-yy',
  16: 'd-mmm',
  17: 'mmm-yy',
  18: 'h:mm AM/PM',
  19: 'h:mm:ss AM/PM',
  20: 'h:mm',
  21: CLOCK,
  22: `${ISO_DATE} hh:mm`,
  ...each(27, 31, ISO_DATE),
  ...each(32, 35, CLOCK),
  36: ISO_DATE,
  ...each(37, 38, '#,##0_);(#,##0)'),
  ...each(39, 40, '#,##0.00_);(#,##0.00)'),
  41: '#,##0_);(#,##0);"-"',
  42: '$#,##0_);$(#,##0);$"-"',
  43: '#,##0.00_);(#,##0.00);"-"',
  44: '$#,##0.00_);$(#,##0.00);$"-"',
  45: 'mm:ss',
  46: '[h]:mm:ss',
  47: 'mm:ss.0',
  48: '##0.0E+0',
  ...each(50, 58, ISO_DATE),
  ...each(71, 74, ISO_DATE),
  ...each(75, 76, CLOCK),
  81: ISO_DATE,
};

export const formatCode = (id: number, custom?: ReadonlyMap<number, string>): string =>
  custom?.get(id) ?? BUILT_IN[id] ?? GENERAL;

/** A number that takes more characters than this was computed, not typed, and is rounded as Excel does. */
const TYPED_CHARS = 16;
const SHOWN_DIGITS = 10;
const MIN_DIGITS = 5;
const MIN_DECIMALS = 2;
/** Below this a number is written with an exponent. */
const SMALLEST_PLAIN = 1e-9;

/** The General format, except that a number keeps all the digits that were typed: it may be an identifier. */
export function general(value: number): string {
  const exact = String(value);
  if (exact.length <= TYPED_CHARS && !exact.includes('e')) return exact;
  const size = Math.abs(value);
  if (size < SMALLEST_PLAIN || size > Number.MAX_SAFE_INTEGER) {
    return Number(value.toPrecision(SHOWN_DIGITS)).toExponential().toUpperCase();
  }
  const whole = Math.floor(Math.log10(size)) + 1;
  const decimals = Math.max(SHOWN_DIGITS - Math.max(whole, 1), MIN_DIGITS - whole, MIN_DECIMALS);
  return value.toFixed(decimals).replace(/\.?0+$/, '');
}

/** Days from the start of the 1900 date system to that of the 1904 one. */
const DAYS_TO_1904 = 1462;
/** Whole numbers whose text one format remembers. Dates repeat, and formatting is the dearest step for a cell. */
const REMEMBERED = 8192;
/** What the library gives for a number that a format has no section for. */
const OVERFLOW = '######';

/** Loaded when the first formatted cell is met: many sheets have none. */
let library: typeof Numfmt | undefined;
const numfmt = () => (library ??= require('numfmt') as typeof Numfmt);

/** Excel takes no separators from a currency's locale, and 2.750 beside 2,750 in one sheet would be misread. */
const CURRENCY_LOCALE = /\[\$([^\]-]{1,12})-[\w-]{1,24}\]/g;
const DATE_FIELD = /yy|dd|mmm/i;

interface Parsed {
  code: string;
  shift: number;
  addsToText: boolean;
}

/** A format code, which is parsed only if a cell uses it. One that is not valid gives a plain number or date. */
export class NumberFormat {
  readonly isGeneral: boolean;
  readonly #code: string;
  readonly #date1904: boolean;
  readonly #known = new Map<number, string>();
  #parsed?: Parsed;

  constructor(code: string, date1904: boolean) {
    this.isGeneral = /^(?:general|@|)$/i.test(code);
    this.#code = code;
    this.#date1904 = date1904;
  }

  number(value: number): string {
    if (this.isGeneral) return general(value);
    if (!Number.isInteger(value)) return this.#format(value);
    let shown = this.#known.get(value);
    if (shown === undefined) {
      shown = this.#format(value);
      if (this.#known.size < REMEMBERED) this.#known.set(value, shown);
    }
    return shown;
  }

  text(value: string): string {
    const hasSection = !this.isGeneral && this.#code.includes('@');
    return hasSection && this.#parse().addsToText ? numfmt().format(this.#parse().code, value) : value;
  }

  #format(value: number): string {
    const { code, shift } = this.#parse();
    const shown = numfmt().format(code, value + shift);
    return shown === OVERFLOW ? general(value) : shown.trim();
  }

  #parse(): Parsed {
    if (this.#parsed) return this.#parsed;
    const { isValidFormat, getFormatDateInfo, format } = numfmt();
    const own = this.#code.replace(CURRENCY_LOCALE, '[$$$1]');
    const code = isValidFormat(own) ? own : DATE_FIELD.test(own) ? ISO_DATE : GENERAL;
    const { year, month, day } = getFormatDateInfo(code);
    const shift = this.#date1904 && (year || month || day) ? DAYS_TO_1904 : 0;
    return (this.#parsed = { code, shift, addsToText: format(code, 'x').trim() !== 'x' });
  }
}

const DAY_MS = 86_400_000;
/** The serial number of 1970-01-01. */
const UNIX_EPOCH = 25_569;
/** The serial number of 1900-03-01. Earlier ones are a day lower, because Excel counts a 29th of February. */
const FIRST_TRUE_DAY = 61;

/** The serial number of an ISO 8601 date or time, or NaN. Its time zone is not applied. */
export function serialOf(iso: string, date1904 = false): number {
  const [, date, time] = /^(\d{4}-\d\d-\d\d)?T?(\d\d:\d\d(?::[\d.]+)?)?/.exec(iso)!;
  if (!date) return Date.parse(`1970-01-01T${time}Z`) / DAY_MS;
  const serial = Date.parse(`${date}T${time ?? '00:00'}Z`) / DAY_MS + UNIX_EPOCH;
  if (date1904) return serial - DAYS_TO_1904;
  return serial >= 1 && serial < FIRST_TRUE_DAY ? serial - 1 : serial;
}
