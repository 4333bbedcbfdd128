/** The JSON forms of a document, for the tools, the command and the library. */
import type { DocumentInfo } from '../adapters/adapter.js';
import { publishBlock, type NormalizedDocument } from '../document/publish.js';
import { buildSemantic, type SemanticDocument } from '../document/semantic.js';
import { tableData, type TableData } from '../document/table-data.js';
import type { Table } from '../document/tree.js';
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

export const tablesView = (): JsonView<TableData[]> => ({
  only: 'table',
  build: (blocks) => (blocks as Table[]).map(tableData),
});

export async function wholeView<T>(reading: Reading, { only, build }: JsonView<T>): Promise<T> {
  const blocks = [];
  for await (const pieces of reading.pieces()) {
    for (const { entry } of pieces) if (!only || entry!.type === only) blocks.push(blockOf(entry!));
  }
  return build(blocks);
}
