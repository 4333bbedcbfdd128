import type { Block } from '../../document/tree.js';
import type { ReadContext } from '../adapter.js';
import type { Included } from '../ooxml/included.js';
import { isOff } from '../ooxml/markup.js';
import type { Part } from '../ooxml/package.js';
import type { DeckSlide, SlideSource } from '../shared/deck.js';
import { tolerate, type Reporter } from '../shared/report.js';
import { attribute, child, elements } from '../shared/xml.js';
import { missingMember } from '../shared/zip.js';
import { Comments } from './comments.js';
import { Layouts } from './layouts.js';
import { ShapeReader } from './shapes.js';

export class Deck implements SlideSource {
  readonly count: number;
  /** The slides' relationship ids, in show order. */
  readonly #slideIds: (string | undefined)[];
  readonly #layouts = new Layouts();
  readonly #comments: Comments;

  constructor(
    private readonly presentation: Part,
    private readonly included: Included,
  ) {
    this.#slideIds = elements(child(presentation.xml(), 'sldIdLst'), 'sldId').map((slide) => attribute(slide, 'r:id'));
    this.count = this.#slideIds.length;
    this.#comments = new Comments(presentation);
  }

  readonly asset = (name: string) => this.included.asset(name);

  read(index: number, context: Reporter): DeckSlide {
    const number = index + 1;
    const part = this.presentation.related(this.#slideIds[index]);
    if (!part) throw missingMember(`slide ${number}`);
    const root = part.xml();
    const reader = new ShapeReader({ part, context }, this.#layouts.of(part, context));
    const shapes = reader.read(child(root, 'cSld', 'spTree'));
    const slide: DeckSlide = {
      number,
      shapes,
      title: reader.title,
      footer: reader.footer,
      isCover: index === 0 && reader.isTitleSlide,
      hidden: isOff(root.attributes.show),
      complete: (full) => this.#complete(slide, part, full),
    };
    return slide;
  }

  /** Adds what lies in other parts than the slide's own. */
  async #complete(slide: DeckSlide, part: Part, context: ReadContext): Promise<void> {
    part.reportLosses(context);
    const notes = tolerate('The notes page', context, () => readNotes(part, context));
    slide.notes = notes && (await this.included.fill(notes, context));
    slide.comments = tolerate('A comment', context, () => this.#comments.of(part));
    for (const shape of slide.shapes) shape.blocks = await this.included.fill(shape.blocks, context);
  }
}

function readNotes(slide: Part, context: Reporter): Block[] | undefined {
  const part = slide.first('notesSlide');
  if (!part) return undefined;
  const shapes = new ShapeReader({ part, context }).read(child(part.xml(), 'cSld', 'spTree'));
  return shapes.flatMap(({ blocks }) => blocks);
}
