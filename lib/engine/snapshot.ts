import { createHash } from 'node:crypto';
import { constants, type BigIntStats } from 'node:fs';
import { open, type FileHandle } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Input } from '../adapters/adapter.js';
import { ConversionError, inputError, limitError, messageOf } from '../document/diagnostics.js';
import { LIMITS } from '../limits.js';

/** One state of a document's content. A worker that reads `path` checks it against `hash`, so states never mix. */
export interface Snapshot extends Omit<Input, 'bytes'> {
  hash: string;
  size: number;
  path?: string;
  bytes?: Buffer;
}

const CHUNK_BYTES = 1024 * 1024;
/** File times are coarse, so a file's identity stands for its content only once it has been still for this long. */
const SETTLED_MS = 3000;
const REMEMBERED_FILES = 1000;
const knownHashes = new Map<string, string>();

const hasher = () => createHash('sha256');
export const digest = (data: string | Uint8Array) => hasher().update(data).digest('base64url');

export function snapshotBytes({ bytes, ...rest }: Input): Snapshot {
  if (bytes.length > LIMITS.fileBytes) throw limitError('fileBytes', `The size of ${rest.name || 'the input'}`);
  return { ...rest, bytes, hash: digest(bytes), size: bytes.length };
}

/** `shown` is how messages name the file. */
export function snapshotFile(path: string, shown = path): Promise<Snapshot> {
  return withFile(path, shown, async (file, stats) => {
    const identity = [stats.dev, stats.ino, stats.size, stats.mtimeNs, stats.ctimeNs].join();
    const settled = Date.now() - Number(stats.ctimeMs) > SETTLED_MS;
    const hash = knownHashes.get(identity) ?? (await hashFile(file, Number(stats.size)));
    if (knownHashes.size >= REMEMBERED_FILES) knownHashes.clear();
    if (settled) knownHashes.set(identity, hash);
    return { name: basename(shown), path, hash, size: Number(stats.size) };
  });
}

/** The snapshot's content, or an error if the file no longer holds it. */
export async function loadSnapshot({ bytes, path, hash, name }: Snapshot): Promise<Buffer> {
  if (bytes) return bytes;
  const content = await withFile(path!, name, (file) => file.readFile());
  if (digest(content) === hash) return content;
  throw inputError('file_changed', `${name} changed while it was being read.`, 'Try again once it has been saved.');
}

async function hashFile(file: FileHandle, size: number): Promise<string> {
  const hash = hasher();
  const buffer = Buffer.allocUnsafe(Math.min(size, CHUNK_BYTES));
  for (let left = size; left > 0;) {
    const { bytesRead } = await file.read(buffer, 0, Math.min(left, buffer.length));
    if (bytesRead === 0) break;
    hash.update(buffer.subarray(0, bytesRead));
    left -= bytesRead;
  }
  return hash.digest('base64url');
}

async function withFile<T>(
  path: string,
  shown: string,
  use: (file: FileHandle, stats: BigIntStats) => Promise<T>,
): Promise<T> {
  let file: FileHandle | undefined;
  try {
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const stats = await file.stat({ bigint: true });
    if (!stats.isFile()) throw notAFile(shown, stats.isDirectory());
    if (stats.size > LIMITS.fileBytes) throw limitError('fileBytes', `The size of ${shown}`);
    return await use(file, stats);
  } catch (error) {
    throw fileError(error, shown);
  } finally {
    await file?.close();
  }
}

const notAFile = (shown: string, isFolder: boolean) =>
  inputError(
    'not_a_file',
    `${shown} is ${isFolder ? 'a folder' : 'a pipe, socket or device'}, not a file.`,
    'Name a regular file.',
  );

function fileError(error: unknown, shown: string): ConversionError {
  if (error instanceof ConversionError) return error;
  switch ((error as NodeJS.ErrnoException).code) {
    case 'ENOENT':
    case 'ENOTDIR':
      return inputError('not_found', `File not found: ${shown}.`, 'Check the path and its letter case.');
    case 'EACCES':
    case 'EPERM':
      return inputError(
        'permission_denied',
        `Permission to read ${shown} is denied.`,
        "Check the file's access rights.",
      );
    case 'EISDIR':
      return notAFile(shown, true);
    case 'ENXIO':
      return notAFile(shown, false);
    default:
      return inputError('unreadable', `${shown} cannot be read: ${messageOf(error)}.`);
  }
}
