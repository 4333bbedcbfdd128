import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { asFile, foldersIn, openCompound } from '#lib/adapters/shared/compound.js';
import { readSummary } from '#lib/adapters/shared/summary.js';
import { ConversionError } from '#lib/document/diagnostics.js';
import { join, u16, u32, wide } from '../../support/binary.js';
import { makeCompound } from '../../support/compound.js';
import { seeded } from '../../support/random.js';

const numbered = (length) => Buffer.from(Uint32Array.from({ length: length / 4 }, (_, i) => i).buffer);
const STREAMS = { Small: numbered(100), Large: numbered(9000), Empty: numbered(0), 'Pool/one/Inner': numbered(8) };

function changed(change) {
  const bytes = makeCompound(STREAMS);
  const sectorAt = (headerField) => 512 * (1 + bytes.readInt32LE(headerField));
  change(bytes, { table: sectorAt(76), directory: sectorAt(48) });
  return bytes;
}

test('gives each stream by its path', () => {
  const streams = openCompound(makeCompound(STREAMS));
  for (const [path, content] of Object.entries(STREAMS)) assert.ok(streams.get(path).equals(content), path);
});

test('follows an allocation table that is longer than the header lists', () => {
  const content = numbered(8_000_000);
  assert.ok(openCompound(makeCompound({ content })).get('content').equals(content));
});

test('a folder opens as a file of its own', () => {
  const folder = foldersIn(openCompound(makeCompound(STREAMS)), 'Pool').get('one');
  assert.equal([...openCompound(asFile(folder)).keys()], ['Inner']);
});

const damages = [
  ['a missing header', Buffer.alloc(600), /header is missing/],
  ['an unknown sector size', changed((bytes) => bytes.writeUInt16LE(3, 30)), /sector size/],
  ['a file that is cut short', makeCompound(STREAMS).subarray(0, 5000), /past the end|shorter/],
  [
    'a chain that loops',
    changed((bytes, { table }) => bytes.fill(bytes.subarray(48, 52), table, table + 512)),
    /used twice/,
  ],
  ['no directory', changed((bytes) => bytes.writeInt32LE(-2, 48)), /no directory/],
];

for (const [name, bytes, message] of damages) {
  test(`names ${name}`, () => assert.throws(() => openCompound(bytes), message));
}

test('a directory entry that is its own sibling is read once', () => {
  const bytes = changed((file, { directory }) => file.writeInt32LE(1, directory + 128 + 68));
  assert.ok(openCompound(bytes).get('Small').equals(STREAMS.Small));
});

test('any damage to the tables ends in streams or an error of ours', () => {
  for (let seed = 0; seed < 500; seed++) {
    const random = seeded(seed);
    const bytes = changed((file) => {
      random.list(1, 8, () =>
        file.writeInt32LE(random.pick([-2, -1, 2 ** 31 - 1, random.int(0, 30)]), 4 * random.int(7, 640)),
      );
    });
    try {
      assert.instance(openCompound(bytes), Map);
    } catch (error) {
      assert.instance(error, ConversionError, `seed ${seed}: ${error.message}`);
    }
  }
});

function summary(properties) {
  let offset = 8 + 8 * Object.keys(properties).length;
  const places = Object.entries(properties).map(([id, value]) => u32(id, (offset += value.length) - value.length));
  const stream = join(Buffer.alloc(44), u32(48, offset, places.length), places, Object.values(properties));
  return readSummary(new Map([['\x05SummaryInformation', stream]]));
}

test('properties are read in their code page, and dates as ISO', () => {
  const found = summary({
    1: join(u32(2), u16(1251, 0)),
    2: join(u32(0x1e, 4), Buffer.from([0xcc, 0xe8, 0xf0, 0])),
    4: join(u32(0x1f, 3), wide('Jó\0')),
    12: join(u32(0x40), Buffer.from('0000056936c0d501', 'hex')),
    13: u32(0x40, 0, 0),
  });
  assert.equal(found, { title: 'Мир', metadata: { author: 'Jó', created: '2020-01-01T00:00:00Z' } });
});

test('a file without properties has no metadata', () => {
  assert.equal(readSummary(new Map()), { title: undefined, metadata: {} });
});

test.run();
