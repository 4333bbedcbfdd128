/** Outlook's compressed RTF body, [MS-OXRTFCP], and the HTML that it may wrap, [MS-OXRTFEX]. */
import { decompressRTF } from '@kenjiuno/decompressrtf';
import { decodeCodePage, WESTERN } from '../shared/codepage.js';

const HEADER_BYTES = 16;
/** The origin of the body and its code page are declared within this many bytes. */
const PROLOGUE_BYTES = 256;
const TOKEN = /\\([a-zA-Z]+)(-?\d+)? ?|\\'([\da-fA-F]{2})|\\([^])|([{}])|([^\\{}\r\n]+)/g;
const UNSHOWN_GROUPS = /^(?:fonttbl|colortbl|stylesheet|info|pict|pntext|listtext)$/;
// oxfmt-ignore
const CHARACTERS = new Map(Object.entries({
  par: '\n', line: '\n', tab: '\t', lquote: '‘', rquote: '’', ldblquote: '“', rdblquote: '”', bullet: '•', endash: '–',
  emdash: '—', '~': '\u00a0', _: '\u2011',
}));

/** Undefined if the stream is not whole. */
export function decompress(stream: Buffer): Buffer | undefined {
  const isWhole = stream.length >= HEADER_BYTES && stream.readUInt32LE(0) + 4 <= stream.length;
  return isWhole && /^(?:LZFu|MELA)$/.test(stream.toString('latin1', 8, 12))
    ? Buffer.from(decompressRTF(Array.from(stream)))
    : undefined;
}

const prologue = (rtf: Buffer) => rtf.toString('latin1', 0, PROLOGUE_BYTES);

/** What the body was before Outlook made RTF of it. */
export const originOf = (rtf: Buffer) => /\\from(html|text)/.exec(prologue(rtf))?.[1] ?? 'rtf';

export const codePageOf = (rtf: Buffer) => Number(/\\ansicpg(\d+)/.exec(prologue(rtf))?.[1]) || undefined;

interface Group {
  /** A destination that is no part of the HTML. */
  unshown: boolean;
  /** Between `\htmlrtf` and `\htmlrtf0`: what only RTF readers are to see. */
  rtfOnly: boolean;
  /** Characters after `\u` that repeat it for older readers. */
  fallback: number;
}

class Unwrapper {
  readonly #outer: Group[] = [];
  #group: Group = { unshown: false, rtfOnly: false, fallback: 1 };
  #starred = false;
  #skip = 0;
  #bytes = '';
  #html = '';

  constructor(readonly codePage: number) {}

  read(rtf: string): string {
    for (const [, word, number, hex, symbol, brace, plain] of rtf.matchAll(TOKEN)) {
      if (word) this.#word(word, number === undefined ? undefined : Number(number));
      else if (brace === '{') this.#outer.push({ ...this.#group });
      else if (brace) this.#group = this.#outer.pop() ?? this.#group;
      else if (symbol === '*') this.#starred = true;
      else if (symbol && !'\\{}'.includes(symbol)) this.#write(CHARACTERS.get(symbol) ?? '');
      else this.#byteText(hex ? String.fromCharCode(parseInt(hex, 16)) : (symbol ?? plain!));
    }
    this.#flush();
    return this.#html;
  }

  #word(word: string, number: number | undefined): void {
    if (word === 'htmltag') this.#group.rtfOnly = false;
    else if (this.#starred || UNSHOWN_GROUPS.test(word)) this.#group.unshown = true;
    else if (word === 'htmlrtf') this.#group.rtfOnly = number !== 0;
    else if (word === 'uc') this.#group.fallback = number ?? 1;
    else if (word === 'u') this.#write(String.fromCharCode(number ?? 0));
    else if (CHARACTERS.has(word)) this.#write(CHARACTERS.get(word)!);
    this.#skip = word === 'u' ? this.#group.fallback : 0;
    this.#starred = false;
  }

  get #isShown(): boolean {
    return !this.#group.unshown && !this.#group.rtfOnly;
  }

  #byteText(bytes: string): void {
    if (this.#isShown) this.#bytes += bytes.slice(this.#skip);
    this.#skip = Math.max(0, this.#skip - bytes.length);
  }

  #write(characters: string): void {
    if (!this.#isShown) return;
    this.#flush();
    this.#html += characters;
  }

  #flush(): void {
    if (this.#bytes) this.#html += decodeCodePage(Buffer.from(this.#bytes, 'latin1'), this.codePage);
    this.#bytes = '';
  }
}

export const unwrapHtml = (rtf: Buffer): string =>
  new Unwrapper(codePageOf(rtf) ?? WESTERN).read(rtf.toString('latin1'));
