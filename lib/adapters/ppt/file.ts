/** The current records of a PowerPoint binary file, which keeps each save after the one before, [MS-PPT] 2.1.2. */
import { children, descend, ofType, recordAt, type BinaryRecord } from '../odraw/records.js';
import type { Compound } from '../shared/compound.js';
import { damagedFile, encrypted, oldVersion } from '../shared/errors.js';

export const RECORD = {
  document: 0x03e8,
  documentAtom: 0x03e9,
  slide: 0x03ee,
  slideAtom: 0x03ef,
  notesAtom: 0x03f1,
  environment: 0x03f2,
  slideEntry: 0x03f3,
  showInfo: 0x03f9,
  externals: 0x0409,
  drawingGroup: 0x040b,
  drawing: 0x040c,
  footerPlaceholder: 0x0420,
  infoList: 0x07d0,
  fonts: 0x07d5,
  externalReference: 0x0bc1,
  placeholder: 0x0bc3,
  outlineReference: 0x0f9e,
  textHeader: 0x0f9f,
  wideText: 0x0fa0,
  textStyle: 0x0fa1,
  masterStyle: 0x0fa3,
  narrowText: 0x0fa8,
  numbering: 0x0fac,
  outlineNumbering: 0x0fae,
  outlineNumberingHeader: 0x0faf,
  font: 0x0fb7,
  string: 0x0fba,
  objectAtom: 0x0fc3,
  hyperlinkAtom: 0x0fd3,
  hyperlink: 0x0fd7,
  slideNumberField: 0x0fd8,
  footers: 0x0fd9,
  footersAtom: 0x0fda,
  actionRange: 0x0fdf,
  slideList: 0x0ff0,
  action: 0x0ff2,
  actionAtom: 0x0ff3,
  edit: 0x0ff5,
  storage: 0x1011,
  tags: 0x1388,
  binaryTag: 0x138a,
  tagData: 0x138b,
  directory: 0x1772,
  comment: 0x2ee0,
  shapeStore: 0xf000,
  shapes: 0xf002,
};

const USER = { tokenAt: 12, editAt: 16, size: 20, encrypted: 0xf3d1c4df };
const EDIT = { previousAt: 8, directoryAt: 12, documentAt: 16, plainSize: 28 };
const ID_BITS = 20;

export const damaged = (cause: string) => damagedFile('PowerPoint', cause);
const locked = () => encrypted('The presentation');
const tooOld = () => oldVersion('PowerPoint', 'Open it in PowerPoint and save it as PPTX.');

export interface PptFile {
  /** The records of the document container. */
  document: BinaryRecord[];
  /** A slide, master or notes page, by its persistent id. */
  object(id: number): BinaryRecord | undefined;
}

export function openPpt(streams: Compound): PptFile {
  // A file saved for both PowerPoint 95 and 97 keeps the newer copy in a folder.
  const stream = (name: string) => streams.get(`PP97_DUALSTORAGE/${name}`) ?? streams.get(name);
  const [main, user] = [stream('PowerPoint Document'), stream('Current User')];
  if (streams.has('PP40') || (streams.has('Header') && main === streams.get('PowerPoint Document'))) throw tooOld();
  if (!main || !user || user.length < USER.size) throw damaged('one of its main streams is missing');
  if (user.readUInt32LE(USER.tokenAt) === USER.encrypted) throw locked();

  const edits = readEdits(main, user.readUInt32LE(USER.editAt));
  if (streams.has('EncryptedSummary')) throw locked();
  const offsets = new Map<number, number>();
  const directories = new Set(edits.map((edit) => edit.readUInt32LE(EDIT.directoryAt)));
  for (const offset of [...directories].reverse()) readDirectory(recordAt(main, offset), offsets);
  const object = (id: number) => recordAt(main, offsets.get(id) ?? Infinity);
  const document = object(edits[0]!.readUInt32LE(EDIT.documentAt));
  if (document?.type === RECORD.document) return { document: children(document), object };
  throw edits[0]!.length > EDIT.plainSize ? locked() : damaged('its list of slides is missing');
}

/** The saves, latest first. Each lies after the one before, so the chain cannot loop. */
function readEdits(main: Buffer, latest: number): Buffer[] {
  const edits: Buffer[] = [];
  for (let offset = latest, limit = Infinity; edits.length === 0 || (offset > 0 && offset < limit);) {
    const edit = recordAt(main, offset);
    if (edit?.type !== RECORD.edit || edit.body.length < EDIT.plainSize) throw damaged('a record of a save is missing');
    edits.push(edit.body);
    [limit, offset] = [offset, edit.body.readUInt32LE(EDIT.previousAt)];
  }
  return edits;
}

function readDirectory(directory: BinaryRecord | undefined, offsets: Map<number, number>): void {
  if (directory?.type !== RECORD.directory) throw damaged('its directory is missing');
  const { body } = directory;
  let [id, left] = [0, 0];
  for (let at = 0; at + 4 <= body.length; at += 4) {
    const value = body.readUInt32LE(at);
    if (left-- > 0) offsets.set(id++, value);
    else [id, left] = [value % 2 ** ID_BITS, value >>> ID_BITS];
  }
}

/** The records that a later version added to `holder`'s owner, under a name such as `___PPT9`. */
export function extension(holder: readonly BinaryRecord[], name: string): BinaryRecord[] {
  const tags = children(ofType(holder, RECORD.tags), RECORD.binaryTag);
  const tag = tags.find((candidate) => stringIn(candidate, 0) === name);
  return children(descend(tag, RECORD.tagData));
}

export const stringIn = (container: BinaryRecord | undefined, instance: number): string =>
  ofType(children(container), RECORD.string, instance)?.body.toString('utf16le') ?? '';
