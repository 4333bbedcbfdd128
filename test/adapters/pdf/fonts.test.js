import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { stream } from '../../support/pdf.js';
import { rounded, shown, spell, wordsOf } from './support.js';

const inFont = (font, string, objects) =>
  wordsOf({ content: shown(`${string} Tj`, 'F'), fonts: `/F ${font}` }, { objects });

const widths = (list) =>
  `/FirstChar 0 /LastChar 255 /Widths [${Array.from({ length: 256 }, (_, i) => list[i % list.length]).join(' ')}]`;
const simple = (name, entries = '', descriptor = '', list = [400, 500, 600]) =>
  `<< /Subtype /Type1 /BaseFont /${name} ${widths(list)} /FontDescriptor << /Flags 32 ${descriptor} >> ${entries} >>`;
const named = (names) => simple('Text', `/Encoding << /Differences [65 ${names}] >>`);
const composite = (
  encoding,
  ordering,
  entries = '',
  name = 'Text',
) => `<< /Subtype /Type0 /Encoding /${encoding} ${entries}
  /DescendantFonts [<< /Subtype /CIDFontType0 /BaseFont /${name} /CIDSystemInfo << /Registry (Adobe) /Ordering (${ordering}) >> >>] >>`;
const mapping = (pairs) => ({ map: stream(`begincmap 1 beginbfchar ${pairs} endbfchar endcmap`) });
const mapped = (name) => composite('Identity-H', 'Identity', '/ToUnicode @map', name);
const TYPE_1_PROGRAM =
  '%!PS-AdobeFont\n/Encoding 256 array 0 1 255 {1 index exch /.notdef put} for dup 65 /alpha put readonly def currentfile eexec ';

const texts = [
  ['glyph names', named('/eacute /f_f_i /a.sc /uni20AC'), '(ABCD)', 'éffia€'],
  ["TeX's names for signs", named('/radicallow /floorleft /epsilon1'), '(ABC)', '√⌊ε'],
  ['names that give a place in the font', named('/g43 /g76'), '(AB)', 'Hi'],
  ['a name that nobody knows as unknown', named('/squiggle'), '(A)', '\ufffd'],
  [
    'the encoding inside a Type 1 program',
    simple('Math', '', '/FontFile @file'),
    '(A)',
    'α',
    { file: stream(TYPE_1_PROGRAM) },
  ],
  ['the Symbol font', '<< /Subtype /Type1 /BaseFont /Symbol >>', '(ab)', 'αβ'],
  ['the Dingbats font', '<< /Subtype /Type1 /BaseFont /ZapfDingbats >>', '(4)', '✔'],
  ['a ligature in a Unicode map', mapped(), '<0001>', 'fi', mapping('<0001> <fb01>')],
  ['a right-to-left ligature in visual order', mapped(), '<0001>', '\u0627\u0644', mapping('<0001> <fefb>')],
  ['a doubled mathematical letter once', mapped(), '<0001>', '𝜇', mapping('<0001> <d835df07d835df07>')],
  ['a radical as its ideograph', mapped(), '<0001>', '日', mapping('<0001> <2f47>')],
  ["Office's private-use bullet", mapped('SymbolMT'), '<0001>', '•', mapping('<0001> <f0b7>')],
  ['Chinese by its character map', composite('GBK-EUC-H', 'GB1'), '<d6d0cec4>', '中文'],
  ['Japanese by its collection', composite('Identity-H', 'Japan1'), '<034b034d>', 'あい'],
  ['bare glyph numbers as unknown', composite('Identity-H', 'Identity'), '<0041>', '\ufffd'],
  ['a damaged font as Helvetica', '<< /Subtype 7 >>', '(ok)', 'ok'],
];

for (const [name, font, string, expected, objects] of texts) {
  test(`reads ${String(name)}`, async () => assert.is(spell(await inFont(font, string, objects)), expected));
}

test('runs vertical writing down the page', async () => {
  const [word] = await inFont(composite('Identity-V', 'Japan1'), '<034b034d>');
  assert.equal([word.text, word.angle, word.vertical, rounded(word)], ['あい', 90, true, [67, 92, 77, 112]]);
});

test('sizes a Type 3 font by its widths, and knows where TeX keeps its ligatures', async () => {
  const font = `<< /Subtype /Type3 /FontMatrix [1 0 0 1 0 0] ${widths([2.6])} /Encoding << /Differences [12 /a12 116 /a116] >> >>`;
  const [word] = await inFont(font, '(\\014t)');
  assert.equal([word.text, word.size], ['fit', 50]);
});

/** A TrueType file with just a `head` table, whose style is bold and italic. */
const TRUE_TYPE = Buffer.alloc(82);
TRUE_TYPE.writeUInt16BE(1, 4);
TRUE_TYPE.write('head', 12);
TRUE_TYPE.writeUInt32BE(28, 20);
TRUE_TYPE.writeUInt16BE(3, 28 + 44);

const styles = [
  ['ABCDEF+Arial-BoldItalicMT', 'bold italic'],
  ['HelveticaNeueLTStd-BdIt', 'bold italic'],
  ['NimbusRomNo9L-Medi', 'bold'],
  ['Roboto-Medium', ''],
  ['CMBX12', 'bold'],
  ['CMTI10', 'italic'],
  ['CMTT10', 'monospace'],
  ['CMSY10', '', '/ItalicAngle -14'],
  ['DejaVuSansMono', 'monospace'],
  ['MonotypeCorsiva', ''],
  ['Weighted', 'bold', '/FontWeight 700'],
  ['Leaning', 'italic', '/ItalicAngle -12'],
  ['Flagged', '', '/Flags 33'],
  ['OneWidth', 'monospace', '', [600]],
  ['CIDFont+F2', 'bold italic', '/FontFile2 @file'],
];

for (const [name, expected, descriptor, list] of styles) {
  test(`takes ${String(name)} for ${String(expected || 'regular')}`, async () => {
    const [{ font }] = await inFont(simple(name, '', descriptor, list), '(a)', { file: stream(TRUE_TYPE) });
    assert.is(['bold', 'italic', 'monospace'].filter((trait) => font[trait]).join(' '), expected);
  });
}

test.run();
