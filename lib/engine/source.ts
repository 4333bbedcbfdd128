import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { inputError, messageOf } from '../document/diagnostics.js';
import { snapshotBytes, snapshotFile, type Snapshot } from './snapshot.js';

/** A path, a `file:` or `http(s):` URL, or bytes. */
export type Source = string | URL | Uint8Array | { bytes: Uint8Array; name?: string; contentType?: string };

export const isWebUrl = (uri: string) => /^https?:\/\//i.test(uri);

export const expandHome = (path: string) => path.replace(/^~(?=$|[/\\])/, () => homedir());

/** The absolute path that a path or a `file:` URL names. */
export function toPath(uri: string, base = '.'): string {
  if (!/^file:/i.test(uri)) {
    if (!/^[a-z][a-z\d+.-]+:\/\//i.test(uri)) return resolve(base, expandHome(uri));
    throw inputError(
      'bad_uri',
      `${uri} has a scheme that is not supported.`,
      'Give a path, or a file, http or https URL.',
    );
  }
  try {
    return fileURLToPath(uri);
  } catch (error) {
    throw inputError('bad_uri', `${uri} is not a usable file URL: ${messageOf(error)}.`, 'Give a plain path instead.');
  }
}

/** How messages name a file. Its last step is the name that detection goes by. */
export const shownPath = (uri: string) => (/^file:/i.test(uri) ? toPath(uri) : uri);

/** For the command and the library, whose user may read whatever the process may. */
export async function snapshotOf(source: Source, signal?: AbortSignal): Promise<Snapshot> {
  if (source instanceof Uint8Array) return snapshotOf({ bytes: source });
  if (typeof source !== 'string' && !(source instanceof URL)) {
    // A copy, so that the caller's later writes cannot change what the hash stands for.
    return snapshotBytes({
      bytes: Buffer.from(source.bytes),
      name: source.name ?? '',
      contentType: source.contentType,
    });
  }
  const uri = String(source);
  if (!isWebUrl(uri)) return snapshotFile(toPath(uri), shownPath(uri));
  const { fetchDocument } = await import('./fetch.js');
  return snapshotBytes(await fetchDocument(uri, { allowPrivate: true, signal }));
}
