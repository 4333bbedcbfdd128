import { deflateSync } from 'node:zlib';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { line, picture, rectangle, stream, text, unicode } from '../../support/pdf.js';
import { seeded } from '../../support/random.js';
import { pageOf, rounded, shown, spell, wordsOf } from './support.js';

const spellings = [
  ['parts words at spaces', shown('(one two) Tj'), 'one two'],
  ['parts words at a wide kern and not at a narrow one', shown('[(W) 80 (ave) -300 (on)] TJ'), 'Wave on'],
  ['joins a word that is shown in pieces', shown('(har) Tj (bour) Tj'), 'harbour'],
  ['keeps a letter-spaced word whole', shown('2 Tc (TIDE TABLE) Tj'), 'TIDE TABLE'],
  ['parts columns that are spaced by Tc', shown('30 Tc (1234) Tj'), '1 2 3 4'],
  ['ignores a space that takes no room', shown('[(har ) 278 (bour)] TJ'), 'harbour'],
  ['reads escapes and nested brackets', shown('(a\\(b\\) (c) \\101\\\r\nd\\\\) Tj'), 'a(b) (c) Ad\\'],
  ['reads hexadecimal strings with gaps and an odd digit', shown('<48 69 7> Tj'), 'Hip'],
  ['moves to the next line', shown('12 TL (a) Tj T* (b) Tj (c) \' 0 0 (d) " 0 -12 TD (e) Tj'), 'a b c d e'],
  ['skips comments and unknown operators', shown('% (no) Tj\nzzz (yes) Tj'), 'yes'],
  ['reads operators with no space between them', 'qBT/regular 10 Tf 72 700 Td(tight)TjETQ', 'tight'],
  ['reads a name with an escape', shown('(name) Tj', 're#67ular'), 'name'],
  ['reads a missing font as Helvetica', shown('(still here) Tj', 'none'), 'still here'],
  ['survives a restore without a save', `Q Q ${shown('(on) Tj')}`, 'on'],
  ['puts an accent on the letter drawn under it', shown('[(caf) -111 (\\264) 444 (e)] TJ'), 'café'],
  ['puts a cedilla on the letter before it', shown('[(fac) 416 (\\270) -83 (ade)] TJ'), 'façade'],
  ['leaves an accent that stands alone', shown('(a`b`) Tj'), 'a`b`'],
  [
    'replaces glyphs by their ActualText',
    shown(`(a) Tj /Span <</ActualText ${unicode('ﬂ o')}>> BDC (XYZ) Tj EMC (at) Tj`),
    'afl oat',
  ],
  [
    'keeps glyphs whose ActualText spans lines',
    shown('/Span <</ActualText (no)>> BDC (a) Tj 0 -20 Td (b) Tj EMC'),
    'a b',
  ],
  [
    'goes on after an inline picture',
    `q 50 0 0 1 72 600 cm BI /IM true /W 1 /H 1 ID \0\nEI Q ${shown('(after) Tj')}`,
    'after',
  ],
  [
    'drops a soft hyphen that shows nothing',
    shown('(har) Tj /Span <</ActualText <feff00ad>>> BDC [( ) 278] TJ EMC (bour) Tj'),
    'harbour',
  ],
  [
    'reads text once that is drawn again in each cell that it crosses',
    [70, 110, 150].map((x) => `q ${x} 690 40 20 re W n ${shown('(one long note over cells) Tj')} Q`),
    'one long note over cells',
  ],
  ['keeps invisible text', shown('3 Tr (layer) Tj'), 'layer'],
  [
    'drops an invisible copy of visible text',
    [text('seen', 72, 100), '3 Tr', text('seem', 73, 101), text('more', 200, 100)],
    'seen more',
  ],
  ['keeps real double letters', shown('(l) Tj (l) Tj (1100) Tj'), 'll1100'],
];

for (const [name, content, expected] of spellings) {
  test(name, async () => assert.is(spell(await wordsOf(content)), expected));
}

const emboldenings = [
  ['a line drawn twice', [text('Cool slowly', 72, 100), text('Cool slowly', 72.3, 100)]],
  ['each glyph drawn twice', shown('[(C) 700 (Co) 540 (o) 0 (o) 540 (ol) 210 (l slowly)] TJ')],
  ['stroked type', shown('2 Tr (Cool slowly) Tj')],
];

for (const [name, content] of emboldenings) {
  test(`reads ${String(name)} once, in bold`, async () => {
    const words = await wordsOf(content);
    assert.equal([spell(words), words[0].font.bold], ['Cool slowly', true]);
  });
}

test('leaves the word before an overprinted one regular', async () => {
  const words = await wordsOf([text('plain', 72, 100), text('bold', 100, 100), text('bold', 100.3, 100)]);
  assert.equal(
    words.map((word) => word.font.bold),
    [false, true],
  );
});

test('takes slanted type for italic', async () => {
  const [word] = await wordsOf('BT /regular 10 Tf 1 0 0.25 1 72 700 Tm (lean) Tj ET');
  assert.equal([word.font.italic, word.size], [true, 10]);
});

const MONO = text('four', 100, 200, { font: 'mono' });
const placings = [
  ['upright text', MONO, '', [100, 192, 124, 202], 0],
  ['turned text', text('four', 100, 200, { font: 'mono', angle: 90 }), '', [98, 200, 108, 224], 90],
  ['text on a page turned right', MONO, '/Rotate 90', [590, 100, 600, 124], 90],
  ['text on a page turned over', MONO, '/Rotate 180', [488, 590, 512, 600], 180],
  ['text on a page turned left', MONO, '/Rotate -90', [192, 488, 202, 512], 270],
  ['text in a crop box', MONO, '/CropBox [50 0 612 692]', [50, 92, 74, 102], 0],
  ['text in larger units', MONO, '/UserUnit 2', [200, 384, 248, 404], 0],
  ['narrowed and raised text', `50 Tz 5 Ts ${MONO}`, '', [100, 187, 112, 197], 0],
  ['text of negative size', 'BT /mono -10 Tf -1 0 0 -1 100 592 Tm (four) Tj ET', '', [100, 192, 124, 202], 0],
];

for (const [name, content, entries, box, angle] of placings) {
  test(`places ${String(name)}`, async () => {
    const [word] = await wordsOf({ content, entries });
    assert.equal([rounded(word), word.angle], [box, angle]);
  });
}

const TINT = '[/Separation /Red /DeviceRGB << /FunctionType 2 /Domain [0 1] /N 1 /C0 [1 1 1] /C1 [1 0 0] >>]';
for (const [operators, color] of [
  ['0.2 g', 0x333333],
  ['0 0 1 rg', 0xff],
  ['1 0 1 0 k', 0xff00],
  ['/Spot cs 1 scn', 0xff0000],
]) {
  test(`reads the colour "${String(operators)}"`, async () => {
    const [word] = await wordsOf({ content: [operators, MONO], resources: `/ColorSpace << /Spot ${TINT} >>` });
    assert.is(word.color, color);
  });
}

test('takes a font from the graphics state', async () => {
  const [word] = await wordsOf({
    content: '/G gs BT 72 700 Td (x) Tj ET',
    resources: '/ExtGState << /G << /Font [@bold 14] >> >>',
  });
  assert.equal([word.font.name, word.size], ['Helvetica-Bold', 14]);
});

const form = (content, entries = '') => stream(content, `/Subtype /Form /BBox [0 0 612 792] ${entries}`);

test('draws a form through its matrix, and restores the state after it', async () => {
  const page = { content: ['/X Do', text('after', 72, 300)], resources: '/XObject << /X @x >>' };
  const words = await wordsOf(page, {
    objects: { x: form(`${MONO} 2 0 0 2 0 0 cm q /X Do`, '/Matrix [1 0 0 1 10 0]') },
  });
  assert.equal(
    words.map((word) => [word.text, word.left]),
    [
      ['four', 110],
      ['after', 72],
    ],
  );
});

test('refuses forms that multiply each other', async () => {
  const level = (i) => [
    `f${i}`,
    form('/N Do '.repeat(10).padEnd(200_000, '%'), `/Resources << /XObject << /N @f${i + 1} >> >>`),
  ];
  const objects = { ...Object.fromEntries([0, 1, 2, 3, 4, 5].map(level)), f6: form('') };
  const error = await pageOf({ content: '/N Do', resources: '/XObject << /N @f0 >>' }, { objects }).catch(
    (thrown) => thrown,
  );
  assert.is(error.code, 'limit_exceeded');
});

const LAYERS = {
  catalog: '/OCProperties << /OCGs [@on @off] /D << /OFF [@off] >> >>',
  objects: { on: '<< /Type /OCG >>', off: '<< /Type /OCG >>' },
};
const layered = (layer) => ({
  content: `/OC /L BDC ${text('b', 72, 200)} EMC`,
  resources: `/Properties << /L ${layer} >>`,
});
const hidings = [
  ['text off the page', text('b', 700, 100), true],
  ['text outside the clipping path', `q 0 0 50 50 re W n ${text('b', 72, 200)} Q`, true],
  ['a layer that is off', layered('@off'), true],
  ['a layer that is on', layered('@on'), false],
  ['content that needs any of two layers', layered('<< /OCGs [@on @off] >>'), false],
  ['content that needs both layers on', layered('<< /OCGs [@on @off] /P /AllOn >>'), true],
  ['content that needs both layers off', layered('<< /OCGs [@on @off] /P /AllOff >>'), true],
  ['content that needs one layer off', layered('<< /OCGs [@on @off] /P /AnyOff >>'), false],
];

for (const [name, page, isHidden] of hidings) {
  test(`${isHidden ? 'sets aside' : 'shows'} ${String(name)}`, async () => {
    const { content, hiddenWords } = await pageOf(page, LAYERS);
    assert.equal([spell(content.words), spell(hiddenWords)], isHidden ? ['', 'b'] : ['b', '']);
  });
}

const drawings = [
  ['a level line', line(10, 20, 110, 20), ['level'], []],
  ['a stroked rectangle', rectangle(10, 10, 100, 50), ['level', 'upright', 'level', 'upright'], []],
  ['a thin filled rectangle', rectangle(10, 10, 1, 50, 0), ['upright'], []],
  ['a filled rectangle', rectangle(10, 10, 100, 50, 0.5), [], ['rectangle']],
  ['a broad stroke', `20 w ${line(10, 50, 110, 50)}`, [], ['rectangle']],
  ['a sloping line', line(10, 20, 110, 90), [], ['polygon']],
  ['a closed triangle', '10 10 m 50 10 l 30 40 l b', [], ['polygon']],
  ['a letter of two curves', '10 10 m 20 30 30 30 40 10 c 15 12 m 20 20 30 12 v f*', [], ['curve']],
  ['a clipping path', '10 10 100 100 re W* n', [], []],
];

for (const [name, content, rules, shapes] of drawings) {
  test(`sorts ${String(name)} into rules and shapes`, async () => {
    const page = (await pageOf(content)).content;
    assert.equal(
      page.rules.map((rule) => (rule.horizontal ? 'level' : 'upright')),
      rules,
    );
    assert.equal(
      page.shapes.map((shape) => shape.kind),
      shapes,
    );
  });
}

test('places a picture without decoding it, and takes a thin one for a rule', async () => {
  const image = stream('not a picture', '/Subtype /Image /Width 9 /Height 9 /ColorSpace /DeviceRGB /Filter /DCTDecode');
  const page = {
    content: [picture('I', 10, 20, 100, 50), picture('I', 10, 90, 100, 1)],
    resources: '/XObject << /I @image >>',
  };
  const { images, rules } = (await pageOf(page, { objects: { image } })).content;
  assert.equal([images.map(rounded), images[0].name, rules.length], [[[10, 20, 110, 70]], 'page1-1.jpg', 1]);
});

test('reads on past a damaged stream, and keeps the fault', async () => {
  const packed = (bytes) => stream(bytes, '/Filter /FlateDecode');
  const objects = { bad: packed(Buffer.from([0x78, 0x9c, 0xff, 0xff])), good: packed(deflateSync(MONO)) };
  const { content, faults } = await pageOf({ content: '', entries: '/Contents [@bad @good]' }, { objects });
  assert.equal([spell(content.words), faults.length], ['four', 1]);
});

test('gives words their structure elements in logical order', async () => {
  const marked = (id, operators) => `/P <</MCID ${id}>> BDC ${operators} EMC`;
  const content = [
    marked(0, text('body', 72, 200)),
    marked(1, text('title', 72, 100)),
    `/Artifact BMC ${text('7', 72, 700)} EMC`,
  ];
  const objects = {
    root: '<< /K @all /RoleMap << /Chapter /H1 >> /ParentTree << /Nums [0 [@body @title]] >> >>',
    all: '<< /S /Document /P @root /K [@title @body] >>',
    title: '<< /S /Chapter /P @all /K 1 >>',
    body: '<< /S /P /P @all /K 0 >>',
  };
  const [body, title, number] = await wordsOf(
    { content, entries: '/StructParents 0' },
    { catalog: '/StructTreeRoot @root', objects },
  );
  assert.equal([title.tag.role, body.tag.role, body.tag.parent.role, number.artifact], ['H1', 'P', 'Document', true]);
  assert.ok(title.tag.order < body.tag.order);
});

test('gives finite boxes and words without spaces for any operators', async () => {
  const tokens =
    '0 1 -5 10 300 .5 (a) (b\\040c) <41> [ ] << >> /regular BT ET Tf Td Tm Tj TJ Tc Tz cm q Q re m l c W n f S BDC EMC BI ( %'.split(
      ' ',
    );
  for (let seed = 0; seed < 60; seed++) {
    const random = seeded(seed);
    const { content } = await pageOf(shown(random.list(5, 200, () => random.pick(tokens)).join(' ')));
    for (const box of [...content.words, ...content.rules, ...content.shapes]) {
      assert.ok(rounded(box).every(Number.isFinite), `seed ${seed}`);
    }
    for (const word of content.words) assert.match(word.text, /^\S+$/, `seed ${seed}`);
  }
});

test.run();
