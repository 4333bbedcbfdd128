/** RSS and Atom: a section for each entry. */
import { heading, paragraph, text, type Block, type Inline } from '../../document/tree.js';
import { blocksText } from '../../document/walk.js';
import type { OpenDocument, ReadContext } from '../adapter.js';
import { pageBlocks } from '../html/blocks.js';
import { squeeze } from '../html/dom.js';
import { noNotes } from '../html/notes.js';
import { parseHtml } from '../html/parse.js';
import { pageRuns } from '../html/runs.js';
import { Styles } from '../html/styles.js';
import { resolveUrl } from '../html/urls.js';
import { demote } from '../shared/members.js';
import { child, elements, textOf, type XmlElement } from '../shared/xml.js';

/** Fields that say no more than the others do. */
const IDENTIFIERS = /^(?:id|guid|generator|docs|ttl)$/;
const BODIES = /^(?:subtitle|description|summary|encoded|content)$/;
const ENTRIES = /^(?:item|entry)$/;

/** Undefined if the root only shares a feed's name. */
export function openFeed(root: XmlElement, url: string | undefined): OpenDocument | undefined {
  const feed =
    root.local === 'rss' ? child(root, 'channel') : root.attributes.xmlns?.endsWith('/Atom') ? root : undefined;
  if (!feed) return undefined;
  const entries = elements(feed).filter(({ local }) => ENTRIES.test(local));
  return {
    info: { title: squeeze(textOf(child(feed, 'title'))) || undefined, metadata: {}, parts: [{}] },
    read: (_, context) =>
      pageRuns([feed, ...entries].flatMap((entry) => section(entry, entry === feed ? 1 : 2, url, context))),
  };
}

function section(entry: XmlElement, level: number, url: string | undefined, context: ReadContext): Block[] {
  const fields = elements(entry).filter(({ local }) => !ENTRIES.test(local) && !IDENTIFIERS.test(local));
  const title = child(entry, 'title');
  const bodies = fields.filter((field) => BODIES.test(field.local) && !field.attributes.url);
  const facts = fields
    .filter((field) => (field !== title && !BODIES.test(field.local)) || field.attributes.url)
    .flatMap(factOf);
  const read = (field: XmlElement) => markup(field, url, context);
  const words = title?.attributes.type?.includes('html') ? blocksText(read(title)) : textOf(title);
  return [
    heading(level, squeeze(words) || '(untitled)', `the <title> of a feed's <${entry.local}>`),
    paragraph(facts.slice(1)),
    ...withoutTeasers(bodies.map(read)).flatMap((blocks) => demote(blocks, level)),
  ];
}

function factOf(field: XmlElement): Inline[] {
  const { href, url, term } = field.attributes;
  const pieces = field.children.map((node) => squeeze(textOf(node))).filter(Boolean);
  const value = href ?? url ?? term ?? pieces.join(' ');
  return value ? [{ type: 'break' }, text(`${field.local}:`, { bold: true }), text(` ${value}`)] : [];
}

function markup(field: XmlElement, base: string | undefined, context: ReadContext): Block[] {
  const isAtom = /^(?:subtitle|summary|content)$/.test(field.name);
  if (isAtom && !field.attributes.type?.includes('html')) return [paragraph(textOf(field).trim())];
  const root = elements(field).length > 0 ? { ...field, local: 'div' } : parseHtml(textOf(field));
  const resolve = (reference: string) => resolveUrl(reference, base);
  return pageBlocks(root, {
    context,
    styles: new Styles([]),
    notes: noNotes(),
    link: resolve,
    image: resolve,
  });
}

/** Drops a summary that is only the start of the full text after it. */
function withoutTeasers(bodies: Block[][]): Block[][] {
  const full = squeeze(blocksText(bodies.at(-1) ?? []));
  const isTeaser = (blocks: Block[]) =>
    full.startsWith(squeeze(blocksText(blocks)).replace(/ ?\[?(?:…|\.\.\.)\]?$/, ''));
  return bodies.filter((blocks, i) => i === bodies.length - 1 || !isTeaser(blocks));
}
