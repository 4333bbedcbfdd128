/**
 * Runs our own copies of mammoth's body reader and the five files that it needs. Loading underscore, an XML parser and
 * a table of symbols for them would take a tenth of the command's start, and underscore's lists a tenth of a conversion.
 */
import { readFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { compileFunction } from 'node:vm';
import { require } from '../shared/require.js';

type Test = (item: unknown) => boolean;

function flatten(list: unknown[], flat: unknown[]): unknown[] {
  for (const item of list) {
    if (Array.isArray(item)) flatten(item, flat);
    else flat.push(item);
  }
  return flat;
}

/** What those files ask of underscore. */
const underscore = {
  any: (list: unknown[], test: Test) => list.some(test),
  extend: Object.assign,
  filter: (list: unknown[], test: Test) => list.filter(test),
  find: (list: unknown[], test: Test) => list.find(test),
  flatten: (list: unknown[]) => flatten(list, []),
  last: (list: unknown[]) => list.at(-1),
  pluck: (list: Record<string, unknown>[], key: string) => list.map((item) => item[key]),
};

const FOLDER = dirname(require.resolve('mammoth'));
const loaded = new Map<string, object>();

/** The exports of a file in mammoth's `lib`, named without its extension. */
export function mammothFile(name: string): object {
  let exports = loaded.get(name);
  if (exports) return exports;
  loaded.set(name, (exports = {}));
  const filename = join(FOLDER, `${name}.js`);
  const run = compileFunction(readFileSync(filename, 'utf8'), ['exports', 'require'], { filename });
  run(exports, (id: string) => dependency(id, name));
  return exports;
}

function dependency(id: string, from: string): object {
  if (id === 'underscore') return underscore;
  // Symbols have become text before the reader sees them.
  if (id === 'dingbat-to-unicode') return {};
  // Of the XML index the reader takes only what the nodes export.
  return mammothFile(posix.join(from, '..', id === '../xml' ? '../xml/nodes' : id));
}
