import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { layOut, line, lines, markdownOf, page, PROSE, prose, raised, read, rule } from '../../support/typeset.js';

const small = { size: 8, leading: 10 };
const citing = (mark) => [prose(100), line(['It rose.', raised(mark)], 160)];
const tiny = (mark) => [mark, { size: 5, rise: 3 }];

const cases = [
  [
    'ties a note to its mark',
    [citing('3'), line([tiny('3'), 'By a metre.'], 700, small)],
    'It rose.[^3]\n\n[^3]: By a metre.',
  ],
  [
    'ties a note whose number is not raised',
    [citing('3'), line('3. By a metre.', 700, small)],
    'It rose.[^3]\n\n[^3]: By a metre.',
  ],
  ['ties a note to a sign', [citing('†'), line('† By a metre.', 700, small)], 'It rose.[^d]\n\n[^d]: By a metre.'],
  [
    'parts notes that follow each other',
    [
      prose(100),
      line(['It rose', raised('1'), ' and fell.', raised('2')], 160),
      lines(['1 Up.', '2 Down.'], 700, small),
    ],
    'It rose[^1] and fell.[^2]\n\n[^1]: Up.\n\n[^2]: Down.',
  ],
  ['leaves a mark that has no note', citing('3'), 'It rose.<sup>3</sup>'],
  [
    'leaves an exponent',
    [prose(100), line(['It is x', raised('2')], 160), line('2 Metres.', 700, small)],
    'It is x<sup>2</sup>\n\n2 Metres.',
  ],
];

for (const [name, content, expected] of cases) {
  test(name, () => assert.is(read(content), [PROSE, expected].join('\n\n')));
}

test('labels equal marks on two pages differently', () => {
  const noted = (text) => page(citing('1'), line([tiny('1'), text], 700, small));
  const labels = layOut([noted('First.'), noted('Second.')]).map((layout) => markdownOf(layout).match(/\[\^.*?\]/g));
  assert.equal(labels, [
    ['[^1]', '[^1]'],
    ['[^2-1]', '[^2-1]'],
  ]);
});

test('sets aside small text under a short rule, such as the rest of an earlier note', () => {
  const [{ blocks }] = layOut([page(prose(100), rule(72, 160, 688), line('as was said before.', 700, small))]);
  assert.equal(
    blocks.map((block) => block.role),
    [undefined, 'Note'],
  );
});

test.run();
