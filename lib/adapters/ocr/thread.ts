/**
 * The thread that tesseract.js runs in: its own script, made silent and given each language from that language's
 * package. Left alone, it reads all of them from one folder or downloads them.
 */
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import { dataFileOf } from './languages.js';

const require = createRequire(import.meta.url);
const SCRIPTS = 'tesseract.js/src/worker-script/node';

const quiet = () => undefined;
Object.assign(console, { log: quiet, warn: quiet, error: quiet });
Object.assign(require(`${SCRIPTS}/cache.js`) as object, {
  readCache: (path: string) => readFile(dataFileOf(basename(path, '.traineddata.gz'))),
});
require(`${SCRIPTS}/index.js`);
