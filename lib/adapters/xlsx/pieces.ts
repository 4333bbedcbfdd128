/** The bytes of a worksheet, in pieces that hold whole rows. */
import { limitError } from '../../document/diagnostics.js';
import { LIMITS } from '../../limits.js';
import type { Part } from '../ooxml/package.js';

/** A larger sheet is not held in memory. It is unpacked once for what follows its rows, and once more for them. */
const HELD_BYTES = 32 * 1024 * 1024;
const HEAD_BYTES = 4096;

const isUtf16 = (bytes: Buffer) => bytes[0] === 0xff || bytes[0] === 0xfe;

/** A whole part in UTF-8. The format also allows UTF-16. */
export function utf8Of(part: Part): Buffer {
  const bytes = part.owner.zip.read(part.name)!;
  return isUtf16(bytes) ? Buffer.from(part.text()) : bytes;
}

/** A function that gives the pieces from the start. The last piece is what follows the last row. */
export function piecesOf(part: Part): () => AsyncGenerator<Buffer> {
  const { zip } = part.owner;
  const held = zip.size(part.name)! <= HELD_BYTES ? [utf8Of(part)] : undefined;
  return () => cutAfterRows(held ?? zip.stream(part.name), part.name);
}

async function* cutAfterRows(chunks: Iterable<Buffer> | AsyncIterable<Buffer>, name: string): AsyncGenerator<Buffer> {
  let rowEnd: string | undefined;
  let pending: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    rowEnd ??= `</${/<(\w+:)worksheet/.exec(chunk.toString('latin1', 0, HEAD_BYTES))?.[1] ?? ''}row>`;
    const at = chunk.lastIndexOf(rowEnd);
    const cut = at < 0 ? 0 : at + rowEnd.length;
    if (cut > 0) {
      yield size > 0 ? Buffer.concat([...pending, chunk.subarray(0, cut)]) : chunk.subarray(0, cut);
      [pending, size] = [[], 0];
    }
    pending.push(chunk.subarray(cut));
    size += chunk.length - cut;
    if (size > LIMITS.memberBytes) throw limitError('memberBytes', `The size of a row in ${name}`);
  }
  yield Buffer.concat(pending);
}
