import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { image, layOut, markdownOf, page, PROSE, prose } from '../../support/typeset.js';

const figure = (name) => image(name, 100, 300, 300, 500);
const tiles = Array.from({ length: 41 }, (_, i) => {
  const [left, top] = [20 + 70 * (i % 8), 250 + 70 * Math.floor(i / 8)];
  return image(`tile${i}`, left, top, left + 66, top + 66);
});

/** Its name, the number of pages, the pictures of each, and what is left out of the last. */
const cases = [
  ['keeps a figure', 1, figure('a'), []],
  ['reports icons together', 1, [image('a', 72, 300, 84, 312), image('b', 72, 320, 84, 332)], ['Icon a, b']],
  ['reports a logo that every page has', 4, image('a', 480, 300, 560, 380), ['Logo a']],
  ['reports a picture in the margin', 1, image('a', 72, 20, 300, 90), ['Decoration a']],
  ['reports a background', 1, image('a', 0, 0, 600, 800), ['Background a']],
  ['reports a frame', 1, [image('a', 95, 295, 305, 505), figure('b')], ['Frame a']],
  ['reports the rest of a mosaic', 1, tiles, ['Mosaic tile40']],
];

for (const [name, count, pictures, expected] of cases) {
  test(name, () => {
    const layout = layOut(Array.from({ length: count }, () => page(prose(200), pictures))).at(-1);
    assert.equal(
      layout.dropped.map(({ reason, text }) => `${reason.split(':')[0]} ${text}`),
      expected,
    );
    const leftOut = layout.dropped.flatMap(({ text }) => text.split(', '));
    assert.is(layout.blocks.filter(({ type }) => type === 'image').length, [pictures].flat().length - leftOut.length);
    assert.match(markdownOf(layout), PROSE);
  });
}

test.run();
