import type { Block } from '../../document/tree.js';
import type { DocumentInfo, OpenDocument } from '../adapter.js';
import type { Reporter } from '../ooxml/graphics.js';
import { Gallery } from '../shared/gallery.js';
import { inRuns } from '../shared/runs.js';
import { isTypewritten } from '../shared/typewritten.js';

/** What one pass over a document works with. */
export interface Pass {
  context: Reporter;
  gallery: Gallery;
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
    const blocks = read({ context, gallery, fontsMarkCode: true });
    return isTypewritten(blocks) ? read({ context, gallery, fontsMarkCode: false }) : blocks;
  };
  return {
    info: { ...properties, parts: [{}] },
    read: (_, context) => inRuns(blocksOf(context)),
    asset(name) {
      if (!latest) blocksOf({ warn() {} });
      return latest?.read(name);
    },
  };
}
