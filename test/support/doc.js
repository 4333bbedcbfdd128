import { join, u16, u32, u8, wide } from './binary.js';
import { makeCompound } from './compound.js';

const PAGE = 512;
const TEXT_AT = 2 * PAGE;
const NONE = Buffer.alloc(0);

/** One page for each stretch, which is wasteful and valid. */
function formatPage(start, end, properties, isParagraph) {
  const page = Buffer.alloc(PAGE);
  join(u32(start, end), u8(16)).copy(page);
  const padded = join(properties, properties.length % 2 ? u8(0) : NONE);
  (isParagraph ? join(u8(0, padded.length / 2), padded) : join(u8(properties.length), properties)).copy(page, 32);
  page[PAGE - 1] = 1;
  return page;
}

function styleSheet(styles) {
  const entries = styles.map(({ name, id = 0xffe, parent = 0xfff, character = NONE }) => {
    const lists = [u16(2, 0), u16(character.length), character, character.length % 2 && u8(0)];
    const entry = join(u16(id, (parent << 4) | 1, 2, 0, 0, name.length), wide(`${name}\0`), lists);
    return [u16(entry.length), entry];
  });
  return join(u16(18, styles.length, 10, 0, 0, 0, 0, 0, 0, 0), entries);
}

/**
 * A Word 97 file. A run is its text, or `[text, character properties, paragraph properties, style]`. `change` is what
 * a quick save put on all of the text, and `tables` are further ones by their place in the header.
 */
export function makeDoc(content, options = {}) {
  const { version = 0xc1, flags = 0, styles = [{ name: 'Normal' }], fonts = [], change = 0, tables, streams } = options;
  const runs = content.map((run) => [run].flat());
  const text = runs.map(([characters]) => characters).join('');
  const firstPage = Math.ceil((TEXT_AT + 2 * text.length) / PAGE);
  let end = TEXT_AT;
  const pages = runs.flatMap(([characters, character = NONE, paragraph = NONE, style = 0]) => {
    const start = end;
    end += 2 * characters.length;
    return [formatPage(start, end, character), formatPage(start, end, join(u16(style), paragraph), true)];
  });
  const pageTable = (kind) =>
    join(
      u32(0),
      runs.map(() => u32(0)),
      runs.map((_, i) => u32(firstPage + 2 * i + kind)),
    );
  const fontEntry = (name) => [u8(41 + 2 * name.length), Buffer.alloc(39), wide(`${name}\0`)];
  const all = {
    1: styleSheet(styles),
    12: pageTable(0),
    13: pageTable(1),
    15: join(u32(fonts.length), fonts.map(fontEntry)),
    33: join(u8(2), u32(16, 0, text.length), u16(0), u32(TEXT_AT), u16(change)),
    ...tables,
  };
  const main = Buffer.alloc(firstPage * PAGE);
  u16(0xa5ec, version, 0, 0, 0, flags).copy(main);
  u32(text.length).copy(main, 0x4c);
  wide(text).copy(main, TEXT_AT);
  let offset = 0;
  for (const [index, table] of Object.entries(all)) {
    u32(offset, table.length).copy(main, 0x9a + 8 * index);
    offset += table.length;
  }
  return makeCompound({ WordDocument: join(main, pages), '0Table': join(Object.values(all)), ...streams });
}
