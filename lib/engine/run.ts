/** A run is the unit that workers send and the cache keeps: a small part whole, or a stretch of a large one. */
import type { Diagnostic, OcrDecision, Uncertainty } from '../document/diagnostics.js';
import { renderEach } from '../document/markdown/render.js';
import type { Change, Normalized } from '../document/normalize/normalize.js';
import { assetName, type Block, type Flow, type Provenance } from '../document/tree.js';
import { blockText, imagesIn } from '../document/walk.js';

export interface Address {
  part: number;
  run: number;
}

/** A place among a document's top-level blocks. */
export interface Position extends Address {
  index: number;
}

/** One top-level block, already rendered, with the little that most calls need to know about it. */
export interface Entry {
  id: string;
  type: Block['type'];
  markdown: string;
  /** The block, unless the run was read without its tree. A string crosses processes faster and has a known size. */
  json?: string;
  heading?: { level: number; text: string };
  flow?: Flow;
  continued?: boolean;
  /** A note, header or footer, which stands outside the flow of the text. */
  aside?: boolean;
  assets?: string[];
  changes?: Change[];
}

export interface Report {
  diagnostics: Diagnostic[];
  uncertainties: Uncertainty[];
  ocr: OcrDecision[];
  /** Another attempt may do better, so it is not cached. */
  transient?: boolean;
}

export interface Run extends Address, Report {
  /** No run of this part follows. */
  last: boolean;
  entries: Entry[];
}

const blockId = ({ part, run }: Address, index: number) => `b${part + 1}${run ? `.${run}` : ''}-${index + 1}`;

export function positionOf(id: string): Position | undefined {
  const found = /^b([1-9]\d*)(?:\.(\d+))?-([1-9]\d*)$/.exec(id);
  return found ? { part: Number(found[1]) - 1, run: Number(found[2] ?? 0), index: Number(found[3]) - 1 } : undefined;
}

export const compareAddresses = (a: Address, b: Address) => a.part - b.part || a.run - b.run;

export const comparePositions = (a: Position, b: Position) => compareAddresses(a, b) || a.index - b.index;

/** The position of a run's block. */
export const positionIn = ({ part, run }: Address, index = 0): Position => ({ part, run, index });

export const blockOf = (entry: Entry) => JSON.parse(entry.json!) as Block;

export function toEntry(block: Block, markdown: string, changes: Change[] | undefined, keepTree = true): Entry {
  const entry: Entry = { id: block.id!, type: block.type, markdown };
  if (keepTree || block.flow) entry.json = JSON.stringify(block);
  if (block.type === 'heading') entry.heading = { level: block.level, text: blockText(block).replaceAll('\n', ' ') };
  if (block.flow) entry.flow = block.flow;
  if ('continued' in block && block.continued) entry.continued = true;
  if (block.type === 'footnote' || block.role === 'Note' || block.role === 'FooterLike') entry.aside = true;
  if (markdown.includes('![')) entry.assets = imagesIn([block]).flatMap(({ url }) => assetName(url) ?? []);
  if (changes && keepTree) entry.changes = changes;
  return entry;
}

/** Gives blocks their ids and their part's provenance, and renders them. */
export function toEntries(
  normalized: Normalized[],
  address: Address,
  provenance: Provenance | undefined,
  keepTree: boolean,
): Entry[] {
  const markdown = renderEach(normalized.map(({ block }) => block));
  return normalized.map(({ block, changes }, index) => {
    block.id = blockId(address, index);
    // A literal that starts with a spread gets a new hidden class each time.
    block.provenance = block.provenance ? Object.assign({}, provenance, block.provenance) : (provenance ?? {});
    return toEntry(block, markdown[index]!, changes, keepTree);
  });
}

export const charsIn = ({ entries }: Run) => entries.reduce((sum, { markdown }) => sum + markdown.length, 0);

const ENTRY_OVERHEAD_BYTES = 200;

/** About how much memory a run takes. */
export const bytesIn = ({ entries }: Run) =>
  entries.reduce(
    (sum, { markdown, json }) => sum + 2 * markdown.length + (json?.length ?? 0),
    (entries.length + 1) * ENTRY_OVERHEAD_BYTES,
  );
