/** The source text of single objects, which mostly lie a hundred together in compressed streams. */
import type { Core, Ref, Stream, XRef, XRefEntry } from './core-types.js';

interface ObjectStream {
  bytes: Uint8Array;
  /** Where the objects start, after a header that gives each one's number and offset. */
  first: number;
  header: number[];
}

const ZERO = 48;

function unpack(stream: Stream): ObjectStream {
  const bytes = stream.getBytes();
  const first = Math.min(Number(stream.dict.get('First')), bytes.length);
  const header: number[] = [];
  for (let at = 0, value = -1; at <= first; at++) {
    const digit = at < first ? bytes[at]! - ZERO : -1;
    if (digit >= 0 && digit <= 9) value = Math.max(value, 0) * 10 + digit;
    else if (value >= 0) {
      header.push(value);
      value = -1;
    }
  }
  return { bytes, first, header };
}

const unpacked = new WeakMap<XRef, Map<number, ObjectStream>>();

function compressedSource(core: Core, xref: XRef, ref: Ref, entry: XRefEntry): Uint8Array {
  const streams = unpacked.get(xref) ?? new Map<number, ObjectStream>();
  if (!streams.has(entry.offset)) {
    const stream = xref.fetchIfRef(core.Ref.get(entry.offset, 0));
    if (!(stream instanceof core.BaseStream)) throw new core.XRefEntryException(`Object ${ref.num} is in no stream`);
    unpacked.set(xref, streams.set(entry.offset, unpack(stream)));
  }
  const { bytes, first, header } = streams.get(entry.offset)!;
  const at =
    header[2 * entry.gen] === ref.num
      ? 2 * entry.gen
      : header.findIndex((value, i) => i % 2 === 0 && value === ref.num);
  if (at < 0) throw new core.XRefEntryException(`Object ${ref.num} is missing from its stream`);
  const start = first + header[at + 1]!;
  const end = first + (header[at + 3] ?? Infinity);
  return bytes.subarray(start, end > start ? end : undefined);
}

/** Parses only the object that is asked for. pdf.js parses all that share its stream too. */
export function parseObjectsSingly(core: Core): void {
  core.XRef.prototype.fetchCompressed = function (ref, entry) {
    const lexer = new core.Lexer(new core.Stream(compressedSource(core, this, ref, entry)));
    const object = new core.Parser({ lexer, xref: this }).getObj();
    this._cacheMap.set(ref.num, object);
    return object;
  };
}

const SHORT_BYTES = 512;

const latin1 = (bytes: Uint8Array) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1');

/** The text of an object as it is written, if that is short. A look at it costs a tenth of parsing it. */
export function shortSource(core: Core, xref: XRef, ref: Ref): string | undefined {
  const entry = xref.getEntry(ref.num);
  if (!entry) return undefined;
  if (!entry.uncompressed) {
    const bytes = compressedSource(core, xref, ref, entry);
    return bytes.length <= SHORT_BYTES ? latin1(bytes) : undefined;
  }
  const start = xref.stream.start + entry.offset;
  return /^\d+\s+\d+\s+obj([^]*?)endobj/.exec(latin1(xref.stream.bytes.subarray(start, start + SHORT_BYTES)))?.[1];
}
