/** OpenDocument presentations and their templates, packed or flat. Each slide is a part. */
import type { Open } from '../adapter.js';
import { Flow } from '../odf/flow.js';
import { Media } from '../odf/media.js';
import { bodyOf, CONTENT, contentBytes, openOdf, readMetadata, readStyleRoot, type OdfFile } from '../odf/package.js';
import { parseSpan, spansOf, withoutSpans, type Span } from '../odf/spans.js';
import { Styles } from '../odf/styles.js';
import { EmbeddedObjects } from '../ole/objects.js';
import { deckDocument } from '../shared/deck.js';
import { decodeUnicode } from '../shared/unicode.js';
import { attribute, child, elements, parseXml, textOf, type XmlElement } from '../shared/xml.js';
import { readSlide } from './slide.js';

export const open: Open = async (input, openContext) => {
  const file = await openOdf(input);
  const { content, unparsed } = splitContent(file);
  const body = bodyOf(content, 'presentation');
  const styles = new Styles(readStyleRoot(file, openContext), child(content, 'automatic-styles'));
  const media = new Media(file);
  const pages = [...elements(body, 'page').map((page) => () => page), ...unparsed.map((span) => () => parseSpan(span))];
  const footers = new Map(
    elements(body, 'footer-decl').map((footer) => [attribute(footer, 'presentation:name'), textOf(footer)]),
  );
  return deckDocument(readMetadata(file, openContext), {
    count: pages.length,
    read(index, context) {
      const objects = new EmbeddedObjects(context);
      const flow = new Flow({ styles, media, context, objects, slideNumber: index + 1 });
      return { ...readSlide(pages[index]!(), index + 1, flow, footers), complete: (to) => objects.fill(to) };
    },
    asset: (name) => media.asset(name),
  });
};

/** A package's slides are parsed when they are read, so that a damaged one costs only itself. */
function splitContent({ zip, flat }: OdfFile): { content: XmlElement; unparsed: Span[] } {
  if (flat) return { content: flat, unparsed: [] };
  const xml = contentBytes(zip);
  const unparsed = [...spansOf(xml, 'draw:page')];
  return { content: parseXml(decodeUnicode(withoutSpans(xml, unparsed)), CONTENT), unparsed };
}
