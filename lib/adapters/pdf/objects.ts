/** Typed views of PDF objects. A file may hold anything anywhere, so each gives undefined or nothing for another type. */
import type { Dict, Stream, XRef } from './core-types.js';
import { core } from './pdfjs.js';

export const asDict = (value: unknown): Dict | undefined => (value instanceof core.Dict ? value : undefined);

export const asStream = (value: unknown): Stream | undefined => (value instanceof core.BaseStream ? value : undefined);

export const asName = (value: unknown): string | undefined => (value instanceof core.Name ? value.name : undefined);

export const asNumber = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined);

export const asArray = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** An array as it is, and any other value as an array of one. */
export const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : value ? [value] : []);

/** A text string, or a stream that stands for one. */
export function asText(value: unknown): string | undefined {
  const stream = asStream(value);
  const bytes = stream ? Buffer.from(bytesOf(stream)).toString('latin1') : value;
  return typeof bytes === 'string' ? core.stringToPDFString(bytes).replaceAll('\0', '') : undefined;
}

/** The array of exactly `count` numbers under `key`. */
export function numbersAt(dict: Dict, key: string, count: number): number[] | undefined {
  const values = asArray(dict.getArray(key));
  return values.length === count && values.every((value) => typeof value === 'number') ? values : undefined;
}

/** The value at the end of a chain of dictionary keys. */
export function lookUp(start: unknown, ...keys: string[]): unknown {
  let value = start;
  for (const key of keys) value = asDict(value)?.get(key);
  return value;
}

export const catalogOf = (xref: XRef): Dict => asDict(xref.trailer.get('Root')) ?? core.Dict.empty;

export function bytesOf(stream: Stream): Uint8Array {
  stream.reset();
  return stream.getBytes();
}

/** What `read` gives, or `fallback` if it meets a damaged object that the text does not depend on. */
export function orElse<T>(fallback: T, read: () => T): T {
  try {
    return read();
  } catch {
    return fallback;
  }
}
