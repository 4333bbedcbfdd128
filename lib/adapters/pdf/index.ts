/** PDF: each page is a part, read from its text layer or by OCR, and laid out against a profile of the document. */
import { inputError } from '../../document/diagnostics.js';
import type { Block } from '../../document/tree.js';
import type { DocumentInfo, Open, OpenDocument, OutlineEntry, Picture, ReadContext } from '../adapter.js';
import { layoutPage, type NumberedPage, type Profile, profileDocument, samplePages } from '../layout/index.js';
import type { PageContent } from '../layout/page.js';
import { reportDropped } from '../shared/dropped.js';
import type { Source } from './content/interpreter.js';
import { infoOf } from './metadata.js';
import { commentBlock, reportDocumentOmissions, reportOmissions, reportUnknownGlyphs } from './notes.js';
import { Outline } from './outline.js';
import { openSource, readPage, type ReadPage } from './page.js';
import { habitsOf, judgeTextLayer } from './text-layer.js';

const ASSET_NAME = /^page(\d+)-(\d+)\.(?:png|jpg)$/;

class PdfDocument implements OpenDocument {
  readonly info: DocumentInfo;
  readonly #outline: Outline;
  #profile: Promise<Profile> | undefined;
  /** The sampled pages, kept so that they are read once. */
  readonly #samples = new Map<number, ReadPage>();

  #habits = habitsOf([]);

  constructor(private readonly source: Source) {
    this.info = infoOf(source.document);
    this.#outline = new Outline(source.document);
  }

  async read(index: number, context: ReadContext): Promise<Block[]> {
    const profile = await (this.#profile ??= this.#readProfile());
    const page = this.#samples.get(index) ?? (await readPage(this.source, index));
    const page_no = index + 1;
    reportOmissions(page, page_no, context);
    const content = await this.#contentOf(index, page, context);
    reportUnknownGlyphs(content, page_no, context);
    const { blocks, dropped } = layoutPage(await this.#numbered(index, content), profile);
    reportDropped(dropped, context, page_no);
    return blocks.concat(page.comments.map(commentBlock));
  }

  outline(): Promise<OutlineEntry[]> {
    return this.#outline.all();
  }

  async asset(name: string): Promise<Picture | undefined> {
    const [, page_no = 0, place = 0] = ASSET_NAME.exec(name)?.map(Number) ?? [];
    if (page_no < 1 || page_no > this.info.parts.length) return undefined;
    const image = (await readPage(this.source, page_no - 1)).images[place - 1];
    return image && (await import('./pictures.js')).imagePicture(this.source, image);
  }

  async picture(index: number, maxSide: number): Promise<Picture> {
    return (await import('./pictures.js')).pagePicture(this.source, index, maxSide);
  }

  close(): Promise<void> {
    return this.source.parser.destroy();
  }

  async #contentOf(index: number, page: ReadPage, context: ReadContext): Promise<PageContent> {
    const verdict = judgeTextLayer(page, this.#habits);
    if (verdict.text === 'usable' && context.options.ocr !== 'force') {
      context.ocr({
        page_no: index + 1,
        triggered: false,
        attempted: false,
        used: false,
        reason: `${verdict.reason}.`,
      });
      if (verdict.isFigure && !context.options.ocrImages) {
        const hint = 'Set ocr_images to read any text in it.';
        context.warn('unread_picture', `Page ${index + 1} is only a picture.`, { level: 'Info', hint });
      }
      return page.content;
    }
    const { scanPage } = await import('./scan.js');
    return (await scanPage(this.source, index, page, verdict, context)) ?? page.content;
  }

  async #numbered(index: number, content: PageContent): Promise<NumberedPage> {
    // TeX may anchor a bookmark at the foot of the page before its heading.
    const straggler = index > 0 ? (await this.#outline.on(index - 1)).slice(-1) : [];
    return { index, content, bookmarks: (await this.#outline.on(index)).concat(straggler) };
  }

  async #readProfile(): Promise<Profile> {
    const samples: NumberedPage[] = [];

    for (const index of samplePages(this.info.parts.length)) {
      // A damaged page is reported when it is read for itself.
      const page = await readPage(this.source, index).catch(() => undefined);
      if (!page) continue;
      this.#samples.set(index, page);
      samples.push(await this.#numbered(index, page.content));
    }
    this.#habits = habitsOf([...this.#samples.values()]);
    return profileDocument(samples);
  }
}

export const open: Open = async ({ bytes }, context) => {
  const source = await openSource(bytes, context.options.password);
  const document = new PdfDocument(source);
  reportDocumentOmissions(source.document, context);
  if (document.info.parts.length > 0) return document;
  await document.close();
  throw inputError('damaged', 'The PDF has no pages.', 'Download or export it again.');
};
