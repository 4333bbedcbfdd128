import { isListParams, isToolsCallParams, TOOLS } from '../../generated/schemas.js';
import { cacheable, invalidParams, method, type MethodContext } from './method.js';

/** Tools that take a `uri` reach outside this machine only where URLs are allowed. */
function reachesTheWeb({ environment }: MethodContext): boolean {
  try {
    return environment.flag('ALLOW_HTTP', false);
  } catch {
    return false;
  }
}

export const listTools = method(isListParams, (_, context) => {
  const open = reachesTheWeb(context);
  const tools = TOOLS.map(({ definition }) => {
    const fetches = open && 'uri' in definition.inputSchema.properties && definition.name !== 'inspect_document';
    return fetches ? { ...definition, annotations: { ...definition.annotations, openWorldHint: true } } : definition;
  });
  return { tools, ...cacheable(context) };
});

export const callTool = method(isToolsCallParams, async ({ name, arguments: given = {} }, context) => {
  const tool = TOOLS.find(({ definition }) => definition.name === name);
  if (!tool) {
    throw invalidParams(
      `Unknown tool ${JSON.stringify(name)}. The tools are ${TOOLS.map(({ definition }) => definition.name).join(', ')}.`,
    );
  }
  const { runTool } = await import('../call.js');
  return runTool(tool, given, context);
});
