/** Outlook's compressed RTF body, [MS-OXRTFCP], and the HTML that it may wrap, [MS-OXRTFEX]. */
import { decompressRTF } from '@kenjiuno/decompressrtf';
import { parseRtf } from '../rtf/groups.js';
import { readHeader } from '../rtf/header.js';
import { unwrapHtml } from '../rtf/html.js';

const HEADER_BYTES = 16;
const METHOD_AT = 8;
/** The origin of the body and its code page are declared within this many bytes. */
const PROLOGUE_BYTES = 256;

/** Undefined if the stream is not whole. */
export function decompress(stream: Buffer): Buffer | undefined {
  const isWhole = stream.length >= HEADER_BYTES && stream.readUInt32LE(0) + 4 <= stream.length;
  return isWhole && /^(?:LZFu|MELA)$/.test(stream.toString('latin1', METHOD_AT, METHOD_AT + 4))
    ? Buffer.from(decompressRTF(Array.from(stream)))
    : undefined;
}

const prologue = (rtf: Buffer) => rtf.toString('latin1', 0, PROLOGUE_BYTES);

/** What the body was before Outlook made RTF of it. */
export const originOf = (rtf: Buffer) => /\\from(html|text)/.exec(prologue(rtf))?.[1] ?? 'rtf';

export const codePageOf = (rtf: Buffer) => Number(/\\ansicpg(\d+)/.exec(prologue(rtf))?.[1]) || undefined;

export function wrappedHtml(rtf: Buffer): string | undefined {
  const { root } = parseRtf(rtf);
  return unwrapHtml(root, readHeader(root));
}
