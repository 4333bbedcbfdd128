import { createRequire } from 'node:module';

/** Loads a CommonJS package. An `import` would first scan its source for exports, which costs more than running it. */
export const require = createRequire(import.meta.url);
