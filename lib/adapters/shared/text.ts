import { isUtf8 } from 'node:buffer';
import { decodeBuffer, getEncoding } from 'encoding-sniffer';
import { inputError } from '../../document/diagnostics.js';
import type { Input, ReadContext } from '../adapter.js';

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

const ENCODING_HINT = 'If the text looks wrong, give its encoding, such as windows-1252, gbk, shift_jis or ibm866.';

/** The one way from a document's bytes to text. With a context, it says when it guessed or met bytes that are no text. */
export async function decodeText(
  { bytes, contentType }: Pick<Input, 'bytes' | 'contentType'>,
  { encoding, markup }: DecodeOptions = {},
  context?: Pick<ReadContext, 'warn'>,
): Promise<string> {
  if (encoding) checkLabel(encoding);
  const guess = isUtf8(bytes) && !bytes.subarray(0, WIDE_BYTES).includes(0) ? undefined : await guessEncoding(bytes);
  const options = {
    userEncoding: encoding,
    transportLayerEncodingLabel: /charset="?([^";\s]+)/i.exec(contentType ?? '')?.[1],
    maxBytes: markup ? DECLARATION_BYTES : MARK_BYTES,
    defaultEncoding: guess ?? 'utf-8',
  };
  const text = decodeBuffer(bytes, options);
  if (!context || !guess) return text;
  const used = getEncoding(bytes, options);
  if (text.includes('\ufffd')) {
    context.warn('bad_encoding', `Some bytes are not ${used} text, and are shown as \ufffd.`, { hint: ENCODING_HINT });
  } else if (used !== getEncoding(bytes, { ...options, defaultEncoding: 'utf-8' })) {
    const message = `The file is not UTF-8 and names no encoding; its bytes suggest ${used}.`;
    context.warn('guessed_encoding', message, { level: 'Info', hint: ENCODING_HINT });
  }
  return text;
}

/** Bytes that a format itself says are in `label`, such as a code page. */
export const decodeAs = (bytes: Buffer, label: string): string =>
  decodeBuffer(bytes, { userEncoding: label, maxBytes: 0 });

async function guessEncoding(bytes: Buffer): Promise<string> {
  const { detect } = await import('chardet');
  const start = Math.max(0, bytes.findIndex((byte) => byte > 0x7f) - SAMPLE_BYTES / 64) & ~1;
  return detect(bytes.subarray(start, start + SAMPLE_BYTES)) ?? 'windows-1252';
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
