import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { open } from '#lib/adapters/xlsx/index.js';
import { Scanner } from '#lib/adapters/xlsx/scanner.js';
import { convert, failure, markdownOf } from '../../support/convert.js';
import { seeded } from '../../support/random.js';
import { makeXlsx, outlineOf, relationships, rowsXml, worksheet } from '../../support/workbook.js';

const linesOf = async (file, options) => outlineOf(await markdownOf('a.xlsx', file, options)).slice(1);
const codesOf = async (file) => (await convert('a.xlsx', file)).diagnostics.map(({ code }) => code);
const oneCell = (cell, options) => makeXlsx({ S: worksheet(`<row>${cell}</row>`) }, options);
const TABLE = rowsXml([
  ['a', 'b'],
  ['x', 1],
]);
const TABLE_LINES = ['| a | b |', '| x | 1 |'];
const SHARED = '<c t="s"><v>1</v></c>';
const second = (item) => ({ strings: ['<t/>', item] });

const cells = [
  ['formats a number', '<c s="2"><v>0.184</v></c>', '18.4%', { formats: ['0.0%'] }],
  [
    'counts days from 1904',
    '<c s="2"><v>1</v></c>',
    '1904-01-02',
    { formats: [14], settings: '<workbookPr date1904="true"/>' },
  ],
  ['formats an ISO date', '<c s="2" t="d"><v>2024-03-15T00:00:00</v></c>', '15-Mar-24', { formats: [15] }],
  ['keeps an ISO date with no format', '<c t="d"><v>2024-03-15T00:00:00.000Z</v></c>', '2024-03-15'],
  ['shows a boolean', '<c t="b"><v>1</v></c>', 'TRUE'],
  ['shows an error', '<c t="e"><f>NA()</f><v>#N/A</v></c>', '#N/A'],
  ["shows a formula's stored text", '<c t="str"><f>A2&amp;"b"</f><v>a &amp; b</v></c>', 'a & b'],
  ['shows a formula that has no result', '<c><f>SUM(B1:B2)</f><v/></c>', '=SUM(B1:B2)'],
  ["distrusts a generator's zero", '<c><f>1+1</f><v>0</v></c>', '=1+1', { settings: '<calcPr fullCalcOnLoad="1"/>' }],
  ['follows a link formula', '<c><f>HYPERLINK("https://example.com/","Go")</f></c>', '[Go](https://example.com/)'],
  [
    'joins runs and drops phonetic guides',
    SHARED,
    '東京',
    second('<r><t>東</t></r><r><t>京</t></r><rPh><t>とう</t></rPh>'),
  ],
  [
    'keeps marks that change the meaning',
    SHARED,
    'H<sub>2</sub>O ~~old~~',
    second(
      '<r><t>H</t></r><r><rPr><vertAlign val="subscript"/></rPr><t>2</t></r><r><rPr><b/><strike val="0"/></rPr><t>O </t></r><r><rPr><strike/></rPr><t>old</t></r>',
    ),
  ],
  [
    'decodes references, escapes and CDATA',
    SHARED,
    'é😀 A 1 > 0',
    second('<t>&#233;&#x1F600; _x0041_ <![CDATA[1 > 0]]></t>'),
  ],
  ['passes over XML comments', "<!-- <c><v>1</v></c> --><c t = 'n' ><v> 2 </v></c>", '2'],
];

for (const [name, cell, expected, options] of cells) {
  test(name, async () => assert.equal(await linesOf(oneCell(cell, options)), [expected]));
}

const layouts = [
  ['reads prefixed elements', worksheet(TABLE).replace(/<(\/?)(?=\w)/g, '<$1x:')],
  ['reads cells with no addresses', worksheet(TABLE.replace(/ r="\w+"/g, ''))],
  ['reads UTF-16', Buffer.from(`\ufeff${worksheet(TABLE)}`, 'utf16le')],
  ['orders cells', worksheet(TABLE.replace(/(<c r="A2".*?<\/c>)(<c.*?<\/c>)/, '$2$1'))],
  ['ignores a false dimension', worksheet(TABLE, '', '<dimension ref="A1"/>')],
];

for (const [name, sheet] of layouts) {
  test(name, async () => assert.equal(await linesOf(makeXlsx({ S: sheet })), TABLE_LINES));
}

const reports = [
  ['hidden rows', '<c><v>1</v></c></row><row hidden="1"><c><v>2</v></c>', 'hidden_cells'],
  ['formulas with no result', '<c><f>1+1</f></c>', 'uncalculated_formulas'],
  ['a missing shared string', SHARED, 'missing_strings'],
];

for (const [name, cell, code] of reports) {
  test(`reports ${name}`, async () => assert.equal(await codesOf(oneCell(cell)), [code]));
}

test('names a sheet that is cut short and converts the rest', async () => {
  const file = makeXlsx({ Cut: worksheet(TABLE).slice(0, -30), Whole: worksheet(TABLE) });
  assert.equal([await linesOf(file), await codesOf(file)], [TABLE_LINES, ['bad_xml']]);
});

test('counts or estimates the rows of sheets that declare no range', async () => {
  const bytes = makeXlsx({ Short: worksheet(TABLE), Long: worksheet('<row><c><v>1</v></c></row>'.repeat(50_000)) });
  const outline = await (await open({ bytes, name: 'a.xlsx' }, { options: {} })).outline();
  assert.equal(
    outline.map(({ size }) => size.replace(',', '')),
    ['2 rows', 'about 50000 rows'],
  );
});

test('refuses a workbook with no sheets', async () => {
  assert.match((await failure(markdownOf('a.xlsx', makeXlsx({})))).message, 'no sheets');
});

test('streams a sheet too large to hold, with the merges at its end', async () => {
  const padding = `<row>${' '.repeat(1_000_000)}</row>`.repeat(34);
  const file = makeXlsx({
    S: worksheet(`${TABLE}${padding}<row r="3"><c><v>2</v></c></row>`, '<mergeCell ref="B2:B3"/>'),
  });
  assert.equal(await linesOf(file), [...TABLE_LINES, '| 2 | 1 |']);
});

const withParts = (tail, links, members, options) =>
  makeXlsx(
    { S: worksheet(TABLE, tail) },
    { ...options, members: { 'xl/_rels/sheet1.xml.rels': relationships(links), ...members } },
  );

test('links a range of cells, and leaves a link within the workbook as text', async () => {
  const tail = '<hyperlink ref="A2:B2" r:id="h" location="top"/><hyperlink ref="A1" location="S!A2"/>';
  const lines = await linesOf(withParts(tail, { h: ['hyperlink', 'https://example.com/'] }));
  assert.equal(lines, ['| a | b |', '| [x](https://example.com/#top) | [1](https://example.com/#top) |']);
});

test('gives a thread in place of its note, and names the cell of a note on nothing', async () => {
  const note = (ref, text) => `<comment ref="${ref}" authorId="0"><text><r><t>${text}</t></r></text></comment>`;
  const members = {
    'xl/notes.xml': `<comments><authors><author>Clerk</author></authors><commentList>${note('A2', 'stand-in')}${note('D9', 'Clerk:\nFill in')}</commentList></comments>`,
    'xl/threads.xml': `<ThreadedComments><threadedComment ref="A2" personId="p"><text>Why?</text></threadedComment>
      <threadedComment ref="A2" parentId="1"><text>Hail.</text></threadedComment></ThreadedComments>`,
    'xl/people.xml': '<personList><person id="p" displayName="Auditor"/></personList>',
  };
  const links = { n: ['comments', 'notes.xml'], t: ['threadedComment', 'threads.xml'] };
  assert.equal((await linesOf(withParts('', links, members, { links: { p: ['person', 'people.xml'] } }))).slice(1), [
    '| x[^s1-A2] | 1 |',
    '',
    '[^s1-A2]: **Comment by Auditor:** Why?',
    '    **Reply:** Hail.',
    '> **Comment by Clerk:** (D9) Fill in',
  ]);
});

const anchored = (shape) =>
  `<wsDr xmlns:r="r"><oneCellAnchor><from><col>0</col><row>5</row></from>${shape}</oneCellAnchor></wsDr>`;
const DRAWING = { d: ['drawing', 'drawing.xml'] };

test('reads grouped text boxes, but not hidden ones', async () => {
  const box = (text, hidden) =>
    `<sp><nvSpPr><cNvPr hidden="${hidden}"/></nvSpPr><txBody><p><r><t>${text}</t></r></p></txBody></sp>`;
  const file = withParts('', DRAWING, {
    'xl/drawing.xml': anchored(`<grpSp>${box('Seen', 0)}${box('Unseen', 1)}</grpSp>`),
  });
  assert.equal(await linesOf(file), [...TABLE_LINES, '', 'Seen']);
});

function withChart(length) {
  const points = Array.from({ length }, (_, i) => `<pt idx="${i}"><v>${i + 70}</v></pt>`).join('');
  return withParts('', DRAWING, {
    'xl/drawing.xml': anchored(
      '<graphicFrame><graphic><graphicData><chart r:id="c"/></graphicData></graphic></graphicFrame>',
    ),
    'xl/_rels/drawing.xml.rels': relationships({ c: ['chart', 'chart.xml'] }),
    'xl/chart.xml': `<chartSpace><chart><plotArea><barChart><ser><val><numRef><numCache>${points}</numCache></numRef></val></ser></barChart></plotArea></chart></chartSpace>`,
  });
}

test("keeps a short chart's data and only names a long one", async () => {
  assert.is((await linesOf(withChart(2))).at(-1), '| 71 |');
  assert.equal([(await linesOf(withChart(99))).at(-1), await codesOf(withChart(99))], ['Chart (bar)', ['chart_data']]);
});

test('keeps the cells beside a damaged drawing', async () => {
  const file = withParts('', DRAWING, { 'xl/drawing.xml': '<wsDr>' });
  assert.equal([await linesOf(file), await codesOf(file)], [TABLE_LINES, ['bad_xml']]);
});

test('keeps the cells beside damaged comments', async () => {
  const file = withParts('', { n: ['comments', 'notes.xml'] }, { 'xl/notes.xml': '<comments>' });
  assert.equal([await linesOf(file), await codesOf(file)], [TABLE_LINES, ['bad_xml']]);
});

test('reads any number from bytes as JavaScript does from text', () => {
  const { list, int, pick } = seeded(1);
  const digits = (most) => list(1, most, () => int(0, 9)).join('');
  for (let i = 0; i < 3000; i++) {
    const text = `${pick(['', '-'])}${digits(10)}${pick(['', `.${digits(12)}`])}${pick(['', '', 'E-3'])}`;
    const scanner = new Scanner(Buffer.from(`<v>${text}</v>`));
    assert.ok(scanner.next() && scanner.content() && scanner.number() === Number(text), text);
  }
});

test.run();
