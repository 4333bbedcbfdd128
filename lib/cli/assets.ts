import { join, parse, relative, resolve, sep } from 'node:path';
import { describe, diagnose } from '../document/diagnostics.js';
import { renderBlock } from '../document/markdown/render.js';
import { assetName } from '../document/tree.js';
import { imagesIn } from '../document/walk.js';
import type { Document } from '../engine/engine.js';
import { blockOf } from '../engine/run.js';
import { digest } from '../engine/snapshot.js';
import type { Piece } from '../engine/stitcher.js';
import { writeWhole } from './files.js';

const HASH_CHARS = 8;

/** Saves a document's pictures in `folder`, and links to them from Markdown that will stand in `base`. */
export function assetLinker(document: Document, folder: string, base: string, warn: (message: string) => void) {
  const links = new Map<string, string | undefined>();

  async function save(name: string): Promise<string | undefined> {
    let picture;
    try {
      picture = await document.job('asset', { name });
      if (!picture) throw new Error('the file lacks its data');
    } catch (error) {
      warn(describe(diagnose(error, `The picture ${name}`)));
      return undefined;
    }
    // With its content's hash in its name, one document's picture never replaces another's.
    const { name: stem, ext } = parse(name.replace(/[^\w.-]/g, '_'));
    const path = join(resolve(folder), `${stem}-${digest(picture.bytes).slice(0, HASH_CHARS).toLowerCase()}${ext}`);
    await writeWhole(path, picture.bytes);
    return relative(base, path).split(sep).map(encodeURIComponent).join('/');
  }

  return async ({ entry, markdown }: Piece): Promise<string> => {
    if (!entry?.assets?.length) return markdown;
    const block = blockOf(entry);
    for (const image of imagesIn([block])) {
      const name = assetName(image.url);
      if (name === undefined) continue;
      if (!links.has(name)) links.set(name, await save(name));
      image.url = links.get(name) ?? image.url;
    }
    return renderBlock(block);
  };
}
