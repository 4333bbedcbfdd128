import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { findTables } from '#lib/adapters/layout/tables/index.js';
import { FONTS, pageOf, sketch, tablesOn, word } from '../../../support/sketch.js';

const cases = [
  [
    'keeps sparse rows apart',
    `
    Batch   Grower    Variety      Trays
    B204    Tarn
                      Red chard       40
                      Snow pea
                      Leek             5
    B311    Fell
                      Kale            18
    `,
    [
      [
        'Batch|Grower|Variety|Trays',
        'B204|Tarn||',
        '||Red chard|40',
        '||Snow pea|',
        '||Leek|5',
        'B311|Fell||',
        '||Kale|18',
      ],
    ],
  ],
  [
    'pairs left-aligned heads with right-aligned numbers',
    `
    Low        Mid        High
            1          5          9
            2          4          6
            3          3          3
    `,
    [['Low|Mid|High', '1|5|9', '2|4|6', '3|3|3']],
  ],
  [
    'joins a wrapped label to the numbers on its last line',
    `
    Asset                     2025     2024
    Cash                       310      290
    Receivables, net of
      allowances                88       71
    Stock                       12       15
    `,
    [['Asset|2025|2024', 'Cash|310|290', 'Receivables, net of allowances|88|71', 'Stock|12|15']],
  ],
  [
    'joins a wrapped last column, but not a heading, to the row above',
    `
    Option    Type      Meaning
    Wait      Number    How long the client waits
                        before it gives up
    Network
    Proxy     Text      Where requests are sent
    Verify    Flag      Checks certificates
    `,
    [
      [
        'Option|Type|Meaning',
        'Wait|Number|How long the client waits before it gives up',
        'Network||',
        'Proxy|Text|Where requests are sent',
        'Verify|Flag|Checks certificates',
      ],
    ],
  ],
  [
    'leaves out dot leaders and keeps currency signs with their amounts',
    `
    Fund                  Budget       Spent
    Roads ..........    $    900    $    850
    Parks . . . . .           75          80
    Total ..........    $    975    $    930
    `,
    [['Fund|Budget|Spent', 'Roads|$ 900|$ 850', 'Parks|75|80', 'Total|$ 975|$ 930']],
  ],
  [
    'shares the columns out among centred heads',
    `
                 Dev           Test
    Model     EM     F1      EM     F1
    Small     61.2   70.4    60.8   69.9
    Large     74.9   83.0    74.1   82.6
    `,
    [['Model|Dev|<|Test|<', '^|EM|F1|EM|F1', 'Small|61.2|70.4|60.8|69.9', 'Large|74.9|83.0|74.1|82.6']],
  ],
  [
    'parts heads that are set as close as words',
    `
    Tube Water Sugar Yeast !
    A    24    0     4
    B    12    12    4
    C    4     12    12
    `,
    [['Tube|Water|Sugar|Yeast', 'A|24|0|4', 'B|12|12|4', 'C|4|12|12']],
  ],
  [
    'gives a list of fields a blank header',
    `
    Vessel:      Wren
    Berth:       D47
    Length:      9.85
    Season:      Winter
    `,
    [['|', 'Vessel:|Wren', 'Berth:|D47', 'Length:|9.85', 'Season:|Winter']],
  ],
  [
    'starts a new table where the heads come again',
    `
    Port      Ships    Tons
    Leith     12       340
    Hull      7        95
    Winter
    Port      Ships    Tons
    Leith     3        80
    Hull      1        10
    `,
    [
      ['Port|Ships|Tons', 'Leith|12|340', 'Hull|7|95'],
      ['Port|Ships|Tons', 'Leith|3|80', 'Hull|1|10'],
    ],
  ],
  [
    'finds a table in one column of a page',
    `
    The harbour was dredged in the      Port      Ships    Tons
    spring and then again in the        Leith     12       340
    autumn, when the storms had         Hull      7        95
    filled the channel with sand.       Dover     31       1,020
    `,
    [['Port|Ships|Tons', 'Leith|12|340', 'Hull|7|95', 'Dover|31|1,020']],
    { columnsAt: [34] },
  ],
  [
    'keeps tables apart that stand side by side',
    `
    Port     Ships       River    Miles
    Leith    12          Tay      117
    Hull     7           Dee      87
    Dover    31          Don      82
    `,
    [
      ['Port|Ships', 'Leith|12', 'Hull|7', 'Dover|31'],
      ['River|Miles', 'Tay|117', 'Dee|87', 'Don|82'],
    ],
    { columnsAt: [19] },
  ],
  [
    'ignores the order and the misread rules of a scan',
    `
    Date     |  Details                            Paid
    01/03    |  Card payment to the corner shop    23.40
    02/03    |  Direct debit to the water board    41.00
    05/03    |  Standing order to the landlord     600.00
    `,
    [
      [
        'Date|Details|Paid',
        '01/03|Card payment to the corner shop|23.40',
        '02/03|Direct debit to the water board|41.00',
        '05/03|Standing order to the landlord|600.00',
      ],
    ],
    { columnsAt: [8, 45], each: { confidence: 90 } },
  ],
  [
    'reads a typewritten table of numbers',
    `
    Age     Men      Women
    0-9     1,200    1,180
    10-19   1,340    1,290
    20-29   1,100    1,150
    `,
    [['Age|Men|Women', '0-9|1,200|1,180', '10-19|1,340|1,290', '20-29|1,100|1,150']],
    { each: { font: FONTS.fixed } },
  ],
];

for (const [name, picture, expected, options] of cases) {
  test(name, () => assert.equal(tablesOn(sketch(picture, options)), expected));
}

/** Draws each cell whole before the next. A cell is its lines; `more` adds to its words. */
function cellByCell(rows, more = () => ({})) {
  let top = 200;
  const words = rows.flatMap((row, y) => {
    const drawn = row.flatMap((lines, x) => lines.map((text, i) => word(text, 50 + 100 * x, top + 12 * i, more(x, y))));
    top += 12 * Math.max(...row.map((lines) => lines.length));
    return drawn;
  });
  return pageOf({ words });
}

const STATEMENT = [
  [['Date'], ['Details'], ['Paid']],
  [['2-Mar'], ['GROCER', 'BRISTOL'], ['23.40']],
  [['5-Mar'], ['RENT'], ['600.00']],
  [['9-Mar'], ['SAVINGS', 'MONTHLY'], ['50.00']],
];
const STATEMENT_ROWS = [
  'Date|Details|Paid',
  '2-Mar|GROCER BRISTOL|23.40',
  '5-Mar|RENT|600.00',
  '9-Mar|SAVINGS MONTHLY|50.00',
];

test('follows the drawing order where the words do not show a wrap', () => {
  assert.equal(tablesOn(cellByCell(STATEMENT)), [STATEMENT_ROWS]);
});

test('follows the tags where nothing else shows the rows', () => {
  const table = { role: 'Table', order: 0 };
  const rowTags = [1, 2].map((order) => ({ role: 'TR', order, parent: table }));
  const cellTags = rowTags.map((parent) => [0, 1].map(() => ({ role: 'TD', order: parent.order, parent })));
  const rows = [
    [
      ['Ann', 'Lee'],
      ['Cook', 'Galley'],
    ],
    [
      ['Bo', 'Ray'],
      ['Mate', 'Deck'],
    ],
  ];
  const page = cellByCell(rows, (x, y) => ({ tag: { role: 'P', order: 9, parent: cellTags[y][x] } }));
  assert.equal(tablesOn(page), [['Ann Lee|Cook Galley', 'Bo Ray|Mate Deck']]);
  assert.match(findTables(page).tables[0].block.evidence.reason, 'tagged as a table');
});

test('takes the repeated heads, which are not tagged, into a tagged table', () => {
  const table = { role: 'Table', order: 0 };
  const rowTags = STATEMENT.map((_, order) => ({ role: 'TR', order, parent: table }));
  const cellTags = rowTags.map((parent) => [0, 1, 2].map(() => ({ role: 'TD', order: parent.order, parent })));
  const page = cellByCell(STATEMENT, (x, y) => (y === 0 ? { artifact: true } : { tag: cellTags[y][x] }));
  assert.equal(tablesOn(page), [STATEMENT_ROWS]);
});

test('reads a tagged table in two pieces where it runs on into the next column', () => {
  const table = { role: 'Table', order: 0 };
  const words = ['Ann', 'Bo', 'Cy', 'Di'].flatMap((name, order) => {
    const parent = { role: 'TR', order, parent: table };
    const [left, top] = [order < 2 ? 50 : 350, 200 + 14 * (order % 2)];
    return [name, 'Cook'].map((text, x) => word(text, left + 80 * x, top, { tag: { role: 'TD', order, parent } }));
  });
  assert.equal(tablesOn(pageOf({ words })), [
    ['Ann|Cook', 'Bo|Cook'],
    ['Cy|Cook', 'Di|Cook'],
  ]);
});

test('parts a number from the text that abuts it in a printed sheet', () => {
  const row = (top, name, age, town) => [
    word(name, 50, top),
    word(age, 140, top),
    word(town, 152, top),
    word('Bay', 184, top, { spaceBefore: true }),
  ];
  const heads = [word('Name', 50, 200), word('Age', 100, 200), word('Town', 152, 200)];
  const words = [
    heads,
    row(212, 'Ann', '23', 'Herne'),
    row(224, 'Bo', '35', 'Colwyn'),
    row(236, 'Cy', '41', 'Sandy'),
  ].flat();
  assert.equal(tablesOn(pageOf({ words })), [
    ['Name|Age|Town', 'Ann|23|Herne Bay', 'Bo|35|Colwyn Bay', 'Cy|41|Sandy Bay'],
  ]);
});

test('leaves the running head out of a table at the top of a page', () => {
  const { words } = cellByCell(STATEMENT);
  const raised = words.map((each) => ({ ...each, top: each.top - 120, bottom: each.bottom - 120 }));
  assert.equal(tablesOn(pageOf({ words: [word('Accounts', 50, 52), word('17', 250, 52), ...raised] })), [
    STATEMENT_ROWS,
  ]);
});

test('puts the rightmost column first in a right-to-left table', () => {
  const rows = [
    ['ריחמ', 'רצומ'],
    ['12', 'םחל'],
    ['7', 'בלח'],
    ['30', 'שבד'],
  ];
  const page = cellByCell(
    rows.map((row) => row.map((text) => [text])),
    (_, y) => (y === 0 ? { font: FONTS.bold } : {}),
  );
  assert.equal(tablesOn(page), [['מוצר|מחיר', 'לחם|12', 'חלב|7', 'דבש|30']]);
});

test.run();
