/** Whole documents inside an Office file: Word's imported chunks, and embedded workbooks and documents. */
import { posix } from 'node:path';
import type { Block } from '../../document/tree.js';
import { blocksText, containers, walkBlocks } from '../../document/walk.js';
import type { Input, Picture, ReadContext } from '../adapter.js';
import { embeddedQuote } from '../shared/asides.js';
import type { Members } from '../shared/members.js';
import { MAX_OBJECT_CHARS } from '../shared/report.js';
import type { Zip } from '../shared/zip.js';
import type { OfficePackage, Part } from './package.js';

interface Inclusion {
  part: Part;
  /** What an embedded object is, such as `workbook`. A chunk has none, since it is part of the text. */
  kind?: string;
}

interface Opened {
  members: Members;
  /** The index of each member, by its name in lower case. */
  places: Map<string, number>;
}

const COMPOUND_SIGNATURE = 'd0cf11e0';

const standIns = new WeakMap<Block, Inclusion>();

/** A block that keeps the place of a document until `Included` has read it, which takes other adapters and time. */
export function standIn(inclusion: Inclusion): Block {
  const block: Block = { type: 'quote', blocks: [] };
  standIns.set(block, inclusion);
  return block;
}

export class Included {
  #opened?: Promise<Opened>;

  constructor(
    private readonly file: OfficePackage,
    private readonly bytes: Buffer,
    private readonly context: ReadContext,
  ) {}

  /** Replaces each stand-in, at any depth, with its document. */
  async fill(blocks: Block[], context: ReadContext): Promise<Block[]> {
    const contents = new Map<Block, Block[]>();
    walkBlocks(blocks, (block) => standIns.has(block) && contents.set(block, []));
    if (contents.size === 0) return blocks;
    for (const block of contents.keys()) contents.set(block, await this.#read(standIns.get(block)!, context));
    const replaced = (within: Block[]): Block[] =>
      within.flatMap((block) => {
        for (const container of containers(block)) container.blocks = replaced(container.blocks);
        return contents.get(block) ?? block;
      });
    return replaced(blocks);
  }

  /** A picture of the file itself, or of a document inside it. */
  async asset(name: string): Promise<Picture | undefined> {
    return this.file.assets.read(name) ?? (await this.#open()).members.asset(name);
  }

  async #read({ part, kind }: Inclusion, context: ReadContext): Promise<Block[]> {
    const { members, places } = await this.#open();
    const runs = members.read(places.get(part.name.toLowerCase())!, context);
    // The first run is a heading with the member's name, which the author never saw.
    await runs.next();
    const content: Block[][] = [];
    let size = 0;
    for await (const run of runs) {
      content.push(run);
      if (!kind || (size += blocksText(run).length) <= MAX_OBJECT_CHARS) continue;
      const message = `An embedded ${kind} of over ${MAX_OBJECT_CHARS.toLocaleString('en')} characters is shown only by its picture.`;
      context.warn('embedded_object', message, { hint: `Unzip the file and convert ${part.name}.` });
      return [];
    }
    return kind ? [embeddedQuote(kind, content.flat())] : content.flat();
  }

  #open(): Promise<Opened> {
    return (this.#opened ??= openMembers(this.file.zip, this.bytes, this.context));
  }
}

async function openMembers(zip: Zip, container: Buffer, context: ReadContext): Promise<Opened> {
  const [{ Members }, { openCompound }] = await Promise.all([
    import('../shared/members.js'),
    import('../shared/compound.js'),
  ]);
  const content = (name: string): Input => {
    const bytes = zip.read(name)!;
    // An OLE object keeps a file of the newer formats in one of its streams.
    const wrapped = bytes.toString('hex', 0, 4) === COMPOUND_SIGNATURE && openCompound(bytes).get('Package');
    return { name: posix.basename(name), bytes: wrapped || bytes };
  };
  const { entries } = zip;
  const members = entries.map(({ name, size }) => ({ name, size, content: () => content(name) }));
  const places = new Map(entries.map(({ name }, place) => [name.replace(/^\/+/, '').toLowerCase(), place]));
  return { members: new Members(container, members, 0, context), places };
}
