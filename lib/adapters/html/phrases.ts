/** Inline elements whose content is not simply their children. */
import { checkbox } from '../shared/symbols.js';
import { descendants, elements, type XmlElement, type XmlNode } from '../shared/xml.js';
import { eachElement, squeeze, wordsOf } from './dom.js';
import { NOTHING_INHERITED, type Flow, type Inherited } from './flow.js';
import type { Host } from './host.js';
import { isBacklink, isNoteReference } from './notes.js';
import { dataAssetUrl, isSpeck, sourceOf } from './pictures.js';

export interface Scope {
  flow: Flow;
  inherited: Inherited;
  host: Host;
  walk(nodes: XmlNode[], inherited: Inherited): void;
}

type Phrase = (element: XmlElement, scope: Scope) => void;

const PERMALINK = /^[#¶§🔗\u200b]?$/u;
const WORD = /\p{L}{3}/u;
const FIELD_TYPES = /^(?:text|number|email|tel|url|date|time|datetime-local|month|week)$/i;

const between =
  (before: string, after: string): Phrase =>
  (element, scope) => {
    if (element.children.length === 0) return;
    scope.flow.text(before, scope.inherited);
    scope.walk(element.children, scope.inherited);
    scope.flow.text(after, scope.inherited);
  };

const anchor: Phrase = (element, scope) => {
  const { flow, inherited, host } = scope;
  const href = element.attributes.href?.trim() ?? '';
  if (host.notes.marks.has(element) || isOrnament(element, href, host)) return;
  const label = href.startsWith('#') ? host.notes.labels.get(href.slice(1)) : host.distantNote?.(href);
  if (label) {
    if (!isNoteReference(element) && WORD.test(wordsOf(element))) scope.walk(element.children, inherited);
    return flow.inline({ type: 'footnote_ref', label }, NOTHING_INHERITED);
  }
  const url = href && host.link(href);
  scope.walk(element.children, url ? { ...inherited, link: { url } } : inherited);
};

/** The way back from a note, or the sign beside a heading that links to it. */
function isOrnament(element: XmlElement, href: string, { notes }: Host): boolean {
  if (!href.includes('#') || isNoteReference(element)) return false;
  if (notes.bodies.size > 0 && isBacklink(element)) return !WORD.test(wordsOf(element));
  return elements(element).length === 0 && !notes.labels.has(href.slice(1)) && PERMALINK.test(wordsOf(element));
}

const image: Phrase = (element, { flow, inherited, host }) => {
  if (isSpeck(element)) return;
  const source = sourceOf(element);
  const alt = squeeze(element.attributes.alt ?? element.attributes.title ?? '');
  const url = source.startsWith('data:') ? dataAssetUrl(source, host.assetPrefix) : source && host.image(source);
  if (!url) flow.text(alt, inherited);
  else if (!flow.endsWithImage(url)) flow.inline({ type: 'image', alt, url }, inherited);
};

/** The pictures and words of an inline SVG. */
const drawing: Phrase = (svg, scope) =>
  eachElement(svg, (element) => {
    if (element.local === 'image') image(element, scope);
    else if (/^(?:text|foreignObject)$/.test(element.local)) scope.flow.text(`${wordsOf(element)} `, scope.inherited);
    else return element.local !== 'defs';
    return false;
  });

/** Content in another file is never loaded, so it is linked to. */
const embedded: Phrase = (element, { flow, inherited, host }) => {
  const { local, attributes } = element;
  const source = attributes.src ?? elements(element, 'source')[0]?.attributes.src;
  if (!source || /^(?:about|javascript):/.test(source) || isSpeck(element)) return;
  const url = host.link(source);
  if (url) flow.text(attributes.title || local, { ...inherited, link: { url } });
  flow.endParagraph();
  host.context.warn('embedded_content', `What an embedded <${local}> shows is not converted.`, {
    level: local.endsWith('frame') ? 'Warning' : 'Info',
    hint: url && 'A link to it stands in its place.',
  });
};

/** The one branch of an `epub:switch` that is shown. */
const choice: Phrase = (element, scope) => {
  const formula = elements(element, 'case').find((branch) => elements(branch, 'math').length > 0);
  scope.walk(formula ? [formula] : elements(element, 'default'), scope.inherited);
};

const field: Phrase = (element, { flow, inherited }) => flow.text(` ${shownValue(element)} `, inherited);

function shownValue(element: XmlElement): string {
  const { type = 'text', value = '', checked } = element.attributes;
  if (element.local === 'select') {
    const options = descendants(element, 'option');
    const chosen = options.filter(({ attributes }) => attributes.selected !== undefined);
    return (chosen.length > 0 ? chosen : options.slice(0, 1)).map(wordsOf).join(', ');
  }
  if (type === 'checkbox' || type === 'radio') return checkbox(checked !== undefined);
  return FIELD_TYPES.test(type) ? value : '';
}

export const PHRASES: ReadonlyMap<string, Phrase> = new Map(
  Object.entries<Phrase>({
    a: anchor,
    br: (_, { flow, inherited }) => flow.lineBreak(inherited),
    img: image,
    svg: drawing,
    q: between('“', '”'),
    rt: between('(', ')'),
    button: between(' ', ' '),
    label: between(' ', ' '),
    input: field,
    select: field,
    switch: choice,
    video: embedded,
    audio: embedded,
    iframe: embedded,
    frame: embedded,
    embed: embedded,
  }),
);
