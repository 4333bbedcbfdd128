import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { findTables } from '#lib/adapters/layout/tables/index.js';
import { FONTS, level, pageOf, shape, sketch, word } from '../../../support/sketch.js';

const LABELS = `
    High     31     28
    Mid      17     20
    Low      5      9
    `;
const bar = (left, top) => shape('rectangle', left, top, left + 12, 300, 0x336699);

/** What is no table, and the reason that is given, if it gets as far as being judged. */
const cases = [
  [
    'columns of prose',
    `
    The harbour was dredged in the     and the pilots were paid by the
    spring and then again in the       tide and not by the ship, which
    autumn, when the storms had all    suited both the town and the men
    `,
  ],
  [
    'a nested list',
    `
    1.   Hull
         a.   Planks
         b.   Ribs
    2.   Mast
    `,
    /4 lines start with a list marker/,
  ],
  [
    'lists side by side',
    `
    • Apples     • Figs      • Limes
    • Pears      • Dates     • Melons
    • Plums      • Kiwis     • Grapes
    `,
    /phrases start with a list marker/,
  ],
  [
    'a table of contents',
    `
    1    Tides             3
    2    Winds             9
    3    Currents         14
    4    Harbours         22
    `,
    /4 of its lines end in a page number/,
  ],
  [
    'an index',
    `
    anchor ....... 31     keel ........ 4
    bilge ........ 2      mast ........ 19
    cleat ........ 17     oar ......... 8
    `,
    /page number/,
  ],
  [
    'a listing',
    `
    int     width;     // across
    float   depth;     // down
    char    name;      // label
    `,
    /fixed-width font/,
    { each: { font: FONTS.fixed } },
  ],
  [
    'equations',
    `
    f(x)    = a + b      (1)
    g(x)    = a - b      (2)
    h(x)    = a / b      (3)
    `,
    /mathematical signs/,
  ],
  [
    'terms with their definitions',
    `
    bow      The part of a ship that goes first.
    keel     The beam along the bottom of a hull.
    mast     The pole that carries all the sails.
    stern    The part of a ship that goes last.
    `,
    /4 of its 4 rows are a term and sentences/,
  ],
  [
    'addresses side by side',
    `
    Ann Lee        Bo Ray         Cy Dee
    Physics        Law            Music
    North Hall     South Hall     West Hall
    `,
    /written one after the other/,
    { columnsAt: [14, 29] },
  ],
  [
    'two lines that happen to line up',
    `
    Signed        Witnessed
    Ann Lee       Bo Ray
    `,
    /only 2 rows line up in 2 columns/,
  ],
  [
    'prose that runs on from one frame into the next',
    `
    ─────────────────────────────────────────────────────────────────
    │ News                           │ Views                        │
    ─────────────────────────────────────────────────────────────────
    │ The harbour was dredged in the │ and the pilots were all paid │
    │ spring and then again in the   │ by the tide and not the ship │
    ─────────────────────────────────────────────────────────────────
    `,
    /a sentence runs on/,
  ],
  ['the labels of a line chart', LABELS, /as in a chart/, { shapes: [shape('curve', 70, 190, 400, 300)] }],
  ['the labels of a bar chart', LABELS, /as in a chart/, { shapes: [bar(75, 195), bar(110, 215), bar(145, 240)] }],
  ['what the file tags as code', LABELS, /tags 100% of its words/, { each: { tag: { role: 'Code', order: 0 } } }],
];

for (const [name, picture, reason, options] of cases) {
  test(`finds no table in ${name}`, () => {
    const { tables, rejected } = findTables(sketch(picture, options));
    assert.equal(tables, []);
    if (reason) assert.match(rejected.map((each) => each.reason).join('\n'), reason);
  });
}

test('keeps a table on a rounded panel', () => {
  const { tables, figures } = findTables(sketch(LABELS, { shapes: [shape('curve', 45, 195, 150, 240, 0xeeeeee)] }));
  assert.equal([tables.length, figures], [1, []]);
});

test('finds no table in the wide spaces of justified prose', () => {
  const line = (top) => ['some', 'very', 'wide', 'gaps', 'show', 'here'].map((text, i) => word(text, 50 + 30 * i, top));
  assert.equal(findTables(pageOf({ words: [200, 212, 224, 236].flatMap(line) })).tables, []);
});

test('knows a chart by its numbered gridlines', () => {
  const heights = [200, 230, 260, 290];
  const page = pageOf({
    rules: heights.map((y) => level(y, 80, 300)),
    words: heights.map((y, i) => word(String(30 - 10 * i), 65, y - 5)),
  });
  assert.equal(findTables(page).figures, [{ left: 80, top: 200, right: 300, bottom: 290 }]);
});

test.run();
