const integers =
  (size) =>
  (...values) =>
    Buffer.concat(
      values.map((value) => {
        const field = Buffer.alloc(4);
        field.writeInt32LE(value | 0);
        return field.subarray(0, size);
      }),
    );

/** Little-endian fields of one, two and four bytes. */
export const [u8, u16, u32] = [1, 2, 4].map(integers);

export const wide = (text) => Buffer.from(text, 'utf16le');

export const join = (...parts) => Buffer.concat(parts.flat(Infinity).filter(Boolean));

/** A record of an Office drawing or a PowerPoint file. */
export function record(type, instance, ...content) {
  const body = join(content);
  return join(u16(instance << 4, type), u32(body.length), body);
}

/** A drawing's table of `{ id: number or text }`. */
export function shapeProperties(properties) {
  const entries = Object.entries(properties).map(([id, value]) => [
    Number(id),
    typeof value === 'string' ? wide(`${value}\0`) : value,
  ]);
  const heads = entries.map(([id, value]) =>
    value.length ? [u16(id | 0x8000), u32(value.length)] : [u16(id), u32(value)],
  );
  return record(
    0xf00b,
    entries.length,
    heads,
    entries.map(([, value]) => value.length && value),
  );
}
