/** What the slides of a PowerPoint binary file share: masters, fonts, links, pictures and the outline's text. */
import { constants, inflateSync } from 'node:zlib';
import { LIMITS } from '../../limits.js';
import { storageOf } from '../ole/objects.js';
import { storedPictureUrls } from '../odraw/pictures.js';
import { children, descend, ofType, type BinaryRecord } from '../odraw/records.js';
import type { Compound } from '../shared/compound.js';
import { Gallery } from '../shared/gallery.js';
import { untilNul } from '../shared/unicode.js';
import { extension, RECORD, stringIn, type PptFile } from './file.js';
import { readMasterStyle, type CharacterFormat, type ParagraphFormat } from './formatting.js';

/** A slide, master or notes page. */
export interface Page {
  id: number;
  persistentId: number;
  /** The records of each placeholder text that is kept in the outline and not in its shape. */
  texts: BinaryRecord[][];
}

/** By the kind of text, and then by level. */
export type MasterStyles = Map<number, (ParagraphFormat & CharacterFormat)[]>;

const LIST = { slides: 0, masters: 1, notes: 2 };
const STRING = { target: 1, footer: 2, program: 2, location: 3 };
const OBJECT = { idAt: 8, storageAt: 16 };
const ENTRY_ID_AT = 12;
const SLIDE_FOOTERS = 3;
const SHOWS_FOOTER = 0x20;
const FONT_NAME_BYTES = 64;
export const SLIDE_ATOM = { masterAt: 12, notesAt: 16 };

export class Presentation {
  readonly slides: Page[];
  readonly notes: Map<number, Page>;
  readonly fonts: string[];
  readonly gallery = new Gallery();
  /** By the number that shapes use, less one. */
  readonly pictureUrls: (string | undefined)[];
  /** The addresses outside the file, by link id. */
  readonly links = new Map<number, string>();
  /** The embedded objects, by their ids. */
  readonly objects = new Map<number, { program: string; persistentId: number }>();
  readonly #masters: Map<number, Page>;
  readonly #styles = new Map<number, MasterStyles>();
  readonly #environment: BinaryRecord[];

  constructor(
    readonly file: PptFile,
    pictures: Buffer | undefined,
  ) {
    const { document } = file;
    const byId = (list: number) => new Map(readPages(document, list).map((page) => [page.id, page]));
    this.slides = readPages(document, LIST.slides);
    this.notes = byId(LIST.notes);
    this.#masters = byId(LIST.masters);
    this.#environment = children(ofType(document, RECORD.environment));
    this.fonts = children(ofType(this.#environment, RECORD.fonts), RECORD.font).map(({ body }) =>
      untilNul(body.toString('utf16le', 0, FONT_NAME_BYTES)),
    );
    const store = descend(ofType(document, RECORD.drawingGroup), RECORD.shapeStore);
    this.pictureUrls = storedPictureUrls(this.gallery, store, pictures);
    for (const external of children(ofType(document, RECORD.externals))) this.#addExternal(external);
    this.#addOutlineNumbering();
  }

  /** A title master has no styles of its own, and names the master that has. */
  masterStyles(masterId: number): MasterStyles {
    let styles = this.#styles.get(masterId);
    if (styles) return styles;
    const recordsOf = (id = 0) => children(this.file.object(this.#masters.get(id)?.persistentId ?? -1));
    const own = recordsOf(masterId);
    const inherited = recordsOf(ofType(own, RECORD.slideAtom)?.body.readUInt32LE(SLIDE_ATOM.masterAt));
    const atoms = [...this.#environment, ...inherited, ...own].filter(({ type }) => type === RECORD.masterStyle);
    this.#styles.set(masterId, (styles = new Map(atoms.map((atom) => [atom.instance, readMasterStyle(atom)]))));
    return styles;
  }

  /** The footer that a slide shows, which is its own or the presentation's. */
  footerOf(slide: BinaryRecord[]): string {
    const footers = ofType(slide, RECORD.footers) ?? ofType(this.file.document, RECORD.footers, SLIDE_FOOTERS);
    const flags = descend(footers, RECORD.footersAtom)?.body.readUInt16LE(2) ?? 0;
    return flags & SHOWS_FOOTER ? stringIn(footers, STRING.footer) : '';
  }

  /** The streams of an embedded object. Its storage may be deflated, after four bytes that give its size. */
  objectStreams(objectId: number): Compound {
    const storage = this.file.object(this.objects.get(objectId)?.persistentId ?? -1);
    if (storage?.type !== RECORD.storage) return new Map();
    const options = { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: LIMITS.memberBytes };
    return storageOf(storage.instance ? inflateSync(storage.body.subarray(4), options) : storage.body);
  }

  #addExternal(external: BinaryRecord): void {
    const object = descend(external, RECORD.objectAtom);
    if (object) {
      const persistentId = object.body.readUInt32LE(OBJECT.storageAt);
      this.objects.set(object.body.readUInt32LE(OBJECT.idAt), {
        program: stringIn(external, STRING.program),
        persistentId,
      });
    }
    const link = external.type === RECORD.hyperlink && descend(external, RECORD.hyperlinkAtom);
    const [target, location] = [stringIn(external, STRING.target), stringIn(external, STRING.location)];
    if (!link || !target || target.startsWith('#')) return;
    this.links.set(link.body.readUInt32LE(0), location && !target.includes('#') ? `${target}#${location}` : target);
  }

  /** PowerPoint 2000 put the automatic numbers of the outline's texts in a list apart from them. */
  #addOutlineNumbering(): void {
    const added = extension(children(ofType(this.file.document, RECORD.infoList)), '___PPT9');
    const slides = new Map(this.slides.map((slide) => [slide.id, slide]));
    let text: BinaryRecord[] | undefined;
    for (const record of children(ofType(added, RECORD.outlineNumbering))) {
      if (record.type !== RECORD.outlineNumberingHeader) text?.push(record);
      else text = slides.get(record.body.readUInt32LE(0))?.texts[record.instance];
    }
  }
}

function readPages(document: BinaryRecord[], list: number): Page[] {
  const pages: Page[] = [];
  for (const record of children(ofType(document, RECORD.slideList, list))) {
    const { type, body } = record;
    if (type === RECORD.slideEntry) {
      pages.push({ persistentId: body.readUInt32LE(0), id: body.readUInt32LE(ENTRY_ID_AT), texts: [] });
    } else if (type === RECORD.textHeader) pages.at(-1)?.texts.push([record]);
    else pages.at(-1)?.texts.at(-1)?.push(record);
  }
  return pages;
}
