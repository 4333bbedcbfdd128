/** The document as sections, and blocks with roles. */
import { columnNames } from './flat.js';
import type { Block, Provenance, Role } from './tree.js';
import { blockText } from './walk.js';

export interface SemanticSection {
  id: string;
  /** Null for the blocks that come before any heading. */
  title: string | null;
  level: number;
  provenance: Provenance;
  block_ids: string[];
  children: SemanticSection[];
}

export interface SemanticBlock {
  block_id: string;
  role: Role;
  text: string;
  confidence: number;
  provenance: Provenance;
}

export interface SemanticDocument {
  title: string | null;
  sections: SemanticSection[];
  blocks: SemanticBlock[];
}

export const LOW_CONFIDENCE = 70;
/** For a block that the file marks up, and for one that page layout inferred without recording a doubt. */
const DECLARED = 100;
const INFERRED = 90;

const ROLES: Record<Exclude<Block['type'], 'heading'>, Role> = {
  paragraph: 'Body',
  list: 'Body',
  math: 'Body',
  quote: 'Quote',
  code_block: 'Code',
  table: 'TableBody',
  image: 'Image',
  footnote: 'Note',
  horizontal_rule: 'Separator',
};

export const confidenceOf = ({ evidence, provenance }: Block): number =>
  Math.round(evidence?.confidence ?? (provenance?.bbox ? INFERRED : DECLARED));

function semanticBlocks(block: Block): SemanticBlock[] {
  const describe = (role: Role, text: string) => ({
    block_id: block.id!,
    role,
    text,
    confidence: confidenceOf(block),
    provenance: block.provenance ?? {},
  });
  if (block.type === 'table') {
    const header = block.continued ? [] : [describe('TableHeader', columnNames(block).join('\t'))];
    return [...header, describe('TableBody', blockText({ ...block, continued: true }))];
  }
  const role =
    block.role ?? (block.type === 'heading' ? (block.level === 1 ? 'Title' : 'Subtitle') : ROLES[block.type]);
  return [describe(role, blockText(block))];
}

export function buildSections(blocks: readonly Block[], listBlocks = true): SemanticSection[] {
  const roots: SemanticSection[] = [];
  let open: SemanticSection[] = [];
  for (const block of blocks) {
    const isHeading = block.type === 'heading';
    if (isHeading || open.length === 0) {
      const level = isHeading ? block.level : 0;
      const title = isHeading ? blockText(block) : null;
      const section = {
        id: block.id!,
        title,
        level,
        provenance: block.provenance ?? {},
        block_ids: [],
        children: [],
      };
      open = open.filter((outer) => outer.level > 0 && outer.level < level);
      (open.at(-1)?.children ?? roots).push(section);
      open.push(section);
    }
    if (listBlocks) open.at(-1)!.block_ids.push(block.id!);
  }
  return roots;
}

export const buildSemantic = (title: string | undefined, blocks: readonly Block[]): SemanticDocument => ({
  title: title ?? null,
  sections: buildSections(blocks),
  blocks: blocks.flatMap(semanticBlocks),
});

export const countSections = (sections: SemanticSection[]): number =>
  sections.reduce((count, { children }) => count + 1 + countSections(children), 0);
