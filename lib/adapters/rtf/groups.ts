/** The syntax of RTF: groups of control words and text. */
import { limitError } from '../../document/diagnostics.js';
import { LIMITS } from '../../limits.js';

export interface Control {
  word: string;
  value: number | undefined;
  items?: undefined;
}

export interface Group {
  /** Its first control word, which is also its first item. */
  word: string;
  value: number | undefined;
  /** It starts with `\*`, so a reader that does not know it passes over it. */
  isOptional: boolean;
  items: Item[];
}

/** Text has one character for each byte, since its encoding depends on the font. */
export type Item = Group | Control | string;

const SYMBOLS: Record<string, Control> = Object.fromEntries(
  Object.entries({ '\n': 'par', '\r': 'par', '\t': 'tab', '~': '~', _: '_', '-': '-' }).map(([sign, word]) => [
    sign,
    { word, value: undefined },
  ]),
);
const [BACKSLASH, OPEN, CLOSE, MINUS, SPACE, LINE_FEED, RETURN] = Buffer.from('\\{}- \n\r');

const isLetter = (code: number) => (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a;
const isDigit = (code: number) => code >= 0x30 && code <= 0x39;
const isText = (code: number) =>
  code !== BACKSLASH && code !== OPEN && code !== CLOSE && code !== LINE_FEED && code !== RETURN;

/** The document's group, and whether the file ends inside it. */
export function parseRtf(bytes: Buffer): { root: Group; isCutShort: boolean } {
  return new Parser(bytes.toString('latin1')).parse();
}

class Parser {
  /** Equal control words are one object, which keeps the tree of a large file small. */
  readonly #controls = new Map<string, Control>();
  readonly #outer: { group: Group; fallbackLength: number }[] = [];
  #group: Group = { word: '', value: undefined, isOptional: false, items: [] };
  /** How many characters follow each `\u` for readers that know no Unicode, and how many of them are still to come. */
  #fallbackLength = 1;
  #fallbackLeft = 0;
  #at: number;

  constructor(readonly source: string) {
    this.#at = source.indexOf('{') + 1;
  }

  parse(): { root: Group; isCutShort: boolean } {
    const { source } = this;
    const root = this.#group;
    // Some writers close the document's group too early, and mail programs pad it, so only the last brace ends it.
    const end = source.lastIndexOf('}');
    while (this.#at < source.length) {
      const start = this.#at++;
      const code = source.charCodeAt(start);
      if (code === BACKSLASH) this.#escape();
      else if (code === OPEN) this.#open();
      else if (code === CLOSE) {
        if (!this.#close() && start === end) return { root, isCutShort: false };
      } else if (isText(code)) this.#text(source.slice(start, this.#skip(isText)));
    }
    return { root, isCutShort: true };
  }

  #skip(accepts: (code: number) => boolean): number {
    while (this.#at < this.source.length && accepts(this.source.charCodeAt(this.#at))) this.#at++;
    return this.#at;
  }

  #open(): void {
    if (this.#outer.length >= LIMITS.nestingDepth) throw limitError('nestingDepth', 'The nesting of RTF groups');
    const group: Group = { word: '', value: undefined, isOptional: false, items: [] };
    this.#outer.push({ group: this.#group, fallbackLength: this.#fallbackLength });
    this.#group.items.push(group);
    this.#group = group;
    this.#fallbackLeft = 0;
  }

  #close(): boolean {
    const outer = this.#outer.pop();
    this.#fallbackLeft = 0;
    if (!outer) return false;
    this.#group = outer.group;
    this.#fallbackLength = outer.fallbackLength;
    return true;
  }

  #text(bytes: string): void {
    const kept = bytes.slice(this.#fallbackLeft);
    this.#fallbackLeft = Math.max(0, this.#fallbackLeft - bytes.length);
    const { items } = this.#group;
    const last = items.at(-1);
    if (typeof last === 'string') items[items.length - 1] = last + kept;
    else if (kept) items.push(kept);
  }

  #escape(): void {
    const { source } = this;
    if (isLetter(source.charCodeAt(this.#at))) return this.#control(this.#word());
    const sign = source.charAt(this.#at++);
    if (sign === "'") {
      const byte = parseInt(source.slice(this.#at, this.#at + 2), 16);
      if (!(byte >= 0)) return;
      this.#at += 2;
      this.#text(String.fromCharCode(byte));
    } else if (sign === '*') this.#group.isOptional ||= this.#group.items.length === 0;
    else if (SYMBOLS[sign]) this.#control(SYMBOLS[sign]);
    else if ('\\{}'.includes(sign)) this.#text(sign);
  }

  #word(): Control {
    const { source } = this;
    const start = this.#at;
    const letters = this.#skip(isLetter);
    if (source.charCodeAt(letters) === MINUS && isDigit(source.charCodeAt(letters + 1))) this.#at++;
    const end = this.#skip(isDigit);
    if (source.charCodeAt(end) === SPACE) this.#at++;
    const written = source.slice(start, end);
    let control = this.#controls.get(written);
    if (!control) {
      const value = end > letters ? Number(source.slice(letters, end)) | 0 : undefined;
      this.#controls.set(written, (control = { word: source.slice(start, letters), value }));
    }
    return control;
  }

  #control(control: Control): void {
    const { word, value = 0 } = control;
    const group = this.#group;
    this.#fallbackLeft = word === 'u' ? this.#fallbackLength : 0;
    if (word === 'uc') this.#fallbackLength = Math.max(0, value);
    if (group.items.length === 0) [group.word, group.value] = [word, control.value];
    group.items.push(control);
    if (word !== 'bin') return;
    // Raw bytes are kept as the hexadecimal digits that they stand in for.
    const raw = this.source.slice(this.#at, (this.#at += Math.max(0, value)));
    group.items.push(Buffer.from(raw, 'latin1').toString('hex'));
  }
}

export const isGroup = (item: Item): item is Group => typeof item !== 'string' && item.items !== undefined;

/** The groups directly inside `parent`, or those that start with `word`. */
export const groups = (parent: Group | undefined, word?: string): Group[] =>
  parent?.items.filter((item): item is Group => isGroup(item) && (!word || item.word === word)) ?? [];

/** The first group that starts with `word`, at any depth. */
export function find(parent: Group | undefined, word: string): Group | undefined {
  for (const group of groups(parent)) {
    const found = group.word === word ? group : find(group, word);
    if (found) return found;
  }
  return undefined;
}

/** The value of a control word directly inside `parent`. One that has no value gives 1. */
export function valueOf(parent: Group | undefined, word: string): number | undefined {
  const control = parent?.items.find(
    (item): item is Control => typeof item !== 'string' && !item.items && item.word === word,
  );
  return control && (control.value ?? 1);
}
