/** Documents inside another, an archive's members or a mail's attachments, each as one part under a heading. */
import { diagnose, limitError } from '../../document/diagnostics.js';
import { assetName, assetUrl, heading, paragraph, text, type Block, type Provenance } from '../../document/tree.js';
import { walkBlocks, walkInlines } from '../../document/walk.js';
import { LIMITS } from '../../limits.js';
import type { Input, OpenDocument, OutlineEntry, PartInfo, Picture, ReadContext } from '../adapter.js';

export interface Member {
  name: string;
  size?: number;
  /** Its bytes, or the document itself where it has none of its own. */
  content(context: ReadContext): Input | Promise<OpenDocument>;
}

const PREFIX = /^m(\d+)-/;
const ZIP_SIGNATURE = 'PK\x03\x04';

/** What the outermost document and all inside it have unpacked to so far. */
interface Tally {
  bytes: number;
  entries: number;
  counted: Set<string>;
}

/** By a member's bytes, since those are what reaches the adapter that opens it. */
const ancestries = new WeakMap<Buffer, { tally: Tally; path: string }>();

export class Members {
  readonly #members: Member[];
  readonly #level: number;
  readonly #context: ReadContext;
  readonly #ancestry: { tally: Tally; path: string };

  /** `container` is the bytes that hold the members, and `level` that of their headings. */
  constructor(container: Buffer, members: Member[], level: number, context: ReadContext) {
    this.#members = members;
    this.#level = level;
    this.#context = context;
    const bytes = members.reduce((sum, { size = 0 }) => sum + size, 0);
    this.#ancestry = ancestries.get(container) ?? {
      tally: { bytes, entries: members.length, counted: new Set() },
      path: '',
    };
  }

  get parts(): PartInfo[] {
    return this.#members.map(({ name }) => ({ provenance: { member: name } }));
  }

  /** `first` is the part that the first member is. */
  outline(first: number): OutlineEntry[] {
    return this.#members.map(({ name, size }, i) => ({
      title: name,
      level: this.#level,
      part: first + i,
      size: size === undefined ? undefined : `${size.toLocaleString('en')} bytes`,
    }));
  }

  /** A member that cannot be read is named, in the output and in a warning. */
  async *read(index: number, outer: ReadContext): AsyncGenerator<Block[]> {
    const { name } = this.#members[index]!;
    const context = within(name, outer);
    yield [heading(this.#level, name, `the name of file ${index + 1} of ${this.#members.length} inside the document`)];
    let document: OpenDocument | undefined;
    try {
      document = await this.#open(index, outer);
      for (const [part, { provenance, hidden }] of document.info.parts.entries()) {
        if (hidden) {
          context.warn(
            'hidden_part',
            `Hidden ${document.info.unit} ${provenance?.sheet_name ?? part + 1} is left out.`,
          );
        } else for await (const run of runsOf(document, part, context)) yield this.#adopt(run, index, provenance);
      }
    } catch (error) {
      yield [unreadable(error, context)];
    } finally {
      await document?.close?.();
    }
  }

  async asset(name: string): Promise<Picture | undefined> {
    const [prefix = '', number] = PREFIX.exec(name) ?? [];
    if (!this.#members[Number(number) - 1]) return undefined;
    const document = await this.#open(Number(number) - 1, this.#context);
    try {
      return await document.asset?.(name.slice(prefix.length));
    } finally {
      await document.close?.();
    }
  }

  async #open(index: number, context: ReadContext): Promise<OpenDocument> {
    const content = this.#members[index]!.content(context);
    if (!('bytes' in content)) return content;
    const ancestry = { tally: this.#ancestry.tally, path: `${this.#ancestry.path}/${index}` };
    ancestries.set(content.bytes, ancestry);
    if (content.bytes.toString('latin1', 0, ZIP_SIGNATURE.length) === ZIP_SIGNATURE) {
      await count(content.bytes, ancestry);
    }
    return context.openNested(content);
  }

  /** Moves a member's blocks under its heading, and makes its labels and asset names its own. */
  #adopt(blocks: Block[], index: number, place: Provenance | undefined): Block[] {
    const prefix = `m${index + 1}-`;
    const { name } = this.#members[index]!;
    demote(blocks, this.#level);
    walkBlocks(blocks, (block) => {
      if (block.type === 'footnote') block.label = prefix + block.label;
    });
    walkInlines(blocks, (inline) => {
      if (inline.type === 'footnote_ref') inline.label = prefix + inline.label;
      else if (inline.type === 'image' && assetName(inline.url)) inline.url = assetUrl(prefix + assetName(inline.url)!);
    });
    for (const block of blocks) block.provenance = inside(name, { ...place, ...block.provenance });
    return blocks;
  }
}

/** Lowers each heading by `levels`. */
export function demote(blocks: Block[], levels: number): Block[] {
  walkBlocks(blocks, (block) => {
    if (block.type === 'heading') block.level += levels;
  });
  return blocks;
}

/** Adds an archive inside another to the tally once, however often it is read. */
async function count(archive: Buffer, { tally, path }: { tally: Tally; path: string }): Promise<void> {
  const { openZip } = await import('./zip.js');
  const { entries } = await openZip(archive);
  if (tally.counted.has(path)) return;
  const bytes = entries.reduce((sum, { size }) => sum + size, tally.bytes);
  if (bytes > LIMITS.unpackedBytes) throw limitError('unpackedBytes', 'The unpacked size of the nested archives');
  if (tally.entries + entries.length > LIMITS.archiveEntries) {
    throw limitError('archiveEntries', 'The entry count of the nested archives');
  }
  tally.counted.add(path);
  tally.bytes = bytes;
  tally.entries += entries.length;
}

/** The runs of one part of an inner document. One that fails is named, so that the next still converts. */
export async function* runsOf(document: OpenDocument, part: number, context: ReadContext): AsyncGenerator<Block[]> {
  try {
    const content = await document.read(part, context);
    yield* Array.isArray(content) ? [content] : content;
  } catch (error) {
    yield [unreadable(error, context)];
  }
}

function unreadable(error: unknown, context: ReadContext): Block {
  const { code, message, hint, category } = diagnose(error, 'It');
  context.warn(code, message, { hint, category });
  return { ...paragraph([text(`Not converted: ${message}`, { italic: true })]), role: 'Note' };
}

const inside = (name: string, provenance?: Provenance): Provenance => ({
  ...provenance,
  member: provenance?.member ? `${name}/${provenance.member}` : name,
});

/** A context whose reports name the member. */
const within = (name: string, context: ReadContext): ReadContext => ({
  options: context.options,
  warn: (code, message, details) =>
    context.warn(code, `${name}: ${message}`, { ...details, provenance: inside(name, details?.provenance) }),
  doubt: (uncertainty) => context.doubt({ ...uncertainty, provenance: inside(name, uncertainty.provenance) }),
  ocr: (decision) => context.ocr({ ...decision, reason: `${name}: ${decision.reason}` }),
  transient: () => context.transient(),
  openNested: (input) => context.openNested(input),
});
