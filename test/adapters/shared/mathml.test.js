import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { mathmlToTex } from '#lib/adapters/shared/mathml.js';
import { parseXml } from '#lib/adapters/shared/xml.js';

const [a, b, c] = ['a', 'b', 'c'].map((name) => `<mi>${name}</mi>`);
const op = (sign) => `<mo>${sign}</mo>`;
const TABLE = `<mtable><mtr><mtd>${a}</mtd><mtd>${b}</mtd></mtr><mtr><mtd>${c}</mtd></mtr></mtable>`;
const tex = String.raw;

const cases = [
  [
    'symbols, apart from letters',
    `<mi>α</mi>${a}${op('≤')}<mn>12</mn>${op('\u2062')}${op('%')}`,
    tex`\alpha a\leq12\%`,
  ],
  ['functions and names', `<mi>sin</mi>${a}<mi>rank</mi>`, tex`\sin a\mathrm{rank}`],
  ['fonts', '<mi mathvariant="double-struck">R</mi>', tex`\mathbb{R}`],
  ['words and spaces', '<mtext>if a_b</mtext><mspace width="1em"/>', tex`\text{if a\_b}\quad`],
  ['fractions', `<mfrac>${a}${b}</mfrac><mfrac linethickness="0">${a}${b}</mfrac>`, tex`\frac{a}{b}{a\atop b}`],
  ['roots', `<msqrt>${a}${b}</msqrt><mroot>${a}${b}</mroot>`, tex`\sqrt{ab}\sqrt[b]{a}`],
  ['scripts', `<msubsup>${a}${b}${c}</msubsup><msup><msub>${a}${b}</msub>${op('′')}</msup>`, "a_{b}^{c}{a_{b}}'"],
  ['limits', `<munderover>${op('∑')}${a}${b}</munderover>`, tex`\sum_{a}^{b}`],
  ['accents and stacks', `<mover>${a}${op('^')}</mover><munder>${a}${b}</munder>`, tex`\hat{a}\underset{b}{a}`],
  ['a labelled brace', `<munder><munder>${a}${op('⏟')}</munder>${b}</munder>`, tex`\underbrace{a}_{b}`],
  ['prescripts', `<mmultiscripts>${a}${b}<none/><mprescripts/><none/>${c}</mmultiscripts>`, '{}^{c}a_{b}'],
  [
    'a matrix',
    `<mfenced open="[" close="]"><mrow>${TABLE}</mrow></mfenced>`,
    tex`\begin{bmatrix}a & b \\ c\end{bmatrix}`,
  ],
  ['cases', `<mrow>${op('{')}${TABLE}</mrow>`, tex`\begin{cases}a & b \\ c\end{cases}`],
  ['fences with separators', `<mfenced open="{" close="}" separators=";">${a}${b}</mfenced>`, tex`\{a;b\}`],
  ['a box', `<menclose notation="box">${a}</menclose>`, tex`\boxed{a}`],
  ['a missing child', `<mfrac>${a}</mfrac>`, tex`\frac{a}{}`],
  [
    'the author’s LaTeX',
    `<semantics>${a}<annotation encoding="application/x-tex">{\\displaystyle z}</annotation></semantics>`,
    'z',
  ],
  ['no other annotation', `<semantics>${a}<annotation encoding="StarMath 5.0">z</annotation></semantics>`, 'a'],
];
for (const [name, markup, expected] of cases) {
  test(`writes ${name}`, () => assert.is(mathmlToTex(parseXml(`<math>${markup}</math>`, 'math')), expected));
}

test.run();
