/** A presentation as a document whose parts are its slides. */
import { blocksText, blockText } from '../../document/walk.js';
import type { Block } from '../../document/tree.js';
import type { DocumentInfo, OpenDocument, OutlineEntry, ReadContext } from '../adapter.js';
import { marginBlocks } from './asides.js';
import { SILENT } from './report.js';
import { slideBlocks, type Slide } from './slides.js';

export interface DeckSlide extends Slide {
  footer: Block[];
  /** Fills in the blocks that take other adapters, which a look at the title or footer does without. */
  complete?(context: ReadContext): Promise<void>;
}

export interface SlideSource {
  count: number;
  /** The slide at a 0-based place. */
  read(index: number, context: Pick<ReadContext, 'warn'>): DeckSlide;
  asset: OpenDocument['asset'];
}

export function deckDocument(properties: Pick<DocumentInfo, 'title' | 'metadata'>, source: SlideSource): OpenDocument {
  const parts = Array.from({ length: source.count }, (_, index) => ({ provenance: { slide_no: index + 1 } }));
  /** The footer text of each slide that has been read. */
  const footers: string[] = [];
  return {
    info: { ...properties, unit: 'slide', parts },
    async read(index, context) {
      const slide = source.read(index, context);
      await slide.complete?.(context);
      const { footer } = slide;
      footers[index] = blocksText(footer);
      const isNewFooter =
        footer.length > 0 &&
        footers[index] !== (footers[index - 1] ?? blocksText(peek(source, index - 1)?.footer ?? []));
      return [...slideBlocks(slide), ...(isNewFooter ? marginBlocks([{ kind: 'footer', blocks: footer }]) : [])];
    },
    outline: () => parts.flatMap((_, index) => outlineEntry(peek(source, index), index) ?? []),
    asset: source.asset,
  };
}

/** A look at a slide whose faults are reported when it is read itself. */
function peek(source: SlideSource, index: number): DeckSlide | undefined {
  try {
    return index < 0 ? undefined : source.read(index, SILENT);
  } catch {
    return undefined;
  }
}

function outlineEntry(slide: Slide | undefined, part: number): OutlineEntry | undefined {
  if (!slide) return undefined;
  const [heading] = slideBlocks(slide);
  const title = blockText(heading).replace(/\s+/g, ' ').trim();
  return { title, level: heading.level, part, ...(slide.hidden && { size: 'hidden' }) };
}
