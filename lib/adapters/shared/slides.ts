/** One slide as blocks, alike for every presentation format. */
import { heading, paragraph, text, type Block, type Heading, type Inline } from '../../document/tree.js';
import { blockText } from '../../document/walk.js';
import { commentQuote, speakerNotes, type Comment } from './asides.js';
import { headingInlines, isBlank } from './inlines.js';
import { readingOrder, type Frame } from './reading-order.js';

export interface SlideShape {
  /** In any unit, from the slide's top left corner. */
  frame?: Frame;
  blocks: Block[];
  /** The size of its text in points. It lets a text box stand in for a missing title. */
  fontSize?: number;
}

export interface Slide {
  /** From 1. */
  number: number;
  /** The text of its title placeholder. */
  title?: Inline[];
  /** It is the first slide and is laid out as a title slide, so its title is the presentation's. */
  isCover?: boolean;
  hidden?: boolean;
  shapes: SlideShape[];
  notes?: Block[];
  comments?: Comment[];
}

const SLIDE_LEVEL = 2;
const MAX_TITLE_CHARS = 120;
const MIN_TITLE_POINTS = 20;
const GUESSED_TITLE_CONFIDENCE = 70;

/** A group's shapes as one shape, so that they are read together. */
export const groupShapes = (shapes: SlideShape[], frame?: Frame): SlideShape => ({
  frame,
  blocks: readingOrder(shapes).flatMap(({ blocks }) => blocks),
});

/** The first block is always the slide's heading. */
export function slideBlocks(slide: Slide): [Heading, ...Block[]] {
  const shapes = readingOrder(slide.shapes.filter(({ blocks }) => blocks.length > 0));
  const title = placedTitle(slide) ?? takeGuessedTitle(shapes) ?? numberedTitle(slide);
  const blocks = shapes.flatMap((shape) => shape.blocks);
  if (slide.hidden) blocks.unshift({ ...paragraph([text('Hidden slide', { italic: true })]), role: 'Note' });
  if (slide.notes?.some((block) => blockText(block).trim())) blocks.push(speakerNotes(slide.notes));
  return [title, ...blocks, ...(slide.comments ?? []).map(commentQuote)];
}

const titleInlines = (inlines: Inline[]) =>
  headingInlines(inlines).map((inline) => (inline.type === 'break' ? text(' ') : inline));

function placedTitle({ title, number, isCover }: Slide): Heading | undefined {
  if (!title || isBlank(title)) return undefined;
  if (isCover) {
    return { ...heading(1, titleInlines(title), 'the title placeholder of the opening title slide'), role: 'Title' };
  }
  return heading(SLIDE_LEVEL, titleInlines(title), `the title placeholder of slide ${number}`);
}

const numberedTitle = ({ number }: Slide) =>
  heading(SLIDE_LEVEL, `Slide ${number}`, `slide ${number} has no title, so its number stands for one`);

/** Removes and returns the topmost text, if it is a short phrase that is larger than all the other text. */
function takeGuessedTitle(shapes: SlideShape[]): Heading | undefined {
  const [first, ...others] = shapes
    .filter(({ fontSize }) => fontSize)
    .sort((a, b) => (a.frame?.top ?? 0) - (b.frame?.top ?? 0));
  const [block, more] = first?.blocks ?? [];
  if (!first?.fontSize || block?.type !== 'paragraph' || more) return undefined;
  const largestOther = others.reduce((largest, { fontSize = 0 }) => Math.max(largest, fontSize), 0);
  const words = blockText(block);
  if (first.fontSize < MIN_TITLE_POINTS || first.fontSize <= largestOther) return undefined;
  if (words.length > MAX_TITLE_CHARS || !/\p{L}/u.test(words) || words.trimEnd().endsWith('.')) return undefined;
  shapes.splice(shapes.indexOf(first), 1);
  const rest = largestOther ? `against at most ${largestOther} pt below it` : 'and there is no other';
  const reason = `the slide has no title placeholder; its topmost text is ${first.fontSize} pt ${rest}`;
  return heading(SLIDE_LEVEL, titleInlines(block.inlines), reason, GUESSED_TITLE_CONFIDENCE);
}
