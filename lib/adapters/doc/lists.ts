/** The list tables of a Word binary file, [MS-DOC] 2.9.201 and 2.9.200. */
import {
  LIST_LEVELS,
  numberFormat,
  numberTemplate,
  type ListDefinitions,
  type ListLevel,
  type ListOverride,
} from '../word/lists.js';
import { readString, type WordFile } from './file.js';
import { applyCharacter, readParagraph } from './properties.js';

const LIST = { size: 28, flagsAt: 26, singleLevel: 0x1 };
const LEVEL = { size: 28, formatAt: 4, flagsAt: 5, characterBytesAt: 24, paragraphBytesAt: 25, restartAt: 26 };
const LEVEL_FLAG = { legal: 0x4, limitedRestart: 0x8 };
const OVERRIDE = { size: 16, countAt: 12 };
const CHANGE = { size: 8, flagsAt: 4, level: 0xf, start: 0x10, format: 0x20 };

export function readLists(file: WordFile, fonts: string[]): ListDefinitions {
  return {
    lists: readDefinitions(file.table('lists', true), fonts),
    overrides: readOverrides(file.table('listOverrides'), fonts),
  };
}

/** All the lists' headers come first, then all their levels. */
function readDefinitions(table: Buffer, fonts: string[]): ListDefinitions['lists'] {
  const lists: ListDefinitions['lists'] = new Map();
  const count = table.length > 0 ? table.readUInt16LE(0) : 0;
  let at = 2 + count * LIST.size;
  for (let i = 0; i < count; i++) {
    const header = table.subarray(2 + i * LIST.size);
    const length = header.readUInt8(LIST.flagsAt) & LIST.singleLevel ? 1 : LIST_LEVELS;
    const levels: ListLevel[] = [];
    while (levels.length < length) at = readLevel(table, at, fonts, levels);
    lists.set(header.readInt32LE(0), levels);
  }
  return lists;
}

function readOverrides(table: Buffer, fonts: string[]): ListDefinitions['overrides'] {
  const overrides: ListDefinitions['overrides'] = new Map();
  const count = table.length > 0 ? table.readUInt32LE(0) : 0;
  let at = 4 + count * OVERRIDE.size;
  for (let i = 0; i < count; i++) {
    const header = table.subarray(4 + i * OVERRIDE.size);
    const override: ListOverride = { listId: header.readInt32LE(0), levels: [] };
    at += 4;
    for (let left = header.readUInt8(OVERRIDE.countAt); left > 0; left--) {
      const [start, flags] = [table.readInt32LE(at), table.readUInt8(at + CHANGE.flagsAt)];
      const own: ListLevel[] = [];
      at = flags & CHANGE.format ? readLevel(table, at + CHANGE.size, fonts, own) : at + CHANGE.size;
      const restart = flags & CHANGE.start ? (own[0]?.start ?? start) : undefined;
      override.levels[flags & CHANGE.level] = { level: own[0], start: restart };
    }
    overrides.set(i + 1, override);
  }
  return overrides;
}

/** Adds the level at `at` to `levels`, and returns the offset that follows it. */
function readLevel(table: Buffer, at: number, fonts: string[], levels: ListLevel[]): number {
  const byte = (offset: number) => table.readUInt8(at + offset);
  const characterAt = at + LEVEL.size + byte(LEVEL.paragraphBytesAt);
  const textAt = characterAt + byte(LEVEL.characterBytesAt);
  const [stored, end] = readString(table, textAt);
  levels.push({
    format: numberFormat(byte(LEVEL.formatAt)),
    template: numberTemplate(stored),
    start: table.readInt32LE(at),
    legal: (byte(LEVEL.flagsAt) & LEVEL_FLAG.legal) !== 0,
    restartedBy: byte(LEVEL.flagsAt) & LEVEL_FLAG.limitedRestart ? byte(LEVEL.restartAt) : undefined,
    font: fonts[applyCharacter({}, table.subarray(characterAt, textAt)).font ?? -1],
    indent: readParagraph(table.subarray(at + LEVEL.size, characterAt)).indent,
  });
  return end;
}
