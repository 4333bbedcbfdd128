import { fileURLToPath } from 'node:url';
import { Converter } from '#lib/index.js';

/** Converts in this process, which is quicker than starting workers for each test file. */
export const converter = new Converter({ isolate: false });

export const fixture = (name) => fileURLToPath(new URL(`../../fixtures/${name}`, import.meta.url));

/** A source from a fixture's name, or from a file name and its content. */
export const source = (name, content) =>
  content === undefined ? fixture(name) : { name, bytes: Buffer.from(content) };

/** `{ markdown, title, metadata, format, diagnostics }` */
export const convert = (name, content, options) => converter.convert(source(name, content), options);

export const markdownOf = async (name, content, options) => (await convert(name, content, options)).markdown;

/** The normalized blocks. */
export const blocksOf = async (name, content, options) => (await converter.tree(source(name, content), options)).blocks;

/** The error that `promise` rejects with. */
export const failure = (promise) =>
  promise.then(
    () => Promise.reject(new Error('expected a failure')),
    (error) => error,
  );
