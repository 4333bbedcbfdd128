import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { makeCompound } from '../../support/compound.js';
import { convert, failure, markdownOf } from '../../support/convert.js';
import { picturesOf, PIXEL } from '../../support/opened.js';
import { compressRtf, itemStreams } from '../../support/outlook.js';

const [SUBJECT, BODY, RTF, HTML, NAME, DATA, FILE_NAME] = [0x37, 0x1000, 0x1009, 0x1013, 0x3001, 0x3701, 0x3707];
const message = (properties) => makeCompound(itemStreams({ [SUBJECT]: 'Tides', ...properties }));
const WRAPPED = String.raw`{\rtf1\ansi\ansicpg1251\fromhtml1{\fonttbl{\f0 Arial;}}{\*\htmltag64 <p><b>}\htmlrtf {\b x\htmlrtf0 \'cc\'ee\'f0\'e5\htmlrtf }\htmlrtf0{\*\mhtmltag1 <i>}{\*\htmltag72 </b>} \{\u28526?\}\emdash}`;

const bodies = [
  ['reads a plain body', { [BODY]: 'one\r\ntwo' }, 'one  \ntwo'],
  ['reads a body in the message’s code page', { [BODY]: { ansi: [0xcc, 0xee, 0xf0, 0xe5] }, 0x3ffd: 1251 }, 'Море'],
  ['reads an HTML body', { [BODY]: 'plain', [HTML]: Buffer.from('<b>é</b>'), 0x3fde: 65001 }, '**é**'],
  ['reads HTML wrapped in RTF', { [BODY]: 'plain', [RTF]: compressRtf(WRAPPED) }, '**Море** {潮}—'],
  ['reads an RTF body', { [BODY]: 'plain', [RTF]: compressRtf(String.raw`{\rtf1 a {\i b}}`) }, 'a *b*'],
  [
    'reads the text that an RTF body wraps',
    { [BODY]: 'plain', [RTF]: compressRtf(String.raw`{\rtf1\fromtext x}`) },
    'plain',
  ],
];
for (const [name, properties, expected] of bodies) {
  test(name, async () =>
    assert.is((await markdownOf('a.msg', message(properties))).replace('# Tides\n\n', '').trim(), expected),
  );
}

test('uses the plain body where the rich one is damaged', async () => {
  const { markdown, diagnostics } = await convert(
    'a.msg',
    message({ [BODY]: 'plain', [RTF]: compressRtf(WRAPPED).subarray(0, 40) }),
  );
  assert.equal([markdown, diagnostics[0].code], ['# Tides\n\nplain\n', 'damaged']);
});

test('shows the header with internet addresses only', async () => {
  const recipients = [
    { [NAME]: 'Crew', 0x3003: '/O=PORT/CN=CREW', 0x39fe: 'c@e.org', 0x0c15: 1 },
    { [NAME]: 'Pilot', 0x0c15: 2 },
  ];
  assert.is(
    await markdownOf(
      'a.msg',
      message({ 0x0c1a: 'Port', 0x0c1f: '/O=PORT', 0x39: new Date('2024-01-01T11:00:00Z'), recipients }),
    ),
    '# Tides\n\n**From:** Port  \n**To:** Crew (c@e.org)  \n**Cc:** Pilot  \n**Date:** 2024-01-01T11:00:00Z\n',
  );
});

test('converts attached files and messages', async () => {
  const attachments = [
    { [FILE_NAME]: 'a.md', [DATA]: Buffer.from('# Notes') },
    { [NAME]: 'Forwarded', [DATA]: { item: { [SUBJECT]: 'Earlier', [BODY]: 'Hello' } } },
  ];
  const markdown = await markdownOf('a.msg', message({ attachments }));
  assert.match(markdown, '## a.md\n\n### Notes\n\n## Forwarded\n\n### Earlier\n\nHello\n');
});

test('serves an inline picture', async () => {
  const attachments = [{ [FILE_NAME]: 'p.png', [DATA]: PIXEL, 0x3712: 'p@x' }];
  const pictures = await picturesOf('a.msg', message({ [HTML]: '<img src="cid:p@x">', attachments }));
  assert.equal(pictures, [{ bytes: PIXEL, mimeType: 'image/png' }]);
});

test('stops at messages nested past the limit', async () => {
  const nest = (depth) => ({ [SUBJECT]: 'Re', attachments: depth ? [{ [DATA]: { item: nest(depth - 1) } }] : [] });
  assert.match((await convert('a.msg', message(nest(6)))).diagnostics[0].message, 'containerDepth');
});

test('refuses what is no item', async () => {
  assert.is((await failure(convert('a.msg', makeCompound(itemStreams({}))))).code, 'not_mail');
});

test.run();
