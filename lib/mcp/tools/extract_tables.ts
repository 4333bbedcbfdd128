import { tablesView } from '../../engine/views.js';
import type { ExtractTablesArguments as Arguments } from '../../generated/schemas.js';
import { openSource, read } from '../sources.js';
import type { Tool } from '../tool.js';
import { WindowedCall } from '../windowed.js';

export const run: Tool<Arguments> = async (args, context) => {
  const source = await openSource(args, context);
  const call = new WindowedCall('extract_tables', source, await read(source, args, context), args, context);
  const { value: tables, result } = await call.json(tablesView());
  return { ...result, explain: undefined, stats: { table_count: tables.length }, extras: { tables } };
};
