/** Word documents and templates. A document is one part, which comes in runs. */
import type { Open } from '../adapter.js';
import { Included } from '../ooxml/included.js';
import { openPackage } from '../ooxml/package.js';
import { readProperties } from '../ooxml/properties.js';
import { inRuns } from '../shared/runs.js';
import { Reading } from './reading.js';

export const open: Open = async ({ bytes }, context) => {
  const file = await openPackage(bytes);
  const main = file.main('word/document.xml');
  const included = new Included(file, bytes, context);
  return {
    info: { ...readProperties(file, context), parts: [{}] },
    async *read(_, partContext) {
      for (const run of inRuns(new Reading(main, partContext).blocks())) yield await included.fill(run, partContext);
    },
    asset: (name) => included.asset(name),
  };
};
