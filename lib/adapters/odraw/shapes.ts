/** The shapes of an Office drawing, [MS-ODRAW]. */
import { limitError } from '../../document/diagnostics.js';
import { LIMITS } from '../../limits.js';
import { untilNul } from '../shared/unicode.js';
import { children, ofType, type BinaryRecord } from './records.js';

const RECORD = { group: 0xf003, shape: 0xf004, header: 0xf00a };
const PROPERTY_TABLES = new Set([0xf00b, 0xf121, 0xf122]);
const PROPERTY_BYTES = 6;
const PROPERTY_ID = 0x3fff;
const HAS_DATA = 0x8000;
const ARRAY = { headerBytes: 6, halfPoint: 0xfff0, halfPointBytes: 4 };
const DELETED = 0x8;
/** The hidden flag, with the bit that says that it is set. */
const HIDDEN = 0x20002;

export const PROPERTY = {
  textBox: 0x80,
  wordArt: 0xc0,
  picture: 0x104,
  linkedPicture: 0x105,
  description: 0x381,
  table: 0x39f,
  flags: 0x3bf,
};

export interface Shape {
  id: number;
  /** Its own records, among them the anchors and the host program's data. */
  records: BinaryRecord[];
  /** A property is a number, or the bytes of a longer value. */
  properties: Map<number, number | Buffer>;
  /** The members of a group. */
  members: Shape[];
}

/** The visible shapes of a drawing container, from back to front. */
export const readShapes = (drawing: BinaryRecord | undefined): Shape[] =>
  children(drawing, RECORD.group).flatMap((group) => readGroup(group, 0)?.members ?? []);

function readGroup(group: BinaryRecord, depth: number): Shape | undefined {
  if (depth > LIMITS.nestingDepth) throw limitError('nestingDepth', 'The nesting of grouped shapes');
  const [own, ...rest] = children(group);
  const shape = own && readShape(own);
  if (!shape) return undefined;
  shape.members = rest.flatMap(
    (record) => (record.type === RECORD.group ? readGroup(record, depth + 1) : readShape(record)) ?? [],
  );
  return shape;
}

export function readShape(container: BinaryRecord): Shape | undefined {
  if (container.type !== RECORD.shape) return undefined;
  const records = children(container);
  const header = ofType(records, RECORD.header)?.body;
  if (!header || header.readUInt32LE(4) & DELETED) return undefined;
  const shape: Shape = { id: header.readUInt32LE(0), records, properties: new Map(), members: [] };
  for (const record of records) if (PROPERTY_TABLES.has(record.type)) readProperties(record, shape.properties);
  return (numberProperty(shape, PROPERTY.flags) & HIDDEN) === HIDDEN ? undefined : shape;
}

function readProperties({ instance: count, body }: BinaryRecord, properties: Shape['properties']): void {
  const end = Math.min(count * PROPERTY_BYTES, body.length);
  let data = end;
  for (let at = 0; at + PROPERTY_BYTES <= end; at += PROPERTY_BYTES) {
    const [id, value] = [body.readUInt16LE(at), body.readUInt32LE(at + 2)];
    const length = id & HAS_DATA ? dataLength(body.subarray(data), value) : undefined;
    properties.set(id & PROPERTY_ID, length === undefined ? value : body.subarray(data, (data += length)));
  }
}

/** An array starts with its count, its capacity and its element size. Some writers leave these out of its length. */
function dataLength(data: Buffer, stated: number): number {
  if (stated === 0 || data.length < ARRAY.headerBytes) return stated;
  const [count, capacity, size] = [data.readUInt16LE(0), data.readUInt16LE(2), data.readUInt16LE(4)];
  const elementBytes = size === ARRAY.halfPoint ? ARRAY.halfPointBytes : size;
  return count <= capacity && count * elementBytes === stated ? stated + ARRAY.headerBytes : stated;
}

export function numberProperty({ properties }: Shape, id: number): number {
  const value = properties.get(id);
  return typeof value === 'number' ? value : 0;
}

export function textProperty({ properties }: Shape, id: number): string {
  const value = properties.get(id);
  return typeof value === 'object' ? untilNul(value.toString('utf16le')) : '';
}
