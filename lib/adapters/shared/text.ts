import { isUtf8 } from 'node:buffer';
import { decodeBuffer, getEncoding } from 'encoding-sniffer';
import { inputError } from '../../document/diagnostics.js';
import type { Input } from '../adapter.js';

/** Bytes in which a byte order mark, and an HTML or XML declaration, are looked for. */
const MARK_BYTES = 3;
const DECLARATION_BYTES = 16_384;
/** UTF-16 can pass for UTF-8, but has a zero among this many bytes. */
const WIDE_BYTES = 32;
/** Bytes that chardet is shown; its time grows with them. */
const SAMPLE_BYTES = 65_536;

interface DecodeOptions {
  /** The user's `encoding`. */
  encoding?: string;
  /** Honours an HTML or XML declaration. */
  markup?: boolean;
}

/** The one way from a document's bytes to text. */
export async function decodeText(
  { bytes, contentType }: Pick<Input, 'bytes' | 'contentType'>,
  { encoding, markup }: DecodeOptions = {},
): Promise<string> {
  if (encoding) checkLabel(encoding);
  return decodeBuffer(bytes, {
    userEncoding: encoding,
    transportLayerEncodingLabel: /charset="?([^";\s]+)/i.exec(contentType ?? '')?.[1],
    maxBytes: markup ? DECLARATION_BYTES : MARK_BYTES,
    defaultEncoding: isUtf8(bytes) && !bytes.subarray(0, WIDE_BYTES).includes(0) ? 'utf-8' : await guessEncoding(bytes),
  });
}

/** Bytes that a format itself says are in `label`, such as a code page. */
export const decodeAs = (bytes: Buffer, label: string): string =>
  decodeBuffer(bytes, { userEncoding: label, maxBytes: 0 });

async function guessEncoding(bytes: Buffer): Promise<string | undefined> {
  const { detect } = await import('chardet');
  const start = Math.max(0, bytes.findIndex((byte) => byte > 0x7f) - SAMPLE_BYTES / 64) & ~1;
  return detect(bytes.subarray(start, start + SAMPLE_BYTES)) ?? undefined;
}

function checkLabel(label: string): void {
  const resolve = (defaultEncoding: string) => getEncoding(Buffer.alloc(0), { userEncoding: label, defaultEncoding });
  if (resolve('utf-8') === resolve('gbk')) return;
  throw inputError(
    'unknown_encoding',
    `The encoding ${JSON.stringify(label)} is not known.`,
    'Use a label such as utf-8, utf-16le, windows-1252, gbk or shift_jis.',
  );
}
