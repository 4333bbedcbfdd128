import type { Block } from '../../document/tree.js';
import type { DocumentInfo, OpenDocument } from '../adapter.js';
import { SILENT, type Reporter } from '../shared/report.js';
import { EmbeddedObjects } from '../ole/objects.js';
import { Gallery } from '../shared/gallery.js';
import { inRuns } from '../shared/runs.js';
import { isTypewritten } from '../shared/typewritten.js';

/** The blocks from which the body font is judged. */
const OPENING_BLOCKS = 200;

/** What one pass over a document works with. */
export interface Pass {
  context: Reporter;
  gallery: Gallery;
  objects: EmbeddedObjects;
  /** Text in a fixed-width font is code. */
  fontsMarkCode: boolean;
}

/** A document of one part, whose pictures are known only by reading it. */
export function wordDocument(
  properties: Pick<DocumentInfo, 'title' | 'metadata'>,
  read: (pass: Pass) => Block[],
): OpenDocument {
  let latest: Gallery | undefined;
  const blocksOf = (context: Reporter) => {
    const gallery = (latest = new Gallery());
    const pass = (fontsMarkCode: boolean) => {
      const objects = new EmbeddedObjects(context);
      return { objects, blocks: read({ context, gallery, objects, fontsMarkCode }) };
    };
    const first = pass(true);
    return isTypewritten(first.blocks.slice(0, OPENING_BLOCKS)) ? pass(false) : first;
  };
  return {
    info: { ...properties, parts: [{}] },
    async *read(_, context) {
      const { blocks, objects } = blocksOf(context);
      await objects.fill(context);
      yield* inRuns(blocks);
    },
    asset(name) {
      if (!latest) blocksOf(SILENT);
      return latest?.read(name);
    },
  };
}
