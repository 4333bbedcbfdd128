import { readFileSync, writeFileSync } from 'node:fs';
import * as assert from 'uvu/assert';

/** Holds `actual` to the content of a file. With UPDATE=1 it writes the file instead; read the diff before you commit. */
export function assertGolden(actual, path) {
  if (process.env.UPDATE) writeFileSync(path, actual);
  assert.fixture(actual, readFileSync(path, 'utf8'));
}
