import { ConversionError } from '../../document/diagnostics.js';
import type { Block } from '../../document/tree.js';
import { blocksText, blockText } from '../../document/walk.js';
import type { OutlineEntry } from '../adapter.js';
import { tolerate, type Reporter } from '../ooxml/graphics.js';
import { isOff } from '../ooxml/markup.js';
import type { Part } from '../ooxml/package.js';
import { marginBlocks } from '../shared/asides.js';
import { slideBlocks, type Slide } from '../shared/slides.js';
import { attribute, child, elements } from '../shared/xml.js';
import { Comments } from './comments.js';
import { Layouts } from './layouts.js';
import { ShapeReader } from './shapes.js';

/** For a look at a slide whose faults are reported when it is read itself. */
const QUIET: Reporter = { warn() {} };

export class Deck {
  readonly #presentation: Part;
  /** The slides' relationship ids, in show order. */
  readonly #slideIds: (string | undefined)[];
  readonly #layouts = new Layouts();
  readonly #comments: Comments;
  /** The footer text of each slide that has been read. */
  readonly #footers: string[] = [];

  constructor(presentation: Part) {
    this.#presentation = presentation;
    this.#slideIds = elements(child(presentation.xml(), 'sldIdLst'), 'sldId').map((slide) => attribute(slide, 'r:id'));
    this.#comments = new Comments(presentation);
  }

  get length(): number {
    return this.#slideIds.length;
  }

  read(index: number, context: Reporter): Block[] {
    const { part, slide, footer } = this.#face(index, context);
    const notes = tolerate('The speaker notes text', context, () => readNotes(part, context));
    const comments = tolerate('A comment', context, () => this.#comments.of(part));
    const blocks = slideBlocks({ ...slide, notes, comments });
    const isNewFooter = footer.length > 0 && this.#footerText(index) !== this.#footerText(index - 1);
    return isNewFooter ? [...blocks, ...marginBlocks([{ kind: 'footer', blocks: footer }])] : blocks;
  }

  outlineEntry(index: number): OutlineEntry | undefined {
    const slide = this.#peek(index);
    if (!slide) return undefined;
    const [title] = slideBlocks(slide);
    return {
      title: blockText(title).replace(/\s+/g, ' ').trim(),
      level: title.level,
      part: index,
      ...(slide.hidden && { size: 'hidden' }),
    };
  }

  #footerText(index: number): string | undefined {
    if (index >= 0 && this.#footers[index] === undefined) this.#peek(index);
    return this.#footers[index];
  }

  #peek(index: number): Slide | undefined {
    return tolerate('A slide', QUIET, () => this.#face(index, QUIET).slide);
  }

  /** What the audience sees. */
  #face(index: number, context: Reporter): { part: Part; slide: Slide; footer: Block[] } {
    const part = this.#presentation.related(this.#slideIds[index]);
    if (!part)
      throw new ConversionError(
        'ZipError',
        'missing_member',
        `The file lacks slide ${index + 1}.`,
        'Get a complete copy.',
      );
    const root = part.xml();
    const reader = new ShapeReader({ part, context }, this.#layouts.of(part, context));
    const shapes = reader.read(child(root, 'cSld', 'spTree'));
    const { title, footer } = reader;
    this.#footers[index] = blocksText(footer);
    const isCover = index === 0 && reader.isTitleSlide;
    return {
      part,
      footer,
      slide: { number: index + 1, title, isCover, hidden: isOff(root.attributes.show), shapes },
    };
  }
}

function readNotes(slide: Part, context: Reporter): Block[] | undefined {
  const part = slide.first('notesSlide');
  return (
    part && new ShapeReader({ part, context }).read(child(part.xml(), 'cSld', 'spTree')).flatMap(({ blocks }) => blocks)
  );
}
