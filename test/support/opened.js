import { Reporter } from '#lib/engine/workers/reporter.js';
import { markdownOf } from './convert.js';

/** A PNG picture of one pixel. */
export const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg==',
  'base64',
);

/** The document as its adapter opens it. */
export const opened = (name, content, more) =>
  new Reporter({}).openNested({ name, bytes: Buffer.from(content), ...more });

/** What each asset link in the output leads to, asked of a document that has read no part. */
export async function picturesOf(name, content) {
  const names = (await markdownOf(name, content)).match(/(?<=moonbitmark-asset:\/\/)[^)]+/g) ?? [];
  const document = await opened(name, content);
  return Promise.all(names.map(async (asset) => document.asset(asset)));
}
