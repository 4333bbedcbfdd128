import type { Part } from '../ooxml/package.js';
import { attribute, child, elements, type XmlElement } from '../shared/xml.js';
import { isSet } from './values.js';

export interface Margin {
  kind: 'header' | 'footer';
  part: Part;
}

/** The headers and footers that some section displays. Word keeps those for first and even pages when they are off. */
export function displayedMargins(
  sections: readonly XmlElement[],
  main: Part,
  settings: () => XmlElement | undefined,
): Margin[] {
  const displayed = new Map<string, Margin>();
  /** A section takes over each kind that it does not name. */
  const current = new Map<string, Margin & { pages: string }>();
  let hasEvenPages: boolean | undefined;
  for (const section of sections) {
    for (const kind of ['header', 'footer'] as const) {
      for (const reference of elements(section, `${kind}Reference`)) {
        const pages = attribute(reference, 'w:type') ?? 'default';
        const part = main.related(attribute(reference, 'r:id'));
        if (part) current.set(`${kind} ${pages}`, { kind, part, pages });
      }
    }
    for (const { kind, part, pages } of current.values()) {
      if (pages === 'first' && !isSet(child(section, 'titlePg'))) continue;
      if (pages === 'even' && !(hasEvenPages ??= isSet(child(settings(), 'evenAndOddHeaders')))) continue;
      displayed.set(part.name, { kind, part });
    }
  }
  return [...displayed.values()];
}
