import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { findTables } from '#lib/adapters/layout/tables/index.js';
import { LINE, ORIGIN, shape, sketch, tablesOn, word } from '../../../support/sketch.js';

const cases = [
  [
    'keeps a wrapped cell in its ruled row',
    `
    ─────────────────────────────
    │ Part   │ Use              │
    ─────────────────────────────
    │ Gasket │ Seals the lid    │
    │        │ Against Steam    │
    ─────────────────────────────
    │ Valve  │                  │
    ─────────────────────────────
    `,
    [['Part|Use', 'Gasket|Seals the lid Against Steam', 'Valve|']],
  ],
  [
    'spans cells where a rule is missing',
    `
    ─────────────────────────────
    │ Region │ Sales            │
             ────────────────────
    │        │ Spring  │ Autumn │
    ─────────────────────────────
    │ North  │ 10      │ 12     │
             ────────────────────
    │ coast  │ 7       │ 9      │
    ─────────────────────────────
    `,
    [['Region|Sales|<', '^|Spring|Autumn', 'North coast|10|12', '^|7|9']],
  ],
  [
    'parts the records between two rules',
    `
    ──────────────────────────
    │ Port   │ Ships │ Tons  │
    ──────────────────────────
    │ Leith  │    12 │   340 │
    │ Hull   │     7 │    95 │
    │ Dover  │    31 │ 1,020 │
    ──────────────────────────
    `,
    [['Port|Ships|Tons', 'Leith|12|340', 'Hull|7|95', 'Dover|31|1,020']],
  ],
  [
    'parts rows at a blank line between two rules',
    `
    ──────────────────────────────
    │ Kind  │ Meaning            │
    ──────────────────────────────
    │ Major │ More than ten tons │
    │       │ in a year          │
    │       │                    │
    │ Minor │ Less than ten tons │
    │       │ in a year          │
    ──────────────────────────────
    `,
    [['Kind|Meaning', 'Major|More than ten tons in a year', 'Minor|Less than ten tons in a year']],
  ],
  [
    'leaves out a title and a note that share the frame',
    `
    ──────────────────────────
    │ Table 3: Landings      │
    ──────────────────────────
    │ Port   │ Ships         │
    ──────────────────────────
    │ Leith  │ 12            │
    ──────────────────────────
    │ Source: harbour books  │
    ──────────────────────────
    `,
    [['Port|Ships', 'Leith|12']],
  ],
  [
    'takes in labels that stand outside the grid',
    `
              ─────────────────
    Cost      │ Plan  │ Spent │
              ─────────────────
    Wages     │ 100   │ 90    │
              ─────────────────
    Travel    │ 20    │ 25    │
              ─────────────────
    Rent      │ 40    │ 40    │
              ─────────────────
    `,
    [['Cost|Plan|Spent', 'Wages|100|90', 'Travel|20|25', 'Rent|40|40']],
  ],
  [
    'keeps a form whose cells are still blank',
    `
    ────────────────────────────
    │         │ Before │ After │
    ────────────────────────────
    │ Weight  │        │       │
    ────────────────────────────
    │ Length  │        │       │
    ────────────────────────────
    │ Colour  │        │       │
    ────────────────────────────
    `,
    [['|Before|After', 'Weight||', 'Length||', 'Colour||']],
  ],
  [
    'keeps a single column of ruled rows under a head',
    `
    ────────────────
    │ Skills       │ !
    ────────────────
    │ Mending      │
    ────────────────
    │ Sorting      │
    ────────────────
    │ Weaving      │
    ────────────────
    │ Dyeing       │
    ────────────────
    `,
    [['Skills', 'Mending', 'Sorting', 'Weaving', 'Dyeing']],
  ],
  [
    'gives a head the columns of the short rule under it',
    `
    ─────────────────────────────────────────
                  Wet season       Dry
             ───────────────────  ───────────
    Crop     Jan    Feb    Mar    Jul    Aug
    ─────────────────────────────────────────
    Rice     1.5    2.5    3.5    0.1    0.2
    Millet   0.5    0.6    0.7    1.1    1.2
    ─────────────────────────────────────────
    `,
    [['Crop|Wet season|<|<|Dry|<', '^|Jan|Feb|Mar|Jul|Aug', 'Rice|1.5|2.5|3.5|0.1|0.2', 'Millet|0.5|0.6|0.7|1.1|1.2']],
  ],
  [
    'joins the lines of each head',
    `
    ──────────────────────────────
                Number     Share
    State       of laws    (%)
    ──────────────────────────────
    Goa         14         2.5
    Assam       9          1.5
    ──────────────────────────────
    `,
    [['State|Number of laws|Share (%)', 'Goa|14|2.5', 'Assam|9|1.5']],
  ],
  [
    'finds the heads above the first rule and the totals below the last',
    `
    Item          Qty     Amount
    ─────────────────────────────
    Rope          2        18.00
    ─────────────────────────────
    Tar           1         7.50
    ─────────────────────────────
                  Total    25.50
    `,
    [['Item|Qty|Amount', 'Rope|2|18.00', 'Tar|1|7.50', '|Total|25.50']],
  ],
  [
    'keeps two tables apart that a caption parts',
    `
    ───────────────────────
    Port        Ships
    ───────────────────────
    Leith       12
    Hull        7
    ───────────────────────
    Table 2: Rivers
    ───────────────────────
    River       Miles
    ───────────────────────
    Tay         117
    Dee         87
    ───────────────────────
    `,
    [
      ['Port|Ships', 'Leith|12', 'Hull|7'],
      ['River|Miles', 'Tay|117', 'Dee|87'],
    ],
  ],
  [
    'reads a typed rule as a rule',
    `
    Name       Score
    ------------------
    Ada        91
    Ben        78
    `,
    [['Name|Score', 'Ada|91', 'Ben|78']],
  ],
];

for (const [name, picture, expected] of cases) test(name, () => assert.equal(tablesOn(sketch(picture)), expected));

test('takes the stripes of a shaded table for its rows', () => {
  const stripe = (line, lines) => {
    const top = ORIGIN.y + line * LINE - 1;
    return shape('rectangle', ORIGIN.x - 4, top, ORIGIN.x + 160, top + lines * LINE, 0xeeeeee);
  };
  const picture = `
    Task      Owner
    Paint     North Yard
              Second Crew
    Caulk     South Yard
    Rig       Loft
    Launch    Slip
    `;
  const page = sketch(picture, { shapes: [stripe(0, 1), stripe(3, 1), stripe(5, 1)] });
  assert.equal(tablesOn(page), [
    ['Task|Owner', 'Paint|North Yard Second Crew', 'Caulk|South Yard', 'Rig|Loft', 'Launch|Slip'],
  ]);
});

test('keeps text that overflows a rule in its own cell', () => {
  const page = sketch(`
    ──────────────────────────
    │ Package │ Size         │
    ──────────────────────────
    │         │              │
    ──────────────────────────
    │ make    │ 31           │
    ──────────────────────────
    `);
  const y = ORIGIN.y + LINE;
  page.words.splice(
    2,
    0,
    word('build-essential', ORIGIN.x + 10, y),
    word('kit', ORIGIN.x + 88, y),
    word('2051', ORIGIN.x + 60, y),
  );
  assert.equal(tablesOn(page), [['Package|Size', 'build-essential kit|2051', 'make|31']]);
});

test('reads turned column heads', () => {
  const page = sketch(`
    ────────────────────
    │      │     │     │
    │      │     │     │
    │ Role │     │     │
    ────────────────────
    │ Cook │ yes │ no  │
    ────────────────────
    │ Mate │ no  │ yes │
    ────────────────────
    `);
  const turned = (text, left) =>
    word(text, left, ORIGIN.y + 9, { angle: 270, right: left + 10, bottom: ORIGIN.y + 34 });
  page.words.push(turned('Galley', ORIGIN.x + 45), turned('Bridge', ORIGIN.x + 75));
  assert.equal(tablesOn(page), [['Role|Galley|Bridge', 'Cook|yes|no', 'Mate|no|yes']]);
});

test('leaves a watermark over a table to the page', () => {
  const page = sketch(cases[0][1]);
  page.words.push(word('DRAFT', ORIGIN.x + 40, ORIGIN.y + 10, { angle: 315, size: 60 }));
  assert.equal(tablesOn(page), cases[0][2]);
});

test('takes one ruled row for a table only where it may be carried over from the page before', () => {
  const row = sketch(`
    ──────────────────────────
    │ Dover  │    31 │ 1,020 │
    ──────────────────────────
    `);
  assert.equal(tablesOn(row), []);
  assert.equal(tablesOn({ ...row, height: 10 * ORIGIN.y }), [['Dover|31|1,020']]);
});

test('counts the tiers of heads and says what it saw', () => {
  const [{ block }] = findTables(sketch(cases[1][1])).tables;
  assert.is(block.header_rows, 2);
  assert.match(
    block.evidence.reason,
    '4 rows by 3 columns; rules or shading mark 3 of 3 row and 2 of 2 column boundaries',
  );
});

test.run();
