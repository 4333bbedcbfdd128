import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { renderEach } from '#lib/document/markdown/render.js';
import { heading, paragraph } from '#lib/document/tree.js';
import { OutOfTime } from '#lib/engine/read-ahead.js';
import { Reading } from '#lib/engine/reading.js';
import { toEntry } from '#lib/engine/run.js';
import { tablesView } from '#lib/engine/views.js';
import { decodeCursor, encodeCursor } from '#lib/engine/windows/cursor.js';
import { jsonWindow } from '#lib/engine/windows/json.js';
import { markdownWindow } from '#lib/engine/windows/markdown.js';
import { failure } from '../support/convert.js';
import { seeded } from '../support/random.js';

/** A document whose pages are lists of runs of blocks. It runs out of time wherever `stalls` says so. */
function readingOf(pages, { parts = [...pages.keys()], stalls = () => false } = {}) {
  const toRun = (blocks, part, run) => {
    const placed = blocks.map((block, i) => ({
      ...block,
      id: `b${part + 1}.${run}-${i + 1}`,
      provenance: { page_no: part + 1, ...block.provenance },
    }));
    const markdown = renderEach(placed);
    const entries = placed.map((block, i) => toEntry(block, markdown[i]));
    return { part, run, last: run === pages[part].length - 1, entries, diagnostics: [], uncertainties: [], ocr: [] };
  };
  const document = {
    info: { unit: 'page', parts: pages.map((_, i) => ({ provenance: { page_no: i + 1 } })) },
    target: { snapshot: { size: 1 }, options: {} },
    diagnostics: [],
    async *runs(wanted, _demand, firstRun) {
      for (const part of wanted) {
        for (let run = part === wanted[0] ? firstRun : 0; run < pages[part].length; run++) {
          if (stalls()) throw new OutOfTime();
          yield toRun(pages[part][run], part, run);
        }
      }
    },
  };
  return new Reading(document, { parts, notices: [] });
}

const whole = (pages, options) => readingOf(pages, options).markdown({ markPages: true });
const flowing = (block, flow) => ({ ...block, flow });
const table = (rows, more) => ({ type: 'table', rows, header_rows: 1, evidence: { reason: 'ruled' }, ...more });
const code = (content, more) => ({ type: 'code_block', content, ...more });
const note = (label) => ({ type: 'footnote', label, blocks: [paragraph('note')] });
const [OPEN, RESUMES] = [{ open: true }, { resumes: true }];

test('a sentence is joined across a page, with its note and the marker after it', async () => {
  const pages = [
    [[flowing(paragraph('the configu-'), OPEN), note('1')]],
    [[flowing(paragraph('ration file.'), RESUMES), paragraph('Next.')]],
  ];
  assert.is(
    await whole(pages),
    '<!-- page 1 -->\n\nthe configuration file.\n\n[^1]: note\n\n<!-- page 2 -->\n\nNext.\n',
  );
});

test('pages that are not neighbours are not joined', async () => {
  const pages = [[[flowing(paragraph('a'), OPEN)]], [[]], [[flowing(paragraph('b'), RESUMES)]]];
  assert.is(await whole(pages, { parts: [0, 2] }), '<!-- page 1 -->\n\na\n\n<!-- page 3 -->\n\nb\n');
});

test('a list item goes on in the next page', async () => {
  const list = { type: 'list', ordered: false, start: 1, items: [{ blocks: [paragraph('one')] }] };
  assert.match(await whole([[[flowing(list, OPEN)]], [[flowing(paragraph('more'), RESUMES)]]]), '- one more\n');
});

const first = flowing(
  table([
    ['k', 'v'],
    ['a', '1'],
  ]),
  OPEN,
);
const continuations = [
  [
    'a repeated header is dropped',
    [
      ['k', 'v'],
      ['b', '2'],
    ],
    '| a | 1 |\n| b | 2 |\n\n<!-- page 2 -->\n',
  ],
  [
    'a first row that is data stays data',
    [
      ['b', '2'],
      ['c', '3'],
    ],
    '| a | 1 |\n| b | 2 |\n| c | 3 |\n\n<!-- page 2 -->\n',
  ],
  ['other columns make another table', [['x'], ['y']], '| a | 1 |\n\n<!-- page 2 -->\n\n| x |\n| --- |\n| y |\n'],
];
for (const [name, rows, ending] of continuations) {
  test(`across pages, ${name}`, async () =>
    assert.ok((await whole([[[first]], [[flowing(table(rows), RESUMES)]]])).endsWith(ending)));
}

test('runs of code share one fence', async () => {
  assert.match(await whole([[[code('a')], [code('b', { continued: true })], []]]), '```\na\nb\n```\n');
});

function randomPages(random) {
  const words = () => random.list(1, 12, () => random.pick(['tide', 'gate', '😀😀', '中文', 'sea-'])).join(' ');
  const rows = () => [['k', 'v'], ...random.list(1, 6, () => [words(), String(random.int(0, 999))])];
  const block = () =>
    random.pick([
      () => paragraph(words()),
      () => paragraph(words()),
      () => table(rows()),
      () => code(words()),
      () => heading(2, words(), ''),
    ])();
  const page = (i) => {
    const blocks = random
      .list(0, 3, block)
      .map((made, at, all) =>
        flowing(made, { resumes: at === 0 && random.chance(0.8), open: at === all.length - 1 && random.chance(0.8) }),
      );
    if (random.chance(0.3)) blocks.push(note(`n${i}`));
    if (random.chance(0.7)) return [blocks];
    const long = random.pick([
      (continued) => table(rows(), { continued }),
      (continued) => code(words(), { continued }),
    ]);
    return [[...blocks, long(false)], [long(true)], [long(true)], []];
  };
  return [[[paragraph('Start')]], ...random.list(1, 7, page)];
}

/** Each window is made from a fresh reading and a cursor alone, as another process would. */
async function allWindows(makeWindow) {
  const windows = [];
  for (let after; ;) {
    const window = await makeWindow(after);
    windows.push(window);
    if (!window.next) return windows;
    after = decodeCursor(encodeCursor(window.next, 'binding'), 'binding');
  }
}

test('Markdown windows of any sizes join to the whole, even when time runs out', async () => {
  for (let seed = 0; seed < 300; seed++) {
    const random = seeded(seed);
    const pages = randomPages(random);
    const stalls = () => seed % 3 === 0 && random.chance(0.15);
    const windows = await allWindows(async (after) => {
      const maxChars = random.pick([2, 7, 30, 100, 400]);
      const window = await markdownWindow(readingOf(pages, { stalls }), { maxChars, after });
      assert.ok(window.body.length <= maxChars && window.body.isWellFormed(), `seed ${seed}`);
      assert.ok(window.body || window.outOfTime || seed % 3 === 0, `seed ${seed} has an empty window`);
      return window;
    });
    const expected = await whole(pages);
    assert.is(windows.map(({ body }) => body).join(''), expected, `seed ${seed}`);
    assert.is(windows.at(-1).totalChars, expected.length);
  }
});

test('a window ends at a block where it can, and else at a line', async () => {
  const pages = [[[paragraph('a'.repeat(30)), table([['k'], ...Array(20).fill(['value'])])]]];
  const body = async (maxChars) => (await markdownWindow(readingOf(pages), { maxChars })).body;
  assert.ok((await body(70)).endsWith('aaa\n'));
  assert.ok((await body(150)).endsWith('| value |\n'));
});

test('table windows hold every row once, each under its header', async () => {
  for (let seed = 0; seed < 100; seed++) {
    const pages = randomPages(seeded(seed));
    const windowOf = (maxChars, after) =>
      jsonWindow((options) => readingOf(pages).pieces(options), tablesView(), { maxChars, after });
    const windows = await allWindows((after) => windowOf(260, after));
    assert.ok(windows.every(({ body }) => body.length <= 260));
    const tables = windows.flatMap(({ body }) => JSON.parse(body));
    assert.ok(tables.every(({ header }) => header.join() === 'k,v'));
    assert.equal(
      tables.flatMap(({ rows }) => rows),
      (await windowOf(1e6)).value.flatMap(({ rows }) => rows),
      `seed ${seed}`,
    );
  }
});

test('a paragraph, list or listing larger than a JSON window is cut, and loses nothing', async () => {
  const items = Array.from({ length: 30 }, (_, i) => ({ blocks: [paragraph(`item${i}`)] }));
  const pages = [
    [[paragraph('😀x'.repeat(300)), { type: 'list', ordered: true, start: 1, items }, code('y'.repeat(700))]],
  ];
  const windows = await allWindows((after) =>
    jsonWindow((options) => readingOf(pages).pieces(options), { build: (blocks) => blocks }, { maxChars: 300, after }),
  );
  const blocks = windows.flatMap(({ value }) => value);
  assert.is(blocks.flatMap(({ inlines = [] }) => inlines.map(({ text }) => text)).join(''), '😀x'.repeat(300));
  assert.is(blocks.map(({ content }) => content).join(''), 'y'.repeat(700));
  assert.equal(
    blocks.flatMap(({ start, items: some = [] }) => some.map((_, i) => start + i)),
    items.map((_, i) => i + 1),
  );
});

test('bulky cells, items and quotes are cut inside, and lose nothing', async () => {
  const long = (letter) => paragraph(letter.repeat(30_000));
  const list = {
    type: 'list',
    ordered: false,
    start: 1,
    items: [{ blocks: [{ type: 'quote', blocks: [long('X')] }] }],
  };
  const pages = [
    [
      [
        list,
        table([
          ['k', 'v'],
          ['Y'.repeat(30_000), { blocks: [long('Z')] }],
        ]),
        table([['W'.repeat(30_000)], ['a']]),
      ],
    ],
  ];
  const windows = await allWindows((after) =>
    jsonWindow(
      (options) => readingOf(pages).pieces(options),
      { build: (blocks) => blocks },
      { maxChars: 20_000, after },
    ),
  );
  const all = windows.map(({ body }) => body).join('');
  assert.equal(
    [...'WXYZ'].map((letter) => all.split(letter).length - 1),
    Array(4).fill(30_000),
  );
});

test('a row with too many cells for an ordinary window is named, and the rest goes on', async () => {
  const row = (cell) => Array(300).fill(cell);
  const pages = [[[table([row('k'), row('x'.repeat(100)), row('after')])]]];
  const windows = await allWindows((after) =>
    jsonWindow((options) => readingOf(pages).pieces(options), tablesView(), { maxChars: 20_000, after }),
  );
  assert.match(windows[0].skipped.hint, /max_chars 3\d{4}/);
  assert.equal(windows[1].value[0].rows, [row('after')]);
});

test('a small file that gives endless Markdown is refused', async () => {
  const reading = readingOf([[[]]]);
  const run = { part: 0, run: 0, entries: [{ markdown: 'x'.repeat(1e6) }] };
  reading.document.runs = function* () {
    for (;;) yield run;
  };
  const drain = async () => {
    for await (const pieces of reading.pieces()) assert.ok(pieces.length <= 1);
  };
  assert.match((await failure(drain())).message, 'outputChars limit');
});

test('a cursor is refused under another binding, or if its piece is gone', async () => {
  const place = { anchor: { part: 0, run: 0 }, id: 'b9-9', offset: 1, before: 1 };
  assert.throws(() => decodeCursor(encodeCursor(place, 'a'), 'b'), /^cursor: |does not belong/);
  assert.is(
    (await failure(markdownWindow(readingOf([[[paragraph('a')]]]), { maxChars: 9, after: place }))).code,
    'stale_cursor',
  );
});

test.run();
