import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ommlToTex } from '#lib/adapters/ooxml/math.js';
import { parseXml } from '#lib/adapters/shared/xml.js';

const options = (name, values) =>
  `<m:${name}Pr>${Object.entries(values)
    .map(([key, value]) => `<m:${key} m:val="${value}"/>`)
    .join('')}</m:${name}Pr>`;
const r = (text, values = {}) => `<m:r>${options('r', values)}<m:t>${text}</m:t></m:r>`;
/** An element with its options and its arguments, each of which is one content or a list of them. */
const m = (name, parts, values = {}) =>
  `<m:${name}>${options(name, values)}${Object.entries(parts)
    .flatMap(([key, contents]) =>
      [contents].flat().map((content) => `<m:${key}>${content.startsWith('<') ? content : r(content)}</m:${key}>`),
    )
    .join('')}</m:${name}>`;
const half = { num: '1', den: '2' };

// oxfmt-ignore
const cases = [
  ['names symbols, apart from the letters after them', r('αx≤50%'), '\\alpha x\\leq50\\%'],
  ['knows a function typed as letters', r('sinθ'), '\\sin\\theta'],
  ['keeps the spaces between words', r('net profit'), 'net\\ profit'],
  ['sets text and names upright', r('if x', { nor: 1 }) + r('kg', { sty: 'p' }), '\\text{if x}\\mathrm{kg}'],
  ['reads alphabets', r('R', { scr: 'double-struck' }) + r('v', { sty: 'b' }), '\\mathbb{R}\\mathbf{v}'],
  ['reads fractions', m('f', half) + m('f', half, { type: 'lin' }) + m('f', half, { type: 'noBar' }), '\\frac{1}{2}{1}/{2}{{1}\\atop{2}}'],
  ['reads scripts', m('sSubSup', { e: 'x', sub: 'i', sup: '2' }) + m('sSup', { e: 'a+b', sup: 'n' }), 'x_{i}^{2}{a+b}^{n}'],
  ['braces a base that has a script already', m('sSup', { e: m('sSup', { e: 'x', sup: '2' }), sup: '3' }), '{x^{2}}^{3}'],
  ['reads scripts before their base', m('sPre', { sub: '6', sup: '14', e: 'C' }), '{}_{6}^{14}{C}'],
  ['reads roots', m('rad', { deg: '', e: 'x' }, { degHide: 1 }) + m('rad', { deg: '3', e: 'y' }), '\\sqrt{x}\\sqrt[3]{y}'],
  ['reads sums and integrals', m('nary', { sub: 'i', sup: 'n', e: 'x' }, { chr: '∑' }) + m('nary', { e: 'f' }), '\\sum_{i}^{n}x\\int f'],
  ['separates the items in brackets', m('d', { e: ['a', 'b'] }, { begChr: '{', endChr: '}', sepChr: ',' }), '\\{a,b\\}'],
  ['grows brackets around tall content', m('d', { e: m('f', half) }, { begChr: '', endChr: '|' }), '\\left.\\frac{1}{2}\\right|'],
  ['reads a binomial', m('d', { e: m('f', half, { type: 'noBar' }) }), '\\binom{1}{2}'],
  ['reads cases', m('d', { e: m('eqArr', { e: ['1&amp;x', '0&amp;y'] }) }, { begChr: '{', endChr: '' }), '\\begin{cases}1&x \\\\ 0&y\\end{cases}'],
  ['aligns an array', m('eqArr', { e: ['a&amp;=1', 'b&amp;=2'] }), '\\begin{aligned}a&=1 \\\\ b&=2\\end{aligned}'],
  ['sets the number of an equation apart', m('eqArr', { e: 'a=1#(2)' }), 'a=1\\qquad(2)'],
  ['reads a matrix', m('m', { mr: [`<m:e>${r('1')}</m:e><m:e>${r('2')}</m:e>`, `<m:e>${r('3')}</m:e><m:e/>`] }), '\\begin{matrix}1 & 2 \\\\ 3 & \\end{matrix}'],
  ['reads functions', m('func', { fName: 'log', e: 'x' }) + m('func', { fName: 'sgn', e: 'y' }), '\\log x\\operatorname{sgn}y'],
  ['reads limits', m('limLow', { e: 'lim', lim: 'n' }) + m('limUpp', { e: '=', lim: '?' }), '\\lim_{n}\\overset{?}{=}'],
  ['reads accents and bars', m('acc', { e: 'x' }) + m('acc', { e: 'y' }, { chr: '★' }) + m('bar', { e: 'z' }, { pos: 'top' }), '\\hat{x}\\overset{★}{y}\\overline{z}'],
  ['reads braces and arrows', m('limLow', { e: m('groupChr', { e: 'x' }), lim: 'n' }) + m('groupChr', { e: 'y' }, { chr: '←', pos: 'top' }), '\\underbrace{x}_{n}\\overset{\\leftarrow}{y}'],
  ['reads boxes and phantoms', m('borderBox', { e: 'x' }) + m('phant', { e: 'y' }, { show: 0 }) + m('box', { e: 'z' }), '\\boxed{x}\\phantom{y}z'],
  ['accepts tracked changes', `<w:del>${r('x')}</w:del><w:ins>${r('y')}</w:ins><m:r><w:ins><m:t>z</m:t></w:ins></m:r>`, 'yz'],
];

for (const [name, content, expected] of cases) {
  test(name, () => assert.is(ommlToTex(parseXml(`<m:oMath>${content}</m:oMath>`, 'test')), expected));
}

test('stacks the equations of a paragraph', () => {
  assert.is(
    ommlToTex(parseXml(m('oMathPara', { oMath: ['a', 'b'] }), 'test')),
    '\\begin{gathered}a \\\\ b\\end{gathered}',
  );
});

test.run();
