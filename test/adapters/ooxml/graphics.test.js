import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { convert } from '../../support/convert.js';
import { a, makeDocx, w } from '../../support/ooxml.js';

const read = (reference, xml) =>
  convert(
    'a.docx',
    makeDocx(w.p(w.r(`<w:drawing>${reference}</w:drawing>`)), {
      links: { data: ['data', 'data.xml'] },
      files: { 'word/data.xml': xml },
    }),
  );

const points = (values) =>
  values.map((value, i) => (value === null ? '' : `<c:pt idx="${i}"><c:v>${value}</c:v></c:pt>`)).join('');
const strings = (name, ...values) =>
  `<c:${name}><c:strRef><c:f>A1</c:f><c:strCache>${points(values)}</c:strCache></c:strRef></c:${name}>`;
const numbers = (name, values, format = 'General') =>
  `<c:${name}><c:numRef><c:numCache><c:formatCode>${format}</c:formatCode>${points(values)}</c:numCache></c:numRef></c:${name}>`;
const series = (...content) => `<c:ser>${content.join('')}</c:ser>`;
const title = (text) => `<c:title><c:tx><c:rich>${a.p(text)}</c:rich></c:tx></c:title>`;
const chart = (kind, content, { head = '', axes = '', space = '' } = {}) =>
  `<c:chartSpace>${space}<c:chart>${head}<c:plotArea><c:${kind}Chart>${content}</c:${kind}Chart>${axes}</c:plotArea></c:chart></c:chartSpace>`;
const table = (header, ...rows) => [header, header.replace(/[^|]+/g, ' --- '), ...rows].join('\n');
const months = strings('cat', 'May', 'June');

// oxfmt-ignore
const charts = [
  ['gives series one column of categories, and keeps their gaps',
    chart('bar3D', series(strings('tx', 'North'), months, numbers('val', [1, 4.4000000000000004])) + series(months, numbers('val', [null, 3])), { head: title('Rain'), axes: `<c:catAx>${title('Month')}</c:catAx><c:valAx>${title('mm')}</c:valAx>` }),
    `Chart (bar; values: mm): Rain\n\n${table('| Month | North | Series 2 |', '| May | 1 | |', '| June | 4.4 | 3 |')}`],
  ['shows values in their formats',
    chart('line', series(numbers('cat', [0], 'yyyy-mm-dd'), numbers('val', [0.184], '0.0%')), { space: '<c:date1904 val="1"/>' }),
    `Chart (line)\n\n${table('| Category | Series 1 |', '| 1904-01-01 | 18.4% |')}`],
  ['gives each series its own x values where they differ',
    chart('bubble', series(numbers('xVal', [1]), numbers('yVal', [2]), numbers('bubbleSize', [3])) + series(numbers('xVal', [4]), numbers('yVal', [5]))),
    `Chart (bubble)\n\n${table('| Category | Series 1 | Series 1 (size) | Category | Series 2 |', '| 1 | 2 | 3 | 4 | 5 |')}`],
  ['puts the outer level of categories first',
    chart('area', series(`<c:cat><c:multiLvlStrRef><c:multiLvlStrCache><c:lvl>${points(['Q1', 'Q2'])}</c:lvl><c:lvl>${points(['2020'])}</c:lvl></c:multiLvlStrCache></c:multiLvlStrRef></c:cat>`, numbers('val', [1, 2]))),
    `Chart (area)\n\n${table('| Category | Category | Series 1 |', '| 2020 | Q1 | 1 |', '| | Q2 | 2 |')}`],
  ['does not trust the index of a point',
    chart('pie', series('<c:val><c:numLit><c:pt idx="4000000000"><c:v>7</c:v></c:pt></c:numLit></c:val>')),
    `Chart (pie)\n\n${table('| Series 1 |', '| 7 |')}`],
  ['reads the newer kinds of chart',
    '<cx:chartSpace><cx:chartData><cx:data id="0"><cx:strDim><cx:lvl><cx:pt idx="0">Leads</cx:pt></cx:lvl></cx:strDim><cx:numDim><cx:lvl><cx:pt idx="0">90</cx:pt></cx:lvl></cx:numDim></cx:data></cx:chartData>' +
    '<cx:chart><cx:plotArea><cx:plotAreaRegion><cx:series layoutId="funnel"><cx:tx><cx:txData><cx:v>Count</cx:v></cx:txData></cx:tx><cx:dataId val="0"/></cx:series></cx:plotAreaRegion></cx:plotArea></cx:chart></cx:chartSpace>',
    `Chart (funnel)\n\n${table('| Category | Count |', '| Leads | 90 |')}`],
];

for (const [name, xml, expected] of charts) {
  test(name, async () => assert.is((await read('<c:chart r:id="data"/>', xml)).markdown, `${String(expected)}\n`));
}

test('reports a chart that stores no values', async () => {
  const { markdown, diagnostics } = await read(
    '<c:chart r:id="data"/>',
    chart('pie', series(), { head: title('Rain') }),
  );
  assert.equal([markdown, diagnostics[0].code], ['Chart (pie): Rain\n', 'chart_without_data']);
});

const point = (id) => `<dgm:pt modelId="${id}"><dgm:t>${a.p(id)}</dgm:t></dgm:pt>`;
const link = ([from, to, order = 0]) => `<dgm:cxn srcId="${from}" destId="${to}" srcOrd="${order}"/>`;

// oxfmt-ignore
const diagrams = [
  ['nests SmartArt in the order of its connections', [['root', 'a', 1], ['root', 'b', 0], ['b', 'c']], '- b\n  - c\n- a'],
  ['reads each point of a cycle once', [['root', 'a'], ['a', 'b'], ['b', 'c'], ['c', 'a']], '- a\n  - b\n    - c'],
  ['keeps points that nothing leads to', [['root', 'c']], '- c\n- a\n- b'],
];

for (const [name, links, expected] of diagrams) {
  const xml = `<dgm:dataModel><dgm:ptLst>${['a', 'b', 'c'].map(point).join('')}<dgm:pt modelId="root" type="doc"/></dgm:ptLst><dgm:cxnLst>${links.map(link).join('')}</dgm:cxnLst></dgm:dataModel>`;
  test(name, async () => assert.is((await read('<dgm:relIds r:dm="data"/>', xml)).markdown, `${String(expected)}\n`));
}

test.run();
