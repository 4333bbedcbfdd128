import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { markdownOf } from '../../support/convert.js';
import { area, makePdf, stream, text, unicode } from '../../support/pdf.js';
import { pageOf, rounded, spell, wordsOf } from './support.js';

const RECT = `/Rect ${area(150, 90, 200, 14)}`;
const annotated = (annotation, content = '') => ({ content, entries: `/Annots [<< ${annotation} >>]` });
const objects = { look: stream('BT /mono 5 Tf 0 1 Td (Paid) Tj ET', '/Subtype /Form /BBox [0 0 100 7]') };

const shownValues = [
  ['a text field', `/Subtype /Widget /FT /Tx /V ${unicode('Zoë Ash')}`, 'Zoë Ash'],
  ["a value that a field's parent holds", '/Subtype /Widget /Parent << /FT /Tx /V (held) >>', 'held'],
  ['a choice by its shown name', '/Subtype /Widget /FT /Ch /Opt [[(w) (Winter)] [(s) (Summer)]] /V (w)', 'Winter'],
  ['several choices', '/Subtype /Widget /FT /Ch /V [(a) (b)]', 'a, b'],
  ['a ticked box', '/Subtype /Widget /FT /Btn /V /Yes /AS /Yes', '☒'],
  ['a radio button that is not the chosen one', '/Subtype /Widget /FT /Btn /V /Other /AS /Off', '☐'],
  ['nothing for a push button', '/Subtype /Widget /FT /Btn /Ff 65536', ''],
  ['nothing for a password', '/Subtype /Widget /FT /Tx /Ff 8192 /V (secret)', ''],
  ['nothing for a hidden field', '/Subtype /Widget /FT /Tx /F 2 /V (unseen)', ''],
  ['a value rather than its drawing', '/Subtype /Widget /FT /Tx /V (Due) /AP << /N @look >>', 'Due'],
  ['the drawing of a field with no value', '/Subtype /Widget /FT /Tx /AP << /N @look >>', 'Paid'],
  ['typed-on text', '/Subtype /FreeText /IT /FreeTextTypeWriter /Contents (Paid) /AP << /N @look >>', 'Paid'],
];

for (const [name, annotation, expected] of shownValues) {
  test(`shows ${String(name)}`, async () => {
    const { content, comments } = await pageOf(annotated(`${annotation} ${RECT}`), { objects });
    assert.equal([spell(content.words), comments], [expected, []]);
  });
}

test('stretches a stamp over its box', async () => {
  const [word] = await wordsOf(annotated(`/Subtype /Stamp /AP << /N @look >> ${RECT}`), { objects });
  assert.equal([word.text, word.size, rounded(word)], ['Paid', 10, [150, 94, 174, 104]]);
});

test('wraps a long value inside its field', async () => {
  const value = 'one two three four five six seven\\rend';
  const words = await wordsOf(
    annotated(`/Subtype /Widget /FT /Tx /Ff 4096 /V (${value}) /Rect ${area(100, 100, 80, 30)}`),
  );
  assert.is(spell(words), value.replace('\\r', ' '));
  assert.is(new Set(words.map((word) => word.top)).size, 4);
  for (const [left, top, right, bottom] of words.map(rounded)) {
    assert.ok(left >= 100 && right <= 180 && top >= 100 && bottom <= 130);
  }
});

const LINE = [text('see', 100, 100), text('the tides', 152, 100)];

test('links the words under a link', async () => {
  const words = await wordsOf(annotated(`/Subtype /Link /A << /S /URI /URI (www.example.org) >> ${RECT}`, LINE));
  assert.equal(
    words.map((word) => word.url),
    [undefined, 'http://www.example.org', 'http://www.example.org'],
  );
});

const ADDRESS = '/S /URI /URI (https://example.org)';
const storedApart = [
  ['passes over a link within the document', '/Subtype/Link/A<</S/GoTo/D(tides)>>', 'see the tides\n'],
  ['follows an address', `/Subtype/Link/A<<${ADDRESS}>>`, 'see [the tides](https://example.org)\n'],
  ['follows an action that is stored apart', '/Subtype /Link /A @action', 'see [the tides](https://example.org)\n'],
  [
    'follows an escaped name',
    '/Subtype/Link/A<</#55RI(https://example.org)>>',
    'see [the tides](https://example.org)\n',
  ],
  [
    'keeps a comment about links',
    '/Contents (/Subtype /Link ok) /Subtype /Text',
    'see the tides\n\n> **Comment:** /Subtype /Link ok\n',
  ],
];
for (const [name, annotation, expected] of storedApart) {
  test(`of annotations that are objects, ${name}`, async () => {
    const page = { content: text('see the tides', 126, 100), entries: '/Annots [@note]' };
    const objects = { note: `<< ${annotation} ${RECT} >>`, action: `<< ${ADDRESS} >>` };
    assert.is(await markdownOf('a.pdf', makePdf([page], { objects })), expected);
  });
}

test('quotes what a highlight comments on', async () => {
  const highlight = `/Subtype /Highlight /T (Editor) /Contents (Which ones?) /QuadPoints [165 702 200 702 165 688 200 688] ${RECT}`;
  assert.is(
    await markdownOf('a.pdf', makePdf([annotated(highlight, text('Please see the tides', 115, 100))])),
    'Please see the tides\n\n> **Comment by Editor:** on "the tides": Which ones?\n',
  );
});

test.run();
