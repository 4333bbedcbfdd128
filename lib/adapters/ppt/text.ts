/** One text of a PowerPoint binary file as blocks. */
import { text, type Block, type Inline, type Marks } from '../../document/tree.js';
import { descend, ofType, type BinaryRecord } from '../odraw/records.js';
import { appendLink, isBlank } from '../shared/inlines.js';
import { formatNumber } from '../shared/numerals.js';
import { proseBlocks, type Prose } from '../shared/prose.js';
import { DEFAULT_POINTS, slideIndent } from '../shared/slide-text.js';
import { isMonospace } from '../shared/styles.js';
import { privateSymbolText, symbolText } from '../shared/symbols.js';
import { RECORD } from './file.js';
import { readNumbering, readTextStyle, type AutoNumber, type CharacterFormat } from './formatting.js';
import type { MasterStyles, Presentation } from './presentation.js';

export const KIND = { title: 0, body: 1, other: 4, subtitle: 5, centredTitle: 6, halfBody: 7, quarterBody: 8 };

/** The kinds whose master style builds on another's. */
const BASE_KINDS = new Map([
  [KIND.subtitle, KIND.body],
  [KIND.centredTitle, KIND.title],
  [KIND.halfBody, KIND.body],
  [KIND.quarterBody, KIND.body],
]);
/** Records that make the asterisk at some position a date, header or footer, which has no stored text. */
const UNSTORED_FIELDS = new Set([0x0ff7, 0x0ff8, 0x0ff9, 0x0ffa, 0x1015]);
/** The format and pattern of each automatic numbering scheme, [MS-PPT] 2.13.28. */
const SCHEMES = `lowerLetter:#. upperLetter:#. decimal:#) decimal:#. lowerRoman:(#) lowerRoman:#) lowerRoman:#.
  upperRoman:#. lowerLetter:(#) lowerLetter:#) upperLetter:(#) upperLetter:#) decimal:(#) decimal:# upperRoman:(#)
  upperRoman:#) chineseCounting:# chineseCounting:#. decimalEnclosedCircle:# decimalEnclosedCircle:#
  decimalEnclosedCircle:# chineseCounting:# chineseCounting:#. arabicAlpha:#- arabicAbjad:#- hebrew2:#-
  japaneseCounting:# japaneseCounting:#. decimalFullWidth:# decimalFullWidth:#.`.split(/\s+/);

export interface TextSetting {
  presentation: Presentation;
  styles: MasterStyles;
  slideNumber: number;
}

export interface SlideText {
  kind: number;
  blocks: Block[];
  fontSize: number | undefined;
  /** It is nothing but a slide number, date, header or footer. */
  isField: boolean;
}

/** Characters from `start` that are alike, as far as the next stretch. */
interface Stretch<T> {
  start: number;
  value: T;
}

/** Answers for positions that never go back. */
class Track<T> {
  #index = -1;

  constructor(readonly stretches: Stretch<T>[]) {}

  at(position: number): T | undefined {
    while (this.nextChange <= position) this.#index++;
    return this.stretches[this.#index]?.value;
  }

  get nextChange(): number {
    return this.stretches[this.#index + 1]?.start ?? Infinity;
  }
}

function trackOf<T extends { length: number }>(runs: T[]): Track<T> {
  let end = 0;
  return new Track(runs.map((value) => ({ start: (end += value.length) - value.length, value })));
}

/** Values that hold from `start` to `end`, with nothing between them. */
const rangeTrack = (ranges: { start: number; end: number; value: string | undefined }[]) =>
  new Track(
    ranges
      .sort((a, b) => a.start - b.start)
      .flatMap(({ start, end, value }) => [
        { start, value },
        { start: end, value: undefined },
      ]),
  );

/** Where the click action in `records` leads, if it leaves the file. */
export const actionUrl = (action: BinaryRecord | undefined, { links }: Presentation) =>
  links.get(descend(action, RECORD.actionAtom)?.body.readUInt32LE(4) ?? -1);

export class TextReader {
  readonly #characters: string;
  readonly #kind: number;
  readonly #paragraphs;
  readonly #runs;
  readonly #links: Track<string | undefined>;
  readonly #fields: Track<string | undefined>;
  readonly #numbering: (AutoNumber | undefined)[];
  readonly #counts: ((AutoNumber & { value: number }) | undefined)[] = [];
  #fontSize: number | undefined;

  constructor(
    records: BinaryRecord[],
    readonly setting: TextSetting,
  ) {
    const body = (type: number) => ofType(records, type)?.body;
    this.#kind = body(RECORD.textHeader)?.readUInt32LE(0) ?? KIND.other;
    this.#characters = body(RECORD.wideText)?.toString('utf16le') ?? body(RECORD.narrowText)?.toString('latin1') ?? '';
    const style = readTextStyle(ofType(records, RECORD.textStyle), this.#characters.length);
    this.#paragraphs = trackOf(style.paragraphs);
    this.#runs = trackOf(style.runs);
    this.#numbering = readNumbering(ofType(records, RECORD.numbering));
    this.#links = rangeTrack(
      records.flatMap(({ type, body: range }, i) => {
        const value = type === RECORD.actionRange && actionUrl(records[i - 1], setting.presentation);
        return value ? { start: range.readUInt32LE(0), end: range.readUInt32LE(4), value } : [];
      }),
    );
    this.#fields = rangeTrack(
      records.flatMap(({ type, body: field }) => {
        if (type !== RECORD.slideNumberField && !UNSTORED_FIELDS.has(type)) return [];
        const start = field.readUInt32LE(0);
        return { start, end: start + 1, value: type === RECORD.slideNumberField ? String(setting.slideNumber) : '' };
      }),
    );
  }

  read(): SlideText {
    let end = -1;
    const paragraphs = this.#characters.split('\r').map(({ length }) => this.#paragraph(++end, (end += length)));
    const isField = this.#characters.trim().length === 1 && this.#fields.stretches.length > 0;
    return { kind: this.#kind, blocks: [...proseBlocks(paragraphs)], fontSize: this.#fontSize, isField };
  }

  #paragraph(start: number, end: number): Prose {
    const { level = 0, bullet = this.#inherited(level, 'bullet') } = this.#paragraphs.at(start) ?? {};
    const { numberingIndex = 0, size } = this.#runs.at(start) ?? {};
    const inlines = this.#inlines(start, end);
    if (isBlank(inlines)) return { type: 'prose', inlines };
    this.#fontSize ??= size ?? this.#inherited(level, 'size') ?? DEFAULT_POINTS;
    const marker = this.#count(level, bullet ? this.#numbering[numberingIndex] : undefined);
    return {
      type: 'prose',
      inlines,
      list: bullet ? { id: 0, level, marker } : undefined,
      indent: slideIndent(level, !!bullet),
    };
  }

  /** A level that a master says nothing about is like the one above it. */
  #inherited<Key extends 'bullet' | 'size'>(level: number, key: Key) {
    const { styles } = this.setting;
    const formats = [BASE_KINDS.get(this.#kind) ?? -1, this.#kind].flatMap(
      (kind) => styles.get(kind)?.slice(0, level + 1) ?? [],
    );
    return formats.findLast((format) => format[key] !== undefined)?.[key];
  }

  /** Numbers run on over deeper paragraphs, and start again after any other that is not numbered alike. */
  #count(level: number, number: AutoNumber | undefined): string | undefined {
    const previous = this.#counts[level];
    this.#counts.length = level;
    if (!number) return undefined;
    const goesOn = previous?.scheme === number.scheme && previous.start === number.start;
    const value = goesOn ? previous.value + 1 : number.start;
    this.#counts[level] = { ...number, value };
    const [format, pattern] = (SCHEMES[number.scheme] ?? 'decimal:#.').split(':');
    return pattern!.replace('#', formatNumber(value, format!));
  }

  #inlines(start: number, end: number): Inline[] {
    const inlines: Inline[] = [];
    for (let at = start; at < end;) {
      const [format = {}, url, field] = [this.#runs.at(at), this.#links.at(at), this.#fields.at(at)];
      const next = Math.min(end, this.#runs.nextChange, this.#links.nextChange, this.#fields.nextChange);
      const run = this.#run(field ?? this.#characters.slice(at, next), format);
      if (url) appendLink(inlines, url, run);
      else for (const inline of run) inlines.push(inline);
      at = next;
    }
    return inlines;
  }

  #run(characters: string, { bold, italic, rise = 0, font = -1, symbolFont = -1 }: CharacterFormat): Inline[] {
    const { fonts } = this.setting.presentation;
    const marks: Marks = {};
    if (bold) marks.bold = true;
    if (italic) marks.italic = true;
    if (rise !== 0) marks[rise > 0 ? 'sup' : 'sub'] = true;
    if (isMonospace(fonts[font])) marks.code = true;
    return symbolText(privateSymbolText(characters, fonts[symbolFont]), fonts[font])
      .split('\v')
      .flatMap((line, i): Inline[] => (i > 0 ? [{ type: 'break' }, text(line, marks)] : [text(line, marks)]));
  }
}
