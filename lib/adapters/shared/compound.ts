/** The compound file container, [MS-CFB]. Each sector and directory entry is visited once, so damage cannot loop. */
import { limitError } from '../../document/diagnostics.js';
import { LIMITS } from '../../limits.js';
import { damaged } from './errors.js';

const SIGNATURE = Buffer.from('d0cf11e0a1b11ae1', 'hex');
const HEADER = { size: 512, shift: 30, directory: 48, miniTable: 60, moreTables: 68, tables: 76 };
const ENTRY = { size: 128, nameBytes: 64, type: 66, left: 68, right: 72, child: 76, start: 116, length: 120 };
const SECTOR_SHIFTS = [9, 12];
const MINI_SECTOR_BYTES = 64;
/** Streams shorter than this live in the mini stream. */
const MINI_CUTOFF = 4096;
/** A name has at most 31 characters. */
const MAX_PATH_CHARS = 32 * LIMITS.nestingDepth;
const STORAGE = 1;
const STREAM = 2;

/** The streams of a compound file (DOC, XLS, PPT, MSG), by their paths below the root, such as `WordDocument`. */
export type Compound = ReadonlyMap<string, Buffer>;

const opened = new WeakMap<Buffer, Compound>();

/** Detection and the adapter share one reading. */
export function openCompound(bytes: Buffer): Compound {
  let streams = opened.get(bytes);
  if (!streams) opened.set(bytes, (streams = readStreams(bytes)));
  return streams;
}

/** The streams in each folder that lies directly in `parent` or else at the top, by the folder's name. */
export function foldersIn(streams: Compound, parent?: string): Map<string, Compound> {
  const prefix = parent ? `${parent}/` : '';
  const folders = new Map<string, Map<string, Buffer>>();
  for (const [path, stream] of streams) {
    const slash = path.startsWith(prefix) ? path.indexOf('/', prefix.length) : -1;
    if (slash < 0) continue;
    const name = path.slice(prefix.length, slash);
    folders.set(name, (folders.get(name) ?? new Map<string, Buffer>()).set(path.slice(slash + 1), stream));
  }
  return folders;
}

/** Bytes that `openCompound` opens as `streams`, so that a folder can go to another adapter as a file would. */
export function asFile(streams: Compound): Buffer {
  const bytes = Buffer.from(SIGNATURE);
  opened.set(bytes, streams);
  return bytes;
}

const broken = (cause: string) =>
  damaged(
    `The file's compound structure cannot be read: ${cause}.`,
    'It is damaged or cut short. Get a complete copy.',
  );

/** Equal sectors, and the table that gives each one's successor. Negative numbers end a chain. */
class Sectors {
  readonly #used: Uint8Array;
  table: Buffer = Buffer.alloc(0);

  constructor(
    readonly bytes: Buffer,
    readonly size: number,
  ) {
    this.#used = new Uint8Array(Math.ceil(bytes.length / size));
  }

  /** One sector that no chain has used yet. */
  take(sector: number): Buffer {
    this.#claim(sector);
    return this.bytes.subarray(sector * this.size, (sector + 1) * this.size);
  }

  /** A chain's first `length` bytes, or all of it. Sectors that follow one another are not copied. */
  chain(start: number, length?: number): Buffer {
    const runs: Buffer[] = [];
    let [first, sector, found] = [start, start, 0];
    while (sector >= 0 && found < (length ?? Infinity)) {
      this.#claim(sector);
      found += this.size;
      const next = sector * 4 + 4 <= this.table.length ? this.table.readInt32LE(sector * 4) : -1;
      if (next !== sector + 1 || found >= (length ?? Infinity)) {
        runs.push(this.bytes.subarray(first * this.size, (sector + 1) * this.size));
        first = next;
      }
      sector = next;
    }
    const whole = runs.length === 1 ? runs[0]! : Buffer.concat(runs);
    if (length !== undefined && whole.length < length) throw broken('a stream is shorter than its entry says');
    return whole.subarray(0, length);
  }

  #claim(sector: number): void {
    const used = this.#used[sector];
    if (used === undefined) throw broken(`sector ${sector} lies past the end`);
    if (used) throw broken(`sector ${sector} is used twice`);
    this.#used[sector] = 1;
  }
}

function readStreams(bytes: Buffer): Compound {
  if (bytes.length < HEADER.size || !SIGNATURE.equals(bytes.subarray(0, SIGNATURE.length))) {
    throw broken('its header is missing');
  }
  const shift = bytes.readUInt16LE(HEADER.shift);
  if (!SECTOR_SHIFTS.includes(shift)) throw broken('its sector size is unknown');
  const sectors = new Sectors(bytes.subarray(1 << shift), 1 << shift);
  sectors.table = allocationTable(bytes, sectors);

  const directory = sectors.chain(bytes.readInt32LE(HEADER.directory));
  if (directory.length < ENTRY.size) throw broken('it has no directory');
  const mini = new Sectors(
    directory.readUInt32LE(ENTRY.length) ? sectors.chain(directory.readInt32LE(ENTRY.start)) : Buffer.alloc(0),
    MINI_SECTOR_BYTES,
  );
  if (mini.bytes.length > 0) mini.table = sectors.chain(bytes.readInt32LE(HEADER.miniTable));

  const streams = new Map<string, Buffer>();
  for (const [path, entry] of streamEntries(directory)) {
    const length = entry.readUInt32LE(ENTRY.length);
    streams.set(path, (length < MINI_CUTOFF ? mini : sectors).chain(entry.readInt32LE(ENTRY.start), length));
  }
  return streams;
}

/** The header lists the table's first sectors; further lists are chained through their last four bytes. */
function allocationTable(bytes: Buffer, sectors: Sectors): Buffer {
  const parts: Buffer[] = [];
  let list = bytes.subarray(HEADER.tables, HEADER.size);
  let next = bytes.readInt32LE(HEADER.moreTables);
  for (;;) {
    for (let at = 0; at + 4 <= list.length; at += 4) {
      const sector = list.readInt32LE(at);
      const covered = parts.length * (sectors.size / 4) * sectors.size;
      if (sector < 0 || covered >= sectors.bytes.length) return Buffer.concat(parts);
      parts.push(sectors.take(sector));
    }
    if (next < 0) return Buffer.concat(parts);
    const more = sectors.take(next);
    if (more.length < sectors.size) throw broken('its allocation table is cut short');
    [list, next] = [more.subarray(0, -4), more.readInt32LE(more.length - 4)];
  }
}

/** Each stream's path and entry, in the order of the directory. */
function streamEntries(directory: Buffer): [string, Buffer][] {
  const found: [number, string, Buffer][] = [];
  const seen = new Set([0]);
  const pending: [number, string][] = [[directory.readInt32LE(ENTRY.child), '']];
  for (const [index, folder] of pending) {
    if (index < 0 || seen.has(index)) continue;
    seen.add(index);
    const entry = directory.subarray(index * ENTRY.size, (index + 1) * ENTRY.size);
    if (entry.length < ENTRY.size) throw broken('its directory is cut short');
    const nameBytes = Math.min(entry.readUInt16LE(ENTRY.nameBytes), ENTRY.nameBytes);
    const path = folder + entry.toString('utf16le', 0, Math.max(0, nameBytes - 2));
    if (path.length > MAX_PATH_CHARS) throw limitError('nestingDepth', "The nesting of the compound file's folders");
    pending.push([entry.readInt32LE(ENTRY.left), folder], [entry.readInt32LE(ENTRY.right), folder]);
    if (entry[ENTRY.type] === STORAGE) pending.push([entry.readInt32LE(ENTRY.child), `${path}/`]);
    if (entry[ENTRY.type] === STREAM) found.push([index, path, entry]);
  }
  return found.sort(([a], [b]) => a - b).map(([, path, entry]) => [path, entry]);
}
