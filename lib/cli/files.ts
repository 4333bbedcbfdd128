/** Writes files whole or not at all. */
import { fstatSync, rmSync, type BigIntStats } from 'node:fs';
import { lstat, mkdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { ConversionError, inputError, messageOf } from '../document/diagnostics.js';
import { isWebUrl, toPath } from '../engine/source.js';

export type Content = Uint8Array | AsyncIterable<string>;

const unfinished = new Set<string>();
let serial = 0;

export function removeUnfinished(): void {
  for (const path of unfinished) rmSync(path, { force: true });
}

export const exists = (path: string) => lstat(path).then(Boolean, () => false);

const identity = ({ dev, ino }: BigIntStats) => `${dev}:${ino}`;

/** The same for every name of one file; undefined if there is none. */
export const identityOf = (path: string) => stat(path, { bigint: true }).then(identity, () => undefined);

/** That of the file behind an input, which may be standard input or a URL. */
export async function identityOfInput(input: string): Promise<string | undefined> {
  if (input === '-') return identity(fstatSync(process.stdin.fd, { bigint: true }));
  return isWebUrl(input) ? undefined : identityOf(toPath(input));
}

export async function writeWhole(path: string, content: Content): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  // A device or pipe cannot be replaced, and a link's target is what the user means.
  const inPlace = existing && !existing.isFile();
  const target = existing?.isFile() ? await realpath(path) : path;
  const temporary = join(dirname(target), `.moonbitmark-${process.pid}-${serial++}.tmp`);
  unfinished.add(temporary);
  try {
    await mkdir(dirname(target), { recursive: true });
    await writeFile(inPlace ? target : temporary, content, { mode: existing?.mode, flag: inPlace ? 'w' : 'wx' });
    if (!inPlace) await rename(temporary, target);
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => undefined);
    if (error instanceof ConversionError) throw error;
    const cause = messageOf(error).replace(basename(temporary), basename(target));
    throw inputError('write_failed', `${path} could not be written: ${cause}.`, 'Check the folder and its free space.');
  } finally {
    unfinished.delete(temporary);
  }
}
