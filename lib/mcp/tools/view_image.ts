import type { Picture } from '../../adapters/adapter.js';
import { inputError } from '../../document/diagnostics.js';
import { clip, plural } from '../../document/excerpt.js';
import { assetName } from '../../document/tree.js';
import type { Document } from '../../engine/engine.js';
import type { ViewImageArguments as Arguments } from '../../generated/schemas.js';
import { exactlyOne } from '../arguments.js';
import { openSource, readOptions } from '../sources.js';
import type { Tool } from '../tool.js';

/** Models scale a longer side down to about this, so more pixels only cost time. */
const MAX_SIDE = 1568;
const NAME_CHARS = 100;
const FIND_ASSETS = 'Pass as asset the NAME of a moonbitmark-asset://NAME link in the Markdown of convert_to_markdown.';

async function embedded(document: Document, asset: string): Promise<Picture> {
  const picture = await document.job('asset', { name: assetName(asset) ?? asset, maxSide: MAX_SIDE });
  if (picture) return picture;
  throw inputError(
    'bad_selection',
    `asset: the document has no picture ${JSON.stringify(clip(asset, NAME_CHARS))}.`,
    FIND_ASSETS,
  );
}

async function drawn(document: Document, page: number): Promise<Picture> {
  const { length } = document.info.parts;
  if (page > length) {
    throw inputError('bad_selection', `page: there is no page ${page}.`, `The document has ${plural(length, 'page')}.`);
  }
  const picture = await document.job('picture', { part: page - 1, maxSide: MAX_SIDE });
  if (picture) return picture;
  throw inputError(
    'bad_selection',
    `page: only PDFs and pictures can be drawn, and this is ${document.format.label}.`,
    FIND_ASSETS,
  );
}

export const run: Tool<Arguments> = async (args, context) => {
  if (args.page !== undefined) exactlyOne(args, 'page', 'asset');
  const { snapshot, uri, kind } = await openSource(args, context);
  const document = await context.engine.open(snapshot, readOptions(args, context.settings), { signal: context.signal });
  const { asset, page = 1 } = args;
  const picture = await (asset === undefined ? drawn(document, page) : embedded(document, asset));
  return {
    metadata: {
      uri,
      input_kind: kind,
      detected_format: document.format.name,
      mime_type: picture.mimeType,
      ...(asset ? { asset } : { page }),
    },
    stats: { page_count: document.info.unit ? document.info.parts.length : null, image_bytes: picture.bytes.length },
    picture,
  };
};
