/** Files of the package that are found at run time, wherever the module that needs them has been bundled. */
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const ROOT = dirname(createRequire(import.meta.url).resolve('moonbitmark/package.json'));

export const packageFile = (...path: string[]) => join(ROOT, ...path);

/** A program that runs in a process or thread of its own. bin/bundle.mjs builds them. */
export const program = (name: 'worker' | 'watchdog' | 'ocr-thread') => packageFile('dist', 'bundle', `${name}.cjs`);
