/** The nested records of Office drawings ([MS-ODRAW]) and of PowerPoint files ([MS-PPT]), which share one header. */

const HEADER_BYTES = 8;
/** The version, in the low bits of a header's first byte, of a record that holds others. */
const CONTAINER = 0xf;

export interface BinaryRecord {
  type: number;
  instance: number;
  body: Buffer;
}

/** The record that starts at `offset`. One that runs past the end is cut there. */
export function recordAt(bytes: Buffer, offset: number): BinaryRecord | undefined {
  if (offset + HEADER_BYTES > bytes.length) return undefined;
  const start = offset + HEADER_BYTES;
  return {
    instance: bytes.readUInt16LE(offset) >> 4,
    type: bytes.readUInt16LE(offset + 2),
    body: bytes.subarray(start, start + bytes.readUInt32LE(offset + 4)),
  };
}

/** The bytes that a record takes, with its header. */
export const sizeOf = (record: BinaryRecord) => HEADER_BYTES + record.body.length;

/** The records inside a container, or those of one type. */
export function children(parent: { body: Buffer } | undefined, type?: number): BinaryRecord[] {
  const found: BinaryRecord[] = [];
  let offset = 0;
  for (let record; parent && (record = recordAt(parent.body, offset)); offset += sizeOf(record)) {
    if (type === undefined || record.type === type) found.push(record);
  }
  return found;
}

export const ofType = (records: readonly BinaryRecord[], type: number, instance?: number) =>
  records.find((record) => record.type === type && (instance === undefined || record.instance === instance));

/** The first record along a path of types. */
export const descend = (parent: BinaryRecord | undefined, ...path: number[]): BinaryRecord | undefined =>
  path.reduce((record, type) => children(record, type)[0], parent);

/** Whether a record of no type, which only zeros make, lies in a container at any depth. */
export function holdsZeros({ body }: BinaryRecord): boolean {
  for (let offset = 0, record; (record = recordAt(body, offset));) {
    if (record.type === 0) return true;
    offset += (body[offset]! & CONTAINER) === CONTAINER ? HEADER_BYTES : sizeOf(record);
  }
  return false;
}
