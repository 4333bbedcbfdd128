import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { markdownOf } from '../../support/convert.js';
import { makeDocx, w } from '../../support/ooxml.js';

const { p, val, style, styled } = w;
const indent = (left) => `<w:ind w:left="${left}"/>`;
const level = (at, format, text, more = '') =>
  `<w:lvl w:ilvl="${at}">${val('start', 1)}${val('numFmt', format)}${val('lvlText', text)}${more}<w:pPr>${indent(720 * (at + 1))}</w:pPr></w:lvl>`;
const abstract = (id, ...levels) => `<w:abstractNum w:abstractNumId="${id}">${levels.join('')}</w:abstractNum>`;
const num = (id, of, override) =>
  `<w:num w:numId="${id}">${val('abstractNumId', of)}${override ? `<w:lvlOverride w:ilvl="0">${override}</w:lvlOverride>` : ''}</w:num>`;
const numPr = (id, at) => `<w:numPr>${at === undefined ? '' : val('ilvl', at)}${val('numId', id)}</w:numPr>`;
const item = (text, id, at = 0, more = '') => p(text, numPr(id, at) + more);

const [STEPS, SAME, RESTARTED, ROMAN, BULLETS, CHAPTERS, LINKED, BOXES] = [1, 2, 3, 4, 5, 6, 7, 8];
const numbering = [
  abstract(0, level(0, 'decimal', '%1.'), level(1, 'lowerLetter', '%2)')),
  abstract(1, level(0, 'bullet', '•'), level(1, 'bullet', ' ')),
  abstract(
    2,
    level(0, 'upperRoman', 'Part %1', val('pStyle', 'H1')),
    level(1, 'decimal', '%1.%2', `${val('pStyle', 'H2')}<w:isLgl/>`),
  ),
  abstract(3, val('numStyleLink', 'Steps')),
  abstract(4, level(0, 'bullet', '\uf0fe', '<w:rPr><w:rFonts w:ascii="Wingdings"/></w:rPr>')),
  num(STEPS, 0),
  num(SAME, 0),
  num(RESTARTED, 0, val('startOverride', 7)),
  num(ROMAN, 0, level(0, 'lowerRoman', '(%1)')),
  num(BULLETS, 1),
  num(CHAPTERS, 2),
  num(LINKED, 3),
  num(BOXES, 4),
].join('');
const styles = [
  style('H1', 'heading 1', `<w:pPr>${numPr(CHAPTERS)}</w:pPr>`),
  style('H2', 'heading 2', `<w:pPr>${numPr(CHAPTERS)}</w:pPr>`),
  style('Steps', 'Steps', `<w:pPr>${numPr(STEPS)}</w:pPr>`, 'numbering'),
].join('');

// oxfmt-ignore
const cases = [
  ['resumes after a paragraph', item('a', STEPS) + p('text') + item('b', STEPS), '1. a\n\ntext\n\n2. b'],
  ['counts two uses of one list together', item('a', STEPS) + item('b', SAME), '1. a\n2. b'],
  ['restarts once at an override', item('a', STEPS) + p('text') + item('b', RESTARTED) + item('c', RESTARTED), '1. a\n\ntext\n\n7. b\n8. c'],
  ['shows an overridden format', item('a', STEPS) + item('b', ROMAN), '1. a\n\n- (ii) b'],
  ['restarts an inner level under each item', item('a', STEPS) + item('x', STEPS, 1) + item('b', STEPS) + item('y', STEPS, 1), '1. a\n   - a) x\n2. b\n   - a) y'],
  ['nests another list by its indent', item('a', STEPS) + item('x', BULLETS, 0, indent('72pt')) + item('b', STEPS), '1. a\n   - x\n2. b'],
  ['keeps an indented paragraph in its item', item('a', STEPS) + p('more', indent(720)) + item('b', STEPS), '1. a\n\n   more\n2. b'],
  ['takes a blank bullet as more of the item', item('a', BULLETS) + item('more', BULLETS, 1), '- a\n\n  more'],
  ['counts an empty item', item('a', STEPS) + w.tbl([w.tc(item('', STEPS)), 'b'], ['', 'c']), '1. a\n\n| 2. | b |\n| --- | --- |\n| | c |'],
  ['does not count a deleted item', item('a', STEPS) + p('<w:del/>', `${numPr(STEPS, 0)}<w:rPr><w:del/></w:rPr>`) + item('b', STEPS), '1. a\n2. b'],
  ['shows no number for a deleted item at the end', item('a', STEPS) + item('<w:del/>', STEPS, 0, '<w:rPr><w:del/></w:rPr>'), '1. a'],
  ['does not count a hidden item', item(w.r('x', '<w:vanish/>'), STEPS, 0, '<w:rPr><w:vanish/></w:rPr>') + item('a', STEPS), '1. a'],
  ['numbers headings through their styles', styled('H1', 'a') + styled('H1', 'b') + styled('H2', 'c'), '# Part I a\n\n# Part II b\n\n## 2.1 c'],
  ['lets a heading switch its number off', p('a', val('pStyle', 'H1') + numPr(0)), '# a'],
  ['follows a list style', item('a', LINKED) + item('b', LINKED), '1. a\n2. b'],
  ['reads a ticked bullet as a done task', item('a', BOXES), '- [x] a'],
  ['keeps the text of an item whose list is missing', item('a', 99), 'a'],
];

for (const [name, body, expected] of cases) {
  test(name, async () =>
    assert.is(await markdownOf('a.docx', makeDocx(body, { parts: { numbering, styles } })), `${expected}\n`),
  );
}

test('counts the lists in notes apart from those of the body', async () => {
  const footnotes = `<w:footnote w:id="1">${item('x', STEPS)}</w:footnote>`;
  const body = item(w.r('<w:t>a</w:t><w:footnoteReference w:id="1"/>'), STEPS) + item('b', STEPS);
  assert.match(
    await markdownOf('a.docx', makeDocx(body, { parts: { numbering, footnotes } })),
    /^1\. a\[\^1\]\n2\. b\n\n\[\^1\]:\s+1\. x\n$/,
  );
});

test.run();
