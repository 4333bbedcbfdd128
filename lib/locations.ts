/** Files of the package that are found at run time, wherever the module that needs them has been bundled. */
import { fileURLToPath } from 'node:url';

const ROOT = new URL('.', import.meta.resolve('moonbitmark/package.json'));

export const packageFile = (path: string) => fileURLToPath(new URL(path, ROOT));

/** A program that runs in a process or thread of its own. bin/bundle.js lists them. */
export const program = (name: 'worker' | 'watchdog' | 'ocr-thread') => packageFile(`dist/bundle/${name}.js`);
