import { fileURLToPath } from 'node:url';
import { Engine } from '#lib/engine/engine.js';
import { startReading } from '#lib/engine/reading.js';
import { snapshotOf } from '#lib/engine/source.js';
import { wholeView } from '#lib/engine/views.js';
import { Converter } from '#lib/index.js';

/** These convert in this process, which is quicker than starting workers for each test file. */
export const converter = new Converter({ isolate: false, workers: 1 });
export const engine = new Engine({ isolate: false, workers: 1 });

export const fixture = (name) => fileURLToPath(new URL(`../../fixtures/${name}`, import.meta.url));

/** A source from a fixture's name, or from a file name and its content. */
export const source = (name, content) =>
  content === undefined ? fixture(name) : { name, bytes: Buffer.from(content) };

/** `{ markdown, title, metadata, format, diagnostics }` */
export const convert = (name, content, options) => converter.convert(source(name, content), options);

export const markdownOf = async (name, content, options) => (await convert(name, content, options)).markdown;

export const readingOf = async (name, content, options = {}) =>
  startReading(engine, await snapshotOf(source(name, content)), options, {});

/** The normalized blocks as the engine holds them, with their evidence. */
export const blocksOf = async (name, content, options) =>
  wholeView(await readingOf(name, content, options), { build: (blocks) => blocks });

/** The error that `promise` rejects with. */
export const failure = (promise) =>
  promise.then(
    () => Promise.reject(new Error('expected a failure')),
    (error) => error,
  );
