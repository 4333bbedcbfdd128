/** PowerPoint presentations, shows and templates. Each slide is a part. */
import type { Open } from '../adapter.js';
import { Included } from '../ooxml/included.js';
import { openPackage } from '../ooxml/package.js';
import { readProperties } from '../ooxml/properties.js';
import { Deck } from './deck.js';

export const open: Open = async ({ bytes }, context) => {
  const file = await openPackage(bytes);
  const deck = new Deck(file.main('ppt/presentation.xml'));
  const included = new Included(file, bytes, context);
  const parts = Array.from({ length: deck.length }, (_, index) => ({ provenance: { slide_no: index + 1 } }));
  return {
    info: { ...readProperties(file, context), unit: 'slide', parts },
    read: (index, partContext) => included.fill(deck.read(index, partContext), partContext),
    outline: () => parts.flatMap((_, index) => deck.outlineEntry(index) ?? []),
    asset: (name) => included.asset(name),
  };
};
