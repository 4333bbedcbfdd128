import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { blocksOf, convert, markdownOf } from '../../support/convert.js';
import { makeDocx, w } from '../../support/ooxml.js';

const { p, r, val, style, styled } = w;
const styles = [
  style('1', 'heading 1', '<w:rPr><w:b/></w:rPr>'),
  style('2', 'Heading 2,H2', val('basedOn', '1')),
  style('Chapter', 'Chapter', val('basedOn', '2')),
  style('Demoted', 'Demoted', `${val('basedOn', '1')}<w:pPr>${val('outlineLvl', 9)}</w:pPr>`),
  style('Clause', 'Clause', `<w:pPr>${val('outlineLvl', 2)}</w:pPr>`),
  style('T', 'Title'),
  style('Q', 'Intense Quote', '<w:rPr><w:i/></w:rPr>'),
  style('Src', 'Source Code'),
  style('Aside', 'Aside', '<w:rPr><w:i/></w:rPr>'),
  style('Loop', 'Loop', val('basedOn', 'Loop')),
  style('TOC1', 'toc 1'),
  style('TOC2', 'toc 2'),
  style('Em', 'Emphasis', '<w:rPr><w:i/></w:rPr>', 'character'),
  style('V', 'Verbatim Char', '', 'character'),
].join('');
const links = { site: ['hyperlink', 'https://example.org/a'] };
const docx = (body) => makeDocx(body, { parts: { styles }, links });

const mark = (type, data = '') => r(`<w:fldChar w:fldCharType="${type}">${data}</w:fldChar>`);
const instruction = (text) => r(`<w:instrText>${text}</w:instrText>`);
const field = (text, result) =>
  mark('begin') + instruction(text) + (result ? mark('separate') + result : '') + mark('end');
const form = (data) => mark('begin', `<w:ffData>${data}</w:ffData>`) + instruction('FORM') + mark('end');
const font = (name) => `<w:rFonts w:ascii="${name}"/>`;
const deletedMark = '<w:rPr><w:del/></w:rPr>';
const math = (text) => `<m:oMath><m:r><m:t>${text}</m:t></m:r></m:oMath>`;

// oxfmt-ignore
const cases = [
  ['takes headings from style names, whatever their ids', styled('1', 'One') + styled('2', 'Two'), '# One\n\n## Two'],
  ['follows a style to the heading that it is based on', styled('Chapter', 'Two'), '## Two'],
  ['knows a built-in style that is not defined', styled('Heading3', 'Three'), '### Three'],
  ['takes the outline level of a style', styled('Clause', 'Three'), '### Three'],
  ['takes the outline level of a paragraph', p('Two', val('outlineLvl', 1)), '## Two'],
  ['leaves a heading style that is set to body text', styled('Demoted', 'Text'), 'Text'],
  ['leaves a long paragraph that has an outline level', p('word '.repeat(70), val('outlineLvl', 0)), 'word '.repeat(70).trim()],
  ['drops bold that covers a heading', styled('1', r('All', '<w:b/>')), '# All'],
  ['keeps bold within a heading', styled('1', r('Do ') + r('not', '<w:b/>')), '# Do **not**'],
  ['survives a style that is based on itself', styled('Loop', 'Text'), 'Text'],
  ['joins the paragraphs of a quote, without its slant', styled('Q', 'a') + styled('Q', 'b') + p('c'), '> a\n>\n> b\n\nc'],
  ['keeps the indents and blank lines of code', styled('Src', 'if a:') + '<w:p/>' + styled('Src', r('<w:tab/><w:t>b</w:t>')) + '<w:p/>', '```\nif a:\n\n\tb\n```'],
  ['takes a paragraph in a fixed-width font as code', p('Type this:') + p(r('ls -l', font('Consolas'))), 'Type this:\n\n```\nls -l\n```'],
  ['leaves a typewritten document as prose', p(r('Dear reader', font('Courier New'))), 'Dear reader'],
  ['marks inline code', p(r('Run ') + r('make', val('rStyle', 'V'))), 'Run `make`'],
  ['nests a table of contents', styled('TOC1', 'One') + styled('TOC2', 'Two'), '- One\n  - Two'],
  ['reads marks', p(r('a', '<w:dstrike/>') + r(' x') + r('2', val('vertAlign', 'superscript')) + r(' y') + r('i', val('vertAlign', 'subscript'))), '~~a~~ x<sup>2</sup> y<sub>i</sub>'],
  ['lets a run switch off its style', styled('Aside', r('a ') + r('b', val('i', 0))), '*a* b'],
  ['sets emphasis upright in an italic style', styled('Aside', r('a ') + r('b', val('rStyle', 'Em'))), '*a* b'],
  ['reads symbol fonts', p(r('<w:sym w:font="Wingdings" w:char="F0E0"/>') + r('a', font('Symbol'))), '→α'],
  ['reads breaks and hyphens', p(r('<w:t>a</w:t><w:cr/><w:t>b</w:t><w:noBreakHyphen/><w:t>c</w:t>')), 'a  \nb\u2011c'],
  ['reads through elements that it does not know', p(`<w:dir><x:new>${r('kept')}</x:new></w:dir>`), 'kept'],
  ['puts a reading after its base', p(r(`<w:ruby><w:rt>${r('やま')}</w:rt><w:rubyBase>${r('山')}</w:rubyBase></w:ruby>`)), '山(やま)'],
  ['joins a dropped capital to its word', p('O', '<w:framePr w:dropCap="drop"/>') + p('nce'), 'Once'],
  ['accepts insertions, deletions and moves', p(`<w:ins>${r('a')}</w:ins><w:del>${r('x')}</w:del><w:moveFrom>${r('y')}</w:moveFrom><w:moveTo>${r('b')}</w:moveTo>`), 'ab'],
  ['joins paragraphs whose mark is deleted', p('a ', deletedMark) + p('b'), 'a b'],
  ['keeps the last paragraph although its mark is deleted', p('a', deletedMark) + w.tbl(['b']) + p('c', deletedMark), 'a\n\nb\n\nc'],
  ['reads a link with its anchor', p(`<w:hyperlink r:id="site" w:anchor="b">${r('x')}</w:hyperlink>`), '[x](https://example.org/a#b)'],
  ['keeps the text of a jump to a bookmark', p(`<w:hyperlink w:anchor="b">${r('x')}</w:hyperlink>`), 'x'],
  ['reads a link field with switches', p(field('HYPERLINK "https://example.org" \\l "b" \\o "Tip"', r('x ') + r('y', '<w:b/>')) + r(' z')), '[x **y**](https://example.org#b) z'],
  ['reads a field that is all in one run', p(r('<w:fldChar w:fldCharType="begin"/><w:instrText>HYPERLINK https://example.org</w:instrText><w:fldChar w:fldCharType="separate"/><w:t>x</w:t><w:fldChar w:fldCharType="end"/>')), '[x](https://example.org)'],
  ['reads simple fields', p(`<w:fldSimple w:instr="SEQ Figure">${r('Fig 4 ')}</w:fldSimple><w:fldSimple w:instr="HYPERLINK https://example.org">${r('x')}</w:fldSimple>`), 'Fig 4 [x](https://example.org)'],
  ['hides the result of a field within an instruction', p(mark('begin') + instruction('IF ') + field('REF a', r('inner')) + mark('separate') + r('outer') + mark('end')), 'outer'],
  ['shows the text after a field that is never ended', p(mark('begin') + instruction('REF')) + p('rest') + p(mark('end') + mark('end')), 'rest'],
  ['reads fields that store no result', p(field('MACROBUTTON None Type here') + field('SYMBOL 183 \\f "Symbol"')), 'Type here•'],
  ['reads form fields', p(form('<w:checkBox><w:default w:val="0"/><w:checked/></w:checkBox>') + r(' ') + form(`<w:ddList>${val('result', 1)}${val('listEntry', 'no')}${val('listEntry', 'yes')}</w:ddList>`)), '☒ yes'],
  ['reads content controls', `<w:sdt><w:sdtPr>${val('alias', 'Name')}</w:sdtPr><w:sdtContent>${p('value')}</w:sdtContent></w:sdt>`, 'value'],
  ['keeps text that follows the glyph inside a checkbox', p(`<w:sdt><w:sdtPr><w14:checkbox><w14:checked/></w14:checkbox></w:sdtPr><w:sdtContent>${r('x')}${r(' Tea')}</w:sdtContent></w:sdt>`), '☒ Tea'],
  ['shows a checkbox that has no glyph', p(`<w:sdt><w:sdtPr><w14:checkbox/></w:sdtPr><w:sdtContent/></w:sdt>${r(' Tea')}`), '☐ Tea'],
  ['shows the state of a checkbox, not its glyph', p(`<w:sdt><w:sdtPr><w14:checkbox><w14:checked w14:val="0"/></w14:checkbox></w:sdtPr><w:sdtContent>${r('o')}</w:sdtContent></w:sdt>${r(' Tea')}`), '☐ Tea'],
  ['tells inline equations from displayed ones', p(r('Let ') + math('x')) + p(`<m:oMathPara>${math('y=1')}</m:oMathPara>`), 'Let $x$\n\n$$y=1$$'],
];

for (const [name, body, expected] of cases) {
  test(name, async () => assert.is(await markdownOf('a.docx', docx(body)), `${expected}\n`));
}

test('gives a title its role, and headings their evidence', async () => {
  const [title, heading] = await blocksOf('a.docx', docx(styled('T', 'Report') + styled('Clause', 'Scope')));
  assert.equal([title.role, title.level, title.evidence.reason], ['Title', 1, 'paragraph style "Title"']);
  assert.is(heading.evidence.reason, 'outline level 3');
});

test('says that hidden text is left out and that changes are accepted', async () => {
  const { markdown, diagnostics } = await convert(
    'a.docx',
    docx(p(`${r('secret', '<w:vanish/>')}<w:ins>${r('new')}</w:ins>`)),
  );
  assert.is(markdown, 'new\n');
  assert.equal(
    diagnostics.map(({ code }) => code),
    ['hidden_text', 'tracked_changes'],
  );
});

test.run();
