import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  image,
  layOut,
  line,
  lines,
  markdownOf,
  page,
  PROSE,
  prose,
  read,
  shape,
  turned,
  wrapped,
} from '../../support/typeset.js';

const OTHER = PROSE.replace('The gauges', 'All meters');
const left = (y, text = PROSE) => wrapped(text, y, { measure: 42 });
const right = (y, text = OTHER) => wrapped(text, y, { measure: 42, x: 310 });
const rowByRow = (...columns) => columns.flat().sort((a, b) => a.top - b.top || a.left - b.left);
const joined = (...blocks) => blocks.join('\n\n');
const card = (title, x, y) => [
  shape('rectangle', x - 8, y - 16, x + 220, y + 104),
  line(title, y, { x, size: 14 }),
  wrapped(PROSE, y + 20, { x, measure: 42 }),
];
const bars = [0, 1, 2, 3].map((i) => shape('rectangle', 120 + i * 60, 260 - i * 20, 150 + i * 60, 300));
const visual = (text) => [...text].reverse().join('');
const hebrew = (word, x) => lines(Array(3).fill(visual(`${word} `.repeat(8).trim())), 100, { x });

const cases = [
  ['reads the left column first', [left(100), right(100)], joined(PROSE, OTHER)],
  ['reads columns that were drawn right first', [right(100), left(100)], joined(PROSE, OTHER)],
  ['reads columns that were drawn row by row', rowByRow(left(100), right(100)), joined(PROSE, OTHER)],
  [
    'does not cut across columns whose paragraph gaps line up',
    [left(100), left(200), right(100), right(200)],
    joined(PROSE, PROSE, OTHER, OTHER),
  ],
  [
    'reads text of full width between the columns above and below it',
    [left(100), right(100), prose(210), left(280), right(280)],
    joined(PROSE, OTHER, PROSE, PROSE, OTHER),
  ],
  [
    'joins a sentence that goes on in the next column',
    [left(100, PROSE.slice(0, PROSE.indexOf(' with'))), right(100, PROSE.slice(PROSE.indexOf('with')))],
    PROSE,
  ],
  [
    'keeps a label with its value',
    [line('Received from', 100), line('the survey team', 100, { x: 300 }), prose(130)],
    joined('Received from the survey team', PROSE),
  ],
  ['keeps a term with its description', [line('Gauge', 100), prose(100, { x: 130, measure: 70 })], `Gauge ${PROSE}`],
  [
    'reads each panel under its own title',
    [line('Before', 100, { size: 14 }), line('After', 100, { size: 14, x: 310 }), left(125), right(125)],
    joined('# Before', PROSE, '# After', OTHER),
  ],
  [
    'reads cards in the order of their rows',
    [card('One', 72, 100), card('Two', 320, 100), card('Three', 72, 230), card('Four', 320, 230)],
    joined(...['One', 'Two', 'Three', 'Four'].flatMap((title) => [`# ${title}`, PROSE])),
  ],
  [
    'gathers the labels of a chart, row by row',
    [
      prose(100),
      bars,
      ['Mon', 'Tue', 'Wed', 'Thu'].map((day, i) => line(day, 312, { x: 125 + i * 60, size: 8 })),
      line('9', 205, { x: 105, size: 8 }),
    ],
    joined(PROSE, '9  \nMon Tue Wed Thu'),
  ],
  [
    'places a picture between its paragraphs',
    [prose(100), prose(400), image('a.png', 72, 170, 400, 370)],
    joined(PROSE, '![](moonbitmark-asset://a.png)', PROSE),
  ],
  [
    'leaves out icons and backgrounds',
    [prose(200), image('icon.png', 72, 300, 88, 316), image('back.png', 0, 0, 600, 800)],
    PROSE,
  ],
  [
    'leaves out the shadow under a picture',
    [image('shadow.png', 70, 198, 306, 406), image('a.png', 72, 200, 300, 400)],
    '![](moonbitmark-asset://a.png)',
  ],
  [
    'keeps a turned label',
    [prose(100), turned(line('Metres above datum', 200, { x: 400 }), 270)],
    joined(PROSE, 'Metres above datum'),
  ],
];

for (const [name, content, expected] of cases) test(name, () => assert.is(read(content), expected));

test('reads the right column of a Hebrew page first', () => {
  const markdown = markdownOf(layOut([page(hebrew('שמאל', 72), hebrew('ימין', 310))])[0]);
  assert.equal([...new Set(markdown.split(/\s+/))], ['ימין', 'שמאל']);
});

test.run();
