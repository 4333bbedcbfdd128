import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { open } from '#lib/adapters/rtf/index.js';
import { join, u16, u32, u8 } from '../../support/binary.js';
import { makeCompound } from '../../support/compound.js';
import { convert, failure, markdownOf } from '../../support/convert.js';
import { makeZip } from '../../support/zip.js';

const r = String.raw;
/** `\U` stands for `\u`, which starts an escape in JavaScript. */
const rtf = (body) => Buffer.from(`${r`{\rtf1\ansi`} ${body}}`.replaceAll('\\U', '\\u'), 'latin1');

const FONTS = r`{\fonttbl{\f0\fcharset0 Arial;}{\f1\fcharset204 Arial Cyr;}{\f2\fcharset128 Mincho;}{\f3\fcharset2 Symbol;}{\f4 Courier New;}}`;
const level = (format, text, more = '') => r`{\listlevel\levelnfc${format}\levelstartat1${more}{\leveltext${text};}}`;
const LISTS = r`{\*\listtable{\list${level(0, r`\'02\'00.`)}${level(2, r`\'04\'00.\'01)`)}\listid7}}
{\*\listoverridetable{\listoverride\listid7\ls1}{\listoverride\listid7{\lfolevel\listoverridestartat\levelstartat5}\ls2}}`;
const ROW = r`\trowd\cellx1000\cellx2000`;
const object = (program, streams) =>
  r`{\object\objemb{\*\objclass ${program}}{\*\objdata 01050000${makeCompound(streams).toString('hex')}}{\result shown}}`;
const WORKBOOK = makeZip({
  mimetype: 'application/vnd.oasis.opendocument.spreadsheet',
  'content.xml': `<office:document-content><office:body><office:spreadsheet><table:table table:name="Costs">${[
    ['Item', 'Cost'],
    ['Net', '12'],
  ]
    .map(
      (row) =>
        `<table:table-row>${row.map((cell) => `<table:table-cell><text:p>${cell}</text:p></table:table-cell>`).join('')}</table:table-row>`,
    )
    .join('')}</table:table></office:spreadsheet></office:body></office:document-content>`,
});

// oxfmt-ignore
const cases = [
  ['bytes are in the code page of their font', r`${FONTS}\f0 \'80 {\f1 \'cc\'e8\'f0} {\f2 \'83\\\'82\'a0}`, '€ Мир ソあ'],
  ["bytes with no font are in the document's code page", r`\ansicpg1250 \'e8`, 'č'],
  ['double-byte text takes the font named for it', r`${FONTS}\loch\f0\dbch\af2 \'82\'a0`, 'あ'],
  ['fonts need no groups of their own', r`{\fonttbl\f0 Arial;\f1\fcharset204 Cyr;}\f1 \'e0`, 'а'],
  ['a font table may be stored twice', r`{\Upr{\fonttbl{\f1\fcharset204 A;}}{\*\Ud{\fonttbl{\f1 A;}}}}\f1 \'e0`, 'а'],
  ['the fallback after a Unicode character is dropped', r`\U955?x {\Uc2\U955\'3f\'3fy} \U955?z {\Uc0\U955 w}`, 'λx λy λz λw'],
  ['two halves make one character', r`\U-10179?\U-8704?`, '😀'],
  ['named characters and escapes', r`\ldblquote a\emdash b\rdblquote  \{c\} d\-e`, '“a—b” {c} de'],
  ['a symbol font shows its signs', r`${FONTS}{\f3 ab} ab`, 'αβ ab'],
  ['a backslash before a line end ends a paragraph', 'one\\\ntwo', 'one\n\ntwo'],
  ['marks end with their group or at plain', r`{\b a} b \i c\plain  d \b e\b0  x{\super 2}`, '**a** b *c* d **e** x<sup>2</sup>'],
  ['hidden and deleted text is left out', r`a{\v b}{\deleted c\par}{\revised d}`, 'ad'],
  ['unknown optional groups are passed over', r`a{\*\novel b}{\novel c}{\xe d}`, 'ac'],
  ['binary data may hold braces', r`a{\*\novel\bin2 }}}b`, 'ab'],
  ['text after a brace too many is kept', r`a\par}b`, 'a\n\nb'],
  ['a fixed-width font marks code', r`${FONTS}Now run {\f4 make} again`, 'Now run `make` again'],
  ['a document in a fixed-width font is not code', r`${FONTS}\f4 Dear {\b reader},\par hello`, 'Dear **reader**,\n\nhello'],
  ['a style that is based on a heading is one', r`{\stylesheet{\s1\i heading 2;}{\s2\sbasedon1\i Mine;}}\s2\i Title\par`, '## Title'],
  ['a style that is based on itself ends', r`{\stylesheet{\s1\sbasedon1 Loop;}}\s1 Text\par`, 'Text'],
  ['an outline level makes a heading', r`\outlinelevel2 Deep\par\pard\outlinelevel9 Body\par`, '### Deep\n\nBody'],
  ['lists count on, nest and start again', r`${LISTS}\ls1 a\par\ilvl1 b\par\pard c\par\ls1 d\par\pard e\par\ls2 f\par`, '1. a\n   - 1.i) b\n\nc\n\n2. d\n\ne\n\n5. f'],
  ['old lists show their stored numbers', r`${FONTS}{\pntext 3.\tab}{\*\pn\pndec}a\par{\pntext 4.\tab}b\par c\par{\pntext\f3\'b7\tab}d\par`, '3. a\n4. b\n\nc\n\n- d'],
  ['a typed bullet before a tab makes an item', r`\fi-360\li360\bullet\tab a\par\li720\endash\tab b\par`, '- a\n  - b'],
  ['a link may hold marks', r`{\field{\*\fldinst HYPERLINK "https://example.org" \\l "top"}{\fldrslt a {\b b}}}`, '[a **b**](https://example.org#top)'],
  ['a field inside an instruction is part of it', r`{\field{\*\fldinst HYPERLINK "{\field{\*\fldinst X}{\fldrslt https://example.org}}"}{\fldrslt a}}`, '[a](https://example.org)'],
  ['a reading follows its base', r`{\field{\*\fldinst EQ \\o\\ad(\\s\\Up 9(kyo),To)}{\fldrslt}}`, 'To(kyo)'],
  ['a checkbox shows its state', r`Yes {\field{\*\fldinst FORMCHECKBOX{\*\formfield{\fftype1\ffres25\ffdefres1}}}{\fldrslt}}`, 'Yes ☒'],
  ['a drop-down list shows its choice', r`{\field{\*\fldinst FORMDROPDOWN{\*\formfield{\fftype2\ffres1{\*\ffl a}{\*\ffl b}}}}{\fldrslt}}`, 'b'],
  ['a row may be defined after its cells', r`\intbl a\cell b\cell${ROW}\row\intbl c\cell d\cell\row\pard e`, '| a | b |\n| --- | --- |\n| c | d |\n\ne'],
  ['a deleted row is left out', r`${ROW}\intbl a\cell b\cell\row{\deleted x\cell y\cell\row}c\cell d\cell\row`, '| a | b |\n| --- | --- |\n| c | d |'],
  ['a row that never ends is kept', r`${ROW}\intbl a\cell b\cell\row c\cell d\cell`, '| a | b |\n| --- | --- |\n| c | d |'],
  ['a text box shows once', r`a{\shp{\*\shpinst{\shptxt box\par}}{\shprslt{\*\do{\dptxbxtext box\par}}}}\par`, 'a\n\nbox'],
  ['grouped shapes and WordArt show', r`{\shpgrp{\*\shpinst{\shp{\*\shpinst{\sp{\sn gtextUNICODE}{\sv Art}}}}}}`, 'Art'],
  ['a picture shows once', r`{\*\shppict{\pict\pngblip 00}}{\nonshppict{\pict\wmetafile8 00}}`, '![](moonbitmark-asset://image1.png)'],
  ['equal headers show once', r`{\header Top}{\headerf Top}{\footer 12}a`, 'a\n\n**Page header:** Top'],
  ['an equation on its own is displayed', r`{\mmath{\*\moMath{\mnary{\mnaryPr{\mchr\U8721?}}{\msub{\mr k}}{\me{\f0{\mr\msty1 x}}}}}{\mmathPict{\pict\pngblip 00}}}\par`, '$$\\sum_{k}\\mathbf{x}$$'],
  ['an equation object is read', `a ${object('Equation.3', { 'Equation Native': join(u16(2), u8(3, 1, 1, 3, 0, 2, 131), u16(120), u8(0)) })}`, 'a $x$'],
  ['wrapped HTML is read as HTML', r`\fromhtml1${FONTS}{\*\htmltag <h2>}\htmlrtf{\b\f1 x\htmlrtf0 \'e0\htmlrtf}\htmlrtf0{\*\htmltag </h2><a href="https://example.org">}caf\'e9{\*\htmltag </a>}`, '## а\n\n[café](https://example.org)'],
];

for (const [name, body, expected] of cases) {
  test(name, async () => assert.is(await markdownOf('a.rtf', rtf(body)), `${expected}\n`));
}

test('an embedded workbook shows its cells', async () => {
  const markdown = await markdownOf('a.rtf', rtf(object('Excel.OpenDocumentSpreadsheet.12', { Package: WORKBOOK })));
  assert.match(markdown, /^shown\n\n> \*\*Embedded workbook:[^]*> \| Net \| 12 \|/);
});

const warnings = [
  ['a file that is cut short', rtf('shown{').subarray(0, -1), 'truncated'],
  ['an object of another program', rtf(object('Visio.Drawing', { Data: u8(1) })), 'embedded_object'],
  ['a damaged workbook', rtf(object('Excel.Sheet.8', { Other: u8(1) })), 'embedded_object'],
  ['a picture for one device', rtf(r`shown{\pict\wbitmap0 00}`), 'unreadable_picture'],
];

for (const [name, bytes, code] of warnings) {
  test(`reports ${name}`, async () => {
    const { markdown, diagnostics } = await convert('a.rtf', bytes);
    assert.equal([markdown, diagnostics.map((diagnostic) => diagnostic.code)], ['shown\n', [code]]);
  });
}

test('a bitmap becomes a BMP file', () => {
  const bitmap = join(u32(40, 1, 1), u16(1, 1), Buffer.alloc(24 + 8 + 4));
  const { bytes } = open({ bytes: rtf(r`{\pict\dibitmap0 ${bitmap.toString('hex')}}`) }, {}).asset('image1.bmp');
  assert.equal([bytes.toString('latin1', 0, 2), bytes.readUInt32LE(2), bytes.readUInt32LE(10)], ['BM', 66, 62]);
});

test('refuses groups and tables that nest without end', async () => {
  for (const body of ['{'.repeat(5000), r`\itap99999 a\par`]) {
    assert.is((await failure(convert('a.rtf', rtf(body)))).code, 'limit_exceeded');
  }
});

test('refuses a file whose text is all inside a group that never ends', async () => {
  assert.match((await failure(convert('a.rtf', rtf(r`{\fonttbl{\f0 Arial;} a`)))).message, 'before any text');
});

test('refuses what is not RTF', () =>
  assert.throws(() => open({ bytes: Buffer.from('hello') }, {}), /not start as RTF/));

test.run();
