/**
 * The thread that tesseract.js runs in: its own script, made silent and given each language from that language's
 * package. Left alone, it reads all of them from one folder or downloads them.
 */
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { require } from '../shared/require.js';
import { dataFileOf } from './languages.js';

const SCRIPTS = 'tesseract.js/src/worker-script/node';

const quiet = () => undefined;
Object.assign(console, { log: quiet, warn: quiet, error: quiet });
Object.assign(require(`${SCRIPTS}/cache.js`) as object, {
  readCache: (path: string) => readFile(dataFileOf(basename(path, '.traineddata.gz'))),
});
require(`${SCRIPTS}/index.js`);
