/** OpenDocument presentations and their templates, packed or flat. Each slide is a part. */
import type { Open } from '../adapter.js';
import { Flow } from '../odf/flow.js';
import { Media } from '../odf/media.js';
import { bodyOf, openOdf, readContent, readMetadata, readStyleRoot } from '../odf/package.js';
import { Styles } from '../odf/styles.js';
import { EmbeddedObjects } from '../ole/objects.js';
import { deckDocument } from '../shared/deck.js';
import { attribute, child, elements, textOf } from '../shared/xml.js';
import { readSlide } from './slide.js';

export const open: Open = async (input, openContext) => {
  const file = await openOdf(input);
  const content = readContent(file);
  const body = bodyOf(content, 'presentation');
  const styles = new Styles(await readStyleRoot(file), child(content, 'automatic-styles'));
  const media = new Media(file);
  const pages = elements(body, 'page');
  const footers = new Map(
    elements(body, 'footer-decl').map((footer) => [attribute(footer, 'presentation:name'), textOf(footer)]),
  );
  return deckDocument(await readMetadata(file, openContext), {
    count: pages.length,
    read(index, context) {
      const objects = new EmbeddedObjects(context);
      const flow = new Flow({ styles, media, context, objects, slideNumber: index + 1 });
      return { ...readSlide(pages[index]!, index + 1, flow, footers), complete: (to) => objects.fill(to) };
    },
    asset: (name) => media.asset(name),
  });
};
