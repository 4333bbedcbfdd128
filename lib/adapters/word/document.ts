import type { Block } from '../../document/tree.js';
import type { DocumentInfo, OpenDocument, ReadContext } from '../adapter.js';
import { Gallery } from '../shared/gallery.js';
import { inRuns } from '../shared/runs.js';

/** A document of one part, whose pictures are known only by reading it. */
export function wordDocument(
  properties: Pick<DocumentInfo, 'title' | 'metadata'>,
  context: ReadContext,
  read: (gallery: Gallery, context: ReadContext) => Block[],
): OpenDocument {
  let gallery: Gallery | undefined;
  return {
    info: { ...properties, parts: [{}] },
    read: (_, partContext) => inRuns(read((gallery = new Gallery()), partContext)),
    asset(name) {
      if (!gallery) read((gallery = new Gallery()), { ...context, warn() {} });
      return gallery.read(name);
    },
  };
}
