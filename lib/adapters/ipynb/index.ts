import { unescape } from 'node:querystring';
import { assetUrl, type Block } from '../../document/tree.js';
import type { Open, Picture, ReadContext } from '../adapter.js';
import { pageBlocks } from '../html/blocks.js';
import { parseHtml } from '../html/parse.js';
import { dataAsset } from '../html/pictures.js';
import { pageRuns } from '../html/runs.js';
import { layOut } from '../json/layout.js';
import { markdownHost } from '../markdown/index.js';
import { parseMarkdown } from '../markdown/parse.js';
import { withoutColours } from '../shared/listing.js';
import { decodeText } from '../shared/text.js';
import type { XmlElement } from '../shared/xml.js';
import { readNotebook, type Bundle, type Cell } from './notebook.js';

const PICTURE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp', 'image/svg+xml'];
/** Interactive output, whose plain form only names it. */
const INTERACTIVE = /^application\/vnd\..*(?:plotly|vega|bokeh|widget)/;

export const open: Open = async (input, { options }) => {
  const { title, language, cells } = readNotebook(await decodeText(input, options));
  const readers = cells.map((cell, i) => new CellReader(cell, i + 1, language));
  return {
    info: { title, metadata: { ...(language && { programming_language: language }) }, parts: [{}] },
    read: (_, context) => pageRuns(readers.flatMap((reader) => reader.blocks(context))),
    asset: (name) => readers[Number(/^cell(\d+)-/.exec(name)?.[1]) - 1]?.asset(name),
  };
};

const code = (content: string, lang?: string): Block[] =>
  content.trim() ? [{ type: 'code_block', lang, content: content.trimEnd().replace(/^\n+/, '') }] : [];

/** What a terminal shows: no colour codes, and only the last state of a line that a progress bar rewrote. */
const onScreen = (output: string) =>
  withoutColours(output)
    .split('\n')
    .map((line) => line.split('\r').findLast(Boolean) ?? '')
    .join('\n');

const pictureTypeOf = (bundle: Bundle) => PICTURE_TYPES.find((type) => bundle.has(type));

/** The tree of an output's richest form that is markup. */
function markupOf(bundle: Bundle): XmlElement | undefined {
  const latex = bundle
    .get('text/latex')
    ?.trim()
    .replace(/^\$\\displaystyle (.*)\$$|^\\\[(.*)\\\]$/s, '$$$$$1$2$$$$');
  const html = bundle.get('text/html');
  const markdown = bundle.get('text/markdown') ?? (html?.includes('<table') ? undefined : latex);
  if (markdown) return parseMarkdown(markdown);
  return html ? parseHtml(html) : undefined;
}

class CellReader {
  readonly #prefix: string;
  /** Outputs first, then attachments. A picture is named by its place here. */
  readonly #bundles: Bundle[];

  constructor(
    readonly cell: Cell,
    readonly number: number,
    readonly language?: string,
  ) {
    this.#prefix = `cell${number}-`;
    this.#bundles = [...cell.outputs, ...cell.attachments.values()];
  }

  blocks(context: ReadContext): Block[] {
    const { type, source, outputs } = this.cell;
    if (type === 'markdown') return this.#markup(parseMarkdown(source), this.#prefix, context);
    const input = code(source, type === 'code' ? this.language : undefined);
    return [...input, ...outputs.flatMap((bundle, i) => this.#output(bundle, i, context))];
  }

  asset(name: string): Picture | undefined {
    const bundle = this.#bundles.find((_, i) => this.#pictureName(i) === name);
    const mimeType = bundle && pictureTypeOf(bundle);
    if (mimeType) {
      return { mimeType, bytes: Buffer.from(bundle.get(mimeType)!, mimeType.includes('svg') ? 'utf8' : 'base64') };
    }
    const roots = this.cell.type === 'markdown' ? [parseMarkdown(this.cell.source)] : this.cell.outputs.map(markupOf);
    return roots.map((root) => root && dataAsset(root, name.slice(this.#prefix.length))).find(Boolean);
  }

  #pictureName(index: number): string | undefined {
    const bundle = this.#bundles[index];
    const type = bundle && pictureTypeOf(bundle);
    return type && `${this.#prefix}${index + 1}.${/\/([a-z]+)/.exec(type)![1]}`;
  }

  #markup(root: XmlElement, notePrefix: string, context: ReadContext): Block[] {
    const host = markdownHost(root, context, undefined, notePrefix);
    const attached = (source: string) => {
      const bundle = this.cell.attachments.get(unescape(source.replace(/^attachment:/, '')));
      const name = bundle && this.#pictureName(this.#bundles.indexOf(bundle));
      return name && assetUrl(name);
    };
    const image = (source: string) => (source.startsWith('attachment:') ? attached(source) : host.image(source));
    return pageBlocks(root, { ...host, image, assetPrefix: this.#prefix });
  }

  #output(bundle: Bundle, index: number, context: ReadContext): Block[] {
    const picture = this.#pictureName(index);
    if (picture) return [{ type: 'image', alt: `Output of cell ${this.number}`, url: assetUrl(picture) }];
    const root = markupOf(bundle);
    const rich = root ? this.#markup(root, `${this.#prefix}${index}-`, context) : [];
    if (rich.length > 0) return rich;
    const json = bundle.get('application/json');
    if (json) return code([...layOut(json)].join('\n'), 'json');
    const unshown = [...bundle.keys()].find((type) => INTERACTIVE.test(type) || !bundle.has('text/plain'));
    if (unshown) context.warn('interactive_output', `Output of type ${unshown} needs a browser and is not converted.`);
    return code(onScreen(bundle.get('text/plain') ?? ''), 'output');
  }
}
