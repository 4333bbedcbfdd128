/** What a placeholder takes from its slide's layout and master. */
import { tolerate, type Reporter } from '../shared/report.js';
import { contentOf } from '../ooxml/markup.js';
import type { Part } from '../ooxml/package.js';
import type { ListStyles } from '../ooxml/text.js';
import type { Frame } from '../shared/reading-order.js';
import { child, findChild, type XmlElement } from '../shared/xml.js';
import { frameOf } from './frame.js';

export interface Placeholder {
  /** Such as `title`, `body` or `sldNum`. */
  type: string;
  index: string;
}

export interface Inherited {
  frame?: Frame;
  styles: ListStyles;
}

/** A layout or a master. */
interface Template {
  placeholders: (Placeholder & { frame?: Frame; style?: XmlElement })[];
  textStyles?: XmlElement;
}

const OWN_KINDS = new Set(['title', 'dt', 'ftr', 'hdr', 'sldNum', 'sldImg']);

/** The `nvSpPr`, `nvPicPr` or the like, which comes first in every shape. */
export const identityOf = (shape: XmlElement) => findChild(shape, ({ local }) => local.startsWith('nv'));

export function placeholderOf(shape: XmlElement): Placeholder | undefined {
  const attributes = child(identityOf(shape), 'nvPr', 'ph')?.attributes;
  return attributes && { type: attributes.type ?? 'obj', index: attributes.idx ?? '0' };
}

/** The master's placeholder that one of this type derives from. */
export const kindOf = ({ type }: Placeholder) => (type === 'ctrTitle' ? 'title' : OWN_KINDS.has(type) ? type : 'body');

/** Reads each layout and master once, when a slide first needs it. */
export class Layouts {
  readonly #templates = new Map<string, { template: Template; master?: Part }>();

  /** Resolves the placeholders of one slide. */
  of(slide: Part, context: Reporter): (placeholder: Placeholder) => Inherited {
    const layout = this.#read(slide.first('slideLayout'), context);
    const master = this.#read(layout?.master, context)?.template;
    return (placeholder) => inherit(placeholder, layout?.template, master);
  }

  #read(part: Part | undefined, context: Reporter) {
    if (!part) return undefined;
    const known = this.#templates.get(part.name);
    if (known) return known;
    return tolerate(`What slides inherit from ${part.name}`, context, () => {
      const entry = { template: templateOf(part.xml()), master: part.first('slideMaster') };
      this.#templates.set(part.name, entry);
      return entry;
    });
  }
}

function templateOf(root: XmlElement): Template {
  const placeholders = contentOf(child(root, 'cSld', 'spTree')).flatMap((shape) => {
    const placeholder = placeholderOf(shape);
    return placeholder ? { frame: frameOf(shape), style: child(shape, 'txBody', 'lstStyle'), ...placeholder } : [];
  });
  return { placeholders, textStyles: child(root, 'txStyles') };
}

function inherit(placeholder: Placeholder, layout: Template | undefined, master: Template | undefined): Inherited {
  const kind = kindOf(placeholder);
  const alike = layout?.placeholders.filter((other) => kindOf(other) === kind) ?? [];
  const inLayout =
    alike.find(({ index }) => index === placeholder.index) ??
    alike.find(({ type }) => type === placeholder.type || kind !== 'body');
  const inMaster = master?.placeholders.find((other) => kindOf(other) === kind);
  // A subtitle that the layout does not define has no bullets, although the master's body does.
  const isBody = kind === 'body' && (inLayout || placeholder.type !== 'subTitle');
  return {
    frame: inLayout?.frame ?? inMaster?.frame,
    styles: [inLayout?.style, inMaster?.style, isBody ? child(master?.textStyles, 'bodyStyle') : undefined],
  };
}
