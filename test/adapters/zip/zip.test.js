import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { blocksOf, convert, failure, markdownOf } from '../../support/convert.js';
import { opened, picturesOf, PIXEL } from '../../support/opened.js';
import { makeZip } from '../../support/zip.js';

const NOTED = '# Title\n\na[^n]\n\n[^n]: b';

/** An archive whose one member claims to unpack to `size` bytes. */
function claiming(size) {
  const zip = makeZip({ 'big.txt': 'x' });
  zip.writeUInt32LE(size, zip.indexOf('PK\x01\x02') + 24);
  return zip;
}

test('puts each member under its name, with its own notes', async () => {
  assert.is(
    await markdownOf('a.zip', makeZip({ 'a.md': NOTED, 'd/b.md': NOTED })),
    '# a.md\n\n## Title\n\na[^m1-1]\n\n[^m1-1]: b\n\n# d/b.md\n\n## Title\n\na[^m2-1]\n\n[^m2-1]: b\n',
  );
});

test('selects a member, and traces a block through nested archives', async () => {
  const zip = makeZip({ 'a.txt': 'a', 'in.zip': makeZip({ 'b.txt': 'b' }) });
  const blocks = await blocksOf('a.zip', zip, { pages: '2' });
  assert.equal(
    blocks.map(({ provenance }) => provenance.member),
    ['in.zip', 'in.zip/b.txt', 'in.zip/b.txt'],
  );
});

test('lists its members without reading them', async () => {
  const outline = await (await opened('a.zip', makeZip({ 'a.txt': 'abc' }))).outline();
  assert.equal(outline, [{ title: 'a.txt', level: 1, part: 0, size: '3 bytes' }]);
});

test('serves the pictures of members', async () => {
  const page = `<img src="data:image/png;base64,${PIXEL.toString('base64')}">`;
  const pictures = await picturesOf('a.zip', makeZip({ 'a.html': page, 'in.zip': makeZip({ 'a.html': page }) }));
  assert.equal(
    pictures.map(({ bytes }) => bytes),
    [PIXEL, PIXEL],
  );
});

test('names an unreadable member and converts the rest', async () => {
  const { markdown, diagnostics } = await convert('a.zip', makeZip({ 'a.bin': '\0\0\0\0', 'b.txt': 'kept' }));
  assert.match(markdown, /^# a\.bin\n\n\*Not converted: .*\n\n# b\.txt\n\nkept\n$/);
  assert.equal([diagnostics[0].code, diagnostics[0].provenance.member], ['unknown_format', 'a.bin']);
});

test('says that it leaves out bookkeeping files', async () => {
  const { markdown, diagnostics } = await convert('a.zip', makeZip({ '__MACOSX/._a.txt': 'x', 'a.txt': 'a' }));
  assert.equal([markdown, diagnostics[0].code], ['# a.txt\n\na\n', 'bookkeeping_files']);
  assert.match(diagnostics[0].message, /^1 file that .* is left out/);
});

test('stops at archives nested past the limit', async () => {
  const nest = (depth) => makeZip(depth ? { 'in.zip': nest(depth - 1) } : { 'a.txt': 'deep' });
  assert.match((await convert('a.zip', nest(6))).diagnostics[0].message, 'containerDepth');
});

test('limits the unpacked size of nested archives together', async () => {
  const { diagnostics } = await convert('a.zip', makeZip({ 'a.zip': claiming(1.5e9), 'b.zip': claiming(1.5e9) }));
  assert.is(diagnostics.filter(({ message }) => message.includes('unpackedBytes')).length, 1);
});

test('refuses an empty archive', async () => {
  assert.is((await failure(convert('a.zip', makeZip({})))).code, 'empty_archive');
});

test.run();
