/** Numbers as a spreadsheet displays them. */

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

export const formatCode = (id: number, custom: ReadonlyMap<number, string>): string =>
  custom.get(id) ?? BUILT_IN[id] ?? GENERAL;

/** A number with more digits than this was computed, not typed, and is rounded as Excel does to fit a cell. */
const TYPED_DIGITS = 14;
const SHOWN_DIGITS = 10;
const MIN_DECIMALS = 2;
/** Below this a number is written with an exponent. */
const SMALLEST_PLAIN = 1e-9;

/** The General format, except that a whole number keeps all its digits: it is often an identifier. */
export function general(value: number): string {
  if (Number.isSafeInteger(value)) return String(value);
  const size = Math.abs(value);
  const typed = Number(value.toPrecision(TYPED_DIGITS)) === value;
  if (size < SMALLEST_PLAIN || size > Number.MAX_SAFE_INTEGER) {
    return (typed ? value : Number(value.toPrecision(SHOWN_DIGITS))).toExponential().toUpperCase();
  }
  const exponent = Math.floor(Math.log10(size));
  const shown =
    exponent < 0 ? Math.max(SHOWN_DIGITS - 1, 4 - exponent) : Math.max(MIN_DECIMALS, SHOWN_DIGITS - 1 - exponent);
  return value.toFixed(typed ? Math.max(1, TYPED_DIGITS - 1 - exponent) : shown).replace(/\.?0+$/, '');
}

export interface NumberFormat {
  number(value: number): string;
  /** Set where the format adds to a text. */
  text?(value: string): string;
}

export const GENERAL_FORMAT: NumberFormat = { number: general };

/** Days from the start of the 1900 date system to that of the 1904 one. */
const DAYS_TO_1904 = 1462;
/** Results that one format remembers. Dates and prices repeat, and formatting is the dearest step for a cell. */
const REMEMBERED = 4096;
const isGeneral = (code: string) => /^(?:general|@|)$/i.test(code);

/** The format for each code. The library that reads codes is loaded only if there is one to read. */
export async function loadFormats(codes: Iterable<string>, date1904: boolean): Promise<Map<string, NumberFormat>> {
  const formats = new Map<string, NumberFormat>();
  const wanted = [...new Set(codes)].filter((code) => !isGeneral(code));
  if (wanted.length === 0) return formats;
  const numfmt = await import('numfmt');
  for (const code of wanted) {
    if (!numfmt.isValidFormat(code)) continue;
    const { year, month, day } = numfmt.getFormatDateInfo(code);
    const shift = date1904 && (year || month || day) ? DAYS_TO_1904 : 0;
    const addsToText = !['', 'x'].includes(numfmt.format(code, 'x').trim());
    formats.set(code, {
      number: remembering((value) => {
        const shown = numfmt.format(code, value + shift, { overflow: '\0' }).trim();
        return shown === '\0' ? general(value) : shown;
      }),
      text: addsToText ? (value) => numfmt.format(code, value) : undefined,
    });
  }
  return formats;
}

function remembering(format: (value: number) => string): (value: number) => string {
  const known = new Map<number, string>();
  return (value) => {
    let shown = known.get(value);
    if (shown === undefined) {
      shown = format(value);
      if (known.size < REMEMBERED) known.set(value, shown);
    }
    return shown;
  };
}

const DAY_MS = 86_400_000;
/** The serial number of 1970-01-01. */
const UNIX_EPOCH = 25_569;

/** The serial number of an ISO 8601 date or time. Its time zone is not applied. */
export function serialOf(iso: string, date1904 = false): number {
  const [, date, time = '00:00'] = /^(\d{4}-\d\d-\d\d)?T?(\d\d:\d\d(?::[\d.]+)?)?/.exec(iso)!;
  if (!date && !iso.includes(':')) return NaN;
  return (
    Date.parse(`${date ?? '1970-01-01'}T${time}Z`) / DAY_MS + (date ? UNIX_EPOCH - (date1904 ? DAYS_TO_1904 : 0) : 0)
  );
}
