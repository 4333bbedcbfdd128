/** The properties of an Outlook item, recipient or attachment, [MS-OXMSG]. */
import { decodeCodePage } from '../shared/codepage.js';
import { foldersIn, type Compound } from '../shared/compound.js';

const TYPE = { integer: 0x0003, time: 0x0040, ansi: 0x001e, unicode: 0x001f, binary: 0x0102, object: 0x000d };
const ENTRY = { size: 16, valueAt: 8 };
/** Bytes before the first fixed-size property. */
export const HEADER_BYTES = { file: 32, embedded: 24, other: 8 };
/** A FILETIME counts tenths of a microsecond from 1601. */
const TICKS_PER_SECOND = 10_000_000n;

const tagOf = (id: number, type: number) => id * 0x10000 + type;

const streamName = (id: number, type: number) =>
  `__substg1.0_${tagOf(id, type).toString(16).toUpperCase().padStart(8, '0')}`;

/** The storages directly inside one whose names start with `prefix`, in the order of their names. */
export function storages(streams: Compound, prefix: string): Compound[] {
  const folders = foldersIn(streams);
  const names = [...folders.keys()].filter((name) => name.startsWith(prefix));
  return names.sort().map((name) => folders.get(name)!);
}

export class Properties {
  readonly #fixed = new Map<number, Buffer>();

  constructor(
    readonly streams: Compound,
    headerBytes: number,
    /** The code page of strings that are not Unicode. */
    public codePage: number,
  ) {
    const table = streams.get('__properties_version1.0') ?? Buffer.alloc(0);
    for (let at = headerBytes; at + ENTRY.size <= table.length; at += ENTRY.size) {
      this.#fixed.set(table.readUInt32LE(at), table.subarray(at + ENTRY.valueAt, at + ENTRY.size));
    }
  }

  integer(id: number): number | undefined {
    return this.#fixed.get(tagOf(id, TYPE.integer))?.readUInt32LE(0);
  }

  /** In ISO form. */
  time(id: number): string | undefined {
    const ticks = this.#fixed.get(tagOf(id, TYPE.time))?.readBigUInt64LE(0);
    return ticks
      ? new Date(Date.UTC(1601, 0) + Number(ticks / TICKS_PER_SECOND) * 1000).toISOString().replace('.000', '')
      : undefined;
  }

  binary(id: number): Buffer | undefined {
    return this.streams.get(streamName(id, TYPE.binary));
  }

  object(id: number): Compound | undefined {
    return storages(this.streams, streamName(id, TYPE.object))[0];
  }

  /** The first of the strings that is not empty. */
  string(...ids: number[]): string | undefined {
    for (const id of ids) {
      const ansi = this.streams.get(streamName(id, TYPE.ansi));
      const value =
        this.streams.get(streamName(id, TYPE.unicode))?.toString('utf16le') ??
        (ansi && decodeCodePage(ansi, this.codePage));
      const trimmed = value?.replaceAll('\0', '');
      if (trimmed) return trimmed;
    }
    return undefined;
  }
}
