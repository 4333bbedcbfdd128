import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { makeCompound } from '../../support/compound.js';
import { convert, failure, markdownOf } from '../../support/convert.js';
import { list, makeOdf, p, style } from '../../support/odf.js';
import { makeZip } from '../../support/zip.js';

const numbered = (level, attributes) => `<text:list-level-style-number text:level="${level}" ${attributes}/>`;
const LISTS = `<text:list-style style:name="N">${numbered(1, 'style:num-format="1" style:num-suffix="."')}${numbered(2, 'style:num-format="i" style:num-prefix="(" style:num-suffix=")" text:display-levels="2"')}</text:list-style>
<text:list-style style:name="F">${numbered(1, 'style:num-format="A" loext:num-list-format="Part %1%:" text:start-value="3"')}</text:list-style>
<text:list-style style:name="T"><text:list-level-style-bullet text:level="1" text:bullet-char="☑"/></text:list-style>`;
const AUTOMATIC = [
  LISTS,
  style('paragraph', 'Bold', 'fo:font-weight="700"'),
  style('text', 'Light', 'fo:font-weight="normal"'),
  style('text', 'Greek', 'style:font-name="Symbol1"'),
  style('paragraph', 'Typed', 'style:font-name="Courier New"'),
  style('paragraph', 'Loop', '', 'style:parent-style-name="Loop"'),
  style('paragraph', 'Unnumbered', '', 'style:list-style-name=""'),
  style('paragraph', 'Turn', '', 'style:master-page-name="Wide"'),
].join('');
const OUTLINE = `<text:outline-style><text:outline-level-style text:level="1" style:num-format="I" style:num-suffix="."/></text:outline-style>`;
const N = 'text:style-name="N"';

const odt = (body, options) => makeOdf('text', body, { automatic: AUTOMATIC, ...options });
const h = (content, attributes = '') => `<text:h text:outline-level="1" ${attributes}>${content}</text:h>`;
const cell = (content, attributes = '') =>
  `<table:table-cell ${attributes}>${content && p(content)}</table:table-cell>`;
const row = (cells, attributes = '') => `<table:table-row ${attributes}>${cells}</table:table-row>`;
const table = (...rows) => `<table:table>${rows.join('')}</table:table>`;
const frame = (content) => `<draw:frame>${content}</draw:frame>`;
const image = (path) => `<draw:image xlink:href="${path}"/>`;
const page = (name, content, attributes = '') =>
  `<style:master-page style:name="${name}" ${attributes}>${content}</style:master-page>`;
const control = (id) => `<draw:control draw:control="${id}"/>`;
const parameter = (name, value) => `<field:param field:name="${name}" field:value="${value}"/>`;
const FORMS = `<office:forms><form:form><form:checkbox form:id="a" form:label="Yes" form:current-state="checked"/><form:radio form:id="b" form:label="No"/>
<form:text form:id="c" form:value="old" form:current-value="new"/><form:password form:id="d" form:value="secret"/>
<form:listbox form:id="e"><form:option form:label="x"/><form:option form:label="y" form:current-selected="true"/></form:listbox></form:form></office:forms>`;
const SHEET = `<office:document-content><office:body><office:spreadsheet>${table(
  row(cell('a') + cell('b') + cell('', 'table:number-columns-repeated="1022"')),
  row(cell('1') + cell('2')),
)}</office:spreadsheet></office:body></office:document-content>`;
const OBJECT = p(frame('<draw:object xlink:href="./Object 1"/>'));
const FORMULA = makeCompound({ 'Equation Native': Buffer.from([2, 0, 3, 1, 1, 3, 0, 2, 131, 120, 0, 0]) });
const PICTURES = { members: { 'Pictures/a b.png': 'x', 'Pictures/a.svg': 'x' } };

// oxfmt-ignore
const cases = [
  ['spaces, tabs and breaks', odt(p('a<text:s text:c="3"/>b<text:tab/>c\n  d<text:line-break/>e')), 'a b c d  \ne'],
  ["a span undoes its paragraph's bold", odt(p('a <text:span text:style-name="Light">b</text:span>', 'Bold')), '**a** b'],
  ['a symbol font shows its signs', odt(p('<text:span text:style-name="Greek">\uf061</text:span>')), 'α'],
  ['a style that is its own parent ends', odt(p('a', 'Loop')), 'a'],
  ['a document in a fixed-width font is not code', odt(p('Dear reader,', 'Typed') + p('hello', 'Typed')), 'Dear reader,\n\nhello'],
  ['fields show their text, and a jump is no link', odt(p('<text:date>1 May</text:date> <text:a xlink:href="#top">up</text:a><text:hidden-text text:is-hidden="true">x</text:hidden-text>')), '1 May up'],
  ['a reading follows its base', odt(p('<text:ruby><text:ruby-base>東</text:ruby-base><text:ruby-text>ひがし</text:ruby-text></text:ruby>')), '東(ひがし)'],
  ['a hidden section is left out', odt(`<text:section>${p('a')}</text:section><text:section text:display="none">${p('b')}</text:section>`), 'a'],
  ['headings count, restart and go without a number', odt(h('a') + h('b', 'text:style-name="Unnumbered"') + h('c') + h('d', 'text:start-value="9"'), { styles: OUTLINE }), '# I. a\n\n# b\n\n# II. c\n\n# IX. d'],
  ['a list starts again unless it continues', odt(list(N, 'a') + p('x') + list(N, 'b') + p('y') + list(`${N} text:continue-numbering="true"`, 'c')), '1. a\n\nx\n\n1. b\n\ny\n\n2. c'],
  ['an inner level shows the outer count', odt(list(N, p('a') + list('', 'b'))), '1. a\n   - (1.i) b'],
  ['a format of its own gives the whole marker', odt(list('text:style-name="F"', 'a')), '- Part C: a'],
  ['an item holds its later paragraphs', odt(list(N, p('a') + p('b'), 'c')), '1. a\n\n   b\n2. c'],
  ['a list header has no number', odt(list(N, `<text:list-header>${p('a')}</text:list-header>`, 'b')), 'a\n\n1. b'],
  ['a quotation does not join the list before it', odt(list(N, 'a') + p('b', 'Quotations'), { styles: style('paragraph', 'Quotations', 'fo:margin-left="1cm"') }), '1. a\n\n> b'],
  ['a ticked bullet makes a task', odt(list('text:style-name="T"', 'a')), '- [x] a'],
  ['numbered paragraphs count on by their list', odt(['a', 'b'].map((words) => `<text:numbered-paragraph text:list-id="l" ${N}>${p(words)}</text:numbered-paragraph>`).join('')), '1. a\n2. b'],
  ['repeated cells and rows are spelled out', odt(table(row(cell('a') + cell('b')), row(cell('c', 'table:number-columns-repeated="2"'), 'table:number-rows-repeated="2"'))), '| a | b |\n| --- | --- |\n| c | c |\n| c | c |'],
  ['a picture takes its raster form, its title and its link', odt(p(`<draw:a xlink:href="https://example.org">${frame(`${image('Pictures/a.svg')}${image('Pictures/a%20b.png')}<svg:title>Map</svg:title>`)}</draw:a>`), PICTURES), '[![Map](moonbitmark-asset://a_b.png)](https://example.org)'],
  ['a linked picture keeps its address', odt(frame(image('https://example.org/a.png'))), '![](https://example.org/a.png)'],
  ['grouped shapes follow their paragraph', odt(p(`a<draw:g><draw:rect>${p('b')}</draw:rect><draw:custom-shape>${p('c')}</draw:custom-shape></draw:g>d`)), 'ad\n\nb\n\nc'],
  ['form controls show their values', odt(FORMS + p(['a', 'b', 'c', 'd', 'e'].map(control).join(' '))), '☒ Yes ☐ No new y'],
  ["Word's form fields show their values", odt(p(`<field:fieldmark field:type="vnd.oasis.opendocument.field.FORMCHECKBOX">${parameter('Checkbox_Checked', 'true')}</field:fieldmark> <field:fieldmark>${parameter('Dropdown_ListEntry', 'a')}${parameter('Dropdown_ListEntry', 'b')}${parameter('Dropdown_Selected', 1)}</field:fieldmark>`)), '☒ b'],
  ['an embedded workbook shows its cells', odt(OBJECT, { members: { 'Object 1/content.xml': SHEET } }), '> **Embedded workbook:**\n>\n> | a | b |\n> | --- | --- |\n> | 1 | 2 |'],
  ['an Equation Editor object is read', odt(p(`a ${frame('<draw:object-ole xlink:href="./Object 2"/>')}`), { members: { 'Object 2': FORMULA } }), 'a $x$'],
  ['only the pages in use give their headers', odt(p('a', 'Turn'), { masters: page('Standard', '') + page('Wide', `<style:header style:display="false">${p('off')}</style:header>`, 'style:next-style-name="Next"') + page('Next', `<style:footer>${p('Used')}</style:footer>`) + page('Spare', `<style:header>${p('Unused')}</style:header>`) }), 'a\n\n**Page footer:** Used'],
];

for (const [name, bytes, expected] of cases) {
  test(name, async () => assert.is(await markdownOf('a.odt', bytes), `${expected}\n`));
}

test('a body that is parsed in many slices loses nothing', async () => {
  const words = Array.from({ length: 6000 }, (_, i) => `Paragraph ${i}`);
  assert.is(await markdownOf('a.odt', odt(words.map((line) => p(line)).join('\n'))), `${words.join('\n\n')}\n`);
});

const warnings = [
  ['a missing picture', odt(p('a') + frame(image('Pictures/gone.png'))), ['missing_picture']],
  [
    'an object of another program',
    odt(p('a') + frame('<draw:object-ole xlink:href="./Object 1"/>')),
    ['embedded_object'],
  ],
  [
    'a damaged object',
    odt(p('a') + OBJECT, { members: { 'Object 1/content.xml': '<a>' } }),
    ['bad_xml', 'embedded_object'],
  ],
  ['damaged properties', odt(p('a'), { members: { 'meta.xml': '<a>', 'META-INF/manifest.xml': '<a>' } }), ['bad_xml']],
  ['a video', odt(p('a') + frame('<draw:plugin/>')), ['media']],
];

for (const [name, bytes, codes] of warnings) {
  test(`reports ${name}`, async () => {
    const { markdown, diagnostics } = await convert('a.odt', bytes);
    assert.equal([markdown, diagnostics.map(({ code }) => code)], ['a\n', codes]);
  });
}

const LOCKED = '<m:manifest><m:file-entry m:full-path="content.xml"><m:encryption-data/></m:file-entry></m:manifest>';
const refusals = [
  ['an encrypted file', odt('', { members: { 'META-INF/manifest.xml': LOCKED } }), 'encrypted'],
  [
    'a file with no content',
    makeZip({ mimetype: 'application/vnd.oasis.opendocument.text-template' }),
    'missing_member',
  ],
  ['a file with no body', odt('', { members: { 'content.xml': '<a/>' } }), 'damaged'],
  [
    'rows that repeat without end',
    odt(table(row(cell('a'), 'table:number-rows-repeated="999999999"'))),
    'limit_exceeded',
  ],
];

for (const [name, bytes, code] of refusals) {
  test(`refuses ${name}`, async () => assert.is((await failure(convert('a.odt', bytes))).code, code));
}

test.run();
