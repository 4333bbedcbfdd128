import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  layOut,
  line,
  lines,
  markdownOf,
  page,
  PROSE,
  prose,
  raised,
  read,
  rule,
  turned,
} from '../../support/typeset.js';

const letters = (text, y) =>
  [...text].flatMap((letter, i) => (letter === ' ' ? [] : line(letter, y, { x: 72 + i * 8 })));
const visual = (text) => [...text].reverse().join('');
const url = 'https://example.org/long/path';

const cases = [
  ['orders words that were drawn backwards', line('one two three', 100).reverse(), 'one two three'],
  ['keeps a word whole across a change of font', line([['un', { font: 'bold' }], 'likely'], 100), '**un**likely'],
  [
    'marks italics and code',
    line(['Call ', ['f(x)', { font: 'mono' }], ' and ', ['wait here', { font: 'italic' }], ' for it'], 100),
    'Call `f(x)` and *wait here* for it',
  ],
  [
    'marks raised and lowered type',
    line(['Area in m', raised('2'), ' of H', ['2', { size: 6, rise: -2 }], 'O'], 100),
    'Area in m<sup>2</sup> of H<sub>2</sub>O',
  ],
  ['links the words under a link', line(['See ', ['the site', { url }], ' now'], 100), `See [the site](${url}) now`],
  [
    'joins an address that wraps',
    lines(
      [
        ['Read it at ', ['https://example.org/', { url }]],
        [['long/path', { url }], ' today'],
      ],
      100,
    ),
    `Read it at <${url}> today`,
  ],
  ['closes up letter-spaced words', letters('wide words', 100), 'wide words'],
  ['shortens a line to write on', line(`Name ${'_'.repeat(40)} please`, 100), 'Name ____ please'],
  [
    'puts a drop cap on its word',
    [
      line('O', 124, { size: 34 }),
      lines(['nce there was a gauge that', 'stood by the river and', 'rusted.'], 100, { x: 89 }),
    ],
    'Once there was a gauge that stood by the river and rusted.',
  ],
  [
    'reads Hebrew from the right, and its numbers from the left',
    line(`${visual('שקלים')} 125 ${visual('המחיר הוא')}`, 100),
    'המחיר הוא 125 שקלים',
  ],
  ['opens a mirrored bracket first', line(`(${visual('קצר')}) ${visual('משפט')}`, 100), 'משפט (קצר)'],
  [
    'turns only the Hebrew word of an English line',
    line(`The greeting ${visual('שלום')} means peace`, 100),
    'The greeting שלום means peace',
  ],
  [
    'writes a stacked fraction on one line',
    [line('y =', 100), line('a + b', 93, { x: 92 }), rule(92, 117, 97.3), line('2', 107, { x: 102 })],
    'y = (a + b)/2',
  ],
  [
    'takes an underline for no fraction bar',
    [lines(['one two six and all that follows', 'and ten too'], 100), rule(92, 107, 102)],
    'one two six and all that follows and ten too',
  ],
];

for (const [name, content, expected] of cases) test(name, () => assert.is(read(content), expected));

for (const angle of [90, 180, 270]) {
  test(`reads a page turned by ${angle} degrees, and places its blocks as shown`, () => {
    const words = turned([...line('Gauges', 80, { size: 18 }), ...prose(110)], angle);
    const [layout] = layOut([{ ...page(words), width: 800 }]);
    assert.is(markdownOf(layout), `# Gauges\n\n${PROSE}`);
    assert.equal(
      layout.blocks[0].provenance.bbox,
      ['left', 'top', 'right', 'bottom'].map((side) => Math.round(words[0][side] * 10) / 10),
    );
  });
}

test('reads vertical writing from the right, without spaces', () => {
  const columns = lines(['これは縦書きで組まれたかなり長い一つの文章であって、', '次の行へ続きます。'], 300, {
    vertical: true,
  });
  assert.is(
    markdownOf(layOut([{ ...page(turned(columns, 90)), width: 800 }])[0]),
    'これは縦書きで組まれたかなり長い一つの文章であって、次の行へ続きます。',
  );
});

test.run();
