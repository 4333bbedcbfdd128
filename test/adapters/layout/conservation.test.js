import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { samplePages } from '#lib/adapters/layout/index.js';
import { blocksText } from '#lib/document/walk.js';
import { seeded } from '../../support/random.js';
import { image, layOut, line, page, raised, rule, shape, turned } from '../../support/typeset.js';

const TOKEN = /[Qq]\d+z/g;

/** Paragraphs, lists, grids, notes and scraps, thrown on a page. Every word is a token of its own. */
function randomPage(random, token) {
  const sentence = (most) => random.list(1, most, token).join(' ') + random.pick(['', '', '.', ':']);
  const style = () => ({
    x: random.pick([72, 72, 94, 310, random.int(0, 500)]),
    size: random.pick([10, 10, 10, 8, 14, 24]),
    font: random.pick(['roman', 'roman', 'bold', 'italic', 'mono', 'sans']),
  });
  const stack = (y, make) => {
    const own = style();
    return random.list(1, 6, (i) => line(make(i), y + i * 1.2 * own.size, own));
  };
  const makers = [
    (y) => stack(y, () => sentence(8)),
    (y) => stack(y, (i) => `${random.pick(['•', '–', `${i + 1}.`, 'a)'])} ${sentence(4)}`),
    (y) => stack(y, (i) => `${sentence(3)} . . . . . . ${i + 1}`),
    (y) => stack(y, (i) => [sentence(4), raised(`${i + 1}`)]),
    () => random.list(1, 3, (i) => line(`${i + 1} ${sentence(5)}`, 700 + i * 10, { size: 8 })),
    (y) =>
      random.list(2, 5, (row) => [
        rule(72, 400, y + row * 14 + 3),
        [72, 200, 330].map((x) => line(token(), y + row * 14, { x })),
      ]),
    (y) => [
      line(token(), y),
      line(token(), y - 7, { x: 106 }),
      rule(106, 136, y - 2.7),
      line(token(), y + 7, { x: 106 }),
    ],
    (y) => turned(line(sentence(4), y, style()), random.pick([90, 180, 270])),
    (y) => [
      shape(random.pick(['rectangle', 'curve', 'polygon']), 60, y, 300, y + 150),
      image('a.png', 320, y, 500, y + 90),
    ],
    () => line('Running head', 30),
  ];
  return page(random.list(0, 12, () => random.pick(makers)(random.int(20, 760))));
}

function randomDocument(seed) {
  const random = seeded(seed);
  let count = 1000;
  return random.list(1, 3, () => randomPage(random, () => `${random.pick('Qq')}${count++}z`));
}

const tokensIn = (texts) => (texts.join(' ').match(TOKEN) ?? []).sort();
/** A table may repeat a cell's text in the rows that it spans. */
const tokensOf = (block) => {
  const tokens = tokensIn([blocksText([block])]);
  return block.type === 'table' ? [...new Set(tokens)] : tokens;
};
const textsOf = (items) => items.map(({ text }) => text);

test('every word ends in exactly one block, or is dropped for a reason', () => {
  for (let seed = 0; seed < 300; seed++) {
    const pages = randomDocument(seed);
    layOut(pages).forEach(({ blocks, dropped }, i) => {
      const found = tokensIn([...blocks.flatMap(tokensOf), ...textsOf(dropped)]);
      assert.equal(found, tokensIn(textsOf(pages[i].words)), `seed ${seed}`);
      assert.ok(dropped.every(({ reason }) => reason.length > 0));
      assert.ok(
        blocks.every(({ provenance }) => provenance.bbox.every(Number.isFinite)),
        `seed ${seed}`,
      );
    });
  }
});

test('layout leaves its input as it was, and gives the same again', () => {
  for (let seed = 0; seed < 40; seed++) {
    const pages = randomDocument(seed);
    const before = JSON.stringify(pages);
    assert.is(JSON.stringify(layOut(pages)), JSON.stringify(layOut(pages)));
    assert.is(JSON.stringify(pages), before);
  }
});

test('an empty page has no blocks', () => assert.equal(layOut([page()]), [{ blocks: [], dropped: [] }]));

test('the sample is small, and within the document', () => {
  assert.equal(samplePages(2), [0, 1]);
  assert.equal(samplePages(3000), [0, 1, 2, 1000, 1001, 2000, 2001]);
});

test.run();
