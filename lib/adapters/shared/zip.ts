import { crc32, createInflateRaw, inflateRawSync } from 'node:zlib';
import { ConversionError, limitError, messageOf } from '../../document/diagnostics.js';
import { LIMITS } from '../../limits.js';
import { require } from './require.js';

const yauzl = require('yauzl') as typeof import('yauzl');

const STORED = 0;
const DEFLATED = 8;
const LOCAL_HEADER = { signature: 0x04034b50, size: 30, nameLengthAt: 26, extraLengthAt: 28 };
const END_RECORD = { signature: 'PK\x05\x06', size: 22, commentLengthAt: 20 };
const CHUNK_BYTES = 256 * 1024;

export interface ZipEntry {
  name: string;
  /** Unpacked bytes. */
  size: number;
}

/** What the archive's directory says of a member. */
interface Entry {
  compressionMethod: number;
  compressedSize: number;
  uncompressedSize: number;
  crc32: number;
  relativeOffsetOfLocalHeader: number;
  isEncrypted(): boolean;
}

const zipError = (code: string, message: string, hint = 'The file is damaged or cut short. Get a complete copy.') =>
  new ConversionError('ZipError', code, message, hint);

export const missingMember = (what: string) =>
  zipError('missing_member', `The file lacks ${what}.`, 'Get a complete copy.');

const keyOf = (name: string) => name.replace(/^\/+/, '').toLowerCase();

const opened = new WeakMap<Buffer, Promise<Zip>>();

/** Lists an archive and checks its limits. Detection and the adapter share one listing. */
export function openZip(bytes: Buffer): Promise<Zip> {
  let zip = opened.get(bytes);
  if (!zip) opened.set(bytes, (zip = list(bytes)));
  return zip;
}

/** Mail gateways and web scripts append bytes to files. Office opens those, and yauzl would refuse them. */
function withoutTrailer(bytes: Buffer): Buffer {
  const start = bytes.lastIndexOf(END_RECORD.signature, -END_RECORD.size, 'latin1');
  if (start < 0) return bytes;
  return bytes.subarray(0, start + END_RECORD.size + bytes.readUInt16LE(start + END_RECORD.commentLengthAt));
}

/** yauzl's own reader of buffers waits two turns of the event loop for each entry. */
class BufferReader extends yauzl.RandomAccessReader {
  constructor(private readonly bytes: Buffer) {
    super();
  }

  override read(
    target: Buffer,
    at: number,
    length: number,
    from: number,
    done: (error: null, read: number) => void,
  ): void {
    done(null, from < this.bytes.length ? this.bytes.copy(target, at, from, from + length) : 0);
  }
}

async function list(bytes: Buffer): Promise<Zip> {
  const files = new Map<string, Entry>();
  let total = 0;
  try {
    const { length } = withoutTrailer(bytes);
    const file = await yauzl.fromRandomAccessReaderPromise(new BufferReader(bytes), length, { decodeStrings: false });
    if (file.entryCount > LIMITS.archiveEntries) throw limitError('archiveEntries', "The archive's entry count");
    for await (const entry of file.eachEntry()) {
      const name = yauzl.getFileNameLowLevel(entry.generalPurposeBitFlag, entry.fileNameRaw, entry.extraFields, false);
      if (!name.endsWith('/')) files.set(name, entry);
      total += entry.uncompressedSize;
    }
  } catch (error) {
    if (error instanceof ConversionError) throw error;
    throw zipError('bad_zip', `The file's ZIP structure cannot be read: ${messageOf(error).replace(/\.$/, '')}.`);
  }
  if (total > LIMITS.unpackedBytes) throw limitError('unpackedBytes', "The archive's unpacked size");
  return new Zip(bytes, files);
}

/** An archive in memory. A name that matches no member exactly is tried without its letter case and leading slash. */
export class Zip {
  readonly #bytes: Buffer;
  readonly #files: Map<string, Entry>;
  readonly #folded: Map<string, Entry>;

  constructor(bytes: Buffer, files: Map<string, Entry>) {
    this.#bytes = bytes;
    this.#files = files;
    this.#folded = new Map([...files].map(([name, entry]) => [keyOf(name), entry]));
  }

  get entries(): ZipEntry[] {
    return [...this.#files].map(([name, entry]) => ({ name, size: entry.uncompressedSize }));
  }

  has(name: string): boolean {
    return this.#find(name) !== undefined;
  }

  /** A member's unpacked bytes. */
  size(name: string): number | undefined {
    return this.#find(name)?.uncompressedSize;
  }

  /** A whole member, or undefined if there is none. */
  read(name: string): Buffer | undefined {
    const entry = this.#find(name);
    if (!entry) return undefined;
    const size = entry.uncompressedSize;
    if (size > LIMITS.memberBytes) throw limitError('memberBytes', `The unpacked size of ${name}`);
    const packed = this.#packed(name, entry);
    try {
      const options = { maxOutputLength: size + 1, chunkSize: Math.max(64, size + 1) };
      const bytes = entry.compressionMethod === STORED ? packed : inflateRawSync(packed, options);
      verify(entry, crc32(bytes));
      return bytes;
    } catch (error) {
      throw unpackError(name, error);
    }
  }

  /** A member in chunks, for those that are large or of which only the start is needed. */
  async *stream(name: string): AsyncGenerator<Buffer> {
    const entry = this.#find(name);
    if (!entry) throw missingMember(`its part ${name}`);
    const packed = this.#packed(name, entry);
    let [left, checksum] = [entry.uncompressedSize, 0];
    try {
      for await (const chunk of entry.compressionMethod === STORED ? slices(packed) : inflated(packed)) {
        if ((left -= chunk.length) < 0) throw new Error('it is larger than its entry says');
        checksum = crc32(chunk, checksum);
        // A reader may stop at the last chunk, and never ask for the end.
        if (left === 0) verify(entry, checksum);
        yield chunk;
      }
      verify(entry, checksum);
    } catch (error) {
      throw unpackError(name, error);
    }
  }

  #find(name: string): Entry | undefined {
    return this.#files.get(name) ?? this.#folded.get(keyOf(name));
  }

  #packed(name: string, entry: Entry): Buffer {
    if (entry.isEncrypted()) {
      throw zipError('encrypted', `${name} is encrypted in the archive.`, 'Unpack it with its password first.');
    }
    if (entry.compressionMethod !== STORED && entry.compressionMethod !== DEFLATED) {
      const message = `${name} is packed with ZIP method ${entry.compressionMethod}, which is not supported.`;
      throw zipError('zip_method', message, 'Pack it again with Deflate.');
    }
    const header = this.#bytes.subarray(entry.relativeOffsetOfLocalHeader);
    if (header.length < LOCAL_HEADER.size || header.readUInt32LE(0) !== LOCAL_HEADER.signature) {
      throw unpackError(name, 'its header is missing');
    }
    const start =
      LOCAL_HEADER.size +
      header.readUInt16LE(LOCAL_HEADER.nameLengthAt) +
      header.readUInt16LE(LOCAL_HEADER.extraLengthAt);
    return header.subarray(start, start + entry.compressedSize);
  }
}

function* slices(bytes: Buffer): Generator<Buffer> {
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield bytes.subarray(at, at + CHUNK_BYTES);
}

const inflated = (packed: Buffer): AsyncIterable<Buffer> => createInflateRaw({ chunkSize: CHUNK_BYTES }).end(packed);

/** Damaged data often still unpacks, to other letters and digits. A writer that computes no checksum leaves it zero. */
function verify(entry: Entry, checksum: number): void {
  if (entry.crc32 !== 0 && entry.crc32 !== checksum) throw new Error('its content does not match its checksum');
}

const unpackError = (name: string, cause: unknown) =>
  zipError('bad_member', `${name} cannot be unpacked: ${messageOf(cause)}.`);
