/** Sets text as positioned words, so that layout is tested without a PDF. Every character is half an em wide. */
import { layoutPage, profileDocument, samplePages } from '#lib/adapters/layout/index.js';
import { renderDocument } from '#lib/document/markdown/render.js';
import { Normalizer } from '#lib/document/normalize/normalize.js';

const face = (name, traits) => ({ name, bold: false, italic: false, monospace: false, ...traits });

const FONTS = {
  roman: face('Times-Roman'),
  bold: face('Times-Bold', { bold: true }),
  italic: face('Times-Italic', { italic: true }),
  sans: face('Helvetica'),
  mono: face('Courier', { monospace: true }),
};

export const LEFT = 72;

/**
 * One line from `x` along the baseline `y`. Its content is a text, or a list of texts and `[text, style]` runs.
 * A style has `size`, `font`, `rise` and any field of a word.
 */
export function line(content, y, { x = LEFT, ...style } = {}) {
  const words = [];
  let spaceBefore = false;
  for (const run of typeof content === 'string' ? [content] : content) {
    const [text, own] = typeof run === 'string' ? [run] : run;
    const { size = 10, font = 'roman', rise = 0, ...fields } = { ...style, ...own };
    for (const piece of text.match(/ |[^ ]+/g)) {
      const [left, right, bottom] = [x, (x += (piece.length * size) / 2), y - rise + 0.2 * size];
      const word = { left, right, top: bottom - size, bottom, text: piece, size, font: FONTS[font], spaceBefore };
      if (piece !== ' ') words.push({ ...word, angle: 0, color: 0, ...fields });
      spaceBefore = piece === ' ';
    }
  }
  return words;
}

/** Lines one below the other. */
export const lines = (texts, y, { leading = 12, ...style } = {}) =>
  texts.flatMap((text, i) => (text ? line(text, y + i * leading, style) : []));

/** A text wrapped at `measure` characters. */
export const wrapped = (text, y, { measure = 90, ...style } = {}) =>
  lines(text.match(new RegExp(`\\S.{0,${measure - 1}}(?= |$)`, 'g')), y, style);

export const raised = (text) => [text, { size: 6, rise: 4 }];

export const box = (left, top, right, bottom) => ({ left, top, right, bottom });

export const rule = (left, right, y) => ({ ...box(left, y - 0.2, right, y + 0.2), horizontal: true });

export const shape = (kind, ...sides) => ({ ...box(...sides), kind, fill: 0x336699 });

export const image = (name, ...sides) => ({ ...box(...sides), name });

/** Turns words clockwise about the middle of a square page. */
export const turned = (words, angle) =>
  angle === 0
    ? words
    : turned(
        words.map((word) => ({
          ...word,
          ...box(800 - word.bottom, word.left, 800 - word.top, word.right),
          angle: word.angle + 90,
        })),
        angle - 90,
      );

/** A page from words, rules, shapes and images in any nesting. */
export function page(...content) {
  const all = content.flat(Infinity);
  const having = (field) => all.filter((item) => field in item);
  const [words, rules, shapes, images] = ['text', 'horizontal', 'kind', 'name'].map(having);
  return { width: 600, height: 800, words, rules, shapes, images };
}

/** The layout of each page. `bookmarks` has a list for each page that any point at. */
export function layOut(contents, bookmarks = {}) {
  const pages = contents.map((content, index) => ({ index, content, bookmarks: bookmarks[index] }));
  const profile = profileDocument(samplePages(pages.length).map((index) => pages[index]));
  return pages.map((numbered) => layoutPage(numbered, profile));
}

export const markdownOf = ({ blocks }) =>
  renderDocument(new Normalizer(false).run(structuredClone(blocks)).map(({ block }) => block)).trimEnd();

/** The Markdown of a document of one page. */
export const read = (...content) => markdownOf(layOut([page(content)])[0]);

/** Three full lines and a short one. */
export const PROSE =
  'The gauges along the upper river were read twice a day through the whole of the spring, and the readings ' +
  'were compared with those of earlier years by people who had not seen each other at work, so that any ' +
  'mistake in copying them could be found and then put right later on.';

export const prose = (y, style) => wrapped(PROSE, y, style);
