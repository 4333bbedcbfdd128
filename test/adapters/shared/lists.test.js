import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { nestLists } from '#lib/adapters/shared/lists.js';
import { paragraph } from '#lib/document/tree.js';
import { blockText, walkBlocks } from '#lib/document/walk.js';
import { seeded } from '../../support/random.js';

const entry = (text, level, more) => ({ type: 'list_entry', level, blocks: [paragraph(text)], ...more });
const shape = (block) =>
  block.type === 'list'
    ? `${block.ordered ? block.start : ''}[${block.items.map(({ label = '', blocks }) => label + blocks.map(shape).join(' ')).join(', ')}]`
    : blockText(block);

// oxfmt-ignore
const cases = [
  ['nests once over a gap in levels', [entry('a', 0), entry('b', 5), entry('c', 2), entry('d', 0)], '[a [b, c], d]'],
  ['starts at any level', [entry('a', 3), entry('b', 0)], '[a, b]'],
  ['starts a new list where the count jumps', [entry('a', 0, { marker: '2.' }), entry('b', 0, { marker: '3)' }), entry('c', 0, { marker: '1.' })], '2[a, b] 1[c]'],
  ['keeps a marker that Markdown cannot count', [entry('a', 0, { marker: '01.' }), entry('b', 0)], '[01.a, b]'],
  ['continues the item at its level', [entry('a', 0), entry('b', 1), entry('c', 0, { continues: true })], '[a [b] c]'],
  ['frees a continuation that has no item', [entry('a', 0, { continues: true })], 'a'],
];

for (const [name, entries, expected] of cases) {
  test(name, () => assert.is([...nestLists(entries)].map(shape).join(' '), expected));
}

test('keeps every paragraph, in order', () => {
  for (let seed = 0; seed < 200; seed++) {
    const random = seeded(seed);
    const sequence = random.list(0, 40, (i) =>
      random.chance(0.1)
        ? paragraph(`${i}`)
        : entry(`${i}`, random.int(0, 14), {
            marker: random.pick([undefined, '1.', '2.', 'a)']),
            continues: random.chance(0.2),
          }),
    );
    const found = [];
    walkBlocks([...nestLists(sequence)], (block) => block.type === 'paragraph' && found.push(Number(blockText(block))));
    assert.equal(found, [...sequence.keys()], `seed ${seed}`);
  }
});

test.run();
