import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { habitsOf, judgeTextLayer } from '#lib/adapters/pdf/text-layer.js';
import { convert } from '../../support/convert.js';
import { makePdf, picture, stream, text, textLines } from '../../support/pdf.js';
import { pageOf } from './support.js';

const SENTENCE = 'The harbour stayed open through the whole winter, and the pier took its first boats.';
const body = (line, font) => textLines(Array(8).fill(line), 72, 100, { font });
const shifted = (by) =>
  SENTENCE.replace(/\S/g, (letter) => String.fromCharCode(Math.max(33, letter.charCodeAt(0) + by)));
const SCAN = picture('I', 0, 0, 612, 792);

const read = (content) =>
  pageOf({ content, resources: '/XObject << /I @image >>' }, { objects: { image: stream('', '/Subtype /Image') } });

const verdicts = [
  ['a page of text', body(SENTENCE), 'usable'],
  ['a blank page', '', 'usable'],
  ['text on a full-page picture', [SCAN, body(SENTENCE)], 'usable'],
  ['a figure with a caption', [picture('I', 72, 72, 400, 300), text('Figure 2. The north pier', 72, 400)], 'usable'],
  ['a short scan that was read before', [SCAN, '3 Tr', text('Part Two', 72, 100)], 'usable'],
  ['code with few vowels', body('xs = fft(zz); ptr->nxt = strtbl; mkcfg -xzf pkg.tgz', 'mono'), 'usable'],
  ['a scan', SCAN, 'missing'],
  ['a scan with a stamp', [SCAN, text('Received 4 March, case 2024-117', 72, 40)], 'missing'],
  ['a picture with a page number', [picture('I', 72, 72, 400, 300), text('12', 300, 760)], 'missing'],
  ['letters drawn as outlines', Array(50).fill('10 10 m 20 30 30 30 40 10 c f'), 'missing'],
  ['codes without a meaning', body('\x01\x02\x03 \x04\x05'), 'broken'],
  ['an alphabet shifted by one', body(shifted(1)), 'broken'],
  ['an alphabet shifted to glyph numbers', body(shifted(-29)), 'broken'],
];

for (const [name, content, expected] of verdicts) {
  test(`finds the text of ${String(name)} ${expected}`, async () =>
    assert.is(judgeTextLayer(await read(content), habitsOf([])).text, expected));
}

test('does not take the background of slides for a scan', async () => {
  const slide = await read([SCAN, text('Plans for the spring', 72, 100)]);
  assert.is(judgeTextLayer(slide, habitsOf([slide])).text, 'missing');
  assert.is(judgeTextLayer(slide, habitsOf([slide, slide])).text, 'usable');
});

const FIGURE = picture('I', 72, 72, 400, 300);
const STAMPED = [SCAN, text('Received 4 March, case 2024-117', 72, 40)];

const amongOthers = [
  ['takes a picture among pages of text for a figure', FIGURE, body(SENTENCE), 'usable', /figure.*ocr_images/],
  ['takes a whole-page picture among pages of text for a scan', SCAN, body(SENTENCE), 'missing', /cover 100%/],
  ['takes a picture among stamped scans for a scan', FIGURE, STAMPED, 'missing', /cover 25%/],
  ['takes a picture among scrambled pages for a scan', FIGURE, body(shifted(1)), 'missing', /cover 25%/],
];

for (const [name, content, others, expected, reason] of amongOthers) {
  test(name, async () => {
    const [page, other] = [await read(content), await read(others)];
    const verdict = judgeTextLayer(page, habitsOf([page, other, other]));
    assert.is(verdict.text, expected);
    assert.match(verdict.reason, reason);
  });
}

test('a page that is only a figure is named', async () => {
  const pages = [{ content: FIGURE, resources: '/XObject << /I @image >>' }, body(SENTENCE), body(shifted(0))];
  const { diagnostics } = await convert('a.pdf', makePdf(pages, { objects: { image: stream('', '/Subtype /Image') } }));
  assert.is(diagnostics.find(({ code }) => code === 'unread_picture').message, 'Page 1 is only a picture.');
});

test.run();
