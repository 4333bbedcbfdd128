import { crc32, deflateRawSync } from 'node:zlib';

function fields(...pairs) {
  return Buffer.concat(
    pairs.map(([size, value]) => {
      const field = Buffer.alloc(size);
      field.writeUIntLE(value, 0, size);
      return field;
    }),
  );
}

/** A ZIP archive of `{ name: text or bytes }`. A member named `mimetype` is stored, as EPUB and OpenDocument ask. */
export function makeZip(members) {
  const [bodies, directory] = [[], []];
  let offset = 0;
  for (const [path, content] of Object.entries(members)) {
    const [name, data, method] = [Buffer.from(path), Buffer.from(content), path === 'mimetype' ? 0 : 8];
    const packed = method ? deflateRawSync(data) : data;
    // oxfmt-ignore
    const shared = fields([2, 20], [2, 0x800], [2, method], [4, 0x210000], [4, crc32(data)], [4, packed.length], [4, data.length], [2, name.length], [2, 0]);
    const body = Buffer.concat([fields([4, 0x04034b50]), shared, name, packed]);
    directory.push(fields([4, 0x02014b50], [2, 20]), shared, fields([6, 0], [4, 0], [4, offset]), name);
    bodies.push(body);
    offset += body.length;
  }
  const listing = Buffer.concat(directory);
  const end = fields(
    [4, 0x06054b50],
    [4, 0],
    [2, bodies.length],
    [2, bodies.length],
    [4, listing.length],
    [4, offset],
    [2, 0],
  );
  return Buffer.concat([...bodies, listing, end]);
}
