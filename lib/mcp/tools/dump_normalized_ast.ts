import { treeView } from '../../engine/views.js';
import type { DumpNormalizedAstArguments as Arguments } from '../../generated/schemas.js';
import { openSource, read, shortInfo } from '../sources.js';
import type { Tool } from '../tool.js';
import { WindowedCall } from '../windowed.js';

export const run: Tool<Arguments> = async (args, context) => {
  const source = await openSource(args, context);
  const reading = await read(source, args, context);
  const call = new WindowedCall('dump_normalized_ast', source, reading, args, context);
  const { value, result } = await call.json(treeView(shortInfo(reading.document)));
  return { ...result, stats: { block_count: value.blocks.length }, extras: { normalized_document: value } };
};
