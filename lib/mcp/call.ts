import { ConversionError, diagnose, inputError } from '../document/diagnostics.js';
import { OutOfTime } from '../engine/read-ahead.js';
import { LIMITS } from '../limits.js';
import type { ToolSchema } from '../validation.js';
import { checkArguments } from './arguments.js';
import type { MethodContext } from './methods/method.js';
import { errorReply, toReply, type Reply } from './reply.js';
import type { Tool } from './tool.js';

const outOfTime = () =>
  inputError(
    'out_of_time',
    `The document was not read far enough within the callMs limit of ${LIMITS.callMs}.`,
    'What was read is kept: call again to go on, or select fewer pages.',
  );

/** What every tool call goes through: settings, arguments, the tool, and its reply or failure. */
export async function runTool(
  tool: ToolSchema,
  given: Record<string, unknown>,
  context: MethodContext,
): Promise<Reply> {
  const began = performance.now();
  const { name } = tool.definition;
  const { environment, signal } = context;
  try {
    const settings = environment.settings();
    const args = checkArguments(tool, given);
    const [{ run }, engine] = await Promise.all([
      import(`./tools/${name}.js`) as Promise<{ run: Tool<object> }>,
      context.engine(),
    ]);
    const result = await run(args, { engine, settings, env: environment.env, signal, deadline: began + LIMITS.callMs });
    return toReply(result, {
      tool: name,
      json: given.response_mode === 'json',
      durationMs: Math.round(performance.now() - began),
    });
  } catch (error) {
    if (error instanceof OutOfTime) return errorReply(diagnose(outOfTime()));
    if (error instanceof ConversionError) return errorReply(diagnose(error));
    throw error;
  }
}
