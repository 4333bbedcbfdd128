import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Assets } from '#lib/adapters/shared/assets.js';
import { openZip } from '#lib/adapters/shared/zip.js';
import { failure } from '../../support/convert.js';
import { makeZip } from '../../support/zip.js';

const TEXT = 'text '.repeat(100);
const archive = () => makeZip({ 'Folder/a.txt': TEXT });

async function streamed(zip, name) {
  const chunks = [];
  for await (const chunk of zip.stream(name)) chunks.push(chunk);
  return Buffer.concat(chunks).toString();
}

test('reads packed and stored members, whole or in chunks, in any letter case', async () => {
  const zip = await openZip(makeZip({ 'Folder/a.txt': TEXT, mimetype: TEXT }));
  for (const name of ['/folder/A.txt', 'mimetype']) {
    assert.equal([zip.read(name).toString(), await streamed(zip, name), zip.size(name)], [TEXT, TEXT, TEXT.length]);
  }
  assert.is(zip.read('none'), undefined);
  assert.is((await failure(streamed(zip, 'none'))).code, 'missing_member');
});

test('opens an archive with bytes after its end', async () => {
  assert.ok((await openZip(Buffer.concat([archive(), Buffer.from('\r\n<html>')]))).has('Folder/a.txt'));
});

test('refuses an archive that is cut short', async () => {
  assert.is((await failure(openZip(archive().subarray(0, 60)))).code, 'bad_zip');
});

// Each row changes one field of the directory entry, at an offset.
const faults = [
  ['is encrypted', 8, 1, 'encrypted'],
  ['is packed in another way', 10, 12, 'zip_method'],
  ['is larger than its entry says', 24, 10, 'bad_member'],
  ['is not where its entry says', 42, 3, 'bad_member'],
];

for (const [name, offset, value, code] of faults) {
  test(`refuses a member that ${name}`, async () => {
    const bytes = archive();
    bytes.writeUInt16LE(value, bytes.indexOf('PK\x01\x02') + offset);
    const zip = await openZip(bytes);
    assert.throws(
      () => zip.read('Folder/a.txt'),
      (error) => error.code === code,
    );
    assert.is((await failure(streamed(zip, 'Folder/a.txt'))).code, code);
  });
}

test('gives pictures safe names that differ', async () => {
  const members = { 'a/my map.JPG': 'first', 'b/my map.JPG': 'second' };
  const assets = new Assets(await openZip(makeZip(members)));
  const names = Object.keys(members).map((member) => assets.url(member).split('//')[1]);
  assert.equal(names, ['my_map.JPG', '1-my_map.JPG']);
  assert.equal(assets.read(names[1]), { bytes: Buffer.from('second'), mimeType: 'image/jpeg' });
});

test.run();
