import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { equationTex } from '#lib/adapters/ole/equation.js';
import { join, u16, u8 } from '../../support/binary.js';
import { seeded } from '../../support/random.js';

const [TEXT, FUNCTION, VARIABLE, VECTOR] = [1, 2, 3, 7];
const name = (text) => Buffer.from(`${text}\0`);

/** Builders for one version of the format. A slot is its text or its records. */
function dialect(version) {
  const tag = (type, options = 0) => (version === 3 ? u8(type | (options << 4)) : u8(type, options));
  const signs = (text, typeface = VARIABLE) =>
    text.split('').map((sign) => [tag(2), u8(128 + typeface), u16(sign.charCodeAt(0))]);
  const records = (content) => (typeof content === 'string' ? signs(content) : content);
  const line = (...content) => (content[0] === '' ? tag(1, 1) : [tag(1), content.map(records), u8(0)]);
  const header = version === 3 ? u8(3, 1, 1, 3, 0) : [u8(5, 1, 0, 6, 0), name('DSMT6'), u8(0)];
  return {
    tag,
    signs,
    line,
    template: (selector, variation, ...slots) => [
      tag(3),
      u8(selector, variation, 0),
      slots.map((slot) => line(slot)),
      u8(0),
    ],
    marked: (sign, mark) => [tag(2, version === 3 ? 2 : 1), u8(131), u16(sign.charCodeAt(0)), tag(6), u8(mark, 0)],
    stream: (...content) => join(u16(28), Buffer.alloc(26), header, line(...content), u8(0)),
  };
}

const [old, modern] = [dialect(3), dialect(5)];
const SETTINGS = [
  [u8(19), name('WinAll'), u8(17, 5), name('Symbol'), u8(8, 1, 0)],
  [u8(18, 0, 2, 0x21, 0x2f, 0x45, 0xf0, 1, 0x41, 0xf0, 2, 1, 0, 0)],
  [u8(16, 4), u16(0, 0, 0), name('Black'), u8(15, 1, 102, 2, 9, 9, 9, 101, 0, 1, 7, 1, 0, 0, 0)],
];

// oxfmt-ignore
const cases = [
  ['a fraction', old.stream(old.template(14, 0, 'a', 'b')), '\\frac{a}{b}'],
  ['both scripts', old.stream('x', old.template(15, 2, 'i', '2')), 'x_{i}^{2}'],
  ['a root with a degree', old.stream(old.template(13, 1, 'x', '3')), '\\sqrt[3]{x}'],
  ['a sum with its limits', old.stream(old.template(29, 1, 'k', 'k=1', 'n')), '\\sum_{k=1}^{n}k'],
  ['a contour integral', old.stream(old.template(21, 3, 'f', '', '')), '\\oint f'],
  ['brackets that grow around a fraction', old.stream(old.template(1, 0, old.template(14, 0, '1', '2'))), '\\left(\\frac{1}{2}\\right)'],
  ['a brace on one side of a pile', old.stream(old.template(2, 1, [old.tag(4), u8(1, 1), old.line('a'), old.line('b'), u8(0)])), '\\left\\{\\begin{matrix}a \\\\ b\\end{matrix}\\right.'],
  ['a matrix', old.stream([old.tag(5), u8(0, 0, 0, 2, 2, 0, 0), ['a', 'b', 'c', 'd'].map((cell) => old.line(cell)), u8(0)]), '\\begin{matrix}a & b \\\\ c & d\\end{matrix}'],
  ['a limit', old.stream(old.template(39, 1, old.signs('lim', FUNCTION), 'n', '')), '\\lim_{n}'],
  ['words, names and vectors', old.stream(old.signs('if ', TEXT), old.signs('sgn', FUNCTION), old.signs('v', VECTOR)), '\\text{if }\\mathrm{sgn}\\mathbf{v}'],
  ['accents and primes', old.stream(old.marked('x', 9), old.marked('f', 5)), "\\hat{x}f'"],
  ['a font and a nudge between signs', old.stream('a', [u8(8, 1, 0), name('Arial'), old.tag(2, 8), u8(128, 128, 1, 0, 1, 0, 131), u16(98)]), 'ab'],
  ['MathType settings before the signs', modern.stream(SETTINGS, 'y'), 'y'],
  ['a MathType sign with its font position', modern.stream([modern.tag(2, 4), u8(134), u16(0x3b1), u8(97)]), '\\alpha'],
  ['a MathType double integral', modern.stream(modern.template(15, 0x32, 'f', '0', '1')), '\\iint_{0}^{1}f'],
  ['a MathType interval', modern.stream(modern.template(9, 0x12, '0,1')), '[0,1)'],
  ['MathType scripts before their base', modern.stream(modern.template(29, 1, '6', '14'), 'C'), '{}_{6}^{14}C'],
  ['a MathType brace with a label', modern.stream(modern.template(24, 0, 'ab', 'n')), '\\underbrace{ab}_{n}'],
  ['a MathType arrow with a label', modern.stream(modern.template(14, 0x24, 'f', '')), '\\xrightarrow{f}'],
  ['nothing for an unknown template', old.stream(old.template(40, 0, '1')), undefined],
  ['nothing for an unknown embellishment', modern.stream(modern.marked('x', 33)), undefined],
  ["nothing for a sign of a font's own", modern.stream('\ue901'), undefined],
  ['nothing for another version', join(u16(2), u8(4, 0, 0, 0, 0, 0)), undefined],
  ['nothing for a formula that is cut short', old.stream('abc').subarray(0, -3), undefined],
];

for (const [title, stream, expected] of cases) test(`gives ${title}`, () => assert.is(equationTex(stream), expected));

test('a damaged formula gives LaTeX or nothing', () => {
  for (let seed = 0; seed < 1000; seed++) {
    const random = seeded(seed);
    const stream = Buffer.from(random.pick(cases)[1]);
    stream[random.int(0, stream.length - 1)] = random.int(0, 255);
    assert.not.match(equationTex(stream) ?? '', /undefined|NaN/, `seed ${seed}`);
  }
});

test.run();
