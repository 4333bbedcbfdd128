/** The upload store. docs/configuration.md describes its format. */
import { randomBytes } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { ConversionError, inputError, limitError, messageOf } from '../document/diagnostics.js';
import { expandHome } from '../engine/source.js';
import { LIMITS } from '../limits.js';
import { variable } from './settings.js';

const UPLOAD_PREFIX = 'moonbitmark://document/';

const FORMAT_VERSION = 1;
const ID = /^[0-9a-f]{32}$/;
const PARTIAL = '.partial';
const ENTRY = /^[0-9a-f]{32}(?:\.partial)?$/;
/** An unfinished upload this old was left by a process that died. */
const ABANDONED_MS = 10 * 60 * 1000;
/** The least that an upload counts towards the quota, which bounds their number. */
const LEAST_BYTES = 256 * 1024;

export interface UploadRecord {
  version: number;
  filename: string;
  mime_type: string | null;
  size: number;
  expires_at: string;
}

export interface StoredUpload extends UploadRecord {
  uri: string;
  path: string;
}

export class UploadStore {
  readonly #folder: string;
  readonly #quota: number;

  constructor(folder: string, quota: number = LIMITS.uploadStoreBytes) {
    this.#folder = resolve(expandHome(folder));
    this.#quota = quota;
  }

  async put(bytes: Buffer, filename: string, mimeType?: string): Promise<StoredUpload> {
    const id = randomBytes(16).toString('hex');
    const partial = join(this.#folder, id + PARTIAL);
    const expires_at = new Date(Date.now() + LIMITS.uploadLifetimeMs).toISOString();
    const record: UploadRecord = {
      version: FORMAT_VERSION,
      filename,
      mime_type: mimeType ?? null,
      size: bytes.length,
      expires_at,
    };
    const privately = { mode: 0o600, flush: true };
    try {
      await mkdir(partial, { recursive: true, mode: 0o700 });
      // The record goes first and claims the space, so that two servers cannot both take the last of it.
      await writeFile(join(partial, 'record.json'), JSON.stringify(record), privately);
      if ((await this.sweep()) > this.#quota) {
        throw limitError(
          'uploadStoreBytes',
          'The size of all live uploads',
          `Wait for some to expire, or empty ${this.#folder}.`,
        );
      }
      await writeFile(join(partial, 'content'), bytes, privately);
      await rename(partial, join(this.#folder, id));
      return this.#stored(id, record);
    } catch (error) {
      await rm(partial, { recursive: true, force: true }).catch(() => undefined);
      if (error instanceof ConversionError) throw error;
      throw inputError(
        'upload_failed',
        `The upload could not be stored: ${messageOf(error)}.`,
        `Free some space, or set ${variable('UPLOAD_DIR')} to another folder.`,
      );
    }
  }

  /** A live upload, or undefined. */
  async get(uri: string): Promise<StoredUpload | undefined> {
    const id = uri.slice(UPLOAD_PREFIX.length);
    const record = uri.startsWith(UPLOAD_PREFIX) && ID.test(id) ? await this.#record(id) : undefined;
    if (!record || hasExpired(record)) return undefined;
    if (record.version === FORMAT_VERSION) return this.#stored(id, record);
    throw inputError(
      'upload_version',
      `The upload is stored in format ${record.version}, from a later release.`,
      'Upgrade, or upload it again.',
    );
  }

  /** Removes what has expired or was abandoned, and gives the bytes that the rest takes. */
  async sweep(): Promise<number> {
    const names = await readdir(this.#folder).catch(() => []);
    let total = 0;
    for (const name of names.filter((candidate) => ENTRY.test(candidate))) {
      const path = join(this.#folder, name);
      // Another process may finish this upload, and rename it, at any moment.
      const record = (await this.#record(name)) ?? (await this.#record(name.replace(PARTIAL, '')));
      const changed = name.endsWith(PARTIAL) ? await stat(path).catch(() => undefined) : undefined;
      const dead = (changed && Date.now() - changed.mtimeMs > ABANDONED_MS) || (record && hasExpired(record));
      if (dead) await rm(path, { recursive: true, force: true });
      else if (record) total += Math.max(record.size, LEAST_BYTES);
    }
    return total;
  }

  #record(name: string): Promise<UploadRecord | undefined> {
    return readFile(join(this.#folder, name, 'record.json'), 'utf8')
      .then((json) => JSON.parse(json) as UploadRecord)
      .catch(() => undefined);
  }

  #stored(id: string, record: UploadRecord): StoredUpload {
    return { ...record, uri: UPLOAD_PREFIX + id, path: join(this.#folder, id, 'content') };
  }
}

const hasExpired = ({ expires_at }: UploadRecord) => Date.parse(expires_at) <= Date.now();
