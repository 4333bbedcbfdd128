import { messageOf } from '../../document/diagnostics.js';
import { heading, paragraph, text, type Block } from '../../document/tree.js';
import { blocksText, blockText } from '../../document/walk.js';
import type { Open, OpenDocument, OutlineEntry, Picture, ReadContext } from '../adapter.js';
import { pageBlocks } from '../html/blocks.js';
import { squeeze } from '../html/dom.js';
import { readHead, type Head } from '../html/head.js';
import { removeHidden, reportRemovals } from '../html/hidden.js';
import { findNotes } from '../html/notes.js';
import { dataAsset } from '../html/pictures.js';
import { pageRuns } from '../html/runs.js';
import { parseStyleSheet, Styles, type StyleSheet } from '../html/styles.js';
import { resolveUrl } from '../html/urls.js';
import { Assets } from '../shared/assets.js';
import { resolveMember } from '../shared/package.js';
import { reportMissingPicture } from '../shared/report.js';
import { decodeUnicode } from '../shared/unicode.js';
import { child } from '../shared/xml.js';
import { openZip } from '../shared/zip.js';
import { readBook, type Book } from './book.js';
import { readContents } from './contents.js';
import { readXhtml } from './xhtml.js';

const EXTERNAL = /^(?:[a-z][\w+.-]*:|\/\/)/i;
/** The name of a picture that a chapter holds as a `data:` URL starts with the chapter's prefix. */
const CHAPTER_PREFIX = /^c(\d+)-/;
const prefixOf = (part: number) => `c${part + 1}-`;

export const open: Open = async ({ bytes }) => new Epub(await readBook(await openZip(bytes)));

class Epub implements OpenDocument {
  readonly info;
  readonly #book: Book;
  readonly #assets: Assets;
  readonly #parts: Map<string, number>;
  readonly #sheets = new Map<string, StyleSheet>();
  readonly #notes = new Map<number, Promise<Map<string, string>>>();
  #contents: Promise<OutlineEntry[]> | undefined;

  constructor(book: Book) {
    const { title, metadata, spine, zip } = book;
    this.info = {
      title,
      metadata,
      unit: 'chapter' as const,
      parts: spine.map((_, i) => ({ provenance: { chapter: i + 1 } })),
    };
    this.#book = book;
    this.#assets = new Assets(zip);
    this.#parts = new Map(spine.map(({ member }, part) => [member, part]));
  }

  async *read(part: number, context: ReadContext): AsyncGenerator<Block[]> {
    const { member, type } = this.#book.spine[part]!;
    const picture = type.startsWith('image/') && !type.includes('svg') && this.#assets.url(member);
    if (picture) return yield [{ type: 'image', alt: '', url: picture }];
    const root = await readXhtml(this.#book.zip, member, context);
    const notes = findNotes(root, prefixOf(part));
    if (!context.options.wholePage) reportRemovals(removeHidden(root), context);
    const distant = await this.#distantNotes(notes.distant, member);
    const blocks = pageBlocks(root, {
      context,
      notes,
      styles: this.#styles(readHead(child(root, 'head') ?? root), member, context),
      link: (href) => (EXTERNAL.test(href) ? resolveUrl(href, undefined) : undefined),
      image: (source) => (EXTERNAL.test(source) ? source : this.#pictureUrl(resolveMember(member, source), context)),
      distantNote: (href) => distant.get(href),
      assetPrefix: prefixOf(part),
    });
    const hasHeadings = blocks.some((block) => block.type === 'heading');
    const body = hasHeadings ? blocks : withListedHeadings(blocks, part, await this.outline().catch(() => []));
    yield* pageRuns(part === 0 ? withTitle(body, this.#book) : body);
  }

  #pictureUrl(member: string, context: ReadContext): string | undefined {
    const url = this.#assets.url(member);
    if (!url) reportMissingPicture(member, context);
    return url;
  }

  outline(): Promise<OutlineEntry[]> {
    return (this.#contents ??= readContents(this.#book));
  }

  async asset(name: string): Promise<Picture | undefined> {
    const [prefix = '', number] = CHAPTER_PREFIX.exec(name) ?? [];
    const chapter = this.#book.spine[Number(number) - 1];
    return (
      this.#assets.read(name) ??
      (chapter && dataAsset(await readXhtml(this.#book.zip, chapter.member), name.slice(prefix.length)))
    );
  }

  #styles({ sheets, css }: Head, member: string, context: ReadContext): Styles {
    const linked = sheets.map((href) => this.#sheet(resolveMember(member, href), context));
    return new Styles([...linked, parseStyleSheet(css)]);
  }

  #sheet(member: string, context: ReadContext): StyleSheet {
    try {
      const sheet =
        this.#sheets.get(member) ?? parseStyleSheet(decodeUnicode(this.#book.zip.read(member) ?? new Uint8Array()));
      this.#sheets.set(member, sheet);
      return sheet;
    } catch (error) {
      context.warn('damaged', `${messageOf(error)} The emphasis that it sets is not shown.`);
      return new Map();
    }
  }

  /** The labels of the notes in other files that a chapter refers to, by the references' addresses. */
  async #distantNotes(references: string[], member: string): Promise<Map<string, string | undefined>> {
    const labels = new Map<string, string | undefined>();
    for (const href of references) {
      const part = this.#parts.get(resolveMember(member, href));
      if (part !== undefined) labels.set(href, (await this.#notesOf(part)).get(href.slice(href.indexOf('#') + 1)));
    }
    return labels;
  }

  /** A file of notes that cannot be read is reported when its own turn comes. */
  #notesOf(part: number): Promise<Map<string, string>> {
    if (!this.#notes.has(part)) {
      const root = readXhtml(this.#book.zip, this.#book.spine[part]!.member);
      this.#notes.set(
        part,
        root.then(
          (notes) => findNotes(notes, prefixOf(part)).labels,
          () => new Map(),
        ),
      );
    }
    return this.#notes.get(part)!;
  }
}

/** A book's cover and title page are often pictures, so its title opens it unless the first chapter has it in words. */
function withTitle(blocks: Block[], { title, metadata: { author } }: Book): Block[] {
  const words = blocksText(blocks.filter(({ type }) => type !== 'image'));
  if (!title || squeeze(words).toLowerCase().includes(title.toLowerCase())) return blocks;
  const byline: Block[] = author ? [{ ...paragraph(author), role: 'Subtitle' }] : [];
  return [{ ...paragraph([text(title, { bold: true })]), role: 'Title' }, ...byline, ...blocks];
}

/** Many books style plain paragraphs as headings. Those that the contents name for this chapter are headings. */
function withListedHeadings(blocks: Block[], part: number, contents: OutlineEntry[]): Block[] {
  const key = (title: string) => squeeze(title).toLowerCase();
  const entries = new Map(contents.filter((entry) => entry.part === part).map((entry) => [key(entry.title), entry]));
  return blocks.map((block) => {
    const entry = entries.size > 0 && block.type === 'paragraph' && entries.get(key(blockText(block)));
    if (!entry) return block;
    entries.delete(key(entry.title));
    return heading(
      entry.level,
      squeeze(blockText(block)),
      `the contents list "${entry.title}" at level ${entry.level}`,
      90,
    );
  });
}
