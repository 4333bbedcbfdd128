import CFB from 'cfb';
import { ConversionError, messageOf } from '../../document/diagnostics.js';

const STREAM = 2;

/** The streams of a compound file (DOC, XLS, PPT, MSG), by their paths below the root, such as `WordDocument`. */
export type Compound = ReadonlyMap<string, Buffer>;

const opened = new WeakMap<Buffer, Compound>();

/** Detection and the adapter share one reading. */
export function openCompound(bytes: Buffer): Compound {
  let streams = opened.get(bytes);
  if (!streams) opened.set(bytes, (streams = readStreams(bytes)));
  return streams;
}

function readStreams(bytes: Buffer): Compound {
  try {
    const { FileIndex: files, FullPaths: paths } = CFB.parse(bytes);
    const rootLength = paths[0]?.length ?? 0;
    const streams = new Map<string, Buffer>();
    files.forEach(({ type, content }, i) => {
      if (type !== STREAM) return;
      streams.set(paths[i]!.slice(rootLength), Buffer.isBuffer(content) ? content : Buffer.from(content ?? []));
    });
    return streams;
  } catch (error) {
    const message = `The file's compound structure cannot be read: ${messageOf(error)}.`;
    throw new ConversionError(
      'ConversionFailed',
      'damaged',
      message,
      'It is damaged or cut short. Get a complete copy.',
    );
  }
}
