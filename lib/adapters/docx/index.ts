/** Word documents and templates. A document is one part, which comes in runs. */
import type { Open } from '../adapter.js';
import { openPackage } from '../ooxml/package.js';
import { readProperties } from '../ooxml/properties.js';
import { inRuns } from '../shared/runs.js';
import { Reading } from './reading.js';

export const open: Open = async ({ bytes }, context) => {
  const file = await openPackage(bytes);
  const main = file.main('word/document.xml');
  return {
    info: { ...readProperties(file, context), parts: [{}] },
    read: (_, partContext) => inRuns(new Reading(main, partContext, new Map()).blocks()),
    asset: (name) => file.assets.read(name),
  };
};
