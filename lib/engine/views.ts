/** The JSON forms of a document, for the tools, the command and the library. */
import type { DocumentInfo } from '../adapters/adapter.js';
import { publishBlock, type NormalizedDocument } from '../document/publish.js';
import { buildSemantic, type SemanticDocument } from '../document/semantic.js';
import { tableData, type TableData } from '../document/table-data.js';
import type { Block, Table } from '../document/tree.js';
import { containers } from '../document/walk.js';
import type { Reading } from './reading.js';
import { blockOf } from './run.js';
import type { JsonView } from './windows/json.js';

type Titled = Pick<DocumentInfo, 'title' | 'metadata'>;

export const treeView = ({ title, metadata }: Titled): JsonView<NormalizedDocument> => ({
  build: (blocks) => ({ title: title ?? null, metadata, blocks: blocks.map(publishBlock) }),
});

export const structureView = ({ title }: Titled): JsonView<SemanticDocument> => ({
  build: (blocks) => buildSemantic(title, blocks),
});

/** A table, or the tables inside a list, quote or note. A table inside a cell is that cell's text. */
function tablesIn(block: Block, top = block): Table[] {
  if (block.type === 'table') return [{ ...block, id: top.id, provenance: top.provenance }];
  return containers(block).flatMap(({ blocks }) => blocks.flatMap((inner) => tablesIn(inner, top)));
}

export const tablesView = (): JsonView<TableData[]> => ({
  only: ({ type, markdown }) => type === 'table' || markdown.includes('| --- |'),
  build: (blocks) => blocks.flatMap((block) => tablesIn(block).map(tableData)),
});

export async function wholeView<T>(reading: Reading, { only, build }: JsonView<T>): Promise<T> {
  const blocks = [];
  for await (const pieces of reading.pieces()) {
    for (const { entry } of pieces) if (!only || only(entry!)) blocks.push(blockOf(entry!));
  }
  return build(blocks);
}
