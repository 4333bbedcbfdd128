/** PowerPoint presentations, shows and templates. Each slide is a part. */
import type { Open } from '../adapter.js';
import { Included } from '../ooxml/included.js';
import { openPackage } from '../ooxml/package.js';
import { readProperties } from '../ooxml/properties.js';
import { deckDocument } from '../shared/deck.js';
import { Deck } from './deck.js';

export const open: Open = async ({ bytes }, context) => {
  const file = await openPackage(bytes);
  const deck = new Deck(file.main('ppt/presentation.xml'), new Included(file, bytes, context));
  return deckDocument(readProperties(file, context), deck);
};
