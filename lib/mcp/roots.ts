import { access, readlink, realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { inputError } from '../document/diagnostics.js';
import { expandHome, toPath } from '../engine/source.js';
import { variable } from './settings.js';

const MOST_LINKS = 40;

/** Where a path really leads, whether or not anything is there, so that a refusal does not tell which. */
async function realLocation(path: string, links = 0): Promise<string> {
  try {
    return await realpath(path);
  } catch {
    if (dirname(path) === path) return path;
    const folder = await realLocation(dirname(path), links);
    const place = join(folder, basename(path));
    const target = links < MOST_LINKS ? await readlink(place).catch(() => undefined) : undefined;
    return target === undefined ? place : realLocation(resolve(folder, target), links + 1);
  }
}

/** The steps from `root` down to `path`, or undefined if it does not lie there. */
function stepsWithin(root: string, path: string): string[] | undefined {
  const way = relative(root, path);
  const steps = way.split(sep);
  return steps[0] === '..' || isAbsolute(way) ? undefined : steps;
}

async function defaultRoots(): Promise<string[]> {
  const cwd = await realLocation(process.cwd());
  return dirname(cwd) === cwd || cwd === (await realLocation(homedir())) ? [] : [cwd];
}

/** The folders that the server may read. */
export const effectiveRoots = (configured: string[]): Promise<string[]> =>
  configured.length > 0
    ? Promise.all(configured.map((root) => realLocation(resolve(expandHome(root)))))
    : defaultRoots();

const exists = (path: string) =>
  access(path).then(
    () => true,
    () => false,
  );

/** The real path of `uri`, if it lies in a root. A relative path is tried in the working directory, then in each root. */
export async function allowedPath(uri: string, configured: string[]): Promise<string> {
  const roots = await effectiveRoots(configured);
  const isAllowed = (path: string) =>
    roots.some((root) => stepsWithin(root, path)?.every((step) => configured.length > 0 || !step.startsWith('.')));
  const candidates = new Set([process.cwd(), ...roots].map((base) => toPath(uri, base)));
  const allowed: string[] = [];
  for (const candidate of candidates) {
    // On Windows, merely looking a share up contacts its host.
    if (candidate.startsWith('\\\\') && !isAllowed(candidate)) continue;
    const path = await realLocation(candidate);
    if (!isAllowed(path)) continue;
    if (candidates.size === 1 || (await exists(path))) return path;
    allowed.push(path);
  }
  if (allowed[0]) return allowed[0];
  const scope =
    configured.length > 0
      ? roots.join(', ')
      : roots[0]
        ? `${roots[0]}, less its hidden files`
        : 'none, as the server runs in a home or root folder';
  throw inputError(
    'outside_roots',
    `The path is outside the allowed roots (${scope}).`,
    `Add its folder to ${variable('ALLOWED_ROOTS')} or pass --root, and restart the server; or send the file with upload_document.`,
  );
}
