import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { line, lines, PROSE, prose, read, shape } from '../../support/typeset.js';

const item = (marker, text, y, x = 72) => [line(marker, y, { x }), line(text, y, { x: x + 22 })];
const dots = (title, number) => `${title} ${'. '.repeat(20)}${number}`;
const entry = (title, number, y) => [line(title, y), line(number, y, { x: 500 - number.length * 5 })];

const cases = [
  [
    'nests letters under a number at the same indent',
    lines(['1. Open the box', 'a) Gently', 'b) Slowly', '2. Read the gauge'], 100),
    '1. Open the box\n   - a) Gently\n   - b) Slowly\n2. Read the gauge',
  ],
  ['takes bullets that their font does not name', lines(['\ufffd Rivers', '\ufffd Lakes'], 100), '- Rivers\n- Lakes'],
  ['takes bullets that OCR misread', lines(['« Rivers', 'e Lakes'], 100, { confidence: 80 }), '- Rivers\n- Lakes'],
  [
    'nests by indent',
    [item('•', 'Rivers', 100), item('◦', 'Thames', 112, 94), item('•', 'Lakes', 124)],
    '- Rivers\n  - Thames\n- Lakes',
  ],
  [
    'keeps the number that a list starts with',
    lines(['4. Open the box', '5. Read the gauge'], 100),
    '4. Open the box\n5. Read the gauge',
  ],
  [
    'keeps letters as labels',
    lines(['a) Open the box', 'b) Read the gauge'], 100),
    '- a) Open the box\n- b) Read the gauge',
  ],
  [
    'counts Roman numerals',
    lines(['iv. Open the box', 'v. Read the gauge'], 100),
    '- iv. Open the box\n- v. Read the gauge',
  ],
  ['takes dashes that come together', lines(['– Rivers', '– Lakes'], 100), '- Rivers\n- Lakes'],
  ['keeps the state of a check box', lines(['☑ Read', '☐ Sent'], 100), '- [x] Read\n- [ ] Sent'],
  [
    'keeps an item that wraps in one piece',
    [line('•', 100), prose(100, { x: 94 }), item('•', 'Lakes', 148)],
    `- ${PROSE}\n- Lakes`,
  ],
  [
    'keeps a further paragraph in its item',
    [item('1.', 'Open the box.', 100), line('Keep the lid.', 120, { x: 94 }), line('That is all.', 140)],
    '1. Open the box.\n\n   Keep the lid.\n\nThat is all.',
  ],
  [
    'takes drawn discs for bullets',
    [lines(['Rivers', 'Lakes'], 100, { x: 90 }), shape('curve', 78, 95, 82, 99), shape('curve', 78, 107, 82, 111)],
    '- Rivers\n- Lakes',
  ],
  ['leaves an initial', line('J. Smith read the gauge.', 100), 'J. Smith read the gauge.'],
  ['leaves a lone dash', line('– So it was, she said.', 100), '– So it was, she said.'],
  [
    'leaves a number that a sentence wraps to',
    lines([`${PROSE.slice(0, 86)} on day`, '12. They were high.'], 100),
    `${PROSE.slice(0, 86)} on day 12. They were high.`,
  ],
  [
    'parts numbered references',
    lines(['[1] Rivers of the north', '[2] Lakes of the south'], 100),
    '[1] Rivers of the north\n\n[2] Lakes of the south',
  ],
  [
    'lists a table of contents with short leaders',
    [line(dots('1 Rivers', 3), 300, { font: 'bold' }), line(dots('1.1 Thames', 4), 312, { x: 87 })],
    '- 1 Rivers … 3\n  - 1.1 Thames … 4',
  ],
  [
    'keeps page numbers with their titles',
    [
      ['Preface', 'v'],
      ['Rivers', '1'],
      ['Lakes', '9'],
      ['Seas', '14'],
    ].map(([title, number], i) => entry(title, number, 300 + 16 * i)),
    '- Preface v\n- Rivers 1\n- Lakes 9\n- Seas 14',
  ],
];

for (const [name, content, expected] of cases) test(name, () => assert.is(read(content), expected));

test.run();
