import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { convert, failure, markdownOf } from '../../support/convert.js';
import { opened, picturesOf, PIXEL } from '../../support/opened.js';

const HEAD = 'From: port@example.org\nSubject: Tides\n';
const SHOWN = '# Tides\n\n**From:** port@example.org';
const part = (type, body, more = '') => `Content-Type: ${type}\n${more}\n${body}`;
const multipart = (kind, ...parts) =>
  part(`multipart/${kind}; boundary=${kind}`, `${parts.map((one) => `--${kind}\n${one}\n`).join('')}--${kind}--`);
const attached = (name, type, body) => part(type, body, `Content-Disposition: attachment; filename="${name}"\n`);
const picture = (header) =>
  part('image/png', PIXEL.toString('base64'), `Content-Transfer-Encoding: base64\n${header}\n`);

const bodies = [
  [
    'prefers the HTML body, under the subject',
    multipart('alternative', part('text/plain', 'plain'), part('text/html', '<h1>Rich</h1><p hidden>x')),
    '## Rich',
  ],
  [
    'passes over an empty HTML body',
    multipart('alternative', part('text/plain', 'plain'), part('text/html', '<p></p>')),
    'plain',
  ],
  ['reads quoted replies', part('text/plain', 'Yes.\n> Sure?\n>> No.'), 'Yes.\n\n> Sure?\n>\n> > No.'],
  [
    'decodes windows-1252',
    part('text/plain; charset=windows-1252', '=93=805=94', 'Content-Transfer-Encoding: quoted-printable\n'),
    '“€5”',
  ],
];
for (const [name, body, expected] of bodies) {
  test(name, async () => assert.is(await markdownOf('a.eml', HEAD + body), `${SHOWN}\n\n${expected}\n`));
}

test('shows the header', async () => {
  const mail =
    'Subject: =?utf-8?q?Mar=C3=A9e?=\nFrom: Port <p@e.org>\nTo: Crew: a@e.org, b@e.org;\nDate: 1 Jan 2024 12:00 +0100\n\nHi';
  const { markdown, title, metadata } = await convert('a.eml', mail);
  assert.is(
    markdown,
    '# Marée\n\n**From:** Port (p@e.org)  \n**To:** Crew: a@e.org, b@e.org  \n**Date:** 2024-01-01T11:00:00Z\n\nHi\n',
  );
  assert.equal([title, metadata.author], ['Marée', 'Port (p@e.org)']);
});

test('converts attachments and forwarded mail, and names what it cannot', async () => {
  const mail =
    HEAD +
    multipart(
      'mixed',
      part('text/plain', 'See these.'),
      attached('a.md', 'text/markdown', '# Notes'),
      attached('b.bin', 'application/octet-stream', '\0\0\0\0'),
      part('message/rfc822', 'Subject: Earlier\n\nHello'),
    );
  const { markdown, diagnostics } = await convert('a.eml', mail);
  assert.equal(markdown.match(/^#.*/gm), [
    '# Tides',
    '## a.md',
    '### Notes',
    '## b.bin',
    '## attachment-3.eml',
    '### Earlier',
  ]);
  assert.match(markdown, '**Attachments:** a.md, b.bin, attachment-3.eml');
  assert.equal(
    diagnostics.map(({ provenance }) => provenance.member),
    ['b.bin'],
  );
  assert.equal(
    (await (await opened('a.eml', mail)).outline()).map((entry) => entry.part),
    [0, 1, 2, 3],
  );
});

test('shows an inline picture in the body only', async () => {
  const mail = HEAD + multipart('related', part('text/html', '<img src="cid:p@x">'), picture('Content-ID: <p@x>'));
  assert.equal(await picturesOf('a.eml', mail), [{ bytes: PIXEL, mimeType: 'image/png' }]);
});

test('reads MHTML as the page that it is', async () => {
  const html = part(
    'text/html',
    '<nav>Menu</nav><a href=b>Page</a><img src=p.png>',
    'Content-Location: https://e.org/a\n',
  );
  const saved = `From: <Saved by Blink>\n${multipart('related', html, picture('Content-Location: https://e.org/p.png'))}`;
  assert.is(await markdownOf('a.mhtml', saved), '[Page](https://e.org/b)![](moonbitmark-asset://picture-1.png)\n');
  assert.equal((await picturesOf('a.mhtml', saved))[0].bytes, PIXEL);
});

test('says when the body is encrypted', async () => {
  const { diagnostics } = await convert(
    'a.eml',
    HEAD + multipart('encrypted', part('application/pgp-encrypted', 'Version: 1')),
  );
  assert.is(diagnostics[0].code, 'encrypted');
});

test('refuses what is no message', async () => {
  assert.is((await failure(convert('a.eml', 'just some words'))).code, 'not_mail');
});

test.run();
