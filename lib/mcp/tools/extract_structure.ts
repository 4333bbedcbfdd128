import { buildSections, countSections, LOW_CONFIDENCE, type SemanticDocument } from '../../document/semantic.js';
import { fullOutline, outlinePieces } from '../../engine/outline.js';
import { structureView } from '../../engine/views.js';
import type { JsonView } from '../../engine/windows/json.js';
import type { ExtractStructureArguments as Arguments } from '../../generated/schemas.js';
import { openSource, read, shortInfo } from '../sources.js';
import type { Tool } from '../tool.js';
import { WindowedCall } from '../windowed.js';

async function outlineOnly(call: WindowedCall, depth: number) {
  const { document, scope } = call.reading;
  const outline = await fullOutline(document, scope, { deadline: call.context.deadline });
  const pieces = outlinePieces(
    document,
    outline.filter((item) => item.depth <= depth),
  );
  const title = shortInfo(document).title ?? null;
  const view: JsonView<SemanticDocument> = {
    build: (headings) => ({ title, sections: buildSections(headings, false), blocks: [] }),
  };
  return call.json(view, () => [pieces]);
}

export const run: Tool<Arguments> = async (args, context) => {
  const source = await openSource(args, context);
  const reading = await read(source, args, context);
  const call = new WindowedCall('extract_structure', source, reading, args, context);
  const { value, result } = await (args.depth
    ? outlineOnly(call, args.depth)
    : call.json(structureView(shortInfo(reading.document))));
  return {
    ...result,
    diagnostics: {
      ...result.diagnostics,
      low_confidence_blocks: value.blocks.filter(({ confidence }) => confidence < LOW_CONFIDENCE).length,
    },
    stats: { section_count: countSections(value.sections), block_count: value.blocks.length },
    extras: { semantic_document: value },
  };
};
