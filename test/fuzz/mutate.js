// Seeded damage to a file. A container is opened, so that the damage reaches the parser of what is inside.
import { deflateSync, inflateSync } from 'node:zlib';
import { openCompound } from '#lib/adapters/shared/compound.js';
import { openZip } from '#lib/adapters/shared/zip.js';
import { makeCompound } from '../support/compound.js';
import { makeZip } from '../support/zip.js';

const INTEGERS = [0, 1, 2, 0x7f, 0x80, 0xff, 0x100, 0x7fff, 0x8000, 0xffff, 0xffffff, 0x7fffffff, 2 ** 31, 2 ** 32 - 1];
// oxfmt-ignore
const NUMBERS = ['0', '-1', '1', '2', '9', '255', '0.0001', '65536', '1048577', '2147483647', '-2147483648', '4294967296', '99999999999999999999', '1e308', 'x', ''];
const WORDS = ['', '__proto__', 'constructor', 'toString', 'null', 'true', '..', '../../x', '%', '#', ' ', '[]', '{}'];

const splice = (text, at, length, insert = '') => text.slice(0, at) + insert + text.slice(at + length);

/** An edit that replaces one match of `pattern` with what `change` makes of it and of another match. */
const editMatch = (pattern, change) => (text, random) => {
  const matches = [...text.matchAll(pattern)];
  if (matches.length === 0) return text;
  const { 0: found, index } = random.pick(matches);
  return splice(text, index, found.length, change({ found, other: random.pick(matches)[0], random }));
};

/** An edit at a byte that is not zero, since binary files are mostly padding. */
const editPlace = (change) => (text, random) => {
  let at = random.int(0, text.length - 1);
  for (let tries = 0; tries < 8 && text[at] === '\0'; tries++) at = random.int(0, text.length - 1);
  return change(text, at, random);
};

const ELEMENT = /<(?=([\w:]+)(?:\s[^<>]*)?>)(?:\1[^<>]*\/>|[^]{0,2000}?<\/\1>)/g;
const GROUP = /\{[^{}]*\}|\[[^[\]]*\]|<<[^<>]*>>|^.+\n/gm;
const TOKEN = /\\[a-z]+-?\d*|\/\w+|\b[A-Za-z*]{1,3}\b/g;

const OVERWRITES = [
  editPlace((text, at, random) =>
    splice(text, at, 1, String.fromCharCode(text.charCodeAt(at) ^ (1 << random.int(0, 7)))),
  ),
  editPlace((text, at, random) => splice(text, at, 1, String.fromCharCode(random.int(0, 255)))),
  editPlace((text, at, random) => {
    const [field, size] = [Buffer.alloc(4), random.pick([2, 4])];
    field.writeUInt32LE(random.pick(INTEGERS));
    return splice(text, at - (at % 2), size, field.toString('latin1', 0, size));
  }),
];

const SHIFTS = [
  editPlace((text, at, random) => splice(text, at, random.int(1, 64))),
  editPlace((text, at, random) => splice(text, at, 0, text.slice(at, at + random.int(1, 200)))),
];

/** These mostly keep the syntax, and break what it means. */
const REWRITES = [
  editMatch(/-?\d+(?:\.\d+)?/g, ({ random }) => random.pick(NUMBERS)),
  editMatch(/(?<=[=:] ?"[A-Z]*)\d+(?=[a-z%]*")/g, ({ random }) => random.pick(NUMBERS)),
  editMatch(/\d+(?= 0 R)/g, ({ other }) => other),
  editMatch(/(?<=[=:] ?")[^"<]*(?=")/g, ({ other, random }) => (random.chance(0.5) ? other : random.pick(WORDS))),
  editMatch(/ [\w:-]+="[^"<]*"/g, () => ''),
  ...[ELEMENT, GROUP, TOKEN].flatMap((pattern) => [
    editMatch(pattern, () => ''),
    editMatch(pattern, ({ found, other, random }) => random.pick([other, found + other, found.repeat(3)])),
  ]),
];

export const truncate = (bytes, random) => bytes.subarray(0, random.int(0, Math.max(0, bytes.length - 1)));

/** A few edits that suit the bytes, or a cut. */
export function mutateBytes(bytes, random) {
  if (random.chance(0.08)) return truncate(bytes, random);
  const isText = !bytes.subarray(0, 512).includes(0);
  let text = bytes.toString('latin1');
  for (let edits = random.pick([1, 1, 2, 4, 12]); edits > 0 && text; edits--) {
    const kinds = isText && random.chance(0.9) ? REWRITES : random.chance(0.9) ? OVERWRITES : SHIFTS;
    text = random.pick(kinds)(text, random);
  }
  return Buffer.from(text, 'latin1');
}

/** One member damaged or gone. Larger members are picked more often. */
function mutateMember(members, random) {
  const names = Object.keys(members);
  const [name] = random.list(2, 2, () => random.pick(names)).sort((a, b) => members[b].length - members[a].length);
  const { [name]: content, ...others } = members;
  return random.chance(0.05) ? others : { ...members, [name]: mutateBytes(content, random) };
}

/** Offsets go wrong when a stream's length changes, so the reader has to rebuild the file's index too. */
function mutatePdfStream(bytes, random) {
  const edit = editMatch(/(?<=stream\r?\n)\x78[^]*?(?=endstream)/g, ({ found }) => {
    const content = inflateSync(Buffer.from(found, 'latin1'), { finishFlush: 2 });
    return `${deflateSync(mutateBytes(content, random)).toString('latin1')}\n`;
  });
  const text = bytes.toString('latin1');
  return text.includes('/Encrypt') ? mutateBytes(bytes, random) : Buffer.from(edit(text, random), 'latin1');
}

/** The `members` of an archive or a compound file by name, and how to `pack` them again. Undefined for other files. */
export async function unpack(bytes) {
  const head = bytes.toString('latin1', 0, 4);
  if (head === '\xd0\xcf\x11\xe0') return { members: Object.fromEntries(openCompound(bytes)), pack: makeCompound };
  if (head !== 'PK\x03\x04') return undefined;
  const zip = await openZip(bytes);
  return { members: Object.fromEntries(zip.entries.map(({ name }) => [name, zip.read(name)])), pack: makeZip };
}

async function innerMutator(bytes) {
  const container = await unpack(bytes);
  if (container) return (random) => container.pack(mutateMember(container.members, random));
  return bytes.includes('/FlateDecode') ? (random) => mutatePdfStream(bytes, random) : undefined;
}

/** A function from a source of choices to a damaged copy of `bytes`. */
export async function mutatorOf(bytes) {
  const inner = await innerMutator(bytes);
  return (random) => (inner && random.chance(0.75) ? inner(random) : mutateBytes(bytes, random));
}
