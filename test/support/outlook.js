const hex = (number) => number.toString(16).toUpperCase().padStart(8, '0');

function fixedEntry(id, value) {
  const entry = Buffer.alloc(16);
  const isTime = value instanceof Date;
  entry.writeUInt32LE(id * 0x10000 + (isTime ? 0x40 : 0x03));
  entry.writeBigUInt64LE(isTime ? BigInt(value - Date.UTC(1601, 0)) * 10_000n : BigInt(value), 8);
  return entry;
}

const under = (storage, streams) => Object.entries(streams).map(([path, bytes]) => [`${storage}/${path}`, bytes]);

/**
 * The streams of an Outlook item, for `makeCompound`. Keys are property ids, `recipients` and `attachments`. A value is
 * a string, number, date, buffer, `{ ansi: bytes }` or `{ item: properties }`.
 */
export function itemStreams({ recipients = [], attachments = [], ...properties }, headerBytes = 32) {
  const fixed = [Buffer.alloc(headerBytes)];
  const streams = [];
  for (const [key, value] of Object.entries(properties)) {
    const name = (type) => `__substg1.0_${hex(key * 0x10000 + type)}`;
    if (typeof value === 'string') streams.push([name(0x1f), Buffer.from(value, 'utf16le')]);
    else if (Buffer.isBuffer(value)) streams.push([name(0x102), value]);
    else if (value.ansi) streams.push([name(0x1e), Buffer.from(value.ansi)]);
    else if (value.item) streams.push(...under(name(0x0d), itemStreams(value.item, 24)));
    else fixed.push(fixedEntry(Number(key), value));
  }
  const storages = (kind, list) =>
    list.flatMap((one, i) => under(`__${kind}_version1.0_#${hex(i)}`, itemStreams(one, 8)));
  return Object.fromEntries([
    ['__properties_version1.0', Buffer.concat(fixed)],
    ...streams,
    ...storages('recip', recipients),
    ...storages('attach', attachments),
  ]);
}

/** RTF in Outlook's compressed form, made of literal bytes only. */
export function compressRtf(rtf) {
  const DICTIONARY_BYTES = 207;
  const bytes = Buffer.from(rtf, 'latin1');
  const packed = [];
  for (let at = 0; at <= bytes.length; at += 8) {
    const literals = bytes.subarray(at, at + 8);
    packed.push(literals.length < 8 ? 1 << literals.length : 0, ...literals);
  }
  const end = ((DICTIONARY_BYTES + bytes.length) % 4096) << 4;
  const stream = Buffer.from([...Buffer.alloc(16), ...packed, end >> 8, end & 0xff]);
  stream.writeUInt32LE(stream.length - 4);
  stream.writeUInt32LE(bytes.length, 4);
  stream.write('LZFu', 8);
  return stream;
}
