/** Finds elements in XML bytes without parsing them, so that one sheet or slide is read without the others. */
import { ConversionError } from '../../document/diagnostics.js';
import { parseXml, type XmlElement } from '../shared/xml.js';
import { CONTENT } from './package.js';

const [SPACE, QUOTE, APOSTROPHE, SLASH, GREATER] = [32, 34, 39, 47, 62];

export interface Span {
  /** The whole element. */
  bytes: Buffer;
  /** The length of its start tag. */
  head: number;
}

export const cutShort = () =>
  new ConversionError('XmlParseError', 'bad_xml', "The document's content is cut short.", 'Get a complete copy.');

/** The place after the `>` of the tag that `from` lies in. An attribute's value may hold that character too. */
function tagEnd(xml: Buffer, from: number): number {
  for (let at = from, quote = 0; at < xml.length; at++) {
    const byte = xml[at]!;
    if (quote) quote = byte === quote ? 0 : quote;
    else if (byte === QUOTE || byte === APOSTROPHE) quote = byte;
    else if (byte === GREATER) return at + 1;
  }
  throw cutShort();
}

/** The outermost elements with a name, as it is written. */
export function* spansOf(xml: Buffer, name: string): Generator<Span> {
  const [starts, ends] = [new TagFinder(xml, `<${name}`), new TagFinder(xml, `</${name}`)];
  for (let start = starts.from(0); start < xml.length;) {
    const body = tagEnd(xml, start);
    let at = body;
    for (let depth = xml[body - 2] === SLASH ? 0 : 1; depth > 0;) {
      const isStart = starts.from(at) < ends.from(at);
      at = tagEnd(xml, isStart ? starts.from(at) : ends.from(at));
      depth += isStart ? Number(xml[at - 2] !== SLASH) : -1;
    }
    yield { bytes: xml.subarray(start, at), head: body - start };
    start = starts.from(at);
  }
}

/** Looks at each byte once, however often it is asked. */
class TagFinder {
  readonly #opening: Buffer;
  #found = -1;

  constructor(
    private readonly xml: Buffer,
    opening: string,
  ) {
    this.#opening = Buffer.from(opening);
  }

  /** The place of the next such tag, or the length of the XML. */
  from(at: number): number {
    const { xml } = this;
    for (let from = at; this.#found < at; from++) {
      from = xml.indexOf(this.#opening, from);
      const after = xml[from + this.#opening.length] ?? SPACE;
      if (from < 0) this.#found = xml.length;
      else if (after <= SPACE || after === GREATER || after === SLASH) this.#found = from;
    }
    return this.#found;
  }
}

/** The XML around some of its spans, which are in order. */
export function withoutSpans(xml: Buffer, spans: Span[]): Buffer {
  const starts = spans.map(({ bytes }) => bytes.byteOffset - xml.byteOffset);
  const ends = spans.map(({ bytes }, i) => starts[i]! + bytes.length);
  return Buffer.concat([0, ...ends].map((from, i) => xml.subarray(from, starts[i])));
}

export const parseSpan = ({ bytes }: Span): XmlElement => parseXml(bytes.toString(), CONTENT);

/** An element without its content. */
export const parseHead = ({ bytes, head }: Span): XmlElement =>
  parseXml(bytes.toString('utf8', 0, head).replace(/\/?>$/, '/>'), CONTENT);
